% Loads a student's file, and reports its errors with their lines.

:- module(hanoi_source, [load_source/2, guarded/1, fail_with/2, started/0]).
:- use_module(library(prolog_stack)).

:- dynamic purpose/1, started/0, last_goal/1, read_up_to/2.
:- meta_predicate guarded(0).

%!  load_source(+File, +Purpose)
%   Only for `program` are all directives run. For `check`, a syntax error ends the process.
load_source(File, Purpose) :-
    assertz(purpose(Purpose)),
    set_prolog_flag(multiline_quoted, true),
    prompt(_, ''),
    halve_stack_limit,
    load_files(user:File, [encoding(utf8)]),
    forall(last_goal(Goal), (guarded(user:Goal), halt)).

% A stack is copied as it grows, so it needs twice its size.
halve_stack_limit :-
    current_prolog_flag(stack_limit, Bytes),
    Half is Bytes // 2,
    set_prolog_flag(stack_limit, Half).

declaration(Goal) :-
    callable(Goal),
    functor(Goal, Name, _),
    memberchk(Name, [module, use_module, ensure_loaded, consult, include, '[|]', op, dynamic,
                     discontiguous, multifile, table, set_prolog_flag, style_check, encoding,
                     meta_predicate, if, elif, else, endif]).

sets_up(Goal) :-
    functor(Goal, Name, _),
    memberchk(Name, [assert, asserta, assertz, nb_setval, flag]).

in_students_file :-
    prolog_load_context(file, File),
    students_file(File, _).

students_file(File, Name) :-
    working_directory(Here, Here),
    atom_concat(Here, Name, File),
    \+ sub_atom(Name, 0, _, _, '.').

directive(Goal, (:- Goal)) :- declaration(Goal), !.
directive(Goal, (:- ignore(catch(Goal, _, true)))) :- purpose(call), sets_up(Goal), !.
directive(_, []) :- \+ purpose(program), !.
directive(initialization(Goal, main), []) :- !, assertz(last_goal(Goal)).
directive(initialization(Goal), (:- initialization(hanoi_source:start(Module:Goal)))) :- !,
    prolog_load_context(module, Module).
directive(Goal, (:- hanoi_source:start(Module:Goal))) :-
    prolog_load_context(module, Module).

start(_:Goal) :- sets_up(Goal), !, user:Goal.
start(Goal) :- assertz(started), ignore(guarded(Goal)).

% The judge's input has no full stop, which read/1 would wait for.
read_answer(Term) :-
    read_string(current_input, "\n", " \t\r", End, Line),
    (   Line \== "" -> term_string(Term, Line)
    ;   End == -1 -> Term = end_of_file
    ;   read_answer(Term)
    ).

%!  guarded(:Goal)
%   Takes only the first solution, since backtracking would print the moves again.
guarded(Goal) :-
    catch_with_backtrace(Goal, Error, report(Error)),
    !.

report(unwind(Reason)) :- !, throw(unwind(Reason)).
report(error(resource_error(_), Context)) :- is_dict(Context), !,
    get_dict(depth, Context, Depth),
    (   Depth > 10000 -> fail_with("the recursion went too deep", [])
    ;   fail_with("out of memory", [])
    ).
report(Error) :-
    describe(Error, Text),
    (   place(Error, File:Line) -> fail_with("~w~n  at ~w:~w", [Text, File, Line])
    ;   fail_with("~w", [Text])
    ).

fail_with(Format, Values) :-
    flush_output(user_output),
    format(user_error, "Error: ~@~n", [format(Format, Values)]),
    halt(1).

describe(error(existence_error(procedure, Predicate), _), Text) :- !,
    strip_module(Predicate, _, Bare),
    format(string(Text), "`~w` is not defined", [Bare]).
describe(error(Formal, _), Text) :- !, message_text(error(Formal, _), Text).
describe(Thrown, Text) :- format(string(Text), "~q was thrown", [Thrown]).

message_text(Message, Text) :-
    phrase(prolog:translate_message(Message), Lines),
    with_output_to(string(Whole), print_message_lines(current_output, '', Lines)),
    normalize_space(string(Text), Whole).

place(error(_, context(prolog_stack(Frames), _)), Name:Line) :-
    member(frame(_, pred_line(_, File:Line), _), Frames),
    students_file(File, Name).

% SWI skips what it cannot read. That is harmless only for text that is no clause, such as output
% that was pasted below the program.
check_syntax(Problem, File, Line) :-
    students_file(File, Name),
    skipped_text(File, Line, Lines),
    (   member(Heading, Lines), string_lower(Heading, "predicates")
    ->  format(user_error, "Turbo Prolog~n", [])
    ;   true
    ),
    member(Text, Lines),
    looks_like_clause(Text),
    !,
    message_text(error(syntax_error(Problem), _), Message),
    format(user_error, "~w:~w: ~w~n", [Name, Line, Message]),
    halt(1).
check_syntax(_, _, _).

skipped_text(File, Line, Skipped) :-
    read_file_to_string(File, Text, [encoding(utf8)]),
    split_string(Text, "\n", " \t", Lines),
    (   read_up_to(File, Before) -> First is min(Before + 1, Line) ; First = 1 ),
    note_progress(Last),
    findall(Each, ( between(First, Last, Index), nth1(Index, Lines, Each),
                    \+ string_concat("%", _, Each)
                  ), Skipped).

% SWI says where an error is, but not where its clause began.
note_progress(Line) :-
    prolog_load_context(file, File),
    prolog_load_context(stream, Stream),
    line_count(Stream, Line),
    asserta(read_up_to(File, Line)).

looks_like_clause(Text) :- sub_string(Text, _, _, _, ":-").
looks_like_clause(Text) :- wildcard_match("*[a-zA-Z0-9_](*", Text), \+ string_concat("?-", _, Text).
looks_like_clause(Text) :- wildcard_match("[a-z]* (*).", Text).

:- multifile user:term_expansion/2, user:goal_expansion/2, user:message_hook/3.

user:term_expansion(Term, _) :- Term \== begin_of_file, purpose(check), note_progress(_), fail.
user:term_expansion(Term, Expanded) :-
    nonvar(Term),
    ( Term = (:- Goal) ; Term = (?- Goal) ),
    callable(Goal),
    in_students_file,
    directive(Goal, Expanded).

user:goal_expansion(read(Term), hanoi_source:read_answer(Term)) :- in_students_file.
user:goal_expansion(read_term(Term, []), hanoi_source:read_answer(Term)) :- in_students_file.
user:goal_expansion(sleep(_), true) :- in_students_file.

% Nothing that SWI says while it loads, such as of singleton variables, counts against a program.
user:message_hook(Message, Kind, _) :-
    memberchk(Kind, [error, warning]),
    (   purpose(check), Message = error(syntax_error(Problem), file(File, Line, _, _))
    ->  check_syntax(Problem, File, Line)
    ;   true
    ).
