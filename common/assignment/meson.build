assignment_links = [exercise, system, text, wire]
assignment = declare_dependency(
  dependencies: assignment_links,
  link_with: static_library(
    'assignment',
    files(
      'assignment.c',
      'assignment_file.c',
      'datetime.c',
      'grade.c',
      'keys.c',
      'lab.c',
      'lab_grade.c',
      'result.c',
      'reveal.c',
      'warnings.c',
    ),
    dependencies: assignment_links,
  ),
)
