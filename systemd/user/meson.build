# Of a prefix such as ~/.local, systemd searches only share.
user_units = (get_option('prefix') == '/usr' ? 'lib' : get_option('datadir')) / 'systemd/user'
configure_file(
  input: 'hanoid.service.in',
  output: '@BASENAME@',
  configuration: {'bindir': get_option('prefix') / get_option('bindir')},
  install_dir: user_units,
)
install_data('hanoid.socket', install_dir: user_units)
