:- module(nurikabe_layout,
          [ lattice/3,                  % +Random, +Grid, -Layout
            layout_puzzle/2,            % +Layout, -Puzzle
            layout_walls/2,             % +Layout, -Walls
            layout_islands/2,           % +Layout, -Islands
            altered/6,                  % +Random, +Symmetry, +Area, ...
            symmetric/5                 % +Random, +Symmetry, +Layout0, ...
          ]).
:- use_module('../../shared/bitset',
              [cell_count/2, cell_of/2, disjoint/2, first_index/2, overlaps/2]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../../shared/random', [draw/3, draw_cell/3]).
:- use_module('../deductions', [pool_guards/3]).
:- use_module('../grid',
              [ around/4, connects/3, grid_cells/2, grid_size/3, grown/3,
                positions_set/3, region_of/4
              ]).
:- use_module(symmetry, [image/4, matched/6]).
:- set_prolog_flag(optimise, true).

/** <module> A finished board, and small changes that keep it right

A _layout_ is layout(Grid, Walls, Islands). Each island is
island(Size, Clue, Cells), where Clue is the cell that shows its number. Every
layout obeys the rules, so the puzzle read off it has at least that solution.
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
    findall(island(1, Cell, Cell), cell_of(Rooms, Cell), Islands).

%!  layout_walls(+Layout, -Walls) is det.
%!  layout_islands(+Layout, -Islands:list) is det.

:- fields(layout(grid, walls, islands)).

%!  layout_puzzle(+Layout, -Puzzle) is det.
%
%   Puzzle has the clues of Layout.

layout_puzzle(layout(Grid, _, Islands), puzzle(Grid, Sizes, 0, 0)) :-
    clues(Islands, Unsorted),
    keysort(Unsorted, Sizes).

clues([], []).
clues([island(Size, Clue, _)|Islands], [Index-Size|Sizes]) :-
    first_index(Clue, Index),
    clues(Islands, Sizes).

%!  altered(+Random, +Symmetry, +Area, +Layout0, -Layout,
%!          -Changed) is semidet.
%
%   Layout is Layout0 after one random change at a cell of Area: the clue of
%   its island moves there, or it flips between wall and room, alone or with
%   others nearby, and perhaps with their images. Changed holds the islands
%   affected, before and after. Fails if the change would break a rule.

altered(Random, Symmetry, Area, Layout0, Layout, Changed) :-
    draw_cell(Random, Area, Cell),
    draw(Random, 8, Choice),
    (   Choice =:= 0
    ->  clue_moved(Cell, Layout0, Layout, Changed)
    ;   Layout0 = layout(Grid, _, _),
        Others is Choice // 2,
        cluster(Others, Random, Grid, Cell, Cluster),
        (   Symmetry \== any,
            draw(Random, 4, 0)
        ->  image(Symmetry, Grid, Cluster, Image),
            Flips is Cluster \/ Image
        ;   Flips = Cluster
        ),
        flipped(Random, Flips, Layout0, Layout, Changed)
    ).

%!  symmetric(+Random, +Symmetry, +Layout0, -Layout, -Odd) is det.
%
%   Layout has clues moved so that all but Odd of them have Symmetry.

symmetric(Random, Symmetry, layout(Grid, Walls, Islands0),
          layout(Grid, Walls, Islands), Odd) :-
    (   Symmetry == any
    ->  Islands = Islands0,
        Odd = 0
    ;   matched(Random, Symmetry, Grid, Islands0, Islands, Odd)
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
    cell_count(Island, Size),
    Layout = layout(Grid, Walls, [island(Size, Cell, Island)|Others]).

flipped(Random, Flips, layout(Grid, Walls0, Islands0), Layout, Changed) :-
    Walls is Walls0 xor Flips,
    Walls =\= 0,
    pool_guards(Grid, Walls, Guards),
    disjoint(Guards, Walls),
    grid_cells(Grid, Cells),
    Rooms is Cells xor Walls,
    grown(Grid, Flips, Touched),
    overlaps(Touched, Walls0),
    Ends is Touched /\ Walls,
    connects(Grid, Walls, Ends),
    lifted(Islands0, Touched, Others, 0-0, Clues-Lifted),
    Changed is Lifted \/ Flips,
    findall(island(Size, Clue, Island),
            ( region_of(Grid, Rooms, Changed, Island),
              cell_count(Island, Size),
              clue_for(Random, Island, Clues, Clue)
            ),
            Islands,
            Others),
    Layout = layout(Grid, Walls, Islands).

%   lifted(+Islands, +Area, -Others, +Union0, -Union) is det.
%
%   Union is Clues-Cells for all the islands that overlap Area.

lifted([], _, [], Union, Union).
lifted([Island|Islands], Area, Others, Union0, Union) :-
    Island = island(_, Clue, Own),
    (   overlaps(Own, Area)
    ->  Union0 = Clues0-Cells0,
        Clues is Clues0 \/ Clue,
        Cells is Cells0 \/ Own,
        lifted(Islands, Area, Others, Clues-Cells, Union)
    ;   Others = [Island|Rest],
        lifted(Islands, Area, Rest, Union0, Union)
    ).

clue_for(Random, Island, OldClues, Clue) :-
    Kept is Island /\ OldClues,
    (   Kept =:= 0
    ->  draw_cell(Random, Island, Clue)
    ;   draw_cell(Random, Kept, Clue)
    ).
