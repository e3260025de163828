:- module(nurikabe_deductions,
          [ size_bounds/3,              % +Size, -Least, -Most
            steps_left/3,               % +Size, +Cells, -Steps
            pool_guards/3,              % +Grid, +Walls, -Rooms
            stray_exits/4,              % +Grid, +Strays, +Walls, -Rooms
            exits/4,                    % +Grid, +Region, +Open, -Exits
            beside_both_exits/3,        % +Grid, +Exits, -Cells
            reach/6,                    % +Grid, +Size, +Core, +Own, ...
            bottlenecks/6,              % +Grid, +Size, +Core, +Own, ...
            off_contour/6,              % +Grid, +Size, +Core, +Chain, ...
            out_of_the_way/6            % +Grid, +Size, +Core, +Goals, ...
          ]).
:- use_module('../shared/bitset',
              [first_cell/2, take_cell/3, within/2, without/3]).
:- use_module('../shared/inline', [inline/1]).
:- use_module(grid,
              [ block_at/3, blocks_touching/3, cross/3, dead_ends/4, flood/5,
                flood_along/6, grid_cells/2, grid_stride/2, grown/3,
                grown_diagonally/3, pinches/2, spread/4, ways_out/3
              ]).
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

:- inline([ size_bounds/3, steps_left/3, pool_guards/3, exits/4,
            beside_both_exits/3
          ]).

%!  size_bounds(+Size, -Least, -Most) is det.
%
%   An island whose clue is Size has from Least to Most cells.

size_bounds(Size, Least, Most) :-
    (   Size == ?
    ->  Least = 1,
        Most = 1_000_000
    ;   Least = Size,
        Most = Size
    ).

%!  steps_left(+Size, +Cells, -Steps) is det.
%
%   An island whose clue is Size may have Steps more cells than Cells.

steps_left(Size, Cells, Steps) :-
    size_bounds(Size, _, Most),
    Steps is Most - popcount(Cells).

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

