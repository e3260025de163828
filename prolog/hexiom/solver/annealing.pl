:- module(hexiom_annealing,
          [ anneal/2,                   % +State, -Tiles
            settled_prices/3            % +Rounds, +State, -Prices
          ]).
:- use_module(library(apply),
              [convlist/3, foldl/4, foldl/5, maplist/2, maplist/3]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(lists), [member/2, nth0/3, sum_list/2]).
:- use_module('../../shared/bitset',
              [indices_set/2, set_indices/2, singleton/2, without/3]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../../shared/random', [random_below/4, seed_random/2]).
:- use_module('../hexagons',
              [around/3, beside/3, board_locks/2, room_needed/2]).
:- use_module(propagation,
              [ assume/4, confirm/2, state_board/2, state_counts/2,
                state_open/2, state_stride/2, state_tiles/2
              ]).
:- use_module(scheduler, [pause/1]).
:- set_prolog_flag(optimise, true).

/** <module> Simulated annealing: mend a wrong layout until it is right

A search that guessed badly near its start may take for ever to return there.
Annealing has no such memory. It scatters the tiles, and then tries to flip
each open cell in turn, from hole to tile or back. It can never show that
there is no solution.

Each tile takes the value that its neighbours give it, so only the counts and
the locks can be wrong. The _cost_ of a layout adds up how far off they are.
A flip that lowers the cost is kept, and now and then one that raises it, the
more often the higher the _temperature_.

That alone would seldom reach a layout with eleven 5s and one 3, for chance
keeps making 3s. So each value also has a _price_, which is added to the cost
for each tile too many and taken off for each too few. After every round over
the cells, the price rises where there are too many and falls where there are
too few, until the average layout is the one that we want.

The counts are kept in a _census_, one integer with a digit for each value.
In base ten, 320 would be three 2s, two 1s and no 0s. Each tile has a _mark_,
its share of the census, such as 100 for a 2. When a new tile arrives, all
tiles beside it go up by one value: their marks just move up one digit. The
real base is a power of two, large enough for any count.
*/

%   The _draft_ is the layout that is being mended, and is changed in place.
%   Argument Index + 1 of `marks` is the mark of cell Index, or 0 for a hole.
%   A digit of the census has so many `bits`, and `wanted` is that of a
%   solution. The `sites` are the cells that may be flipped. The `locks` are
%   Slot-Mark, with the mark that each should have.

:- fields(draft(marks, bits, wanted, sites, locks)).

%!  anneal(+State, -Tiles) is semidet.
%
%   Tiles solves State. If nothing does, this fails or tries for ever.
%
%   Tiles that are strewn over a far larger board would seldom meet, and prices
%   can run away and freeze a draft. So each attempt keeps to a window, and the
%   next starts afresh with a larger one and more time.

anneal(State0, Tiles) :-
    state_counts(State0, Counts),
    room_needed(Counts, Room),
    between(0, 50, Attempt),        % The last would take centuries.
    Size is 1.2 * Room * 1.5 ** Attempt,
    Rounds is 200 << Attempt,
    window(Size, State0, State),
    (   state_open(State, 0)
    ->  state_tiles(State, Tiles)
    ;   attempt(Attempt, Rounds, State, found(Tiles)),
        confirm(State, Tiles)       % A draft ignores repeated variables.
    ),
    !.

%   The window spreads from the tiles so far and from the middle of the board.

window(Size, State0, State) :-
    state_stride(State0, Stride),
    state_tiles(State0, Placed),
    state_open(State0, Open),
    Cells is Placed \/ Open,
    set_indices(Cells, Indices),
    Half is min(popcount(Cells) // 2 + Stride // 2, popcount(Cells) - 1),
    nth0(Half, Indices, Middle),
    singleton(Middle, Centre),
    spread(Stride, Cells, Size, Placed \/ Centre, Window),
    without(Open, Window, Outside),
    assume(hole, Outside, State0, State).

spread(Stride, Cells, Size, Window0, Window) :-
    (   popcount(Window0 /\ Cells) < min(Size, popcount(Cells))
    ->  beside(Stride, Window0, Beside),
        Wider is Window0 \/ Beside,
        spread(Stride, Cells, Size, Wider, Window)
    ;   Window is Window0
    ).

%!  settled_prices(+Rounds, +State, -Prices:list(pair)) is det.
%
%   Prices has Count-Price for each value after so many Rounds. The lowest
%   price is that of the value which is hardest to come by.

settled_prices(Rounds, State, Prices) :-
    once(attempt(0, Rounds, State, prices(Prices))).

%   attempt(+Seed, +Rounds, +State, -Outcome) is multi.
%
%   Outcome is found(Tiles) for each layout with the right counts and locks
%   that comes up within so many Rounds. Last comes prices(Prices).

attempt(Seed, Rounds, State, Outcome) :-
    seed_random(Seed, Random0),
    state_counts(State, Counts),
    state_tiles(State, Placed),
    state_open(State, Open),
    blank_draft(State, Counts, Fixed, Draft),
    foldl(flip(Draft), Fixed, 0, Bare),
    sum_list(Counts, Total),
    Share is (Total - popcount(Placed)) / popcount(Open),
    draft_sites(Draft, Sites),
    foldl(scatter(Draft, Share), Sites, Bare-Random0, Census-Random),
    maplist(free_of_charge, Counts, Prices),
    rounds(Rounds, Prices, Draft, Census, Random, Outcome).

scatter(Draft, Share, Site, Census0-Random0, Census-Random) :-
    random_below(1000, Number, Random0, Random),
    (   Number < 1000 * Share
    ->  flip(Draft, Site, Census0, Census)
    ;   Census = Census0
    ).

free_of_charge(Count, Count-0).

rounds(Left, Prices0, Draft, Census, Random, Outcome) :-
    (   Left =:= 0
    ->  Outcome = prices(Prices0)
    ;   Draft = draft(_, Bits, _, Sites, _),
        length(Sites, Flips),
        pause(1 + Flips // 12),
        foldl(reprice(Bits), Prices0, Prices, Census, _),
        debug(hexiom, 'the counts and their prices are ~w', [Prices]),
        count_cost(Prices, Bits, Census, 0, Cost),
        temperature(Left, Temperature),
        mend(Sites, round(Left, Temperature, Prices), Draft, Census, Cost,
             Random, Outcome)
    ).

%   A flip that adds C to the cost is kept with chance exp(-C/Temperature).

mend([], round(Left0, _, Prices), Draft, Census, _, Random, Outcome) :-
    Left is Left0 - 1,
    rounds(Left, Prices, Draft, Census, Random, Outcome).
mend([Site|Sites], Round, Draft, Census0, Cost0, Random0, Outcome) :-
    Round = round(_, Temperature, Prices),
    draft_bits(Draft, Bits),
    preview(Site, Draft, Census0, Census, LockCost, Flip),
    count_cost(Prices, Bits, Census, 0, Cost),
    random_below(1_000_000, Number, Random0, Random),
    (   Cost - Cost0 + LockCost =< Temperature * log(1.0e6 / (Number + 1))
    ->  carry_out(Flip, Site, Draft),
        (   draft_wanted(Draft, Wanted),
            Census =:= Wanted,
            satisfied(Draft, Tiles),
            Outcome = found(Tiles)
        ;   mend(Sites, Round, Draft, Census, Cost, Random, Outcome)
        )
    ;   mend(Sites, Round, Draft, Census0, Cost0, Random, Outcome)
    ).

satisfied(draft(Marks, _, _, _, Locks), Tiles) :-
    forall(member(Slot-Wanted, Locks),
           ( arg(Slot, Marks, Mark), Mark =:= Wanted )),
    findall(Index, ( arg(Slot, Marks, Mark), Mark > 0, succ(Index, Slot) ),
            Indices),
    indices_set(Indices, Tiles).

%   Cool down over twenty rounds, and start again: heat frees a draft that
%   is stuck, and only cold removes the last errors from a large one.

temperature(RoundsLeft, Temperature) :-
    Temperature is 0.5 + 0.04 * (RoundsLeft mod 20).

%   A large count varies more by chance, so its price moves more slowly.

reprice(Bits, Count-Price0, Count-Price, Census, Higher) :-
    Found is Census /\ ((1 << Bits) - 1),
    Price is Price0 + 5.0 * (Found - Count) / (Found + Count + 20),
    Higher is Census >> Bits.

count_cost([], _, _, Cost, Cost).
count_cost([Count-Price|Prices], Bits, Census, Cost0, Cost) :-
    Excess is (Census /\ ((1 << Bits) - 1)) - Count,
    Cost1 is Cost0 + abs(Excess) + Price * Excess,
    Higher is Census >> Bits,
    count_cost(Prices, Bits, Higher, Cost1, Cost).

%   What it costs these locks to gain Step neighbours. A lock can be mended in
%   one place only, so it counts three times.

lock_cost([], _, _, Cost, Cost).
lock_cost([Slot-Wanted|Locks], Marks, Step, Cost0, Cost) :-
    arg(Slot, Marks, Mark),
    (   sign(Wanted - Mark) =:= Step
    ->  Cost1 is Cost0 - 3
    ;   Cost1 is Cost0 + 3
    ),
    lock_cost(Locks, Marks, Step, Cost1, Cost).


                /*******************************
                *           THE DRAFT          *
                *******************************/

%   blank_draft(+State, +Counts, -Fixed:list, -Draft) is det.
%
%   Draft has no tiles. Fixed are the sites that must have one. A _site_ has
%   a cell's slot in the marks, those of its neighbours, and the locks there.

blank_draft(State, Counts, Fixed, draft(Marks, Bits, Wanted, Sites, Locks)) :-
    state_board(State, Board),
    state_tiles(State, Placed),
    state_open(State, Open),
    Cells is Placed \/ Open,
    Slots is msb(Cells) + 1,
    length(Zeros, Slots),
    maplist(=(0), Zeros),
    Marks =.. [marks|Zeros],
    Bits is msb(popcount(Cells) + 7) + 1,
    foldl(add_digit(Bits), Counts, 0-0, Wanted-_),
    board_locks(Board, Given),
    maplist(lock(Bits), Given, Locks),
    dict_pairs(LockAt, locks, Locks),
    state_stride(State, Stride),
    set_indices(Placed, FixedIndices),
    maplist(site(Stride, Cells, LockAt), FixedIndices, Fixed),
    set_indices(Open, OpenIndices),
    maplist(site(Stride, Cells, LockAt), OpenIndices, Sites).

add_digit(Bits, Count, Census0-Shift0, Census-Shift) :-
    Census is Census0 + (Count << Shift0),
    Shift is Shift0 + Bits.

lock(Bits, Index-Value, Slot-Mark) :-
    succ(Index, Slot),
    Mark is 1 << (Bits * Value).

site(Stride, Cells, LockAt, Index, site(Slot, Slots, Locks)) :-
    succ(Index, Slot),
    around(Stride, Index, Around),
    set_indices(Around /\ Cells, Indices),
    maplist(succ, Indices, Slots),
    convlist(lock_at(LockAt), Slots, Locks).

lock_at(LockAt, Slot, Slot-Mark) :-
    get_dict(Slot, LockAt, Mark).

flip(Draft, Site, Census0, Census) :-
    preview(Site, Draft, Census0, Census, _, Flip),
    carry_out(Flip, Site, Draft).

%   preview(+Site, +Draft, +Census0, -Census, -LockCost, -Flip) is det.
%
%   Flip is flip(Step, Mark). It adds a tile to Site if Step is 1, and takes
%   one off if it is -1. The value of a new tile is the sum of the digits of
%   the marks beside it, which in base ten would be their remainder by 9.

preview(site(Slot, Slots, Locks), draft(Marks, Bits, _, _, _), Census0, Census,
        LockCost, flip(Step, Mark)) :-
    arg(Slot, Marks, OldMark),
    sum_marks(Slots, Marks, 0, Beside),
    (   OldMark =:= 0
    ->  Step = 1,
        Mark is 1 << (Bits * (Beside mod ((1 << Bits) - 1)))
    ;   Step = -1,
        Mark = 0
    ),
    Census is Census0 - OldMark - Beside + Mark + (Beside << (Step * Bits)),
    lock_cost(Locks, Marks, Step, 0, LockCost).

sum_marks([], _, Sum, Sum).
sum_marks([Slot|Slots], Marks, Sum0, Sum) :-
    arg(Slot, Marks, Mark),
    Sum1 is Sum0 + Mark,
    sum_marks(Slots, Marks, Sum1, Sum).

carry_out(flip(Step, Mark), site(Slot, Slots, _),
          draft(Marks, Bits, _, _, _)) :-
    nb_setarg(Slot, Marks, Mark),
    Shift is Step * Bits,
    shift_marks(Slots, Marks, Shift).

shift_marks([], _, _).
shift_marks([Slot|Slots], Marks, Shift) :-
    arg(Slot, Marks, Mark0),
    Mark is Mark0 << Shift,
    nb_setarg(Slot, Marks, Mark),
    shift_marks(Slots, Marks, Shift).
