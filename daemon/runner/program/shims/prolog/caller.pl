% Calls one predicate of a submission, and prints its answer. docs/recipes.md has the words.

:- module(hanoi_caller, []).
:- use_module(source).

main :-
    current_prolog_flag(argv, [Place, File, _Class, Name, _Receiver | Words]),
    check_possible(Place, Words),
    current_output(Out),
    open_null_stream(Nowhere),
    set_output(Nowhere),
    load_source(File, call),
    arguments(Words, Given),
    maplist(as_in_facts(File), Given, Spelt),
    make_goal(File, Name, Spelt, Goal),
    term_variables(Goal, Outputs),
    (   Place == printed -> set_output(Out) ; set_stream(Nowhere, alias(user_output)) ),
    (   guarded(answer(Place, Goal, Outputs, Out))
    ->  true
    ;   takes_no_size(File, Goal)
    ->  give_up("it does not seem to take a number of disks")
    ;   strip_module(Goal, _, Shown),
        numbervars(Shown, 0, _, [singletons(true)]),
        fail_with("the goal ~q is false", [Shown])
    ).

check_possible(Place, Words) :-
    (   memberchk(Place, [stacks, kept])
    ;   member(Word, Words), wildcard_match("{stack,tower}:*", Word)
    ),
    !,
    give_up("in Prolog, a peg can only be a name or a number").
check_possible(_, _).

give_up(Reason) :-
    format(user_error, "cannot call: ~w~n", [Reason]),
    halt(97).

% As in a search from one board to another: it calls itself, but nothing in its file counts down.
takes_no_size(File, Module:Goal) :-
    functor(Goal, Name, Arity),
    functor(Any, Name, Arity),
    once((clause(Module:Any, Own), sub_term(Call, Own), compound(Call), functor(Call, Name, Arity))),
    absolute_file_name(File, Path),
    \+ ( source_file(Module:Head, Path), clause(Module:Head, Body), sub_term(Part, [Head, Body]),
         member(Counting, [_ - _, _ + _, s(_), succ(_, _), plus(_, _, _)]),
         subsumes_term(Counting, Part)
       ).

% A list at the end is where the moves come out. One before it is where they are gathered.
arguments([], []).
arguments(['list:'], [_]) :- !.
arguments([Word | Words], [Argument | Arguments]) :-
    argument(Word, Argument),
    arguments(Words, Arguments).

argument(Word, Number) :- atom_concat('number:', Text, Word), !, atom_number(Text, Number).
argument(Word, Atom) :- atom_concat('text:', Atom, Word), !.
argument('list:', []) :- !.
argument('literal:true', true) :- !.
argument('literal:false', false) :- !.
argument(_, _).

% Facts such as third(a, b, c) know the pegs only in small letters.
as_in_facts(File, Peg, Small) :-
    atom(Peg),
    downcase_atom(Peg, Small),
    in_fact(File, Small),
    \+ in_fact(File, Peg),
    !.
as_in_facts(_, Argument, Argument).

in_fact(File, Atom) :-
    absolute_file_name(File, Path),
    source_file(Module:Fact, Path),
    compound(Fact),
    clause(Module:Fact, true),
    arg(_, Fact, Argument),
    Argument == Atom.

make_goal(File, Name, Given, Module:Goal) :-
    absolute_file_name(File, Path),
    (   source_file_property(Path, module(Module)) -> true ; Module = user ),
    length(Given, Arity),
    (   current_predicate(Module:Name/Arity) -> Rest = [] ; Rest = [_, []] ), % a grammar rule
    append(Given, Rest, Plain),
    same_length(Plain, Arguments),
    Goal =.. [Name | Arguments],
    findall(Goal, clause(Module:Goal, _), Heads),
    foldl(as_written(Heads), Plain, Arguments, 1, _).

% Clauses may count as s(s(0)).
as_written(Heads, Given, Argument, Index, Next) :-
    Next is Index + 1,
    (   integer(Given), member(Head, Heads), arg(Index, Head, Pattern),
        subsumes_term(s(_), Pattern)
    ->  successor(Given, Argument)
    ;   Argument = Given
    ).

successor(0, 0) :- !.
successor(Number, s(Less)) :- Before is Number - 1, successor(Before, Less).

answer(printed, Goal, _, _) :- call(Goal).
answer(returned, Goal, Outputs, Out) :-
    call(Goal),
    (   member(Moves, Outputs), nonvar(Moves), Moves = [_|_]
    ->  once(length(Moves, _)), % which closes a difference list
        forall(member(Move, Moves), writeln(Out, Move))
    ;   true
    ).
answer(value, Goal, Outputs, Out) :-
    call(Goal),
    include(nonvar, Outputs, Values),
    (   exclude(is_list, Values, Shown), Shown \== [] -> true ; Shown = Values ),
    phrase(parts(Shown), Parts),
    (   Parts == [] -> true ; atomic_list_concat(Parts, ' ', Line), writeln(Out, Line) ).

parts(Term) --> { var(Term) ; Term == [] }, !.
parts(Term) --> { atomic(Term) }, !, [Term].
parts([First | Rest]) --> !, parts(First), parts(Rest).
parts(Term) --> { Term =.. [_ | Arguments] }, parts(Arguments).
