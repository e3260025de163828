:- module(nurikabe_rating,
          [ difficulty/2,               % +Puzzle, -Difficulty
            rating/3,                   % +Puzzle, +Solution, -Rating
            score/3,                    % +Difficulty, +Points, -Score
            probes_needed/3             % +Board, +Solution, -Count
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [max_list/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../shared/bitset', [cell_of/2, without/3]).
:- use_module('../grid', [around/4, grid_cells/2]).
:- use_module(paper_board,
              [board/2, board_grid/2, board_unknown/2, mark/4, narrow/3]).
:- use_module(reasoning,
              [ apply_all/3, contradiction/3, deduction/4, prepared/4, rule/3,
                rule_name/2, settled/4, supposed/5
              ]).
:- use_module(steps, [simplest/5]).

/** <module> How hard a puzzle is

The _difficulty_ is the highest level of rule that the puzzle needs. Each
difficulty has a band of _scores_, and the steps of the explanation place
the puzzle within it. Neither depends on how the solver searches.
*/

%   band(?Difficulty, -Least, -Most, -Unit, -Rise)
%
%   Puzzles of Difficulty score from Least to Most. The band starts at Unit
%   points, and the score goes up by Rise each time that they double.

band(easy,    1,  19,  2, 2).
band(medium, 20,  39,  2, 3).
band(hard,   40, 100, 10, 6).

%!  difficulty(+Puzzle, -Difficulty) is det.
%
%   Difficulty is the lowest level whose rules finish Puzzle, or `hard` if
%   none does. Puzzle has a solution.

difficulty(Puzzle, Difficulty) :-
    board(Puzzle, Board),
    board_unknown(Board, Unknown),
    (   member(Level, [easy, medium]),
        settled(Level, Unknown-Unknown, Board, Settled),
        board_unknown(Settled, 0)
    ->  Difficulty = Level
    ;   Difficulty = hard
    ).

%!  rating(+Puzzle, +Solution, -Rating) is det.
%
%   Rating is rating(Score, Counts, Depth) for Puzzle, whose only solution has
%   the walls Solution. Counts pairs each rule that its explanation uses with
%   the number of steps. The longest probe has Depth steps within it.

rating(Puzzle, Solution, rating(Score, Counts, Depth)) :-
    board(Puzzle, Board),
    board_unknown(Board, Unknown),
    without(Unknown, Solution, Rooms),
    steps(Board, Solution, Rooms, Steps),
    findall(Rule-Count,
            ( rule(Rule, _, _),
              aggregate_all(count, member(Rule-_, Steps), Count),
              Count > 0
            ),
            Counts),
    pairs_values(Steps, Depths),
    max_list([0|Depths], Depth),
    difficulty(Puzzle, Difficulty),
    earned(Difficulty, Steps, Points),
    score(Difficulty, Points, Score).

steps(Board0, Walls, Rooms, Steps) :-
    (   simplest(search, Board0, Walls, Rooms, Deduction-Board1)
    ->  Deduction = decided(_, _, Reason),
        rule_name(Reason, Rule),
        (   Reason = probe(Chain, _)
        ->  length(Chain, Depth)
        ;   Depth = 0
        ),
        Steps = [Rule-Depth|Later],
        apply_all([Deduction], Board1, Board),
        steps(Board, Walls, Rooms, Later)
    ;   Steps = []
    ).

%   A probe earns 5 more points for each step within it. Easy steps count only
%   in an easy puzzle, or size would outweigh all else.

earned(Difficulty, Steps, Total) :-
    aggregate_all(sum(Points + 5*Depth),
                  ( member(Rule-Depth, Steps),
                    rule(Rule, Level, Points),
                    (   Level == easy
                    ->  Difficulty == easy
                    ;   true
                    )
                  ),
                  Total).

%!  score(+Difficulty, +Points, -Score) is det.
%
%   The logarithm is taken in integers, to be the same on every machine.

score(Difficulty, Points, Score) :-
    band(Difficulty, Least, Most, Unit, Rise),
    Score is min(Most, Least + msb(max(1, Points^Rise // Unit^Rise))).

%!  probes_needed(+Board, +Solution, -Count) is semidet.
%
%   The basic rules and Count short probes lead from the new Board to the walls
%   of Solution. This is much quicker than a rating.

probes_needed(Board0, Solution, Count) :-
    board_unknown(Board0, Unknown),
    Walls is Unknown /\ Solution,
    Rooms is Unknown xor Walls,
    settled(medium, Walls-Rooms, Board0, Board),
    (   board_unknown(Board, 0)
    ->  Count = 0
    ;   short_probe(Board, Solution, Cell),
        Wall is Cell /\ Solution,
        Room is Cell xor Wall,
        mark(Wall, Room, Board, Further),
        probes_needed(Further, Solution, Others),
        Count is Others + 1
    ).

%   Cell is the first, of those that touch a mark, whose opposite fails within
%   4 cells and 8 rounds of the basic rules. Each round makes all the deductions
%   at hand. Seeds depend on exactly this. A trial, which has no limit on
%   rounds, weeds out most cells first.

short_probe(Board, Solution, Cell) :-
    board_grid(Board, Grid),
    board_unknown(Board, Unknown),
    grid_cells(Grid, Cells),
    Marked is Cells xor Unknown,
    around(Grid, Marked, 1, Touching),
    cell_of(Touching /\ Unknown, Cell),
    around(Grid, Cell, 4, Window),
    Room is Cell /\ Solution,
    Wall is Cell xor Room,
    supposed(Wall, Room, Window, Board, refuted(_)),
    narrow(Window, Board, Near),
    mark(Wall, Room, Near, Start),
    fails_within(8, Start, Window),
    !.

fails_within(Rounds, Board0, Window) :-
    once(( prepared(medium, Level, Board0, Board),
           (   contradiction(Level, Board, _)
           ->  Deductions = []
           ;   findall(Found, deduction(Level, Board, Window, Found),
                       Deductions),
               Deductions \== []
           )
         )),
    (   Deductions == []
    ->  true
    ;   Rounds > 0,
        apply_all(Deductions, Board, Next),
        Fewer is Rounds - 1,
        fails_within(Fewer, Next, Window)
    ).
