:- module(tiles_calls,
          [ talk/4                      % +Text, +Mode, +State, -Event
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module('../tiles/game',
              [ game_board/2, game_history/2, game_random/2, new_game/5,
                respond/4
              ]).
:- use_module('../tiles/reader', [read_sentence/3]).
:- use_module('../tiles/replies', [print_reply/1]).
:- use_module('../shared/random', [seed_random/2]).

/** <module> The sliding tiles as Python calls them

Private to the bridge. Python keeps the game between calls, so any worker can
take the next one. A board crosses as a string of nine digits, 0 for the hole.
*/

%!  talk(+Text:string, +Mode, +State, -Event) is multi.
%
%   Obey the sentences of Text, which is read as read_sentence/3 does in
%   Mode. State is state(Start, Board, History, Chance), where Chance is
%   seed(Seed) in a new game and later random(Random).
%
%   Event is said(Replies) for each sentence in turn. The last Event is
%   done(Board, History, Chance, Rest), where Rest is the text of a
%   sentence that is still unfinished.

talk(Text, Mode, State, Event) :-
    state_game(State, Game),
    setup_call_cleanup(open_string(Text, In),
                       event(source(Text, In, Mode), Game, Event),
                       close(In)).

event(Source, Game0, Event) :-
    Source = source(Text, In, Mode),
    read_sentence(In, Mode, Heard),
    (   Heard == nothing
    ->  event(Source, Game0, Event)
    ;   Heard == end_of_input
    ->  done(Game0, "", Event)
    ;   Heard = unfinished(Start)
    ->  sub_string(Text, Start, _, 0, Rest),
        done(Game0, Rest, Event)
    ;   respond(Heard, Game0, Game, Replies),
        (   maplist(worded, Replies, Worded),
            Event = said(Worded)
        ;   memberchk(goodbye, Replies)
        ->  done(Game, "", Event)
        ;   event(Source, Game, Event)
        )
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
    new_game(Start, Board, History, Random, Game).

done(Game, Rest, done(BoardDigits, HistoryDigits, random(Random), Rest)) :-
    game_board(Game, Board),
    game_history(Game, History),
    game_random(Game, Random),
    maplist(board_digits, [Board|History], [BoardDigits|HistoryDigits]).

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
