unit_tests += {
  'shortcut': {'sources': files('test_shortcut.c', 'scribe.c'), 'links': notation},
  'template': {'sources': files('test_template.c'), 'links': notation},
  'transcript': {'sources': files('test_transcript.c', 'scribe.c'), 'links': notation},
  'typed': {'sources': files('test_typed.c'), 'links': notation},
}
