unit_tests += {
  'block_match': {'sources': files('test_block_match.c', 'move_text.c'), 'links': notation},
  'boards': {'sources': files('test_boards.c'), 'links': notation},
  'demands': {'sources': files('test_demands.c'), 'links': notation},
  'infer': {'sources': files('test_infer.c', 'move_text.c'), 'links': notation},
  'line_cache': {'sources': files('test_line_cache.c'), 'links': notation},
  'read': {'sources': files('test_read.c'), 'links': notation},
  'scan': {'sources': files('test_scan.c'), 'links': notation},
  'template': {'sources': files('test_template.c'), 'links': notation},
  'transcript': {'sources': files('test_transcript.c', 'move_text.c'), 'links': notation},
  'typed': {'sources': files('test_typed.c'), 'links': notation},
}
