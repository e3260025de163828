:- module(nurikabe_distant,
          [ distant_deduction/4,        % +Sheet, -Kind, -Cells, -Reason
            distant_contradiction/2     % +Sheet, -Reason
          ]).
:- use_module(library(apply), [foldl/4, include/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../../shared/bitset',
              [cell_count/2, disjoint/2, overlaps/2, without/3]).
:- use_module('../deductions', [bottlenecks/6, reach/6]).
:- use_module('../grid', [flood/4, grown/3]).
:- use_module('../connectivity', [cut_off/4, wall_links/4]).
:- use_module('../shapes', [cell_of/2, region_of/4]).
:- use_module(sheet,
              [ island_clue/3, island_core/2, island_reach/2, missing/2,
                sheet_grid/2, sheet_islands/2, sheet_rooms/2, sheet_strays/2,
                sheet_unknown/2, sheet_walls/2, sheet_window/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The medium rules: reach and connectivity

These follow paths across the board. They need a sheet that has just been
surveyed. The pictures are read as in local.pl.
*/

%!  distant_deduction(+Sheet, -Kind, -Cells, -Reason) is nondet.
%
%   As local_deduction/4.

%   A cell that no island can get to is a wall.
%
%       2 . * *

distant_deduction(Sheet, wall, Patch, unreachable) :-
    sheet_grid(Sheet, Grid),
    sheet_unknown(Sheet, Unknown),
    out_of_reach(Sheet, Unknown, Cells),
    region_of(Grid, Cells, Cells, Patch).

%   An island that has just enough space fills it.
%
%       3 * X
%       * X .

distant_deduction(Sheet, room, Cells, exact_fit(Island)) :-
    sheet_islands(Sheet, Islands),
    member(Island, Islands),
    island_clue(Island, _, Size),
    island_reach(Island, Reach),
    cell_count(Reach, Size),
    sheet_unknown(Sheet, Unknown),
    Cells is Reach /\ Unknown.

%   The only link between two walls is a wall.
%
%       ` ` ` ` `
%       X . * . X
%       . . ` . .

distant_deduction(Sheet, wall, Link, wall_link) :-
    sheet_grid(Sheet, Grid),
    sheet_rooms(Sheet, Rooms),
    sheet_walls(Sheet, Walls),
    wall_links(Grid, Rooms, Walls, Links),
    cell_of(Links, Link).

%   A cell that rooms part from the walls is a room.
%
%       * ` X
%       ` . X

distant_deduction(Sheet, room, Patch, no_wall_access) :-
    sheet_grid(Sheet, Grid),
    sheet_rooms(Sheet, Rooms),
    sheet_walls(Sheet, Walls),
    Walls =\= 0,
    cut_off(Grid, Rooms, Walls, Cells),
    region_of(Grid, Cells, Cells, Patch).

%   An island takes an exit without which it would have too little space.
%
%       X X X X X
%       X . 4 * .
%       X X X X .

distant_deduction(Sheet, room, Exit, bottleneck(Island)) :-
    sheet_grid(Sheet, Grid),
    sheet_islands(Sheet, Islands),
    member(Island, Islands),
    missing(Island, Missing),
    Missing > 1,
    island_clue(Island, _, Size),
    island_core(Island, Core),
    island_reach(Island, Reach),
    bottlenecks(Grid, Size, Core, Core, Reach, Exits),
    cell_of(Exits, Exit).

%   One island alone can get to a stray, and all its ways there, within the
%   cells that it lacks, pass one cell. We try the cells at either end.
%
%       4 * * `
%       . . . .

distant_deduction(Sheet, room, Cell, only_route(Island, Room)) :-
    sheet_grid(Sheet, Grid),
    sheet_strays(Sheet, Strays),
    sheet_window(Sheet, Window),
    sheet_unknown(Sheet, Unknown),
    sheet_islands(Sheet, Islands),
    Rooms is Strays /\ Window,
    cell_of(Rooms, Room),
    include(reaches(Room), Islands, [Island]),
    island_clue(Island, _, Size),
    island_core(Island, Core),
    island_reach(Island, Reach),
    flood(Grid, Room, Strays, Stray),
    grown(Grid, Core \/ Stray, Ends),
    Cells is Ends /\ Reach /\ Unknown,
    cell_of(Cells, Cell),
    Detour is Reach xor Cell,
    reach(Grid, Size, Core, Core, Detour, Reached),
    disjoint(Reached, Room).

%!  distant_contradiction(+Sheet, -Reason) is nondet.
%
%   The marks cannot be completed, for Reason.

distant_contradiction(Sheet, orphan(Room)) :-
    sheet_strays(Sheet, Strays),
    out_of_reach(Sheet, Strays, Rooms),
    cell_of(Rooms, Room).
distant_contradiction(Sheet, cramped(Island)) :-
    sheet_islands(Sheet, Islands),
    member(Island, Islands),
    island_clue(Island, _, Size),
    integer(Size),
    island_reach(Island, Reach),
    popcount(Reach) < Size.
distant_contradiction(Sheet, parted) :-
    sheet_grid(Sheet, Grid),
    sheet_rooms(Sheet, Rooms),
    sheet_walls(Sheet, Walls),
    Walls =\= 0,
    \+ cut_off(Grid, Rooms, Walls, _).

out_of_reach(Sheet, Among, Cells) :-
    sheet_islands(Sheet, Islands),
    sheet_window(Sheet, Window),
    foldl(add_reach, Islands, 0, Reached),
    without(Among /\ Window, Reached, Cells).

add_reach(Island, Reached0, Reached) :-
    island_reach(Island, Reach),
    Reached is Reached0 \/ Reach.

reaches(Cell, Island) :-
    island_reach(Island, Reach),
    overlaps(Reach, Cell).
