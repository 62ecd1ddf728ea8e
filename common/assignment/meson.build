assignment_links = [system, wire]
assignment = declare_dependency(
  dependencies: assignment_links,
  link_with: static_library(
    'assignment',
    files(
      'assignment.c',
      'grade.c',
      'datetime.c',
      'result.c',
      'plan.c',
      'score.c',
      'sections.c',
      'setting.c',
      'keys.c',
      'warnings.c',
    ),
    dependencies: assignment_links,
  ),
)
