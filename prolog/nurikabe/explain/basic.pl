:- module(nurikabe_basic,
          [ island_rule/7,              % ?Sweep, +Island, +Grid, +Focus, ...
            board_rule/5,               % +Rule, +Board, +Focus, -Kind, -Found
            basic_contradiction/5       % ?Level, ?Sweep, +Board, +Islands, ...
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, first_cell/2, first_index/2,
                overlaps/2, take_cell/3, within/2, without/3
              ]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../deductions', [bottlenecks/6, pool_guards/3, reach/6]).
:- use_module('../grid',
              [ beside/3, beside_two/3, blocks/3, flood/4, grown/3, region_of/4
              ]).
:- use_module(paper_board,
              [ board_clues/2, board_exits/3, board_grid/2, board_islands/2,
                board_links/3, board_reach/3, board_rooms/2, board_strays/2,
                board_unknown/2, board_walls/2, board_window/2, island_core/2,
                island_exits/2, island_reach/2, island_size/2, missing/2,
                with_strays/3
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The easy and medium rules

An easy rule looks at one region and the cells beside it. A medium rule
follows paths across the board. reasoning.pl lists them, and groups them in
_sweeps_ by what they read of the board. wording.pl puts each Reason into words.

A rule may name cells that are marked already, and holds good only within the
board's window. The _focus_ saves it vain work: it need find only the walls and
rooms listed there, and look only at the walls in `near`.

In the pictures X is a wall, ` a room, . an unknown cell and * the cell that
the rule decides.
*/

:- fields(focus(near, walls, rooms)).

%!  island_rule(?Sweep, +Island, +Grid, +Focus, -Kind, -Cells,
%!              ?Reason) is nondet.
%
%   Cells are of Kind `wall` or `room`, for a Reason that concerns Island alone.
%   A sweep takes only the first of its rules that applies to an island.

%   An island that has all its cells is walled in.
%
%       * * .
%       2 ` *

island_rule(exits, Island, _, _, wall, Exits, complete_island(Island)) :-
    missing(Island, 0),
    island_exits(Island, Exits).

%   An island that has to grow takes its only exit.
%
%       X X
%       3 *
%       X X

island_rule(exits, Island, _, _, room, Exit, island_exit(Island)) :-
    island_exits(Island, Exit),
    cell_count(Exit, 1),
    missing(Island, Missing),
    Missing > 0.

%   An island lacks one cell and has two exits. Whichever it takes, a cell
%   beside both will then border a complete island.
%
%       X X X
%       X 2 .
%       X . *

island_rule(exits, Island, Grid, _, wall, Cells, either_exit(Island)) :-
    missing(Island, 1),
    island_exits(Island, Exits),
    cell_count(Exits, 2),
    beside_two(Grid, Exits, Cells).

%   An island that has just enough space fills it.
%
%       3 * X
%       * X .

island_rule(reach, Island, _, _, room, Reach, exact_fit(Island)) :-
    island_size(Island, Size),
    island_reach(Island, Reach),
    cell_count(Reach, Size).

%   An island takes an exit without which it would have too little space.
%
%       X X X X X
%       X . 4 * .
%       X X X X .

island_rule(reach, Island, Grid, Focus, room, Cells, bottleneck(Island)) :-
    missing(Island, Missing),
    Missing > 1,
    island_exits(Island, Exits),
    popcount(Exits) =< Missing,
    focus_rooms(Focus, Wanted),
    overlaps(Exits, Wanted),
    island_size(Island, Size),
    island_core(Island, Core),
    island_reach(Island, Reach),
    bottlenecks(Grid, Size, Core, Core, Reach, Cells).

%!  board_rule(+Rule, +Board, +Focus, -Kind, -Found:list) is semidet.
%
%   Found has Cells-Reason for each place where Rule shows Cells to be of Kind.

%   A room between two islands would join them.
%
%       2 * 3

board_rule(between_islands, Board, _, wall, [Shared-between_islands(_, _)]) :-
    board_exits(Board, _, Shared).

%   A fourth wall would make a pool.
%
%       X X
%       X *

board_rule(pool, Board, _, room, [Guards-pool]) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    pool_guards(Grid, Walls, Guards).

%   A room with walls on all sides would have no clue.
%
%       . X .
%       X * X
%       . X .

board_rule(enclosed_cell, Board, _, wall, [Enclosed-enclosed_cell]) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    board_rooms(Board, Rooms),
    Open is Unknown \/ Rooms,
    beside(Grid, Open, Accessible),
    without(Unknown, Accessible, Enclosed).

%   A wall takes its only exit, if there is another wall to get to.
%
%       ` X *
%       ` ` .

board_rule(wall_exit, Board, Focus, wall, Found) :-
    board_walls(Board, Walls),
    focus_near(Focus, Near),
    focus_walls(Focus, Wanted),
    only_exits(Board, wall_exit, Walls, Near, Wanted, Found),
    Found = [_-wall_exit(Wall)|_],
    Wall =\= Walls.

%   A stray takes its only exit, to get to a clue.

board_rule(room_exit, Board, Focus, room, Found) :-
    board_strays(Board, Strays),
    Strays \== 0,
    focus_rooms(Focus, Wanted),
    only_exits(Board, room_exit, Strays, Strays, Wanted, Found).

%   An exit would join an island to more strays than it has space for.
%
%       3 * ` `

board_rule(too_big, Board, Focus, wall, Found) :-
    board_strays(Board, Strays),
    Strays \== 0,
    board_grid(Board, Grid),
    board_exits(Board, Exits, _),
    focus_walls(Focus, Wanted),
    beside(Grid, Strays, BesideStrays),
    Links is BesideStrays /\ Exits /\ Wanted,
    Links \== 0,
    findall(Exit-Reason, too_big(Board, Links, Exit, Reason), Found).

%   A cell that no island can get to is a wall.
%
%       2 . * *

board_rule(unreachable, Board, _, wall, [Cells-unreachable]) :-
    board_unknown(Board, Unknown),
    out_of_reach(Board, Unknown, Cells).

%   The only link between two walls is a wall.
%
%       ` ` ` ` `
%       X . * . X
%       . . ` . .

board_rule(wall_link, Board, _, wall, [Links-wall_link]) :-
    board_links(Board, Links, _).

%   A cell that rooms part from the walls is a room.
%
%       * ` X
%       ` . X

board_rule(no_wall_access, Board, _, room, [CutOff-no_wall_access]) :-
    board_links(Board, _, CutOff).

%   One island alone can get to a stray, and all its ways there, within the
%   cells that it lacks, pass one cell. We try the cells at either end.
%
%       4 * * `
%       . . . .

board_rule(only_route, Board, Focus, room, Found) :-
    board_strays(Board, Strays),
    board_window(Board, Window),
    board_reach(Board, _, Shared),
    without(Strays /\ Window, Shared, Sole),
    Sole \== 0,
    focus_rooms(Focus, Wanted),
    findall(Room-(Cell-only_route(Island, Room)),
            only_route(Board, Sole, Wanted, Island, Room, Cell),
            Routes),
    by_key(Routes, Found).

by_key(Pairs, Values) :-
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Values).

too_big(Board, Links, Exit, too_big(Island, Joined)) :-
    board_islands(Board, Islands),
    member(Island, Islands),
    island_exits(Island, Exits),
    overlaps(Exits, Links),
    cell_of(Exits /\ Links, Exit),
    with_strays(Board, Exit, Gained),
    missing(Island, Missing),
    popcount(Gained) > Missing,
    Joined is Gained xor Exit.

only_route(Board, Sole, Wanted, Island, Room, Cell) :-
    board_islands(Board, Islands),
    member(Island, Islands),
    island_reach(Island, Reach),
    overlaps(Reach, Sole),
    Goals is Sole /\ Reach,
    board_grid(Board, Grid),
    island_size(Island, Size),
    island_core(Island, Core),
    with_strays(Board, Goals, Strays),
    grown(Grid, Core \/ Strays, Ends),
    cell_of(Ends /\ Reach /\ Wanted, Cell),
    Detour is Reach xor Cell,
    reach(Grid, Size, Core, Core, Detour, Reached),
    without(Goals, Reached, Missed),
    Missed \== 0,
    island_exits(Island, Exits),
    (   overlaps(Cell, Exits)
    ->  first_cell(Missed, Room)
    ;   with_strays(Board, Cell, Joined),
        take_cell(Missed /\ Joined, Room, _)
    ).

out_of_reach(Board, Among, Cells) :-
    board_window(Board, Window),
    board_reach(Board, Reached, _),
    without(Among /\ Window, Reached, Cells).

%   only_exits(+Board, +Rule, +Set, +Near, +Wanted, -Found) is semidet.
%
%   Found has Exit-Rule(Region) for each region of Set in the window whose only
%   Exit is one of Wanted, beside a cell of it in Near. A region is _safe_ if
%   one of its cells has two exits or an unwanted one. That saves most floods.

only_exits(Board, Rule, Set, Near, Wanted, Found) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    beside(Grid, Wanted, Beside),
    Suspects is Beside /\ Set /\ Near,
    Suspects \== 0,
    beside_two(Grid, Unknown, Roomy),
    \+ within(Suspects, Roomy),
    Unwanted is Unknown xor Wanted,
    beside(Grid, Unwanted, Vain),
    Sure is (Roomy \/ Vain) /\ Set,
    grown(Grid, Sure, Safe),
    without(Suspects, Safe, Seeds),
    Stops is Unknown \/ (Safe /\ Set),
    hemmed_in(Seeds, Board, Rule, Set, Stops, Regions),
    Regions \== [],
    by_key(Regions, Found).

hemmed_in(Seeds, Board, Rule, Set, Stops0, Regions) :-
    (   Seeds == 0
    ->  Regions = []
    ;   board_grid(Board, Grid),
        board_window(Board, Window),
        first_cell(Seeds, Seed),
        explored(Grid, Set, Stops0, Seed, Seen, Exit),
        (   Exit \== 0,
            overlaps(Seen, Window)
        ->  first_index(Seen /\ Window, First),
            Reason =.. [Rule, Seen],
            Regions = [First-(Exit-Reason)|Others]
        ;   Regions = Others
        ),
        Stops is Stops0 \/ Seen,
        without(Seeds, Seen, Left),
        hemmed_in(Left, Board, Rule, Set, Stops, Others)
    ).

%   Seed has one exit. Flood from it until we meet a second of Stops: another
%   exit, or a safe cell.

explored(Grid, Set, Stops, Seed, Seen, Exit) :-
    grown(Grid, Seed, Grown),
    Wider is Grown /\ Set,
    (   popcount(Grown /\ Stops) > 1
    ->  Seen = Wider,
        Exit = 0
    ;   Wider == Seed
    ->  Seen = Seed,
        Exit is Grown /\ Stops
    ;   explored(Grid, Set, Stops, Wider, Seen, Exit)
    ).

%!  basic_contradiction(?Level, ?Sweep, +Board, +Islands, -Reason) is nondet.
%
%   The marks cannot be completed, for Reason. Only Islands need be looked at.
%   A reason of no Sweep is just a simpler way to say what a medium one would.

basic_contradiction(easy, exits, Board, _, full_pool(Corners)) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    blocks(Grid, Walls, Corners),
    Corners =\= 0.
basic_contradiction(easy, exits, Board, Islands, Reason) :-
    board_clues(Board, Clues),
    member(Island, Islands),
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
basic_contradiction(easy, none, Board, _, shut_in(Stray)) :-
    board_strays(Board, Strays),
    no_exit(Board, Strays, Stray).
basic_contradiction(easy, none, Board, _, parted) :-
    board_walls(Board, Walls),
    no_exit(Board, Walls, Wall),
    Wall =\= Walls.
basic_contradiction(medium, reach, Board, _, orphan(Room)) :-
    board_strays(Board, Strays),
    out_of_reach(Board, Strays, Rooms),
    cell_of(Rooms, Room).
basic_contradiction(medium, reach, _, Islands, cramped(Island)) :-
    member(Island, Islands),
    island_size(Island, Size),
    integer(Size),
    island_reach(Island, Reach),
    popcount(Reach) < Size.
basic_contradiction(medium, paths, Board, _, parted) :-
    \+ board_links(Board, _, _).

no_exit(Board, Set, Region) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    board_window(Board, Window),
    beside(Grid, Unknown, Beside),
    Seeds is Beside /\ Set,
    flood(Grid, Seeds, Set, Open),
    Shut is Set xor Open,
    region_of(Grid, Shut, Window, Region).
