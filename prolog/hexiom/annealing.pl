:- module(hexiom_annealing,
          [ anneal/4                    % +Board, +Counts, +State, -Tiles
          ]).
:- use_module(library(apply), [foldl/4, partition/4]).
:- use_module('../shared/bitset', [has_index/2, without/3]).
:- use_module('../shared/inline', [inline/1]).
:- use_module(draft,
              [ blank_draft/5, draft_error/2, draft_tiles/2, flip/3,
                flip_within/4, site_index/2
              ]).
:- use_module(propagation,
              [assume/4, state_open/2, state_tiles/2, tiles_left/2]).
:- use_module(turns, [pause/0]).
:- set_prolog_flag(optimise, true).

/** <module> Simulated annealing: mend a wrong layout until it is right

A large board has a great many solutions, but a search that guessed badly
near its start may take for ever to return there. Annealing has no such
memory. It scatters the tiles, and then tries to flip each open cell in turn.
It keeps a flip that lowers the error, and now and then one that raises it,
the more often the higher the _temperature_.

It can never show that there is no solution.
*/

:- inline([random_fraction/3]).

%   random_fraction(-Fraction, +Seed0, -Seed) is det.
%
%   Fraction is between 0 and 1. The Park-Miller generator is our own, so
%   that runs repeat and the caller's random numbers are left alone.

random_fraction(Fraction, Seed0, Seed) :-
    Seed is Seed0 * 48271 mod 2147483647,
    Fraction is Seed / 2147483647.0.

%!  anneal(+Board, +Counts, +State, -Tiles) is nondet.
%
%   Tiles solves State, which has open cells. This never fails, and may give
%   the same answer again. It pauses after each sweep over the board.

anneal(Board, Counts, State, Tiles) :-
    state_tiles(State, Placed),
    state_open(State, Open),
    Cells is Placed \/ Open,
    blank_draft(Board, Counts, Cells, AllSites, Blank),
    partition(site_in(Placed), AllSites, Fixed, Sites),
    foldl(flip, Fixed, Blank, Bare),
    tiles_left(State, Left),
    Density is Left / popcount(Open),
    foldl(scatter(Density), Sites, Bare-1, Draft-Seed),
    sweep([], round(Sites, 0, _), Draft, Seed, Tiles),
    confirm(State, Open, Tiles).

site_in(Cells, Site) :-
    site_index(Site, Index),
    has_index(Cells, Index).

scatter(Density, Site, Draft0-Seed0, Draft-Seed) :-
    random_fraction(Fraction, Seed0, Seed),
    (   Fraction < Density
    ->  flip(Site, Draft0, Draft)
    ;   Draft = Draft0
    ).

%   Cool down over twenty sweeps, and start again: heat frees a draft that
%   is stuck, and only cold removes the last errors from a large one.

temperature(Sweep, Temperature) :-
    Temperature is 1.0 - 0.035 * (Sweep mod 20).

%   A flip that adds E to the error is kept with chance exp(-E/Temperature).

sweep([], round(Sites, Sweep, _), Draft, Seed, Tiles) :-
    pause,
    temperature(Sweep, Temperature),
    Next is Sweep + 1,
    sweep(Sites, round(Sites, Next, Temperature), Draft, Seed, Tiles).
sweep([Site|Sites], Round, Draft0, Seed0, Tiles) :-
    Round = round(_, _, Temperature),
    random_fraction(Fraction, Seed0, Seed),
    Tolerance is -Temperature * log(Fraction),
    (   flip_within(Site, Tolerance, Draft0, Draft)
    ->  (   draft_error(Draft, 0),
            draft_tiles(Draft, Tiles)
        ;   sweep(Sites, Round, Draft, Seed, Tiles)
        )
    ;   sweep(Sites, Round, Draft0, Seed, Tiles)
    ).

%   A draft knows nothing of repeated variables, so propagation has the
%   last word.

confirm(State0, Open, Tiles) :-
    without(Open, Tiles, Holes),
    assume(hole, Holes, State0, State),
    assume(tile, Tiles, State, _).
