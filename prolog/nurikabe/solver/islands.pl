:- module(nurikabe_islands,
          [ stake_clue/4,               % +Grid, +Clue, +Board0, -Board
            new_island/5,               % +Grid, +Clue, -Island, +Board0, ...
            island_size/2,              % +Island, -Size
            island_core/2,              % +Island, -Core
            island_own/2,               % +Island, -Own
            island_reach/2,             % +Island, -Reach
            known_island/2,             % +Island, -Known
            revise/5,                   % +Grid, +Island0, -Island, ...
            scrutinise/6,               % +Grid, +Memo, +Island0, -Island, ...
            confine/6,                  % +Grid, +Bans, +Island0, -Island, ...
            island_tree/2,              % +List, -Islands
            reached/3,                  % +Islands, -Reached, -Shared
            island_list/2,              % +Islands, -List
            revise_near/6               % +Cells, :Revision, +Islands0, ...
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../../shared/bitset',
              [ cell_count/2, disjoint/2, single_cell/1, singleton/2, within/2,
                without/3
              ]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module(board,
              [ board_claimed/2, board_private/2, board_rooms/2, board_walls/2,
                claim/3, deduced/4, mark/4
              ]).
:- use_module('../deductions',
              [ beside_both_exits/3, bottlenecks/6, off_contour/6, reach/6,
                size_bounds/3, steps_left/3
              ]).
:- use_module(detours, [island_goals/5, out_of_the_way/7]).
:- use_module('../grid', [grid_cells/2, grown/3]).
:- use_module('../connectivity', [chain/4]).
:- set_prolog_flag(optimise, true).

/** <module> The islands, and bringing them up to date

An island is island(Size, Core, Own, Reach, Claim), or `finished` once all
its cells are known. deductions.pl explains the first four. Claim holds the
cells that are either its own or walls.

A _revision_ takes an island and the board to a new island and board. It
fails on a contradiction, and gives back the same island if it learns
nothing.

A change to the board concerns only the islands that reach it. They are kept
in a tree, which finds those without visiting the others.
*/

:- meta_predicate revise_near(+, 4, +, -, +, -).
:- fields(island(size, core, own, reach, claim)).
:- inline([must_grow/3, reached/3]).

%!  island_size(+Island, -Size) is det.
%!  island_core(+Island, -Core) is det.
%!  island_own(+Island, -Own) is det.
%!  island_reach(+Island, -Reach) is det.
%
%   The fields of an unfinished island.

%!  known_island(+Island, -Known) is det.
%
%   Known is known(Size, Core, Own, Reach).

known_island(island(Size, Core, Own, Reach, _), known(Size, Core, Own, Reach)).

must_grow(Size, Core, Own) :-
    size_bounds(Size, Least, _),
    (   popcount(Core) < Least
    ->  true
    ;   \+ within(Own, Core)
    ).


                /*******************************
                *           REVISIONS          *
                *******************************/

%!  stake_clue(+Grid, +Clue, +Board0, -Board) is semidet.
%
%   The cell of Clue, a pair Index-Size, is a room and claims its neighbours.

stake_clue(Grid, Index-_, Board0, Board) :-
    first_claim(Grid, Index, Cell, Claim),
    claim(Claim, Board0, Board1),
    mark(0, Cell, Board1, Board).

first_claim(Grid, Index, Cell, Claim) :-
    singleton(Index, Cell),
    grid_cells(Grid, Cells),
    grown(Grid, Cell, Grown),
    Claim is Grown /\ Cells.

%!  new_island(+Grid, +Clue, -Island, +Board0, -Board) is semidet.
%
%   Island belongs to Clue. Every clue has been staked on Board0.

new_island(Grid, Index-Size, Island, Board0, Board) :-
    first_claim(Grid, Index, Cell, Claim),
    grid_cells(Grid, Cells),
    revise(Grid, island(Size, Cell, 0, Cells, Claim), Island, Board0, Board).

%!  revise(+Grid, +Island0, -Island, +Board0, -Board) is semidet.
%
%   The quick revision. The island loses the walls and what others have
%   claimed. It gains the rooms that it has claimed or that only it reaches.

revise(Grid, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, Own0, Reach0, Claim),
    board_rooms(Board0, Rooms),
    board_walls(Board0, Walls),
    board_claimed(Board0, Claimed),
    board_private(Board0, Private),
    without(Reach0, Walls \/ (Claimed xor Claim), Reach),
    Own is Rooms /\ (Claim \/ (Reach /\ Private)),
    (   Reach == Reach0,
        Own == Own0
    ->  Island = Island0,
        Board = Board0
    ;   grow(Grid, island(Size, Core, Own, Reach, Claim), Island,
             Board0, Board)
    ).

%!  scrutinise(+Grid, +Memo, +Island0, -Island, +Board0, -Board) is semidet.
%
%   The thorough revision: off_contour/6, out_of_the_way/7, bottlenecks/6.

scrutinise(Grid, Memo, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, Own0, Reach0, Claim),
    chain(Grid, Memo, Core, Chain),
    off_contour(Grid, Size, Core, Chain, Reach0, OffContour),
    Reach1 is Reach0 xor OffContour,
    hemmed(Board0, Reach0, Hemmed),
    island_goals(Grid, Core, Own0, Hemmed, Goals),
    steps_left(Size, Core, Lacking),
    (   Lacking =< 30,                  % more seldom run short
        out_of_the_way(Grid, Size, Core, Goals, Reach1, _, OutOfTheWay)
    ->  Reach is Reach1 xor OutOfTheWay
    ;   Reach = Reach1
    ),
    within(Own0, Reach),
    bottlenecks(Grid, Size, Core, Own0, Reach, Gained),
    (   Reach == Reach0,
        Gained == 0
    ->  Island = Island0,
        Board = Board0
    ;   Own is Own0 \/ Gained,
        grow(Grid, island(Size, Core, Own, Reach, Claim), Island,
             Board0, Board)
    ).

hemmed(Board, Reach, Hemmed) :-
    board_rooms(Board, Rooms),
    board_walls(Board, Walls),
    board_private(Board, Private),
    without(Reach /\ Private, Rooms, Alone),
    Hemmed is Walls \/ Alone.

%!  confine(+Grid, +Bans, +Island0, -Island, +Board0, -Board) is semidet.
%
%   The revision that takes Cells out of reach, if Bans has Core-Cells for
%   this island's core.

confine(Grid, Bans, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, Own, Reach0, Claim),
    (   memberchk(Core-Cells, Bans)
    ->  without(Reach0, Cells, Reach),
        grow(Grid, island(Size, Core, Own, Reach, Claim), Island,
             Board0, Board)
    ;   Island = Island0,
        Board = Board0
    ).

%   grow(+Grid, +Island0, -Island, +Board0, -Board) is semidet.
%
%   Draw the consequences of a change to an island's own cells or reach.

grow(Grid, island(Size, Core0, Own0, Open, Claim), Island, Board0, Board) :-
    board_rooms(Board0, Rooms0),
    Rooms is Rooms0 \/ Own0,
    extend(Grid, Size, Own0, Open, Rooms, Core0, Core, Exits),
    Own is Own0 \/ Core,
    within(Own, Open),
    size_bounds(Size, Least, Most),
    cell_count(Own, Count),
    (   Count < Most,
        Exits \== 0
    ->  spread(Grid, Exits, island(Size, Core, Own, Open, Claim), Island,
               Board0, Board)
    ;   Own =:= Core,
        Count >= Least,
        Count =< Most,
        Island = finished,
        publish(Grid, Own, Own, 0, Claim, _, Board0, Board)
    ).

%   The core takes in the rooms beside it and, while it has yet to grow,
%   each sole exit.

extend(Grid, Size, Own, Open, Rooms, Core0, Core, Exits) :-
    grown(Grid, Core0, Grown),
    Joined is Grown /\ Rooms,
    (   Joined \== Core0
    ->  within(Joined, Open),
        extend(Grid, Size, Own, Open, Rooms, Joined, Core, Exits)
    ;   Exits0 is (Grown /\ Open) xor Core0,
        (   single_cell(Exits0),
            must_grow(Size, Core0, Own)
        ->  Core1 is Core0 \/ Exits0,
            Rooms1 is Rooms \/ Exits0,
            extend(Grid, Size, Own, Open, Rooms1, Core1, Core, Exits)
        ;   Core = Core0,
            Exits = Exits0
        )
    ).

%   An unfinished island finds its reach, and fills it if it only just fits.

spread(Grid, Exits, island(Size, Core, Own, Open, Claim0), Island,
       Board0, Board) :-
    reach(Grid, Size, Core, Own, Open, Reach),
    within(Own, Reach),
    size_bounds(Size, Least, _),
    cell_count(Reach, Space),
    (   Space =:= Least
    ->  grow(Grid, island(Size, Core, Reach, Reach, Claim0), Island,
             Board0, Board)
    ;   Space > Least,
        (   must_grow(Size, Core, Own)
        ->  beside_both_exits(Grid, Exits, Touched)
        ;   Touched = 0
        ),
        publish(Grid, Own, Reach, Touched, Claim0, Claim, Board0, Board),
        Island = island(Size, Core, Own, Reach, Claim)
    ).

%   Tell the board. An island claims the cells beside it, and others that it
%   is sure to touch. What it claims but cannot reach is wall.

publish(Grid, Own, Reach, Touched, Claim0, Claim, Board0, Board) :-
    grid_cells(Grid, Cells),
    grown(Grid, Own, Grown),
    Claim is Claim0 \/ ((Grown \/ Touched) /\ Cells),
    (   Claim == Claim0
    ->  Board1 = Board0
    ;   New is Claim xor Claim0,
        claim(New, Board0, Board1)
    ),
    without(Claim, Reach, Walls),
    deduced(rooms, Own, "which an island must have", Board1),
    deduced(walls, Walls, "beside an island, but out of its reach", Board1),
    mark(Walls, Own, Board1, Board).


                /*******************************
                *           THE TREE           *
                *******************************/

%   A node is islands(Reached, Shared, Content), where Content is `none`,
%   one(Island) or two(Left, Right). Reached holds the cells that some island
%   below it can reach, and Shared those that several can.

%!  reached(+Islands, -Reached, -Shared) is det.
%
%   Some island can reach each cell of Reached, and several each of Shared.

reached(islands(Reached, Shared, _), Reached, Shared).

%!  island_tree(+List, -Islands) is det.
%
%   Islands is a balanced tree of the unfinished islands in List.

island_tree(List, Islands) :-
    maplist(leaf, [finished|List], Leaves),
    join_all(Leaves, Islands).

leaf(Island, Leaf) :-
    (   Island == finished
    ->  Leaf = islands(0, 0, none)
    ;   island_reach(Island, Reach),
        Leaf = islands(Reach, 0, one(Island))
    ).

join_all(Trees, Tree) :-
    (   Trees = [Tree]
    ->  true
    ;   join_pairs(Trees, Fewer),
        join_all(Fewer, Tree)
    ).

join_pairs(Trees, Joined) :-
    (   Trees = [Left, Right|Rest]
    ->  join(Left, Right, Both),
        Joined = [Both|Others],
        join_pairs(Rest, Others)
    ;   Joined = Trees
    ).

join(Left, Right, Both) :-
    reached(Left, Reached1, Shared1),
    reached(Right, Reached2, Shared2),
    (   Reached1 == 0
    ->  Both = Right
    ;   Reached2 == 0
    ->  Both = Left
    ;   Reached is Reached1 \/ Reached2,
        Shared is (Reached1 /\ Reached2) \/ Shared1 \/ Shared2,
        Both = islands(Reached, Shared, two(Left, Right))
    ).

%!  island_list(+Islands, -List) is det.
%
%   List holds the islands, in the order that island_tree/2 was given them.

island_list(Islands, List) :-
    island_list(Islands, List, []).

island_list(islands(_, _, Content), List, Tail) :-
    (   Content = two(Left, Right)
    ->  island_list(Left, List, Middle),
        island_list(Right, Middle, Tail)
    ;   Content = one(Island)
    ->  List = [Island|Tail]
    ;   List = Tail
    ).

%!  revise_near(+Cells, :Revision, +Islands0, -Islands,
%!              +Board0, -Board) is semidet.
%
%   Apply Revision to each island that can reach
%   one of Cells. If none changes, Islands is the very same term as Islands0.

revise_near(Cells, Revision, Islands0, Islands, Board0, Board) :-
    Islands0 = islands(Reached, _, Content),
    (   disjoint(Reached, Cells)
    ->  Islands = Islands0,
        Board = Board0
    ;   Content = two(Left0, Right0)
    ->  revise_near(Cells, Revision, Left0, Left, Board0, Board1),
        revise_near(Cells, Revision, Right0, Right, Board1, Board),
        (   same_term(Left, Left0),
            same_term(Right, Right0)
        ->  Islands = Islands0
        ;   join(Left, Right, Islands)
        )
    ;   Content = one(Island0),
        call(Revision, Island0, Island, Board0, Board),
        (   same_term(Island, Island0)
        ->  Islands = Islands0
        ;   leaf(Island, Islands)
        )
    ).
