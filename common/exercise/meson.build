exercise_links = [diagnosis, notation, jansson]
# These need only libc, so that hanoi-checker can be built from them.
question_sources = files('placeholder.c', 'question.c', 'value_read.c', 'value_scan.c')
exercise_sources = question_sources + files(
  'case_split.c',
  'cases.c',
  'exercise.c',
  'expected.c',
  'moves_exercise.c',
  'plan.c',
  'plan_check.c',
  'plan_tests.c',
  'signature.c',
  'value_exercise.c',
)
exercise = declare_dependency(
  dependencies: exercise_links,
  link_with: static_library('exercise', exercise_sources, dependencies: exercise_links),
)
