# Checks the syntax of the given files, and that the libraries which they require are installed.

require_relative "syntax"

def installed?(library)
  require library
  true
rescue LoadError
  false
end

def own?(library)
  library.start_with?(".") || library == "submission" ||
    Dir.glob("**/*.rb").any? { |path| File.basename(path, ".rb") == File.basename(library, ".rb") }
end

$VERBOSE = nil
ARGV.each do |path|
  RubyVM::InstructionSequence.compile_file(path)
  syntax = HanoiAids::Syntax.new(path)
  syntax.statements.each do |node|
    library = syntax.text_of(node)[/\Arequire[ (]*["']([^"'#]+)["']\)?\z/, 1]
    abort "missing library: #{library}" if library && !own?(library) && !installed?(library)
  end
rescue SyntaxError => e
  abort e.message.sub(/^(.*?:\d+): (syntax error, )?/, '\1: syntax error: ')
end
exit!(0) # or a library of tests would run them
