:- module(hexiom_annealing,
          [ anneal/4                    % +Board, +Counts, +State, -Tiles
          ]).
:- use_module(library(apply), [foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [sum_list/2]).
:- use_module('../shared/bitset').
:- use_module(board, [board_cells/2, board_locks/2, board_stride/2]).
:- use_module(neighbours, [around/3]).
:- use_module(propagation).
:- use_module(turns, [pause/0]).
:- set_prolog_flag(optimise, true).

anneal(Board, Counts, State, Tiles) :-
    board_stride(Board, Stride),
    board_locks(Board, Locks0),
    maplist(lock(Stride), Locks0, Locks),
    state_tiles(State, Given),
    state_open(State, Open),
    Possible is Given \/ Open,
    cell_count(Possible, Size),
    Width is msb(Size) + 1,
    Last is msb(Possible) + 1,
    length(Zeros, Last), maplist(=(0), Zeros),
    Marks =.. [marks|Zeros],
    Context = context(Width, Counts, Marks),
    set_indices(Given, GivenIndices),
    maplist(site(Stride, Possible, Locks), GivenIndices, Fixed),
    set_indices(Open, OpenIndices),
    maplist(site(Stride, Possible, Locks), OpenIndices, Sites),
    foldl(lock_value, Locks, 0, LockError),
    foldl(force(Context), Fixed, layout(0, 0, LockError), Layout0),
    tiles_left(State, Left), length(Sites, N),
    foldl(scatter(Context, Left, N), Sites, Layout0-1, Layout-Seed),
    error(Context, Layout, Error),
    walk(Sites, Sites, Context, Layout, Error, Seed, Tiles),
    Holes is Open /\ \Tiles,
    assume(holes(Holes), State, State1),
    assume(tiles(Tiles), State1, _).

scatter(Context, Left, N, Site, Layout0-Seed0, Layout-Seed) :-
    Seed is Seed0 * 48271 mod 2147483647,
    (   Seed mod N < Left -> force(Context, Site, Layout0, Layout) ; Layout = Layout0 ).

lock(Stride, Index-Value, lock(Around, Value)) :-
    around(Stride, Index, Around).
lock_value(lock(_, V), S0, S) :- S is S0 + V.

site(Stride, Possible, Locks, Index, site(Slot, Cell, Around, Slots, Near)) :-
    Slot is Index + 1,
    singleton(Index, Cell),
    around(Stride, Index, All),
    Around is All /\ Possible,
    Shifted is Around << 1,
    set_indices(Shifted, Slots),
    include(near(Index), Locks, Near).
near(Index, lock(Around, _)) :- has_index(Around, Index).

force(Context, Site, Layout0, Layout) :-
    flipped(Context, Site, Layout0, Layout, Mark, Shift),
    commit(Context, Site, Mark, Shift).

flipped(context(Width, _, Marks), site(Slot, Cell, Around, Slots, Locks),
        layout(Tiles0, Census0, LockError0), layout(Tiles, Census, LockError),
        Mark, Shift) :-
    Tiles is Tiles0 xor Cell,
    arg(Slot, Marks, Mark0),
    sum_marks(Slots, Marks, 0, Near),
    (   Mark0 =:= 0
    ->  Mark is 1 << (Width * popcount(Tiles /\ Around)),
        Shift = Width, Step = 1
    ;   Mark = 0,
        Shift is -Width, Step = -1
    ),
    Census is Census0 - Mark0 - Near + Mark + (Near << Shift),
    lock_error(Locks, Tiles, Step, LockError0, LockError).

sum_marks([], _, Sum, Sum).
sum_marks([Slot|Slots], Marks, Sum0, Sum) :-
    arg(Slot, Marks, Mark),
    Sum1 is Sum0 + Mark,
    sum_marks(Slots, Marks, Sum1, Sum).

lock_error([], _, _, Error, Error).
lock_error([lock(Around, Value)|Locks], Tiles, Step, Error0, Error) :-
    Excess is popcount(Tiles /\ Around) - Value,
    Error1 is Error0 + abs(Excess) - abs(Excess - Step),
    lock_error(Locks, Tiles, Step, Error1, Error).

commit(context(_, _, Marks), site(Slot, _, _, Slots, _), Mark, Shift) :-
    nb_setarg(Slot, Marks, Mark),
    shift_marks(Slots, Marks, Shift).

shift_marks([], _, _).
shift_marks([Slot|Slots], Marks, Shift) :-
    arg(Slot, Marks, Mark0),
    Mark is Mark0 << Shift,
    nb_setarg(Slot, Marks, Mark),
    shift_marks(Slots, Marks, Shift).

error(context(W, [A,B,C,D,E,F,G], _), layout(_, H, LockError), Error) :-
    M is (1 << W) - 1,
    Error is abs((H /\ M) - A) + abs((H >> W /\ M) - B) + abs((H >> (2*W) /\ M) - C)
       + abs((H >> (3*W) /\ M) - D) + abs((H >> (4*W) /\ M) - E) + abs((H >> (5*W) /\ M) - F) + abs((H >> (6*W)) - G)
       + 3 * LockError.

walk([], Sites, Context, Layout, Error, Seed, Tiles) :-
    pause,
    walk(Sites, Sites, Context, Layout, Error, Seed, Tiles).
walk([Site|Rest], Sites, Context, Layout0, Error0, Seed0, Tiles) :-
    Seed is Seed0 * 48271 mod 2147483647,
    (   flipped(Context, Site, Layout0, Layout, Mark, Shift),
        error(Context, Layout, Error),
        Error - Error0 =< 0.7 * log(2147483647 / Seed)
    ->  commit(Context, Site, Mark, Shift),
        (   Error =:= 0,
            Layout = layout(Tiles, _, _)
        ;   walk(Rest, Sites, Context, Layout, Error, Seed, Tiles)
        )
    ;   walk(Rest, Sites, Context, Layout0, Error0, Seed, Tiles)
    ).
