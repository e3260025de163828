:- module(nurikabe_steps,
          [ explanation_step/2,         % +Puzzle, -Step
            hint_step/2                 % +Puzzle, -Step
          ]).
:- use_module(library(lists), [member/2]).
:- use_module('../../shared/bitset', [cell_count/2, without/3]).
:- use_module(marks, [marks/3, unmarked/2, wrong_marks/5]).
:- use_module('../solver/questions', [all_solutions/3, outlook/2]).
:- use_module(probe, [shortest_probe/4]).
:- use_module(reasoning,
              [ apply_all/3, contradiction/3, deduction/4, prepared/3, settle/3
              ]).
:- use_module('../shapes', [cell_of/2]).
:- use_module(sheet, [sheet/2, sheet_unknown/2, sheet_window/2]).
:- use_module(wording, [contradiction_step/3, deduction_step/3, worded_step/6]).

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
    ;   sheet(Puzzle, Sheet),
        once(step_from(Sheet, Puzzle, Outlook, Found))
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
        ;   sheet(Puzzle, Sheet),
            step_from(Sheet, Puzzle, Outlook, Found),
            blaming_marks(Puzzle, Found, Step)
        )
    ;   mistake_step(Puzzle, Mistake)
    ->  Step = Mistake
    ;   unmarked(Puzzle, Bare),
        sheet(Bare, Sheet),
        step_from(Sheet, Bare, hopeless, Step)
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

step_from(Sheet0, Puzzle, Outlook0, Step) :-
    once(next(Sheet0, Puzzle, Outlook0, Outlook, Next)),
    (   Next = end(Ending)
    ->  Step = Ending
    ;   Next = Deduction-Sheet1,
        (   deduction_step(Puzzle, Next, Step)
        ;   apply_all([Deduction], Sheet1, Sheet),
            step_from(Sheet, Puzzle, Outlook, Step)
        )
    ).

%   next(+Sheet, +Puzzle, +Outlook0, -Outlook, -Next) is multi.
%
%   Next is Deduction-Sheet or end(Step). The first answer is the simplest.

next(Sheet0, Puzzle, Outlook, Outlook, end(Step)) :-
    doubtful(Outlook),
    prepared_for(Level, Sheet0, Sheet),
    contradiction(Level, Sheet, Reason),
    contradiction_step(Puzzle, Reason-Sheet, Step).
next(Sheet, Puzzle, Outlook, Outlook, end(Step)) :-
    sheet_unknown(Sheet, 0),
    ending(solved, Puzzle, ["the puzzle is solved"], Step).
next(Sheet0, _, Outlook, Outlook, Deduction-Sheet) :-
    prepared_for(Level, Sheet0, Sheet),
    sheet_window(Sheet, Everywhere),
    deduction(Level, Sheet, Everywhere, Deduction).
next(Sheet, _, Outlook, Outlook, Deduction-Sheet) :-
    doubtful(Outlook),
    sheet_unknown(Sheet, Unknown),
    shortest_probe(Sheet, Unknown, Unknown, Deduction).
next(Sheet, Puzzle, Outlook, fixed(Walls, Rooms), Next) :-
    memberchk(Outlook, [solvable, unsure]),
    all_solutions(Puzzle, Solution, Ambiguous),
    sheet_unknown(Sheet, Unknown),
    without(Solution, Ambiguous, Walls),
    without(Unknown, Solution \/ Ambiguous, Rooms),
    last_resort(Walls, Rooms, Sheet, Puzzle, Next).
next(Sheet, Puzzle, fixed(Walls, Rooms), fixed(Walls, Rooms), Next) :-
    last_resort(Walls, Rooms, Sheet, Puzzle, Next).
next(_, Puzzle, _, hopeless, end(Step)) :-
    Parts = ["there is no solution: a search finds no way to go on"],
    ending(no_solution, Puzzle, Parts, Step).

doubtful(unsure).
doubtful(hopeless).

prepared_for(Level, Sheet0, Sheet) :-
    member(Level, [easy, medium]),
    prepared(Level, Sheet0, Sheet).

last_resort(Walls, Rooms, Sheet, Puzzle, Next) :-
    (   shortest_probe(Sheet, Walls, Rooms, Deduction)
    ->  Next = Deduction-Sheet
    ;   most_telling(Sheet, Walls, Rooms, Deduction)
    ->  Next = Deduction-Sheet
    ;   sheet_unknown(Sheet, Unknown),
        Parts = [ "nothing more follows: there are several solutions, which \c
                   differ at ", cells(Unknown)
                ],
        ending(ambiguous, Puzzle, Parts, Step),
        Next = end(Step)
    ).

%   most_telling(+Sheet, +Walls, +Rooms, -Deduction) is semidet.
%
%   Deduction gives away one cell that only the solver could decide: the one
%   that takes the rules furthest, so that few such steps are needed.

most_telling(Sheet, Walls, Rooms, Deduction) :-
    sheet_unknown(Sheet, Unknown),
    findall(Left-Told,
            ( member(Kind-Fixed, [room-Rooms, wall-Walls]),
              Cells is Fixed /\ Unknown,
              cell_of(Cells, Cell),
              Told = decided(Kind, Cell, search),
              apply_all([Told], Sheet, Marked),
              settle(medium, Marked, Settled),
              sheet_unknown(Settled, Rest),
              cell_count(Rest, Left)
            ),
            Choices),
    keysort(Choices, [_-Deduction|_]).

ending(Rule, Puzzle, Parts, Step) :-
    worded_step(Puzzle, Rule, Parts, 0, 0, Step).
