:- module(nurikabe_propagate,
          [ start/2,                    % +Puzzle, -State
            assume/4,                   % +Walls, +Rooms, +State0, -State
            state_grid/2,               % +State, -Grid
            state_walls/2,              % +State, -Walls
            state_rooms/2,              % +State, -Rooms
            state_unknown/2             % +State, -Unknown
          ]).
:- use_module('../shared/bitset').
:- use_module('../shared/inline', [inline/1]).
:- use_module(archipelago).
:- use_module(deductions).
:- use_module(grid).
:- use_module(island).
:- use_module(sea).
:- set_prolog_flag(optimise, true).

/** <module> Applying the deductions until none has more to say
*/

:- inline([state_grid/2, state_walls/2, state_rooms/2, state_unknown/2]).

state_grid(state(Grid, _, _, _), Grid).
state_walls(state(_, board(_, Walls, _, _), _, _), Walls).
state_rooms(state(_, board(Rooms, _, _, _), _, _), Rooms).
state_unknown(state(Grid, board(Rooms, Walls, _, _), _, _), Unknown) :-
    grid_cells(Grid, Cells),
    Unknown is Cells xor (Rooms \/ Walls).

start(puzzle(Grid, Sizes, Walls0, Rooms0), State) :-
    stake(Sizes, Grid, board(Rooms0, Walls0, 0, 0), Board0),
    Board0 = board(Rooms, Walls, _, _),
    disjoint(Rooms, Walls),
    islands(Sizes, Grid, Board0, Board, Leaves),
    archipelago(Leaves, Islands),
    new_sea(Grid, Sea),
    grid_cells(Grid, Cells),
    cover(Grid, Board0, Board, Islands, Sea, Cells, State).

stake([], _, Board, Board).
stake([Index-_|Sizes], Grid, board(Rooms0, Walls0, Claimed0, _), Board) :-
    grid_cells(Grid, Cells),
    singleton(Index, Clue),
    grown(Grid, Clue, Grown),
    Claim is Grown /\ Cells,
    Rooms is Rooms0 \/ Clue,
    Walls is Walls0 \/ (Claim /\ Claimed0),
    Claimed is Claimed0 \/ Claim,
    stake(Sizes, Grid, board(Rooms, Walls, Claimed, 0), Board).

islands([], _, Board, Board, []).
islands([Index-Size|Sizes], Grid, Board0, Board, [Leaf|Leaves]) :-
    singleton(Index, Clue),
    new_island(Grid, Clue, Size, Board0, Board1, Leaf),
    islands(Sizes, Grid, Board1, Board, Leaves).

assume(NewWalls, NewRooms, state(Grid, Board0, Islands, Sea), State) :-
    Board0 = board(Rooms0, Walls0, Claimed, Private),
    Rooms is Rooms0 \/ NewRooms,
    Walls is Walls0 \/ NewWalls,
    cover(Grid, Board0, board(Rooms, Walls, Claimed, Private), Islands, Sea, 0, State).

cover(Grid, board(Rooms0, Walls0, Claimed0, Private0), board(Rooms1, Walls1, Claimed, _), Islands0, Sea, Pending0, State) :-
    grid_cells(Grid, Cells),
    reached(Islands0, Reached, Shared),
    Walls is Walls1 \/ (Cells xor (Reached \/ (Rooms1 /\ Claimed))),
    pool_guards(Grid, Walls, Guards),
    Rooms is Rooms1 \/ Guards,
    disjoint(Rooms, Walls),
    Private is Reached xor Shared,
    Board1 = board(Rooms, Walls, Claimed, Private),
    Changed is ((Rooms xor Rooms0) \/ (Walls xor Walls0) \/ (Claimed xor Claimed0) \/ (Rooms /\ (Private xor Private0))),
    Pending is Pending0 \/ Changed,
    (   overlaps(Changed, Reached)
    ->  revise_near(Islands0, revise, Changed, Grid, Board1, Board, Islands),
        (   Board == Board1, same_term(Islands, Islands0)
        ->  connect(Grid, Board, Islands, Sea, Pending, State)
        ;   cover(Grid, Board1, Board, Islands, Sea, Pending, State)
        )
    ;   connect(Grid, Board1, Islands0, Sea, Pending, State)
    ).

connect(Grid, Board0, Islands0, Sea0, Pending0, State) :-
    Board0 = board(Rooms0, Walls0, Claimed, Private),
    keep_connected(Grid, Rooms0, Walls0, Sea0, Sea, NewRooms, NewWalls, Touched),
    Pending is Pending0 \/ Touched,
    (   NewRooms == 0,
        NewWalls == 0
    ->  (   Walls0 == 0
        ->  Board = Board0, Islands = Islands0
        ;   revise_near(Islands0, scrutinise(Sea), Pending, Grid, Board0, Board, Islands)
        ),
        (   same_term(Islands, Islands0)
        ->  State = state(Grid, Board, Islands, Sea)
        ;   cover(Grid, Board0, Board, Islands, Sea, 0, State)
        )
    ;   Rooms is Rooms0 \/ NewRooms,
        Walls is Walls0 \/ NewWalls,
        cover(Grid, Board0, board(Rooms, Walls, Claimed, Private), Islands0, Sea, Pending, State)
    ).
