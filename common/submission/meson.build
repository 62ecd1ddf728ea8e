submission = declare_dependency(
  link_with: static_library(
    'submission',
    files('clutter.c', 'filename.c', 'size_limits.c'),
    dependencies: base,
  ),
  dependencies: base,
)
