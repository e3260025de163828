:- module(nurikabe_search,
          [ solution/2                  % +Puzzle, -Walls
          ]).
:- use_module(library(debug), [debug/3]).
:- use_module('../../shared/bitset', [first_cell/2, take_cell/3]).
:- use_module('../../shared/inline', [fields/1]).
:- use_module('../grid', [grown/3]).
:- use_module(probing, [best_cell/4, decided/3, near_changes/3, probe/5]).
:- use_module(propagation,
              [ assume/4, start/2, state_grid/2, state_unknown/2,
                state_walls/2
              ]).
:- autoload(learning, [learnt_solution/5, new_learner/2]).
:- set_prolog_flag(optimise, true).

/** <module> Guessing, when deduction and probing have stalled

Most puzzles need a guess or two, if any, and plain backtracking is quickest
for those. But it learns nothing from a failure. So after a few we lose
_patience_, and call in the _learner_ of learning.pl, which costs more to
start. Few runs need it, so it is loaded only then.

No solution may come twice. A _part_ is the whole puzzle, or a branch that we
enter after its sibling has given solutions. The learner takes over just those
parts that have not given any yet, each from its beginning.
*/

:- fields(search(root, lasting(patience), lasting(solutions),
                 lasting(learner))).

patience(3).

%!  solution(+Puzzle, -Walls) is nondet.
%
%   Walls are those of a solution of Puzzle that keeps its marks. Each is
%   given once. Puzzle is as start/2 takes it.

solution(Puzzle, Walls) :-
    start(Puzzle, Start),
    state_unknown(Start, Unknown),
    probe(Unknown, Start, Root, [], Scores),
    patience(Patience),
    part(0, Root, Scores, search(Root, Patience, 0, none), Walls).

part(Agenda, State, Scores, Search, Walls) :-
    search_solutions(Search, Before),
    (   descend(Agenda, State, Scores, Search, Walls)
    ;   search_patience(Search, 0),
        search_solutions(Search, Before),
        learn(State, Search, Walls)
    ).

%   descend(+Agenda, +State, +Scores, !Search, -Walls) is nondet.
%
%   Probe the cells of Agenda, and guess at the cell with the best score.

descend(Agenda, State0, Scores0, Search, Walls) :-
    search_patience(Search, Patience),
    Patience > 0,
    (   probe(Agenda, State0, State, Scores0, Scores1)
    ->  state_unknown(State, Unknown),
        (   Unknown == 0
        ->  patience(Renewed),
            put_search_patience(Renewed, Search),
            count_solution(Search),
            state_walls(State, Walls)
        ;   best_cell(State, Scores1, Scores, Cell)
        ->  branch(Cell, State, Scores, Search, Walls)
        ;   Agenda =:= Unknown          % in a draft, no room need be near
        ->  first_cell(Unknown, Cell),
            branch(Cell, State, [], Search, Walls)
        ;   descend(Unknown, State, [], Search, Walls)
        )
    ;   Less is Patience - 1,
        put_search_patience(Less, Search),
        fail
    ).

count_solution(Search) :-
    search_solutions(Search, Before),
    Solutions is Before + 1,
    put_search_solutions(Solutions, Search).

branch(Cell, State0, Scores, Search, Walls) :-
    search_solutions(Search, Before),
    guess(Cell, State0, State, Agenda),
    (   search_solutions(Search, Before)
    ->  descend(Agenda, State, Scores, Search, Walls)
    ;   part(Agenda, State, Scores, Search, Walls)
    ).

%   guess(+Cell, +State0, -State, -Agenda) is nondet.
%
%   The answers share out the solutions of State0. Agenda is worth probing.

guess(Cell, State0, State, Agenda) :-
    debug(nurikabe, "guess: a room at ~p", [cells(Cell)]),
    assume(0, Cell, State0, State1),
    (   decided(State0, State1, Cell)
    ->  spread(Cell, State1, State, Agenda)
    ;   State = State1,
        near_changes(State0, State, Agenda)
    ).
guess(Cell, State0, State, Agenda) :-
    debug(nurikabe, "guess: a wall at ~p", [cells(Cell)]),
    assume(Cell, 0, State0, State),
    near_changes(State0, State, Agenda).

%   Nothing followed from Rooms. This is open country, such as the inside of a
%   huge island, which we cross a whole ring of rooms at a time.

spread(Rooms, State0, State, Agenda) :-
    state_grid(State0, Grid),
    state_unknown(State0, Unknown),
    grown(Grid, Rooms, Grown),
    Ring is Grown /\ Unknown,
    (   Ring \== 0,
        assume(0, Ring, State0, State1),
        decided(State0, State1, Ring)
    ->  (   spread(Ring, State1, State, Agenda)
        ;   first_wall(Ring, State0, State),
            near_changes(State0, State, Agenda)
        )
    ;   State = State0,
        Agenda = Ring
    ).

first_wall(Cells, State0, State) :-
    take_cell(Cells, Cell, Others),
    (   assume(0, Cell, State0, State1),
        first_wall(Others, State1, State)
    ;   assume(Cell, 0, State0, State)
    ).

%   One learner serves all the parts, so that none starts afresh.

learn(State, Search, Walls) :-
    search_root(Search, Root),
    (   search_learner(Search, none)
    ->  debug(nurikabe, "out of patience: the learner takes over", []),
        load_learner,
        new_learner(Root, New),
        put_search_learner(New, Search)
    ;   true
    ),
    search_learner(Search, Learner),
    decided(Root, State, Guessed),
    state_walls(State, Known),
    learnt_solution(Learner, Guessed-Known, 0-0, inf, Walls),
    count_solution(Search).

%   A caller's inference limit would leave it half loaded, and useless from
%   then on. An engine is not held to that limit.

load_learner :-
    Goal = predicate_property(new_learner(_, _), defined),
    setup_call_cleanup(engine_create(_, Goal, Engine),
                       engine_next(Engine, _),
                       engine_destroy(Engine)).
