:- module(bridge_timer,
          [ search_seconds/4,           % +Width, +Height, +Clues, -Seconds
            spin/1                      % -Never
          ]).
:- use_module('../prolog/nurikabe', [nurikabe/4]).

/** <module> The Prolog side of bridge.py */

%!  search_seconds(+Width, +Height, +Clues, -Seconds) is det.
%
%   Seconds is the wall-clock time that finding all solutions takes.

search_seconds(Width, Height, Clues, Seconds) :-
    get_time(Start),
    forall(nurikabe(Width, Height, Clues, _), true),
    get_time(End),
    Seconds is End - Start.

%!  spin(-Never) is failure.
%
%   Run until the process is stopped.

spin(_) :-
    repeat,
    fail.
