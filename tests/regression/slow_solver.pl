/*  Slow but correct answers to both assignments, as a student might write
    them: fill in every cell, then test. solve/3 prints one solution for each
    backtrack, under a heading, and fails when there are no more.
*/

:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, nth0/3, nth1/3]).
:- use_module('../../prolog/nurikabe/rules', [broken_rule/3]).

solve(Width, Height, Clues) :-
    length(Rows, Height),
    maplist(has_length(Width), Rows),
    maplist(place_clue(Rows), Clues),
    term_variables(Rows, Cells),
    maplist(wall_or_room, Cells),
    \+ broken_rule(Rows, _, _),
    format("Solution:~n"),
    forall(member(Row, Rows), ( maplist(print_cell, Row), format("  ~n") )).

has_length(Length, List) :-
    length(List, Length).

place_clue(Rows, type(X, Y, Size)) :-
    cell(Rows, X, Y, Size).

cell(Rows, X, Y, Cell) :-
    nth1(Y, Rows, Row),
    nth1(X, Row, Cell).

wall_or_room(wall).
wall_or_room(room).

print_cell(wall) :- !, write('X').
print_cell(room) :- !, write('`').
print_cell(Size) :- write(Size).

solver(A, B, C, D, E, F, G, _, _, Rows) :-
    term_variables(Rows, Wildcards),
    maplist(tile_or_hole, Wildcards, Choices),
    maplist(fill(Rows), Wildcards, Choices),
    forall(( cell(Rows, X, Y, Value), Value < 7 ),
           tiles_around(Rows, X, Y, Value)),
    append(Rows, Cells),
    forall(nth0(Value, [A, B, C, D, E, F, G], Count),
           ( include(==(Value), Cells, Alike), length(Alike, Count) )).

tile_or_hole(_, tile).
tile_or_hole(7, hole).

fill(_, _, hole).
fill(Rows, Wildcard, tile) :-
    once(( cell(Rows, X, Y, Cell), Cell == Wildcard )),
    tiles_around(Rows, X, Y, Wildcard).

tiles_around(Rows, X, Y, Count) :-
    Shift is 1 - Y mod 2,
    findall(tile,
            ( member(DX-DY, [(-1)-0, 1-0, (Shift-1)-(-1), Shift-(-1),
                             (Shift-1)-1, Shift-1]),
              X1 is X + DX,
              Y1 is Y + DY,
              X1 > 0,
              Y1 > 0,
              cell(Rows, X1, Y1, Cell),
              Cell \== 7
            ),
            Tiles),
    length(Tiles, Count).
