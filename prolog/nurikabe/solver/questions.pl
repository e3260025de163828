:- module(nurikabe_questions,
          [ outlook/2,                  % +Puzzle, -Outlook
            ambiguous_cells/4,          % +Puzzle, +Walls, +Other, -Ambiguous
            all_solutions/3             % +Puzzle, -Walls, -Ambiguous
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../shared/bitset', [cell_of/2, disjoint/2, without/3]).
:- use_module('../grid', [around/4]).
:- use_module(learning, [learnt_solution/5, new_learner/2, take_as_given/2]).
:- use_module(probing, [probe/5]).
:- use_module(propagation, [start/2, state_grid/2, state_unknown/2]).
:- use_module(search, [solution/2]).
:- set_prolog_flag(optimise, true).

/** <module> Questions about all the solutions of a puzzle
*/

%!  outlook(+Puzzle, -Outlook) is det.
%
%   Outlook is `solvable` or `hopeless`, or `unsure` if about a second's worth
%   of search cannot tell. The first steps of such a puzzle may yet be easy.

outlook(Puzzle, Outlook) :-
    (   call_with_inference_limit(solution(Puzzle, Walls), 4_000_000, _)
    ->  (   var(Walls)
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
%   One learner answers them all, and keeps what it learns.

ambiguous_cells(Puzzle, Walls, Other, Ambiguous) :-
    start(Puzzle, Start),
    state_unknown(Start, Unknown),
    probe(Unknown, Start, Root, [], _),
    new_learner(Root, Learner),
    state_grid(Root, Grid),
    state_unknown(Root, Open),
    Different is Walls xor Other,
    contrary(Learner, known(Walls, Open, Different), Known),
    findall(Distance-Patience, pass(Distance, Patience), Passes),
    foldl(ask_all(Grid, Learner), Passes, Known, known(_, _, Ambiguous)).

%   In known(Walls, Open, Ambiguous), Walls is the latest solution, and all
%   agree outside Open.
%
%   On a loose board, a few solutions that differ from ours wherever they can
%   settle nearly every cell.

contrary(Learner, Known0, Known) :-
    Known0 = known(Walls, Open, Ambiguous0),
    Unsettled is Open xor Ambiguous0,
    Patience is 30 + popcount(Unsettled) // 4,
    answer(Learner, 0-0, Unsettled-(Walls xor Unsettled), Patience, Answer),
    (   Answer = yes(Other),
        Ambiguous is Ambiguous0 \/ (Walls xor Other),
        Ambiguous =\= Ambiguous0
    ->  Known1 = known(Other, Open, Ambiguous),
        (   8*popcount(Ambiguous xor Ambiguous0) > popcount(Unsettled)
        ->  contrary(Learner, Known1, Known)
        ;   Known = Known1
        )
    ;   Known = Known0
    ).

%   pass(?Distance, ?Patience)
%
%   Look for a solution that differs only within Distance of the cell, which
%   is much quicker, and give up after Patience conflicts.

pass(3, 20).
pass(6, 100).
pass(anywhere, 300).
pass(10, 1000).
pass(anywhere, inf).

ask_all(Grid, Learner, Pass, Known0, Known) :-
    Known0 = known(_, Open, _),
    findall(Cell, (worth_while(Pass, Open), cell_of(Open, Cell)), Cells),
    foldl(ask(Grid, Learner, Pass), Cells, Known0, Known).

%   To keep near the cell gains nothing unless that leaves out most others.

worth_while(Distance-_, Open) :-
    (   integer(Distance)
    ->  3 * (2*Distance + 1)**2 < popcount(Open)
    ;   true
    ).

ask(Grid, Learner, Distance-Patience, Cell, Known0, Known) :-
    Known0 = known(Walls, Open, Ambiguous0),
    (   disjoint(Cell, Ambiguous0)
    ->  far_cells(Distance, Grid, Cell, Open, Far),
        answer(Learner, (Far \/ Cell)-(Walls xor Cell), 0-0, Patience, Answer)
    ;   Answer = known
    ),
    (   Answer = yes(Other)
    ->  Ambiguous is Ambiguous0 \/ (Walls xor Other),
        Known = known(Other, Open, Ambiguous)
    ;   Answer == no,
        Far == 0
    ->  take_as_given(Cell-Walls, Learner),
        Fewer is Open xor Cell,
        Known = known(Walls, Fewer, Ambiguous0)
    ;   Known = Known0
    ).

far_cells(Distance, Grid, Cell, Open, Far) :-
    (   Distance == anywhere
    ->  Far = 0
    ;   around(Grid, Cell, Distance, Near),
        without(Open, Near, Far)
    ).

%   Answer is yes(Walls), `no` or `later`.

answer(Learner, Given, Wished, Patience, Answer) :-
    catch(findall(yes(Walls),
                  once(learnt_solution(Learner, Given, Wished, Patience,
                                       Walls)),
                  [Answer|_], [no]),
          out_of_patience,
          Answer = later).
