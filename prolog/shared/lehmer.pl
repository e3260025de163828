:- module(shared_lehmer,
          [ fresh_seed/1,               % -Seed
            seed_random/2,              % +Seed, -Random
            random_below/4              % +Limit, -Number, +Random0, -Random
          ]).
:- use_module(inline, [inline/1]).
:- set_prolog_flag(optimise, true).

/** <module> Random numbers that can be drawn again

A Lehmer generator, whose state is one integer that the caller passes along.
Prolog's own generator is global, so its users would disturb each other, and
its numbers depend on how Prolog was built.
*/

:- inline([modulus/1, multiplier/1, random_below/4]).

modulus(2_147_483_647).                 % 2^31 - 1, a prime
multiplier(48_271).

%!  fresh_seed(-Seed) is det.
%
%   Seed is drawn from Prolog's own generator, for a caller who gave none.

fresh_seed(Seed) :-
    modulus(Modulus),
    Seed is random(Modulus).

%!  seed_random(+Seed, -Random) is det.
%
%   Random is the generator's first state for the integer Seed. The large
%   factor keeps seeds 1, 2, 3 from all starting with the same numbers, and
%   the state is never 0, which the generator could not leave.

seed_random(Seed, Random) :-
    modulus(Modulus),
    Random is 1 + (Seed + 1) * 1_327_217_885 mod (Modulus - 1).

%!  random_below(+Limit, -Number, +Random0, -Random) is det.
%
%   Number is from 0 to Limit - 1.

random_below(Limit, Number, Random0, Random) :-
    modulus(Modulus),
    multiplier(Multiplier),
    Random is Random0 * Multiplier mod Modulus,
    Number is Random * Limit // Modulus.
