:- module(nurikabe_check,
          [ finding/4                   % +Puzzle, +Limit, -Finding, -Text
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, selectchk/4]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, disjoint/2, first_index/2, has_index/2,
                set_indices/2, singleton/2, without/3
              ]).
:- use_module('../grid', [flood/4, grid_cells/2, set_positions/3]).
:- use_module('../puzzle', [puzzle_rows/3]).
:- use_module('../solver', [ambiguous_cells/4, solution/2]).
:- use_module('../explain/faults', [faults/2]).
:- use_module('../explain/marks',
              [clue_cells/2, marks/3, unmarked/2, wrong_marks/5]).
:- use_module('../explain/phrases', [sentence/3]).
:- use_module('../explain/rating', [difficulty/2, rating/3]).
:- use_module(edits,
              [ deadline/2, edit_told/3, edited/3, single_edit/4,
                solutions_within/4, time_left/2
              ]).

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
    faults(Rows, Faults),
    member([Rule, Cells, Text], Faults).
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

%   finished_board(+Puzzle, -Rows) is semidet.
%
%   Every cell of Puzzle has either a clue or one mark, as Rows shows.

finished_board(Puzzle, Rows) :-
    Puzzle = puzzle(Grid, Sizes, _, _),
    marks(Puzzle, Walls, Rooms),
    disjoint(Walls, Rooms),
    clue_cells(Sizes, Clues),
    grid_cells(Grid, Cells),
    Walls \/ Rooms =:= Cells xor Clues,
    puzzle_rows(Puzzle, Walls, Rows).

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


                /*******************************
                *     AN AMBIGUOUS PUZZLE      *
                *******************************/

%   How many solutions are there, which sizes can each `?` have, and which
%   single edits would make it unique? The last two take many questions to the
%   solver, so their effort is bounded, and the answers say when that cut them
%   short.

%   effort(?Task, -InAll, -Each)
%
%   The inferences for a task, and for each of its questions.

effort(sizes, 3_000_000, 200_000).
effort(edits, 1_500_000, 200_000).
effort(edits_of_loose, 150_000, 50_000).

most_edits(5).

%   advice(+Puzzle, +Ambiguous, +Limit, -Finding, -Text:string) is multi.
%
%   As finding/4, for a Puzzle without marks whose solutions differ at
%   Ambiguous.

advice(Puzzle, Ambiguous, Limit, Finding, Text) :-
    Enough is max(2, Limit + 1),
    findall(Walls, limit(Enough, solution(Puzzle, Walls)), Solutions),
    length(Solutions, Found),
    (   Found =< Limit
    ->  Count-All = Found-true,
        Parts = ["there are ", Count, " solutions"]
    ;   Count-All = Limit-false,
        Parts = ["there are more than ", count(Count, solution)]
    ),
    (   Finding = count(Count, All),
        sentence(Puzzle, Parts, Text)
    ;   open_sizes(Puzzle, Ambiguous, Solutions, All, Open),
        (   member(Clue, Open),
            sizes_told(Puzzle, Clue, Finding, Text)
        ;   findall(Edit, cure(Puzzle, Ambiguous, Solutions, Open, Edit),
                    Edits),
            edits_told(Puzzle, Edits, Finding, Text)
        )
    ).

%   open_sizes(+Puzzle, +Ambiguous, +Solutions, +All, -Open) is det.
%
%   Open has open(Index, Possible, Untried) for each `?`. The last two are
%   sets of sizes. A solution that settles one size settles one for each `?`.

open_sizes(Puzzle, Ambiguous, Solutions, All, Open) :-
    Puzzle = puzzle(Grid, Sizes, _, _),
    Solutions = [Walls|_],
    without(Walls, Ambiguous, Always),
    findall(open(Index, 0, Untried),
            ( member(Index-(?), Sizes),
              island_size(Grid, Always, Index, Most),
              (   All == true
              ->  Untried = 0
              ;   Untried is (2 << Most) - 2
              )
            ),
            Open0),
    foldl(seen_in(Grid), Solutions, Open0, Open1),
    findall(Size-Index,
            ( member(open(Index, _, Untried), Open1),
              cell_of(Untried, Bit),
              first_index(Bit, Size)
            ),
            Unsorted),
    msort(Unsorted, Questions),
    effort(sizes, InAll, Each),
    deadline(InAll, Deadline),
    foldl(ask_size(Puzzle, Deadline, Each), Questions, Open1, Open2),
    foldl(ask_size(Puzzle, Deadline, InAll), Questions, Open2, Open).

island_size(Grid, Walls, Index, Size) :-
    grid_cells(Grid, Cells),
    Rooms is Cells xor Walls,
    singleton(Index, Clue),
    flood(Grid, Clue, Rooms, Island),
    cell_count(Island, Size).

