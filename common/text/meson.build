# What the checker's shipped source carries. There it needs no library.
decoder_sources = files('decoder.c', 'encoding.c')

text_links = [base, libdl, utf8proc]
text = declare_dependency(
  link_with: static_library(
    'text',
    decoder_sources,
    files('fold.c', 'ini.c', 'unicode.c'),
    dependencies: [text_links, uchardet_headers],
  ),
  dependencies: text_links,
)
