:- module(nurikabe_oracle,
          [ solution/2,                 % +Puzzle, -Walls
            ambiguous_cells/4,          % +Puzzle, +Walls, +Other, -Ambiguous
            all_solutions/3             % +Puzzle, -Walls, -Ambiguous
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../shared/bitset').
:- use_module('../propagate').
:- use_module('../search', [search/2]).
:- use_module(shapes).
:- set_prolog_flag(optimise, true).

/** <module> Questions for the solver

The answers are facts about the puzzle. They stay the same however the
solver goes about finding them.
*/

%!  solution(+Puzzle, -Walls) is nondet.
%
%   Walls are those of a solution of Puzzle that keeps its marks.

solution(Puzzle, Walls) :-
    start(Puzzle, State),
    completion(State, Walls).

completion(State, Walls) :-
    search(State, Solved),
    state_walls(Solved, Walls).

%!  all_solutions(+Puzzle, -Walls, -Ambiguous) is semidet.
%
%   Walls is a solution, and the others differ from it only at Ambiguous.

all_solutions(Puzzle, Walls, Ambiguous) :-
    findall(Found, limit(2, solution(Puzzle, Found)), [Walls|Others]),
    (   Others = [Other]
    ->  ambiguous_cells(Puzzle, Walls, Other, Ambiguous)
    ;   Ambiguous = 0
    ).

%!  ambiguous_cells(+Puzzle, +Walls, +Other, -Ambiguous) is det.
%
%   Ambiguous holds the cells that are a wall in one solution and a room in
%   another. Walls and Other are any two solutions.
%
%   There may be millions more, so we ask about cells instead: is there a
%   solution that differs from Walls here? A yes also settles every other
%   cell where the two differ, and a no helps with later questions.

ambiguous_cells(Puzzle, Walls, Other, Ambiguous) :-
    start(Puzzle, State),
    Different is Walls xor Other,
    ask(State, Walls, Different, Ambiguous).

ask(State0, Walls, Ambiguous0, Ambiguous) :-
    state_unknown(State0, Unknown),
    without(Unknown, Ambiguous0, Open),
    (   take_cell(Open, Cell, _)
    ->  (   rival(State0, Walls, Cell, Other)
        ->  Ambiguous1 is Ambiguous0 \/ (Walls xor Other),
            ask(State0, Walls, Ambiguous1, Ambiguous)
        ;   agree(Cell, Walls, State0, State),
            ask(State, Walls, Ambiguous0, Ambiguous)
        )
    ;   Ambiguous = Ambiguous0
    ).

%   rival(+State, +Walls, +Cell, -Other) is nondet.
%
%   Other is a solution that differs from Walls at Cell. Most rivals differ
%   only nearby, and those are much quicker to find, so they come first.

rival(State0, Walls, Cell, Other) :-
    Flipped is Walls xor Cell,
    agree(Cell, Flipped, State0, State1),
    state_grid(State1, Grid),
    state_unknown(State1, Unknown),
    (   member(Distance, [2, 4, 7]),
        around(Grid, Cell, Distance, Near),
        without(Unknown, Near, Far),
        Far =\= 0,
        agree(Far, Walls, State1, State)
    ;   State = State1
    ),
    completion(State, Other).

%   agree(+Cells, +Walls, +State0, -State) is semidet.
%
%   In State, those of Cells that are in Walls are walls, and the rest rooms.

agree(Cells, Walls, State0, State) :-
    NewWalls is Cells /\ Walls,
    NewRooms is Cells xor NewWalls,
    assume(NewWalls, NewRooms, State0, State).
