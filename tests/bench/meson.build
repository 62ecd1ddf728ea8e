executable('printf-solver', 'printf_solver.c')
executable('scanf-checker', 'scanf_checker.c')
executable('wanderer', 'wanderer.c', dependencies: puzzle)
executable('load', 'load.c', dependencies: [system, wire])
shared_module(
  'turn-timer',
  'turn_timer.c',
  name_prefix: '',
  override_options: ['b_sanitize=none'],
)
