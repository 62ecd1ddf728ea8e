# Students' programs link or load these, so they take none of our own options, such as sanitizers.
compile_shim = [cc.cmd_array(), '-std=gnu11', '-O1', '-fPIC', '-fno-builtin', '-c', '@INPUT@', '-o', '@OUTPUT@']
console_object = custom_target(
  input: 'shims/console.c',
  output: 'console.o',
  command: compile_shim,
)
caller_object = custom_target(
  input: 'shims/caller.c',
  depend_files: 'shims/c/caller.h',
  output: 'caller.o',
  command: compile_shim,
)
probes = []
foreach name : ['jvm', 'native']
  probes += custom_target(
    input: 'shims/probe' / name + '.c',
    output: name + '-probe.so',
    depend_files: 'shims/probe/counts.h',
    command: [cc.cmd_array(), '-std=gnu11', '-O1', '-fPIC', '-shared', '-s', '@INPUT@', '-o', '@OUTPUT@'],
  )
endforeach
shims_objects = custom_target(
  input: [console_object, caller_object, probes],
  output: 'shims_objects.c',
  command: [embed, '@OUTPUT@', 'shims_objects', meson.current_build_dir(), '@INPUT@'],
)
shims_files = custom_target(
  input: files(
    'shims/c/call.sh',
    'shims/c/caller.h',
    'shims/c/caller.hpp',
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
    'shims/c/template.c',
    'shims/c/template.cpp',
    'shims/c/usual.h',
    'shims/c/watch.hpp',
    'shims/c/windows.h',
    'shims/go/template.go',
    'shims/java/Arguments.java',
    'shims/java/Caller.java',
    'shims/java/Console.java',
    'shims/java/Pegs.java',
    'shims/java/Results.java',
    'shims/javascript/caller.cjs',
    'shims/javascript/library.cjs',
    'shims/javascript/outline.cjs',
    'shims/javascript/pegs.cjs',
    'shims/javascript/prelude.cjs',
    'shims/javascript/prepare.cjs',
    'shims/javascript/probe.cjs',
    'shims/javascript/syntax.cjs',
    'shims/python/caller.py',
    'shims/python/check_syntax.py',
    'shims/python/hanoi_probe.py',
    'shims/python/outline.py',
    'shims/python/quiet_import.py',
    'shims/python/sitecustomize.py',
    'shims/rust/template.rs',
    'shims/python/under_driver.py',
  ),
  output: 'shims_files.c',
  command: [embed, '@OUTPUT@', 'shims_files', meson.current_source_dir(), '@INPUT@'],
)
