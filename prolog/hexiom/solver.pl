:- module(hexiom_solver,
          [ solution/3,                 % +Board, +Counts, -Tiles
            family/4,                   % +Board, +Counts, +Options, -Images
            solution_near/4             % +Board, +Counts, +Layout, -Tiles
          ]).
:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(nb_set),
              [add_nb_set/2, add_nb_set/3, empty_nb_set/1, size_nb_set/2]).
:- use_module('../shared/bitset', [normalised/2]).
:- use_module(hexagons, [board_cells/2, room_needed/2]).
:- use_module('solver/propagation', [start/3, state_open/2, state_tiles/2]).
:- use_module('solver/scheduler', [pause/1, take_turns/2]).
:- use_module('solver/search',
              [ probe/2, search/3, search_from/3, search_near/4,
                search_symmetric/3
              ]).
:- use_module('solver/symmetry', [image/3, symmetries/2]).
:- autoload('solver/annealing', [anneal/2]).
:- autoload('solver/clusters', [pack_clusters/2]).
:- autoload('solver/sweep', [sweep/3]).
:- set_prolog_flag(optimise, true).

/** <module> Several ways to a solution, tried side by side

No one strategy suits every board, and the wrong one can take a thousand
times as long as the right one. So they take turns. Two only find solutions:

    | `annealing`    | finds most of those that are hard to find         |
    | `symmetric`    | finds those that a designer intends               |

The others can also show that there are none, or no more:

    | `backtracking` | where there are many locks, or many high tiles    |
    | `sweep`        | where the tiles hardly fit on the board           |
    | `clusters`     | where a large board has few tiles                 |

Many boards are solved before the later ones have had a turn, so those are
loaded only then.
*/

%!  solution(+Board, +Counts:list, -Tiles) is nondet.
%
%   Tiles is the set of cells that hold a tile in a solution. Gives each once.

solution(Board, Counts, Tiles) :-
    family(Board, Counts, [], Images),
    member(Tiles, Images).

%!  family(+Board, +Counts:list, +Options:list, -Images:list) is nondet.
%
%   Images are a solution and what the board's symmetries make of it, in order.
%   The Options serve tests and benchmarks:
%
%     - strategies(+Names)
%       Use only these.
%     - remember(+Count)
%       Two strategies may find the same solution, so the first Count are
%       remembered. Then one search goes on alone, so that memory stays flat,
%       and gives the other solutions one by one.

family(Board, Counts, Options, Images) :-
    start(Board, Counts, State),
    (   state_open(State, 0)
    ->  state_tiles(State, Tiles),
        Images = [Tiles]
    ;   symmetries(Board, Symmetries),
        kind(Board, Counts, State, Size, Fill),
        once(shares(Size, Fill, Shares)),
        convlist(player(Options, Symmetries, State), Shares, Players),
        (   memberchk(remember(Most), Options)
        ->  true
        ;   Most = 20_000
        ),
        each_once(Players, Symmetries, Most, State, Images)
    ).

each_once(Players, Symmetries, Most, State, Images) :-
    empty_nb_set(Seen),
    take_turns(Players, Answer),
    normalised(Answer, Found),
    add_nb_set(Found, Seen, true),
    maplist(image(Found), Symmetries, Others),
    sort([Found|Others], Family),
    forall(member(Image, Family), add_nb_set(Image, Seen)),
    size_nb_set(Seen, Size),
    (   Size < Most
    ->  Images = Family
    ;   !,
        (   Images = Family
        ;   search_from(Found, State, Later),
            normalised(Later, Tiles),
            \+ add_nb_set(Tiles, Seen, false),
            Images = [Tiles]
        )
    ).

%   Up to about edge 5 a board is small: a search can hope to try everything.

kind(Board, Counts, State, Size, Fill) :-
    state_open(State, Open),
    (   popcount(Open) =< 64
    ->  Size = small
    ;   Size = large
    ),
    board_cells(Board, Cells),
    room_needed(Counts, Room),
    (   Room > 0.9 * popcount(Cells)
    ->  Fill = crowded
    ;   Fill = roomy
    ).

%   How much work each strategy does in a turn.

shares(small, roomy, [backtracking-128, symmetric-32, annealing-32, sweep-64]).
shares(small, crowded,
       [backtracking-64, symmetric-32, annealing-48, sweep-300]).
shares(large, roomy,
       [backtracking-160, symmetric-64, annealing-300, sweep-32, clusters-200]).
shares(large, crowded,
       [annealing-300, backtracking-128, symmetric-32, sweep-300]).

player(Options, Symmetries, State, Name-Share,
       player(Name, Share, strategy(Name, Share, Symmetries, State))) :-
    (   memberchk(strategies(Names), Options)
    ->  memberchk(Name, Names)
    ;   true
    ).

%   A strategy that is slow to set up first misses a few turns, in which the
%   easy boards are solved.

strategy(backtracking, _, Symmetries, State0, Answer) :-
    (   probe(State0, State),
        search(Symmetries, State, Answer)
    ;   Answer = exhausted
    ).
strategy(symmetric, _, Symmetries, State, Answer) :-
    search_symmetric(Symmetries, State, Answer).
strategy(annealing, _, _, State, Answer) :-
    anneal(State, First),
    go_on(First, State, Answer).
strategy(sweep, Share, Symmetries, State, Answer) :-
    pause(4 * Share),
    sweep(Symmetries, State, Answer).
strategy(clusters, Share, _, State, Answer) :-
    pause(4 * Share),
    pack_clusters(State, First),
    go_on(First, State, Answer).

%   Two strategies have only a First answer. A search sets out from there.

go_on(First, State, Answer) :-
    (   Answer = First
    ;   search_from(First, State, Answer)
    ;   Answer = exhausted
    ).

%!  solution_near(+Board, +Counts:list, +Layout, -Tiles) is semidet.
%
%   Tiles is a solution that keeps as much as any of the set Layout. Fails
%   unless that is all but four cells, and quick to find.

solution_near(Board, Counts, Layout, Tiles) :-
    start(Board, Counts, State),
    board_cells(Board, Cells),
    Limit is 1_500_000 // (1 + popcount(Cells) // 400),     % Big sets are slow.
    call_with_inference_limit(( between(0, 4, Moves),
                                search_near(Layout, Moves, State, Tiles)
                              ),
                              Limit, Result),
    !,
    Result \== inference_limit_exceeded.
