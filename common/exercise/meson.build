exercise_links = [diagnosis, notation, jansson]
exercise_sources = files(
  'exercise.c',
  'expected.c',
  'moves.c',
  'placeholder.c',
  'plan.c',
  'signature.c',
  'value.c',
)
exercise = declare_dependency(
  dependencies: exercise_links,
  link_with: static_library('exercise', exercise_sources, dependencies: exercise_links),
)
