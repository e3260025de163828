:- module(nurikabe_questions,
          [ solution/2,                 % +Puzzle, -Walls
            outlook/2,                  % +Puzzle, -Outlook
            ambiguous_cells/4,          % +Puzzle, +Walls, +Other, -Ambiguous
            all_solutions/3             % +Puzzle, -Walls, -Ambiguous
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../shared/bitset', [disjoint/2, overlaps/2, without/3]).
:- use_module(propagate,
              [ assume/4, start/2, state_grid/2, state_unknown/2, state_walls/2
              ]).
:- use_module(search, [search/2]).
:- use_module('../shapes', [around/4, cell_of/2]).
:- set_prolog_flag(optimise, true).

/** <module> Questions for the solver

What we ask are facts about the puzzle. They stay the same however the
solver goes about finding them.
*/

%!  solution(+Puzzle, -Walls) is nondet.
%
%   Walls are those of a solution of Puzzle that keeps its marks.

solution(Puzzle, Walls) :-
    start(Puzzle, State),
    completion(State, Walls).

completion(State, Walls) :-
    search(State, Solved),
    state_walls(Solved, Walls).

%!  outlook(+Puzzle, -Outlook) is det.
%
%   Outlook is `solvable` or `hopeless`, or `unsure` if a few seconds' worth
%   of search cannot tell. The first steps of such a puzzle may yet be easy.

outlook(Puzzle, Outlook) :-
    (   start(Puzzle, State),
        within_budget(4_000_000, State, Answer)
    ->  (   Answer == later
        ->  Outlook = unsure
        ;   Outlook = solvable
        )
    ;   Outlook = hopeless
    ).

%!  all_solutions(+Puzzle, -Walls, -Ambiguous) is semidet.
%
%   Walls is a solution, and the others differ from it only at Ambiguous.

all_solutions(Puzzle, Walls, Ambiguous) :-
    findall(Found, limit(2, solution(Puzzle, Found)), [Walls|Others]),
    (   Others = [Other]
    ->  ambiguous_cells(Puzzle, Walls, Other, Ambiguous)
    ;   Ambiguous = 0
    ).

%!  ambiguous_cells(+Puzzle, +Walls, +Other, -Ambiguous) is det.
%
%   Ambiguous holds the cells that are a wall in one solution and a room in
%   another. Walls and Other are any two solutions.
%
%   There may be millions more, so we ask about cells instead: is there a
%   solution that differs from ours here? A yes also settles every other cell
%   where the two differ, and a no makes later questions easier. So we go
%   over the board several times, and put off the questions that prove hard.

ambiguous_cells(Puzzle, Walls, Other, Ambiguous) :-
    start(Puzzle, State),
    Different is Walls xor Other,
    findall(Distance-Budget, pass(Distance, Budget), Passes),
    foldl(ask_all, Passes,
          known(State, Walls, Different), known(_, _, Ambiguous)).

%   pass(?Distance, ?Budget)
%
%   Look for a solution that differs only within Distance of the cell, which
%   is much quicker, and spend at most Budget inferences on it.

pass(2, 20_000).
pass(4, 50_000).
pass(6, 200_000).
pass(anywhere, 300_000).
pass(8, 1_000_000).
pass(anywhere, 5_000_000).
pass(anywhere, unlimited).

%   Each solution found is the next one to vary, so a pass that found any is
%   worth another go.

ask_all(Pass, Known0, Known) :-
    Known0 = known(State, _, Ambiguous0),
    state_unknown(State, Unknown),
    findall(Cell, cell_of(Unknown, Cell), Cells),
    foldl(ask(Pass), Cells, Known0, Known1),
    (   Known1 = known(_, _, Ambiguous0)
    ->  Known = Known1
    ;   ask_all(Pass, Known1, Known)
    ).

ask(Distance-Budget, Cell, Known0, Known) :-
    Known0 = known(State0, Walls, Ambiguous0),
    state_unknown(State0, Unknown),
    Flipped is Walls xor Cell,
    (   (   overlaps(Cell, Ambiguous0)
        ;   disjoint(Cell, Unknown)
        )
    ->  Known = Known0
    ;   agree(Cell, Flipped, State0, Supposed),
        answer(Distance, Budget, Cell, Walls, Supposed, Answer)
    ->  (   Answer = yes(Other)
        ->  Ambiguous is Ambiguous0 \/ (Walls xor Other),
            Known = known(State0, Other, Ambiguous)
        ;   Known = Known0
        )
    ;   agree(Cell, Walls, State0, State),
        Known = known(State, Walls, Ambiguous0)
    ).

%   Answer is yes(Other) or `later`. Fails if Supposed has no solution.

answer(anywhere, Budget, _, _, Supposed, Answer) :-
    within_budget(Budget, Supposed, Answer).
answer(Distance, Budget, Cell, Walls, Supposed, Answer) :-
    integer(Distance),
    state_grid(Supposed, Grid),
    state_unknown(Supposed, Unknown),
    around(Grid, Cell, Distance, Near),
    without(Unknown, Near, Far),
    (   agree(Far, Walls, Supposed, State),
        within_budget(Budget, State, Found)
    ->  Answer = Found
    ;   Answer = later
    ).

within_budget(Budget, State, Answer) :-
    (   Budget == unlimited
    ->  completion(State, Other)
    ;   call_with_inference_limit(completion(State, Other), Budget, _)
    ),
    !,
    (   var(Other)
    ->  Answer = later
    ;   Answer = yes(Other)
    ).

%   agree(+Cells, +Walls, +State0, -State) is semidet.
%
%   In State, those of Cells that are in Walls are walls, and the rest rooms.

agree(Cells, Walls, State0, State) :-
    NewWalls is Cells /\ Walls,
    NewRooms is Cells xor NewWalls,
    assume(NewWalls, NewRooms, State0, State).
