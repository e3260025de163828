:- module(nurikabe_check,
          [ finding/3                   % +Puzzle, -Finding, -Text
          ]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../shared/bitset', [cell_count/2]).
:- use_module(explain, [difficulty/2]).
:- use_module(faults, [fault/4]).
:- use_module(grid, [set_positions/3]).
:- use_module(marks, [finished_board/2, unmarked/2, wrong_marks/5]).
:- use_module(phrases, [sentence/3]).
:- use_module(puzzle, [puzzle_rows/3]).
:- use_module(solver/questions, [ambiguous_cells/4, solution/2]).

/** <module> Checking a puzzle, and the marks on it

Findings come one at a time and the quick ones first, so that a caller who
runs out of time still has those.
*/

%!  finding(+Puzzle, -Finding, -Text:string) is multi.
%
%   Finding is true of Puzzle, and Text says so or is empty. See
%   nurikabe_check/4 for the findings.

finding(Puzzle, broken(Rule, Cells), Text) :-
    finished_board(Puzzle, Rows),
    fault(Rows, Rule, Cells, Text).
finding(Puzzle, Finding, Text) :-
    unmarked(Puzzle, Bare),
    Found = found([]),                  % outlives backtracking
    (   limit(2, solution(Bare, Walls)),
        Found = found(Earlier),
        nb_setarg(1, Found, [Walls|Earlier]),
        puzzle_rows(Bare, Walls, Rows),
        Finding = solution(Rows),
        Text = ""
    ;   Found = found(Solutions),
        verdict(Solutions, Puzzle, Finding, Text)
    ).

%   verdict(+Solutions, +Puzzle, -Finding, -Text) is multi.
%
%   Solutions are the first two of Puzzle without its marks, or all it has.

verdict([], Puzzle, solutions(none), Text) :-
    sentence(Puzzle, ["the puzzle has no solution"], Text).
verdict([_], Puzzle, solutions(unique), Text) :-
    sentence(Puzzle, ["the puzzle has exactly one solution"], Text).
verdict([_], Puzzle, difficulty(Difficulty), Text) :-
    unmarked(Puzzle, Bare),
    difficulty(Bare, Difficulty),
    grade(Difficulty, Meaning),
    sentence(Puzzle, [Meaning], Text).
verdict([Walls], Puzzle, Finding, Text) :-
    marks_verdict(Puzzle, Walls, 0, Finding, Text).
verdict([Other, Walls], Puzzle, solutions(several), Text) :-
    Different is Walls xor Other,
    sentence(Puzzle,
             [ "the puzzle has several solutions. The two shown differ at ",
               cells(Different)
             ],
             Text).
verdict([Other, Walls], Puzzle, Finding, Text) :-
    unmarked(Puzzle, Bare),
    ambiguous_cells(Bare, Walls, Other, Ambiguous),
    (   Puzzle = puzzle(Grid, _, _, _),
        set_positions(Grid, Ambiguous, Cells),
        Finding = ambiguous(Cells),
        ambiguity(Puzzle, Walls xor Other, Ambiguous, Parts),
        sentence(Puzzle, Parts, Text)
    ;   marks_verdict(Puzzle, Walls, Ambiguous, Finding, Text)
    ).

ambiguity(Puzzle, Different, Ambiguous, [Extent, Proviso]) :-
    (   Ambiguous =:= Different
    ->  Extent = "every other cell is the same in all solutions"
    ;   cell_count(Ambiguous, Count),
        Extent = [ "over all solutions, ", count(Count, cell),
                   " are ambiguous: ", cells(Ambiguous)
                 ]
    ),
    (   unmarked(Puzzle, Puzzle)
    ->  Proviso = []
    ;   Proviso = ". The solutions and their common cells are those of the \c
                   clues alone, without the marks"
    ).

grade(easy, "it is easy: local rules solve it").
grade(medium, "it is medium: it needs connectivity or reach, but no probing").
grade(hard, "it is hard: it needs probing or search").

%   marks_verdict(+Puzzle, +Walls, +Ambiguous, -Finding, -Text) is semidet.
%
%   Fails if Puzzle has no marks. Walls is a solution of its clues.

marks_verdict(Puzzle, Walls, Ambiguous, Finding, Text) :-
    unmarked(Puzzle, Bare),
    Bare \== Puzzle,
    (   solution(Puzzle, _)
    ->  Finding = marks(completable),
        (   finished_board(Puzzle, _)
        ->  sentence(Puzzle, ["the board is finished and breaks no rule"], Text)
        ;   sentence(Puzzle, ["the marks can be completed"], Text)
        )
    ;   wrong_marks(Puzzle, Walls, Ambiguous, Wrong, Parts),
        Puzzle = puzzle(Grid, _, _, _),
        set_positions(Grid, Wrong, Cells),
        Finding = marks(wrong(Cells)),
        sentence(Puzzle, Parts, Text)
    ).
