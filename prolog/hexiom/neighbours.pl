:- module(hexiom_neighbours,
          [ beside/3,                   % +Stride, +Set, -Beside
            around/3,                   % +Stride, +Index, -Around
            touching_pairs/3,           % +Stride, +Set, -Count
            tally/3                     % +Stride, +Set, -Tally
          ]).
:- use_module('../shared/inline', [inline/1]).
:- set_prolog_flag(optimise, true).

/** <module> The neighbours of all cells at once

A set of cells is an integer (see shared/bitset.pl). The cells are numbered
so that each direction is the same step everywhere. With a stride of S, the
neighbours of cell I are

        I-S   I-S+1
     I-1    I    I+1
        I+S-1  I+S

so one shift moves a whole set one step. The rows are numbered with gaps,
into which a step off the board falls. Results may hold such numbers, which
are no cells: intersect them with a set of real cells.
*/

:- inline([beside/3, touching_pairs/3, tally_three/6]).

%!  beside(+Stride, +Set, -Beside) is det.
%
%   Beside are the cells that touch a cell of Set.

beside(Stride, Set, Beside) :-
    Pairs is Set \/ (Set << 1),
    Beside is (Set << 1) \/ (Set >> 1)
           \/ (Pairs << (Stride - 1)) \/ (Pairs >> Stride).

%!  around(+Stride, +Index, -Around) is det.
%
%   Around are the neighbours of the cell numbered Index.

around(Stride, Index, Around) :-
    Cell is 1 << Index,
    beside(Stride, Cell, Around).

%!  touching_pairs(+Stride, +Set, -Count) is det.
%
%   Count pairs of cells in Set touch each other.

touching_pairs(Stride, Set, Count) :-
    Count is popcount(Set /\ (Set >> 1))
           + popcount(Set /\ (Set >> (Stride - 1)))
           + popcount(Set /\ (Set >> Stride)).

%   tally_three(+A, +B, +C, -One, -Two, -Three) is det.
%
%   One, Two and Three are the cells in at least so many of A, B and C.

tally_three(A, B, C, One, Two, Three) :-
    Either is A \/ B,
    Both is A /\ B,
    One is Either \/ C,
    Two is Both \/ (Either /\ C),
    Three is Both /\ C.

%!  tally(+Stride, +Set, -Tally:list) is det.
%
%   Tally is six sets, each within the one before: the cells that touch at
%   least one cell of Set, at least two, and so on. It counts the three
%   neighbours that come before a cell (B), those after it (A), and adds.

tally(Stride, Set, [One, Two, Three, Four, Five, Six]) :-
    West is Set << 1,
    NorthWest is Set << Stride,
    NorthEast is NorthWest >> 1,
    tally_three(West, NorthWest, NorthEast, B1, B2, B3),
    East is Set >> 1,
    SouthWest is West >> Stride,
    SouthEast is SouthWest >> 1,
    tally_three(East, SouthWest, SouthEast, A1, A2, A3),
    One   is B1 \/ A1,
    Two   is B2 \/ (B1 /\ A1) \/ A2,
    Three is B3 \/ (B2 /\ A1) \/ (B1 /\ A2) \/ A3,
    Four  is (B3 /\ A1) \/ (B2 /\ A2) \/ (B1 /\ A3),
    Five  is (B3 /\ A2) \/ (B2 /\ A3),
    Six   is B3 /\ A3.
