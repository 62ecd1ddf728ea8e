# Lists the methods of the given files as Universal Ctags would, with their defaults.

require "json"
require_relative "syntax"

module HanoiAids
  class Outline
    def initialize(path)
      @path = path
      @syntax = Syntax.new(path)
    end

    def method_names
      Syntax.names(@syntax.tree, Syntax::METHODS)
    end

    def print_methods(node = @syntax.tree, scope = [], kind = "")
      Syntax.parts(node).each do |part|
        if Syntax::METHODS.include?(part.type)
          print_method(part, scope, kind) unless Syntax.name_of(part) == :initialize
          print_methods(part, scope, "method")
        elsif %i[CLASS MODULE].include?(part.type)
          print_methods(part, scope + @syntax.text_of(part.children.first).scan(/[^:]+/), "class")
        else
          print_methods(part, scope, kind)
        end
      end
    end

    # The judge finds calls by their brackets, which Ruby lets a student leave out.
    def print_text(names)
      text = @syntax.text.b
      calls = Syntax.walk(@syntax.tree).select do |node|
        Syntax::CALLS.include?(node.type) && names.include?(Syntax.name_of(node))
      end
      brackets = calls.flat_map { |call| missing_brackets(call) }
      brackets.sort.reverse_each { |place, bracket| text.insert(place, bracket) }
      puts JSON.generate(path: @path, text: text.force_encoding("UTF-8"))
    end

    private

    def missing_brackets(call)
      name = Syntax.name_of(call).to_s.b
      return [] unless name.match?(/\A\w/)

      receiver = call.children.first
      from = receiver.is_a?(Syntax::Node) ? @syntax.end_of(receiver) : @syntax.start_of(call)
      start = @syntax.text.b.index(name, from)
      return [] if !start || @syntax.text.byteslice(start + name.size) == "("

      [[start + name.size, "("], [@syntax.end_of(call), ")"]]
    end

    def print_method(node, scope, kind)
      name = Syntax.name_of(node)
      return unless name.match?(/\A[[:word:]]+[?!]?\z/)

      puts JSON.generate(name: name, path: @path, line: node.first_lineno, end: node.last_lineno,
                         kind: "method", scope: scope.join("."), scopeKind: kind,
                         signature: "(#{parameters(node.children.last).join(', ')})")
    end

    # In the order of Method#parameters, by which the caller passes them.
    def parameters(body)
      locals, list = body.children
      required, _, optional, _, _, _, _, keywords = list.children
      locals.first(required) + defaults(optional) + defaults(keywords)
    end

    def defaults(link)
      return [] unless link.is_a?(Syntax::Node)

      name, value = link.children.first.children
      text = value.is_a?(Syntax::Node) ? "#{name}=#{spell(value)}" : name
      [text, *defaults(link.children.last)]
    end

    def spell(value)
      @syntax.text_of(value).sub(/\A:(\w+)\z/, '"\1"').sub(/\Anil\z/, "null")
    end
  end
end

outlines = ARGV.map { |path| HanoiAids::Outline.new(path) }
names = outlines.flat_map(&:method_names)
outlines.each do |outline|
  outline.print_text(names)
  outline.print_methods
end
