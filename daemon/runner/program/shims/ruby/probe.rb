# The recursion probe for Ruby. docs/recipes.md says what a probe counts.

module HanoiAids
  class Probe
    REPORT_FD = 3
    SIZES = (2..64).freeze

    def initialize
      @cut_after, @stop_after = ENV["HANOI_PROBE"].split.map(&:to_i)
      @teachers = ENV["HANOI_PROBE_SKIP"].split("\n").map { |name| File.expand_path(name) }
      @root = File.join(Dir.pwd, "")
      @report = IO.new(REPORT_FD, "w", autoclose: false)
      @files = {}
      @recursive = []
      @recursions = @calls = @longest = @cuts = 0
    end

    def start
      report
      TracePoint.new(:call, :b_call, :return, :b_return) do |point|
        next unless students?(point.path)

        %i[call b_call].include?(point.event) ? enter(point) : running.pop
      end.enable(target_thread: nil)
    end

    private

    def report
      @report.syswrite("#{@recursions} #{@longest} #{@cuts}\n")
    end

    # Libraries lie outside the directory, and the judge's files in a hidden one.
    def students?(file)
      @files.fetch(file) do
        path = File.expand_path(file, @root)
        @files[file] = File.file?(path) && path.start_with?(@root) &&
                       !path.start_with?(DIRECTORY) && !@teachers.include?(path)
      end
    end

    # Each thread and fiber has its own.
    def running
      Thread.current[:hanoi_running] ||= []
    end

    # A block has no name, so one without parameters could be taken for another on its line.
    def enter(point)
      known = point.event == :call || point.parameters.any?
      function = [point.event, point.path, point.lineno, point.method_id, point.parameters]
      count_call(function, point) if known
      running << function
    end

    def count_call(function, point)
      inside = (running & @recursive).any?
      again = running.include?(function)
      @recursive |= [function] if again
      return unless @recursive.include?(function)

      @calls = 0 unless inside
      count_inner_call(point) if inside || again
    end

    def count_inner_call(point)
      @calls += 1
      @recursions += 1 if @calls == 1
      @longest = [@longest, @calls].max
      cut_arguments(point) if @calls > @cut_after
      report
      return if @calls <= @stop_after

      STDOUT.flush
      exit!(0)
    end

    def cut_arguments(point)
      variables = point.binding
      (point.parameters.map(&:last) & variables.local_variables).each do |name|
        value = variables.local_variable_get(name)
        next unless value.is_a?(Integer) && SIZES.cover?(value)

        variables.local_variable_set(name, 1)
        @cuts += 1
      end
    end
  end
end

HanoiAids::Probe.new.start
