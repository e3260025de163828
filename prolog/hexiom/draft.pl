:- module(hexiom_draft,
          [ blank_draft/5,              % +Board, +Counts, +Cells, -Sites,
                                        % -Draft
            flip/3,                     % +Site, +Draft0, -Draft
            flip_within/4,              % +Site, +Tolerance, +Draft0, -Draft
            site_index/2,               % +Site, -Index
            draft_tiles/2,              % +Draft, -Tiles
            draft_error/2               % +Draft, -Error
          ]).
:- use_module(library(apply), [convlist/3, maplist/2, maplist/3]).
:- use_module(library(lists), [sum_list/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../shared/bitset', [set_indices/2, singleton/2]).
:- use_module('../shared/inline', [inline/1]).
:- use_module(board, [board_locks/2, board_stride/2]).
:- use_module(neighbours, [around/3]).
:- set_prolog_flag(optimise, true).

/** <module> A layout that may be wrong, and how wrong it is

A draft is any set of tiles. Each takes the value that its neighbours give
it, so only the counts and the locks can be wrong. The _error_ adds how far each
count is off, how far their total is, and three times how far each lock is.

The counts are kept in a _census_, one integer with a digit for each value.
In base ten, 320 would be three 2s, two 1s and no 0s. Each tile has a _mark_,
its share of the census, such as 100 for a 2. When a new tile arrives, all
tiles beside it go up by one value: their marks just move up one digit. The
real base is a power of two, large enough for any count.

A draft is draft(Tiles, Census, Strain, Error, Books). Strain is how far the
locks are off. Books is books(DigitBits, Counts, Marks), where argument
Index + 1 of Marks is the mark of cell Index, or 0 for a hole. A flip updates
Marks in place, so the draft from before it must not be used again.
*/

:- inline([draft_tiles/2, draft_error/2]).

%!  draft_tiles(+Draft, -Tiles) is det.
%!  draft_error(+Draft, -Error) is det.
%!  site_index(+Site, -Index) is det.
%
%   The parts of a draft, and the number of a site's cell.

draft_tiles(draft(Tiles, _, _, _, _), Tiles).

draft_error(draft(_, _, _, Error, _), Error).

site_index(site(Slot, _, _, _, _), Index) :-
    Index is Slot - 1.

%!  blank_draft(+Board, +Counts, +Cells, -Sites:list, -Draft) is det.
%
%   Draft has no tiles. Sites has one for each of Cells, the only ones that
%   will ever hold a tile, with all that a flip needs to know about it.

blank_draft(Board, Counts, Cells, Sites, Draft) :-
    board_stride(Board, Stride),
    board_locks(Board, Locks),
    dict_pairs(Locked, locks, Locks),
    set_indices(Cells, Indices),
    maplist(site(Stride, Cells, Locked), Indices, Sites),
    DigitBits is msb(popcount(Cells)) + 1,
    Slots is msb(Cells) + 1,
    length(Zeros, Slots),
    maplist(=(0), Zeros),
    Marks =.. [marks|Zeros],
    pairs_values(Locks, Values),
    sum_list(Values, Strain),
    error(DigitBits, Counts, 0, Strain, Error),
    Draft = draft(0, 0, Strain, Error, books(DigitBits, Counts, Marks)).

site(Stride, Cells, Locked, Index, site(Slot, Cell, Around, Slots, Locks)) :-
    succ(Index, Slot),
    singleton(Index, Cell),
    around(Stride, Index, Around),
    Neighbours is Around /\ Cells,
    set_indices(Neighbours, Indices),
    maplist(succ, Indices, Slots),
    convlist(lock(Stride, Locked), Indices, Locks).

lock(Stride, Locked, Index, lock(Around, Value)) :-
    get_dict(Index, Locked, Value),
    around(Stride, Index, Around).

%!  flip(+Site, +Draft0, -Draft) is det.
%!  flip_within(+Site, +Tolerance, +Draft0, -Draft) is semidet.
%
%   Put a tile on Site, or take it off. flip_within/4 changes nothing, and
%   fails, if that would raise the error by more than Tolerance.

flip(Site, Draft0, Draft) :-
    flip_within(Site, inf, Draft0, Draft).

flip_within(site(Slot, Cell, Around, Slots, Locks), Tolerance,
            draft(Tiles0, Census0, Strain0, Error0, Books),
            draft(Tiles, Census, Strain, Error, Books)) :-
    Books = books(DigitBits, Counts, Marks),
    Tiles is Tiles0 xor Cell,
    arg(Slot, Marks, OldMark),
    (   OldMark =:= 0
    ->  Step = 1,
        Mark is 1 << (DigitBits * popcount(Tiles /\ Around))
    ;   Step = -1,
        Mark = 0
    ),
    Shift is Step * DigitBits,
    strain(Locks, Tiles, Step, Strain0, Strain),
    sum_marks(Slots, Marks, 0, Beside),
    Census is Census0 - OldMark - Beside + Mark + (Beside << Shift),
    error(DigitBits, Counts, Census, Strain, Error),
    Error - Error0 =< Tolerance,
    nb_setarg(Slot, Marks, Mark),
    shift_marks(Slots, Marks, Shift).

%   Each of these locks has just gained Step neighbours.

strain([], _, _, Strain, Strain).
strain([lock(Around, Value)|Locks], Tiles, Step, Strain0, Strain) :-
    Excess is popcount(Tiles /\ Around) - Value,
    Strain1 is Strain0 + abs(Excess) - abs(Excess - Step),
    strain(Locks, Tiles, Step, Strain1, Strain).

sum_marks([], _, Sum, Sum).
sum_marks([Slot|Slots], Marks, Sum0, Sum) :-
    arg(Slot, Marks, Mark),
    Sum1 is Sum0 + Mark,
    sum_marks(Slots, Marks, Sum1, Sum).

shift_marks([], _, _).
shift_marks([Slot|Slots], Marks, Shift) :-
    arg(Slot, Marks, Mark0),
    Mark is Mark0 << Shift,
    nb_setarg(Slot, Marks, Mark),
    shift_marks(Slots, Marks, Shift).

error(DigitBits, Counts, Census, Strain, Error) :-
    Digit is (1 << DigitBits) - 1,
    LockError is 3 * Strain,
    miscount(Counts, Census, DigitBits, Digit, 0, LockError, Error).

miscount([], _, _, _, Total, Error0, Error) :-
    Error is Error0 + abs(Total).
miscount([Count|Counts], Census, DigitBits, Digit, Total0, Error0, Error) :-
    Surplus is (Census /\ Digit) - Count,
    Total is Total0 + Surplus,
    Error1 is Error0 + abs(Surplus),
    Higher is Census >> DigitBits,
    miscount(Counts, Higher, DigitBits, Digit, Total, Error1, Error).
