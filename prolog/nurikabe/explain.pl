:- module(nurikabe_explain,
          [ explanation_step/2,         % +Puzzle, -Step
            hint_step/2,                % +Puzzle, -Step
            difficulty/2,               % +Puzzle, -Difficulty
            probes_needed/3             % +Puzzle, +Solution, -Count
          ]).
:- reexport(explain/settle, [undecided/3, undecided/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../shared/bitset', [cell_count/2, cell_of/2, without/3]).
:- use_module(marks, [marks/3, unmarked/2, wrong_marks/5]).
:- use_module(solver/questions, [all_solutions/3, outlook/2]).
:- use_module(explain/board, [board/2, board_unknown/2, board_window/2]).
:- use_module(explain/probing, [probe/5, shortest_probe/4]).
:- use_module(explain/reasoning,
              [ apply_all/3, contradiction/3, deduction/4, prepared/3, settle/3
              ]).
:- use_module(explain/wording,
              [contradiction_step/3, deduction_step/3, worded_step/6]).

/** <module> A solution as steps that a person can follow

Each step uses the simplest rule that applies, and depends on nothing but
the marks so far. A hint is thus the first step of an explanation.

The solver says whether there is a solution, and which cells are worth a
probe. What it has told us is the _outlook_:

    | `unsure`              | it gave no quick answer                  |
    | `hopeless`            | there is no solution                     |
    | `solvable`            | there is at least one                    |
    | `fixed(Walls, Rooms)` | these cells are the same in all of them  |
*/

%!  hint_step(+Puzzle, -Step) is det.
%
%   Step is the simplest deduction from the marks of Puzzle, or else the
%   ending that says why there is none.

hint_step(Puzzle, Step) :-
    outlook(Puzzle, Outlook),
    (   Outlook == hopeless
    ->  ending(no_solution, Puzzle, ["the puzzle has no solution"], Found)
    ;   board(Puzzle, Board),
        once(step_from(Board, Puzzle, Outlook, Found))
    ),
    blaming_marks(Puzzle, Found, Step).

%!  explanation_step(+Puzzle, -Step) is multi.
%
%   Step is each step in turn. The last is an _ending_, whose rule is
%   `solved`, `ambiguous`, `no_solution` or `mistake`.

explanation_step(Puzzle, Step) :-
    outlook(Puzzle, Outlook),
    (   Outlook \== hopeless
    ->  (   given_step(Puzzle, Step)
        ;   board(Puzzle, Board),
            step_from(Board, Puzzle, Outlook, Found),
            blaming_marks(Puzzle, Found, Step)
        )
    ;   mistake_step(Puzzle, Mistake)
    ->  Step = Mistake
    ;   unmarked(Puzzle, Bare),
        board(Bare, Board),
        step_from(Board, Bare, hopeless, Step)
    ).

blaming_marks(Puzzle, Step0, Step) :-
    (   arg(1, Step0, no_solution),
        mistake_step(Puzzle, Mistake)
    ->  Step = Mistake
    ;   Step = Step0
    ).

given_step(Puzzle, Step) :-
    marks(Puzzle, Walls, Rooms),
    Count is popcount(Walls \/ Rooms),
    Count > 0,
    Parts = ["we start from the ", count(Count, mark), " on the board"],
    worded_step(Puzzle, given, Parts, Walls, Rooms, Step).

%   Puzzle cannot be completed, and Step corrects its marks. Fails if it has
%   no solution without them either.

mistake_step(Puzzle, Step) :-
    unmarked(Puzzle, Bare),
    Bare \== Puzzle,
    all_solutions(Bare, Solution, Ambiguous),
    wrong_marks(Puzzle, Solution, Ambiguous, Wrong, Parts),
    Walls is Wrong /\ Solution,
    Rooms is Wrong xor Walls,
    worded_step(Puzzle, mistake, Parts, Walls, Rooms, Step).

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
%   Next is Deduction-Board or end(Step). The first answer is the simplest.

next(Board0, Puzzle, Outlook, Outlook, end(Step)) :-
    doubtful(Outlook),
    prepared_for(Level, Board0, Board),
    contradiction(Level, Board, Reason),
    contradiction_step(Puzzle, Reason-Board, Step).
next(Board, Puzzle, Outlook, Outlook, end(Step)) :-
    board_unknown(Board, 0),
    ending(solved, Puzzle, ["the puzzle is solved"], Step).
next(Board0, _, Outlook, Outlook, Deduction-Board) :-
    prepared_for(Level, Board0, Board),
    board_window(Board, Everywhere),
    deduction(Level, Board, Everywhere, Deduction).
next(Board, _, Outlook, Outlook, Deduction-Board) :-
    doubtful(Outlook),
    board_unknown(Board, Unknown),
    shortest_probe(Board, Unknown, Unknown, Deduction).
next(Board, Puzzle, Outlook, fixed(Walls, Rooms), Next) :-
    memberchk(Outlook, [solvable, unsure]),
    all_solutions(Puzzle, Solution, Ambiguous),
    board_unknown(Board, Unknown),
    without(Solution, Ambiguous, Walls),
    without(Unknown, Solution \/ Ambiguous, Rooms),
    last_resort(Walls, Rooms, Board, Puzzle, Next).
next(Board, Puzzle, fixed(Walls, Rooms), fixed(Walls, Rooms), Next) :-
    last_resort(Walls, Rooms, Board, Puzzle, Next).
next(_, Puzzle, _, hopeless, end(Step)) :-
    Parts = ["there is no solution: a search finds no way to go on"],
    ending(no_solution, Puzzle, Parts, Step).

doubtful(unsure).
doubtful(hopeless).

prepared_for(Level, Board0, Board) :-
    member(Level, [easy, medium]),
    prepared(Level, Board0, Board).

last_resort(Walls, Rooms, Board, Puzzle, Next) :-
    (   shortest_probe(Board, Walls, Rooms, Deduction)
    ->  Next = Deduction-Board
    ;   most_telling(Board, Walls, Rooms, Deduction)
    ->  Next = Deduction-Board
    ;   board_unknown(Board, Unknown),
        Parts = [ "nothing more follows: there are several solutions, which \c
                   differ at ", cells(Unknown)
                ],
        ending(ambiguous, Puzzle, Parts, Step),
        Next = end(Step)
    ).

%   most_telling(+Board, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction gives away one cell that only the solver could decide: the one
%   that takes the rules furthest, so that few such steps are needed.

most_telling(Board, Walls, Rooms, Deduction) :-
    board_unknown(Board, Unknown),
    findall(Left-Told,
            ( member(Kind-Fixed, [room-Rooms, wall-Walls]),
              Cells is Fixed /\ Unknown,
              cell_of(Cells, Cell),
              Told = decided(Kind, Cell, search),
              apply_all([Told], Board, Marked),
              settle(medium, Marked, Settled),
              board_unknown(Settled, Rest),
              cell_count(Rest, Left)
            ),
            Choices),
    keysort(Choices, [_-Deduction|_]).

ending(Rule, Puzzle, Parts, Step) :-
    worded_step(Puzzle, Rule, Parts, 0, 0, Step).

%!  difficulty(+Puzzle, -Difficulty) is det.
%
%   Difficulty is the lowest level whose rules finish Puzzle, or `hard` if
%   none does. Puzzle has a solution.

difficulty(Puzzle, Difficulty) :-
    (   member(Level, [easy, medium]),
        undecided(Level, Puzzle, 0)
    ->  Difficulty = Level
    ;   Difficulty = hard
    ).

%!  probes_needed(+Puzzle, +Solution, -Count) is semidet.
%
%   The easy and medium rules and Count short probes lead from the marks of
%   Puzzle to the walls of Solution.

probes_needed(Puzzle, Solution, Count) :-
    board(Puzzle, Board),
    board_unknown(Board, Unknown),
    without(Unknown, Solution, Rooms),
    count_probes(Board, Solution, Rooms, 0, Count).

count_probes(Board0, Walls, Rooms, Count0, Count) :-
    settle(medium, Board0, Board1),
    (   board_unknown(Board1, 0)
    ->  Count = Count0
    ;   once(probe(look, Board1, Walls, Rooms, trial(Kind, Cell, _, _, _))),
        apply_all([decided(Kind, Cell, probe)], Board1, Board),
        Count1 is Count0 + 1,
        count_probes(Board, Walls, Rooms, Count1, Count)
    ).
