:- module(hexiom_strategies,
          [ layout/3                    % +Board, +Counts, -Tiles
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(annealing, [anneal/4]).
:- use_module(propagation, [start/3, state_open/2, state_tiles/2]).
:- use_module(search, [search/4, symmetric_search/4]).
:- use_module(symmetry, [images/3, symmetries/2]).
:- use_module(turns, [take_turns/2]).
:- use_module(library(solution_sequences), [distinct/2]).

layout(Board, Counts, Tiles) :-
    start(Board, Counts, State),
    state_open(State, Open),
    (   Open =:= 0
    ->  state_tiles(State, Tiles)
    ;   symmetries(Board, Symmetries),
        Players = [ player(complete, 16, search([0,6], Symmetries, State)),
                    player(complete, 16, search([6,5], Symmetries, State)),
                    player(partial, 16, symmetric_search(Symmetries, Counts, State)),
                    player(partial, 4, anneal(Board, Counts, State))
                  ],
        distinct(First,
                 ( take_turns(Players, Found),
                   images(Symmetries, Found, Images),
                   Images = [First|_]
                 )),
        member(Tiles, Images)
    ).
