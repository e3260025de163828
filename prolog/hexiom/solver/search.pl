:- module(hexiom_search,
          [ search/3,                   % +Symmetries, +State, -Tiles
            search_from/3,              % +Solution, +State, -Tiles
            search_symmetric/3,         % +Symmetries, +State, -Tiles
            search_near/4,              % +Layout, +Moves, +State, -Tiles
            place_tile/4,               % +Symmetries0, +State0, ...
            probe/2                     % +State0, -State
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(debug), [debug/3, debugging/1]).
:- use_module(library(lists), [max_list/2, member/2, nth0/3]).
:- use_module(library(pairs), [map_list_to_pairs/3]).
:- use_module('../../shared/bitset',
              [ cell_count/2, first_cell/2, overlaps/2, take_cell/3, within/2,
                without/3
              ]).
:- use_module('../hexagons', [cells_text/3, tally/3]).
:- use_module(propagation,
              [ assume/4, state_board/2, state_counts/2, state_homes/2,
                state_least/2, state_most/2, state_open/2, state_possible/2,
                state_stride/2, state_sure/2, state_tiles/2, vacant_homes/2
              ]).
:- use_module(symmetry, [cycles/3, orbit/3, stabiliser/3]).
:- use_module(scheduler, [pause/1]).
:- set_prolog_flag(optimise, true).

/** <module> Guess, propagate and backtrack

There is one search, backtrack/4. Its variants differ in their _guide_, which
says what to guess next. Tiles is the set of the tiles of a solution.
*/

backtrack(Guide, Symmetries0, State0, Tiles) :-
    (   state_open(State0, 0)
    ->  state_tiles(State0, Tiles)
    ;   branch(Guide, Symmetries0, State0, Symmetries, State),
        backtrack(Guide, Symmetries, State, Tiles)
    ).

%   Once a guess about a cell is exhausted, so is the same guess about each
%   of its images: it could only lead to images of the same solutions.

branch(Guide, Symmetries0, State0, Symmetries, State) :-
    state_open(State0, Open),
    pause(1 + msb(Open) // 1000),           % Big sets are slow.
    call(Guide, State0, Guess, Cells),
    (   try(guess, Guess, Cells, State0, State),
        stabiliser(Symmetries0, Cells, Symmetries)
    ;   opposite(Guess, Fact),
        orbit(Symmetries0, Cells, Orbit),
        try(otherwise, Fact, Orbit, State0, State),
        Symmetries = Symmetries0
    ).

try(Word, Fact, Cells, State0, State) :-
    (   debugging(hexiom)
    ->  state_board(State0, Board),
        cells_text(Board, Cells, Text),
        debug(hexiom, '~w ~w at ~w', [Word, Fact, Text])
    ;   true
    ),
    (   assume(Fact, Cells, State0, State)
    ->  true
    ;   debug(hexiom, '  contradiction', []),
        fail
    ).

opposite(tile, hole).
opposite(hole, tile).
opposite(value(Value), not_value(Value)).

%!  place_tile(+Symmetries0, +State0, -Symmetries, -State) is nondet.
%
%   State is each case of where one more tile lies, and has these Symmetries.
%   It is the highest tile that is left.

place_tile(Symmetries0, State0, Symmetries, State) :-
    branch(highest_tile, Symmetries0, State0, Symmetries1, State1),
    (   state_sure(State0, Sure),
        state_sure(State1, Now),
        Now =:= Sure
    ->  place_tile(Symmetries1, State1, Symmetries, State)
    ;   Symmetries-State = Symmetries1-State1
    ).

highest_tile(State, value(Value), Cell) :-
    vacant_homes(State, Vacant),
    member(Value, [6, 5, 4, 3, 2, 1, 0]),
    nth0(Value, Vacant, Homes),
    Homes =\= 0,
    !,
    state_stride(State, Stride),
    tally(Stride, Homes, Tally),
    most_crowded(State, Homes, Tally, Cell).

%!  search(+Symmetries, +State, -Tiles) is nondet.
%
%   Tiles solves State, which has these Symmetries. Every solution is found,
%   or else an image of it.

search(Symmetries, State, Tiles) :-
    backtrack(high_tiles_first, Symmetries, State, Tiles).

%   A 6 settles all around it, so the 6s are placed first. A 5 settles less,
%   and is worth placing only when few are left. Until then we keep to where
%   they may lie, for it is the high tiles that are hard to put together.

high_tiles_first(State, Guess, Cell) :-
    vacant_homes(State, [_, _, _, _, _, Vacant5, Vacant6]),
    state_homes(State, [_, _, _, _, _, Homes5, _]),
    state_counts(State, [_, _, _, _, _, Fives, _]),
    state_open(State, Open),
    (   (   Vacant6 =\= 0
        ;   Vacant5 =\= 0,
            Fives - popcount(Homes5 xor Vacant5) =< 2
        )
    ->  highest_tile(State, Guess, Cell)
    ;   Vacant5 =:= 0
    ->  Guess = tile,
        state_most(State, Most),
        most_crowded(State, Open, Most, Cell)
    ;   Guess = tile,
        state_stride(State, Stride),
        tally(Stride, Vacant5, [Near|Tally]),
        highest([Near], Open, Cells),
        most_crowded(State, Cells, [Near|Tally], Cell)
    ).

%   most_crowded(+State, +Cells, +Tally, -Cell) is det.
%
%   Cell is the one of Cells that touches most tiles, and then is highest in
%   Tally. There a guess settles most, and each group of tiles is finished
%   before another is begun.

most_crowded(State, Cells, Tally, Cell) :-
    state_least(State, Least),
    highest(Least, Cells, Crowded),
    highest(Tally, Crowded, Best),
    first_cell(Best, Cell).

highest(Tally0, Cells, Best) :-
    (   Tally0 = [More|Tally],
        Fewer is Cells /\ More,
        Fewer =\= 0
    ->  highest(Tally, Fewer, Best)
    ;   Best = Cells
    ).

%!  search_from(+Solution, +State, -Tiles) is multi.
%
%   Tiles is each solution of State, once. It guesses its way straight to
%   Solution, which is known, and backtracks from there. So even on a board
%   that is too large to search, it soon finds others that end differently.
%   The loosest groups of tiles come last, as they are the easiest to move.

search_from(Solution, State, Tiles) :-
    state_stride(State, Stride),
    tally(Stride, Solution, Tally),
    backtrack(as_in(Solution, Tally), [], State, Tiles).

as_in(Solution, Tally, State, Guess, Cell) :-
    state_tiles(State, Tiles),
    state_open(State, Open),
    (   within(Tiles, Solution),
        within(Solution, Tiles \/ Open)
    ->  most_crowded(State, Open, Tally, Cell),
        (   overlaps(Solution, Cell)
        ->  Guess = tile
        ;   Guess = hole
        )
    ;   high_tiles_first(State, Guess, Cell)
    ).

%!  search_symmetric(+Symmetries, +State, -Tiles) is nondet.
%
%   Tiles solves State and itself has one of the Symmetries. Such solutions
%   need not exist, but people who design a board like them. They are quick
%   to find, as one guess decides a whole cycle of cells.

search_symmetric(Symmetries, State, Tiles) :-
    state_possible(State, Cells),
    maplist(cycles(Cells), Symmetries, Partitions),
    map_list_to_pairs(length, Partitions, Pairs),
    sort(Pairs, FewestFirst),
    member(_-Cycles, FewestFirst),
    state_counts(State, Counts),
    shares_out(Counts, Cycles),
    backtrack(whole_cycle(Cycles), [], State, Tiles).

whole_cycle(Cycles, State, hole, Cycle) :-
    state_most(State, Most),
    state_open(State, Open),
    most_crowded(State, Open, Most, Cell),
    member(Cycle, Cycles),
    overlaps(Cycle, Cell),
    !.

%   The cells of a cycle have one value. So what is left of each count after
%   cycles of full length must fit in the short ones, at the centre or axis.

shares_out(Counts, Cycles) :-
    maplist(cell_count, Cycles, Lengths),
    max_list(Lengths, Full),
    foldl(add_remainder(Full), Counts, 0, LeftOver),
    foldl(add_remainder(Full), Lengths, 0, Room),
    LeftOver =< Room.

add_remainder(Divisor, Number, Sum0, Sum) :-
    Sum is Sum0 + Number mod Divisor.

%!  search_near(+Layout, +Moves, +State, -Tiles) is nondet.
%
%   Tiles solves State, and has all of the set Layout but for so many Moves.

search_near(Layout, Moves, State0, Tiles) :-
    state_possible(State0, Possible),
    without(Layout, Possible, Lifted),
    popcount(Lifted) =< Moves,
    state_open(State0, Open),
    (   take_cell(Open /\ Layout, Cell, _)
    ->  (   cell_count(Lifted, Moves)
        ->  assume(tile, Open /\ Layout, State0, State)
        ;   member(Fact, [tile, hole]),
            assume(Fact, Cell, State0, State)
        ),
        search_near(Layout, Moves, State, Tiles)
    ;   search([], State0, Tiles)
    ).

%!  probe(+State0, -State) is semidet.
%
%   Try each open cell beside a tile both ways, and keep what is left if one
%   way fails, until that brings no more. Fails if both ways fail. This alone
%   decides most boards that have many locks.

probe(State0, State) :-
    state_least(State0, [BesideTiles|_]),
    probe_cells(BesideTiles, State0, State1),
    (   State1 == State0
    ->  State = State1
    ;   probe(State1, State)
    ).

probe_cells(Cells, State0, State) :-
    state_open(State0, Open),
    (   take_cell(Cells /\ Open, Cell, Others)
    ->  pause(2),
        (   member(Guess, [hole, tile]),
            \+ try(probe, Guess, Cell, State0, _)
        ->  opposite(Guess, Fact),
            try(so, Fact, Cell, State0, State1)
        ;   State1 = State0
        ),
        probe_cells(Others, State1, State)
    ;   State = State0
    ).
