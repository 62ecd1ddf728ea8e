project(
  'hanoi',
  'c',
  version: '1.1.0',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'warning_level=3', 'optimization=2', 'debug=true'],
)

cc = meson.get_compiler('c')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DHANOI_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wno-missing-field-initializers',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

jansson = dependency('jansson', version: '>= 2.13')
# Only its headers: the client loads the library when it meets an archive.
libarchive_headers = dependency('libarchive', version: '>= 3.4').partial_dependency(compile_args: true)
libdl = cc.find_library('dl', required: false)
libseccomp = dependency('libseccomp')
libsystemd = dependency('libsystemd', required: get_option('systemd'))
libuv = dependency('libuv')
msgpack = dependency('msgpack-c', 'msgpack', version: '>= 3.3')
ncurses = dependency('ncursesw')
sqlite = dependency('sqlite3')
# Only its headers: it is loaded when a text is not UTF-8.
uchardet_headers = dependency('uchardet').partial_dependency(compile_args: true)
utf8proc = dependency('libutf8proc')

# The programs find each other by a relative path, so an installed tree can be moved.
libexecdir = get_option('libexecdir') / 'hanoi'
bindir_to_libexecdir = run_command(
  'realpath',
  '--canonicalize-missing',
  '--no-symlinks',
  '--relative-to=' + get_option('prefix') / get_option('bindir'),
  get_option('prefix') / libexecdir,
  check: true,
).stdout().strip()

subdir('common')
subdir('daemon/runner')
subdir('daemon')
subdir('client')
if libsystemd.found()
  subdir('systemd')
endif

# Declared here so that they sit side by side in the build directory, as they do once installed.
hanoid = executable('hanoid', 'daemon/main.c', dependencies: daemon, install: true)
hanoi = executable('hanoi', 'client/main.c', dependencies: client, install: true)
hanoi_runner = executable('hanoi-runner', dependencies: runner, install: true, install_dir: libexecdir)
# A sanitizer's shadow memory would count towards that of every program that this one starts.
hanoi_init = executable(
  'hanoi-init',
  dependencies: runner_init,
  override_options: ['b_sanitize=none'],
  install: true,
  install_dir: libexecdir,
)
# This one is for copying to other judges. A sanitizer cannot be linked statically, but
# `hanoi checker` runs the same code under one.
hanoi_checker = executable(
  'hanoi-checker',
  dependencies: checker_program,
  override_options: ['b_sanitize=none'],
  pie: false,
  install: true,
  install_dir: libexecdir,
)
programs = [hanoi, hanoi_checker, hanoid, hanoi_runner, hanoi_init]
alias_target('programs', programs)

subdir('docs')
subdir('tests')
