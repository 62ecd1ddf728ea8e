# Students' programs link this, so it takes none of our own options, such as sanitizers.
console_object = custom_target(
  input: 'shims/console.c',
  output: 'console.o',
  command: [cc.cmd_array(), '-std=gnu11', '-O1', '-fPIC', '-fno-builtin', '-c', '@INPUT@', '-o', '@OUTPUT@'],
)
shims_objects = custom_target(
  input: console_object,
  output: 'shims_objects.c',
  command: [embed, '@OUTPUT@', 'shims_objects', meson.current_build_dir(), '@INPUT@'],
)
shims_files = custom_target(
  input: files(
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
    'shims/python/caller.py',
    'shims/python/check_syntax.py',
    'shims/python/outline.py',
    'shims/python/quiet_import.py',
    'shims/python/sitecustomize.py',
  ),
  output: 'shims_files.c',
  command: [embed, '@OUTPUT@', 'shims_files', meson.current_source_dir(), '@INPUT@'],
)
