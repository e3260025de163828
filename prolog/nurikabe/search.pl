:- module(nurikabe_search,
          [ search/2                    % +State0, -State
          ]).
:- use_module('../shared/bitset').
:- use_module(grid).
:- use_module(propagate).
:- set_prolog_flag(optimise, true).

/** <module> Probing and branching
*/

search(State0, State) :-
    state_unknown(State0, Unknown),
    search(Unknown, [], State0, State).

search(Agenda, Scores0, State0, State) :-
    probe(Agenda, 0, 0, State0, State1, Scores0, Scores1),
    state_unknown(State1, Unknown),
    (   Unknown == 0
    ->  State = State1
    ;   sort(1, @<, Scores1, Scores2),
        live(Scores2, Unknown, Scores),
        (   sort(2, @>=, Scores, [Index-_|_])
        ->  singleton(Index, Cell)
        ;   first_cell(Unknown, Cell)
        ),
        (   assume(0, Cell, State1, State2)
        ;   assume(Cell, 0, State1, State2)
        ),
        nearby(State1, State2, Near),
        search(Near, Scores, State2, State)
    ).

live([], _, []).
live([I-S|T], Unknown, L) :-
    (   has_index(Unknown, I)
    ->  L = [I-S|L1]
    ;   L = L1
    ),
    live(T, Unknown, L1).

nearby(State0, State, Near) :-
    state_grid(State, Grid),
    grid_cells(Grid, Cells),
    state_unknown(State0, Unknown0),
    state_unknown(State, Unknown),
    Changed is Unknown0 xor Unknown,
    grown(Grid, Changed, Near0),
    Near1 is Near0 /\ Cells,
    grown(Grid, Near1, Near).

probe(Agenda0, SafeWalls, SafeRooms, State0, State, Scores0, Scores) :-
    state_grid(State0, Grid),
    state_unknown(State0, Unknown),
    state_rooms(State0, Rooms0),
    state_walls(State0, Walls0),
    Known is Rooms0 \/ Walls0,
    grown(Grid, Known, Frontier),
    without(Agenda0 /\ Unknown /\ Frontier, SafeWalls /\ SafeRooms, Agenda1),
    (   take_cell(Agenda1, Cell, Agenda)
    ->  (   assume(0, Cell, State0, AsRoom)
        ->  (   assume(Cell, 0, State0, AsWall)
            ->  state_rooms(AsRoom, R1), state_walls(AsRoom, W1),
                state_rooms(AsWall, R2), state_walls(AsWall, W2),
                R is R1 /\ R2, W is W1 /\ W2,
                (   R == Rooms0, W == Walls0
                ->  first_index(Cell, Index),
                    Score is popcount((R1 \/ W1) xor Known) * popcount((R2 \/ W2) xor Known),
                    SW is SafeWalls \/ W1 \/ W2,
                    SR is SafeRooms \/ R1 \/ R2,
                    probe(Agenda, SW, SR, State0, State, [Index-Score|Scores0], Scores)
                ;   assume(W, R, State0, State1),
                    progress(Agenda, State0, State1, State, Scores0, Scores)
                )
            ;   progress(Agenda, State0, AsRoom, State, Scores0, Scores)
            )
        ;   assume(Cell, 0, State0, State1),
            progress(Agenda, State0, State1, State, Scores0, Scores)
        )
    ;   State = State0,
        Scores = Scores0
    ).

progress(Agenda0, State0, State1, State, Scores0, Scores) :-
    nearby(State0, State1, Near),
    Agenda is Agenda0 \/ Near,
    probe(Agenda, 0, 0, State1, State, Scores0, Scores).
