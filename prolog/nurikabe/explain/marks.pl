:- module(nurikabe_marks,
          [ marks/3,                    % +Puzzle, -Walls, -Rooms
            clue_cells/2,               % +Sizes, -Clues
            clue_terms/3,               % +Grid, +Sizes, -Clues
            unmarked/2,                 % +Puzzle, -Bare
            part_solved/4,              % +Puzzle, +Solution, +Blank, -Marked
            wrong_marks/5               % +Puzzle, +Solution, +Ambiguous, ...
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../../shared/bitset', [indices_set/2, singleton/2, without/3]).
:- use_module('../grid', [grid_cells/2, set_positions/3]).

/** <module> The marks on a board, and which of them are wrong

A puzzle's _sizes_ pair the number of each clue's cell with its size.
*/

%!  marks(+Puzzle, -Walls, -Rooms) is det.
%
%   Walls and Rooms are the marks of Puzzle. A clue is no mark.

marks(puzzle(_, Sizes, Walls, Marked), Walls, Rooms) :-
    clue_cells(Sizes, Clues),
    without(Marked, Clues, Rooms).

%!  clue_cells(+Sizes:list, -Clues) is det.
%
%   Clues are the cells of a puzzle's Sizes.

clue_cells(Sizes, Clues) :-
    pairs_keys(Sizes, Indices),
    indices_set(Indices, Clues).

%!  clue_terms(+Grid, +Sizes:list, -Clues:list) is det.
%
%   Clues are a puzzle's Sizes as the caller writes them, type(X, Y, Size).

clue_terms(Grid, Sizes, Clues) :-
    maplist(clue_term(Grid), Sizes, Clues).

clue_term(Grid, Index-Size, type(X, Y, Size)) :-
    singleton(Index, Cell),
    set_positions(Grid, Cell, [X-Y]).

%!  unmarked(+Puzzle, -Bare) is det.
%
%   Bare has the clues of Puzzle and no marks.

unmarked(puzzle(Grid, Sizes, _, _), puzzle(Grid, Sizes, 0, 0)).

%!  part_solved(+Puzzle, +Solution, +Blank, -Marked) is det.
%
%   Marked has the clues of Puzzle, and shows Solution, a set of walls, in
%   all cells but those of Blank.

part_solved(puzzle(Grid, Sizes, _, _), Solution, Blank,
            puzzle(Grid, Sizes, Walls, Rooms)) :-
    grid_cells(Grid, Cells),
    without(Solution, Blank, Walls),
    without(Cells, Solution \/ Blank, Rooms).

%!  wrong_marks(+Puzzle, +Solution, +Ambiguous, -Wrong, -Parts) is det.
%
%   The marks of Puzzle cannot be completed, and Parts say why. Wrong holds
%   those that no solution has, given the walls of one Solution and the
%   Ambiguous cells. It is empty if the marks only mix several solutions.

wrong_marks(Puzzle, Solution, Ambiguous, Wrong, Parts) :-
    marks(Puzzle, Walls, Rooms),
    without(Walls, Solution, FalseWalls),
    without(FalseWalls \/ (Rooms /\ Solution), Ambiguous, Wrong),
    (   Wrong =:= 0
    ->  Why = ["each fits some solution, but no solution fits them all"]
    ;   Why = [ agreeing(Wrong, "the one at ", "those at "), cells(Wrong),
                agreeing(Wrong, " is wrong", " are wrong")
              ]
    ),
    Parts = ["the marks cannot be completed: "|Why].
