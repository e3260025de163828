:- module(nurikabe_dice,
          [ dice/2,                     % +Seed, -Dice
            roll/3,                     % +Dice, +Limit, -Number
            any_cell/3                  % +Dice, +Set, -Cell
          ]).
:- use_module('../../shared/bitset').
:- use_module('../../shared/lehmer', [random_below/4, seed_random/2]).
:- set_prolog_flag(optimise, true).

/** <module> Random choices that outlive backtracking

Most random changes to a board break a rule, and fail. If failure restored
the generator's state, the next try would be the same change again. So the
state lives in a term of its own that is updated in place.
*/

%!  dice(+Seed, -Dice) is det.
%
%   Dice is a new source of random numbers, fixed by the integer Seed.

dice(Seed, dice(Random)) :-
    seed_random(Seed, Random).

%!  roll(+Dice, +Limit, -Number) is det.
%
%   Number is from 0 to Limit - 1.

roll(Dice, Limit, Number) :-
    Dice = dice(Random0),
    random_below(Limit, Rolled, Random0, Random),
    nb_setarg(1, Dice, Random),
    Number = Rolled.

%!  any_cell(+Dice, +Set, -Cell) is det.
%
%   Cell is a random cell of Set, which is not empty.

any_cell(Dice, Set, Cell) :-
    first_index(Set, First),
    Span is msb(Set) - First + 1,
    roll(Dice, Span, Offset),
    Index is First + Offset,
    (   has_index(Set, Index)
    ->  singleton(Index, Cell)
    ;   any_cell(Dice, Set, Cell)
    ).
