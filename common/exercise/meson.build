exercise_links = [diagnosis, notation, jansson]
exercise_sources = files(
  'cases.c',
  'division.c',
  'exercise.c',
  'expected.c',
  'moves.c',
  'placeholder.c',
  'plan.c',
  'question.c',
  'signature.c',
  'value.c',
  'value_read.c',
  'value_scan.c',
)
exercise = declare_dependency(
  dependencies: exercise_links,
  link_with: static_library('exercise', exercise_sources, dependencies: exercise_links),
)
