:- module(nurikabe_solver,
          [ solution/2                  % +Puzzle, -Walls
          ]).
:- use_module(solver/propagate, [start/2, state_walls/2]).
:- use_module(solver/search, [search/2]).

/** <module> The fast solver, as the rest of the project sees it
*/

%!  solution(+Puzzle, -Walls) is nondet.
%
%   Walls are those of a solution of Puzzle that keeps its marks. Each
%   solution is given once.

solution(Puzzle, Walls) :-
    start(Puzzle, State),
    search(State, Solved),
    state_walls(Solved, Walls).
