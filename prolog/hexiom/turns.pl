:- module(hexiom_turns,
          [ take_turns/2,               % :Players, -Answer
            pause/0
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

:- meta_predicate take_turns(:, -).

take_turns(Module:Players, Answer) :-
    setup_call_cleanup(
        maplist(seat(Module), Players, Seats),
        rounds(Seats, Answer),
        maplist(unseat, Seats)).

seat(Module, player(Kind, Steps, Goal), seat(Kind, Steps, Engine)) :-
    engine_create(answer(Answer), call(Module:Goal, Answer), Engine).

unseat(seat(_, _, Engine)) :-
    ( is_engine(Engine) -> engine_destroy(Engine) ; true ).

rounds([Seat|Seats], Answer) :-
    Seat = seat(Kind, Steps, Engine),
    turn(Steps, Engine, Outcome),
    (   Outcome == finished
    ->  Kind == partial,
        rounds(Seats, Answer)
    ;   Outcome = answer(Answer)
    ;   append(Seats, [Seat], Next),
        rounds(Next, Answer)
    ).

turn(Steps, Engine, Outcome) :-
    (   engine_next(Engine, Event)
    ->  (   Event == paused,
            Steps > 1
        ->  Left is Steps - 1,
            turn(Left, Engine, Outcome)
        ;   Outcome = Event
        )
    ;   Outcome = finished
    ).

pause :-
    (   engine_self(_)
    ->  engine_yield(paused)
    ;   true
    ).
