:- module(nurikabe_probing,
          [ probe/5,                    % +Agenda, +State0, -State, ...
            best_cell/4,                % +State, +Scores0, -Scores, -Cell
            decided/3,                  % +State0, +State, -Cells
            near_changes/3              % +State0, +State, -Cells
          ]).
:- use_module(library(debug), [debug/3]).
:- use_module(library(lists), [append/3]).
:- use_module('../../shared/bitset',
              [ first_index/2, has_index/2, singleton/2,
                without/3
              ]).
:- use_module('../grid', [dead_ends/4, flood/5, grid_cells/2, grown/3]).
:- use_module(propagation,
              [ assume/4, state_grid/2, state_rooms/2, state_unknown/2,
                state_walls/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Probing: trying a cell both ways

If a cell cannot be a wall it is a room, and the other way round. If it can
be either, whatever follows from both is true. Most published puzzles need
nothing deeper.
*/

%!  probe(+Agenda, +State0, -State, +Scores0:list, -Scores:list) is semidet.
%
%   Probe the cells of Agenda that lie beside a room, and again those near
%   anything that this decides. Fails if a cell can be neither. Scores is
%   Scores0 with Index-Score in front for each cell that can be either. A score
%   is high if both ways decide many cells.

probe(Agenda0, State0, State, Scores0, Scores) :-
    state_grid(State0, Grid),
    state_rooms(State0, Rooms),
    state_unknown(State0, Unknown),
    grown(Grid, Rooms, Frontier),
    Agenda is Agenda0 /\ Frontier /\ Unknown,
    probe_each(Agenda, State0, State, Scores0, Scores).

%   A cell that another's probe decided seldom has more to tell: skip it.

probe_each(Agenda0, State0, State, Scores0, Scores) :-
    (   Agenda0 \== 0
    ->  likeliest(State0, Agenda0, Cell),
        Others is Agenda0 xor Cell,
        verdict(Cell, State0, Verdict),
        (   Verdict = either(Score, Decided)
        ->  first_index(Cell, Index),
            without(Others, Decided, Agenda),
            probe_each(Agenda, State0, State, [Index-Score|Scores0], Scores)
        ;   Verdict = learnt(State1),
            near_changes(State0, State1, Near),
            probe(Others \/ Near, State1, State, Scores0, Scores)
        )
    ;   State = State0,
        Scores = Scores0
    ).

%   A cell among decided ones is the most likely to be forced. Of equals we take
%   the last, which also gives solutions in the assignment's order.

likeliest(State, Agenda, Cell) :-
    state_grid(State, Grid),
    state_unknown(State, Unknown),
    dead_ends(Grid, Agenda, Unknown, Ends),
    (   Ends == 0
    ->  last_cell(Agenda, Cell)
    ;   last_cell(Ends, Cell)
    ).

last_cell(Set, Cell) :-
    Cell is 1 << msb(Set).

%   verdict(+Cell, +State, -Verdict) is semidet.
%
%   Verdict is learnt(State1) or either(Score, Decided).

verdict(Cell, State, Verdict) :-
    (   try(0, Cell, State, AsRoom)
    ->  (   try(Cell, 0, State, AsWall)
        ->  compare_ways(State, AsRoom, AsWall, Verdict)
        ;   Verdict = learnt(AsRoom)
        )
    ;   try(Cell, 0, State, AsWall),
        Verdict = learnt(AsWall)
    ).

try(Wall, Room, State0, State) :-
    (   Wall == 0
    ->  debug(nurikabe, "probe: suppose a room at ~p", [cells(Room)])
    ;   debug(nurikabe, "probe: suppose a wall at ~p", [cells(Wall)])
    ),
    (   assume(Wall, Room, State0, State)
    ->  true
    ;   debug(nurikabe, "    a contradiction, so it is not", []),
        fail
    ).

compare_ways(State0, AsRoom, AsWall, Verdict) :-
    decided(State0, AsRoom, Decided1),
    decided(State0, AsWall, Decided2),
    state_walls(AsRoom, Walls1),
    state_walls(AsWall, Walls2),
    without(Decided1 /\ Decided2, Walls1 xor Walls2, Agreed),
    (   Agreed == 0
    ->  Score is popcount(Decided1) * popcount(Decided2),
        Decided is Decided1 \/ Decided2,
        Verdict = either(Score, Decided)
    ;   Walls is Agreed /\ Walls1,
        Rooms is Agreed xor Walls,
        debug(nurikabe, "either way, ~p is the same", [cells(Agreed)]),
        assume(Walls, Rooms, State0, State),
        Verdict = learnt(State)
    ).

%!  best_cell(+State, +Scores0:list, -Scores:list, -Cell) is semidet.
%
%   Cell is the undecided one with the best score, if any has a score. Scores
%   are those that still count. On a large board the low ones are dropped, to
%   be found again when the high ones run out.

best_cell(State, Scores0, Scores, Cell) :-
    state_unknown(State, Unknown),
    latest_scores(Scores0, Unknown, Latest),
    sort(2, @>=, Latest, Ranked),
    Ranked = [Index-_|_],
    singleton(Index, Cell),
    length(Ranked, Count),
    (   Count > 600
    ->  length(Scores, 300),
        append(Scores, _, Ranked)
    ;   Scores = Ranked
    ).

latest_scores([], _, []).
latest_scores([Scored|Scores0], Unseen, Scores) :-
    Scored = Index-_,
    (   has_index(Unseen, Index)
    ->  Scores = [Scored|Scores1],
        singleton(Index, Cell),
        Rest is Unseen xor Cell,
        latest_scores(Scores0, Rest, Scores1)
    ;   latest_scores(Scores0, Unseen, Scores)
    ).

%!  decided(+State0, +State, -Cells) is det.
%
%   Cells are unknown in State0, but not in the later State.

decided(State0, State, Cells) :-
    state_unknown(State0, Unknown0),
    state_unknown(State, Unknown),
    Cells is Unknown0 xor Unknown.

%!  near_changes(+State0, +State, -Cells) is det.
%
%   Cells are within two steps of a cell that State has decided since State0.

near_changes(State0, State, Cells) :-
    decided(State0, State, Decided),
    state_grid(State, Grid),
    grid_cells(Grid, All),
    flood(Grid, Decided, All, 2, Cells).
