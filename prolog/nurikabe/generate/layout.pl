:- module(nurikabe_layout,
          [ lattice/3,                  % +Random, +Grid, -Layout
            layout_puzzle/2,            % +Layout, -Puzzle
            layout_puzzle/3,            % +Layout, +Area, -Puzzle
            layout_grid/2,              % +Layout, -Grid
            layout_walls/2,             % +Layout, -Walls
            layout_census/2,            % +Layout, -Census
            altered/6,                  % +Random, +Symmetry, +Area, ...
            symmetric/5                 % +Random, +Symmetry, +Layout0, ...
          ]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, disjoint/2, first_cell/2,
                first_index/2, overlaps/2, without/3
              ]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../../shared/random', [draw/3, draw_cell/3]).
:- use_module('../grid',
              [ blocks/3, connects/3, flood/4, grid_cells/2, grid_size/3,
                grown/3, grown_diagonally/3, positions_set/3
              ]).
:- use_module(sizes, [counted/4]).
:- use_module(symmetry, [image/4, matched/6]).
:- set_prolog_flag(optimise, true).

/** <module> A finished board, and small changes that keep it right

A _layout_ is layout(Grid, Walls, Islands, Census), with the census of
sizes.pl. Each island is island(Size, Clue, Cells), where Clue is the cell
that shows its number. Every layout obeys the rules, so the puzzle read off it
has at least that solution.
*/

%!  lattice(+Random, +Grid, -Layout) is det.
%
%   Layout has a 1 in every other column of every other row.

lattice(Random, Grid, layout(Grid, Walls, Islands, [Count])) :-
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
    cell_count(Rooms, Count),
    findall(island(1, Cell, Cell), cell_of(Rooms, Cell), Islands).

%!  layout_grid(+Layout, -Grid) is det.
%!  layout_walls(+Layout, -Walls) is det.
%!  layout_census(+Layout, -Census:list) is det.

:- fields(layout(grid, walls, islands, census)).

%!  layout_puzzle(+Layout, -Puzzle) is det.
%!  layout_puzzle(+Layout, +Area, -Puzzle) is det.
%
%   Puzzle has the clues of Layout, or of its islands that overlap Area.

layout_puzzle(layout(Grid, _, Islands, _), puzzle(Grid, Sizes, 0, 0)) :-
    clues(Islands, Unsorted),
    keysort(Unsorted, Sizes).

layout_puzzle(layout(Grid, Walls, Islands, _), Area, Puzzle) :-
    without(Area, Walls, Rooms),
    lifted(Islands, Rooms, Near, _),
    layout_puzzle(layout(Grid, Walls, Near, _), Puzzle).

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
    ;   layout_grid(Layout0, Grid),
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

symmetric(Random, Symmetry, layout(Grid, Walls, Islands0, Census),
          layout(Grid, Walls, Islands, Census), Odd) :-
    (   Symmetry == any
    ->  Islands = Islands0,
        Odd = 0
    ;   matched(Random, Symmetry, Grid, Islands0, Islands, Odd)
    ).

cluster(Count, Random, Grid, Cells0, Cells) :-
    (   Count =:= 0
    ->  Cells = Cells0
    ;   grid_cells(Grid, All),
        grown_diagonally(Grid, Cells0, Grown),
        Near is Grown /\ All,
        draw_cell(Random, Near, Cell),
        Cells1 is Cells0 \/ Cell,
        Left is Count - 1,
        cluster(Left, Random, Grid, Cells1, Cells)
    ).

clue_moved(Cell, layout(Grid, Walls, Islands0, Census), Layout, Island) :-
    disjoint(Cell, Walls),
    lifted(Islands0, Cell, [island(Size, Clue, Island)], Others),
    Clue =\= Cell,
    Layout = layout(Grid, Walls, [island(Size, Cell, Island)|Others], Census).

flipped(Random, Flips, layout(Grid, Walls0, Islands0, Census0),
        layout(Grid, Walls, Islands, Census), Changed) :-
    Walls is Walls0 xor Flips,
    Walls \== 0,
    blocks(Grid, Walls, Pools),
    Pools == 0,
    grown(Grid, Flips, Touched),
    overlaps(Touched, Walls0),
    Ends is Touched /\ Walls,
    connects(Grid, Walls, Ends),
    grid_cells(Grid, Cells),
    without(Touched /\ Cells, Walls0, TouchedRooms),
    lifted(Islands0, TouchedRooms, Lifted, Others),
    dissolved(Lifted, 0, Clues, Flips, Changed, Census0, Census1),
    without(Changed, Walls, Rooms),
    formed(Rooms, Random, Grid, Clues, Islands, Others, Census1, Census).

%   lifted(+Islands, +Rooms, -Lifted, -Others) is det.
%
%   Lifted are the islands that hold Rooms. Others keep their order.

lifted(Islands, Rooms, Lifted, Others) :-
    (   Rooms == 0
    ->  Lifted = [],
        Others = Islands
    ;   Islands = [Island|Later],
        Island = island(_, _, Own),
        (   disjoint(Own, Rooms)
        ->  Others = [Island|Rest],
            lifted(Later, Rooms, Lifted, Rest)
        ;   Lifted = [Island|Rest],
            without(Rooms, Own, Left),
            lifted(Later, Left, Rest, Others)
        )
    ).

dissolved([], Clues, Clues, Cells, Cells, Census, Census).
dissolved([island(Size, Clue, Own)|Islands], Clues0, Clues, Cells0, Cells,
          Census0, Census) :-
    Clues1 is Clues0 \/ Clue,
    Cells1 is Cells0 \/ Own,
    counted(-1, Size, Census0, Census1),
    dissolved(Islands, Clues1, Clues, Cells1, Cells, Census1, Census).

%   Islands are the regions of Rooms, and then the Others.

formed(Rooms, Random, Grid, OldClues, Islands, Others, Census0, Census) :-
    (   Rooms == 0
    ->  Islands = Others,
        Census = Census0
    ;   first_cell(Rooms, Seed),
        flood(Grid, Seed, Rooms, Own),
        cell_count(Own, Size),
        clue_for(Random, Own, OldClues, Clue),
        Islands = [island(Size, Clue, Own)|Later],
        counted(1, Size, Census0, Census1),
        Left is Rooms xor Own,
        formed(Left, Random, Grid, OldClues, Later, Others, Census1, Census)
    ).

clue_for(Random, Island, OldClues, Clue) :-
    Kept is Island /\ OldClues,
    (   Kept =:= 0
    ->  draw_cell(Random, Island, Clue)
    ;   draw_cell(Random, Kept, Clue)
    ).
