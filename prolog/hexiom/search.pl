:- module(hexiom_search,
          [ search/4,                   % +Values, +Symmetries, +State, -Tiles
            symmetric_search/4          % +Symmetries, +Counts, +State, -Tiles
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, max_list/2]).
:- use_module('../shared/bitset').
:- use_module(propagation).
:- use_module(symmetry, [cycles/3, orbit/3, stabiliser/3]).
:- use_module(turns, [pause/0]).
:- set_prolog_flag(optimise, true).

search(Values, Symmetries, State0, Tiles) :-
    state_open(State0, Open),
    (   Open =:= 0
    ->  state_tiles(State0, Tiles)
    ;   pause,
        question(Values, State0, Open, Later, Index, Yes-Cell, No-Orbit),
        (   singleton(Index, Cell),
            assume(Yes, State0, State),
            stabiliser(Symmetries, Index, Remaining)
        ;   orbit(Symmetries, Index, Orbit),
            assume(No, State0, State),
            Remaining = Symmetries
        ),
        search(Later, Remaining, State, Tiles)
    ).

question([], State, Open, [], Index, Yes-Cell, No-Orbit) :-
    most_crowded(State, Open, Index),
    guess(State, Open, Yes-Cell, No-Orbit).
question([Value|Values], State, Open, Later, Index, Yes, No) :-
    vacant_homes(State, Value, Vacant),
    (   Vacant =:= 0
    ->  question(Values, State, Open, Later, Index, Yes, No)
    ;   most_crowded(State, Vacant, Index),
        Later = [Value|Values],
        Yes = value(Value, Cell)-Cell,
        No = not_value(Value, Orbit)-Orbit
    ).

guess(State, Open, Yes-Cell, No-Orbit) :-
    tiles_left(State, Left),
    cell_count(Open, Room),
    (   2 * Left > Room
    ->  Yes = tiles(Cell), No = holes(Orbit)
    ;   Yes = holes(Cell), No = tiles(Orbit)
    ).

most_crowded(State, Cells, Index) :-
    state_tallies(State, Least, Most),
    crowded(Least, Most, Cells, _, Best),
    first_index(Best, Index).

crowded(Least0, Most, Cells, Score, Best) :-
    highest(Most, Cells, 0, Score0, Best0),
    (   Least0 = [More|Least],
        Fewer is Cells /\ More,
        Fewer =\= 0,
        crowded(Least, Most, Fewer, Score1, Best1),
        Score1 + 1 >= Score0
    ->  Score is Score1 + 1,
        Best = Best1
    ;   Score = Score0,
        Best = Best0
    ).

highest(Tally0, Cells, Count0, Count, Best) :-
    (   Tally0 = [More|Tally],
        Fewer is Cells /\ More,
        Fewer =\= 0
    ->  Count1 is Count0 + 1,
        highest(Tally, Fewer, Count1, Count, Best)
    ;   Count = Count0,
        Best = Cells
    ).

symmetric_search(Symmetries, Counts, State, Tiles) :-
    state_open(State, Open),
    state_tiles(State, Given),
    Cells is Open \/ Given,
    findall(Length-Cycles,
            ( member(Symmetry, Symmetries),
              cycles(Symmetry, Cells, Cycles),
              divisible(Counts, Cycles),
              length(Cycles, Length)
            ), Pairs),
    sort(Pairs, Sorted),
    member(_-Cycles, Sorted),
    by_cycles(Cycles, State, Tiles).

divisible(Counts, Cycles) :-
    maplist(cell_count, Cycles, Sizes),
    max_list(Sizes, Order),
    foldl(add_remainder(Order), Counts, 0, Over),
    foldl(add_remainder(Order), Sizes, 0, Room),
    Over =< Room.

add_remainder(Divisor, Number, Sum0, Sum) :-
    Sum is Sum0 + Number mod Divisor.

by_cycles(Cycles, State0, Tiles) :-
    state_open(State0, Open),
    (   Open =:= 0
    ->  state_tiles(State0, Tiles)
    ;   pause,
        most_crowded(State0, Open, Index),
        once(( member(Cycle, Cycles), has_index(Cycle, Index) )),
        guess(State0, Open, Yes-Cycle, No-Cycle),
        (   assume(Yes, State0, State)
        ;   assume(No, State0, State)
        ),
        by_cycles(Cycles, State, Tiles)
    ).
