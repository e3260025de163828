:- module(nurikabe_engine,
          [ new_engine/4,               % +Reactions, +Order, +Check, -Engine
            opposite/2,                 % +Literal, -Opposite
            value/3,                    % +Engine, +Literal, -Value
            imply/3,                    % +Literal, +Reason, !Engine
            forbid/2,                   % +Literals, !Engine
            conflict/2,                 % +Literals, !Engine
            schedule/2,                 % +Goal, !Engine
            propagate/1,                % !Engine
            search/3                    % +Assumptions, +Patience, !Engine
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(error), [existence_error/2]).
:- use_module(library(lists), [append/3, reverse/2]).
:- use_module('../../../shared/inline', [fields/1, inline/1]).
:- use_module(nogoods,
              [almost_true/6, empty_tally/1, new_store/2, remember/2]).
:- set_prolog_flag(optimise, true).

/** <module> Search that learns from each conflict

This is conflict-driven clause learning, as in a SAT solver. It knows nothing
of Nurikabe.

  - A _literal_ is a statement, such as "3,4 is a wall". Literals are numbers:
    an even one, and the next for its opposite.
  - Its _value_ is unbound, `false`, or fact(Time, Level, Literal, Reason). The
    _level_ is the number of guesses that were in force when it became true.
  - The _reason_ is a list of the true literals that imply it. As few are ever
    needed, it may also be later(Closure), for call(Closure, Literal, List).
  - Each literal has a _reaction_, a closure that draws the consequences when
    it becomes true: call(Reaction, Literal, Engine).

On a contradiction we follow the reasons back to a _nogood_: a few literals
that cannot all be true. We remember it, and jump back over all the guesses
that had no part in it. The nogood then steers the search away from the same
mistake, however else the board is filled.

Prolog's backtracking undoes everything but the `lasting` fields.
*/

%   No jump goes below the `floor`, where the assumptions are, or the guesses
%   whose other way has given solutions. `target` is the level to jump to.
%   `recent` has Activity-Literal for those of the latest conflicts.

:- fields(engine(values, mutable(trail), mutable(level), reactions,
                 mutable(agenda), mutable(tally), store, check, order,
                 mutable(floor), mutable(deadline), activities,
                 lasting(recent), lasting(target), lasting(conflicts),
                 lasting(solutions))).
:- inline([opposite/2, value/3, schedule/2]).

%!  new_engine(+Reactions, +Order:list, +Check, -Engine) is det.
%
%   Argument L of Reactions is the reaction of literal L. Order has one of each
%   pair of opposites, as they are to be guessed until conflicts tell better.
%   call(Check, Engine) is for the deductions that are too slow to be a
%   reaction, and is run when all else is done.

new_engine(Reactions, Order, Check, Engine) :-
    functor(Reactions, _, Literals),
    functor(Values, values, Literals),
    functor(Activities, activities, Literals),
    new_store(Literals, Store),
    empty_tally(Tally),
    Engine = engine(Values, [fact(0, 0, 1, [])], 0, Reactions, [], Tally,
                    Store, Check, Order, 0, inf, Activities, [], 0, 0, 0).

%!  opposite(+Literal, -Opposite) is det.
%
%   Opposite is true exactly when Literal is false.

opposite(Literal, Opposite) :-
    Opposite is Literal xor 1.

%!  value(+Engine, +Literal, -Value) is det.
%
%   Value is unbound, `false`, or the compound fact of a true Literal.

value(Engine, Literal, Value) :-
    engine_values(Engine, Values),
    arg(Literal, Values, Value).

%!  schedule(+Goal, !Engine) is det.
%
%   Have call(Goal, Engine) run once the reactions are over.

schedule(Goal, Engine) :-
    engine_agenda(Engine, Agenda),
    put_engine_agenda([Goal|Agenda], Engine).


                /*******************************
                *          PROPAGATION         *
                *******************************/

%!  imply(+Literal, +Reason, !Engine) is semidet.
%
%   Make Literal true, and react. If that is a conflict, learn and fail.

imply(Literal, Reason, Engine) :-
    Engine = engine(Values, Trail, Level, Reactions,
                    _, _, _, _, _, _, _, _, _, _, _, _),
    arg(Literal, Values, Value),
    (   var(Value)
    ->  Trail = [fact(Before, _, _, _)|_],
        Time is Before + 1,
        Value = fact(Time, Level, Literal, Reason),
        put_engine_trail([Value|Trail], Engine),
        opposite(Literal, Opposite),
        arg(Opposite, Values, false),
        arg(Literal, Reactions, Reaction),
        call(Reaction, Literal, Engine)
    ;   Value == false
    ->  opposite(Literal, Opposite),
        reason_literals(Reason, Literal, Literals),
        conflict([Opposite|Literals], Engine)
    ;   true
    ).

%   A closure that failed would pass for a refutation.

reason_literals(Reason, Literal, Literals) :-
    (   Reason = later(Closure)
    ->  (   call(Closure, Literal, Literals)
        ->  true
        ;   existence_error(reason, Literal)
        )
    ;   Literals = Reason
    ).

%!  forbid(+Literals:list, !Engine) is semidet.
%
%   Literals are not all true. So if all but one are, that one is false.

forbid(Literals, Engine) :-
    engine_values(Engine, Values),
    (   undecided(Literals, Values, Last)
    ->  (   var(Last)
        ->  conflict(Literals, Engine)
        ;   opposite(Last, Opposite),
            imply(Opposite, later(nurikabe_engine:all_but(Literals)), Engine)
        )
    ;   true
    ).

%   Fails on a false literal, and on a second undecided one.

undecided([], _, _).
undecided([Literal|Literals], Values, Last) :-
    arg(Literal, Values, Value),
    (   var(Value)
    ->  Last = Literal
    ;   Value \== false
    ),
    undecided(Literals, Values, Last).

:- public all_but/3.

all_but([Literal|Literals], Implied, Others) :-
    (   opposite(Literal, Implied)
    ->  Others = Literals
    ;   Others = [Literal|Later],
        all_but(Literals, Implied, Later)
    ).

%!  propagate(!Engine) is semidet.
%
%   Consult the nogoods, the agenda and the check until none has more to say.

propagate(Engine) :-
    engine_trail(Engine, Trail),
    recall(Engine),
    engine_agenda(Engine, Agenda),
    (   Agenda \== []
    ->  put_engine_agenda([], Engine),
        reverse(Agenda, Goals),
        run_all(Goals, Engine),
        propagate(Engine)
    ;   nothing_new(Trail, Engine)
    ->  engine_check(Engine, Check),
        call(Check, Engine),
        (   nothing_new(Trail, Engine)
        ->  true
        ;   propagate(Engine)
        )
    ;   propagate(Engine)
    ).

nothing_new(Earlier, Engine) :-
    engine_trail(Engine, Trail),
    same_term(Trail, Earlier).

run_all([], _).
run_all([Goal|Goals], Engine) :-
    call(Goal, Engine),
    run_all(Goals, Engine).

recall(Engine) :-
    engine_trail(Engine, Trail),
    engine_values(Engine, Values),
    engine_store(Engine, Store),
    engine_tally(Engine, Tally0),
    almost_true(Trail, Values, Store, Tally0, Tally, Nogoods),
    put_engine_tally(Tally, Engine),
    forbid_all(Nogoods, Engine).

forbid_all([], _).
forbid_all([Nogood|Nogoods], Engine) :-
    forbid(Nogood, Engine),
    forbid_all(Nogoods, Engine).


                /*******************************
                *           LEARNING           *
                *******************************/

%!  conflict(+Literals:list, !Engine) is failure.
%
%   Literals are true, but cannot be. Learn a nogood, and set the level to
%   which the failure is to go back.

conflict(Literals, Engine) :-
    engine_values(Engine, Values),
    engine_floor(Engine, Floor),
    add_facts(Literals, Values, [], Facts0),
    (   Facts0 = [fact(_, Level, _, _)|_],
        Level > Floor
    ->  trace_back(Facts0, Values, Facts, Involved),
        fact_literals(Facts, Nogood),
        debug(nurikabe, "learnt: not all of ~p", [literals(Nogood)]),
        engine_store(Engine, Store),
        remember(Nogood, Store),
        note_conflict(Involved, Engine),
        jump_level(Facts, Engine, Back),
        Target is max(Floor, Back)
    ;   Target = -1
    ),
    put_engine_target(Target, Engine),
    fail.

%   Facts are latest first. Those that rest on no guess go without saying.

add_facts([], _, Unsorted, Facts) :-
    sort(1, @>, Unsorted, Facts).
add_facts([Literal|Literals], Values, Facts0, Facts) :-
    arg(Literal, Values, Fact),
    (   Fact = fact(_, 0, _, _)
    ->  add_facts(Literals, Values, Facts0, Facts)
    ;   add_facts(Literals, Values, [Fact|Facts0], Facts)
    ).

%   Replace the latest fact by its reason, until it is alone in its level.
%   Back at the level of the next, the nogood will then imply its opposite.

trace_back([Latest|Facts0], Values, Facts, Involved) :-
    Latest = fact(_, Level, Literal, Reason),
    (   Facts0 = [fact(_, Level, _, _)|_]
    ->  reason_literals(Reason, Literal, Literals),
        add_facts(Literals, Values, Facts0, Facts1),
        Involved = [Latest|Others],
        trace_back(Facts1, Values, Facts, Others)
    ;   Facts = [Latest|Facts0],
        Involved = Facts
    ).

fact_literals([], []).
fact_literals([fact(_, _, Literal, _)|Facts], [Literal|Literals]) :-
    fact_literals(Facts, Literals).

%   Now and then we _restart_, to guess first at what has proved to matter.

jump_level([fact(_, Top, _, _)|Facts], Engine, Level) :-
    (   Facts = [fact(_, Next, _, _)|_]
    ->  true
    ;   Next = 0
    ),
    engine_conflicts(Engine, Conflicts),
    (   Conflicts mod 32 =:= 0
    ->  Level is min(Next, Top - (16 << lsb(Conflicts // 32)))
    ;   Level = Next
    ).

%   A literal's _activity_ is the logarithm of its number of conflicts, where
%   each counts a twentieth more than the one before.

note_conflict(Facts, Engine) :-
    engine_conflicts(Engine, Conflicts0),
    Conflicts is Conflicts0 + 1,
    put_engine_conflicts(Conflicts, Engine),
    Now is Conflicts / 20.0,
    engine_activities(Engine, Activities),
    engine_recent(Engine, Recent0),
    bump(Facts, Now, Activities, Recent0, Recent1),
    sort(2, @<, Recent1, Distinct),
    sort(1, @>=, Distinct, Ranked),
    length(Recent, 150),
    (   append(Recent, _, Ranked)
    ->  put_engine_recent(Recent, Engine)
    ;   put_engine_recent(Ranked, Engine)
    ).

bump([], _, _, Recent, Recent).
bump([fact(_, _, Literal, _)|Facts], Now, Activities, Recent0, Recent) :-
    Even is Literal /\ -2,
    arg(Even, Activities, Activity0),
    (   var(Activity0)
    ->  Activity = Now
    ;   Activity is Now + log(1 + exp(max(-30.0, Activity0 - Now)))
    ),
    nb_setarg(Even, Activities, Activity),
    bump(Facts, Now, Activities, [Activity-Even|Recent0], Recent).


                /*******************************
                *            SEARCH            *
                *******************************/

%!  search(+Assumptions:list, +Patience, !Engine) is nondet.
%
%   Decide every literal, with the Assumptions true, in each possible way once.
%
%   @throws out_of_patience after Patience conflicts, which may be `inf`. All
%           that was learnt stays, for the next search.

search(Assumptions, Patience, Engine) :-
    engine_conflicts(Engine, Conflicts),
    (   Patience == inf
    ->  true
    ;   Deadline is Conflicts + Patience,
        put_engine_deadline(Deadline, Engine)
    ),
    propagate(Engine),
    put_engine_floor(1, Engine),
    put_engine_level(1, Engine),
    maplist(assume(Engine), Assumptions),
    engine_order(Engine, Order),
    resume(Order, Engine).

assume(Engine, Literal) :-
    imply(Literal, [], Engine).

resume(Order, Engine) :-
    engine_conflicts(Engine, Conflicts),
    engine_deadline(Engine, Deadline),
    (   Conflicts > Deadline
    ->  throw(out_of_patience)
    ;   propagate(Engine),
        engine_recent(Engine, Recent),
        descend(Recent, Order, Engine)
    ).

descend(Recent0, Order0, Engine) :-
    engine_values(Engine, Values),
    (   first_recent(Recent0, Values, Literal, Recent)
    ->  branch(Literal, Recent, Order0, Engine)
    ;   first_undecided(Order0, Values, Literal, Order)
    ->  branch(Literal, [], Order, Engine)
    ;   engine_solutions(Engine, Solutions0),
        Solutions is Solutions0 + 1,
        put_engine_solutions(Solutions, Engine)
    ).

first_recent([_-First|Others], Values, Literal, Rest) :-
    arg(First, Values, Value),
    (   var(Value)
    ->  Literal = First,
        Rest = Others
    ;   first_recent(Others, Values, Literal, Rest)
    ).

first_undecided([First|Others], Values, Literal, Rest) :-
    arg(First, Values, Value),
    (   var(Value)
    ->  Literal = First,
        Rest = [First|Others]
    ;   first_undecided(Others, Values, Literal, Rest)
    ).

%   If the guess has led to solutions, all others have its opposite. Raising
%   the floor to there keeps us from finding any twice. If it has not, a
%   conflict has either sent us back to this level, or further.

branch(Literal, Recent, Order, Engine) :-
    engine_solutions(Engine, Solutions),
    engine_level(Engine, Level),
    Deeper is Level + 1,
    (   put_engine_level(Deeper, Engine),
        debug(nurikabe, "guess: ~p", [literals([Literal])]),
        imply(Literal, [], Engine),
        propagate(Engine),
        descend(Recent, Order, Engine)
    ;   \+ engine_solutions(Engine, Solutions)
    ->  put_engine_level(Deeper, Engine),
        put_engine_floor(Deeper, Engine),
        opposite(Literal, Opposite),
        imply(Opposite, [], Engine),
        resume(Order, Engine)
    ;   engine_target(Engine, Level),
        resume(Order, Engine)
    ).
