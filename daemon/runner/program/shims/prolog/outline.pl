% Lists the predicates of the given files, and respells each file with a function for each one.

:- module(hanoi_outline, []).

% rule(Head, Goals, Names, Line, LastLine), where each goal is Line-Goal. A directive's head is [].
:- dynamic rule/5.

main :-
    current_prolog_flag(argv, Paths),
    set_prolog_flag(multiline_quoted, true),
    forall(member(Path, Paths), outline(Path)).

outline(Path) :-
    retractall(rule(_, _, _, _, _)),
    read_file_to_string(Path, Source, [encoding(utf8)]),
    open_string(Source, In),
    read_rules(In, Source),
    with_output_to(string(Text), spell_file),
    print_tag([path-Path, text-Text]),
    forall(( distinct(Predicate, (rule(Head, _, _, _, _), head_of(Predicate, Head))),
             \+ takes_nothing(Predicate)
           ),
           print_predicate(Path, Predicate)).

% As in solve(Moves), which has a size of its own.
takes_nothing(Name/1) :- is_output(Name/1, 1).

% SWI's library for JSON is not in Debian 13's swi-prolog-core.
print_tag(Fields) :-
    write('{'),
    forall(nth1(Index, Fields, Key-Value),
           ( ( Index > 1 -> write(', ') ; true ), format('"~w": ', [Key]), print_value(Value) )),
    write('}\n').

print_value(Number) :- integer(Number), !, write(Number).
print_value(Text) :- atom_codes(Text, Codes), write('"'), maplist(print_code, Codes), write('"').

print_code(Code) :-
    (   ( Code < 32 ; memberchk(Code, `"\\`) )
    ->  format("\\u~|~`0t~16r~4+", [Code])
    ;   put_code(Code)
    ).

print_predicate(Path, Name/Arity) :-
    findall(First-Last, rule_of(Name/Arity, _, _, _, First, Last), Spans),
    Spans = [Line-_ | _],
    last(Spans, _-End),
    word(Name/Arity, Word),
    signature(Name/Arity, Signature),
    print_tag([path-Path, name-Name, word-Word, signature-Signature, line-Line, end-End]).

% Reading

read_rules(In, Source) :-
    (   read_term(In, Term, [variable_names(Names), subterm_positions(Place), syntax_errors(quiet)])
    ->  true
    ;   Term = _
    ),
    (   Term == end_of_file
    ->  true
    ;   ignore((callable(Term), add_rule(Term, Place, Names, Source))),
        read_rules(In, Source)
    ).

add_rule(Term, Place, Names, Source) :-
    split_rule(Term, Place, Head, Body, BodyPlace),
    arg(2, Place, End),
    arg(1, Place, Start),
    maplist(line_at(Source), [Start, End], [Line, LastLine]),
    phrase(goals(Body, BodyPlace, Source), Goals),
    forall((Head == [], member(_-op(P, T, N), Goals)), catch(op(P, T, user:N), _, true)),
    assertz(rule(Head, Goals, Names, Line, LastLine)).

split_rule((Head :- Body), term_position(_, _, _, _, [_, Place]), Head, Body, Place) :- !.
split_rule((Head --> Body), term_position(_, _, _, _, [_, Place]), Head, Body, Place) :- !.
split_rule((:- Body), term_position(_, _, _, _, [Place]), [], Body, Place) :- !.
split_rule((?- Body), term_position(_, _, _, _, [Place]), [], Body, Place) :- !.
split_rule(Head, Place, Head, true, Place).

line_at(Source, Offset, Line) :-
    sub_string(Source, 0, Offset, _, Before),
    split_string(Before, "\n", "", Lines),
    length(Lines, Line).

goals(Goal, parentheses_term_position(_, _, Place), Source) --> !, goals(Goal, Place, Source).
goals({Goal}, brace_term_position(_, _, Place), Source) --> !, goals(Goal, Place, Source).
goals(Goal, term_position(_, _, _, _, [LeftPlace, RightPlace]), Source) -->
    { Goal =.. [Control, Left, Right], memberchk(Control, [',', ;, ->]) },
    !,
    goals(Left, LeftPlace, Source),
    goals(Right, RightPlace, Source).
goals(Goal, Place, Source) -->
    { arg(1, Place, Offset), line_at(Source, Offset, Line) },
    [Line-Goal].

head_of(Name/Arity, Head) :- callable(Head), functor(Head, Name, Arity).

rule_of(Predicate, Head, Goals, Names, Line, LastLine) :-
    rule(Head, Goals, Names, Line, LastLine),
    head_of(Predicate, Head).

% Parameters

signature(Name/Arity, Signature) :-
    findall(Text, (between(1, Arity, Index), parameter(Name/Arity, Index, Text)), Parameters),
    atomic_list_concat(Parameters, ', ', Inside),
    format(string(Signature), "(~w)", [Inside]).

