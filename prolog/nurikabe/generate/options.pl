:- module(nurikabe_options,
          [ check_size/2,               % +Width, +Height
            generator_options/3         % +Options, -Difficulty, -Seed
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(option), [option/3]).
:- use_module('../../shared/errors', [refuse/3]).

/** <module> What the generator accepts, and how it refuses the rest
*/

sides(3, 40).
most_cells(900).                        % time grows with its square

%!  check_size(+Width, +Height) is det.
%
%   @error type_error or domain_error unless puzzles of this size are made.

check_size(Width, Height) :-
    must_be(integer, Width),
    must_be(integer, Height),
    sides(Shortest, Longest),
    most_cells(Most),
    (   between(Shortest, Longest, Width),
        between(Shortest, Longest, Height),
        Width * Height =< Most
    ->  true
    ;   refuse(domain_error(generated_size, Width-Height),
               "cannot generate a ~dx~d puzzle: a side is from ~d to ~d, \c
                and a board has at most ~d cells",
               [Width, Height, Shortest, Longest, Most])
    ).

%!  generator_options(+Options:list, -Difficulty, -Seed) is det.
%
%   Read the options of nurikabe_generate/4. A missing seed comes from the
%   clock, which leaves the caller's random numbers alone.

generator_options(Options, Difficulty, Seed) :-
    must_be(list, Options),
    maplist(check_option, Options),
    option(difficulty(Difficulty), Options, medium),
    option(seed(Seed), Options, _),
    (   var(Seed)
    ->  get_time(Now),
        Seed is truncate(Now * 1_000_000) mod 1_000_000
    ;   true
    ).

check_option(Option) :-
    must_be(nonvar, Option),
    (   Option = difficulty(Difficulty)
    ->  check_difficulty(Difficulty)
    ;   Option = seed(Seed)
    ->  check_seed(Seed)
    ;   domain_error(nurikabe_generate_option, Option)
    ).

check_difficulty(Difficulty) :-
    must_be(nonvar, Difficulty),
    (   memberchk(Difficulty, [easy, medium, hard])
    ->  true
    ;   refuse(domain_error(difficulty, Difficulty),
               "the difficulty is easy, medium or hard, not ~q", [Difficulty])
    ).

check_seed(Seed) :-
    (   var(Seed)
    ->  true
    ;   must_be(integer, Seed)
    ).
