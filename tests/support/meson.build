# Its source is compiled into each program, where it stands in for the daemon's clock.
fake_daemon = declare_dependency(
  sources: files('fake_daemon.c'),
  include_directories: '.',
  dependencies: service,
)
