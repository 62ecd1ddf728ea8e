checker_sources = files('checker.c', 'host.c', 'host_value.c', 'host_verdict.c', 'settings.c', 'testfile.c')

# hanoi-checker, both as we build it and as a problem package carries it.
checker_program_sources = [
  files('main.c'),
  checker_sources,
  base_sources,
  decoder_sources,
  puzzle_sources,
  notation_sources,
  diagnosis_sources,
  question_sources,
]

checker_can_be_static = cc.links('int main(void) { return 0; }', args: '-static', name: 'a static program')
if not checker_can_be_static
  warning('There is no static libc here, so hanoi-checker will need the shared one.')
endif
checker_program = declare_dependency(
  sources: checker_program_sources,
  include_directories: [common_include, include_directories('..')],
  # A static program cannot load iconv's modules.
  compile_args: '-DHANOI_NO_ICONV',
  link_args: checker_can_be_static ? ['-static'] : [],
)
