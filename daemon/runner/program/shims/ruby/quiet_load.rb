# Loads a student's files for their definitions, so that trial calls and prompts do no harm.

require_relative "syntax"

module HanoiAids
  # Points a stream at nothing for a while, by its descriptor, so that every name for it follows.
  def self.without(stream)
    kept = stream.dup
    stream.reopen(File::NULL, stream == STDIN ? "r" : "w")
    yield
  ensure
    stream.reopen(kept)
    kept.close
  end

  class QuietLoad
    DEFINITIONS = (Syntax::METHODS + Syntax::CLASSES).freeze
    SETTINGS = %i[CDECL CVASGN GASGN IASGN].freeze

    # The names that statements which were left out, or which failed, would have set.
    attr_reader :unset

    def initialize(paths, wanted = nil)
      @paths = paths.map { |path| File.expand_path(path) }
      @solving = [wanted]
      @calls = Hash.new([])
      @loaded = []
      @unset = []
    end

    # From now on, `require` and its like load the student's files through this object.
    def install
      loader = self
      Object.include(Module.new do
        define_method(:require_relative) do |name|
          require(File.expand_path(name, File.dirname(caller_locations(1, 1).first.path)))
        end
        define_method(:require) { |name| loader.take(name) || super(name) }
        define_method(:load) { |name, *rest| loader.take(name) || super(name, *rest) }
        private :require_relative, :require, :load
      end)
    end

    # False if the file is not the student's.
    def take(name)
      path = File.expand_path("#{name.to_s.delete_suffix('.rb')}.rb")
      return false unless @paths.include?(path)
      return true if @loaded.include?(path)

      @loaded << path
      HanoiAids.without(STDIN) { HanoiAids.without(STDOUT) { run(path) } }
      true
    end

    private

    # A statement's text lasts until the next starts, since its node leaves out a here document.
    def run(path)
      syntax = Syntax.new(path)
      learn_solving(syntax.tree)
      nodes = syntax.statements
      nodes.zip(nodes.drop(1)) do |node, following|
        finish = following && syntax.start_of(following)
        code = syntax.text.byteslice(syntax.start_of(node)...finish)
        @unset |= Syntax.names(node, SETTINGS) if trial?(node) || !evaluate(node, code, path)
      end
    end

    # The wanted method, the recursive ones, and all that lead to them.
    def learn_solving(tree)
      Syntax.walk(tree).each do |node|
        next unless Syntax::METHODS.include?(node.type)

        @calls[Syntax.name_of(node)] |= Syntax.names(node, Syntax::CALLS)
      end
      @solving |= @calls.keys.select { |name| @calls[name].include?(name) }
      @calls.size.times { @solving |= @calls.keys.select { |name| (@calls[name] & @solving).any? } }
    end

    def trial?(node)
      return false if Syntax.names(node, DEFINITIONS).size.positive?

      Syntax.walk(node).any? { |each| %i[WHILE UNTIL].include?(each.type) } ||
        (Syntax.names(node, Syntax::CALLS) & [*@solving, :loop, :gets]).any?
    end

    # Only a definition must succeed: the rest may fail for want of the input, or of a trial.
    def evaluate(node, code, path)
      TOPLEVEL_BINDING.eval(code, path, node.first_lineno)
      true
    rescue StandardError, ScriptError, SystemExit, SystemStackError
      raise if DEFINITIONS.include?(node.type) && !runs_trial?(node)

      false
    end

    # A class's body may end with a call of its own methods.
    def runs_trial?(node)
      return false if Syntax::METHODS.include?(node.type)

      called = Syntax::CALLS.include?(node.type) && Syntax.name_of(node)
      [*@solving, :gets, :new].include?(called) ||
        Syntax.parts(node).any? { |part| runs_trial?(part) }
    end
  end
end
