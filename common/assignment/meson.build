assignment_links = [exercise, system, text, wire]
assignment = declare_dependency(
  dependencies: assignment_links,
  link_with: static_library(
    'assignment',
    files(
      'assignment.c',
      'datetime.c',
      'grade.c',
      'keys.c',
      'read.c',
      'result.c',
      'sections.c',
      'warnings.c',
    ),
    dependencies: assignment_links,
  ),
)
