export_assets = custom_target(
  input: files(
    'gradescope/autograder.py',
    'gradescope/run_autograder',
    'gradescope/setup.sh',
    'icpc/assets/build',
    'icpc/assets/same_peg.c',
    'icpc/assets/silent.c',
    'icpc/assets/there_and_back.c',
    'icpc/assets/validate.py',
  ),
  output: 'package_assets.c',
  command: [embed, '@OUTPUT@', 'package_assets', meson.current_source_dir(), '@INPUT@'],
)

# Meson's lists name no headers, so they are found by following the sources' includes.
embed_headers = [
  '--depfile=@DEPFILE@',
  '--headers=' + meson.project_source_root() / 'client',
  '--headers=' + meson.project_source_root() / 'common',
]
export_checker = custom_target(
  input: checker_program_sources,
  output: 'sources_of_checker.c',
  depfile: 'sources_of_checker.d',
  command: [embed, embed_headers, '@OUTPUT@', 'sources_of_checker', meson.project_source_root(), '@INPUT@'],
)
export_solver = custom_target(
  input: files('icpc/model.c', 'icpc/solution.c'),
  output: 'sources_of_model.c',
  depfile: 'sources_of_model.d',
  command: [embed, embed_headers, '@OUTPUT@', 'sources_of_model', meson.project_source_root(), '@INPUT@'],
)

export_archive = custom_target(
  output: 'hanoi.tar.gz',
  depfile: 'hanoi.tar.d',
  command: [find_program('gradescope/archive.py'), meson.project_source_root(), '@OUTPUT@', '@DEPFILE@'],
)

export_sources = [
  files(
    'gradescope/gradescope.c',
    'icpc/icpc.c',
    'icpc/programs.c',
    'icpc/solution.c',
    'icpc/statement.c',
    'icpc/test_data.c',
    'junit.c',
    'package.c',
  ),
  export_assets,
  export_checker,
  export_solver,
  custom_target(
    input: export_archive,
    output: 'gradescope_archive.c',
    command: [embed, '@OUTPUT@', 'gradescope_archive', meson.current_build_dir(), '@INPUT@'],
  ),
]

# Only problem packages build it; here the compiler and the linters get to see it.
static_library('model', 'icpc/model.c', include_directories: '..', dependencies: base)
