:- module(nurikabe_islands,
          [ board_rooms/2,              % +Board, -Rooms
            board_walls/2,              % +Board, -Walls
            board_claimed/2,            % +Board, -Claimed
            board_owned/2,              % +Board, -Owned
            board_forks/2,              % +Board, -Forks
            mark/4,                     % +Walls, +Rooms, +Board0, -Board
            deduced/4,                  % +Kind, +Cells, +Why, +Board
            new_islands/5,              % +Grid, +Sizes, +Marks, -Islands, ...
            reached/3,                  % +Islands, -Reached, -Shared
            known_islands/2,            % +Islands, -Known
            revise_near/7               % +Cells, +Revision, +Grid, ...
          ]).
:- use_module(library(apply), [foldl/5]).
:- use_module(library(debug), [debug/3, debugging/1]).
:- use_module('../../shared/bitset',
              [ cell_count/2, disjoint/2, single_cell/1, singleton/2, within/2,
                without/3
              ]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- use_module('../connectivity', [chain/4]).
:- use_module('../deductions',
              [ beside_both_exits/3, bottlenecks/6, off_contour/6,
                out_of_the_way/6, reach/6, size_bounds/3, steps_left/3
              ]).
:- use_module('../grid',
              [ beside/3, beside_two/3, blocks/3, cross/3, flood/5,
                grid_cells/2, spread/4
              ]).
:- set_prolog_flag(optimise, true).

/** <module> The islands, and bringing them up to date

An island is island(Size, Core, Near, Own, Reach, Claim), or `finished` once
all its cells are known. deductions.pl explains Size, Core, Own and Reach. Near
holds the core and its neighbours. Claim holds the cells that are either the
island's own or walls, such as those beside it.

The islands never look at each other. Each reads and writes the _board_:

  - `rooms` and `walls` are the decided cells;
  - `claimed` and `owned` unite the claims and the own cells of all islands;
  - `forks` has the exits of the islands that have just two.

A change to the board concerns only the islands that reach it. They are kept
in a tree, which finds those without visiting the others.
*/

:- fields(board(rooms, walls, claimed, owned, forks)).
:- inline([ deduced/4, mark/4, reached/3, leaf/2, join/3, still_open/4,
            must_grow/3, publish/5
          ]).

%!  board_rooms(+Board, -Rooms) is det.
%!  board_walls(+Board, -Walls) is det.
%!  board_claimed(+Board, -Claimed) is det.
%!  board_owned(+Board, -Owned) is det.
%!  board_forks(+Board, -Forks) is det.
%
%   The fields of a board.

%!  mark(+Walls, +Rooms, +Board0, -Board) is semidet.
%
%   Board also has these Walls and Rooms. Fails if a cell would be both.

mark(NewWalls, NewRooms, Board0, Board) :-
    Board0 = board(Rooms0, Walls0, Claimed, Owned, Forks),
    Rooms is Rooms0 \/ NewRooms,
    Walls is Walls0 \/ NewWalls,
    disjoint(Rooms, Walls),
    Board = board(Rooms, Walls, Claimed, Owned, Forks).

%!  deduced(+Kind, +Cells, +Why:string, +Board) is det.
%
%   Under debug(nurikabe), tell of those Cells that are new on Board as `walls`
%   or `rooms`. In the normal load this compiles to nothing.

deduced(Kind, Cells, Why, Board) :-
    (   debugging(nurikabe),
        (   Kind == walls
        ->  board_walls(Board, Known)
        ;   board_rooms(Board, Known)
        ),
        without(Cells, Known, New),
        New \== 0
    ->  debug(nurikabe, "    ~w at ~p, ~s", [Kind, cells(New), Why])
    ;   true
    ).


                /*******************************
                *           THE TREE           *
                *******************************/

%   A node is islands(Reached, Shared, Content), where Content is an island or
%   two nodes Left-Right.

%!  reached(+Islands, -Reached, -Shared) is det.
%
%   Some unfinished island can reach each cell of Reached, and several can
%   reach each of Shared.

reached(islands(Reached, Shared, _), Reached, Shared).

leaf(Island, Leaf) :-
    (   Island = island(_, _, _, _, Reach, _)
    ->  Leaf = islands(Reach, 0, Island)
    ;   Leaf = islands(0, 0, finished)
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
        Both = islands(Reached, Shared, Left-Right)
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

%!  known_islands(+Islands, -Known:list) is det.
%
%   Known has known(Size, Core, Own, Reach) for each unfinished island, in the
%   reading order of their clues.

known_islands(Islands, Known) :-
    known_islands(Islands, Known, []).

known_islands(islands(_, _, Content), Known, Rest) :-
    (   Content = Left-Right
    ->  known_islands(Left, Known, Middle),
        known_islands(Right, Middle, Rest)
    ;   Content = island(Size, Core, _, Own, Reach, _)
    ->  Known = [known(Size, Core, Own, Reach)|Rest]
    ;   Known = Rest
    ).

%!  revise_near(+Cells, +Revision, +Grid, +Islands0, -Islands,
%!              +Board0, -Board) is semidet.
%
%   Revise each island that can reach one of Cells. Fails on a contradiction.
%   Revision is one of these:
%
%     - update(Loose, Private)
%       The island loses the walls and what others have claimed. Of the Loose
%       rooms, which have no owner yet, it gains those that it has claimed, and
%       those in Private, which no other island reaches.
%     - scrutinise(Memo, Private)
%       Apply off_contour/6, out_of_the_way/6 and bottlenecks/6. Memo is from
%       connectivity.pl, and Private holds undecided cells only.
%     - confine(Bans)
%       If Bans has Core-Cells for the island, it loses those Cells.

revise_near(Cells, Revision, Grid, Islands0, Islands, Board0, Board) :-
    Islands0 = islands(Reached, _, Content),
    (   disjoint(Reached, Cells)
    ->  Islands = Islands0,
        Board = Board0
    ;   Content = Left0-Right0
    ->  revise_near(Cells, Revision, Grid, Left0, Left, Board0, Board1),
        revise_near(Cells, Revision, Grid, Right0, Right, Board1, Board),
        (   Left == Left0,
            Right == Right0
        ->  Islands = Islands0
        ;   join(Left, Right, Islands)
        )
    ;   revise(Revision, Grid, Content, Island, Board0, Board),
        leaf(Island, Islands)
    ).


                /*******************************
                *           REVISIONS          *
                *******************************/

still_open(Reach, Claim, board(_, Walls, Claimed, _, _), Open) :-
    without(Reach, Walls \/ (Claimed xor Claim), Open).

%!  new_islands(+Grid, +Sizes:list, +Marks, -Islands, -Board) is semidet.
%
%   Islands belong to the clues Sizes, and Board starts from Marks, a pair
%   Walls-Rooms. The first walls are found for all clues at once.

new_islands(Grid, Sizes, Walls-Rooms, Islands, Board) :-
    grid_cells(Grid, Cells),
    split_ones(Sizes, Growing, 0, Ones, 0, Others),
    Clues is Ones \/ Others,
    beside(Grid, Clues, Beside),
    disjoint(Clues, Beside),
    Claimed is (Clues \/ Beside) /\ Cells,
    mark(Walls, Rooms, board(Clues, 0, Claimed, Clues, 0), Marked),
    beside_two(Grid, Clues, Between),
    beside(Grid, Ones, Round),
    deduced(walls, Between /\ Cells, "between two islands", Marked),
    deduced(walls, Round /\ Cells, "beside a 1", Marked),
    mark((Between \/ Round) /\ Cells, 0, Marked, Board0),
    foldl(new_island(Grid), Growing, Leaves, Board0, Board),
    leaf(finished, Empty),
    join_all([Empty|Leaves], Islands).

split_ones([], [], Ones, Ones, Others, Others).
split_ones([Index-Size|Sizes], Growing, Ones0, Ones, Others0, Others) :-
    (   Size == 1
    ->  Ones1 is Ones0 \/ (1 << Index),
        split_ones(Sizes, Growing, Ones1, Ones, Others0, Others)
    ;   Growing = [Index-Size|Later],
        Others1 is Others0 \/ (1 << Index),
        split_ones(Sizes, Later, Ones0, Ones, Others1, Others)
    ).

new_island(Grid, Index-Size, Leaf, Board0, Board) :-
    grid_cells(Grid, Cells),
    singleton(Index, Clue),
    cross(Grid, Index, Cross),
    Near is Cross /\ Cells,
    still_open(Cells, Near, Board0, Open),
    grow(Grid, island(Size, Clue, Near, Clue, Open, Near), Island,
         Board0, Board),
    leaf(Island, Leaf).

revise(update(Loose, Private), Grid, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, Near, Own0, Reach, Claim),
    still_open(Reach, Claim, Board0, Open),
    (   Loose == 0
    ->  Own = Own0
    ;   Own is Own0 \/ (Loose /\ (Claim \/ (Open /\ Private)))
    ),
    (   Open == Reach,
        Own == Own0
    ->  Island = Island0,
        Board = Board0
    ;   grow(Grid, island(Size, Core, Near, Own, Open, Claim), Island,
             Board0, Board)
    ).
revise(scrutinise(Memo, Private), Grid, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, _, Own, _, _),
    steps_left(Size, Core, Lacking),
    (   Lacking > 1                     % else they hardly ever apply
    ->  keep_to_contour(Grid, Memo, Island0, Lacking, Reach1),
        (   Lacking =< 30,              % more seldom run short
            goals(Grid, Island0, Private, Board0, Goals),
            out_of_the_way(Grid, Size, Core, Goals, Reach1, OutOfTheWay)
        ->  Reach is Reach1 xor OutOfTheWay
        ;   Reach = Reach1
        ),
        within(Own, Reach),
        bottlenecks(Grid, Size, Core, Own, Reach, Needed),
        narrow(Reach, Needed, Grid, Island0, Island, Board0, Board)
    ;   Island = Island0,
        Board = Board0
    ).
revise(confine(Bans), Grid, Island0, Island, Board0, Board) :-
    Island0 = island(_, Core, _, _, Reach0, _),
    (   memberchk(Core-Cells, Bans)
    ->  without(Reach0, Cells, Reach)
    ;   Reach = Reach0
    ),
    narrow(Reach, 0, Grid, Island0, Island, Board0, Board).

%   It takes three more cells to go round a wall, as a rule, and an island needs
%   seven to do so all by itself.

keep_to_contour(Grid, Memo, island(Size, Core, _, _, Reach0, _), Lacking,
                Reach) :-
    (   Lacking >= 3,
        chain(Grid, Memo, Core, Chain),
        (   Chain == Core
        ->  popcount(Core) + Lacking >= 7
        ;   true
        )
    ->  off_contour(Grid, Size, Core, Chain, Reach0, OffContour),
        Reach is Reach0 xor OffContour
    ;   Reach = Reach0
    ).

%   An island has to get to its own cells, and to each block that no other
%   island can save from being a pool.

goals(Grid, island(_, Core, _, Own, Reach, _), Private, Board,
      goals(Cells, Blocks)) :-
    Cells is Own xor Core,
    board_walls(Board, Walls),
    Hemmed is Walls \/ (Reach /\ Private),
    blocks(Grid, Hemmed, Blocks).

%   The island keeps within Reach, and takes the exits Needed.

narrow(Reach, Needed, Grid, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, Near, Own, Reach0, Claim),
    (   Reach =:= Reach0,
        Needed == 0
    ->  Island = Island0,
        Board = Board0
    ;   still_open(Reach, Claim, Board0, Open),
        Island1 = island(Size, Core, Near, Own, Open, Claim),
        (   Needed == 0
        ->  grow(Grid, Island1, Island, Board0, Board)
        ;   within(Needed, Open),
            take(Needed, Grid, Island1, Island, Board0, Board)
        )
    ).


                /*******************************
                *            GROWTH            *
                *******************************/

%   This holds for an island that has not been found complete.

must_grow(Size, Core, Own) :-
    (   Size == ?
    ->  Own =\= Core
    ;   true
    ).

%   Tell the board. What an island claims but cannot reach is wall.

publish(Own, Reach, Claim, Board0, Board) :-
    deduced(rooms, Own, "which an island must have", Board0),
    deduced(walls, Claim xor (Claim /\ Reach),
            "beside an island, but out of its reach", Board0),
    Board0 = board(Rooms0, Walls0, Claimed0, Owned0, Forks),
    Rooms is Rooms0 \/ Own,
    Walls is Walls0 \/ (Claim xor (Claim /\ Reach)),
    Claimed is Claimed0 \/ Claim,
    Owned is Owned0 \/ Own,
    Board = board(Rooms, Walls, Claimed, Owned, Forks).

%   grow(+Grid, +Island0, -Island, +Board0, -Board) is semidet.
%
%   Draw the consequences of a change to an island's own cells or reach. The
%   core takes in the rooms beside it and, if it must grow, a sole exit.
%
%       X X X
%       X 3 .  <- a room
%       X X X

grow(Grid, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, Near, Own, Open, _),
    cell_count(Core, Count),
    (   Count == Size
    ->  finish(Island0, Island, Board0, Board)
    ;   board_rooms(Board0, Rooms),
        Exits is (Near /\ Open) xor Core,
        Met is Exits /\ Rooms,
        (   Met \== 0
        ->  take(Met, Grid, Island0, Island, Board0, Board)
        ;   Exits == 0
        ->  Size == ?,
            finish(Island0, Island, Board0, Board)
        ;   single_cell(Exits),
            must_grow(Size, Core, Own)
        ->  take(Exits, Grid, Island0, Island, Board0, Board)
        ;   survey(Exits, Grid, Island0, Island, Board0, Board)
        )
    ).

%   A cell of the core that is no longer open passes for an exit. Taking it adds
%   nothing, which shows the contradiction.

take(New, Grid, island(Size, Core0, _, Own0, Open, Claim), Island,
     Board0, Board) :-
    Core is Core0 \/ New,
    Core =\= Core0,
    grid_cells(Grid, Cells),
    spread(Grid, Core, Cells, Near),
    (   Own0 == Core0
    ->  Own = Core
    ;   Own is Own0 \/ New
    ),
    grow(Grid, island(Size, Core, Near, Own, Open, Claim), Island,
         Board0, Board).

finish(island(_, Core, Near, Own, _, Claim0), finished, Board0, Board) :-
    Own =:= Core,
    Claim is Claim0 \/ Near,
    publish(Core, Core, Claim, Board0, Board).

%   An island with a choice of Exits finds its reach, and fills it if it only
%   just fits. Otherwise it claims the cells that it is sure to touch.

survey(Exits, Grid, Island0, Island, Board0, Board) :-
    Island0 = island(Size, Core, Near, Own, Open, Claim0),
    size_bounds(Size, Least, Most),
    Steps is Most - popcount(Own) - 1,
    Steps >= 0,
    (   Own == Core
    ->  Seed is Core \/ Exits,
        flood(Grid, Seed, Open, Steps, Reach),
        Touched = Near
    ;   reach(Grid, Size, Core, Own, Open, Reach),
        within(Own, Reach),
        grid_cells(Grid, Cells),
        spread(Grid, Own, Cells, Touched)
    ),
    cell_count(Reach, Space),
    (   Space == Least
    ->  take(Reach, Grid, Island0, Island, Board0, Board)
    ;   Space > Least,
        (   popcount(Exits) =:= 2,
            must_grow(Size, Core, Own)
        ->  beside_both_exits(Grid, Exits, Between),
            Claim is Claim0 \/ Touched \/ Between,
            board_forks(Board0, Forks0),
            Forks is Forks0 \/ Exits,
            set_board_forks(Forks, Board0, Board1)
        ;   Claim is Claim0 \/ Touched,
            Board1 = Board0
        ),
        publish(Own, Reach, Claim, Board1, Board),
        Island = island(Size, Core, Near, Own, Reach, Claim)
    ).
