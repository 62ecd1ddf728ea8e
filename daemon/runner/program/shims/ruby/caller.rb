# Calls one method of a submission, and prints its answer. docs/recipes.md has the words.

require_relative "pegs"
require_relative "quiet_load"

module HanoiAids
  # Writes what a method has returned.
  module Results
    module_function

    # A value in the types that JSON has.
    def plain(value)
      case value
      when nil, true, false, Numeric, String then value
      when Hash then value.to_h { |key, part| [key.to_s, plain(part)] }
      when Struct then plain(value.to_h)
      when Enumerable then value.to_a.map { |part| plain(part) }
      else value.method(:to_s).owner == Kernel ? plain(HanoiAids.fields_of(value)) : value.to_s
      end
    end

    # Of what is yielded, which may be a board that changes afterwards.
    def copy(parts)
      plain(parts.size == 1 ? parts.first : parts)
    end

    def answer?(value)
      value.is_a?(String) ? !value.empty? : value.is_a?(Array) || value.is_a?(Enumerator)
    end

    # As from `return count, moves`, or from `return moves, count`.
    def count_and?(kind, result)
      result.is_a?(Array) && result.size == 2 && result.one?(Integer) && result.one?(kind)
    end

    def without_count(result)
      count_and?(Array, result) || count_and?(String, result) ? result.grep_v(Integer)[0] : result
    end

    def write_answer(answer, out)
      require "json"
      (answer.is_a?(String) ? [answer] : answer).each_entry do |item|
        shown = plain(item)
        out.puts shown.is_a?(String) ? shown : JSON.generate(shown)
      end
    end

    def write_value(result, out)
      value = plain(count_and?(Array, result) ? result.grep(Integer)[0] : result)
      parts = value.is_a?(Hash) ? value.values : [value].flatten(1)
      out.puts parts.map { |part| spell(part) }.join(" ") unless value.nil?
    end

    def spell(part)
      part.is_a?(Float) && part.finite? && part == part.floor ? part.to_i : part
    end
  end

  class Caller
    def initialize(words)
      @place, @path, @scope, name, @receiver, *@given = words
      @name = name.to_sym
      @loader = QuietLoad.new(Dir.glob("**/*.rb"), @name)
      @out = STDOUT.dup
    end

    def run
      @loader.install
      @loader.take(@path)
      HanoiAids.without(STDOUT) { prepare }
      @place == "printed" ? call_to_end : HanoiAids.without(STDOUT) { write_answer }
    rescue StandardError, ScriptError, SystemStackError => e
      @out.flush
      explain(e)
      e.set_backtrace(e.backtrace.reject { |frame| frame.start_with?(DIRECTORY) })
      raise e
    ensure
      @out.flush
    end

    private

    def prepare
      @home = @scope == "-" ? Object : Object.const_get(@scope.gsub(".", "::"))
      @board = Board.new(@out) if @place == "stacks"
      @maker = Arguments.new(@home, @board)
      @owner = find_owner
      @arguments = (@given - ["default:"]).map { |word| @maker.make(word) }
      @parameters = Kernel.instance_method(:method).bind_call(@owner, @name).parameters
    rescue StandardError => e
      HanoiAids.give_up("making its objects failed with #{e.class}: #{e.message.lines.first}")
    end

    def find_owner
      return TOPLEVEL_BINDING.receiver if @scope == "-"

      is_static = @home.respond_to?(@name, true) && @home.method(@name).owner != Object &&
                  @home.method(@name).source_location&.first == File.expand_path(@path)
      is_static && @receiver.start_with?("new:") ? @home : @maker.make(@receiver)
    end

    # A method that yields needs a block, but one that asks may print only if it has none.
    def call(&block)
      block ||= proc {} unless File.read(@path).scrub.include?("block_given?")
      Arguments.pass(@owner, @name, @parameters, @arguments, &block)
    end

    # An enumerator does nothing until it is asked.
    def call_to_end
      result = call
      result.each { nil } if result.is_a?(Enumerator)
    end

    def write_answer
      case @place
      when "stacks" then @board.watch { call_to_end }
      when "value" then Results.write_value(call, @out)
      when "returned" then returned.each { |answer| Results.write_answer(answer, @out) }
      else kept.each { |answer| Results.write_answer(answer, @out) }
      end
    end

    # A method returns its last expression, which may be a peg by chance.
    def returned
      yielded = []
      result = Results.without_count(call { |*parts| yielded << Results.copy(parts) })
      return [yielded] unless yielded.empty?

      is_peg = @maker.pegs.any? { |peg| peg.equal?(result) }
      Results.answer?(result) && !is_peg ? [result] : @maker.lists
    end

    # The one variable outside the method that it fills.
    def kept
      before = variables.select { |_, value| Results.answer?(value) && value != [] }.keys
      call_to_end
      filled = variables.except(*before).values.select { |value| Results.answer?(value) }
      filled = filled.reject { |value| value == [] }.uniq(&:object_id)
      filled.size == 1 ? filled : []
    end

    def variables
      text = File.read(@path).scrub
      globals = global_variables & text.scan(/\$[[:alpha:]]\w+/).map(&:to_sym)
      constants = @home.constants & text.scan(/\b[A-Z]\w*(?= *=)/).map(&:to_sym)
      HanoiAids.fields_of(@owner)
               .merge(globals.to_h { |name| [name, eval(name.to_s)] },
                      constants.to_h { |name| [name, @home.const_get(name)] },
                      @home.class_variables.to_h { |name| [name, @home.class_variable_get(name)] })
    end

    # Some errors come of how the judge made the call, and are no fault of the student's.
    def explain(error)
      line = failing_line(error)
      unset = @loader.unset.find { |name| line.match?(/#{Regexp.escape(name.to_s)}\b/) }
      HanoiAids.give_up("it uses #{unset}, which is set only when the whole program runs") if unset
      return unless @arguments

      if error.is_a?(NoMethodError) && @maker.guesses.include?(error.receiver)
        HanoiAids.give_up("the judge does not know how to make a #{@home}")
      end
      return unless misfit?(error, line)

      HanoiAids.give_up("it wants its pegs in a form that the judge does not know " \
                        "(#{error.message.lines.first.chomp})")
    end

    def failing_line(error)
      place = error.backtrace_locations&.find { |each| each.path == File.expand_path(@path) }
      place ? File.readlines(@path)[place.lineno - 1].to_s.scrub : ""
    end

    # Whether the method took the pegs, or their disks, for things of another kind.
    def misfit?(error, line)
      return false if @arguments.size < 2

      case error
      when KeyError then @arguments.include?(error.key)
      when NoMethodError then error.receiver.nil? ? indexes?(line) : foreign_method?(error)
      when TypeError then indexes?(line) || error.message.match?(/String|Array/)
      end
    end

    # As in `towers[from]`.
    def indexes?(line)
      line.match?(/\w\[\s*[a-z_]\w*\s*\]/)
    end

    def foreign_method?(error)
      receiver = error.receiver
      return false unless @arguments.include?(receiver) || (receiver.is_a?(Integer) && @board)

      require "did_you_mean"
      DidYouMean::SpellChecker.new(dictionary: receiver.methods).correct(error.name.to_s).empty? ||
        [[], "", 0].any? { |other| other.respond_to?(error.name) }
    end
  end
end

HanoiAids::Caller.new(ARGV.slice!(0..)).run
