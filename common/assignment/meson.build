assignment_links = [system, wire]
assignment = declare_dependency(
  dependencies: assignment_links,
  link_with: static_library(
    'assignment',
    files(
      'outcome.c',
      'plan.c',
      'setting.c',
    ),
    dependencies: assignment_links,
  ),
)
