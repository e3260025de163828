:- module(nurikabe_counting,
          [ quota/4,                    % +Grid, +Sizes, +Draft, -Quota
            enough_rooms/3,             % +Grid, +Quota, +Rooms
            beyond_walls/5              % +Grid, +Quota, +Rooms, +Walls, -Cells
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module('../../shared/bitset', [cell_count/2, overlaps/2]).
:- use_module('../deductions', [exits/4, size_bounds/3]).
:- use_module('../grid',
              [blocks/3, components/3, flood/5, grid_cells/2, grid_size/3]).
:- set_prolog_flag(optimise, true).

/** <module> Deductions from the number of rooms and walls

The clues add up to the number of rooms, and the other cells are walls. Both
can run short.
*/

%!  quota(+Grid, +Sizes:list, +Draft:boolean, -Quota) is det.
%
%   Quota is quota(Rooms, Walls): a solution has at most so many of each.
%   It has exactly that many unless a clue is `?`, or this is a Draft.

quota(Grid, Sizes, Draft, quota(MostRooms, MostWalls)) :-
    grid_size(Grid, Width, Height),
    (   Draft == true
    ->  Unclued is 2*Width*Height
    ;   Unclued = 0
    ),
    foldl(add_size, Sizes, 0-Unclued, LeastRooms-MostRooms),
    MostWalls is Width*Height - LeastRooms.

add_size(_-Size, Least0-Most0, Least-Most) :-
    size_bounds(Size, LeastSize, MostSize),
    Least is Least0 + LeastSize,
    Most is Most0 + MostSize.

%!  enough_rooms(+Grid, +Quota, +Rooms) is semidet.
%
%   The rooms yet to be placed can keep every 2x2 block from being a pool.
%   Each can be placed beside an earlier room, with which it shares two of
%   its four blocks. So it serves at most two new ones.

enough_rooms(Grid, quota(MostRooms, _), Rooms) :-
    grid_cells(Grid, Cells),
    Others is Cells xor Rooms,
    blocks(Grid, Others, Unserved),
    popcount(Unserved) =< 2 * (MostRooms - popcount(Rooms)).

%!  beyond_walls(+Grid, +Quota, +Rooms, +Walls, -Cells) is semidet.
%
%   Cells are rooms because no wall can be spared to get there. Fails if
%   there are too few walls left even to connect Walls.
%
%   To join the others, a group of walls must cross the ring of cells round
%   it, and then the ring round that. We lay such rings until all groups
%   have met. Rings share no cell, so each uses up a wall. Only the walls
%   left over can lie outside them.
%
%       X 1 2 X    the two rings take two walls
%       1 2 . .
%
%   This is slow, and so tried only when walls are scarce.

beyond_walls(Grid, quota(_, MostWalls), Rooms, Walls, Cells) :-
    Left is MostWalls - popcount(Walls),
    Left >= 0,
    grid_cells(Grid, All),
    Open is All xor Rooms,
    (   Walls \== 0,
        3*Left < popcount(Open xor Walls)
    ->  components(Grid, Walls, Regions),
        maplist(group(Grid, Open), Regions, Groups),
        lay_rings(Groups, Grid, Open, Left, Spare, Covered),
        flood(Grid, Covered, Open, Spare, Reach),
        Cells is Open xor Reach
    ;   Cells = 0
    ).

group(Grid, Open, Region, group(Length, Ring, Region)) :-
    exits(Grid, Region, Open, Ring),
    cell_count(Ring, Length).

%   Laying the shortest ring first leaves space for the most rings.

lay_rings(Groups0, Grid, Open, Left, Spare, Covered) :-
    (   Groups0 = [group(_, _, Region)]
    ->  Spare = Left,
        Covered = Region
    ;   Left > 0,
        sort(1, @=<, Groups0, [group(_, Ring, Region0)|Others]),
        Ring \== 0,
        Region1 is Region0 \/ Ring,
        merge_met(Others, Ring, Region1, Region, Apart),
        group(Grid, Open, Region, Group),
        Left1 is Left - 1,
        lay_rings([Group|Apart], Grid, Open, Left1, Spare, Covered)
    ).

merge_met([], _, Region, Region, []).
merge_met([Group|Groups], Ring, Region0, Region, Apart) :-
    Group = group(_, ItsRing, ItsRegion),
    (   overlaps(ItsRing, Ring)
    ->  Region1 is Region0 \/ ItsRegion,
        merge_met(Groups, Ring, Region1, Region, Apart)
    ;   Apart = [Group|Apart1],
        merge_met(Groups, Ring, Region0, Region, Apart1)
    ).
