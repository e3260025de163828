:- module(nurikabe_grid,
          [ grid/3,                     % +Width, +Height, -Grid
            grid_size/3,                % +Grid, -Width, -Height
            grid_stride/2,              % +Grid, -Stride
            grid_cells/2,               % +Grid, -Cells
            grid_frame/2,               % +Grid, -Frame
            position_index/3,           % +Grid, +Position, -Index
            positions_set/3,            % +Grid, +Positions, -Set
            set_positions/3,            % +Grid, +Set, -Positions
            grown/3,                    % +Grid, +Set, -Grown
            grown_diagonally/3,         % +Grid, +Set, -Grown
            flood/4,                    % +Grid, +Seed, +Open, -Region
            flood/5,                    % +Grid, +Seed, +Open, +Steps, -Region
            flood_diagonally/4,         % +Grid, +Seed, +Open, -Region
            leads_to/4,                 % +Grid, +Seed, +Open, +Goal
            euler_number/3              % +Grid, +Set, -Number
          ]).
:- use_module('../shared/bitset').
:- use_module('../shared/inline', [inline/1]).
:- set_prolog_flag(optimise, true).

/** <module> The geometry of a square grid, on sets of cells

Cell X-Y has the number Y * Stride + X, where Stride is Width + 1. That
leaves a _frame_ of unused numbers round the board, here of 3 by 2:

     0  1  2  3  4
     4 [5  6  7] 8
     8 [9 10 11]12
    12 13 14 15 16

Shifting a set by 1 moves it sideways, and by Stride up or down. A cell
that leaves the board lands in the frame, never on the other side.
*/

:- inline([ grid_size/3, grid_stride/2, grid_cells/2, grid_frame/2,
            grown/3, grown_diagonally/3
          ]).

%!  grid(+Width, +Height, -Grid) is det.
%
%   Grid is the geometry of a board of Width columns and Height rows.

grid(Width, Height, grid(Width, Height, Stride, Cells, Frame)) :-
    Stride is Width + 1,
    Column is ((1 << (Stride*Height)) - 1) // ((1 << Stride) - 1),
    Cells is (Column * ((1 << Width) - 1)) << (Stride + 1),
    Frame is ((2 << (Stride * (Height + 2))) - 1) xor Cells.

%!  grid_size(+Grid, -Width, -Height) is det.
%!  grid_stride(+Grid, -Stride) is det.
%!  grid_cells(+Grid, -Cells) is det.
%!  grid_frame(+Grid, -Frame) is det.
%
%   The fields of a grid. Cells is the set of all the board's cells.

grid_size(grid(Width, Height, _, _, _), Width, Height).
grid_stride(grid(_, _, Stride, _, _), Stride).
grid_cells(grid(_, _, _, Cells, _), Cells).
grid_frame(grid(_, _, _, _, Frame), Frame).

%!  position_index(+Grid, +Position, -Index) is det.
%
%   Index is the number of the cell at Position, a pair X-Y.

position_index(Grid, X-Y, Index) :-
    grid_stride(Grid, Stride),
    Index is Y*Stride + X.

%!  positions_set(+Grid, +Positions:list, -Set) is det.
%
%   Set holds the cells at Positions.

positions_set(Grid, Positions, Set) :-
    add_positions(Positions, Grid, 0, Set).

add_positions([], _, Set, Set).
add_positions([Position|Positions], Grid, Set0, Set) :-
    position_index(Grid, Position, Index),
    singleton(Index, Cell),
    Set1 is Set0 \/ Cell,
    add_positions(Positions, Grid, Set1, Set).

%!  set_positions(+Grid, +Set, -Positions:list) is det.
%
%   Positions are those of the cells of Set, in reading order.

set_positions(Grid, Set, Positions) :-
    grid_stride(Grid, Stride),
    set_indices(Set, Indices),
    indices_positions(Indices, Stride, Positions).

indices_positions([], _, []).
indices_positions([Index|Indices], Stride, [X-Y|Positions]) :-
    divmod(Index, Stride, Y, X),
    indices_positions(Indices, Stride, Positions).

%!  grown(+Grid, +Set, -Grown) is det.
%
%   Grown is Set and the cells beside it, which may be in the frame. The
%   cells above and to the left, moved down and right, are the other two.

grown(Grid, Set, Grown) :-
    grid_stride(Grid, Stride),
    Before is (Set >> Stride) \/ (Set >> 1),
    Grown is Set \/ Before \/ (Before << (Stride + 1)).

%!  grown_diagonally(+Grid, +Set, -Grown) is det.
%
%   As grown/3, with the cells that touch Set at a corner too.

grown_diagonally(Grid, Set, Grown) :-
    grid_stride(Grid, Stride),
    Wide is Set \/ (Set << 1) \/ (Set >> 1),
    Grown is Wide \/ (Wide << Stride) \/ (Wide >> Stride).

%!  flood(+Grid, +Seed, +Open, -Region) is det.
%
%   Region holds the cells connected to Seed within Open, which includes
%   Seed.

flood(Grid, Seed, Open, Region) :-
    grown(Grid, Seed, Grown),
    Next is Grown /\ Open,
    (   Next == Seed
    ->  Region = Seed
    ;   flood(Grid, Next, Open, Region)
    ).

%!  flood(+Grid, +Seed, +Open, +Steps, -Region) is det.
%
%   As flood/4, going at most Steps cells from Seed.

flood(Grid, Seed, Open, Steps, Region) :-
    (   Steps > 0,
        grown(Grid, Seed, Grown),
        Next is Grown /\ Open,
        Next \== Seed
    ->  Left is Steps - 1,
        flood(Grid, Next, Open, Left, Region)
    ;   Region = Seed
    ).

%!  flood_diagonally(+Grid, +Seed, +Open, -Region) is det.
%
%   As flood/4, also passing between cells that touch at a corner.

flood_diagonally(Grid, Seed, Open, Region) :-
    grown_diagonally(Grid, Seed, Grown),
    Next is Grown /\ Open,
    (   Next == Seed
    ->  Region = Seed
    ;   flood_diagonally(Grid, Next, Open, Region)
    ).

%!  leads_to(+Grid, +Seed, +Open, +Goal) is semidet.
%
%   A flood from Seed within Open meets a cell of Goal.

leads_to(Grid, Seed, Open, Goal) :-
    (   overlaps(Seed, Goal)
    ->  true
    ;   grown(Grid, Seed, Grown),
        Next is Grown /\ Open,
        Next \== Seed,
        leads_to(Grid, Next, Open, Goal)
    ).

%!  euler_number(+Grid, +Set, -Number) is det.
%
%   Number is the count of Set's connected regions less that of its holes.
%   By Euler's formula it is cells - adjacent pairs + 2x2 blocks.

euler_number(Grid, Set, Number) :-
    grid_stride(Grid, Stride),
    Across is Set /\ (Set >> 1),
    Number is popcount(Set) - popcount(Across)
            - popcount(Set /\ (Set >> Stride))
            + popcount(Across /\ (Across >> Stride)).
