notation_sources = files(
  'typed.c',
)
