:- module(tiles_shuffle,
          [ fresh_seed/1,               % -Seed
            seed_random/2,              % +Seed, -Random
            shuffle/5                   % +Count, +B0, -B, +Random0, -Random
          ]).
:- use_module(board,
              [tile_at/3, position_of/3, neighbour/3, swap_with_hole/3]).

:- set_prolog_flag(optimise, true).

/** <module> Random moves that can be played again

The random numbers come from a Lehmer generator whose state, one integer, is
passed along like the board. Prolog's own generator is global, so games would
disturb each other and the caller, and its numbers depend on how Prolog was
built.
*/

modulus(2_147_483_647).                 % 2^31 - 1, a prime
multiplier(48_271).

%!  fresh_seed(-Seed) is det.
%
%   Seed is drawn from Prolog's own generator, for a game that was given none.

fresh_seed(Seed) :-
    modulus(Modulus),
    Seed is random(Modulus).

%!  seed_random(+Seed, -Random) is det.
%
%   Random is the generator's first state for the integer Seed. The large
%   factor keeps seeds 1, 2, 3 from all starting with the same moves, and
%   the state is never 0, which the generator could not leave.

seed_random(Seed, Random) :-
    modulus(Modulus),
    Random is 1 + (Seed + 1) * 1_327_217_885 mod (Modulus - 1).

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
    modulus(Modulus),
    multiplier(Multiplier),
    Random is Random0 * Multiplier mod Modulus,
    Index is 1 + Random * 4 // Modulus,
    arg(Index, directions(up, down, left, right), Direction).
