exercise_links = [diagnosis, notation, jansson]
exercise = declare_dependency(
  dependencies: exercise_links,
  link_with: static_library('exercise', files('exercise.c', 'moves.c', 'plan.c', 'signature.c'), dependencies: exercise_links),
)
