% Checks or runs a student's program: run.pl -- check|program FILE ARGUMENT...

:- module(hanoi_run, []).
:- use_module(source).

main :-
    current_prolog_flag(argv, [Purpose, File | Arguments]),
    set_prolog_flag(argv, Arguments),
    load_source(File, Purpose),
    (   Purpose == program, \+ started, current_predicate(user:main/0)
    ->  ignore(guarded(user:main))
    ;   true
    ).
