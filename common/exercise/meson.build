exercise_links = [notation, jansson]
exercise = declare_dependency(
  dependencies: exercise_links,
  link_with: static_library('exercise', files('plan.c'), dependencies: exercise_links),
)
