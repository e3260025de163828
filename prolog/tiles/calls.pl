:- module(tiles_calls,
          [ talk/4                      % +Text, +Mode, +State, -Event
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../shared/random', [seed_random/2]).
:- use_module(dialogue, [text_turn/4]).
:- use_module(game, [game/5, game_board/2]).
:- use_module(replies, [print_reply/1]).

/** <module> The sliding tiles as Python calls them

Private to the bridge. Python keeps the game between calls, so any worker can
take the next one. A board crosses as a string of nine digits, 0 for the hole.
*/

%!  talk(+Text:string, +Mode, +State, -Event) is multi.
%
%   The turns of text_turn/4. State is state(Start, Board, History, Chance),
%   where Chance is seed(Seed) in a new game and later random(Random).
%
%   Event is said(Replies, Board) for each sentence in turn. The last Event of
%   a text is done(Board, History, Chance, Rest), where Rest is the text of a
%   sentence that is still unfinished.

talk(Text, Mode, State, Event) :-
    state_game(State, Game),
    text_turn(Text, Mode, Game, Turn),
    event(Turn, Event).

event(said(Replies, Game), said(Worded, Digits)) :-
    maplist(worded, Replies, Worded),
    game_board(Game, Board),
    board_digits(Board, Digits).
event(done(Game, Why), done(Digits, HistoryDigits, random(Random), Rest)) :-
    game(_, Board, History, Random, Game),
    maplist(board_digits, [Board|History], [Digits|HistoryDigits]),
    (   Why = rest(Rest)
    ->  true
    ;   Rest = ""
    ).

% Besides its words, Python gets what it needs to know about a reply.
worded(Reply, [Kind, Text, Detail]) :-
    with_output_to(string(Text), print_reply(Reply)),
    (   Reply = status(Board)
    ->  Kind = status,
        board_digits(Board, Detail)
    ;   Reply = misread(Detail, _)
    ->  Kind = misread
    ;   Reply = mistake(Why)
    ->  functor(Why, Kind, _),
        Detail = @(none)
    ;   functor(Reply, Kind, _),
        Detail = @(none)
    ).

state_game(state(StartDigits, BoardDigits, HistoryDigits, Chance), Game) :-
    maplist(digits_board,
            [StartDigits, BoardDigits|HistoryDigits],
            [Start, Board|History]),
    (   Chance = seed(Seed)
    ->  seed_random(Seed, Random)
    ;   Chance = random(Random)
    ),
    game(Start, Board, History, Random, Game).

board_digits(Board, Digits) :-
    maplist(tile_code, Board, Codes),
    string_codes(Digits, Codes).

digits_board(Digits, Board) :-
    string_codes(Digits, Codes),
    maplist(code_tile, Codes, Board).

tile_code(Tile, Code) :-
    (   Tile == hole
    ->  Code = 0'0
    ;   Code is 0'0 + Tile
    ).

code_tile(Code, Tile) :-
    (   Code == 0'0
    ->  Tile = hole
    ;   Tile is Code - 0'0
    ).
