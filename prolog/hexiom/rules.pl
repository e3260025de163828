:- module(hexiom_rules,
          [ broken_rule/4               % +Counts, +Stagger, +Grid, -Fault
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).

/** <module> The rules of Hexiom

Read this first. Each of the assignment's five rules is one predicate over a
finished grid. A solution is a grid that breaks none. The solver uses nothing
from here, so each checks the other.

A grid is a list of rows. A _cell_ is a position X-Y, with 1-1 at the top
left. Counts lists how many zeros, ones, ... sixes there must be. Stagger
says which rows sit half a cell to the right, the `even` or the `odd` ones.

    ?- broken_rule([0,2,0,0,0,0,0], even, [[1,7],
                                            [2,7]], Fault).
    Fault = wrong_count(1, 2, 1) ;
    Fault = wrong_count(2, 0, 1) ;
    Fault = wrong_neighbours(1-2, 2, 1) ;
    false.
*/

%!  broken_rule(+Counts:list, +Stagger, +Grid:list(list), -Fault) is nondet.
%
%   Grid breaks a rule, in the way that Fault says:
%
%     - not_a_value(Cell)
%       The other rules are judged only once no cell has this fault.
%     - wrong_count(Value, Wanted, Found)
%     - wrong_neighbours(Cell, Value, Found)

broken_rule(Counts, Stagger, Grid, Fault) :-
    (   not_a_value(Grid, Cell)
    *-> Fault = not_a_value(Cell)
    ;   wrong_count(Counts, Grid, Value, Wanted, Found),
        Fault = wrong_count(Value, Wanted, Found)
    ;   wrong_neighbours(Stagger, Grid, Cell, Value, Found),
        Fault = wrong_neighbours(Cell, Value, Found)
    ).

%   Rule 1. Every cell holds a number from 0 to 7.

not_a_value(Grid, Cell) :-
    content(Grid, Cell, Content),
    \+ ( integer(Content),
         between(0, 7, Content)
       ).

%   Rule 2. Each value from 0 to 6 occurs as often as Counts says.

wrong_count(Counts, Grid, Value, Wanted, Found) :-
    nth0(Value, Counts, Wanted),
    aggregate_all(count, content(Grid, _, Value), Found),
    Found =\= Wanted.

%   Rule 3. A 7 is no tile, but an empty space.

tile(Grid, Cell, Value) :-
    content(Grid, Cell, Value),
    Value =\= 7.

%   Rule 4. A tile touches as many tiles as its value.

wrong_neighbours(Stagger, Grid, Cell, Value, Found) :-
    tile(Grid, Cell, Value),
    aggregate_all(count,
                  ( adjacent(Stagger, Cell, Neighbour),
                    tile(Grid, Neighbour, _)
                  ),
                  Found),
    Found =\= Value.

%   Rule 5. Cells are hexagons in staggered rows. Each touches two in its
%   own row, two in the row above and two in the row below.
%
%       1-1   2-1   3-1           With the even stagger, 2-2 touches
%          1-2  [2-2]  3-2        1-2 and 3-2, 2-1 and 3-1, 2-3 and 3-3.
%       1-3   2-3   3-3

adjacent(Stagger, X0-Y0, X-Y) :-
    (   sits_right(Stagger, Y0)
    ->  Slant = 1
    ;   Slant = -1
    ),
    member(Right/Down, [-1/0, 1/0, 0/(-1), Slant/(-1), 0/1, Slant/1]),
    X is X0 + Right,
    Y is Y0 + Down.

sits_right(even, Y) :-
    Y mod 2 =:= 0.
sits_right(odd, Y) :-
    Y mod 2 =:= 1.

content(Grid, X-Y, Content) :-
    nth1(Y, Grid, Row),
    nth1(X, Row, Content).
