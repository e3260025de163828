:- module(nurikabe_layout,
          [ lattice/3,                  % +Random, +Grid, -Layout
            layout_puzzle/2,            % +Layout, -Puzzle
            layout_walls/2,             % +Layout, -Walls
            layout_sizes/2,             % +Layout, -Sizes
            altered/5                   % +Random, +Area, +Layout0, ...
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../../shared/bitset',
              [cell_count/2, cell_of/2, disjoint/2, first_index/2, overlaps/2]).
:- use_module('../../shared/random', [draw/3, draw_cell/3]).
:- use_module('../connectivity', [cut_off/4]).
:- use_module('../deductions', [pool_guards/3]).
:- use_module('../grid',
              [ around/4, grid_cells/2, grid_size/3, grown/3, positions_set/3,
                region_of/4
              ]).
:- set_prolog_flag(optimise, true).

/** <module> A finished board, and small changes that keep it right

A _layout_ is layout(Grid, Walls, Islands). Each island is Clue-Cells: the
cell that shows its number, and all its cells. Every layout obeys the rules,
so the puzzle read off it has at least that solution.
*/

%!  lattice(+Random, +Grid, -Layout) is det.
%
%   Layout has a 1 in every other column of every other row.

lattice(Random, Grid, layout(Grid, Walls, Islands)) :-
    draw(Random, 2, ColumnParity),
    draw(Random, 2, RowParity),
    grid_size(Grid, Width, Height),
    findall(X-Y,
            ( between(1, Height, Y),
              Y mod 2 =:= RowParity,
              between(1, Width, X),
              X mod 2 =:= ColumnParity
            ),
            Positions),
    positions_set(Grid, Positions, Rooms),
    grid_cells(Grid, Cells),
    Walls is Cells xor Rooms,
    findall(Cell-Cell, cell_of(Rooms, Cell), Islands).

%!  layout_walls(+Layout, -Walls) is det.
%!  layout_sizes(+Layout, -Sizes:list) is det.
%!  layout_puzzle(+Layout, -Puzzle) is det.
%
%   The walls of Layout, the sizes of its islands, and its clues as a puzzle.

layout_walls(layout(_, Walls, _), Walls).

layout_sizes(layout(_, _, Islands), Sizes) :-
    maplist(island_size, Islands, Sizes).

layout_puzzle(layout(Grid, _, Islands), puzzle(Grid, Sizes, 0, 0)) :-
    maplist(island_clue, Islands, Unsorted),
    keysort(Unsorted, Sizes).

island_size(_-Cells, Size) :-
    cell_count(Cells, Size).

island_clue(Clue-Cells, Index-Size) :-
    first_index(Clue, Index),
    cell_count(Cells, Size).

%!  altered(+Random, +Area, +Layout0, -Layout, -Changed) is semidet.
%
%   Layout is Layout0 after one random change at a cell of Area: the clue of
%   its island moves there, or it flips between wall and room, alone or with
%   others nearby. Changed holds the islands affected, before and after.
%   Fails if the change would break a rule.

altered(Random, Area, Layout0, Layout, Changed) :-
    draw_cell(Random, Area, Cell),
    draw(Random, 8, Choice),
    (   Choice =:= 0
    ->  clue_moved(Cell, Layout0, Layout, Changed)
    ;   Layout0 = layout(Grid, _, _),
        Others is Choice // 2,
        cluster(Others, Random, Grid, Cell, Flips),
        flipped(Random, Flips, Layout0, Layout, Changed)
    ).

cluster(Count, Random, Grid, Cells0, Cells) :-
    (   Count =:= 0
    ->  Cells = Cells0
    ;   around(Grid, Cells0, 1, Near),
        draw_cell(Random, Near, Cell),
        Cells1 is Cells0 \/ Cell,
        Left is Count - 1,
        cluster(Left, Random, Grid, Cells1, Cells)
    ).

clue_moved(Cell, layout(Grid, Walls, Islands0), Layout, Island) :-
    disjoint(Cell, Walls),
    lifted(Islands0, Cell, Others, 0-0, Clue-Island),
    Clue =\= Cell,
    Layout = layout(Grid, Walls, [Cell-Island|Others]).

flipped(Random, Flips, layout(Grid, Walls0, Islands0), Layout, Changed) :-
    Walls is Walls0 xor Flips,
    Walls =\= 0,
    pool_guards(Grid, Walls, Guards),
    disjoint(Guards, Walls),
    grid_cells(Grid, Cells),
    Rooms is Cells xor Walls,
    cut_off(Grid, Rooms, Walls, _),
    grown(Grid, Flips, Touched),
    lifted(Islands0, Touched, Others, 0-0, Clues-Lifted),
    Changed is Lifted \/ Flips,
    findall(Clue-Island,
            ( region_of(Grid, Rooms, Changed, Island),
              clue_for(Random, Island, Clues, Clue)
            ),
            Islands,
            Others),
    Layout = layout(Grid, Walls, Islands).

%   lifted(+Islands, +Area, -Others, +Union0, -Union) is det.
%
%   Union is Clues-Cells for all the islands that overlap Area.

lifted([], _, [], Union, Union).
lifted([Clue-Island|Islands], Area, Others, Clues0-Cells0, Union) :-
    (   overlaps(Island, Area)
    ->  Clues is Clues0 \/ Clue,
        Cells is Cells0 \/ Island,
        lifted(Islands, Area, Others, Clues-Cells, Union)
    ;   Others = [Clue-Island|Rest],
        lifted(Islands, Area, Rest, Clues0-Cells0, Union)
    ).

clue_for(Random, Island, OldClues, Clue) :-
    Kept is Island /\ OldClues,
    (   Kept =:= 0
    ->  draw_cell(Random, Island, Clue)
    ;   draw_cell(Random, Kept, Clue)
    ).
