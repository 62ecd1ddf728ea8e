# Makes the arguments of a call, and watches those that hold disks.

module HanoiAids
  def self.give_up(reason)
    STDERR.puts "cannot call: #{reason}"
    exit!(97)
  end

  def self.fields_of(object)
    return object.to_h if object.is_a?(Struct)

    object.instance_variables.to_h do |name|
      [name.to_s.delete("@"), object.instance_variable_get(name)]
    end
  end

  # Shows the pegs whenever they hold every disk once, and have changed.
  class Board
    CHANGERS = %i[<< []= append clear concat delete delete_at insert pop prepend push replace
                  reverse! rotate! shift slice! sort! unshift].freeze

    def initialize(out)
      @out = out
      @pegs = {}
      board = self
      @watcher = Module.new do
        CHANGERS.each do |name|
          define_method(name) { |*given, &block| super(*given, &block).tap { board.look } }
        end
      end
    end

    # The block finds the peg's array, which a tower may replace with another.
    def add(index, &finder)
      @pegs[index] = finder
    end

    def watch(&work)
      show(read)
      @disks = count_disks(@shown)
      TracePoint.new(:line, :return) { |point| look unless point.path.start_with?(DIRECTORY) }
                .enable(&work)
    ensure
      show(read)
    end

    def look
      pegs = read
      show(pegs) if pegs != @shown && count_disks(pegs) == @disks
    end

    private

    def read
      Array.new([3, @pegs.keys.max.to_i + 1].max) do |index|
        disks = @pegs[index]&.call || []
        disks.extend(@watcher) unless disks.is_a?(@watcher) || disks.frozen?
        [*disks]
      end
    end

    def count_disks(pegs)
      pegs.flatten(1).tally
    end

    def show(pegs)
      @out.puts pegs.inspect if pegs != @shown
      @shown = pegs
    end
  end

  # Makes what the words stand for.
  class Arguments
    ADDERS = %i[add push add_disk add_disc place put <<].freeze
    LITERALS = { "true" => true, "false" => false }.freeze

    # The guesses are what a constructor got for parameters whose names say nothing.
    attr_reader :lists, :pegs, :guesses

    # Parameters with keywords take their values in order, as the others do.
    def self.pass(receiver, name, parameters, values, &block)
      parameters = parameters.select { |kind, _| %i[req opt keyreq key].include?(kind) }
      named, plain = values.zip(parameters).partition { |_, (kind)| kind.to_s.start_with?("key") }
      keywords = named.to_h { |value, (_, key)| [key, value] }
      receiver.__send__(name, *plain.map(&:first), **keywords, &block)
    end

    def initialize(home, board)
      @home = home
      @board = board
      @lists = []
      @pegs = []
      @guesses = []
    end

    def make(word)
      kind, text = word.split(":", 2)
      case kind
      when "list" then [].tap { |list| @lists << list }
      when "stack", "tower" then make_peg(kind, *text.split(":", 3)).tap { |peg| @pegs << peg }
      when "new" then make_instance(text.to_i)
      when "literal" then LITERALS[text.downcase]
      when "number" then text.to_i
      else text
      end
    end

    private

    # Defaults are left as they are, unless the first is the number of disks.
    def construct(kind)
      parameters = kind.instance_method(:initialize).parameters
      wanted = parameters.select { |type, _| %i[req keyreq].include?(type) }
      wanted = parameters.first(1) if wanted.empty? && size?(parameters.dig(0, 1))
      values = wanted.map { |_, name| yield name.to_s.downcase, wanted.size }
      Arguments.pass(kind, :new, wanted, values)
    end

    def size?(name)
      name.to_s.match?(/\A(n|num|size|height|count)\z|dis[ck]|ring|num/)
    end

    def make_instance(disks)
      return Object.new.extend(@home) unless @home.is_a?(Class)

      labels = %w[A B C]
      construct(@home) do |name, count|
        size?(name) ? disks : (count == 1 ? disks : labels.shift).tap { |value| @guesses << value }
      end
    end

    def make_peg(kind, index, listed, label)
      disks = listed.split(",").map(&:to_i)
      return make_tower(index.to_i, disks, label) if kind == "tower"

      @board&.add(index.to_i) { disks }
      disks
    end

    def make_tower(index, disks, label)
      tower = construct(find_tower_class) do |name|
        next label if name.match?(/name|label/)
        next [] if %w[disks discs items rings stack].include?(name)

        name.match?(/cap|size/) ? 64 : index
      end
      finder = find_disks(tower)
      adder = ADDERS.find { |name| tower.respond_to?(name) }
      disks.each { |disk| adder ? tower.public_send(adder, disk) : finder.call.push(disk) }
      @board&.add(index, &finder)
      tower
    end

    def find_tower_class
      own = Object.constants.select do |name|
        Object.const_source_location(name)&.first&.start_with?(File.join(Dir.pwd, ""))
      end
      classes = [@home, *own.map { |name| Object.const_get(name) }].grep(Class) - [Object]
      classes.find { |kind| ADDERS.any? { |name| kind.method_defined?(name) } } ||
        classes.first || HanoiAids.give_up("there is no class of towers")
    end

    # The array may be in a stack of the student's, inside the tower.
    def find_disks(tower)
      return -> { tower } if tower.is_a?(Array)

      [tower, *HanoiAids.fields_of(tower).values].each do |owner|
        names = HanoiAids.fields_of(owner).select { |_, value| value.is_a?(Array) }.keys
        return -> { HanoiAids.fields_of(owner)[names.first] } if names.size == 1
      end
      HanoiAids.give_up("a #{tower.class} does not keep its disks in one array")
    end
  end
end
