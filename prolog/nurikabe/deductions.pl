:- module(nurikabe_deductions,
          [ pool_guards/3,              % +Grid, +Walls, -Rooms
            exits/4,                    % +Grid, +Region, +Open, -Exits
            sole_exit/4,                % +Grid, +Region, +Open, -Exit
            reach/6,                    % +Grid, +Size, +Core, +Own, +Open, -Reach
            bottlenecks/6,              % +Grid, +Size, +Core, +Own, +Reach, -Cells
            off_contour/6               % +Grid, +Size, +Core, +Chain, +Reach, -Cells
          ]).
:- use_module('../shared/bitset').
:- use_module('../shared/inline', [inline/1]).
:- use_module(grid).
:- set_prolog_flag(optimise, true).

/** <module> Deductions about pools and single islands

Each predicate takes sets of cells and gives a set. None knows the state of
the solver. Of an island we know

  - its _size_: the clue, a number or `?`;
  - its _own_ cells: rooms that are certainly part of it;
  - its _core_: those of its own cells that are connected to the clue;
  - its _reach_: the cells that may be part of it, its own included.

In the pictures X is a wall, ` a room and . an undecided cell.
*/

:- inline([exits/4, sole_exit/4]).

%!  pool_guards(+Grid, +Walls, -Rooms) is det.
%
%   Rooms are the cells that would complete a 2x2 block of Walls. If one of
%   them is a wall itself, the pool is there already.
%
%       X X
%       X .  <- a room

pool_guards(Grid, Walls, Rooms) :-
    grid_stride(Grid, Stride),
    LeftOfWall is Walls >> 1,
    Pairs is Walls /\ LeftOfWall,
    Facing is (Pairs << Stride) \/ (Pairs >> Stride),
    Rooms is (Facing /\ LeftOfWall) \/ ((Facing /\ Walls) << 1).

%!  exits(+Grid, +Region, +Open, -Exits) is det.
%
%   Exits are the cells of Open beside Region, which Open includes.

exits(Grid, Region, Open, Exits) :-
    grown(Grid, Region, Grown),
    Exits is (Grown /\ Open) xor Region.

%!  sole_exit(+Grid, +Region, +Open, -Exit) is semidet.
%
%   Exit is the only way out of Region. A region that has yet to grow must
%   take it.
%
%       X X X
%       X 3 .  <- Exit
%       X X X

sole_exit(Grid, Region, Open, Exit) :-
    exits(Grid, Region, Open, Exit),
    single_cell(Exit).

%!  reach(+Grid, +Size, +Core, +Own, +Open, -Reach) is det.
%
%   Reach holds the cells of Open that the island can get to. Each step of
%   the way uses up one of the cells that it lacks.

reach(Grid, Size, Core, Own, Open, Reach) :-
    steps_left(Size, Core, Steps),
    flood(Grid, Core, Open, Steps, FromCore),
    (   Own \== Core,
        within(Own, FromCore)
    ->  steps_left(Size, Own, Missing),
        flood(Grid, Own, FromCore, Missing, Reach)
    ;   Reach = FromCore
    ).

steps_left(Size, Cells, Steps) :-
    (   Size == ?
    ->  Steps = 10000
    ;   cell_count(Cells, Count),
        Steps is Size - Count
    ).

%!  bottlenecks(+Grid, +Size, +Core, +Own, +Reach, -Cells) is det.
%
%   Cells are the exits of Core that the island must take, because without
%   one it has too little space, or cannot get to one of its own cells.
%
%       X X X X X
%       X . 4 . .  <- the left exit alone leads to just one cell
%       X X X X .

bottlenecks(Grid, Size, Core, Own, Reach, Cells) :-
    exits(Grid, Core, Reach, Exits),
    (   Size == ?
    ->  Least = 1
    ;   Least = Size
    ),
    (   Own == Core,
        popcount(Core \/ Exits) > Least
    ->  Cells = 0
    ;   Near is Core \/ Exits,
        needed_exits(Exits, Grid, Least, Near, Own, Reach, 0, Cells)
    ).

needed_exits(Exits, Grid, Least, Near, Own, Reach, Cells0, Cells) :-
    (   take_cell(Exits, Exit, Others)
    ->  Seed is Near xor Exit,
        Open is Reach xor Exit,
        (   fits(Grid, Least, Seed, Own, Open)
        ->  Cells1 = Cells0
        ;   Cells1 is Cells0 \/ Exit
        ),
        needed_exits(Others, Grid, Least, Near, Own, Reach, Cells1, Cells)
    ;   Cells = Cells0
    ).

fits(Grid, Least, Seed, Own, Open) :-
    (   popcount(Seed) >= Least,
        within(Own, Seed)
    ->  true
    ;   grown(Grid, Seed, Grown),
        Next is Grown /\ Open,
        Next \== Seed,
        fits(Grid, Least, Next, Own, Open)
    ).

%!  off_contour(+Grid, +Size, +Core, +Chain, +Reach, -Cells) is det.
%
%   Chain holds Core and rooms linked to it by sides or corners, with the
%   frame if they touch it. Cells are those in Reach that touch Chain, but
%   that the island cannot get to by keeping to Chain's contour. Going there
%   any other way would close a loop of rooms with walls on both sides.
%
%       5 X .  <- not for the 5: it would cut off the wall
%       . . .

off_contour(Grid, Size, Core, Chain, Reach, Cells) :-
    grown_diagonally(Grid, Chain, Around),
    Contour is Around /\ Reach,
    steps_left(Size, Core, Steps),
    flood(Grid, Core, Contour, Steps, Followed),
    Cells is Contour xor Followed.
