:- module(hexiom_calls,
          [ solution/4,                 % +Counts, +Stagger, +Grid, -Digits
            faults/4                    % +Counts, +Stagger, +Grid, -Faults
          ]).
:- use_module(library(lists), [append/2]).
:- use_module('../hexiom', [solver/11]).
:- use_module('../hexiom/rules', [broken_rule/4]).

/** <module> The Hexiom solver and rules as Python calls them

Private to the bridge.
*/

%!  solution(+Counts:list, +Stagger, +Grid, -Digits:string) is nondet.
%
%   As solver/11, but Digits has the solved grid in reading order. One
%   string crosses much faster than nested lists.

solution([A, B, C, D, E, F, G], Stagger, Grid, Digits) :-
    Grid = [Row|_],
    length(Row, Xsize),
    length(Grid, Ysize),
    solver(A, B, C, D, E, F, G, Xsize, Ysize, Grid, [stagger(Stagger)]),
    append(Grid, Cells),
    atomics_to_string(Cells, Digits).

%!  faults(+Counts:list, +Stagger, +Grid, -Faults:list) is det.
%
%   Faults are all those of broken_rule/4.

faults(Counts, Stagger, Grid, Faults) :-
    findall(Fault, broken_rule(Counts, Stagger, Grid, Fault), Faults).
