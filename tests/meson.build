check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

# UBSan only prints its findings unless told to halt.
test_environment = environment({'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'})
test_environment.set('HANOI_TESTS_DIR', meson.current_source_dir())
test_environment.set('HANOI_BUILD', meson.project_build_root())
test_environment.set('HANOI_SANITIZED', get_option('b_sanitize') == 'none' ? '' : '1')
test_environment.set('PYTHONDONTWRITEBYTECODE', '1')

subdir('support')
subdir('bench')
subdir('fuzz')
subdir('unit')

# The first python3 on PATH is often a private one that cannot see the system's modules.
python = disabler()
foreach name : ['python3', '/usr/bin/python3']
  candidate = find_program(name, required: false)
  if candidate.found()
    if run_command(candidate, '-c', 'import msgpack, pyte, pytest, xdist', check: false).returncode() == 0
      python = candidate
    endif
  endif
endforeach
if is_disabler(python)
  warning('The integration tests need python3 with msgpack, pyte, pytest and pytest-xdist.')
  # The unit tests can run without them. The others then fail, until the modules are installed.
  if get_option('tests').enabled()
    python = find_program('/usr/bin/python3', 'python3')
  endif
endif
# count_results.py reads the reasons for skipping.
pytest = ['-m', 'pytest', '-q', '-rfEs', '-p', 'no:cacheprovider']

saboteur = shared_module(
  'saboteur',
  'integration/saboteur.c',
  name_prefix: '',
  c_args: '-U_FILE_OFFSET_BITS',
  override_options: ['b_sanitize=none'],
)

test(
  'integration',
  python,
  args: [pytest, '-n', '3', meson.current_source_dir() / 'integration'],
  suite: 'integration',
  env: test_environment,
  depends: [programs, reference, saboteur],
  is_parallel: false,
  timeout: 3000,
)

test(
  'fuzz',
  python,
  args: [pytest, meson.current_source_dir() / 'fuzz'],
  suite: 'fuzz',
  env: test_environment,
  depends: fuzzers,
  timeout: 600,
)

# These make builds of their own, which a sanitizer in this one would not reach.
if get_option('b_sanitize') == 'none'
  test(
    'install',
    python,
    args: [pytest, meson.current_source_dir() / 'install'],
    suite: 'install',
    env: test_environment,
    is_parallel: false,
    timeout: 3000,
  )
endif
