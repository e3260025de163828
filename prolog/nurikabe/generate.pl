:- module(nurikabe_generate,
          [ generated/4                 % +Width, +Height, +Options, -Clues
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth0/3]).
:- use_module('../shared/bitset',
              [cell_count/2, singleton/2, within/2, without/3]).
:- use_module('../shared/errors', [refuse/3]).
:- use_module('../shared/random', [draw/3, generator/2]).
:- use_module(explain,
              [difficulty/2, probes_needed/3, undecided/3, undecided/4]).
:- use_module(grid, [around/4, grid/3, grid_cells/2, set_positions/3]).
:- use_module(marks, [unmarked/2]).
:- use_module(generate/layout,
              [altered/5, lattice/3, layout_puzzle/2, layout_walls/2]).
:- use_module(generate/options, [check_size/2, generator_options/3]).
:- use_module(generate/sizes, [misfit/3, tolerance/2, wanted_sizes/3]).
:- set_prolog_flag(optimise, true).

/** <module> Making a puzzle

We make the solution first, and then change it a little at a time, keeping
the changes that help. There are three _stages_:

  1. `shape`, until the islands have the sizes of a published puzzle;
  2. `repair`, where the rules get stuck, until they finish the puzzle;
  3. `harden`, for a hard puzzle only, until that takes several probes.

Sound rules that decide every cell leave no room for a second solution, so
the solver is never asked. Nor is the clock: effort is counted in tries, and
a seed gives the same puzzle on any machine.

A _draft_ is draft(Layout, Misfit, Progress). Progress is the set of cells
left undecided during `repair`, and the number of probes during `harden`.
*/

%!  generated(+Width, +Height, +Options:list, -Clues:list) is det.
%
%   As nurikabe_generate/4.

generated(Width, Height, Options, Clues) :-
    check_size(Width, Height),
    generator_options(Options, Difficulty, Seed),
    grid(Width, Height, Grid),
    (   found(Grid, Difficulty, Seed, Found)
    ->  Clues = Found
    ;   refuse(domain_error(attainable_difficulty, Difficulty),
               "found no ~w puzzle of ~dx~d: try a larger board, or another \c
                difficulty or seed",
               [Difficulty, Width, Height])
    ).

found(Grid, Difficulty, Seed, Clues) :-
    once(nth0(Rank, [easy, medium, hard], Difficulty)),
    OwnSeed is Seed + Rank * 700_000_000,       % or the three would be alike
    generator(OwnSeed, Random),
    area(Grid, Area),
    Attempts is 10 + 1500 // Area,
    between(1, Attempts, _),
    wanted_sizes(Random, Grid, Wanted),
    attempt(Difficulty, job(Random, Grid, Wanted), Layout),
    layout_puzzle(Layout, Puzzle),
    difficulty(Puzzle, Difficulty),
    !,
    Puzzle = puzzle(_, Sizes, _, _),
    maplist(clue(Grid), Sizes, Clues).

clue(Grid, Index-Size, type(X, Y, Size)) :-
    singleton(Index, Cell),
    set_positions(Grid, Cell, [X-Y]).

attempt(easy, Job, Layout) :-
    solvable(easy, Job, draft(Layout, _, _)).
attempt(medium, Job, Layout) :-
    solvable(medium, Job, draft(Layout, _, _)).
attempt(hard, Job, Layout) :-
    solvable(medium, Job, draft(Medium, Misfit, _)),
    improved(harden, Job, draft(Medium, Misfit, 0), draft(Layout, _, _)).

solvable(Level, Job, Draft) :-
    Job = job(Random, Grid, Wanted),
    lattice(Random, Grid, Lattice),
    misfit(Wanted, Lattice, Misfit0),
    improved(shape, Job, draft(Lattice, Misfit0, 0), draft(Layout, Misfit, _)),
    layout_puzzle(Layout, Puzzle),
    undecided(Level, Puzzle, Undecided),
    improved(repair(Level), Job, draft(Layout, Misfit, Undecided), Draft).

%   improved(+Stage, +Job, +Draft0, -Draft) is semidet.
%
%   Try changes until Draft meets the aim of Stage. Fails if tries run out.

improved(Stage, Job, Draft0, Draft) :-
    Job = job(_, Grid, _),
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
tries_per_cell(repair(_), 250).
tries_per_cell(harden, 100).

