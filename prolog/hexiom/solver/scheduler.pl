:- module(hexiom_scheduler,
          [ take_turns/2,               % :Players, -Answer
            pause/1                     % +Cost
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(debug), [debug/3, debugging/1]).
:- use_module(library(lists), [append/3]).
:- set_prolog_flag(optimise, true).

/** <module> Several searches that take turns on one thread

Each runs in an engine, a Prolog machine of its own that can be suspended
and resumed. Work is counted in guesses, not in seconds, so the outcome is
the same on every run.
*/

:- meta_predicate take_turns(:, -).

%!  take_turns(:Players:list, -Answer) is nondet.
%
%   Answer is each answer of each player, as they come. A player is
%   player(Name, Share, Goal). It runs call(Goal, Answer), and its turn ends
%   when it has done its Share of work. If it has done more, it misses turns
%   to make up for that. An answer earns it another turn, and a long one.
%
%   A player that has no more answers drops out. One that answers
%   `exhausted` has found all there is, and ends the game.

take_turns(Module:Players, Answer) :-
    setup_call_cleanup(maplist(seat(Module), Players, Seats),
                       play(Seats, Answer),
                       maplist(unseat, Seats)).

seat(Module, player(Name, Share, Goal), seat(Name, Share, Engine)-0) :-
    engine_create(answer(Answer), take_part(Module:Goal, Answer), Engine).

%   Each engine has global variables of its own. The mark tells a player's
%   engine from one in which the caller runs the whole solver.
%
%   SWI-Prolog 9.2 starts an engine with a limit of 0 on the size of its
%   integers, which the sweep's tables would trip.

take_part(Goal, Answer) :-
    nb_setval(hexiom_player, true),
    set_prolog_flag(max_integer_size, infinite),
    (   debugging(hexiom)
    ->  set_prolog_flag(message_context, [])    % Leave out "[Thread 3]".
    ;   true
    ),
    call(Goal, Answer).

unseat(seat(_, _, Engine)-_) :-
    engine_destroy(Engine).

play([Seat-Debt0|Seats], Answer) :-
    Seat = seat(Name, Share, Engine),
    debug(hexiom, 'turn of ~w', [Name]),
    Credit is Share - Debt0,
    turn(Credit, Engine, Outcome, Debt),
    (   Outcome == dropped_out
    ->  play(Seats, Answer)
    ;   Outcome == paused
    ->  append(Seats, [Seat-Debt], NextFirst),
        play(NextFirst, Answer)
    ;   Outcome \== answer(exhausted),
        (   Outcome = answer(Answer)
        ;   Bonus is -3 * Share,
            play([Seat-Bonus|Seats], Answer)
        )
    ).

turn(Credit, Engine, Outcome, Debt) :-
    (   Credit =< 0
    ->  Outcome = paused,
        Debt is -Credit
    ;   engine_next(Engine, Event)
    ->  (   Event = paused(Cost)
        ->  Left is Credit - Cost,
            turn(Left, Engine, Outcome, Debt)
        ;   Outcome = Event,
            Debt = 0
        )
    ;   Outcome = dropped_out
    ).

%!  pause(+Cost) is det.
%
%   Pay for work that takes about as long as Cost guesses, and let the other
%   players have their turn if it is due. Outside a game it does nothing, so
%   that a search can be called and traced on its own.

pause(Cost) :-
    (   nb_current(hexiom_player, true)
    ->  engine_yield(paused(Cost))
    ;   true
    ).
