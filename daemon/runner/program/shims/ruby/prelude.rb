# Ruby runs this before the submission: pauses end at once, and shell commands do nothing.

module HanoiAids
  DIRECTORY = __dir__
  # Students leave these in after they have debugged.
  DEBUGGERS = %w[byebug debug pry pry-byebug].freeze

  # Private methods of every object, which a student's own of the same name replace.
  module Console
    private

    def sleep(*)
      0
    end

    def system(*command, **)
      $stdout.puts if command.join(" ").match?(/cls|clear/i)
      true
    end

    def `(command)
      command.match?(/cls|clear/i) ? "\n" : ""
    end

    # RubyGems takes longer to start than a solver takes to run, so it waits until it is needed.
    def require(name)
      DEBUGGERS.include?(name) ? false : super
    rescue LoadError
      raise unless super("rubygems")

      retry
    end
  end

  # `gets` reads the files that the real ARGV names. The program gets a copy with every argument.
  def self.separate_arguments
    $hanoi_arguments = ARGV.dup
    Object.send(:remove_const, :ARGV).select! { |word| File.file?(word) }
    Object.const_set(:ARGV, $hanoi_arguments)
    alias $* $hanoi_arguments
  end
end

Object.include(HanoiAids::Console)
Kernel.singleton_class.prepend(Module.new do
  %i[sleep system].each do |name|
    define_method(name, HanoiAids::Console.instance_method(name))
    public name
  end
end)
HanoiAids.separate_arguments

if ENV["HANOI_STUDENT_FILES"]
  require_relative "quiet_load"
  HanoiAids::QuietLoad.new(ENV["HANOI_STUDENT_FILES"].split("\n")).install
end
require_relative "probe" if ENV["HANOI_PROBE"]