%!  stray_exits(+Grid, +Strays, +Walls, -Rooms) is det.
%
%   Strays are rooms without a clue. Each needs a room beside it, so Rooms
%   holds the one way out of each that is walled in on three sides.
%
%       X X X
%       X ` .  <- a room
%       X X X

stray_exits(Grid, Strays, Walls, Rooms) :-
    (   Strays == 0
    ->  Rooms = 0
    ;   grid_cells(Grid, Cells),
        Open is Cells xor Walls,
        dead_ends(Grid, Strays, Open, Ends),
        grown(Grid, Ends, Grown),
        Rooms is Grown /\ Open
    ).

%!  exits(+Grid, +Region, +Open, -Exits) is det.
%
%   Exits are the cells of Open beside Region, which Open includes.

exits(Grid, Region, Open, Exits) :-
    grown(Grid, Region, Grown),
    Exits is (Grown /\ Open) xor Region.

%!  beside_both_exits(+Grid, +Exits, -Cells) is det.
%
%   An island that has yet to grow takes one of its two Exits. Cells touch it
%   whichever it takes, and so are its own or walls.
%
%       2 .
%       . .  <- beside both; out of reach too, and so a wall

beside_both_exits(Grid, Exits, Cells) :-
    cross(Grid, lsb(Exits), NearOne),
    cross(Grid, msb(Exits), NearOther),
    grid_cells(Grid, All),
    Cells is NearOne /\ NearOther /\ All.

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

%!  bottlenecks(+Grid, +Size, +Core, +Own, +Reach, -Cells) is det.
%
%   Cells are the exits of Core that the island must take, because without
%   one it has too little space, or cannot get to one of its own cells.
%   Only an exit that cuts other cells off is considered.
%
%       X X X X X
%       X . 4 . .  <- the left exit alone leads to just one cell
%       X X X X .

bottlenecks(Grid, Size, Core, Own, Reach, Cells) :-
    size_bounds(Size, Least, _),
    exits(Grid, Core, Reach, Exits),
    Near is Core \/ Exits,
    (   Own == Core,
        popcount(Near) > Least
    ->  Cells = 0
    ;   ways_out(Grid, Reach, Ways),
        pinches(Ways, Pinches),
        Suspects is Exits /\ Pinches,
        needed_exits(Suspects, Grid, needs(Least, Own), Near, Reach, Cells)
    ).

needed_exits(Exits, Grid, Needs, Near, Reach, Cells) :-
    (   take_cell(Exits, Exit, Others)
    ->  needed_exits(Others, Grid, Needs, Near, Reach, Cells0),
        Seed is Near xor Exit,
        Open is Reach xor Exit,
        grown(Grid, Exit, Grown),
        Behind is Grown /\ Open,
        (   gets_by(Grid, Needs, Behind, Seed, Open)
        ->  Cells = Cells0
        ;   Cells is Cells0 \/ Exit
        )
    ;   Cells = 0
    ).

%   A flood from Seed meets the island's needs, or gets round to all the
%   cells Behind the closed exit, which then cuts nothing off.

gets_by(Grid, Needs, Behind, Seed, Open) :-
    (   Needs = needs(Least, Own),
        popcount(Seed) >= Least,
        within(Own, Seed)
    ->  true
    ;   within(Behind, Seed)
    ->  true
    ;   spread(Grid, Seed, Open, Next),
        Next \== Seed,
        gets_by(Grid, Needs, Behind, Next, Open)
    ).

%!  off_contour(+Grid, +Size, +Core, +Chain, +Reach, -Cells) is det.
%
%   Chain holds Core and all rooms linked to it by sides or corners, with the
%   frame if they touch it. Cells are those in Reach that touch Chain, but
%   that the island cannot get to by keeping to Chain's contour. Going there
%   any other way would close a loop of rooms with walls on both sides.
%
%       5 X .  <- not for the 5, which would shut the wall in
%       . . .     against the top edge

off_contour(Grid, Size, Core, Chain, Reach, Cells) :-
    grown_diagonally(Grid, Chain, Around),
    Contour is Around /\ Reach,
    steps_left(Size, Core, Steps),
    flood_along(Grid, Core, Contour, Chain, Steps, Followed),
    Cells is Contour xor Followed.

%!  out_of_the_way(+Grid, +Size, +Core, +Goals, +Reach, -Cells) is semidet.
%
%   Goals is goals(Cells, Blocks): cells that the island has to get to, and the
%   top left corners of blocks that it has to enter. The result Cells are those
%   in Reach that it cannot take as well as getting to the farthest goal.
%
%       X X . . . .    Only the 4 can save the block at the top left from being
%       . . . 4 . .    a pool. That takes two of its three cells, so it goes no
%       . . . . . .    more than one step to the right.
%
%   A walk round the island from the core to the goal, on to such a cell and
%   back takes at most two steps for each cell that the core lacks. So the three
%   distances add up to no more than that. Fails if there are no Goals, or the
%   island could go to any cell and back.

out_of_the_way(Grid, Size, Core, Goals, Reach, Cells) :-
    Goals \== goals(0, 0),
    steps_left(Size, Core, Lacking),
    Half is Lacking // 2,
    \+ flood(Grid, Core, Reach, Half, Reach),
    layers(Lacking, Grid, Reach, [Core], Layers),
    farthest(Layers, Grid, Goals, 0, Spare, Place),
    Goal is Place /\ Reach,
    flood(Grid, Goal, Reach, Spare, NearGoal),
    Distance is Lacking - Spare,
    on_the_way(Distance, Layers, NearGoal, Grid, Reach, Possible),
    Cells is Reach xor Possible.

%   Each layer holds the cells within one step more of the core than the
%   layer after it.

layers(Steps, Grid, Reach, [Layer|Inner], Layers) :-
    (   Steps =:= 0
    ->  Layers = [Layer|Inner]
    ;   spread(Grid, Layer, Reach, Next),
        Left is Steps - 1,
        layers(Left, Grid, Reach, [Next, Layer|Inner], Layers)
    ).

%   Peel off layers until one misses a goal. The core misses them all.

farthest([_, Layer|Inner], Grid, Goals, Spare0, Spare, Place) :-
    (   missed(Grid, Layer, Goals, Missed)
    ->  Spare = Spare0,
        Place = Missed
    ;   Spare1 is Spare0 + 1,
        farthest([Layer|Inner], Grid, Goals, Spare1, Spare, Place)
    ).

missed(Grid, Layer, goals(Cells, Blocks), Place) :-
    without(Cells, Layer, FarCells),
    (   FarCells \== 0
    ->  first_cell(FarCells, Place)
    ;   blocks_touching(Grid, Layer, Touched),
        without(Blocks, Touched, FarBlocks),
        take_cell(FarBlocks, Corner, _),
        block_at(Grid, Corner, Place)
    ).

%   A cell one step nearer the core may be one step farther from the goal.
%   The last layer needs only the spare cells.

on_the_way(Distance, [Layer|Inner], NearGoal, Grid, Reach, Cells) :-
    (   Distance =:= 0
    ->  Cells = Layer
    ;   spread(Grid, NearGoal, Reach, Farther),
        Left is Distance - 1,
        on_the_way(Left, Inner, Farther, Grid, Reach, Cells0),
        Cells is Cells0 \/ (Layer /\ NearGoal)
    ).
