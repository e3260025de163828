:- module(nurikabe_options,
          [ generator_grid/3,           % +Width, +Height, -Grid
            generator_options/4         % +Options, +Grid, -Request, -Seed
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../../shared/english', [enumeration/2]).
:- use_module('../../shared/errors', [refuse/3]).
:- use_module('../../shared/random', [chosen_seed/1]).
:- use_module('../explain', [score/3]).
:- use_module('../grid', [grid/3, grid_size/3]).

/** <module> What the generator accepts, and how it refuses the rest

A _request_ is request(Difficulty, Symmetry, Clues, Rating). The last two are
ranges Least-Most. All but the first may be `any`.
*/

sides(3, 40).
most_cells(900).                        % time grows with its square

%   Of 100 cells, the generator can make from Least to Most hold a clue, and
%   can earn from Least to Most points of a rating.

clue_shares(8, 25).

point_shares(easy, 45, 110).
point_shares(medium, 0, 100).
point_shares(hard, 0, 600).

%!  generator_grid(+Width, +Height, -Grid) is det.
%
%   @error type_error or domain_error unless puzzles of this size are made.

generator_grid(Width, Height, Grid) :-
    must_be(integer, Width),
    must_be(integer, Height),
    sides(Shortest, Longest),
    most_cells(Most),
    (   between(Shortest, Longest, Width),
        between(Shortest, Longest, Height),
        Width * Height =< Most
    ->  grid(Width, Height, Grid)
    ;   refuse(domain_error(generated_size, Width-Height),
               "cannot generate a ~dx~d puzzle: a side is from ~d to ~d, \c
                and a board has at most ~d cells",
               [Width, Height, Shortest, Longest, Most])
    ).

%!  generator_options(+Options:list, +Grid, -Request, -Seed) is det.
%
%   Read the options of nurikabe_generate/4. A missing seed comes from the
%   clock, which leaves the caller's random numbers alone.

generator_options(Options, Grid, Request, Seed) :-
    must_be(list, Options),
    maplist(check_option, Options),
    option(symmetry(Symmetry), Options, any),
    option(clues(Clues0), Options, any),
    option(rating(Rating0), Options, any),
    (   option(difficulty(Asked), Options)
    ->  Difficulties = [Asked]
    ;   Difficulties = [medium, hard, easy]
    ),
    attainable_clues(Grid, Symmetry, Clues0, Clues),
    attainable_rating(Grid, Difficulties, Rating0, Difficulty, Rating),
    Request = request(Difficulty, Symmetry, Clues, Rating),
    option(seed(Seed), Options, _),
    chosen_seed(Seed).

check_option(Option) :-
    must_be(nonvar, Option),
    (   Option = seed(Seed)
    ->  (   var(Seed)
        ->  true
        ;   must_be(integer, Seed)
        )
    ;   Option =.. [Name, Value],
        choices(Name, Choices, Words)
    ->  must_be(nonvar, Value),
        (   memberchk(Value, Choices)
        ->  true
        ;   refuse(domain_error(Name, Value), "the ~w is ~w, not ~q",
                   [Name, Words, Value])
        )
    ;   Option =.. [Name, Range],
        memberchk(Name, [clues, rating])
    ->  check_range(Name, Range)
    ;   domain_error(nurikabe_generate_option, Option)
    ).

choices(difficulty, [easy, medium, hard], "easy, medium or hard").
choices(symmetry, [half_turn, mirror], "half_turn or mirror").

check_range(Name, Range) :-
    must_be(ground, Range),
    (   Range = Least-Most,
        integer(Least),
        integer(Most),
        Least =< Most
    ->  true
    ;   refuse(domain_error(range, Range),
               "give the ~w as two whole numbers, the smaller first", [Name])
    ).

attainable_clues(_, _, any, any) :-
    !.
attainable_clues(Grid, Symmetry, Asked, Least-Most) :-
    grid_size(Grid, Width, Height),
    clue_shares(Low, High),
    Fewest is max(1, Width * Height * Low // 100),
    Fullest is (Width * Height * High + 99) // 100,
    (   overlap(Asked, Fewest-Fullest, Least-Most)
    ->  true
    ;   refuse(domain_error(attainable_clues, Asked),
               "a generated ~dx~d has from ~d to ~d clues",
               [Width, Height, Fewest, Fullest])
    ),
    (   Least =:= Most,
        Least mod 2 =:= 1,
        in_pairs(Symmetry, Width, Height)
    ->  refuse(domain_error(attainable_clues, Asked),
               "with this symmetry, the clues of a ~dx~d come in pairs",
               [Width, Height])
    ;   true
    ).

in_pairs(mirror, Width, _) :-
    Width mod 2 =:= 0.
in_pairs(half_turn, Width, Height) :-
    Width * Height mod 2 =:= 0.

attainable_rating(_, [Difficulty|_], any, Difficulty, any) :-
    !.
attainable_rating(Grid, Difficulties, Asked, Difficulty, Rating) :-
    (   member(Difficulty, Difficulties),
        scores(Grid, Difficulty, Scores),
        overlap(Asked, Scores, Rating)
    ->  true
    ;   findall(Text,
                ( member(Level, [easy, medium, hard]),
                  scores(Grid, Level, Least-Most),
                  format(string(Text), "~d-~d if ~w", [Least, Most, Level])
                ),
                Texts),
        enumeration(Texts, Ranges),
        grid_size(Grid, Width, Height),
        refuse(domain_error(attainable_rating, Asked),
               "a generated ~dx~d rates ~w", [Width, Height, Ranges])
    ).

scores(Grid, Difficulty, Least-Most) :-
    grid_size(Grid, Width, Height),
    point_shares(Difficulty, Low, High),
    Fewest is Width * Height * Low // 100,
    Fullest is Width * Height * High // 100,
    score(Difficulty, Fewest, Least),
    score(Difficulty, Fullest, Most).

overlap(Least1-Most1, Least2-Most2, Least-Most) :-
    Least is max(Least1, Least2),
    Most is min(Most1, Most2),
    Least =< Most.
