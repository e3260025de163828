:- module(nurikabe_local,
          [ local_deduction/4,          % +Sheet, -Kind, -Cells, -Reason
            local_contradiction/2       % +Sheet, -Reason
          ]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, disjoint/2, overlaps/2, single_cell/1, within/2,
                without/3
              ]).
:- use_module('../deductions', [pool_guards/3, sole_exit/4]).
:- use_module('../grid', [flood/4, grown/3]).
:- use_module('../shapes',
              [beside/3, beside_two/3, block_of/3, cell_of/2, region_of/4]).
:- use_module(sheet,
              [ island_core/2, island_exits/2, missing/2, sheet_clues/2,
                sheet_grid/2, sheet_islands/2, sheet_rooms/2, sheet_strays/2,
                sheet_unknown/2, sheet_walls/2, sheet_window/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The easy rules: one region and the cells beside it

In the pictures X is a wall, ` a room, . an unknown cell and * the cell that
the rule decides. wording.pl puts each Reason into words.
*/

%!  local_deduction(+Sheet, -Kind, -Cells, -Reason) is nondet.
%
%   The unknown Cells are of Kind `wall` or `room`, for Reason. The clauses
%   stand in order of simplicity. Cells may be empty, and holds good only
%   within the sheet's window.

%   An island that has all its cells is walled in.
%
%       * * .
%       2 ` *

local_deduction(Sheet, wall, Exits, complete_island(Island)) :-
    island(Sheet, Island),
    missing(Island, 0),
    island_exits(Island, Exits).

%   A room between two islands would join them.
%
%       2 * 3

local_deduction(Sheet, wall, Cells, between_islands(One, Other)) :-
    sheet_islands(Sheet, Islands),
    shared_exits(Islands, 0, 0, Shared),
    Shared =\= 0,
    append(_, [One|Later], Islands),
    island_exits(One, Exits),
    overlaps(Exits, Shared),
    member(Other, Later),
    island_exits(Other, OtherExits),
    Cells is Exits /\ OtherExits,
    Cells =\= 0.

%   An island that has to grow takes its only exit.
%
%       X X
%       3 *
%       X X

local_deduction(Sheet, room, Exit, island_exit(Island)) :-
    island(Sheet, Island),
    island_exits(Island, Exit),
    single_cell(Exit),
    missing(Island, Missing),
    Missing > 0.

%   A fourth wall would make a pool.
%
%       X X
%       X *

local_deduction(Sheet, room, Cell, pool(Block)) :-
    sheet_unknown(Sheet, Unknown),
    pool_at(Sheet, Unknown, Cell, Block).

%   A room with walls on all sides would have no clue.
%
%       . X .
%       X * X
%       . X .

local_deduction(Sheet, wall, Cell, enclosed_cell) :-
    sheet_grid(Sheet, Grid),
    sheet_unknown(Sheet, Unknown),
    sheet_rooms(Sheet, Rooms),
    Open is Unknown \/ Rooms,
    beside(Grid, Open, Accessible),
    without(Unknown, Accessible, Enclosed),
    cell_of(Enclosed, Cell).

%   A wall takes its only exit, if there is another wall to get to.
%
%       ` X *
%       ` ` .

local_deduction(Sheet, wall, Exit, wall_exit(Wall)) :-
    tight_wall(Sheet, Wall),
    only_exit(Sheet, Wall, Exit).

%   A stray takes its only exit, to get to a clue.

local_deduction(Sheet, room, Exit, room_exit(Stray)) :-
    stray(Sheet, Stray),
    only_exit(Sheet, Stray, Exit).

%   An island lacks one cell and has two exits. Whichever it takes, a cell
%   beside both will then border a complete island.
%
%       X X X
%       X 2 .
%       X . *

local_deduction(Sheet, wall, Cell, either_exit(Island)) :-
    island(Sheet, Island),
    missing(Island, 1),
    island_exits(Island, Exits),
    cell_count(Exits, 2),
    sheet_grid(Sheet, Grid),
    sheet_unknown(Sheet, Unknown),
    beside_two(Grid, Exits, Beside),
    Cell is Beside /\ Unknown.

%   An exit would join an island to more strays than it has space for.
%
%       3 * ` `

local_deduction(Sheet, wall, Exit, too_big(Island, Joined)) :-
    sheet_strays(Sheet, Strays),
    Strays =\= 0,
    sheet_grid(Sheet, Grid),
    beside(Grid, Strays, BesideStrays),
    island(Sheet, Island),
    island_exits(Island, Exits),
    Links is Exits /\ BesideStrays,
    cell_of(Links, Exit),
    Open is Strays \/ Exit,
    flood(Grid, Exit, Open, Gained),
    missing(Island, Missing),
    popcount(Gained) > Missing,
    Joined is Gained xor Exit.

%!  local_contradiction(+Sheet, -Reason) is nondet.
%
%   The marks already break a rule of the puzzle, for Reason.

local_contradiction(Sheet, full_pool(Block)) :-
    sheet_walls(Sheet, Walls),
    pool_at(Sheet, Walls, _, Block).
local_contradiction(Sheet, Reason) :-
    sheet_clues(Sheet, Clues),
    island(Sheet, Island),
    island_core(Island, Core),
    (   popcount(Core /\ Clues) > 1
    ->  Joined is Core /\ Clues,
        Reason = joined(Joined, Core)
    ;   missing(Island, Missing),
        (   Missing < 0
        ->  Reason = overgrown(Island)
        ;   island_exits(Island, 0),
            Reason = stunted(Island)
        )
    ).
local_contradiction(Sheet, shut_in(Stray)) :-
    stray(Sheet, Stray),
    no_exit(Sheet, Stray).
local_contradiction(Sheet, parted) :-
    tight_wall(Sheet, Wall),
    no_exit(Sheet, Wall).

island(Sheet, Island) :-
    sheet_islands(Sheet, Islands),
    member(Island, Islands).

stray(Sheet, Stray) :-
    sheet_grid(Sheet, Grid),
    sheet_strays(Sheet, Strays),
    sheet_window(Sheet, Window),
    region_of(Grid, Strays, Window, Stray).

shared_exits([], _, Shared, Shared).
shared_exits([Island|Islands], Seen0, Shared0, Shared) :-
    island_exits(Island, Exits),
    Shared1 is Shared0 \/ (Seen0 /\ Exits),
    Seen is Seen0 \/ Exits,
    shared_exits(Islands, Seen, Shared1, Shared).

%   pool_at(+Sheet, +Among, -Cell, -Block) is nondet.
%
%   Cell is one of Among, and the other three cells of Block are walls.

pool_at(Sheet, Among, Cell, Block) :-
    sheet_grid(Sheet, Grid),
    sheet_walls(Sheet, Walls),
    pool_guards(Grid, Walls, Guards),
    Cells is Guards /\ Among,
    cell_of(Cells, Cell),
    once(( block_of(Grid, Cell, Block),
           within(Block, Walls \/ Cell)
         )).

%   tight_wall(+Sheet, -Wall) is nondet.
%
%   Wall is a region of walls, not the only one, that may be short of exits.
%   One flood rules out all those in which a single cell has two.

tight_wall(Sheet, Wall) :-
    sheet_grid(Sheet, Grid),
    sheet_walls(Sheet, Walls),
    sheet_unknown(Sheet, Unknown),
    sheet_window(Sheet, Window),
    beside_two(Grid, Unknown, Beside),
    Roomy is Beside /\ Walls,
    flood(Grid, Roomy, Walls, Safe),
    Tight is Walls xor Safe,
    region_of(Grid, Tight, Window, Wall),
    Wall =\= Walls.

only_exit(Sheet, Region, Exit) :-
    sheet_grid(Sheet, Grid),
    sheet_unknown(Sheet, Unknown),
    Open is Unknown \/ Region,
    sole_exit(Grid, Region, Open, Exit).

no_exit(Sheet, Region) :-
    sheet_grid(Sheet, Grid),
    sheet_unknown(Sheet, Unknown),
    grown(Grid, Region, Grown),
    disjoint(Grown, Unknown).
