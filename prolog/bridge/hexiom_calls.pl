:- module(hexiom_calls,
          [ solution/4,                 % +Counts, +Stagger, +Grid, -Digits
            faults/5                    % +Counts, +Stagger, +Grid, +Layout,
                                        % -Texts
          ]).
:- use_module(library(lists), [append/2]).
:- use_module('../hexiom', [solver/11]).
:- autoload('../hexiom/faults', [layout_fault/6]).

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

%!  faults(+Counts:list, +Stagger, +Grid, +Layout, -Texts:list) is det.
%
%   Texts are all those of layout_fault/6.

faults(Counts, Stagger, Grid, Layout, Texts) :-
    findall(Text, layout_fault(Counts, Stagger, Grid, Layout, _, Text), Texts).
