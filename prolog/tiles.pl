:- module(tiles,
          [ move_tiles/0,
            move_tiles/1,               % +Options
            prettyprint/0,
            grabA/3,                    % ?X, ?Y, ?Tile
            move/1,                     % +Direction
            move/2,                     % ?Tile, ?Direction
            slide/2                     % +Tile, ?Direction
          ]).
:- use_module(library(error), [must_be/2, domain_error/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2]).
:- use_module(tiles/rules,
              [push/5, rows_board/2, solved_board/1, step/4, tile_at/3]).
:- use_module(tiles/dialogue, [converse/2]).
:- use_module(tiles/game, [game/5]).
:- use_module(tiles/replies, [print_reply/1]).
:- use_module(shared/random, [chosen_seed/1, seed_random/2]).

/** <module> A 3x3 sliding-tile puzzle, played in English

```
?- move_tiles.
?? Move the tile to the left of 8 right.
Moved tiles 7 and 8 right.
?? Where is the hole?
The hole is at 1,3.
```

X is the column, Y is the row, and 1,1 is the top left. A sentence passes
through these modules, which is also a good order to read them in:

  | tiles/reader.pl  | characters to words                      |
  | tiles/grammar.pl | words to a command term                  |
  | tiles/game.pl    | a command to a new game and reply terms  |
  | tiles/rules.pl   | the board, and how tiles move on it      |
  | tiles/replies.pl | reply terms to English                   |

None of them remembers anything. The assignment's predicates take no board
argument, so this file keeps the one board that they share, one per thread.
*/

:- thread_local stored_board/1.

%!  move_tiles is det.
%
%   Prompt for sentences and obey them, until "Quit." or the end of the
%   input. Play goes on from the current board, which is at first the
%   solved one. "Help." lists the sentences.

move_tiles :-
    solved_board(Start),
    current_board(Board),
    chosen_seed(Seed),
    play(Start, Board, Seed).

%!  move_tiles(+Options) is det.
%
%   As move_tiles/0, but begin a new game. Options:
%
%     - seed(+Integer)
%       The same seed gives the same shuffles, here and in Python.
%     - board(+Rows)
%       Start from Rows, such as `[[1,2,3],[4,hole,6],[7,5,8]]`.

move_tiles(Options) :-
    must_be(list, Options),
    forall(member(Option, Options), must_be_option(Option)),
    (   option(board(Rows), Options)
    ->  rows_board(Rows, Start)
    ;   solved_board(Start)
    ),
    (   option(seed(Seed), Options)
    ->  must_be(integer, Seed)
    ;   chosen_seed(Seed)
    ),
    play(Start, Start, Seed).

must_be_option(Option) :-
    must_be(nonvar, Option),
    (   memberchk(Option, [seed(_), board(_)])
    ->  true
    ;   domain_error(move_tiles_option, Option)
    ).

play(Start, Board, Seed) :-
    store_board(Board),
    seed_random(Seed, Random),
    game(Start, Board, [], Random, Game),
    converse(Game, store_board).

%!  prettyprint is det.
%
%   Draw the current board.

prettyprint :-
    current_board(Board),
    print_reply(status(Board)).

%!  grabA(+X, +Y, ?Tile) is semidet.
%!  grabA(?X, ?Y, +Tile) is semidet.
%!  grabA(?X, ?Y, -Tile) is nondet.
%
%   Tile, a number or `hole`, is in column X and row Y of the current board.

grabA(X, Y, Tile) :-
    if_bound(X, must_be(between(1, 3))),
    if_bound(Y, must_be(between(1, 3))),
    if_bound(Tile, must_be_one_of([1, 2, 3, 4, 5, 6, 7, 8, hole])),
    current_board(Board),
    (   ( ground(X-Y) ; ground(Tile) )
    ->  once(tile_at(X-Y, Board, Tile))
    ;   tile_at(X-Y, Board, Tile)
    ).

%!  move(+Direction) is semidet.
%
%   Move a tile `up`, `down`, `left` or `right` into the hole. Fails if
%   there is no tile on the side of the hole that it would come from.

move(Direction) :-
    must_be_direction(Direction),
    move(_, Direction).

%!  move(?Tile, +Direction) is semidet.
%!  move(+Tile, ?Direction) is semidet.
%
%   Move Tile, which is next to the hole, into the hole. Fails, and moves
%   nothing, if that is impossible.

move(Tile, Direction) :-
    (   var(Direction)
    ->  must_be(between(1, 8), Tile)
    ;   if_bound(Tile, must_be(between(1, 8))),
        must_be_direction(Direction)
    ),
    current_board(Board0),
    once(step(Tile, Direction, Board0, Board)),
    store_board(Board).

%!  slide(+Tile, ?Direction) is semidet.
%
%   Slide Tile one place towards the hole, pushing the tile between them if
%   there is one. Fails, and moves nothing, if that is impossible.

slide(Tile, Direction) :-
    must_be(between(1, 8), Tile),
    if_bound(Direction, must_be_direction),
    current_board(Board0),
    once(push(Tile, Direction, _Moved, Board0, Board)),
    store_board(Board).

current_board(Board) :-
    (   stored_board(Stored)
    ->  Board = Stored
    ;   solved_board(Board)
    ).

store_board(Board) :-
    retractall(stored_board(_)),
    assertz(stored_board(Board)).

if_bound(Value, Check) :-
    (   var(Value)
    ->  true
    ;   call(Check, Value)
    ).

must_be_direction(Direction) :-
    must_be_one_of([up, down, left, right], Direction).

must_be_one_of(Allowed, Value) :-
    must_be(nonvar, Value),
    (   memberchk(Value, Allowed)
    ->  true
    ;   domain_error(oneof(Allowed), Value)
    ).
