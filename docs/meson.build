docdir = get_option('datadir') / 'doc/hanoi'
install_subdir(
  meson.current_source_dir(),
  strip_directory: true,
  exclude_directories: 'reference',
  exclude_files: 'meson.build',
  install_dir: docdir,
)

reference = []
if meson.can_run_host_binaries()
  subdir('reference')
else
  warning('No manual pages or completions: making them needs to run a program built for the host.')
endif
