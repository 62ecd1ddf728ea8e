unit_tests += {
  'template': {'sources': files('test_template.c'), 'links': notation},
  'transcript': {'sources': files('test_transcript.c'), 'links': notation},
  'typed': {'sources': files('test_typed.c'), 'links': notation},
}
