:- module(hexiom_scheduler,
          [ take_turns/2,               % :Players, -Answer
            pause/1                     % +Cost
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(debug), [debug/3]).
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

seat(Module, player(Name, Share, Goal), Name-Engine) :-
    engine_create(answer(Answer), take_part(Module:Goal, Share, Answer),
                  Engine).

unseat(_-Engine) :-
    engine_destroy(Engine).

play([Name-Engine|Seats], Answer) :-
    debug(hexiom, 'turn of ~w', [Name]),
    (   engine_next(Engine, Event)
    ->  (   Event == paused
        ->  append(Seats, [Name-Engine], NextFirst),
            play(NextFirst, Answer)
        ;   Event \== answer(exhausted),
            (   Event = answer(Answer)
            ;   play([Name-Engine|Seats], Answer)
            )
        )
    ;   play(Seats, Answer)
    ).

%   Each engine has global variables and flags of its own. Its _credit_ is the
%   work that is left of its turn. SWI-Prolog 9.2 starts an engine with a limit
%   of 0 on the size of its integers, which the sweep's tables would trip.

take_part(Goal, Share, Answer) :-
    set_prolog_flag(max_integer_size, infinite),
    set_prolog_flag(message_context, []),       % Leave out "[Thread 3]".
    nb_setval(hexiom_share, Share),
    nb_setval(hexiom_credit, Share),
    call(Goal, Answer),
    Bonus is 4 * Share,
    nb_setval(hexiom_credit, Bonus).

%!  pause(+Cost) is det.
%
%   Pay for work that takes about as long as Cost guesses, and let the other
%   players have their turn if it is due. Outside a game it does nothing, so
%   that a search can be called and traced on its own. Cost is evaluated.

pause(Cost) :-
    (   nb_current(hexiom_credit, Credit)
    ->  (   Cost =< Credit
        ->  Left is Credit - Cost,
            nb_setval(hexiom_credit, Left)
        ;   engine_yield(paused),
            nb_getval(hexiom_share, Share),
            nb_setval(hexiom_credit, Share),
            pause(Cost - Credit)
        )
    ;   true
    ).
