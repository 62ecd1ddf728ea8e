runner_include = include_directories('.')

subdir('program')

runner = declare_dependency(
  include_directories: runner_include,
  sources: files(
    'doctor.c',
    'job.c',
    'job_json.c',
    'judge/call.c',
    'judge/diagnose.c',
    'judge/exit_verdict.c',
    'judge/fixed_size.c',
    'judge/function.c',
    'judge/group.c',
    'judge/learn.c',
    'judge/moves.c',
    'judge/probe.c',
    'judge/recursion.c',
    'judge/roles.c',
    'judge/sample.c',
    'judge/solvers.c',
    'judge/stored_answer.c',
    'judge/test_run.c',
    'judge/test_set.c',
    'main.c',
    'program/adapt.c',
    'program/build.c',
    'program/code.c',
    'program/driver.c',
    'program/identify.c',
    'program/outline.c',
    'program/program.c',
    'program/recursion_probe.c',
    'program/refusal.c',
    'program/selection.c',
    'program/source.c',
    'program/template.c',
  'program/toolchain.c',
  'program/types.c',
    'sandbox/bubblewrap.c',
    'sandbox/cpu_wait.c',
    'sandbox/memfile.c',
    'sandbox/privilege.c',
    'sandbox/process.c',
    'sandbox/sandbox.c',
    'sandbox/seccomp.c',
  ) + [shims_files, shims_objects],
  dependencies: [diagnosis, exercise, languages, submission, system, wire, libseccomp, dependency('threads')],
)

# It runs inside the sandbox, so it needs nothing but libc.
runner_init = declare_dependency(
  include_directories: runner_include,
  sources: files(
    'sandbox/cpu_wait.c',
    'sandbox/init/launch.c',
    'sandbox/init/main.c',
    'sandbox/init/monitor.c',
    'sandbox/init/scratch.c',
    'sandbox/privilege.c',
  ),
)
