:- module(nurikabe_shapes,
          [ cell_of/2,                  % +Set, -Cell
            region_of/4,                % +Grid, +Set, +Seeds, -Region
            beside/3,                   % +Grid, +Set, -Beside
            beside_two/3,               % +Grid, +Set, -Beside
            around/4,                   % +Grid, +Set, +Distance, -Area
            block_of/3                  % +Grid, +Cell, -Block
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../shared/bitset', [first_cell/2, take_cell/3, without/3]).
:- use_module(grid,
              [ block_at/3, flood/4, grid_cells/2, grid_stride/2,
                grown_diagonally/3
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The parts and surroundings of a set of cells

The solver treats whole sets at once. An explanation speaks of one cell or
one region at a time, so it needs a way to go through them.
*/

%!  cell_of(+Set, -Cell) is nondet.
%
%   Cell is in Set. Cells come in reading order.

cell_of(Set, Cell) :-
    take_cell(Set, First, Rest),
    (   Cell = First
    ;   cell_of(Rest, Cell)
    ).

%!  region_of(+Grid, +Set, +Seeds, -Region) is nondet.
%
%   Region is a largest connected part of Set, and has a cell of Seeds.

region_of(Grid, Set, Seeds, Region) :-
    Starts is Set /\ Seeds,
    Starts =\= 0,
    first_cell(Starts, Start),
    flood(Grid, Start, Set, First),
    (   Region = First
    ;   without(Starts, First, Rest),
        region_of(Grid, Set, Rest, Region)
    ).

%!  beside(+Grid, +Set, -Beside) is det.
%
%   Beside holds the cells that have a neighbour in Set, whether or not they
%   are in Set themselves. Some may be in the frame.

beside(Grid, Set, Beside) :-
    grid_stride(Grid, Stride),
    Before is (Set >> Stride) \/ (Set >> 1),
    Beside is Before \/ (Before << (Stride + 1)).

%!  beside_two(+Grid, +Set, -Beside) is det.
%
%   As beside/3, for the cells that have two or more neighbours in Set.

beside_two(Grid, Set, Beside) :-
    grid_stride(Grid, Stride),
    Above is Set >> Stride,
    Below is Set << Stride,
    Left is Set >> 1,
    Right is Set << 1,
    Beside is (Above /\ Below) \/ (Left /\ Right)
            \/ ((Above \/ Below) /\ (Left \/ Right)).

%!  around(+Grid, +Set, +Distance, -Area) is det.
%
%   Area holds the cells at most Distance king's moves from Set.

around(Grid, Set, Distance, Area) :-
    (   Distance =:= 0
    ->  Area = Set
    ;   grid_cells(Grid, Cells),
        grown_diagonally(Grid, Set, Grown),
        Wider is Grown /\ Cells,
        Left is Distance - 1,
        around(Grid, Wider, Left, Area)
    ).

%!  block_of(+Grid, +Cell, -Block) is multi.
%
%   Block is one of the four 2x2 blocks that hold Cell. It may overlap the
%   frame.

block_of(Grid, Cell, Block) :-
    grid_stride(Grid, Stride),
    member(Up, [Stride, 0]),
    member(Left, [1, 0]),
    Corner is Cell >> (Up + Left),
    block_at(Grid, Corner, Block).
