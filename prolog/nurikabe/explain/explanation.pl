:- module(nurikabe_explanation,
          [ explanation_step/2,         % +Puzzle, -Step
            hint_steps/3                % +Puzzle, +Request, -Steps
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(error), [domain_error/2, must_be/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../../shared/bitset', [first_cell/2, overlaps/2, without/3]).
:- use_module('../../shared/errors', [refuse/3]).
:- use_module('../grid',
              [grid_cells/2, grid_size/3, positions_set/3, set_positions/3]).
:- use_module('../solver', [all_solutions/3, outlook/2, solution/2]).
:- use_module(marks,
              [ clue_cells/2, marks/3, part_solved/4, unmarked/2, wrong_marks/5
              ]).
:- use_module(paper_board, [board/2, board_unknown/2]).
:- use_module(reasoning, [apply_all/3, contradiction/3, prepared/4]).
:- use_module(steps, [simplest/5, steps_to/6]).
:- use_module(wording,
              [ contradiction_step/3, deduction_step/3, nudge_step/3,
                worded_step/6
              ]).

/** <module> A solution as steps that a person can follow

Each step uses the simplest rule that applies, and depends on nothing but
the marks so far. A hint is thus the first step of an explanation.
wording.pl says what a step holds.

The solver says whether there is a solution, and which cells are worth a
probe. What it has told us is the _outlook_:

    | `unsure`              | it gave no quick answer                  |
    | `hopeless`            | there is no solution                     |
    | `solvable`            | there is at least one                    |
    | `fixed(Walls, Rooms)` | these cells are the same in all of them  |
*/

%   The inferences that may go into saying why a mark is wrong.

reason_effort(20_000_000).

%!  explanation_step(+Puzzle, -Step) is multi.
%
%   Step is each step in turn. The last is an _ending_, whose rule is
%   `solved`, `ambiguous`, `no_solution` or `mistake`.

explanation_step(Puzzle, Step) :-
    outlook(Puzzle, Outlook),
    (   Outlook \== hopeless
    ->  (   given_step(Puzzle, Outlook, Step)
        ;   board(Puzzle, Board),
            step_from(Board, Puzzle, Outlook, Found),
            (   arg(1, Found, no_solution),
                mistake(Puzzle, Mistake, _)
            ->  Step = Mistake
            ;   Step = Found
            )
        )
    ;   mistake(Puzzle, Mistake, _)
    ->  Step = Mistake
    ;   unmarked(Puzzle, Bare),
        board(Bare, Board),
        step_from(Board, Bare, hopeless, Step)
    ).

given_step(Puzzle, Outlook, Step) :-
    marks(Puzzle, Walls, Rooms),
    Count is popcount(Walls \/ Rooms),
    Count > 0,
    Parts = ["we start from the ", count(Count, mark), " on the board"],
    worded_step(Puzzle, given, Parts, Walls, Rooms, Plain),
    with_proviso(Puzzle, Outlook, Plain, Step).

with_proviso(Puzzle, Outlook, Step0, Step) :-
    Step0 = step(Rule, Text0, Walls, Rooms, Evidence, Trial),
    (   Outlook == unsure,
        \+ memberchk(Rule, [solved, ambiguous])
    ->  (   unmarked(Puzzle, Puzzle)
        ->  Assumed = "the puzzle has a solution"
        ;   Assumed = "the marks are right"
        ),
        format(string(Text),
               "~w This assumes that ~w, which a short search could not check.",
               [Text0, Assumed]),
        Step = step(Rule, Text, Walls, Rooms, Evidence, Trial)
    ;   Step = Step0
    ).

step_from(Board0, Puzzle, Outlook0, Step) :-
    once(next(Board0, Puzzle, Outlook0, Outlook, Next)),
    (   Next = end(Ending)
    ->  Step = Ending
    ;   Next = Deduction-Board1,
        (   deduction_step(Puzzle, Next, Step)
        ;   apply_all([Deduction], Board1, Board),
            step_from(Board, Puzzle, Outlook, Step)
        )
    ).

%   next(+Board, +Puzzle, +Outlook0, -Outlook, -Next) is multi.
%
%   Next is a finding or end(Step). The first answer is the simplest.

next(Board0, Puzzle, Outlook, Outlook, end(Step)) :-
    doubtful(Outlook),
    prepared(medium, Level, Board0, Board),
    contradiction(Level, Board, Reason),
    contradiction_step(Puzzle, Reason-Board, Step).
next(Board, Puzzle, Outlook, Outlook, end(Step)) :-
    board_unknown(Board, 0),
    ending(solved, Puzzle, "the puzzle is solved", Step).
next(Board, Puzzle, fixed(Walls, Rooms), fixed(Walls, Rooms), Next) :-
    (   simplest(search, Board, Walls, Rooms, Finding)
    ->  Next = Finding
    ;   board_unknown(Board, Unknown),
        Parts = [ "nothing more follows: there are several solutions, which \c
                   differ at ", cells(Unknown)
                ],
        ending(ambiguous, Puzzle, Parts, Step),
        Next = end(Step)
    ).
next(Board, _, Outlook, Outlook, Finding) :-
    (   doubtful(Outlook)
    ->  Effort = probe(medium)
    ;   Effort = rule(hard)
    ),
    board_unknown(Board, Unknown),
    simplest(Effort, Board, Unknown, Unknown, Finding).
next(Board, Puzzle, Outlook0, Outlook, Next) :-
    Outlook0 \== hopeless,
    fixed(Puzzle, Walls, Rooms),
    next(Board, Puzzle, fixed(Walls, Rooms), Outlook, Next).
next(_, Puzzle, _, hopeless, end(Step)) :-
    Parts = "there is no solution: a search finds no way to go on",
    ending(no_solution, Puzzle, Parts, Step).

doubtful(unsure).
doubtful(hopeless).

fixed(Puzzle, Walls, Rooms) :-
    all_solutions(Puzzle, Solution, Ambiguous),
    part_solved(Puzzle, Solution, Ambiguous, puzzle(_, _, Walls, Rooms)).

ending(Rule, Puzzle, Parts, Step) :-
    worded_step(Puzzle, Rule, Parts, 0, 0, Step).

%   mistake(+Puzzle, -Step, -Facts) is semidet.
%
%   Puzzle cannot be completed, and Step corrects its marks. Fails if it has
%   no solution without them either.

mistake(Puzzle, Step, facts(Solution, Ambiguous, Wrong)) :-
    unmarked(Puzzle, Bare),
    Bare \== Puzzle,
    all_solutions(Bare, Solution, Ambiguous),
    wrong_marks(Puzzle, Solution, Ambiguous, Wrong, Parts),
    Walls is Wrong /\ Solution,
    Rooms is Wrong xor Walls,
    worded_step(Puzzle, mistake, Parts, Walls, Rooms, Step).


                /*******************************
                *             HINTS            *
                *******************************/

%!  hint_steps(+Puzzle, +Request, -Steps:list) is det.
%
%   The last of Steps is the hint, and any others lead up to it. It is an
%   ending if there is nothing to deduce, or if the marks are wrong. Request is
%
%     - `next`, for the simplest deduction from the marks;
%     - `nudge`, for no more than where to look for that;
%     - cell(X-Y), for the deduction that decides that cell, whatever its mark.

hint_steps(Puzzle, Asked, Steps) :-
    request(Asked, Puzzle, Request),
    outlook(Puzzle, Outlook),
    (   Outlook \== hopeless,
        hint(Request, Puzzle, Outlook, Found),
        Found \= [step(no_solution, _, _, _, _, _)]
    ->  once(append(Earlier, [Last0], Found)),
        with_proviso(Puzzle, Outlook, Last0, Last),
        append(Earlier, [Last], Steps)
    ;   mistake(Puzzle, Mistake, Facts)
    ->  correction(Request, Puzzle, Mistake, Facts, Steps)
    ;   ending(no_solution, Puzzle, "the puzzle has no solution", Step),
        Steps = [Step]
    ).

request(Asked, puzzle(Grid, _, _, _), Request) :-
    must_be(ground, Asked),
    grid_size(Grid, Width, Height),
    (   memberchk(Asked, [next, nudge])
    ->  Request = Asked
    ;   Asked = cell(X-Y),
        integer(X),
        integer(Y),
        between(1, Width, X),
        between(1, Height, Y)
    ->  positions_set(Grid, [X-Y], Cell),
        Request = cell(Cell)
    ;   refuse(domain_error(hint_request, Asked),
               "ask for next, nudge, or cell(X-Y) from 1-1 to ~d-~d",
               [Width, Height])
    ).

hint(cell(Cell), Puzzle, _, Steps) :-
    !,
    Puzzle = puzzle(Grid, Sizes, Walls0, Rooms0),
    without(Walls0, Cell, Walls),
    without(Rooms0, Cell, Rooms),
    Rest = puzzle(Grid, Sizes, Walls, Rooms),
    clue_cells(Sizes, Clues),
    (   overlaps(Cell, Clues)
    ->  Parts = [cells(Cell), " has a clue, so it is a room"],
        ending(given, Puzzle, Parts, Step),
        Steps = [Step]
    ;   reasons(Rest, Cell, Found)
    ->  Steps = Found
    ;   solution(Rest, _)
    ->  Parts = [cells(Cell), " is a wall in some solutions, a room in others"],
        ending(ambiguous, Puzzle, Parts, Step),
        Steps = [Step]
    ).
hint(Request, Puzzle, Outlook, [Step]) :-
    board(Puzzle, Board),
    once(next(Board, Puzzle, Outlook, _, Next)),
    (   Next = end(Ending)
    ->  Step = Ending
    ;   Request == nudge
    ->  nudge_step(Puzzle, Next, Step)
    ;   deduction_step(Puzzle, Next, Step)
    ).

%   reasons(+Puzzle, +Targets, -Steps) is semidet.
%
%   Steps lead from the marks of Puzzle to one of Targets.

reasons(Puzzle, Targets, Steps) :-
    board(Puzzle, Board),
    board_unknown(Board, Unknown),
    (   member(Level, [medium, hard]),
        steps_to(rule(Level), Board, Unknown, Unknown, Targets, Findings)
    ->  true
    ;   fixed(Puzzle, Walls, Rooms),
        overlaps(Targets, Walls \/ Rooms),
        steps_to(search, Board, Walls, Rooms, Targets, Findings)
    ),
    maplist(deduction_step(Puzzle), Findings, Steps).

%   The reason for a correction rests only on marks that every solution has.

correction(Request, Puzzle, Mistake, facts(Solution, Ambiguous, Wrong),
           Steps) :-
    Puzzle = puzzle(Grid, Sizes, Walls, Rooms),
    grid_cells(Grid, Cells),
    without(Cells, Walls \/ Rooms, Blank),
    part_solved(Puzzle, Solution, Blank \/ Wrong \/ Ambiguous, Right),
    clue_cells(Sizes, Clues),
    without(Wrong, Clues, Open),
    (   Request = cell(Cell),
        overlaps(Cell, Open)
    ->  Targets = Cell
    ;   Targets = Open
    ),
    reason_effort(Limit),
    (   Request == nudge,
        Wrong =\= 0
    ->  first_cell(Wrong, First),
        set_positions(Grid, First, [_-Row]),
        ending(mistake, Puzzle, ["a mark in row ", Row, " is wrong"], Step),
        Steps = [Step]
    ;   Targets =\= 0,
        call_with_inference_limit(reasons(Right, Targets, Reasons), Limit, _),
        nonvar(Reasons)
    ->  once(append(Earlier, [Reason], Reasons)),
        Mistake = step(mistake, What, NewWalls, NewRooms, _, _),
        Reason = step(_, Why, _, _, Evidence, Trial),
        atomics_to_string([What, " ", Why], Text),
        Step = step(mistake, Text, NewWalls, NewRooms, Evidence, Trial),
        append(Earlier, [Step], Steps)
    ;   Steps = [Mistake]
    ).
