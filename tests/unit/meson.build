# Each entry of unit_tests is a program: its name, then its sources and what it links.
unit_tests = {}
subdir('notation')

unit_main = static_library('unit-main', 'main.c', dependencies: check)
foreach name, parts : unit_tests
  program = executable(
    'test-' + name,
    parts['sources'],
    include_directories: include_directories('.'),
    link_with: unit_main,
    dependencies: [check, parts['links']],
  )
  test(name, program, suite: 'unit', env: test_environment, timeout: 600)
endforeach
