:- module(nurikabe_hard,
          [ hard_rule/5,                % +Board, +Wanted, -Kind, -Cells, ...
            hard_contradiction/2        % +Board, -Reason
          ]).
:- use_module(library(apply), [convlist/3, foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, first_cell/2, overlaps/2,
                single_cell/1, union_of/2, without/3
              ]).
:- use_module('../deductions',
              [exits/4, pool_guards/3, size_bounds/3, steps_left/3]).
:- use_module('../grid',
              [ around/4, beside/3, block_at/3, blocks/3, blocks_touching/3,
                connects/3, flood/5, grown/3, pinches/2, region_of/4, spread/4,
                ways_out/3
              ]).
:- use_module(paper_board,
              [ board_exits/3, board_grid/2, board_islands/2, board_reach/3,
                board_rooms/2, board_sizes/2, board_strays/2, board_unknown/2,
                board_walls/2, board_window/2, island_core/2, island_exits/2,
                island_reach/2, island_size/2, missing/2, with_strays/3
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The hard rules: what an island must do, and the shapes that do it

An island has a _goal_ wherever no other island can stand in for it:

    | `room(Room)`   | a room that only it can reach                     |
    | `block(Block)` | a 2x2 block without a room that only it can reach |

Its _needs_ are its goals and `space`, enough cells for its size. These rules
want a board that has just been surveyed. The pictures are as in basic.pl.
*/

%   An island with more shapes than this is too loose to reason about, and
%   so is one whose shapes take more tries than this to list.

most_shapes(24).
most_tries(300).

%!  hard_rule(+Board, +Wanted, -Kind, -Cells, -Reason) is nondet.
%
%   For Reason, Cells are of Kind. Islands far from Wanted are left out.

hard_rule(Board, Wanted, Kind, Cells, Reason) :-
    board_grid(Board, Grid),
    around(Grid, Wanted, 1, Near),
    islands_with_goals(Board, Near, Islands),
    deduction(Board, Islands, Kind, Cells, Reason).

%   One island alone can keep a 2x2 block from being a pool, and all its ways
%   there pass one cell. The same goes for the middle of the way to a stray.
%
%       3 * . .
%       . . . X    (the block of the last two columns needs the 3)

deduction(Board, Islands, room, Cell, Reason) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    member(Island-Goals, Islands),
    member(Goal, Goals),
    island_core(Island, Core),
    island_reach(Island, Reach),
    arg(1, Goal, Target),
    narrows(Grid, Core, Reach, Target, _, Narrows),
    cell_of(Narrows /\ Unknown, Cell),
    unmet(Grid, Island, 0, Cell, [Goal], Goal),
    route_reason(Goal, Island, Reason).

%   An island takes a cell without which it would have too little space.
%   Unlike a `bottleneck`, the cell may be far from it.
%
%       X . X X X
%       6 . * . .
%       . . X . .

deduction(Board, Islands, room, Cell, needed_space(Island)) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    member(Island-_, Islands),
    missing(Island, _),
    island_reach(Island, Reach),
    ways_out(Grid, Reach, Ways),
    pinches(Ways, Pinches),
    cell_of(Pinches /\ Unknown, Cell),
    unmet(Grid, Island, 0, Cell, [], space).

%   An island that took this exit would have too few cells left for a goal.
%
%       * 3 . `

deduction(Board, Islands, wall, Exit, wrong_way(Island, Goal)) :-
    board_grid(Board, Grid),
    member(Island-Goals, Islands),
    Goals \== [],
    island_exits(Island, Exits),
    cell_of(Exits, Exit),
    with_strays(Board, Exit, Taken),
    unmet(Grid, Island, Taken, 0, Goals, Goal).

%   If another island took this exit, the cells beside it would be closed to
%   an island that cannot do without them.
%
%       4 . . .
%       X X * X
%       . . 2 .

deduction(Board, Islands, wall, Exit, in_the_way(Other, Island, Need)) :-
    board_grid(Board, Grid),
    board_islands(Board, All),
    board_unknown(Board, Unknown),
    board_exits(Board, AllExits, _),
    member(Island-Goals, Islands),
    island_reach(Island, Reach),
    island_exits(Island, Own),
    grown(Grid, Reach, Near),
    without(AllExits /\ Unknown /\ Near, Own, Exits),
    cell_of(Exits, Exit),
    with_strays(Board, Exit, Taken),
    grown(Grid, Taken, Closed),
    unmet(Grid, Island, 0, Closed, Goals, Need),
    once(( member(Other, All),
           island_exits(Other, OtherExits),
           overlaps(OtherExits, Exit)
         )).

%   The clues tell how many walls are left. A cell that is further than that
%   from all the walls could not be joined to them.
%
%       X . * *    (one wall is left)
%       . * 6 *

deduction(Board, _, room, Cells, wall_count(Left, Spare)) :-
    walls_left(Board, Left),
    spare_walls(Board, Left, Spare, Rings),
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    board_unknown(Board, Unknown),
    Open is Walls \/ Unknown,
    flood(Grid, Rings, Open, Spare, Near),
    Cells is Open xor Near.

%   An island has only a few shapes. A cell in all of them is a room. A cell
%   beside all of them is a wall, and so is one that is in none of them and
%   that no other island can reach.

deduction(Board, Islands, Kind, Cells, Reason) :-
    board_reach(Board, _, Shared),
    member(Island-Goals, Islands),
    shapes(Board, Island, Goals, Shapes),
    Shapes \== [],
    by_shapes(Board, Island, Shared, Shapes, Rule, Kind, Cells),
    Reason =.. [Rule, Island, Goals, Shapes].

route_reason(block(Block), Island, pool_route(Island, Block)).
route_reason(room(Room), Island, needed_route(Island, Room)).

by_shapes(Board, _, _, Shapes, every_shape, room, Cells) :-
    board_unknown(Board, Unknown),
    foldl(common, Shapes, Unknown, Cells).
by_shapes(Board, _, _, Shapes, beside_every_shape, wall, Cells) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    foldl(common_border(Grid), Shapes, Unknown, Cells).
by_shapes(Board, Island, Shared, Shapes, no_shape, wall, Cells) :-
    board_unknown(Board, Unknown),
    island_reach(Island, Reach),
    union_of(Shapes, Covered),
    without(Reach /\ Unknown, Covered \/ Shared, Cells).

common(Shape, Cells0, Cells) :-
    Cells is Cells0 /\ Shape.

common_border(Grid, Shape, Cells0, Cells) :-
    grown(Grid, Shape, Grown),
    Cells is Cells0 /\ (Grown xor Shape).

%!  hard_contradiction(+Board, -Reason) is nondet.
%
%   The marks cannot be completed, for Reason.

hard_contradiction(Board, too_few_walls(Left)) :-
    walls_left(Board, Left),
    \+ spare_walls(Board, Left, _, _).
hard_contradiction(Board, shapeless(Island, Goals)) :-
    board_window(Board, Window),
    islands_with_goals(Board, Window, Islands),
    member(Island-Goals, Islands),
    shapes(Board, Island, Goals, []).


                /*******************************
                *             GOALS            *
                *******************************/

%   Islands are Island-Goals for those that can get to Area, the ones with
%   the least freedom first.

islands_with_goals(Board, Area, Islands) :-
    board_grid(Board, Grid),
    board_islands(Board, All),
    board_window(Board, Window),
    board_rooms(Board, Rooms),
    board_reach(Board, Reached, Shared),
    without(Window, Rooms, Roomless),
    blocks(Grid, Roomless, Blocks),
    convlist(freedom(Area), All, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Tightest),
    maplist(with_goals(Board, Blocks, Reached, Shared), Tightest, Islands).

freedom(Area, Island, Freedom-Island) :-
    island_core(Island, Core),
    island_reach(Island, Reach),
    overlaps(Reach, Area),
    cell_count(Reach xor Core, Freedom).

with_goals(Board, Blocks, Reached, Shared, Island, Island-Goals) :-
    board_grid(Board, Grid),
    board_strays(Board, Strays),
    board_window(Board, Window),
    island_reach(Island, Reach),
    Others is (Reached xor Reach) \/ Shared,
    without(Strays /\ Window /\ Reach, Others, Rooms),
    blocks_touching(Grid, Reach, Ours),
    blocks_touching(Grid, Others, Theirs),
    without(Blocks /\ Ours, Theirs, Corners),
    findall(Goal,
            (   cell_of(Rooms, Room),
                Goal = room(Room)
            ;   cell_of(Corners, Corner),
                block_at(Grid, Corner, Block),
                Goal = block(Block)
            ),
            Goals).

%   unmet(+Grid, +Island, +Taken, +Closed, +Goals, -Need) is semidet.
%
%   If Island takes the cells Taken and may not enter those Closed, it cannot
%   meet Need, which is `space` or one of Goals.

unmet(Grid, Island, Taken, Closed, Goals, Need) :-
    island_size(Island, Size),
    island_core(Island, Core),
    island_reach(Island, Reach),
    Seed is Core \/ Taken,
    without(Reach, Closed, Allowed),
    Open is Allowed \/ Seed,
    steps_left(Size, Seed, Steps),
    size_bounds(Size, Least, _),
    short_of(Grid, Seed, Open, Steps, Least, Goals, Need).

short_of(Grid, Region, Open, Steps, Least, Goals0, Need) :-
    goals_left(Goals0, Region, Goals),
    (   Goals == []
    ->  popcount(Region) < Least
    ;   true
    ),
    (   Steps > 0,
        spread(Grid, Region, Open, Wider),
        Wider \== Region
    ->  Left is Steps - 1,
        short_of(Grid, Wider, Open, Left, Least, Goals, Need)
    ;   Goals = [Goal|_]
    ->  Need = Goal
    ;   Need = space
    ).

goals_left([], _, []).
goals_left([Goal|Goals], Cells, Left) :-
    arg(1, Goal, Target),
    (   overlaps(Target, Cells)
    ->  Left = Others
    ;   Left = [Goal|Others]
    ),
    goals_left(Goals, Cells, Others).

%   narrows(+Grid, +From, +Open, +Target, -Last, -Narrows) is semidet.
%
%   Narrows are on every shortest path within Open from From to Target. Last
%   are the cells of From where those paths leave it.

narrows(Grid, From, Open, Target, Last, Narrows) :-
    (   overlaps(From, Target)
    ->  Last is From /\ Target,
        Further = 0
    ;   spread(Grid, From, Open, Wider),
        Wider \== From,
        narrows(Grid, Wider, Open, Target, Next, Further),
        beside(Grid, Next, Beside),
        Last is Beside /\ From
    ),
    (   single_cell(Last)
    ->  Narrows is Further \/ Last
    ;   Narrows = Further
    ).


                /*******************************
                *            SHAPES            *
                *******************************/

%   shapes(+Board, +Island, +Goals, -Shapes) is semidet.
%
%   Shapes are all the ways to finish Island that meet its Goals, and whose
%   borders neither make a pool nor split the walls. Fails if there are too
%   many to list.

shapes(Board, Island, Goals, Shapes) :-
    missing(Island, Missing),
    island_size(Island, Size),
    island_core(Island, Core),
    island_reach(Island, Reach),
    Spare is popcount(Reach) - Size,
    \+ loose(Missing, Spare, Goals),
    board_walls(Board, Walls),
    most_tries(Tries),
    most_shapes(Most),
    extended(job(Board, Size), Core, Reach, Walls, Goals,
             list(Tries, Most, []), list(_, _, Shapes)).

%   With so many cells missing and so many to spare, it is not worth a try.

loose(Missing, Spare, _) :-
    Missing > 10,
    Spare > 6.
loose(Missing, Spare, []) :-
    Missing > 3,
    Spare > 12.

%   The first exit of Shape is either taken or made a wall. The list is
%   list(Tries, Places, Shapes), with the tries and the places that are left.

extended(Job, Shape, Open, Walls, Goals0, list(Tries0, Places, Shapes), List) :-
    Tries0 > 0,
    Tries is Tries0 - 1,
    List0 = list(Tries, Places, Shapes),
    Job = job(Board, Size),
    board_grid(Board, Grid),
    steps_left(Size, Shape, Steps),
    goals_left(Goals0, Shape, Goals),
    (   Steps =< 0
    ->  (   Steps =:= 0,
            Goals == [],
            fits(Board, Shape)
        ->  Places > 0,
            Fewer is Places - 1,
            List = list(Tries, Fewer, [Shape|Shapes])
        ;   List = List0
        )
    ;   short_of(Grid, Shape, Open, Steps, Size, Goals, _)
    ->  List = List0
    ;   exits(Grid, Shape, Open, Exits),
        first_cell(Exits, Exit),
        with_strays(Board, Exit, Taken),
        Larger is Shape \/ Taken,
        Wider is Open \/ Taken,
        extended(Job, Larger, Wider, Walls, Goals, List0, List1),
        pool_guards(Grid, Walls, Guards),
        (   overlaps(Guards, Exit)
        ->  List = List1
        ;   Narrower is Open xor Exit,
            MoreWalls is Walls \/ Exit,
            extended(Job, Shape, Narrower, MoreWalls, Goals, List1, List)
        )
    ).

fits(Board, Shape) :-
    board_grid(Board, Grid),
    board_walls(Board, Known),
    board_unknown(Board, Unknown),
    without(Known \/ Unknown, Shape, Open),
    grown(Grid, Shape, Grown),
    Border is Grown /\ Open,
    Walls is Known \/ Border,
    blocks(Grid, Walls, 0),
    connects(Grid, Open, Border).


                /*******************************
                *        COUNTING WALLS        *
                *******************************/

%   walls_left(+Board, -Left) is semidet.
%
%   Left of the unknown cells are walls. Fails if a clue is `?`.

walls_left(Board, Left) :-
    board_sizes(Board, Sizes),
    pairs_values(Sizes, Numbers),
    \+ memberchk(?, Numbers),
    sum_list(Numbers, Sum),
    board_rooms(Board, Rooms),
    board_unknown(Board, Unknown),
    Left is popcount(Rooms \/ Unknown) - Sum.

%   spare_walls(+Board, +Left, -Spare, -Rings) is semidet.
%
%   To join the others, a wall must cross the ring of cells round it, then
%   the ring round that, and so on. Rings that share no cell cost a wall
%   each, and only Spare walls can lie outside all Rings. Fails if more than
%   Left are needed.

spare_walls(Board, Left, Spare, Rings) :-
    board_grid(Board, Grid),
    board_walls(Board, Walls),
    board_unknown(Board, Unknown),
    Left >= 0,
    Open is Walls \/ Unknown,
    (   Walls =\= 0,
        3 * Left < popcount(Unknown)
    ->  ringed(Grid, Open, Walls, Left, Spare, Rings)
    ;   Spare = Left,
        Rings = Open
    ).

ringed(Grid, Open, Covered, Left, Spare, Rings) :-
    findall(Length-Ring,
            ( region_of(Grid, Covered, Covered, Region),
              exits(Grid, Region, Open, Ring),
              cell_count(Ring, Length)
            ),
            Choices),
    (   keysort(Choices, [_-Shortest, _|_])
    ->  Left > 0,
        Fewer is Left - 1,
        Wider is Covered \/ Shortest,
        ringed(Grid, Open, Wider, Fewer, Spare, Rings)
    ;   Spare = Left,
        Rings = Covered
    ).
