html_assets = files('page.css', 'page.js')
html_sources = [
  files(
    'answers_html.c',
    'board_svg.c',
    'cause_html.c',
    'class_table.c',
    'html.c',
    'lab_html.c',
    'markup.c',
    'page_name.c',
    'report_html.c',
    'result_html.c',
    'stepper.c',
  ),
  custom_target(
    input: html_assets,
    output: 'page_files.c',
    command: [embed, '@OUTPUT@', 'page_files', meson.current_source_dir(), '@INPUT@'],
  ),
  custom_target(
    input: html_assets,
    output: 'policy.h',
    command: [find_program('policy.py'), '@OUTPUT@', '@INPUT@'],
  ),
]
