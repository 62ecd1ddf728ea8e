# Under the prefix, wherever systemd itself lives: nothing may be installed outside it.
subdir('system')
subdir('user')
install_data('sysusers.conf', rename: 'hanoi.conf', install_dir: 'lib/sysusers.d')
install_data('hanoid.conf', install_dir: get_option('datadir') / 'doc/hanoi/examples')
