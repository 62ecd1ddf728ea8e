check = dependency('check', required: get_option('tests'))
if not check.found()
  subdir_done()
endif

# UBSan only prints its findings unless told to halt.
test_environment = environment({'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1'})
test_environment.set('HANOI_TESTS_DIR', meson.current_source_dir())

subdir('unit')
