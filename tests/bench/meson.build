executable('printf-solver', 'printf_solver.c')
executable('scanf-checker', 'scanf_checker.c')
executable('wanderer', 'wanderer.c', dependencies: puzzle)
executable('load', 'load.c', dependencies: [system, wire])
