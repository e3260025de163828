:- module(nurikabe_advice,
          [ advice/5                    % +Puzzle, +Ambiguous, +Limit, ...
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, selectchk/4]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../../shared/bitset',
              [ cell_count/2, cell_of/2, first_index/2, has_index/2,
                set_indices/2, singleton/2, without/3
              ]).
:- use_module('../edits',
              [ deadline/2, edit_told/3, edited/3, single_edit/4,
                solutions_within/4, time_left/2
              ]).
:- use_module('../grid', [flood/4, grid_cells/2, set_positions/3]).
:- use_module('../phrases', [sentence/3]).
:- use_module('../solver', [solution/2]).

/** <module> What the setter of an ambiguous puzzle wants to know next

How many solutions are there, which sizes can each `?` have, and which single
edits would make it unique? The last two take many questions to the solver,
so their effort is bounded, and the answers say when that cut them short.
*/

%   effort(?Task, -InAll, -Each)
%
%   The inferences for a task, and for each of its questions.

effort(sizes, 3_000_000, 200_000).
effort(edits, 1_500_000, 200_000).
effort(edits_of_loose, 150_000, 50_000).

most_edits(5).

%!  advice(+Puzzle, +Ambiguous, +Limit, -Finding, -Text:string) is multi.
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
    sentence(Puzzle, "no single edit was found that makes it unique", Text).
edits_told(Puzzle, [Edit|Edits], edits(Told), Text) :-
    maplist(edit_told(Puzzle), [Edit|Edits], Told),
    pairs_values(Told, Sentences),
    atomic_list_concat(["Each of these edits makes it unique:"|Sentences],
                       "\n  ", Lines),
    atom_string(Lines, Text).
