fuzz_targets = {
  'assignment': {'sources': [], 'links': assignment},
  'gradebook': {'sources': [], 'links': client},
  'json_lines': {'sources': [], 'links': client},
  'block_match': {'sources': ['judged.c', '../unit/notation/move_text.c'], 'links': wire},
  'signature': {'sources': [], 'links': assignment},
  'site_names': {'sources': [], 'links': client},
  'transcript': {'sources': ['judged.c'], 'links': wire},
  'value': {'sources': [], 'links': assignment},
  'wire': {'sources': [], 'links': fake_daemon},
}

# Without libFuzzer the targets replay one input, which is how the tests keep them working.
fuzzers = []
foreach name, parts : fuzz_targets
  fuzzers += executable(
    'fuzz-' + name,
    ['fuzz_@0@.c'.format(name), 'fuzz.c', parts['sources'], get_option('fuzz') ? [] : 'replay.c'],
    include_directories: '../unit',
    link_args: get_option('fuzz') ? '-fsanitize=fuzzer' : [],
    dependencies: parts['links'],
  )
endforeach
alias_target('fuzzers', fuzzers)
