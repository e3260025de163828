:- module(nurikabe_counting,
          [ quota/4,                    % +Grid, +Sizes, +Draft, -Quota
            enough_rooms/3,             % +Grid, +Quota, +Rooms
            beyond_walls/5,             % +Grid, +Quota, +Rooms, +Walls, -Cells
            new_budget/4,               % +Grid, +Sizes, +Quota, -Budget
            over_budget/7               % +Grid, +Walls, +Finished, ...
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, has_index/2, overlaps/2, singleton/2, within/2,
                without/3
              ]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../deductions', [exits/4, size_bounds/3]).
:- use_module('../grid',
              [ adjacent_pairs/3, blocks/3, components/3, euler_number/3,
                flood/5, grid_cells/2, grid_corners/2, grid_rim/2, grid_size/3,
                grid_stride/2, rectangle/5, set_positions/3
              ]).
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


                /*******************************
                *     THE PERIMETER BUDGET     *
                *******************************/

%   Few walls can only fence compact islands.
%
%   N walls have 4N sides. As they are connected, at least N - 1 pairs of those
%   face each other. The rest face an island, or else the frame: say F do. The
%   islands' sides face a wall, or else the frame. Adding up,
%
%       the islands' half perimeters + F  =<  N + 1 + Width + Height.
%
%   The right-hand side is our _budget_. An island whose bounding _box_ has R
%   rows and C columns has a half perimeter of at least R + C. If it touches the
%   frame, a wall ends its stretch there and adds 1 to F. The sum is the _cost_
%   of the box. Each island pays at least for its cheapest box, and is confined
%   to the boxes that it can afford with the change.
%
%   In the assignment's test 8 the budget is 17 + 1 + 9 + 9 = 36. Four islands
%   of 16 cost 4 + 4 + 1 each, so all four are squares.
%
%   The _rim_ is the board's outermost ring of cells.

:- fields(known(size, core, own, reach)).

%!  new_budget(+Grid, +Sizes:list, +Quota, -Budget) is det.
%
%   Budget lists the boxes of each clue, cheapest first. It is `none` if the
%   walls are too many for it to tell much, or the boxes too many to list.

new_budget(Grid, Sizes, quota(Rooms, Walls), Budget) :-
    grid_size(Grid, Width, Height),
    Area is Width * Height,
    (   min(Width, Height) >= 3,        % else the rim is no ring
        Rooms + Walls =:= Area,
        Walls > 0,
        Walls =< 0.4 * Area,
        limit(Grid, Sizes, Walls, Limit),
        all_boxes(Grid, Sizes, Walls, Limit, Boxes)
    ->  Budget = budget(Limit, Boxes)
    ;   Budget = none
    ).

%   An island that holds the whole rim is charged for a wall that is not
%   there. If one could, the limit allows for that.

limit(Grid, Sizes, Walls, Limit) :-
    grid_size(Grid, Width, Height),
    (   member(_-Size, Sizes),
        Size >= 2*(Width + Height) - 4
    ->  Limit is Walls + 2 + Width + Height
    ;   Limit is Walls + 1 + Width + Height
    ).

all_boxes(Grid, Sizes, Walls, Limit, Boxes) :-
    foldl(pay_for_square, Sizes, Limit, Change),
    grid_size(Grid, Width, Height),
    TooMany is 5_000_000 // (Width*Height),
    once(findnsols(TooMany, Index-Box,
                   ( member(Index-Size, Sizes),
                     box(Grid, Walls, Change, Index, Size, Box)
                   ),
                   Found)),
    \+ length(Found, TooMany),
    maplist(box_cells(Grid), Found, Unsorted),
    msort(Unsorted, Sorted),
    group_pairs_by_key(Sorted, Boxes).

pay_for_square(_-Size, Change0, Change) :-
    least_half_perimeter(Size, Least),
    Change is Change0 - Least.

least_half_perimeter(Size, Least) :-
    Least is ceiling(2 * sqrt(Size)).

%   box(+Grid, +Walls, +Change, +Index, +Size, -Box) is nondet.
%
%   Box could bound an island of Size that holds cell Index.

box(Grid, Walls, Change, Index, Size, box(Cost, Left-Top, Columns, Rows)) :-
    grid_size(Grid, Width, Height),
    singleton(Index, Clue),
    set_positions(Grid, Clue, [X-Y]),
    least_half_perimeter(Size, Least),
    Most is min(Size + 1, Least + Change),
    between(1, Width, Columns),
    FewestRows is (Size + Columns - 1) // Columns,
    MostRows is min(Height, Most - Columns),
    between(FewestRows, MostRows, Rows),
    span(X, Columns, Width, Left, OpenSides),
    span(Y, Rows, Height, Top, OpenEnds),
    can_fence(Walls, Rows-OpenSides, Columns-OpenEnds),
    (   OpenSides + OpenEnds =:= 4
    ->  Cost is Rows + Columns
    ;   Cost is Rows + Columns + 1
    ).

%   Length cells from First include Point and stay within 1..Extent. Open
%   counts their ends that are short of the frame.

span(Point, Length, Extent, First, Open) :-
    Lowest is max(1, Point - Length + 1),
    Highest is min(Point, Extent - Length + 1),
    between(Lowest, Highest, First),
    Open is sign(First - 1) + sign(Extent - (First + Length - 1)).

%   N connected walls form at most N + 1 runs, across and down together. An
%   open side of a box needs a run in each line that it crosses, and one
%   more in the line just outside it.

can_fence(Walls, Rows-OpenSides, Columns-OpenEnds) :-
    OpenSides*(Rows + 1) + OpenEnds*(Columns + 1) =< Walls + 1.

box_cells(Grid, Index-box(Cost, Corner, Columns, Rows), Index-(Cost-Cells)) :-
    rectangle(Grid, Corner, Columns, Rows, Cells).

%!  over_budget(+Grid, +Walls, +Finished, +Islands:list, -Bans:list,
%!              +Budget0, -Budget) is semidet.
%
%   Bans has Core-Cells for each of the unfinished Islands that cannot afford
%   some Cells of its reach. Finished holds the cells of the other islands.
%   Fails if even the cheapest boxes cost too much.

over_budget(Grid, Walls, Finished, Islands, Bans,
            budget(Limit, Boxes0), budget(Limit, Boxes)) :-
    already_spent(Grid, Walls, Finished, Spent),
    Change0 is Limit - Spent,
    pay_for_cheapest(Islands, Grid, Boxes0, Boxes1, Change0, Change),
    Change >= 0,
    bans(Islands, Grid, Change, Boxes1, Boxes, Bans).

%   A finished island costs its true half perimeter, and 1 if it is on the
%   rim. A stretch of walls on the rim adds its other sides to F. On a ring,
%   the Euler number counts stretches.

already_spent(Grid, Walls, Finished, Spent) :-
    grid_rim(Grid, Rim),
    grid_corners(Grid, Corners),
    adjacent_pairs(Grid, Finished, Pairs),
    RimRooms is Finished /\ Rim,
    RimWalls is Walls /\ Rim,
    euler_number(Grid, RimRooms, RoomStretches),
    euler_number(Grid, RimWalls, WallStretches),
    Spent is 2*popcount(Finished) - Pairs + RoomStretches
           + popcount(RimWalls) + popcount(Walls /\ Corners) - WallStretches.

pay_for_cheapest([], _, _, [], Change, Change).
pay_for_cheapest([Island|Islands], Grid, [Index-Boxes0|Others0], Kept,
                 Change0, Change) :-
    known_core(Island, Core),
    (   has_index(Core, Index)
    ->  from_first_fit(Boxes0, Grid, Island, Boxes),
        Boxes = [Cost-_|_],
        Change1 is Change0 - Cost,
        Kept = [Index-Boxes|Others],
        pay_for_cheapest(Islands, Grid, Others0, Others, Change1, Change)
    ;   pay_for_cheapest([Island|Islands], Grid, Others0, Kept,
                         Change0, Change)
    ).

from_first_fit([Cost-Box|Others], Grid, Island, Boxes) :-
    (   fits(Grid, Island, Box)
    ->  Boxes = [Cost-Box|Others]
    ;   from_first_fit(Others, Grid, Island, Boxes)
    ).

%   The box holds the island's own cells and space enough, and the island can
%   get to each of its four sides.

fits(Grid, Island, Box) :-
    known_own(Island, Own),
    within(Own, Box),
    known_size(Island, Size),
    known_reach(Island, Reach),
    Space is Reach /\ Box,
    popcount(Space) >= Size,
    grid_stride(Grid, Stride),
    \+ within(Space, Box << 1),
    \+ within(Space, Box >> 1),
    \+ within(Space, Box << Stride),
    \+ within(Space, Box >> Stride).

bans([], _, _, [], [], []).
bans([Island|Islands], Grid, Change, [Index-Boxes0|Others0],
     [Index-Boxes|Others], Bans) :-
    Boxes0 = [Cheapest-_|_],
    Most is Cheapest + Change,
    known_reach(Island, Reach),
    outside_boxes(Boxes0, Most, Grid, Island, Boxes, Reach, Outside),
    (   Outside == 0
    ->  Bans = Later
    ;   known_core(Island, Core),
        Bans = [Core-Outside|Later]
    ),
    bans(Islands, Grid, Change, Others0, Others, Later).

%   Outside is Cells less every box that fits and costs at most Most. Boxes
%   found not to are dropped on the way.

outside_boxes(Boxes0, Most, Grid, Island, Boxes, Cells, Outside) :-
    (   Cells == 0
    ->  Boxes = Boxes0,
        Outside = 0
    ;   Boxes0 = [Cost-Box|Others0],
        Cost =< Most
    ->  (   fits(Grid, Island, Box)
        ->  Boxes = [Cost-Box|Others],
            without(Cells, Box, Rest)
        ;   Boxes = Others,
            Rest = Cells
        ),
        outside_boxes(Others0, Most, Grid, Island, Others, Rest, Outside)
    ;   Boxes = [],
        Outside = Cells
    ).
