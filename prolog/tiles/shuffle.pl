:- module(tiles_shuffle,
          [ shuffle/5                   % +Count, +B0, -B, +Random0, -Random
          ]).
:- use_module('../shared/random', [random_below/4]).
:- use_module(board, [neighbour/3, position_of/3, swap_with_hole/3, tile_at/3]).

:- set_prolog_flag(optimise, true).

/** <module> Random moves that can be played again

The state of the random generator, one integer, is passed along like the
board. So games disturb neither each other nor the caller.
*/

%!  shuffle(+Count, +Board0, -Board, +Random0, -Random) is det.
%
%   Board is Board0 after Count random moves of one tile each. No move takes
%   back the one before it, so that even a short shuffle mixes the tiles.

shuffle(Count, Board0, Board, Random0, Random) :-
    position_of(hole, Board0, Hole),
    wander(Count, nowhere, Hole, Board0, Board, Random0, Random).

wander(0, _, _, Board, Board, Random, Random) :-
    !.
wander(Count0, Previous, Hole, Board0, Board, Random0, Random) :-
    random_direction(Direction, Random0, Random1),
    (   neighbour(Direction, Hole, Next),
        Next \== Previous,
        tile_at(Next, Board0, Tile)
    ->  swap_with_hole(Tile, Board0, Board1),
        Count is Count0 - 1,
        wander(Count, Hole, Next, Board1, Board, Random1, Random)
    ;   wander(Count0, Previous, Hole, Board0, Board, Random1, Random)
    ).

random_direction(Direction, Random0, Random) :-
    random_below(4, Number, Random0, Random),
    Index is Number + 1,
    arg(Index, directions(up, down, left, right), Direction).
