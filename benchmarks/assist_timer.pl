:- module(assist_timer,
          [ cpu_seconds/1               % -Seconds
          ]).

/** <module> The clock of a worker, for assist.py
*/

%!  cpu_seconds(-Seconds) is det.
%
%   This process has used Seconds of CPU time.

cpu_seconds(Seconds) :-
    statistics(process_cputime, Seconds).
