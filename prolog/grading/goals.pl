:- module(grading_goals,
          [ written_case/2,             % +Text, -Case
            generated_case/3,           % +Text, +Seed, -Case
            answer/3,                   % +Code, +Repeats, -Answer
            instance/3,                 % +Code, +Key, -Typed
            typed/3                     % +Goal, +Names, -Typed
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- use_module('../bridge/plain_lists', [element/2]).
:- use_module(own, [asked_for/2, libraries_for/2, provide/2]).

/** <module> The goals of an assignment, and their answers

Goals are read beside the teacher's reference, with its operators. Each becomes
a Case, [Typed, Code, Asked]:

  - Typed is the goal as a student would type it.
  - Code is the goal in canonical form, which any process reads alike.
  - Asked has a [Name, Arity] for each predicate of the reference that it calls.
*/

%!  written_case(+Text:string, -Case:list) is det.
%
%   Case is for the goal in Text. As at the top level, a variable such as
%   _Rest is no part of an answer. A plain _ is.

written_case(Text, [Typed, Code, Asked]) :-
    read_goal(Text, Written, Goal, Names),
    case(Goal, Names, [Rewritten, Code, Asked]),
    term_variables(Goal, Variables),
    length(Variables, Count),
    (   length(Names, Count)
    ->  Typed = Written
    ;   Typed = Rewritten
    ).

%!  generated_case(+Text:string, +Seed:integer, -Case:list) is nondet.
%
%   Case is for each value that the goal in Text gives to its variable Goal.

generated_case(Text, Seed, Case) :-
    read_goal(Text, _, Generator, Names),
    (   memberchk('Goal'=Made, Names)
    ->  true
    ;   throw(error(format("it has no variable Goal", []), _))
    ),
    set_random(seed(Seed)),
    call(user:Generator),
    copy_term(Made, Goal, _),
    case(Goal, [], Case).

read_goal(Text, Bare, Goal, Names) :-
    split_string(Text, "", " \t\r\n", [Trimmed]),
    (   string_concat(Bare, ".", Trimmed)
    ->  true
    ;   Bare = Trimmed
    ),
    string_concat(Bare, "\n.", Closed),
    setup_call_cleanup(
        open_string(Closed, In),
        catch(( read_term(In, Goal, [module(user), variable_names(Names)]),
                read_term(In, Rest, [])
              ),
              error(syntax_error(What), _), % Its stream means nothing.
              throw(error(syntax_error(What), _))),
        close(In)),
    (   Rest == end_of_file
    ->  true
    ;   throw(error(syntax_error(end_of_clause_expected), _))
    ).

case(Goal, Given, [Typed, Code, Asked]) :-
    (   callable(Goal)
    ->  true
    ;   throw(error(type_error(callable, Goal), _))
    ),
    term_variables(Goal, Variables),
    all_named(Variables, '', Given, Names),
    shown_only(Names, Bindings),
    typed(Goal, Names, Typed),
    libraries_for(user:Goal, Libraries),
    format(string(Code), "~k", [goal(Goal, Bindings, Libraries)]),
    asked_for(user:Goal, Asked).

decoded(Code, Module:Goal, Bindings) :-
    term_string(goal(Goal, Bindings, Libraries), Code, [module(grading_goals)]),
    provide(Libraries, Module).

%!  typed(+Goal, +Names:list, -Typed:string) is det.
%
%   Typed is Goal as one would type it, with the variables that have Names.

typed(Goal, Given, Typed) :-
    term_variables(Goal, Variables),
    all_named(Variables, '_', Given, Names),
    written(Goal, 1200, Names, Typed).

%   all_named(+Variables, +Prefix, +Given, -Names) is det.
%
%   Names are in the order of Variables. Those not Given become A, B and so on.

all_named([], _, _, []).
all_named([Variable|Variables], Prefix, Given, [Name=Variable|Names]) :-
    (   element(Name=Named, Given),
        Named == Variable
    ->  true
    ;   between(0, inf, Number),
        format(atom(Name), "~w~W",
               [Prefix, '$VAR'(Number), [numbervars(true)]]),
        \+ memberchk(Name=_, Given)
    ->  true
    ),
    all_named(Variables, Prefix, [Name=Variable|Given], Names).

shown_only([], []).
shown_only([Name=Value|Names], Bindings) :-
    (   sub_atom(Name, 0, _, _, '_')
    ->  Bindings = Rest
    ;   Bindings = [Name=Value|Rest]
    ),
    shown_only(Names, Rest).

written(Term, Priority, Names, Text) :-
    format(string(Text), "~W",
           [ Term,
             [ quoted(true), spacing(next_argument), priority(Priority),
               variable_names(Names), module(user), cycles(true)
             ]
           ]).

%!  answer(+Code:string, +Repeats:atom, -Answer) is nondet.
%
%   Answer is [Key, Shown, Pending] for each answer of the goal, where Pending
%   counts its constraints. Two answers have the same Key if they differ only
%   in the names of variables. If Repeats is `skipped`, all that is said of
%   them is `repeats`, for every 10,000.

answer(Code, Repeats, Answer) :-
    decoded(Code, Goal, Bindings),
    trie_new(Seen),
    Skipped = count(0),
    call(Goal),
    copy_term(Bindings, Values, Constraints),
    comparable(Values, Constraints, Sorted),
    format(string(Key), "~k", [Values-Sorted]),
    (   (   Repeats \== skipped
        ;   trie_insert(Seen, Key)
        )
    ->  shown(Values, Constraints, Shown),
        length(Constraints, Pending),
        Answer = [Key, Shown, Pending]
    ;   arg(1, Skipped, Before),
        Count is Before + 1,
        nb_setarg(1, Skipped, Count),
        Count mod 10 000 =:= 0,
        Answer = repeats
    ).

% Neither the order of constraints counts, nor that of the sides of a dif/2.

comparable(_, [], []) :-
    !.
comparable(Values, Constraints, Sorted) :-
    copy_term(Values-Constraints, Copy-Numbered),
    numbervars(Copy-Numbered, 0, _),
    findall(Plain,
            ( element(Constraint, Numbered),
              (   Constraint = dif(Left, Right),
                  Left @> Right
              ->  Plain = dif(Right, Left)
              ;   Plain = Constraint
              )
            ),
            Plains),
    sort(Plains, Sorted).

shown(Bindings, Constraints, Text) :-
    term_variables(Bindings-Constraints, Variables),
    all_named(Variables, '_', Bindings, Names),
    findall(Part, shown_part(Bindings, Constraints, Names, Part), Parts),
    (   Parts == []
    ->  Text = true
    ;   atomic_list_concat(Parts, ', ', Text)
    ).

shown_part(Bindings, _, Names, Part) :-
    element(Name=Value, Bindings),
    written(Value, 699, Names, Text),
    \+ atom_string(Name, Text),
    format(string(Part), "~w = ~w", [Name, Text]).
shown_part(_, Constraints, Names, Part) :-
    element(Qualified, Constraints),
    strip_module(Qualified, _, Constraint),
    written(Constraint, 999, Names, Part).

%!  instance(+Code:string, +Key:string, -Typed:string) is det.
%
%   Typed is the goal with the values of one of its answers filled in.

instance(Code, Key, Typed) :-
    decoded(Code, _:Goal, Bindings),
    term_string(Bindings-_, Key, [module(grading_goals)]),
    typed(Goal, [], Typed).
