configure_file(
  input: 'hanoid.service.in',
  output: '@BASENAME@',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: 'lib/systemd/user',
)
install_data('hanoid.socket', install_dir: 'lib/systemd/user')
