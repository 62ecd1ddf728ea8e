unit_tests += {
  'typed': {'sources': files('test_typed.c'), 'links': notation},
}