done(repair(_), _, draft(_, _, 0)).
done(harden, job(_, Grid, _), draft(_, _, Probes)) :-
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
%   A repair trades undecided cells against misfit. It may take a small step
%   back, to get out of a dead end, and the longer it has gone on the more
%   misfit it puts up with.

better(shape, _, Job, Draft0, draft(Layout, Misfit, 0)) :-
    Job = job(_, Grid, _),
    grid_cells(Grid, Cells),
    change(Job, Cells, 0, Draft0, Layout, Misfit, _).
better(repair(Level), Tries, Job, Draft0, draft(Layout, Misfit, Undecided)) :-
    Job = job(Random, Grid, _),
    Draft0 = draft(Layout0, Misfit0, Undecided0),
    stuck_at(Grid, Undecided0, Stuck),
    area(Grid, Area),
    Slack is Tries * Area // 240_000,
    change(Job, Stuck, Slack, Draft0, Layout, Misfit, Changed),
    draw(Random, 7, StepBack),
    cell_count(Undecided0, Before),
    Most is Before + 3 * (Misfit0 - Misfit) + StepBack,
    around(Grid, Changed, 1, Near),
    Erased is Near \/ Undecided0,
    rubbed_out(Layout, Erased, InView),
    unmarked(InView, Puzzle),
    (   layout_puzzle(Layout0, Puzzle)
    ->  AtBest = Undecided0,
        Undecided = Undecided0
    ;   undecided(Level, InView, AtBest)
    ),
    popcount(AtBest) =< Most,
    (   popcount(AtBest) < Before
    ->  true
    ;   draw(Random, 3, 0)                % no gain: seldom worth a full solve
    ),
    (   var(Undecided)
    ->  from_blank(Level, Puzzle, Erased, AtBest, Undecided)
    ;   true
    ),
    popcount(Undecided) =< Most.
better(harden, _, Job, Draft0, draft(Layout, Misfit, Probes)) :-
    Job = job(_, Grid, _),
    Draft0 = draft(_, _, Probes0),
    grid_cells(Grid, Cells),
    change(Job, Cells, 0, Draft0, Layout, Misfit, Changed),
    around(Grid, Changed, 2, Near),
    probes_to_fill(Layout, Near, _),
    probes_to_fill(Layout, Cells, Probes),
    Probes >= Probes0.

change(Job, Area, Slack, draft(Layout0, Misfit0, _), Layout, Misfit, Changed) :-
    Job = job(Random, Grid, Wanted),
    altered(Random, Area, Layout0, Layout, Changed),
    misfit(Wanted, Layout, Misfit),
    tolerance(Grid, Tolerance),
    Misfit =< max(Misfit0, Tolerance + Slack).

%   Stuck is where the decided cells meet the Undecided.

stuck_at(Grid, Undecided, Stuck) :-
    grid_cells(Grid, Cells),
    Decided is Cells xor Undecided,
    around(Grid, Undecided, 1, NearUndecided),
    around(Grid, Decided, 2, NearDecided),
    Stuck is NearUndecided /\ NearDecided.

%   from_blank(+Level, +Puzzle, +Erased, +AtBest, -Undecided) is det.
%
%   The rules leave Undecided. Once they have filled in all but the Erased
%   cells, we know the rest of the way: it ends at AtBest.

from_blank(Level, Puzzle, Erased, AtBest, Undecided) :-
    undecided(Level, Puzzle, Erased, Left),
    (   within(Left, Erased)
    ->  Undecided = AtBest
    ;   Undecided = Left
    ).

%   probes_to_fill(+Layout, +Erased, -Count) is semidet.
%
%   The rules and Count short probes fill in the Erased cells.

probes_to_fill(Layout, Erased, Count) :-
    rubbed_out(Layout, Erased, Puzzle),
    layout_walls(Layout, Walls),
    probes_needed(Puzzle, Walls, Count).

rubbed_out(Layout, Erased, puzzle(Grid, Sizes, Walls, Rooms)) :-
    layout_puzzle(Layout, puzzle(Grid, Sizes, _, _)),
    layout_walls(Layout, AllWalls),
    grid_cells(Grid, Cells),
    without(AllWalls, Erased, Walls),
    without(Cells, AllWalls \/ Erased, Rooms).

area(Grid, Area) :-
    grid_cells(Grid, Cells),
    cell_count(Cells, Area).
