:- module(nurikabe_rating,
          [ difficulty/2,               % +Puzzle, -Difficulty
            rating/3,                   % +Puzzle, +Solution, -Rating
            score/3                     % +Difficulty, +Points, -Score
          ]).
:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [max_list/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../../shared/bitset', [without/3]).
:- use_module(paper_board, [board/2, board_unknown/2]).
:- use_module(reasoning, [apply_all/3, rule/3, rule_name/2, settled/4]).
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
