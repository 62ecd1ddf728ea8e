# A source file as a tree, for the outline and for loading it quietly.

module HanoiAids
  class Syntax
    Node = RubyVM::AbstractSyntaxTree::Node
    METHODS = %i[DEFN DEFS].freeze
    CLASSES = %i[CLASS MODULE SCLASS].freeze
    CALLS = %i[CALL QCALL FCALL VCALL].freeze

    def self.parts(node)
      node.children.grep(Node)
    end

    # The node and all below it.
    def self.walk(node)
      [node, *parts(node).flat_map { |part| walk(part) }]
    end

    # Of a method's definition, a call or an assignment.
    def self.name_of(node)
      node.children.grep(Symbol).first
    end

    def self.names(node, types)
      walk(node).select { |each| types.include?(each.type) }.map { |each| name_of(each) }
    end

    attr_reader :text, :tree

    def initialize(path)
      @text = File.read(path, encoding: "UTF-8").scrub
      verbose, $VERBOSE = $VERBOSE, nil
      @tree = RubyVM::AbstractSyntaxTree.parse(@text)
      @line_starts = @text.lines.reduce([0]) { |all, line| all << all.last + line.bytesize }
    ensure
      $VERBOSE = verbose
    end

    def start_of(node)
      @line_starts[node.first_lineno - 1] + node.first_column
    end

    def end_of(node)
      @line_starts[node.last_lineno - 1] + node.last_column
    end

    def text_of(node)
      @text.byteslice(start_of(node)...end_of(node))
    end

    def statements
      body = @tree.children.last
      body&.type == :BLOCK ? Syntax.parts(body) : [body].compact
    end
  end
end
