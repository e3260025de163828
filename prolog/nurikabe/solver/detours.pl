:- module(nurikabe_detours,
          [ island_goals/5,             % +Grid, +Core, +Own, +Hemmed, -Goals
            out_of_the_way/7            % +Grid, +Size, +Core, +Goals, ...
          ]).
:- use_module('../../shared/bitset', [first_cell/2, take_cell/3, without/3]).
:- use_module('../deductions', [steps_left/3]).
:- use_module('../grid',
              [block_at/3, blocks/3, blocks_touching/3, flood/5, grown/3]).
:- set_prolog_flag(optimise, true).

/** <module> An island with somewhere to go cannot go everywhere

A _goal_ is a place that an island has to get to: one of its own cells
apart from its core, or a 2x2 block that no other island can save from being
a pool. The cells that it spends on the way are not free to go elsewhere.

    X X . . . .    Only the 4 reaches the block at the top left. That takes
    . . . 4 . .    two of its three cells, so it goes no more than one step
    . . . . . .    to the right.
*/

%!  island_goals(+Grid, +Core, +Own, +Hemmed, -Goals) is det.
%
%   Goals is goals(Cells, Blocks), the latter by their top left corners.
%   Hemmed holds the walls, and the undecided cells that no other island
%   can reach.

island_goals(Grid, Core, Own, Hemmed, goals(Cells, Blocks)) :-
    Cells is Own xor Core,
    blocks(Grid, Hemmed, Blocks).

%!  out_of_the_way(+Grid, +Size, +Core, +Goals, +Reach, -Goal,
%!                 -Cells) is semidet.
%
%   Cells are those in Reach that the island cannot take as well as getting
%   to its farthest Goal. A walk round the island from the core to the goal,
%   on to such a cell and back takes at most two steps for each cell that
%   the core lacks. So the three distances add up to no more than that. Fails
%   if there are no Goals, or the island could go to any cell and back.

out_of_the_way(Grid, Size, Core, Goals, Reach, Goal, Cells) :-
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
    ;   grown(Grid, Layer, Grown),
        Next is Grown /\ Reach,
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
    ;   grown(Grid, NearGoal, Grown),
        Farther is Grown /\ Reach,
        Left is Distance - 1,
        on_the_way(Left, Inner, Farther, Grid, Reach, Cells0),
        Cells is Cells0 \/ (Layer /\ NearGoal)
    ).
