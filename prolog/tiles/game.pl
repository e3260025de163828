:- module(tiles_game,
          [ game/5,                     % ?Start, ?Board, ?History, ?Random, ...
            game_board/2,               % +Game, -Board
            respond/4                   % +Heard, +Game0, -Game, -Replies
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module('../shared/inline', [fields/1]).
:- use_module(rules,
              [ neighbour/3, opposite/2, position_of/3, push/5, shuffle/5,
                solved_board/1, step/4, tile_at/3
              ]).
:- use_module(solver, [shortest_solution/2]).

:- set_prolog_flag(optimise, true).

/** <module> The interpreter of commands

A command takes one game to the next, and gives a list of reply terms. It
prints nothing and changes nothing, which makes two things easy:

  - A sentence happens whole or not at all. After a mistake, however far
    into a loop, the game from before the sentence is still there to go on
    with.
  - Undo needs only a list of the earlier boards.
*/

%!  game_board(+Game, -Board) is det.
%
%   One of the accessors that fields/1 writes for the fields below.

:- fields(game(start,                   % the board that Reset goes back to
               board,
               history,                 % boards for Undo, the latest first
               random,                  % the state of the shuffler
               work)).                  % done so far in this sentence

%!  game(?Start, ?Board, ?History, ?Random, ?Game) is det.
%
%   Game has these fields. This makes a game, or takes one apart.

game(Start, Board, History, Random, game(Start, Board, History, Random, _)).

%!  respond(+Heard, +Game0, -Game, -Replies) is det.
%
%   Heard, from reader.pl, takes Game0 to Game. The player should be
%   told Replies, which end in `goodbye` if they have asked to quit.

respond(misread(Line, Why), Game, Game, [misread(Line, Why)]).
respond(command(Command), Game0, Game, Replies) :-
    catch(obey(Command, Game0, Game, Replies),
          mistake(Why),
          ( Game = Game0,
            refusal(Command, Why, Replies)
          )).

% Tiles may have moved before the sentence went wrong: say that they are back.
refusal(Command, Why, Replies) :-
    (   (   sub_term(repeat(_, _), Command)
        ;   sub_term(sequence(_), Command)
        )
    ->  Replies = [mistake(Why), unchanged]
    ;   Replies = [mistake(Why)]
    ).

% Give up on the current sentence. replies.pl puts Why into English.
mistake(Why) :-
    throw(mistake(Why)).

obey(Command, Game0, Game, Replies) :-
    set_game_work(0, Game0, Game1),
    phrase(perform(Command, Game1, Game2), Replies),
    remember(Game0, Game2, Game).

% A sentence that changed the board, and was no Undo itself, can be undone.
remember(Before, After, Game) :-
    game_board(Before, Board),
    game_history(Before, History),
    (   \+ game_board(After, Board),
        same_history(Before, After)
    ->  set_game_history([Board|History], After, Game)
    ;   Game = After
    ).

% same_term/2 takes constant time, however long the game has been.
same_history(Game1, Game2) :-
    game_history(Game1, History1),
    game_history(Game2, History2),
    same_term(History1, History2).


                 /*******************************
                 *      COMMANDS ON A GAME      *
                 *******************************/

%   perform(+Command, +Game0, -Game)// is det.
%
%   The list that this grammar describes is the replies.

perform(Command, Game0, Game) -->
    { game_board(Game0, Board0),
      on_board(Command, Board0, Board, Reply)
    },
    !,
    { set_game_board(Board, Game0, Game) },
    [Reply].
perform(shuffle(Count), Game0, Game) -->
    { spend(Count, Game0, Game1),
      game_board(Game1, Board0),
      game_random(Game1, Random0),
      shuffle(Count, Board0, Board, Random0, Random),
      set_game_board(Board, Game1, Game2),
      set_game_random(Random, Game2, Game)
    },
    [shuffled(Count)].
perform(if(Condition, Then, Else), Game0, Game) -->
    (   { true_in(Game0, Condition) }
    ->  perform(Then, Game0, Game)
    ;   perform(Else, Game0, Game)
    ).
perform(sequence(Commands), Game0, Game) -->
    (   { memberchk(undo, Commands) }
    ->  in_turn(Commands, apart, Game0, Game)
    ;   in_turn(Commands, together, Game0, Game)
    ).
perform(repeat(Command, Condition), Game0, Game) -->
    { empty_assoc(Seen) },
    loop(Command, Condition, 1, Seen, Game0, Game).
perform(undo, Game0, Game) -->
    (   { game_history(Game0, [Board|History]) }
    ->  { set_game_board(Board, Game0, Game1),
          set_game_history(History, Game1, Game)
        },
        [undone]
    ;   { mistake(nothing_to_undo) }
    ).
perform(reset, Game0, Game) -->
    { game_start(Game0, Start),
      set_game_board(Start, Game0, Game)
    },
    [reset].
perform(solve, Game0, Game) -->
    { search(Moves, Game0, Game1),
      solved_board(Solved),
      set_game_board(Solved, Game1, Game)
    },
    [solved(Moves)].
perform(hint, Game0, Game) -->
    { search(Moves, Game0, Game) },
    [hint(Moves)].

% In "Move 6 and undo", the move must be there for Undo to take back. So such
% commands are remembered `apart`, as if each were a sentence.
in_turn([], _, Game, Game) -->
    [].
in_turn([Command|Commands], How, Game0, Game) -->
    { perform(Command, Game0, Game1, Replies, []),
      (   How == apart
      ->  remember(Game0, Game1, Game2)
      ;   Game2 = Game1
      )
    },
    replies(Replies),
    (   { memberchk(goodbye, Replies) }
    ->  { Game = Game2 }
    ;   in_turn(Commands, How, Game2, Game)
    ).

% A search takes as long as thousands of random moves, so it counts as work:
% otherwise a loop that shuffles and solves would run for minutes.
search(Moves, Game0, Game) :-
    spend(5_000, Game0, Game),
    game_board(Game, Board),
    (   shortest_solution(Board, Moves)
    ->  true
    ;   mistake(unreachable)
    ).

true_in(Game, Condition) :-
    game_board(Game, Board),
    holds(Condition, Board).

% Shuffle moves and loop turns are work, and one sentence may do only so much.
spend(Amount, Game0, Game) :-
    game_work(Game0, Work0),
    Work is Work0 + Amount,
    Most = 1_000_000,
    (   Work =< Most
    ->  set_game_work(Work, Game0, Game)
    ;   mistake(too_much_work(Most))
    ).

%   loop(+Command, +Condition, +Turn, +Seen, +Game0, -Game)// is det.
%
%   Perform Command, and go round again if Condition holds. A loop may take
%   a million turns, so it reports their number and not each move.

loop(Command, Condition, Turn, Seen0, Game0, Game) -->
    { spend(1, Game0, Game1),
      perform(Command, Game1, Game2, Replies, []),
      include(asked_for, Replies, Answers)
    },
    replies(Answers),
    (   { memberchk(goodbye, Answers) }
    ->  { Game = Game2 }
    ;   { true_in(Game2, Condition) }
    ->  { must_progress(Game0, Game2, Seen0, Seen),
          Next is Turn + 1
        },
        loop(Command, Condition, Next, Seen, Game2, Game)
    ;   { Game = Game2 },
        [repeated(Turn)]
    ).

asked_for(located(_, _)).
asked_for(answer(_, _)).
asked_for(status(_)).
asked_for(hint(_)).
asked_for(help).
asked_for(goodbye).

replies([]) -->
    [].
replies([Reply|Replies]) -->
    [Reply],
    replies(Replies).

%   must_progress(+Before, +After, +Seen0, -Seen) is det.
%
%   Unless it shuffles or undoes, a turn depends on the board alone. If such
%   turns come back to a board, they will go on doing so for ever. Seen holds
%   the boards since the last turn that shuffled or undid.

must_progress(Before, After, Seen0, Seen) :-
    (   game_random(Before, Random),
        game_random(After, Random),
        same_history(Before, After)
    ->  game_board(Before, Old),
        game_board(After, New),
        put_assoc(Old, Seen0, seen, Seen),
        (   get_assoc(New, Seen, _)
        ->  mistake(endless_loop)
        ;   true
        )
    ;   empty_assoc(Seen)
    ).


                 /*******************************
                 *     COMMANDS ON A BOARD      *
                 *******************************/

%   The grammar accepts "Move 9" and "the tile above 1". Here they meet a
%   board, and whatever makes no sense on it is a mistake.

%   on_board(+Command, +Board0, -Board, -Reply) is semidet.
%
%   Command turns Board0 into Board. Fails if it needs the rest of the game.

on_board(locate(Reference), Board, Board, located(Tile, Position)) :-
    referent(Reference, Board, Position, Tile).
on_board(ask(Reference, Condition), Board, Board,
         answer(Word, located(Tile, Position))) :-
    referent(Reference, Board, Position, Tile),
    (   holds(Condition, Board)
    ->  Word = yes
    ;   Word = no
    ).
on_board(ask_solved, Board, Board, Answer) :-
    (   solved_board(Board)
    ->  Answer = answer(yes, solved)
    ;   Answer = answer(no, unsolved)
    ).
on_board(fill_hole(Direction), Board0, Board, moved([Tile], Direction)) :-
    (   step(Tile, Direction, Board0, Board)
    ->  true
    ;   mistake(nothing_can_move(Direction))
    ).
on_board(move(Reference, Way), Board0, Board, Reply) :-
    referent(Reference, Board0, Position, Tile),
    (   move(Tile, Way, Board0, Board, Reply)
    ->  true
    ;   once(obstacle(Tile, Position, Way, Why)),
        mistake(Why)
    ).
on_board(status, Board, Board, status(Board)).
on_board(nothing, Board, Board, condition_false).
on_board(help, Board, Board, help).
on_board(quit, Board, Board, goodbye).

% The hole goes left when the tile on its left goes right.
move(hole, Direction, Board0, Board, moved([hole], Direction)) :-
    opposite(Direction, Opposite),
    step(_, Opposite, Board0, Board).
move(Tile, Way, Board0, Board, moved(Tiles, Direction)) :-
    (   Way == any
    ->  true
    ;   Direction = Way
    ),
    push(Tile, Direction, Tiles, Board0, Board).

obstacle(hole, _, any, hole_needs_direction).
obstacle(Tile, _, any, out_of_line(Tile)).
obstacle(Tile, Position, Direction, blocked(Tile, Direction)) :-
    neighbour(Direction, Position, _).
obstacle(Tile, _, Direction, at_edge(Tile, Direction)).

%   referent(+Reference, +Board, -Position, -Tile) is det.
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

%   holds(+Condition, +Board) is semidet.
%
%   Condition is true of Board.

holds(is_at(Reference, Place), Board) :-
    place(Reference, Board, Actual),
    place(Place, Board, Claimed),
    Actual == Claimed.
holds(not(Condition), Board) :-
    \+ holds(Condition, Board).
