:- module(hexiom_turns,
          [ take_turns/2,               % :Players, -Answer
            pause/0
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

/** <module> Several searches that take turns on one thread

Each runs in an engine, a Prolog machine of its own that can be suspended
and resumed. A turn is counted in pauses, not in seconds, so the outcome is
the same on every run.
*/

:- meta_predicate take_turns(:, -).

%!  take_turns(:Players:list, -Answer) is nondet.
%
%   Answer is each answer of each player, as they come. A player is
%   player(Kind, Pauses, Goal): it runs call(Goal, Answer), and its turn ends
%   at an answer or after so many Pauses.
%
%   If Kind is `complete`, Goal finds all that matters, and the game ends
%   when it has no more answers. A `partial` player then just drops out.

take_turns(Module:Players, Answer) :-
    setup_call_cleanup(maplist(seat(Module), Players, Seats),
                       play(Seats, Answer),
                       maplist(unseat, Seats)).

seat(Module, player(Kind, Pauses, Goal), seat(Kind, Pauses, Engine)) :-
    engine_create(answer(Answer), call(Module:Goal, Answer), Engine).

unseat(seat(_, _, Engine)) :-
    engine_destroy(Engine).

play([Seat|Seats], Answer) :-
    Seat = seat(Kind, Pauses, Engine),
    turn(Pauses, Engine, Outcome),
    (   Outcome == finished
    ->  Kind == partial,
        play(Seats, Answer)
    ;   Outcome = answer(Answer)
    ;   append(Seats, [Seat], NextFirst),
        play(NextFirst, Answer)
    ).

turn(Pauses, Engine, Outcome) :-
    (   engine_next(Engine, Event)
    ->  (   Event == paused,
            Pauses > 1
        ->  Left is Pauses - 1,
            turn(Left, Engine, Outcome)
        ;   Outcome = Event
        )
    ;   Outcome = finished
    ).

%!  pause is det.
%
%   Let the other players have their turn, if it is due. Outside an engine
%   it does nothing, so that a search can be called and traced on its own.

pause :-
    (   engine_self(_)
    ->  engine_yield(paused)
    ;   true
    ).
