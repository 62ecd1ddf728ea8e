unit_tests += {
  'block_match': {'sources': files('test_block_match.c', 'move_text.c'), 'links': notation},
  'template': {'sources': files('test_template.c'), 'links': notation},
  'transcript': {'sources': files('test_transcript.c', 'move_text.c'), 'links': notation},
  'typed': {'sources': files('test_typed.c'), 'links': notation},
}
