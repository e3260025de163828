:- module(tiles_meaning,
          [ referent/4,                 % +Reference, +Board, -Position, -Tile
            holds/2,                    % +Condition, +Board
            play_move/4,                % +Move, +Board0, -Board, -Reply
            mistake/1                   % +Why
          ]).
:- use_module(board,
              [ opposite/2, tile_at/3, position_of/3, neighbour/3, step/4,
                push/5
              ]).

/** <module> What references, conditions and moves mean on a board

The grammar accepts "Move 9" and "the tile above 1". Here they meet a board,
and whatever makes no sense on it is thrown as mistake(Why).
*/

%!  mistake(+Why).
%
%   Give up on the current sentence. replies.pl puts Why into English.

mistake(Why) :-
    throw(mistake(Why)).

%!  referent(+Reference, +Board, -Position, -Tile) is det.
%
%   Reference names Position, where Tile is. Tile may be the hole, so "the
%   tile above the tile to the right of 8" is 6 on the solved board.

referent(Reference, Board, Position, Tile) :-
    place(Reference, Board, Position),
    once(tile_at(Position, Board, Tile)).

place(tile(Tile), Board, Position) :-
    (   position_of(Tile, Board, Position)
    ->  true
    ;   mistake(no_such_tile(Tile))
    ).
place(at(Position), Board, Position) :-
    (   tile_at(Position, Board, _)
    ->  true
    ;   mistake(no_such_position(Position))
    ).
place(beside(Direction, Reference), Board, Position) :-
    referent(Reference, Board, From, Tile),
    (   neighbour(Direction, From, Position)
    ->  true
    ;   mistake(nothing_beside(Direction, Tile))
    ).

%!  holds(+Condition, +Board) is semidet.
%
%   Condition is true of Board.

holds(is_at(Reference, Position), Board) :-
    place(Reference, Board, Actual),
    place(at(Position), Board, Claimed),
    Actual == Claimed.
holds(not(Condition), Board) :-
    \+ holds(Condition, Board).

%!  play_move(+Move, +Board0, -Board, -Reply) is det.
%
%   Move, a move/2 or fill_hole/1 command, turns Board0 into Board.

play_move(fill_hole(Direction), Board0, Board, moved([Tile], Direction)) :-
    (   step(Tile, Direction, Board0, Board)
    ->  true
    ;   mistake(nothing_can_move(Direction))
    ).
play_move(move(Reference, Direction), Board0, Board, Reply) :-
    referent(Reference, Board0, _, Tile),
    (   Tile == hole
    ->  move_hole(Direction, Board0, Board, Reply)
    ;   move_tile(Direction, Tile, Board0, Board, Reply)
    ).

% The hole goes left when the tile on its left goes right.
move_hole(any, _, _, _) :-
    !,
    mistake(hole_needs_direction).
move_hole(Direction, Board0, Board, moved([hole], Direction)) :-
    opposite(Direction, Opposite),
    (   step(_, Opposite, Board0, Board)
    ->  true
    ;   mistake(at_edge(hole, Direction))
    ).

move_tile(any, Tile, Board0, Board, moved(Tiles, Direction)) :-
    !,
    (   push(Tile, Direction, Tiles, Board0, Board)
    ->  true
    ;   mistake(out_of_line(Tile))
    ).
move_tile(Direction, Tile, Board0, Board, moved(Tiles, Direction)) :-
    (   push(Tile, Direction, Tiles, Board0, Board)
    ->  true
    ;   position_of(Tile, Board0, Position),
        neighbour(Direction, Position, _)
    ->  mistake(blocked(Tile, Direction))
    ;   mistake(at_edge(Tile, Direction))
    ).
