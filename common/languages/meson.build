recipe_files = custom_target(
  input: 'languages.ini',
  output: 'recipe_files.c',
  command: [embed, '@OUTPUT@', 'recipe_files', meson.current_source_dir(), '@INPUT@'],
)
languages_links = [system, text]
languages = declare_dependency(
  dependencies: languages_links,
  link_with: static_library('languages', files('recipe.c', 'regexp.c'), recipe_files, dependencies: languages_links),
)
