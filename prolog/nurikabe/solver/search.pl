:- module(nurikabe_search,
          [ search/2                    % +State, -Solved
          ]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module('../../shared/bitset',
              [first_cell/2, overlaps/2, single_cell/1, without/3]).
:- use_module(experience,
              [ best_cell/3, cold/2, last_value/4, new_experience/2,
                note_conflict/4
              ]).
:- use_module('../grid', [square_around/4]).
:- use_module(probing, [current_scores/3, decided/3, near_changes/3, probe/4]).
:- use_module(propagate,
              [ assume/4, state_grid/2, state_rooms/2, state_unknown/2,
                state_walls/2
              ]).
:- set_prolog_flag(optimise, true).

/** <module> Guessing, when deduction and probing have stalled

The search is in two parts. descend/5 finds one solution, and may restart as
often as it likes. It also gives the guesses that led there. Every other
solution differs from it first at exactly one of those, so reversing each in
turn finds them all, and none twice.

  - A _node_ is node(State, Scores), with the scores of probe/4.
  - A _guess_ is guess(Node, Walls, Rooms): at Node, we assumed these.
  - The _trail_ lists the guesses in force, latest first.
  - A _run_ is run(Experience, Patience, Sites). It may meet Patience more
    conflicts before a restart. Sites are the cells of earlier restarts.
*/

%!  search(+State, -Solved) is nondet.
%
%   Solved is a solution that State allows. Each is given once.

search(State, Solved) :-
    state_unknown(State, Unknown),
    (   Unknown == 0
    ->  Solved = State
    ;   state_grid(State, Grid),
        new_experience(Grid, Experience),
        solutions(Unknown, node(State, []), Experience, Solved)
    ).

solutions(Agenda, Node, Experience, Solved) :-
    patience(1, Patience),
    Run = run(Experience, Patience, []),
    descend(Agenda, Node, [], Run, found(First, Trail)),
    (   Solved = First
    ;   member(Guess, Trail),
        split(Guess, Experience, guess(node(State0, Scores), Walls, Rooms)),
        assume(Rooms, Walls, State0, State),
        near_changes(State0, State, Near),
        solutions(Near, node(State, Scores), Experience, Solved)
    ).

%   split(+Guess, +Experience, -Single) is nondet.
%
%   Single is one of a series of one-cell guesses that add up to Guess, the
%   latest first. Guess has led to a solution, so none meets a conflict.

split(Guess, Experience, Single) :-
    Guess = guess(node(State, Scores0), Walls, Rooms),
    state_unknown(State, Unknown),
    Open is (Walls \/ Rooms) /\ Unknown,
    Open \== 0,
    (   \+ single_cell(Open),
        current_scores(Scores0, Open, Scores),
        Scores \== []
    ->  best_cell(Experience, Scores, Cell)
    ;   first_cell(Open, Cell)
    ),
    Wall is Walls /\ Cell,
    Room is Rooms /\ Cell,
    (   Cell \== Open,
        assume(Wall, Room, State, State1),
        near_changes(State, State1, Near),
        probe(Near, State1, Scores0, open(State2, Scores2)),
        split(guess(node(State2, Scores2), Walls, Rooms), Experience, Single)
    ;   Single = guess(node(State, Scores0), Wall, Room)
    ).

%   descend(+Agenda, +Node, +Trail, +Run, -Found) is semidet.
%
%   Probe Agenda, then guess. Found is found(Solved, Trail). Fails if there
%   is no solution whatever the guesses on the trail.

descend(Agenda, node(State0, Scores0), Trail, Run, Found) :-
    probe(Agenda, State0, Scores0, Outcome),
    (   Outcome = open(State, Scores1)
    ->  state_unknown(State, Unknown),
        current_scores(Scores1, Unknown, Scores),
        Node = node(State, Scores),
        (   Unknown == 0
        ->  Found = found(State, Trail)
        ;   Scores == []
        ->  descend(Unknown, Node, Trail, Run, Found)
        ;   Run = run(Experience, _, _),
            best_cell(Experience, Scores, Cell),
            last_value(Experience, Cell, Walls, Rooms),
            Guess = guess(Node, Walls, Rooms),
            try(Walls, Rooms, Node, [Guess|Trail], Run, Found)
        )
    ;   recover(Outcome, Trail, Run, Found)
    ).

try(Walls, Rooms, node(State0, Scores), Trail, Run, Found) :-
    Cell is Walls \/ Rooms,
    (   assume(Walls, Rooms, State0, State)
    ->  (   uneventful(Cell, State0, State, Run)
        ->  Agenda = 0
        ;   near_changes(State0, State, Agenda)
        ),
        descend(Agenda, node(State, Scores), Trail, Run, Found)
    ;   recover(conflict(State0, Cell, 0), Trail, Run, Found)
    ).

%   Nothing followed from Cell, and it has given no trouble. This is open
%   country, such as the inside of a huge island, where probing is wasted.

uneventful(Cell, State0, State, run(Experience, _, _)) :-
    decided(State0, State, Cell),
    cold(Experience, Cell).

%   After a conflict the latest guess is known to be wrong, so its opposite
%   is no guess. That needs a guess of one cell, and some patience.

recover(conflict(State, Cell, Forced), [Guess|Trail], Run0, Found) :-
    Run0 = run(Experience, Patience0, Sites),
    note_conflict(Experience, State, Cell, Forced),
    Guess = guess(Node, Walls, Rooms),
    (   Patience0 > 0,
        single_cell(Walls \/ Rooms)
    ->  Patience is Patience0 - 1,
        Run = run(Experience, Patience, Sites),
        try(Rooms, Walls, Node, Trail, Run, Found)
    ;   last([Guess|Trail], guess(Root, _, _)),
        restart(Root, State, Cell, Run0, Found)
    ).

%   restart(+Root, +Stuck, +Cell, +Run, -Found) is semidet.
%
%   Start again from Root, where nothing is guessed. The trouble is probably
%   near Cell, so keep the rest of the Stuck state, as one big guess.

restart(Root, Stuck, Cell, run(Experience, Unused, Sites), Found) :-
    Root = node(State0, Scores),
    state_grid(State0, Grid),
    tries_near(Grid, Cell, [Cell|Sites], Tries),
    patience(Tries, Patience),
    Run = run(Experience, Patience, [Cell|Sites]),
    window(Grid, Cell, Tries, Window),
    decided_outside(Window, State0, Stuck, Walls, Rooms),
    (   worth_keeping(Walls \/ Rooms, Unused, Tries),
        assume(Walls, Rooms, State0, State)
    ->  Guess = guess(Root, Walls, Rooms),
        descend(Window, node(State, Scores), [Guess], Run, Found)
    ;   descend(0, Root, [], Run, Found)
    ).

%   If the trouble goes on, its cause may lie in the part that we keep, or
%   there may be no solution, which only a run from Root can show. The more
%   there is to lose, the longer we wait. After that we keep nothing every
%   fourth time, and whenever a run refuted its part with patience Unused.

worth_keeping(Kept, Unused, Tries) :-
    Kept =\= 0,
    (   Unused =:= 0,
        Tries mod 4 =\= 0
    ->  true
    ;   Tries < max(3, popcount(Kept) // 200)
    ).

decided_outside(Window, State0, State, Walls, Rooms) :-
    state_unknown(State0, Unknown),
    without(Unknown, Window, Outside),
    state_walls(State, AllWalls),
    state_rooms(State, AllRooms),
    Walls is AllWalls /\ Outside,
    Rooms is AllRooms /\ Outside.

tries_near(Grid, Cell, Sites, Tries) :-
    square_around(Grid, Cell, 8, Near),
    include(overlaps(Near), Sites, Nearby),
    length(Nearby, Tries).

%   With more tries at one place, patience and the window grow without bound.
%   So some run searches the whole board to the end.

patience(Tries, Patience) :-
    luby(Tries, Scale),
    Patience is 10 * Scale.

window(Grid, Cell, Tries, Window) :-
    luby(Tries, Scale),
    Radius is 6 + 3*msb(Scale),
    square_around(Grid, Cell, Radius, Window).

%   Luby's sequence 1, 1, 2, 1, 1, 2, 4, 1, ... gives equal time in all to
%   runs of each length.

luby(N, Term) :-
    Power is 1 << msb(N + 1),
    (   Power =:= N + 1
    ->  Term is Power // 2
    ;   Earlier is N + 1 - Power,
        luby(Earlier, Term)
    ).
