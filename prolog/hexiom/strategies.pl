:- module(hexiom_strategies,
          [ layout/3,                   % +Board, +Counts, -Tiles
            layout/4                    % +Strategies, +Board, +Counts, -Tiles
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, sum_list/2]).
:- use_module(library(nb_set), [add_nb_set/3, empty_nb_set/1]).
:- use_module('../shared/bitset', [cell_count/2]).
:- use_module(annealing, [anneal/4]).
:- use_module(board, [board_cells/2]).
:- use_module(propagation, [start/3, state_open/2, state_tiles/2]).
:- use_module(search, [search/5, symmetric_search/4]).
:- use_module(symmetry, [images/3, symmetries/2]).
:- use_module(turns, [take_turns/2]).

/** <module> Four ways to a solution, tried side by side

No one method suits every board, and the wrong one can take a hundred times
as long as the right one. So they take turns.

    | `zeros_first` | a complete search, best on full boards      |
    | `sixes_first` | a complete search, best on emptier ones     |
    | `symmetric`   | finds the solutions that a designer intends |
    | `annealing`   | finds solutions of large boards             |
*/

%!  layout(+Board, +Counts:list, -Tiles) is nondet.
%!  layout(+Strategies:list, +Board, +Counts:list, -Tiles) is nondet.
%
%   Tiles is the set of cells that hold a tile in a solution. Gives each
%   once. Strategies are those to use, by default all four.
%
%   A solution comes with all its images, which the searches skip. Two
%   strategies may find the same family, so its least member is remembered.

layout(Board, Counts, Tiles) :-
    layout([zeros_first, sixes_first, symmetric, annealing],
           Board, Counts, Tiles).

layout(Strategies, Board, Counts, Tiles) :-
    start(Board, Counts, State),
    (   state_open(State, 0)
    ->  state_tiles(State, Tiles)
    ;   symmetries(Board, Symmetries),
        maplist(player(Board, Counts, Symmetries, State), Strategies, Players),
        empty_nb_set(Seen),
        take_turns(Players, Found),
        images(Symmetries, Found, [Least|Others]),
        add_nb_set(Least, Seen, true),
        member(Tiles, [Least|Others])
    ).

player(Board, Counts, Symmetries, State, Strategy, Player) :-
    strategy(Strategy, Board, Counts, Symmetries, State, Player).

%   A search pauses at each guess, and annealing after each sweep. The two
%   complete searches guess in opposite ways, so that they seldom both go
%   astray. Where there is no 6 to start from, the 5s have to do.

strategy(zeros_first, _, _, Symmetries, State,
         player(complete, 32, search(0, hole, Symmetries, State))).
strategy(sixes_first, Board, Counts, Symmetries, State,
         player(complete, Guesses, search(Value, tile, Symmetries, State))) :-
    (   Counts = [_, _, _, _, _, _, 0]
    ->  Value = 5
    ;   Value = 6
    ),
    (   nearly_full(Board, Counts)
    ->  Guesses = 4
    ;   Guesses = 32
    ).
strategy(symmetric, _, Counts, Symmetries, State,
         player(partial, 16, symmetric_search(Symmetries, Counts, State))).
strategy(annealing, Board, Counts, _, State,
         player(partial, Sweeps, anneal(Board, Counts, State))) :-
    state_open(State, Open),
    cell_count(Open, Size),
    flips_per_turn(Size, Flips),
    Sweeps is max(1, Flips // Size).

%   On such a board a 6 is commonplace, and placing one settles little.

nearly_full(Board, Counts) :-
    board_cells(Board, Cells),
    cell_count(Cells, Size),
    sum_list(Counts, Total),
    Total >= 0.75 * Size.

%   Up to about edge 5 a search can hope to try everything, so it gets most
%   of the time. Beyond that, annealing does.

flips_per_turn(Size, Flips) :-
    (   Size =< 64
    ->  Flips = 180
    ;   Flips = 4000
    ).
