assignment_links = [exercise, system, text, wire]
assignment = declare_dependency(
  dependencies: assignment_links,
  link_with: static_library(
    'assignment',
    files(
      'assignment.c',
      'grade.c',
      'datetime.c',
      'result.c',
      'score.c',
      'sections.c',
      'keys.c',
      'warnings.c',
    ),
    dependencies: assignment_links,
  ),
)
