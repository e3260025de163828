:- module(nurikabe_board,
          [ blank_board/1,              % -Board
            board_rooms/2,              % +Board, -Rooms
            board_walls/2,              % +Board, -Walls
            board_claimed/2,            % +Board, -Claimed
            board_private/2,            % +Board, -Private
            mark/4,                     % +Walls, +Rooms, +Board0, -Board
            claim/3,                    % +Cells, +Board0, -Board
            set_private/3,              % +Private, +Board0, -Board
            news/3                      % +Earlier, +Board, -Cells
          ]).
:- use_module('../../shared/bitset', [disjoint/2]).
:- use_module('../../shared/inline', [inline/1]).
:- set_prolog_flag(optimise, true).

/** <module> What is known about the cells

The islands never look at each other. Each reads and writes the board, which
is four sets:

  - _rooms_ and _walls_: the decided cells;
  - _claimed_: cells that are either part of one certain island or walls,
    such as those beside it;
  - _private_: cells that just one unfinished island can reach.
*/

:- inline([ board_rooms/2, board_walls/2, board_claimed/2, board_private/2,
            mark/4, claim/3, set_private/3, news/3
          ]).

%!  blank_board(-Board) is det.
%
%   Board knows nothing.

blank_board(board(0, 0, 0, 0)).

%!  board_rooms(+Board, -Rooms) is det.
%!  board_walls(+Board, -Walls) is det.
%!  board_claimed(+Board, -Claimed) is det.
%!  board_private(+Board, -Private) is det.
%
%   The fields of a board.

board_rooms(board(Rooms, _, _, _), Rooms).
board_walls(board(_, Walls, _, _), Walls).
board_claimed(board(_, _, Claimed, _), Claimed).
board_private(board(_, _, _, Private), Private).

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
    Walls is Walls0 \/ (Cells /\ Claimed0),
    Claimed is Claimed0 \/ Cells,
    Board = board(Rooms, Walls, Claimed, Private).

%!  set_private(+Private, +Board0, -Board) is det.
%
%   Board is Board0 with Private as its private cells.

set_private(Private, Board0, Board) :-
    Board0 = board(Rooms, Walls, Claimed, _),
    Board = board(Rooms, Walls, Claimed, Private).

%!  news(+Earlier, +Board, -Cells) is det.
%
%   Board knows more about Cells than the Earlier board did.

news(board(Rooms0, Walls0, Claimed0, Private0),
     board(Rooms, Walls, Claimed, Private), Cells) :-
    Cells is (Rooms xor Rooms0) \/ (Walls xor Walls0)
          \/ (Claimed xor Claimed0) \/ (Rooms /\ (Private xor Private0)).
