:- module(grading_forbidden,
          [ forbid/2,                   % +Predicates, +Folder
            known/3,                    % +Name, +Arity, -Known
            forbidden_uses/1            % -Uses
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- use_module('../bridge/plain_lists', [element/2]).
:- use_module(own, [extended/3, own_predicate/1]).

/** <module> Noticing calls of forbidden predicates

A student's clauses are rewritten as they load. A goal that is forbidden, or
that may turn out to call one that is, first goes to checked/3 with its place:

    p(G, L, S) :- call(G, L, S).
    p(G, L, S) :- checked(user:call(G, L, S), 'a.pl':1, Goal), call(Goal).

That decides when the goal runs, and so knows what a variable has become and
whether the student has defined the name, which no walk over the code could.
Other goals stay as they are, and run at full speed. Libraries are not
rewritten, so what they use inside goes unnoticed. A use is only noted: the
program runs on.
*/

:- dynamic
    forbidden/3,                        % Name, Arity, the library's own Name
    used/3.                             % Name, Arity, File:Line
:- public expanded/3, checked/3, unwatched/2, watched_phrase/4, watched_apply/3.

:- set_module(grading_library:base(system)).

%!  forbid(+Predicates:list, +Folder:atom) is det.
%
%   From now on, files below Folder are loaded so that their calls of
%   Predicates, each a [Name, Arity], are noted.

forbid([], _) :-
    !.
forbid(Predicates, Folder) :-
    forall(element([Name, Arity], Predicates),
           assertz(forbidden(Name, Arity, Name))),
    assertz(( system:term_expansion(Clause, Watched) :-
                  grading_forbidden:expanded(Folder, Clause, Watched)
            )).

%!  known(+Name:atom, +Arity:integer, -Known) is semidet.
%
%   The predicate is built in, or in a library that is loaded or autoloads.

known(Name, Arity, known) :-
    functor(Head, Name, Arity),
    (   predicate_property(grading_library:Head, visible)
    ;   current_predicate(Name, _:Head)
    ),
    !.

%!  forbidden_uses(-Uses:list) is det.
%
%   Uses has a [Name, Arity, File, Line] for each use since the last call.
%   Line is where the clause starts.

forbidden_uses(Uses) :-
    findall([Name, Arity, File, Line], retract(used(Name, Arity, File:Line)),
            Uses).

expanded(Folder, Clause, Watched) :-
    source_location(File, Line),
    sub_atom(File, 0, _, _, Folder),
    prolog_load_context(module, Module),
    forall(renames(Clause, Forbidden), assertz(Forbidden)),
    watched_clause(Clause, Module, File:Line, Watched),
    Watched \== Clause.

renames((:- use_module(Library, Imports)), forbidden(Name, Arity, Original)) :-
    ground(Library-Imports),
    Library = library(_),
    (   List = Imports
    ;   except(List) = Imports
    ),
    element(Original/Arity as Name, List),
    forbidden(Original, Arity, Original).

%   watched_clause(+Clause, +Module, +Place, -Watched) is semidet.
%
%   Fails for a fact, and for a directive that can assert no rule.

watched_clause(Module:Clause, _, Place, Module:Watched) :-
    nonvar(Clause),
    watched_clause(Clause, Module, Place, Watched).
watched_clause((Head --> Body), Module, Place, Watched) :-
    dcg_translate_rule((Head --> Body), Clause),
    watched_clause(Clause, Module, Place, Watched).
watched_clause((Head :- Body), Module, Place, (Head :- Watched)) :-
    watched(Body, Module, Place, Watched).
watched_clause((Left => Body), Module, Place, (WatchedLeft => Watched)) :-
    (   Left = (Head, Guard)
    ->  watched(Guard, Module, Place, WatchedGuard),
        WatchedLeft = (Head, WatchedGuard)
    ;   WatchedLeft = Left
    ),
    watched(Body, Module, Place, Watched).
watched_clause((:- Goal), Module, Place, (:- Watched)) :-
    once(has_rule(Goal)),
    watched(Goal, Module, Place, Watched).

has_rule(Term) :-
    compound(Term),
    (   Term = (_ :- _)
    ;   arg(_, Term, Argument),
        has_rule(Argument)
    ).

%   watched(+Body, +Module, +Place, -Watched) is det.

watched(Goal, Module, _, Goal) :-
    is_harmless(Goal, Module),
    !.
watched(Goal, Module, Place, Watched) :-
    nonvar(Goal),
    control(Goal, Parts, Inner, WatchedParts),
    !,
    watched_parts(Parts, Module, Place, WatchedParts),
    (   forbidden_goal(Goal, Name, Arity)
    ->  noting(Inner, grading_forbidden:note(Name, Arity, Place), Watched)
    ;   Watched = Inner
    ).
watched(Goal, Module, Place,
        ( grading_forbidden:checked(Module:Goal, Place, Checked), Checked )).

watched_parts([], _, _, []).
watched_parts([Part|Parts], Module, Place, [Watched|Rest]) :-
    watched(Part, Module, Place, Watched),
    watched_parts(Parts, Module, Place, Rest).

%   control(?Goal, ?Parts, ?Other, ?OtherParts): two goals of one construct.

control(!, [], !, []).
control((A , B), [A, B], (C , D), [C, D]).
control((A ; B), [A, B], (C ; D), [C, D]).
control((A -> B), [A, B], (C -> D), [C, D]).
control((A *-> B), [A, B], (C *-> D), [C, D]).
control(\+ A, [A], \+ C, [C]).

% The note must not come between an if-then and its else.
noting((If -> Then), Note, (Note, If -> Then)) :-
    !.
noting((If *-> Then), Note, (Note, If *-> Then)) :-
    !.
noting(((If -> Then) ; Else), _, (If -> Then ; Else)) :-
    !.
noting(Goal, Note, (Note, Goal)).

forbidden_goal(Goal, Original, Arity) :-
    functor(Goal, Name, Arity),
    forbidden(Name, Arity, Original).

note(Name, Arity, Place) :-
    (   used(Name, Arity, Place)
    ->  true
    ;   assertz(used(Name, Arity, Place))
    ).

%   is_harmless(@Goal, +Module) is semidet.
%
%   As it stands, Goal is not forbidden and passes on no goal that may be.

is_harmless(Qualified, Context) :-
    strip_module(Context:Qualified, Module, Goal),
    \+ is_undecided(Goal),
    \+ forbidden_goal(Goal, _, _),
    passing_on(Goal, Module, nowhere, Same),
    Same == Goal.

is_undecided(_:_).                      % A variable is as well.
is_undecided(clause(_, _)).
is_undecided(Goal) :-
    asserts(Goal, Qualified),
    strip_module(Qualified, _, Clause),
    is_undecided(Clause).

asserts(assert(Clause), Clause).
asserts(asserta(Clause), Clause).
asserts(assertz(Clause), Clause).

%   checked(+Goal, +Place, -Checked) is det.
%
%   Note Goal if it is forbidden. Checked does the same as Goal, but has the
%   goals that it passes on checked in their turn.

checked(Qualified, Place, Module:Checked) :-
    strip_module(Qualified, Module, Goal),
    (   ( \+ callable(Goal) ; Goal = _:_ )
    ->  Checked = Goal
    ;   control(Goal, _, _, _)
    ->  watched(Goal, Module, Place, Checked)
    ;   Goal =.. [call, Closure|More],  % It is common, and this way is quicker.
        \+ forbidden_goal(Goal, _, _),
        extended(Module:Closure, More, Called)
    ->  checked(Called, Place, Checked)
    ;   forall(is_use(Module:Goal, Name, Arity), note(Name, Arity, Place)),
        (   Goal = clause(Head, Body)
        ->  Checked = ( clause(Head, Watched),
                        grading_forbidden:unwatched(Watched, Body)
                      )
        ;   passing_on(Goal, Module, Place, Checked),
            ( Checked == Goal ; \+ own_predicate(Module:Goal) )
        ->  true
        ;   Checked = Goal
        )
    ).

% A library's predicate under another name looks like the program's own.
is_use(Module:Goal, Original, Arity) :-
    forbidden_goal(Goal, Original, Arity),
    \+ ( functor(Goal, Original, _), own_predicate(Module:Goal) ).

%   unwatched(+Watched, ?Body): a meta-interpreter sees clauses as written.

unwatched(Watched, Body) :-
    (   Watched = (grading_forbidden:note(_, _, _), Rest)
    ->  unwatched(Rest, Written)
    ;   Watched = (grading_forbidden:checked(_:Goal, _, _), Called)
    ->  (   Called = (_, Rest)
        ->  unwatched(Rest, Others),
            Written = (Goal, Others)
        ;   Written = Goal
        )
    ;   control(Watched, Parts, Written, WrittenParts)
    ->  unwatched_parts(Parts, WrittenParts)
    ;   Written = Watched
    ),
    Body = Written.

unwatched_parts([], []).
unwatched_parts([Part|Parts], [Written|Rest]) :-
    unwatched(Part, Written),
    unwatched_parts(Parts, Rest).

%   passing_on(+Goal, +Module, +Place, -Watched) is det.
%
%   Watched is Goal, with those arguments watched that a library would call.

passing_on(Goal, Module, Place, Watched) :-
    (   compound(Goal),
        meta_arguments(Module:Goal, Spec)
    ->  Goal =.. [Name|Arguments],
        Spec =.. [_|Kinds],
        watched_arguments(Kinds, Arguments, Goal, Module, Place, Rewritten),
        Watched =.. [Name|Rewritten]
    ;   Watched = Goal
    ).

% Asking in the program's own module would import a library's predicate there,
% and the program could no longer define that name. Asking about a lambda would
% load library(yall), which then compiles lambdas to mean something else.

meta_arguments(Module:Goal, Spec) :-
    functor(Goal, Name, Arity),
    (   current_predicate(Module:Name/Arity)
    ->  predicate_property(Module:Goal, meta_predicate(Spec))
    ;   Goal =.. [>>, _, _|Arguments]
    ->  findall(?, element(_, Arguments), Plain),
        Spec =.. [>>, ?, :|Plain]
    ;   predicate_property(grading_library:Goal, meta_predicate(Spec))
    ).

watched_arguments([], [], _, _, _, []).
watched_arguments([Kind|Kinds], [Argument|Arguments], Goal, Module, Place,
                  [Watched|Rest]) :-
    (   watched_argument(Kind, Goal, Argument, Module, Place, Watched)
    ->  true
    ;   Watched = Argument
    ),
    watched_arguments(Kinds, Arguments, Goal, Module, Place, Rest).

% What replaces an argument has no new variable, which bagof/3 would notice.

watched_argument(Kind, Goal, Qualified, Context, Place, Watched) :-
    further_arguments(Kind, Goal, Count),
    strip_module(Context:Qualified, Module, Closure),
    (   subsumes_term(_^_, Closure),
        Kind == (^)
    ->  Closure = Variable^Inner,
        watched_argument(Kind, Goal, Inner, Module, Place, WatchedInner),
        Watched = Variable^WatchedInner
    ;   \+ ( nonvar(Count),
             length(More, Count),
             extended(Module:Closure, More, Called),
             is_harmless(Called, Module)
           ),
        Watched = grading_forbidden:watched_call(Module:Closure, Place)
    ).
watched_argument(//, _, Body, Module, Place,
                 grading_forbidden:watched_phrase(Module:Body, Place)).
watched_argument(:, Goal, Clause, Module, Place, Watched) :-
    asserts(Goal, _),
    strip_module(Clause, _, Plain),
    Plain \= (_ --> _),                 % Only loading translates a grammar.
    watched_clause(Clause, Module, Place, Watched).

%   further_arguments(+Kind, +Goal, -Count) is semidet.
%
%   Goal calls an argument of that Kind with Count more. Count is left
%   unbound if it is not yet known.

further_arguments(Count, _, Count) :-
    integer(Count).
further_arguments(^, _, 0).
further_arguments(:, apply(_, _), _).
further_arguments(:, Lambda, Count) :-
    Lambda =.. [>>, Parameters, _|Arguments],
    (   is_list(Parameters),
        length(Parameters, Taken),
        length(Arguments, Given),
        Given >= Taken
    ->  Count is Given - Taken
    ;   true
    ).

watched_phrase(Module:Body, Place, List, Rest) :-
    (   var(Body)
    ->  phrase(Body, List, Rest)        % It raises the usual error.
    ;   dcg_translate_rule((phrase --> Body), (phrase(List0, Rest0) :- Goal)),
        List0-Rest0 = List-Rest,
        watched_apply(Module:Goal, [], Place)
    ).

% watched_call(Closure, Place) takes as many further arguments as call/N does.

:- forall(( between(0, 7, Count), length(More, Count) ),
          ( Head =.. [watched_call, Closure, Place|More],
            assertz((Head :- watched_apply(Closure, More, Place)))
          )).

watched_apply(Closure, More, Place) :-
    (   extended(Closure, More, Goal)
    ->  checked(Goal, Place, Checked),
        call(Checked)
    ;   apply(Closure, More)            % It raises the usual error.
    ).
