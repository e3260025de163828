:- module(nurikabe_check,
          [ finding/4,                  % +Puzzle, +Limit, -Finding, -Text
            draft_finding/3             % +Puzzle, -Finding, -Text
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../shared/bitset', [cell_count/2, has_index/2, single_cell/1]).
:- use_module(explain, [difficulty/2, rating/3]).
:- use_module(faults, [fault/4]).
:- use_module(grid, [set_positions/3]).
:- use_module(marks,
              [ clue_terms/3, finished_board/2, marks/3, part_solved/4,
                unmarked/2, wrong_marks/5
              ]).
:- use_module(phrases, [sentence/3]).
:- use_module(puzzle, [puzzle_rows/3]).
:- use_module(solver, [all_solutions/3, ambiguous_cells/4, solution/2]).
:- use_module(check/advice, [advice/5]).
:- use_module(check/clash, [clash/3]).

/** <module> Checking a puzzle, and the marks on it

Findings come one at a time and the quick ones first, so that a caller who
runs out of time still has those.
*/

%!  finding(+Puzzle, +Limit, -Finding, -Text:string) is multi.
%
%   Finding is true of Puzzle, and Text says so or is empty. The findings of
%   nurikabe_check/4 come first. Unless Limit is `quick`, the finding `more`
%   and the others of nurikabe_check/5 follow.

finding(Puzzle, _, broken(Rule, Cells), Text) :-
    finished_board(Puzzle, Rows),
    fault(Rows, Rule, Cells, Text).
finding(Puzzle, Limit, Finding, Text) :-
    unmarked(Puzzle, Bare),
    Found = found([]),                  % outlives backtracking
    (   limit(2, solution(Bare, Walls)),
        Found = found(Earlier),
        nb_setarg(1, Found, [Walls|Earlier]),
        puzzle_rows(Bare, Walls, Rows),
        Finding = solution(Rows),
        Text = ""
    ;   Found = found(Solutions),
        verdict(Solutions, Puzzle, Limit, Finding, Text)
    ).

%   verdict(+Solutions, +Puzzle, +Limit, -Finding, -Text) is multi.
%
%   Solutions are the first two of Puzzle without its marks, or all it has.

verdict([], Puzzle, _, solutions(none), Text) :-
    sentence(Puzzle, ["the puzzle has no solution"], Text).
verdict([_], Puzzle, _, solutions(unique), Text) :-
    sentence(Puzzle, ["the puzzle has exactly one solution"], Text).
verdict([_], Puzzle, _, difficulty(Difficulty), Text) :-
    unmarked(Puzzle, Bare),
    difficulty(Bare, Difficulty),
    grade(Difficulty, Meaning),
    sentence(Puzzle, [Meaning], Text).
verdict([Walls], Puzzle, _, Finding, Text) :-
    marks_verdict(Puzzle, Walls, 0, Finding, Text).
verdict([Walls], Puzzle, Limit, Finding, Text) :-
    Limit \== quick,
    (   Finding-Text = more-""
    ;   unmarked(Puzzle, Bare),
        rating(Bare, Walls, Finding),
        rating_told(Finding, Parts),
        sentence(Puzzle, Parts, Text)
    ).
verdict([Other, Walls], Puzzle, _, solutions(several), Text) :-
    Different is Walls xor Other,
    sentence(Puzzle,
             [ "the puzzle has several solutions. The two shown differ at ",
               cells(Different)
             ],
             Text).
verdict([Other, Walls], Puzzle, Limit, Finding, Text) :-
    unmarked(Puzzle, Bare),
    ambiguous_cells(Bare, Walls, Other, Ambiguous),
    (   Puzzle = puzzle(Grid, _, _, _),
        set_positions(Grid, Ambiguous, Cells),
        Finding = ambiguous(Cells),
        ambiguity(Puzzle, Walls xor Other, Ambiguous, Parts),
        sentence(Puzzle, Parts, Text)
    ;   marks_verdict(Puzzle, Walls, Ambiguous, Finding, Text)
    ;   Limit \== quick,
        (   Finding-Text = more-""
        ;   advice(Bare, Ambiguous, Limit, Finding, Text)
        )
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
grade(hard, "it is hard: it needs a hard rule, probing or search").

rating_told(rating(Score, Counts, Depth),
            ["its rating is ", Score, ", from these steps: ", Steps, Probe]) :-
    findall(Text,
            ( member(Rule-Count, Counts),
              format(string(Text), "~d ~w", [Count, Rule])
            ),
            Texts),
    (   Texts == []
    ->  Steps = none
    ;   atomic_list_concat(Texts, ', ', Steps)
    ),
    (   Depth =:= 0
    ->  Probe = []
    ;   Probe = [". The hardest probe is ", count(Depth, step), " deep"]
    ).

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

%!  draft_finding(+Puzzle, -Finding, -Text:string) is det.
%
%   Finding is that of nurikabe_draft/4, and Text says so.

draft_finding(Puzzle, Finding, Text) :-
    unmarked(Puzzle, Bare),
    Bare = puzzle(Grid, Sizes, _, _),
    (   all_solutions(draft(Bare), Solution, Ambiguous)
    ->  part_solved(Bare, Solution, Ambiguous, Forced),
        marks(Forced, Walls, Rooms),
        maplist(set_positions(Grid), [Walls, Rooms], [WallList, RoomList]),
        Finding = forced(WallList, RoomList),
        maplist(cell_count, [Walls, Rooms], [WallCount, RoomCount]),
        Parts = [ "the clues fit together. Whatever clues are added, they \c
                   force ", count(WallCount, wall), " and ",
                  count(RoomCount, room)
                ]
    ;   clash(Bare, Cells, Smallest),
        findall(Index-Size,
                ( member(Index-Size, Sizes),
                  has_index(Cells, Index)
                ),
                Clashing),
        clue_terms(Grid, Clashing, Clues),
        Finding = clash(Clues, Smallest),
        clash_told(Cells, Smallest, Parts)
    ),
    (   Bare == Puzzle
    ->  Proviso = []
    ;   Proviso = ". The marks on the board are left out"
    ),
    sentence(Puzzle, [Parts, Proviso], Text).

clash_told(Cells, Smallest, Parts) :-
    (   single_cell(Cells)
    ->  Parts = ["whatever clues are added, ", clues(Cells), " cannot be met"]
    ;   cell_count(Cells, Count),
        (   Smallest == true
        ->  Extent = "No fewer do"
        ;   Extent = "None can be left out, but fewer others may clash too"
        ),
        Parts = [ "whatever clues are added, these ", Count, " clash: ",
                  all_clues(Cells), ". ", Extent
                ]
    ).
