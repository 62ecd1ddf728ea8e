# Students' programs link this, so it takes none of our own options, such as sanitizers.
console_object = custom_target(
  input: 'shims/console.c',
  output: 'console.o',
  command: [cc.cmd_array(), '-std=gnu11', '-O1', '-fPIC', '-fno-builtin', '-c', '@INPUT@', '-o', '@OUTPUT@'],
)
aids_objects = custom_target(
  input: console_object,
  output: 'aids_objects.c',
  command: [embed, '@OUTPUT@', 'aids_objects', meson.current_build_dir(), '@INPUT@'],
)
aids_files = custom_target(
  input: files(
    'languages.ini',
    'shims/c/conio.h',
    'shims/c/dos.h',
    'shims/c/iomanip.h',
    'shims/c/iostream.h',
    'shims/c/pch.h',
    'shims/c/prelude.h',
    'shims/c/process.h',
    'shims/c/sdkddkver.h',
    'shims/c/standards.sh',
    'shims/c/stdafx.h',
    'shims/c/targetver.h',
    'shims/c/tchar.h',
    'shims/c/windows.h',
    'shims/java/Console.java',
    'shims/javascript/prelude.cjs',
    'shims/python/check_syntax.py',
    'shims/python/sitecustomize.py',
  ),
  output: 'aids_files.c',
  command: [embed, '@OUTPUT@', 'aids_files', meson.current_source_dir(), '@INPUT@'],
)

languages_include = include_directories('../..')
languages = declare_dependency(
  include_directories: languages_include,
  dependencies: [system, wire],
  link_with: static_library(
    'languages',
    files(
      'adapt.c',
      'bundle.c',
      'choice.c',
      'code.c',
      'fault.c',
      'identify.c',
      'program.c',
      'recipe.c',
      'regexp.c',
      'toolchain.c',
    ),
    aids_files,
    aids_objects,
    include_directories: languages_include,
    dependencies: [system, wire],
  ),
)
