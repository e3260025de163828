:- module(nurikabe_board,
          [ blank_board/1,              % -Board
            board_rooms/2,              % +Board, -Rooms
            board_walls/2,              % +Board, -Walls
            board_claimed/2,            % +Board, -Claimed
            board_private/2,            % +Board, -Private
            mark/4,                     % +Walls, +Rooms, +Board0, -Board
            claim/3,                    % +Cells, +Board0, -Board
            set_board_private/3,        % +Private, +Board0, -Board
            deduced/4,                  % +Kind, +Cells, +Why, +Board
            news/3                      % +Earlier, +Board, -Cells
          ]).
:- use_module(library(debug), [debug/3, debugging/1]).
:- use_module('../../shared/bitset', [disjoint/2, without/3]).
:- use_module('../../shared/inline', [fields/1, inline/1]).
:- set_prolog_flag(optimise, true).

/** <module> What is known about the cells

The islands never look at each other. Each reads and writes the board, which
is four sets:

  - _rooms_ and _walls_: the decided cells;
  - _claimed_: cells that are either part of one certain island or walls,
    such as those beside it;
  - _private_: cells that just one unfinished island can reach.
*/

:- fields(board(rooms, walls, claimed, private)).
:- inline([deduced/4, mark/4, claim/3, news/3]).

%!  blank_board(-Board) is det.
%
%   Board knows nothing.

blank_board(board(0, 0, 0, 0)).

%!  board_rooms(+Board, -Rooms) is det.
%!  board_walls(+Board, -Walls) is det.
%!  board_claimed(+Board, -Claimed) is det.
%!  board_private(+Board, -Private) is det.
%!  set_board_private(+Private, +Board0, -Board) is det.
%
%   The fields of a board.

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

%!  mark(+Walls, +Rooms, +Board0, -Board) is semidet.
%
%   Board also has these Walls and Rooms. Fails if a cell would be both.

mark(NewWalls, NewRooms, Board0, Board) :-
    Board0 = board(Rooms0, Walls0, Claimed, Private),
    Rooms is Rooms0 \/ NewRooms,
    Walls is Walls0 \/ NewWalls,
    disjoint(Rooms, Walls),
    Board = board(Rooms, Walls, Claimed, Private).

%!  claim(+Cells, +Board0, -Board) is det.
%
%   An island claims Cells, which it had not claimed before. Those that
%   another has claimed cannot be part of both, and so are walls.
%
%       2 . 3
%         ^ a wall

claim(Cells, Board0, Board) :-
    Board0 = board(Rooms, Walls0, Claimed0, Private),
    deduced(walls, Cells /\ Claimed0, "between two islands", Board0),
    Walls is Walls0 \/ (Cells /\ Claimed0),
    Claimed is Claimed0 \/ Cells,
    Board = board(Rooms, Walls, Claimed, Private).

%!  news(+Earlier, +Board, -Cells) is det.
%
%   Board knows more about Cells than the Earlier board did.

news(board(Rooms0, Walls0, Claimed0, Private0),
     board(Rooms, Walls, Claimed, Private), Cells) :-
    Cells is (Rooms xor Rooms0) \/ (Walls xor Walls0)
          \/ (Claimed xor Claimed0) \/ (Rooms /\ (Private xor Private0)).
