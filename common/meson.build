# Each library links only what it may know, so a call in the wrong direction fails to link.
common_include = include_directories('.')

base_sources = files(
  'base/buffer.c',
  'base/compare.c',
  'base/error.c',
  'base/escape.c',
  'base/memory.c',
  'base/option_help.c',
  'base/setting.c',
  'base/slice.c',
  'base/string_list.c',
  'base/suggest.c',
  'base/text.c',
)

puzzle_sources = files(
  'puzzle/board.c',
  'puzzle/count.c',
  'puzzle/distance.c',
  'puzzle/hint.c',
  'puzzle/labels.c',
  'puzzle/options.c',
  'puzzle/puzzle.c',
  'puzzle/move_log.c',
  'puzzle/referee.c',
  'puzzle/report.c',
  'puzzle/review.c',
  'puzzle/rules.c',
  'puzzle/search.c',
  'puzzle/search_list.c',
  'puzzle/batch_check.c',
  'puzzle/infer_size.c',
  'puzzle/solver.c',
  'puzzle/verdict.c',
)

diagnosis_sources = files('diagnosis/diagnosis.c', 'diagnosis/mistake.c', 'diagnosis/wrong_number.c')

subdir('notation')

base = declare_dependency(
  include_directories: common_include,
  link_with: static_library('base', base_sources),
)
subdir('text')
subdir('submission')
puzzle = declare_dependency(
  link_with: static_library('puzzle', puzzle_sources, dependencies: base),
  dependencies: base,
)
notation = declare_dependency(
  link_with: static_library('notation', notation_sources, dependencies: [puzzle, text]),
  dependencies: [puzzle, text],
)

# In a custom_target: [embed, '@OUTPUT@', SYMBOL, ROOT, '@INPUT@'].
embed = find_program('system/embed.py')

system = declare_dependency(
  link_with: static_library(
    'system',
    files('system/io.c', 'system/output_file.c', 'system/paths.c'),
    c_args: '-DHANOI_BINDIR_TO_LIBEXECDIR="@0@"'.format(bindir_to_libexecdir),
    dependencies: base,
  ),
  dependencies: base,
)
wire = declare_dependency(
  link_with: static_library(
    'wire',
    files('wire/codec.c', 'wire/fields.c', 'wire/message.c', 'wire/protocol.c', 'wire/framing.c', 'wire/value.c'),
    dependencies: [notation, jansson, msgpack],
  ),
  dependencies: [notation, jansson, msgpack],
)
diagnosis = declare_dependency(
  link_with: static_library(
    'diagnosis',
    diagnosis_sources,
    dependencies: puzzle,
  ),
  dependencies: puzzle,
)
subdir('languages')
subdir('exercise')
subdir('assignment')
