:- module(why_prover,
          [ proof_within/3              % +Limit, +Goal, -Proof
          ]).
:- set_module(base(system)).
:- set_module(class(library)).
:- set_prolog_flag(optimise, true).
:- use_module(library(apply), [maplist/2, maplist/4]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module(failure,
              [ forget_notes/1, furthest/3, note_failure/5, noted/2, refuted/5,
                stuck/3
              ]).
:- use_module(translation,
              [ body_goal/2, plain_goal/1, renamed/4, translated_body/5,
                translated_rule/5
              ]).

/** <module> Running a goal so that it leaves a proof

A goal that holds builds its proof on the way, and backtracking undoes that with
the rest. For a goal that fails, failure.pl keeps notes of where it got stuck.
*/

%!  proof_within(+Limit:integer, +Goal, -Proof) is det.
%
%   As proof/2, for a qualified Goal and at most Limit nodes.

proof_within(Limit, Module:Goal, Proof) :-
    retractall(known(_, _, _)),
    retractall(has_alone(_)),
    retractall(alone(_, _, _, _, _, _, _)),
    Watch = watch(open, [], Limit),
    (   goal(Goal, Module, at(Watch, control, 0, 0), [Node], [], Limit, _)
    ->  Proof = Node
    ;   Watch = watch(_, [Note], _),
        noted(Note, fails(_, How, Children)),
        Proof = fails(Goal, How, Children)
    ).

%   goal(+Goal, +Module, +At, -Nodes, ?Tail, +Room0, -Room) is nondet.
%
%   Prove Goal, and add its node to Nodes. At says where to note a failure:
%   see furthest/3.
%
%   *-> could tell whether Goal has no answer, but it walks over all the choice
%   points that Goal leaves, which makes a deep recursion quadratic.

goal(Goal, Module, At, [Node|Nodes], Nodes, Room0, Room) :-
    Node = holds(Goal, How, Children),
    Room1 is Room0 - 1,
    At = at(Caller, _, _, _),
    (   known(Goal, Module, Way)
    ->  true
    ;   way(Goal, Module, Way)
    ),
    (   (   Room1 < 0
        ->  true
        ;   Room1 mod 31 =:= 0,
            stacks_are_filling
        )
    ->  Room = 0,
        Children = [],
        beyond_limit(Way, Goal, Module, At, How)
    ;   Caller \== off,
        (   Caller = watch(open, [], Space0),   % The commonest case, quickly.
            Space0 >= 2
        ->  Earlier = [],
            Space is Space0 - 2
        ;   furthest(At, Earlier, Space)
        )
    ->  Watch = watch(open, [], Space),
        (   prolog_current_choice(Before),
            call(Way, Watch, How, Children, Room1, Room),
            prolog_current_choice(After),
            (   After == Before
            ->  !
            ;   nb_setarg(1, Watch, succeeded)
            )
        ;   (   failing(Way, Failure)
            ->  true
            ;   Failure = clauses
            ),
            note_failure(Watch, Failure, Goal, At, Earlier),
            fail
        )
    ;   call(Way, off, How, Children, Room1, Room)
    ).

failing(leaf(_), native).
failing(control(_, _, _), control).
failing(catching(_, _), control).
failing(negation(_, _, _), negation).

beyond_limit(Way, Goal, Module, At, How) :-
    (   Way = leaf(_)
    ->  How = native
    ;   How = limit
    ),
    (   call(Module:Goal)
    *-> true
    ;   stuck(At, Goal, How)
    ).

% A proof keeps alive what the program would have thrown away.
stacks_are_filling :-
    statistics(globalused, Global),
    statistics(localused, Local),
    current_prolog_flag(stack_limit, Limit),
    Global + Local > Limit // 4.

%   The ways to run a goal. Each takes the five extra arguments of a translated
%   predicate.

:- public leaf/6, clauses/7, control/8, negation/8, catching/7.

leaf(Goal, _, native, [], Room, Room) :-
    call(Goal).

% These clauses are translated as they are used. A cut in one goes back to the
% choice point from before clause/3.
clauses(Goal, Home, Watch, How, Nodes, Room0, Room) :-
    prolog_current_choice(Choice),
    clause(Home:Goal, Body, Ref),
    How = clause(Ref),
    (   Body == true
    ->  Nodes = [],
        Room = Room0
    ;   translated_alone(Ref, Home)
    ->  alone(Ref, Goal, Choice, Watch, Nodes, Room0, Room)
    ;   translated_body(Body, Home, prolog_cut_to(Choice),
                        [Watch, How, Nodes, Room0, Room], Code)
    ->  call(Code)
    ;   prolog_cut_to(Choice),          % Body has `$`, which cuts too.
        leaf(Home:Body, Watch, _, Nodes, Room0, Room)
    ).

% If Body is not callable, Prolog itself raises the error for Goal.
control(Body, Goal, Module, Watch, control, Nodes, Room0, Room) :-
    (   plain_goal(Body)
    ->  goal(Body, Module, at(Watch, control, 0, 0), Nodes, [], Room0, Room)
    ;   translated_body(Body, Module, !, [Watch, control, Nodes, Room0, Room],
                        Code)
    ->  call(Code)
    ;   leaf(Module:Goal, Watch, _, Nodes, Room0, Room)
    ).

negation(Body, Goal, Module, Watch, native, [], Room, Room) :-
    (   Watch == off
    ->  call(Module:Goal)
    ;   control(\+ Body, Goal, Module, Watch, _, _, Room, _)
    ).

catching(catch(Goal, Ball, Recovery), Module, Watch, How, Nodes, Room0, Room) :-
    catch(control(Goal, Goal, Module, Watch, How, Nodes, Room0, Room),
          Ball,
          ( forget_notes(Watch),
            control(Recovery, Recovery, Module, Watch, How, Nodes, Room0, Room)
          )).


                /*******************************
                *   CHOOSING THE WAY TO RUN    *
                *******************************/

%   way(+Goal, +Module, -Way) is det.
%
%   Way is how to run Goal. Asking about a predicate is slow, so each one that
%   a proof meets gets a clause of known/3.

:- thread_local known/3.

way(Goal, Module, Way) :-
    strip_module(Module:Goal, Inside, Plain),
    (   ( \+ callable(Plain) ; Plain = _:_ )
    ->  Way = leaf(Module:Goal)
    ;   known(Plain, Inside, Known)
    ->  Way = Known
    ;   functor(Plain, Name, Arity, Type),
        functor(Head, Name, Arity, Type),
        predicate_property(Inside:Head, defined)
    ->  predicate_property(Inside:Head, implementation_module(Home)),
        once(predicate_way(Head, Inside, Home, General, Condition)),
        assertz((known(Head, Inside, General) :- Condition)),
        once(known(Plain, Inside, Way))
    ;   Way = leaf(Module:Goal)
    ).

%   predicate_way(+Head, +Module, +Home, -Way, -Condition) is multi.
%
%   A goal like Head, whose predicate is in Home, is run by Way once Condition
%   has been called. The first solution counts.

predicate_way(Head, Module, system, leaf((Module:Head, Forget)), true) :-
    functor(Head, Name, _),
    memberchk(Name, [ consult, '[|]', load_files, ensure_loaded, use_module,
                      unload_file, abolish
                    ]),
    Forget = retractall(known(_, _, _)).
predicate_way(Head, Module, Home, Way, Condition) :-
    library_module(Home),
    (   predicate_property(Home:Head, transparent)
    ->  Condition = (   control_way(Head, Module, Way)
                    ->  true
                    ;   Way = leaf(Module:Head)
                    )
    ;   Way = leaf(Module:Head),
        Condition = true
    ).
predicate_way(Head, Module, Home, Way, Condition) :-
    \+ closed(Home:Head),
    (   predicate_property(Home:Head, meta_predicate(Declaration))
    ->  Declaration =.. [Name|Modes],
        Head =.. [_|Arguments],
        same_length(Arguments, Qualified),
        Inner =.. [Name|Qualified],
        Qualify = maplist(qualified(Module), Modes, Arguments, Qualified),
        Condition = (Exists, Qualify)
    ;   \+ predicate_property(Home:Head, transparent),
        Inner = Head,
        Condition = Exists
    ),
    clause_way(Inner, Home, Way, Exists).
predicate_way(Head, Module, _, leaf(Module:Head), true).

clause_way(Head, Home, Way, Exists) :-
    (   predicate_property(Home:Head, dynamic)
    ->  \+ predicate_property(Home:Head, ssu),
        Way = clauses(Head, Home),
        functor(Head, Name, Arity, _),
        Exists = current_predicate(Home:Name/Arity)     % It may be abolished.
    ;   predicate_property(Home:Head, number_of_rules(0)),
        predicate_property(Home:Head, number_of_clauses(Count)),
        Count > 100,
        \+ predicate_property(Home:Head, ssu)
    ->  Way = clauses(Head, Home),
        Exists = true
    ;   translation(Head, Home, Way),
        Exists = true
    ).

library_module(Module) :-
    atom(Module),
    module_property(Module, class(Class)),
    memberchk(Class, [system, library, development]).

% The predicate's clauses are hidden, or do not tell what a call does.
closed(Predicate) :-
    member(Property, [foreign, tabled, det, wrapped(_)]),
    predicate_property(Predicate, Property).
closed(Predicate) :-
    member(Flag, [protect_static_code, iso]),
    current_prolog_flag(Flag, true),
    \+ predicate_property(Predicate, dynamic).
closed(Home:Head) :-                    % A constraint of library(chr).
    functor(Head, Name, Arity, _),
    atomic_list_concat([Name, '___', Arity, '__0'], FirstRule),
    current_predicate(Home:FirstRule/_).
closed(Predicate) :-                    % A library made it, to call itself.
    predicate_property(Predicate, dynamic),
    predicate_property(Predicate, number_of_clauses(1)),
    clause(Predicate, Library:Goal),
    library_module(Library),
    \+ predicate_property(Library:Goal, exported).

% What Prolog does to an argument on entering a meta-predicate.
qualified(Module, Mode, Argument0, Argument) :-
    (   ( integer(Mode) ; memberchk(Mode, [:, ^, //]) )
    ->  strip_module(Module:Argument0, Inside, Plain),
        (   nonvar(Plain),
            Plain = _:_
        ->  Argument = Plain
        ;   Argument = Inside:Plain
        )
    ;   Argument = Argument0
    ).

%   control_way(+Goal, +Module, -Way) is semidet.
%
%   Goal is built in, and only runs other goals.

control_way(catch(Goal, Ball, Recovery), Module, Way) :-
    Way = catching(catch(Goal, Ball, Recovery), Module).
control_way(Goal, Module, negation(Body, Goal, Module)) :-
    denies(Goal, Body).
control_way(Goal, Module, control(Body, Goal, Module)) :-
    runs(Goal, Module, Body).

denies(\+ Goal, Goal).
denies(not(Goal), Goal).
denies(forall(Goal, Action), (Goal, \+ Action)) :-
    \+ ( body_goal(Action, Part), var(Part) ).
denies(forall(Goal, Action), (Goal, \+ call(Action))).

runs(once(Goal), _, (Goal -> true)).
runs(ignore(Goal), _, (Goal -> true ; true)).
runs(phrase(Rule, List), Module, Body) :-
    runs(phrase(Rule, List, []), Module, Body).
runs(phrase(Rule, List, Rest), Module, Goal) :-
    maplist(starts_list, [List, Rest]),
    extended(Rule, [List, Rest], Module, Goal),
    predicate_property(Module:Goal, defined).
runs(Body, _, Body) :-
    \+ plain_goal(Body).
runs(Call, Module, Goal) :-
    Call =.. [call, Closure|Arguments],
    extended(Closure, Arguments, Module, Goal).

starts_list(List) :-
    (   nonvar(List)
    ->  ( List == [] ; List = [_|_] )
    ;   true
    ).

extended(Closure, Extra, Module, Goal) :-
    strip_module(Module:Closure, Inside, Plain),
    callable(Plain),
    Plain \= _:_,
    (   atom(Plain)
    ->  Inner =.. [Plain|Extra]
    ;   compound_name_arguments(Plain, Name, Arguments0),
        append(Arguments0, Extra, Arguments),
        compound_name_arguments(Inner, Name, Arguments)
    ),
    (   Inside == Module
    ->  Goal = Inner
    ;   Goal = Inside:Inner
    ).


                /*******************************
                *   TRANSLATING A PREDICATE    *
                *******************************/

%   translation(+Head, +Home, -Way) is semidet.
%
%   Way is Head under the name of its static predicate's translation, which is
%   kept until the predicate changes. This fails if there can be none.

:- thread_local translated/3.           % Name, Generation, Succeeded

translation(Head, Home, Way) :-
    functor(Head, Original, Arity, Type),
    format(atom(Name), "~q:~q/~d", [Home, Original, Arity]),
    predicate_property(Home:Head, last_modified_generation(Generation)),
    (   translated(Name, Generation, Succeeded)
    ->  true
    ;   retractall(translated(Name, _, _)),
        functor(General, Original, Arity, Type),
        (   translate(General, Home, Name)
        ->  Succeeded = true
        ;   Succeeded = false
        ),
        assertz(translated(Name, Generation, Succeeded))
    ),
    Succeeded == true,
    renamed(Head, Name, [], Way).

translate(Head, Home, Name) :-
    renamed(Head, Name, [_, _, _, _, _], Any),
    functor(Any, Name, Arity),
    thread_local(Name/Arity),
    retractall(Any),
    forall(rule(Home:Head, Rule, Ref),
           ( translated_rule(Rule, Ref, Home, Name, Clause),
             added(Clause)
           )),
    (   predicate_property(Home:Head, ssu)
    ->  assertz((Any => no_matching_rule(Home, Head)))
    ;   true
    ).

%   translated_alone(+Ref, +Home) is semidet.
%
%   The rule Ref, of a dynamic predicate, has a clause of alone/7. This fails
%   if it is erased, or if the program goes on making new rules.

:- thread_local has_alone/1, alone/7.

translated_alone(Ref, _) :-
    has_alone(Ref),
    !.
translated_alone(Ref, Home) :-
    \+ ( predicate_property(has_alone(_), number_of_clauses(Count)),
         Count > 10_000
       ),
    clause(Home:Head, Body, Ref),
    translated_body(Body, Home, prolog_cut_to(Choice),
                    [Watch, clause(Ref), Nodes, Room0, Room], Code),
    added((alone(Ref, Head, Choice, Watch, Nodes, Room0, Room) :- Code)),
    assertz(has_alone(Ref)).

% With the flag `optimise`, Prolog refuses arithmetic that is bound to go wrong.
added(Clause) :-
    catch(assertz(Clause), error(_, _), fail).

:- public no_matching_rule/2.

no_matching_rule(Module, Goal) :-
    functor(Goal, Name, Arity, _),
    unless_user(Module, Goal, Culprit),
    unless_user(Module, Name/Arity, Predicate),
    throw(error(existence_error(matching_rule, Culprit),
                context(Predicate, _))).

unless_user(Module, Term, Qualified) :-
    (   Module == user
    ->  Qualified = Term
    ;   Qualified = Module:Term
    ).
