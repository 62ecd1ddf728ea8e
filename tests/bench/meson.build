executable('printf-solver', 'printf_solver.c')
executable('scanf-checker', 'scanf_checker.c')
executable('wanderer', 'wanderer.c', dependencies: puzzle)
