runner_include = include_directories('.')

subdir('languages')

runner = declare_dependency(
  include_directories: runner_include,
  sources: files(
    'bubblewrap.c',
    'build.c',
    'command.c',
    'conduct.c',
    'doctor.c',
    'filter.c',
    'fixed_size.c',
    'group.c',
    'job.c',
    'main.c',
    'memfile.c',
    'privilege.c',
    'record.c',
    'sandbox.c',
    'series.c',
    'suspicion.c',
    'trial.c',
  ),
  dependencies: [assignment, diagnosis, languages, system, wire, libseccomp, dependency('threads')],
)

# It runs inside the sandbox, so it needs nothing but libc.
runner_init = declare_dependency(
  include_directories: runner_include,
  sources: files(
    'init/launch.c',
    'init/main.c',
    'init/scratch.c',
    'init/usage.c',
    'init/watch.c',
    'privilege.c',
  ),
)