seen_in(Grid, Walls, Open0, Open) :-
    maplist(size_seen(Grid, Walls), Open0, Open).

size_seen(Grid, Walls, open(Index, Possible0, Untried0),
          open(Index, Possible, Untried)) :-
    island_size(Grid, Walls, Index, Size),
    singleton(Size, Bit),
    Possible is Possible0 \/ Bit,
    without(Untried0, Bit, Untried).

ask_size(puzzle(Grid, Sizes, _, _), Deadline, Most, Size-Index, Open0, Open) :-
    (   time_left(Deadline, Left),
        selectchk(open(Index, Possible, Untried0), Open0,
                  open(Index, Possible, Untried), Open1),
        has_index(Untried0, Size),
        edited((Index-(?))-(Index-Size), Sizes, Fixed),
        Effort is min(Left, Most),
        solutions_within(Effort, 1, puzzle(Grid, Fixed, 0, 0), Solutions)
    ->  singleton(Size, Bit),
        Untried is Untried0 xor Bit,
        foldl(seen_in(Grid), Solutions, Open1, Open)
    ;   Open = Open0
    ).

sizes_told(Puzzle, open(Index, Possible, Untried), sizes(Cell, Sizes, All),
           Text) :-
    Puzzle = puzzle(Grid, _, _, _),
    singleton(Index, Clue),
    set_positions(Grid, Clue, [Cell]),
    set_indices(Possible, Sizes),
    runs(Sizes, Runs),
    atomic_list_concat(Runs, ', ', Listed),
    (   Untried =:= 0
    ->  All-Proviso = true-[]
    ;   All-Proviso = false-", and perhaps others"
    ),
    sentence(Puzzle,
             [ clues(Clue), " can have the ",
               agreeing(Possible, "size ", "sizes "), Listed, Proviso
             ],
             Text).

%   [1, 2, 3, 5] is ["1 to 3", 5].

runs([], []).
runs([First|Sizes], [Run|Runs]) :-
    run_end(First, Sizes, Last, Rest),
    (   Last - First >= 2
    ->  format(string(Run), "~d to ~d", [First, Last]),
        runs(Rest, Runs)
    ;   Run = First,
        runs(Sizes, Runs)
    ).

run_end(Size, Sizes, Last, Rest) :-
    (   Sizes = [Next|Later],
        Next =:= Size + 1
    ->  run_end(Next, Later, Last, Rest)
    ;   Last-Rest = Size-Sizes
    ).

%   cure(+Puzzle, +Ambiguous, +Solutions, +Open, -Edit) is nondet.
%
%   Edit leaves exactly one solution. No clue is moved or resized twice.

cure(Puzzle, Ambiguous, Solutions, Open, Old-New) :-
    Puzzle = puzzle(Grid, Sizes, _, _),
    grid_cells(Grid, Cells),
    (   popcount(Ambiguous) > max(60, min(200, 0.9*popcount(Cells)))
    ->  effort(edits_of_loose, InAll, Each)     % one edit will hardly do
    ;   effort(edits, InAll, Each)
    ),
    deadline(InAll, Deadline),
    most_edits(Most),
    limit(Most,
          distinct(Old-Action,
                   ( until(Deadline,
                           distinct(Old-New,
                                    candidate(Puzzle, Ambiguous, Solutions,
                                              Open, Old-New))),
                     edited(Old-New, Sizes, Edited),
                     solutions_within(Each, 2, puzzle(Grid, Edited, 0, 0), [_]),
                     edit_told(Puzzle, Old-New, edit(Action, _, _)-_)
                   ))).

until(Deadline, Goal) :-
    call(Goal),
    (   time_left(Deadline, _)
    ->  true
    ;   !,
        fail
    ).

candidate(_, _, _, Open, (Index-(?))-(Index-Size)) :-
    member(open(Index, Possible, _), Open),
    set_indices(Possible, Sizes),
    member(Size, Sizes).
candidate(Puzzle, Ambiguous, [One, Other|_], _, Edit) :-
    Puzzle = puzzle(Grid, _, _, _),
    grid_cells(Grid, Cells),
    member(Walls-Area, [One-Ambiguous, Other-Ambiguous, One-Cells]),
    single_edit(Puzzle, Walls, Area, Edit).

edits_told(Puzzle, [], edits([]), Text) :-
    sentence(Puzzle, "a short search found no single edit that makes it unique",
             Text).
edits_told(Puzzle, [Edit|Edits], edits(Told), Text) :-
    maplist(edit_told(Puzzle), [Edit|Edits], Told),
    pairs_values(Told, Sentences),
    atomic_list_concat(["Each of these edits makes it unique:"|Sentences],
                       "\n  ", Lines),
    atom_string(Lines, Text).
