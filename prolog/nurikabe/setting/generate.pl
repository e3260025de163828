:- module(nurikabe_generate,
          [ generated/4                 % +Width, +Height, +Options, -Clues
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(option), [option/2, option/3]).
:- use_module('../../shared/bitset', [cell_count/2, without/3]).
:- use_module('../../shared/english', [enumeration/2]).
:- use_module('../../shared/errors', [refuse/3]).
:- use_module('../../shared/random', [chosen_seed/1, draw/3, generator/2]).
:- use_module('../grid', [around/4, grid/3, grid_cells/2, grid_size/3]).
:- use_module('../explain/marks', [clue_terms/3, part_solved/4]).
:- use_module('../explain/paper_board',
              [ board/2, board_grid/2, board_rooms/2, board_unknown/2, revised/4
              ]).
:- use_module('../explain/rating',
              [difficulty/2, probes_needed/3, rating/3, score/3]).
:- use_module('../explain/reasoning', [settled/4]).
:- use_module(layout,
              [ altered/6, lattice/3, layout_puzzle/2, layout_puzzle/3,
                layout_walls/2, misfit/4, symmetric/5, wanted_sizes/4
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Making a puzzle

We make the solution first, and then change it a little at a time, keeping
the changes that help. There are four _stages_:

  1. `shape`, until the islands have the sizes of a published puzzle;
  2. `solve`, where the rules get stuck, until they finish the puzzle;
  3. `harden`, for a hard puzzle only, until that takes several probes;
  4. `rate`, in place of that, until the puzzle has the rating asked for.

Sound rules that decide every cell leave no room for a second solution, so
the solver is never asked. Nor is the clock: effort is counted in tries, and
a seed gives the same puzzle on any machine.

A _draft_ is draft(Layout, Misfit, Progress). Progress is the _impasse_ of the
rules during `solve`, the number of probes during `harden`, and how far off
the rating is during `rate`.
*/

%!  generated(+Width, +Height, +Options:list, -Clues:list) is det.
%
%   As nurikabe_generate/4.

generated(Width, Height, Options, Clues) :-
    generator_grid(Width, Height, Grid),
    generator_options(Options, Grid, Request, Seed),
    arg(1, Request, Difficulty),
    (   found(Grid, Request, Seed, Sizes)
    ->  clue_terms(Grid, Sizes, Clues)
    ;   Request = request(_, any, any, any)
    ->  refuse(domain_error(attainable_difficulty, Difficulty),
               "a limited search found no ~w puzzle of ~dx~d: try another \c
                seed or difficulty, or a larger board",
               [Difficulty, Width, Height])
    ;   refuse(domain_error(attainable_options, Options),
               "a limited search found no such ~w puzzle of ~dx~d: try \c
                another seed, a wider range or fewer conditions",
               [Difficulty, Width, Height])
    ).

found(Grid, Request, Seed, Sizes) :-
    Request = request(Difficulty, _, Clues, _),
    once(nth0(Rank, [easy, medium, hard], Difficulty)),
    OwnSeed is Seed + Rank * 700_000_000,       % or the three would be alike
    generator(OwnSeed, Random),
    area(Grid, Area),
    (   Request = request(_, any, any, any)
    ->  Attempts is 10 + 1500 // Area
    ;   Attempts is 3 + 500 // Area
    ),
    between(1, Attempts, _),
    wanted_sizes(Random, Grid, Clues, Wanted),
    attempt(job(Random, Grid, Wanted, Request), Layout),
    layout_puzzle(Layout, Puzzle),
    difficulty(Puzzle, Difficulty),
    !,
    Puzzle = puzzle(_, Sizes, _, _).

attempt(Job, Layout) :-
    Job = job(_, _, _, request(Difficulty, _, _, Rating)),
    (   Difficulty == easy
    ->  solvable(easy, Job, draft(Solvable, Misfit, _))
    ;   solvable(medium, Job, draft(Solvable, Misfit, _))
    ),
    (   Rating \== any
    ->  off_rating(Job, Solvable, Off),
        improved(rate, Job, draft(Solvable, Misfit, Off), draft(Layout, _, _))
    ;   Difficulty == hard
    ->  improved(harden, Job, draft(Solvable, Misfit, 0), draft(Layout, _, _))
    ;   Layout = Solvable
    ).

solvable(Level, Job, Draft) :-
    Job = job(Random, Grid, _, _),
    lattice(Random, Grid, Lattice),
    judged(Job, Lattice, Start, Misfit0),
    improved(shape, Job, draft(Start, Misfit0, 0), draft(Layout, Misfit, _)),
    forbidden(Forbidden),
    Misfit < Forbidden,
    layout_puzzle(Layout, Puzzle),
    board(Puzzle, Blank),
    impasse(Level, Layout, 0, Blank, Impasse),
    improved(solve(Level), Job, draft(Layout, Misfit, Impasse), Draft).

%   improved(+Stage, +Job, +Draft0, -Draft) is semidet.
%
%   Try changes until Draft meets the aim of Stage. Fails if tries run out.

improved(Stage, Job, Draft0, Draft) :-
    Job = job(_, Grid, _, _),
    area(Grid, Area),
    tries_per_cell(Stage, PerCell),
    Most is PerCell * Area,
    improved(0, Most, Stage, Job, Draft0, Draft).

improved(Tries, Most, Stage, Job, Draft0, Draft) :-
    (   done(Stage, Job, Draft0)
    ->  Draft = Draft0
    ;   Tries =:= Most
    ->  Stage == shape,                 % goes on, to leave the lattice behind
        Draft = Draft0
    ;   (   better(Stage, Tries, Job, Draft0, Changed)
        ->  Draft1 = Changed
        ;   Draft1 = Draft0
        ),
        Next is Tries + 1,
        improved(Next, Most, Stage, Job, Draft1, Draft)
    ).

tries_per_cell(shape, 60).
tries_per_cell(solve(_), 250).
tries_per_cell(harden, 100).
tries_per_cell(rate, 100).

done(solve(_), _, draft(_, _, impasse(0, _, _, _))).
done(rate, _, draft(_, _, 0)).
done(harden, job(_, Grid, _, _), draft(_, _, Probes)) :-
    area(Grid, Area),
    Probes >= min(8, max(1, Area // 25)).

%   better(+Stage, +Tries, +Job, +Draft0, -Draft) is semidet.
%
%   Draft is Draft0 after one random change that is worth keeping.
%
%   Solving the whole board after each change would be slow. So we first rub
%   out just the cells near it, and drop the change unless it helps even
%   with the rest of the solution in view.
%
%   The stage `solve` trades undecided cells against misfit. It may take a
%   small step back, to get out of a dead end, and the longer it has gone on
%   the more misfit it puts up with.

better(shape, _, Job, Draft0, draft(Layout, Misfit, 0)) :-
    Job = job(_, Grid, _, _),
    grid_cells(Grid, Cells),
    change(Job, Cells, 0, Draft0, Layout, Misfit, _).
better(solve(Level), Tries, Job, Draft0, draft(Layout, Misfit, Impasse)) :-
    Job = job(Random, Grid, _, _),
    Draft0 = draft(Layout0, Misfit0, Impasse0),
    Impasse0 = impasse(Undecided0, Front, Blank0, Stuck0),
    area(Grid, Area),
    Slack is Tries * Area // 240_000,
    change(Job, Front, Slack, Draft0, Layout, Misfit, Changed),
    draw(Random, 7, StepBack),
    cell_count(Undecided0, Before),
    Most is Before + 3 * (Misfit0 - Misfit) + StepBack,
    around(Grid, Changed, 1, Near),
    Erased is Near \/ Undecided0,
    affected(Job, Near, Affected),
    around(Grid, Affected, 2, Window),
    layout_puzzle(Layout, Window, Nearby),
    (   Misfit =:= Misfit0,             % or the clues cannot be the same
        layout_puzzle(Layout0, Window, Nearby)
    ->  promising(Random, Stuck0, Before, Most),
        Impasse = Impasse0
    ;   layout_walls(Layout, Walls),
        part_solved(Nearby, Walls, Erased, InView),
        revised(InView, Affected, Stuck0, Board),
        stuck(Level, Layout, 0, Board, AtBest),
        promising(Random, AtBest, Before, Most),
        board_unknown(AtBest, Hopeless),
        blank(Nearby, Affected, Blank0, Blank),
        impasse(Level, Layout, Hopeless, Blank, Impasse),
        arg(1, Impasse, Undecided),
        popcount(Undecided) =< Most
    ).
better(harden, _, Job, Draft0, draft(Layout, Misfit, Probes)) :-
    fair_change(Job, 0, Draft0, Layout, Misfit, Probes),
    Draft0 = draft(_, _, Probes0),
    Probes >= Probes0.
better(rate, _, Job, Draft0, draft(Layout, Misfit, Off)) :-
    fair_change(Job, 2, Draft0, Layout, Misfit, _),
    off_rating(Job, Layout, Off),
    Draft0 = draft(_, _, Off0),
    Off =< Off0.

%   A change anywhere, after which the puzzle can still be solved.

fair_change(Job, Slack, Draft0, Layout, Misfit, Probes) :-
    Job = job(_, Grid, _, request(Difficulty, _, _, _)),
    grid_cells(Grid, Cells),
    change(Job, Cells, Slack, Draft0, Layout, Misfit, Changed),
    around(Grid, Changed, 2, Near),
    fills_in(Difficulty, Layout, Near, _),
    fills_in(Difficulty, Layout, Cells, Probes).

%   Symmetry may have moved a clue anywhere.

affected(job(_, Grid, _, request(_, Symmetry, _, _)), Near, Affected) :-
    (   Symmetry == any
    ->  Affected = Near
    ;   grid_cells(Grid, Affected)
    ).

%   Blank is the board Blank0, with the Nearby clues for those in Affected.

blank(puzzle(Grid, Nearby, _, _), Affected, Blank0, Blank) :-
    board_rooms(Blank0, OldClues),
    without(OldClues, Affected, Others),
    revised(puzzle(Grid, Nearby, 0, Others), Affected, Blank0, Blank).

promising(Random, Stuck, Before, Most) :-
    board_unknown(Stuck, Undecided),
    popcount(Undecided) =< Most,
    (   popcount(Undecided) < Before
    ->  true
    ;   draw(Random, 3, 0)              % no gain: seldom worth a full solve
    ).

off_rating(job(_, _, _, request(_, _, _, Range)), Layout, Off) :-
    layout_puzzle(Layout, Puzzle),
    layout_walls(Layout, Walls),
    rating(Puzzle, Walls, rating(Score, _, _)),
    outside(Range, Score, Off).

outside(any, _, 0).
outside(Least-Most, Number, Distance) :-
    Distance is max(0, max(Least - Number, Number - Most)).

change(Job, Where, Slack, Draft0, Layout, Misfit, Changed) :-
    Draft0 = draft(Layout0, Misfit0, _),
    Job = job(Random, Grid, _, request(_, Symmetry, _, _)),
    altered(Random, Symmetry, Where, Layout0, Layout1, Changed),
    judged(Job, Layout1, Layout, Misfit),
    area(Grid, Area),
    Tolerance is 6 + Area // 40,        % too little to show on such a board
    Misfit =< max(Misfit0, Tolerance + Slack).

%   Each clue that spoils the symmetry or the count adds more misfit than the
%   later stages ever put up with.

judged(job(Random, _, Wanted, request(_, Symmetry, Clues, _)), Layout0, Layout,
       Misfit) :-
    symmetric(Random, Symmetry, Layout0, Layout, Odd),
    misfit(Wanted, Layout, Count, Sizes),
    outside(Clues, Count, Off),
    forbidden(Forbidden),
    Misfit is Sizes + Forbidden * (Odd + Off).

forbidden(100_000).

%   The rules get from the Blank board to Stuck. Front is where its decided cells
%   meet the others.

impasse(Level, Layout, Hopeless, Blank,
        impasse(Undecided, Front, Blank, Stuck)) :-
    stuck(Level, Layout, Hopeless, Blank, Stuck),
    board_grid(Stuck, Grid),
    board_unknown(Stuck, Undecided),
    grid_cells(Grid, Cells),
    Decided is Cells xor Undecided,
    around(Grid, Undecided, 1, NearUndecided),
    around(Grid, Decided, 2, NearDecided),
    Front is NearUndecided /\ NearDecided.

%   The rules get from Board to Stuck, and are known to decide none of Hopeless.

stuck(Level, Layout, Hopeless, Board, Stuck) :-
    layout_walls(Layout, Solution),
    board_unknown(Board, Unknown),
    without(Unknown, Hopeless, Open),
    Walls is Open /\ Solution,
    Rooms is Open xor Walls,
    settled(Level, Walls-Rooms, Board, Stuck).

%   fills_in(+Difficulty, +Layout, +Erased, -Probes) is semidet.
%
%   The rules of Difficulty and so many short Probes fill in the Erased cells.

fills_in(Difficulty, Layout, Erased, Probes) :-
    layout_puzzle(Layout, Bare),
    layout_walls(Layout, Walls),
    part_solved(Bare, Walls, Erased, Puzzle),
    board(Puzzle, Board),
    (   Difficulty == hard
    ->  probes_needed(Board, Walls, Probes)
    ;   stuck(Difficulty, Layout, 0, Board, Stuck),
        board_unknown(Stuck, 0),
        Probes = 0
    ).

area(Grid, Area) :-
    grid_cells(Grid, Cells),
    cell_count(Cells, Area).


                /*******************************
                *         THE REQUEST          *
                *******************************/

%   A _request_ is request(Difficulty, Symmetry, Clues, Rating). The last two
%   are ranges Least-Most. All but the first may be `any`.

sides(3, 40).
most_cells(900).                        % time grows with its square

%   Of 100 cells, the generator can make from Least to Most hold a clue, and
%   can earn from Least to Most points of a rating.

clue_shares(8, 25).

point_shares(easy, 45, 110).
point_shares(medium, 0, 100).
point_shares(hard, 0, 600).

%   generator_grid(+Width, +Height, -Grid) is det.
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

%   generator_options(+Options:list, +Grid, -Request, -Seed) is det.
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
