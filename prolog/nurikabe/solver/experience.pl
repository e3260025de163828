:- module(nurikabe_experience,
          [ new_experience/2,           % +Grid, -Experience
            note_conflict/4,            % !Experience, +State, +Cell, +Forced
            cold/2,                     % +Experience, +Cell
            best_cell/3,                % +Experience, +Scores, -Cell
            last_value/4                % +Experience, +Cell, -Walls, -Rooms
          ]).
:- use_module('../../shared/bitset', [first_index/2, singleton/2, take_cell/3]).
:- use_module('../grid', [grid_size/3, grown_diagonally/3, position_index/3]).
:- use_module(propagate, [state_grid/2, state_unknown/2, state_walls/2]).
:- set_prolog_flag(optimise, true).

/** <module> What the search remembers of its conflicts

A conflict _heats_ the cells that took part in it, and heat fades. Guessing
at hot cells first settles the hard part of a board before the easy parts.
A cell is guessed to be what it last was, which rebuilds good work after a
restart.

Experience changes only the order of the search, never its answers. It is
the one thing kept on backtracking, and so is updated with nb_setarg/3.
*/

%!  new_experience(+Grid, -Experience) is det.
%
%   Experience is experience(Conflicts, LastWalls, Heats). Argument I of
%   Heats is unbound, or Heat-Conflicts as of cell I's last conflict.

new_experience(Grid, experience(0, 0, Heats)) :-
    grid_size(Grid, Width, Height),
    position_index(Grid, Width-Height, Last),
    functor(Heats, heats, Last).

%!  note_conflict(!Experience, +State, +Cell, +Forced) is det.
%
%   Remember the conflict(State, Cell, Forced) that probe/4 describes.

note_conflict(Experience, State, Cell, Forced) :-
    state_grid(State, Grid),
    state_unknown(State, Unknown),
    state_walls(State, Walls),
    grown_diagonally(Grid, Cell, Around),
    warm(Cell, 1.0, Experience),
    warm(Forced, 0.5, Experience),
    warm(Around /\ Unknown, 0.3, Experience),
    Experience = experience(Conflicts0, LastWalls0, _),
    Conflicts is Conflicts0 + 1,
    LastWalls is Walls \/ (LastWalls0 /\ Unknown),
    nb_setarg(1, Experience, Conflicts),
    nb_setarg(2, Experience, LastWalls).

warm(Cells, Amount, Experience) :-
    (   take_cell(Cells, Cell, Others)
    ->  first_index(Cell, Index),
        heat(Experience, Index, Heat0),
        Heat is Heat0 + Amount,
        Experience = experience(Now, _, Heats),
        nb_setarg(Index, Heats, Heat-Now),
        warm(Others, Amount, Experience)
    ;   true
    ).

heat(experience(Now, _, Heats), Index, Heat) :-
    arg(Index, Heats, Noted),
    (   var(Noted)
    ->  Heat = 0
    ;   Noted = Heat0-Then,
        Heat is Heat0 * 0.95 ** min(Now - Then, 1000)
    ).

%!  cold(+Experience, +Cell) is semidet.
%
%   Cell has had no part in a recent conflict.

cold(Experience, Cell) :-
    first_index(Cell, Index),
    heat(Experience, Index, Heat),
    Heat < 0.05.

%!  last_value(+Experience, +Cell, -Walls, -Rooms) is det.
%
%   Cell is in Walls if it last was a wall, else in Rooms. The other is empty.

last_value(experience(_, LastWalls, _), Cell, Walls, Rooms) :-
    Walls is Cell /\ LastWalls,
    Rooms is Cell xor Walls.

%!  best_cell(+Experience, +Scores:list, -Cell) is det.
%
%   Cell is the best, by score and heat, in Scores, which is not empty.

best_cell(Experience, Scores, Cell) :-
    best_index(Scores, Experience, 0, _, Index),
    singleton(Index, Cell).

best_index([], _, _, Best, Best).
best_index([Index-Score|Scores], Experience, ToBeat, Best0, Best) :-
    heat(Experience, Index, Heat),
    Merit is Score * (1 + 30*Heat),
    (   Merit > ToBeat
    ->  best_index(Scores, Experience, Merit, Index, Best)
    ;   best_index(Scores, Experience, ToBeat, Best0, Best)
    ).