% An output has a default, so that a call may leave it out.
parameter(Predicate, Index, Text) :-
    parameter_name(Predicate, Index, Name),
    (   is_output(Predicate, Index) -> atom_concat(Name, '=null', Text) ; Text = Name ).

% The last clause is usually the general one.
parameter_name(Predicate, Index, Name) :-
    findall(Found, ( rule_of(Predicate, Head, _, Names, _, _),
                     arg(Index, Head, Argument),
                     member(Found = Variable, Names),
                     Variable == Argument
                   ), All),
    (   last(All, Name) -> true ; format(atom(Name), "Argument~w", [Index]) ).

is_output(Predicate, Index) :-
    passes_to(Predicate, Index, [], made),
    \+ passes_to(Predicate, Index, [], consumed).

% Whether a clause uses a parameter in that way, or hands it to a predicate that does.
passes_to(Predicate, Index, Seen, Use) :-
    length(Seen, Depth), Depth < 3,
    rule_of(Predicate, Head, Goals, _, _, _),
    arg(Index, Head, Argument),
    (   in_head(Use, Head, Index, Argument)
    ;   var(Argument),
        member(_-Goal, Goals),
        compound(Goal),
        (   in_goal(Use, Goal, Argument)
        ;   head_of(Used, Goal),
            \+ memberchk(Used, [Predicate | Seen]),
            arg(Place, Goal, Passed), Passed == Argument,
            passes_to(Used, Place, [Predicate | Seen], Use)
        )
    ),
    !.

in_head(made, _, _, Argument) :- compound(Argument) ; Argument == [].
in_head(made, Head, Index, Argument) :- number(Argument), Index > 1, functor(Head, _, Index).
in_head(made, Head, Index, Argument) :-
    var(Argument), functor(Head, _, Index), arg(Earlier, Head, Same), Earlier < Index,
    Same == Argument.
in_head(consumed, _, 1, Argument) :- subsumes_term(s(_), Argument).

in_goal(made, Result is _, Variable) :- Result == Variable.
in_goal(made, Result = Value, Variable) :- Result == Variable, ( compound(Value) ; Value == [] ).
in_goal(made, Goal, Variable) :-
    functor(Goal, Name, Arity),
    memberchk(Name, [append, findall, reverse, length, flatten]),
    arg(Arity, Goal, Result),
    Result == Variable.
in_goal(made, phrase(_, Result), Variable) :- Result == Variable.
in_goal(consumed, _ is Sum, Variable) :- sub_var(Variable, Sum).
in_goal(consumed, Goal, Variable) :-
    functor(Goal, Name, 2),
    memberchk(Name, [<, >, =<, >=, =:=, =\=]),
    sub_var(Variable, Goal).

% Spelling

word(Name/Arity, Word) :- format(string(Word), "~w_~w", [Name, Arity]).

spell_file :-
    forall(rule(Head, Goals, Names, Line, _),
           (   go_to_line(Line),
               spell_heading(Head, Line),
               maplist([Name = '$VAR'(Name)]>>true, Names),
               forall(member(At-Goal, Goals), (go_to_line(At), spell(Goal), write('; ')))
           )).

go_to_line(Line) :-
    line_count(current_output, Now),
    Last is Line - 1,
    forall(between(Now, Last, _), nl).

spell_heading(Head, Line) :-
    head_of(Predicate, Head),
    once(rule_of(Predicate, _, _, _, First, _)),
    First == Line,
    !,
    word(Predicate, Word),
    signature(Predicate, Signature),
    format("~w~w { ", [Word, Signature]).
spell_heading(_, _).

% Only a peg's name is of use, and other text could be taken for code.
spell(Term) :- var(Term), !, write('_').
spell('$VAR'(Name)) :- !, write(Name).
spell(Term) :- integer(Term), !, write(Term).
spell(Term) :- atomic(Term), !, ( atom_length(Term, 1) -> format("'~w'", [Term]) ; write('""') ).
spell(Term) :-
    Term =.. [Sign, Left, Right],
    memberchk(Sign-Shown, [(-)-(-), (+)-(+), (>)-(>), (<)-(<), (>=)-(>=), (is)-(=)]),
    !,
    spell(Left), format(" ~w ", [Shown]), spell(Right).
spell(Term) :-
    compound_name_arguments(Term, Name, Arguments),
    length(Arguments, Arity),
    (   rule_of(Name/Arity, _, _, _, _, _) -> word(Name/Arity, Word) ; Word = other ),
    format("~w(", [Word]),
    forall(nth1(Index, Arguments, Argument),
           ( ( Index > 1 -> write(', ') ; true ), spell(Argument) )),
    write(')').
