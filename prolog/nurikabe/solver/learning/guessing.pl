:- module(nurikabe_guessing,
          [ new_guesser/4,              % +Literals, +Order, +Habit, -Guesser
            conflicts/2,                % +Guesser, -Count
            note_conflict/4,            % +Involved, +Trail, +Target, !Guesser
            guesses/2,                  % +Guesser, -Guesses
            refreshed/3,                % +Guesser, +Guesses0, -Guesses
            next_guess/5                % +Guesser, +Values, -Literal, ...
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [append/3]).
:- use_module('../../../shared/inline', [fields/1, inline/1]).
:- set_prolog_flag(optimise, true).

/** <module> What the learner guesses next

It guesses first at the literals of _recent_ conflicts, which settles the hard
part of a board before the easy parts, and then goes on in a fixed _order_.
Each literal or its opposite is the _favourite_, the way that is guessed.

All this outlives backtracking. It changes the order of solutions, but never
which there are. Literals, facts and values are as in engine.pl.
*/

%   `activities` and `favourites` have an argument for each even literal.
%   `recent` has Activity-Even for the most active, highest first.

:- fields(guesser(order, habit, favourites, activities, lasting(recent),
                  lasting(conflicts))).
:- inline([even/2]).

even(Literal, Even) :-
    Even is (Literal >> 1) << 1.

%!  new_guesser(+Literals:integer, +Order:list, +Habit, -Guesser) is det.
%
%   Order has the favourites, among the literals from 1 to Literals. They stay
%   so if Habit is `fixed`. If it is `last`, the favourite is the way that a
%   literal last was, which rebuilds good work after a jump.

new_guesser(Literals, Order, Habit,
            guesser(Order, Habit, Favourites, Activities, [], 0)) :-
    functor(Favourites, favourites, Literals),
    functor(Activities, activities, Literals),
    maplist(favour(Favourites), Order).

favour(Favourites, Literal) :-
    even(Literal, Even),
    nb_setarg(Even, Favourites, Literal).

%!  conflicts(+Guesser, -Count) is det.
%
%   There have been Count conflicts.

conflicts(Guesser, Count) :-
    guesser_conflicts(Guesser, Count).

%!  note_conflict(+Involved:list, +Trail:list, +Target, !Guesser) is det.
%
%   The facts Involved have led to a conflict, and a jump to level Target.
%
%   A literal's _activity_ is the logarithm of its number of conflicts. Each
%   counts a twentieth more than the one before, and is shared among all those
%   involved, so that a conflict with few weighs most.

note_conflict(Involved, Trail, Target, Guesser) :-
    Guesser = guesser(_, Habit, Favourites, Activities, Recent0, Conflicts0),
    Conflicts is Conflicts0 + 1,
    put_guesser_conflicts(Conflicts, Guesser),
    length(Involved, Count),
    Weight is Conflicts / 20.0 - log(Count),
    bump(Involved, Weight, Activities, Recent0, Recent1),
    sort(2, @<, Recent1, Distinct),
    sort(1, @>=, Distinct, Ranked),
    length(Recent, 150),
    (   append(Recent, _, Ranked)
    ->  put_guesser_recent(Recent, Guesser)
    ;   put_guesser_recent(Ranked, Guesser)
    ),
    (   Habit == last
    ->  favour_above(Trail, Target, Favourites)
    ;   true
    ).

bump([], _, _, Recent, Recent).
bump([fact(_, _, Literal, _)|Facts], Weight, Activities, Recent0, Recent) :-
    even(Literal, Even),
    arg(Even, Activities, Activity0),
    (   var(Activity0)
    ->  Activity = Weight
    ;   Activity is Weight + log(1 + exp(max(-30.0, Activity0 - Weight)))
    ),
    nb_setarg(Even, Activities, Activity),
    bump(Facts, Weight, Activities, [Activity-Even|Recent0], Recent).

favour_above([fact(_, Level, Literal, _)|Trail], Target, Favourites) :-
    (   Level > Target
    ->  favour(Favourites, Literal),
        favour_above(Trail, Target, Favourites)
    ;   true
    ).

%!  guesses(+Guesser, -Guesses) is det.
%
%   Guesses are all those that may be made.

guesses(Guesser, guesses([], Order)) :-
    guesser_order(Guesser, Order).

%!  refreshed(+Guesser, +Guesses0, -Guesses) is det.
%
%   Guesses takes account of the conflicts since Guesses0.

refreshed(Guesser, guesses(_, Order), guesses(Recent, Order)) :-
    guesser_recent(Guesser, Recent).

%!  next_guess(+Guesser, +Values, -Literal, +Guesses0, -Guesses) is semidet.
%
%   Literal is the first of Guesses0 that is undecided, and Guesses lacks
%   those before it. Fails if all is decided.

next_guess(Guesser, Values, Literal, guesses(Recent0, Order0), Guesses) :-
    (   first_recent(Recent0, Values, Even, Recent)
    ->  Guesses = guesses(Recent, Order0)
    ;   first_undecided(Order0, Values, First, Order),
        even(First, Even),
        Guesses = guesses([], [First|Order])
    ),
    guesser_favourites(Guesser, Favourites),
    arg(Even, Favourites, Literal).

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
        Rest = Others
    ;   first_undecided(Others, Values, Literal, Rest)
    ).
