# Manual pages and completions, from the tables that the programs parse their options with.
scdoc = find_program('scdoc', native: true, required: get_option('man'))
generate = [find_program('python3', native: true), '-B', files('generate.py')]
generator_files = files('completion.py', 'interface.py', 'manual.py')
fs = import('fs')

foreach each : [
  ['hanoi', '1', files('../../client/commands/command_table_json.c'), client],
  ['hanoid', '8', files('../../daemon/host/config_json.c'), daemon],
]
  name = each[0]
  section = each[1]
  description = custom_target(
    output: name + '.json',
    command: executable('describe-' + name, each[2], dependencies: each[3]),
    capture: true,
  )

  foreach shell, path : {
    'bash': 'bash-completion/completions/@0@',
    'fish': 'fish/vendor_completions.d/@0@.fish',
    'zsh': 'zsh/site-functions/_@0@',
  }
    reference += custom_target(
      input: [description, 'completion.' + shell],
      output: fs.name(path.format(name)),
      command: [generate, shell, '@INPUT@', '@OUTPUT@'],
      depend_files: generator_files,
      install: true,
      install_dir: get_option('datadir') / fs.parent(path),
    )
  endforeach

  if scdoc.found()
    source = custom_target(
      input: [description, '@0@.@1@.scd'.format(name, section)],
      output: '@0@.@1@.scd'.format(name, section),
      command: [
        generate,
        'scdoc',
        '@INPUT@',
        '@OUTPUT@',
        'VERSION=' + meson.project_version(),
        'DOCDIR=' + get_option('prefix') / docdir,
        'SYSCONFDIR=' + get_option('prefix') / get_option('sysconfdir'),
      ],
      depend_files: generator_files,
    )
    reference += custom_target(
      input: source,
      output: '@BASENAME@',
      command: scdoc,
      feed: true,
      capture: true,
      install: true,
      install_dir: get_option('mandir') / 'man' + section,
    )
  endif
endforeach
