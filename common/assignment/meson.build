assignment_links = [system, wire]
assignment = declare_dependency(
  dependencies: assignment_links,
  link_with: static_library(
    'assignment',
    files(
      'assignment.c',
      'grade.c',
      'moment.c',
      'outcome.c',
      'plan.c',
      'score.c',
      'sections.c',
      'setting.c',
      'terms.c',
      'warnings.c',
    ),
    dependencies: assignment_links,
  ),
)
