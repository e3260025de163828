:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3]).
:- use_module(library(debug), [assertion/1]).
:- use_module(library(lists), [append/2, member/2, nth0/3, numlist/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(library(plunit)).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../prolog/hexiom/hexagons').
:- use_module('../../prolog/hexiom/rules').
:- use_module('../../prolog/hexiom/solver').
:- use_module('../../prolog/hexiom/solver/annealing').
:- use_module('../../prolog/hexiom/solver/clusters').
:- use_module('../../prolog/hexiom/solver/frontier').
:- use_module('../../prolog/hexiom/solver/propagation', [confirm/2, start/3]).
:- use_module('../../prolog/hexiom/solver/search', [probe/2, search/3]).
:- use_module('../../prolog/hexiom/solver/symmetry', [symmetries/2]).
:- use_module('../../prolog/hexiom/solver/scheduler').

% Each strategy on its own: in the solver, another could hide its faults.

hexagon([[7,_,_,_,7],
          [_,_,_,_,7],
         [_,_,_,_,_],
          [_,_,_,_,7],
         [7,_,_,_,7]]).

edge_five([[7,7,_,_,_,_,_,7,7],
            [7,_,_,_,_,_,_,7,7],
           [7,_,_,_,_,_,_,_,7],
            [_,_,_,_,_,_,_,_,7],
           [_,_,_,_,_,_,_,_,_],
            [_,_,_,_,_,_,_,_,7],
           [7,_,_,_,_,_,_,_,7],
            [7,_,_,_,_,_,_,7,7],
           [7,7,_,_,_,_,_,7,7]]).

blank(Width, Height, Grid) :-
    length(Grid, Height),
    maplist(blank_row(Width), Grid).

blank_row(Width, Row) :-
    length(Row, Width).

solution(Board, Counts, Tiles, Options) :-
    family(Board, Counts, Options, Images),
    member(Tiles, Images).

solved(Options, Counts, Grid) :-
    grid_board(Grid, even, Board),
    solution(Board, Counts, Tiles, Options),
    fill_board(Board, Tiles).

all_solved(Options, Counts, Grid, Sorted) :-
    findall(Grid, solved(Options, Counts, Grid), Grids),
    msort(Grids, Sorted).

started(Counts, Grid, Board, State) :-
    grid_board(Grid, even, Board),
    start(Board, Counts, State).

obeys_rules(Counts, Grid) :-
    \+ broken_rule(Counts, even, Grid, _).

% The tiles of any layout make a puzzle that has it as a solution. Every
% Nth cell of the puzzle is locked.
planted(Seed, N, Counts, Puzzle, Grid) :-
    copy_term(Puzzle, Grid),
    grid_board(Grid, even, Board),
    board_cells(Board, Cells),
    Tiles is ((Seed * 2654435761) ^ 2 \/ (Seed * 40503) ^ 4 >> 9) /\ Cells,
    fill_board(Board, Tiles),
    append(Grid, Values),
    numlist(0, 6, Range),
    maplist(occurrences(Values), Range, Counts),
    append(Puzzle, Givens),
    foldl(lock(N), Values, Givens, Seed, _).

lock(N, Value, Given, Number, Next) :-
    (   Number mod N =:= 0
    ->  Given = Value
    ;   true
    ),
    Next is Number + 1.

occurrences(Values, Value, Count) :-
    aggregate_all(count, member(Value, Values), Count).

% Solutions has Counts-Grids for all the ways to fill Puzzle, found by trying
% every set of cells.
enumerated(Puzzle, Solutions) :-
    grid_board(Puzzle, even, Board),
    board_places(Board, Places),
    numlist(0, 6, Range),
    findall(Counts-Puzzle,
            ( foldl(with_or_without, Places, 0, Tiles),
              fill_board(Board, Tiles),
              append(Puzzle, Values),
              maplist(occurrences(Values), Range, Counts)
            ),
            Pairs),
    msort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Solutions).

with_or_without(place(_, _, _, Index), Tiles0, Tiles) :-
    member(Bit, [0, 1]),
    Tiles is Tiles0 \/ (Bit << Index).

% The weight of each way to make the moves, without any table.
way([], _, _, 0).
way([Move|Moves], Key0, Weights, Weight) :-
    make_move(Move, Key0, Key, [], _, Values),
    way(Moves, Key, Weights, Later),
    foldl(add_weight(Weights), Values, Later, Weight).

add_weight(Weights, Value, Sum0, Sum) :-
    nth0(Value, Weights, Weight),
    Sum is Sum0 + Weight.

cluster_verdict(Counts, Verdict) :-
    blank(12, 12, Large),
    started(Counts, Large, _, State),
    blank(5, 5, Small),
    (   solved([strategies([backtracking])], Counts, Small)
    ->  Expected = solved
    ;   Expected = none
    ),
    (   pack_clusters(State, Answer),
        (   Answer == exhausted
        ->  Expected == none
        ;   Expected == solved
        )
    ->  Verdict = Expected
    ;   Verdict = wrong(Counts)
    ).

symmetry_count(Grid, Count) :-
    grid_board(Grid, even, Board),
    symmetries(Board, Symmetries),
    length(Symmetries, Count).

slow(Cost, Answers, Answer) :-
    member(Answer, Answers),
    pause(Cost).

:- begin_tests(hexiom_solver).

test(each_strategy_gives_what_enumeration_does,
     forall(member(Puzzle, [ [[7,_,_,_], [_,_,_,_], [7,_,_,_]],
                             [[_,_,_], [_,_,_], [_,_,_], [_,_,_]],
                             [[_,_,7,_], [_,3,_,_], [_,_,_,_]],
                             [[7,_,_], [_,_,_], [7,_,_]]
                           ]))) :-
    enumerated(Puzzle, Solutions),
    forall(( nth0(Number, Solutions, Counts-Grids),
             Number mod 4 =:= 0,
             member(Option, [ strategies([backtracking]),
                              strategies([sweep]),
                              remember(1)
                            ])
           ),
           assertion(all_solved([Option], Counts, Puzzle, Grids))).

test(complete_strategies_agree, forall(between(1, 16, Seed))) :-
    hexagon(Puzzle),
    planted(Seed, 25, Counts, Puzzle, Planted),
    all_solved([strategies([backtracking])], Counts, Puzzle, Grids),
    forall(member(Options, [ [strategies([sweep])],
                             [remember(1)],
                             [remember(20)]
                           ]),
           all_solved(Options, Counts, Puzzle, Grids)),
    sort(Grids, Grids),
    memberchk(Planted, Grids),
    maplist(obeys_rules(Counts), Grids).

% These take the sweep through several bounds, and tables of several pages.
test(sweep_loses_nothing_while_it_learns, forall(between(1, 4, Seed))) :-
    blank(5, 6, Puzzle),
    planted(Seed, 9, Counts, Puzzle, Planted),
    all_solved([strategies([sweep])], Counts, Puzzle, Grids),
    all_solved([strategies([backtracking])], Counts, Puzzle, Grids),
    memberchk(Planted, Grids).

% The search that is given no symmetries skips no image.
test(symmetries_lose_nothing, forall(between(1, 8, Seed))) :-
    hexagon(Puzzle),
    planted(Seed, 1000, Counts, Puzzle, Planted),
    started(Counts, Puzzle, Board, State),
    findall(Puzzle, ( search([], State, Tiles), fill_board(Board, Tiles) ),
            All),
    msort(All, Grids),
    memberchk(Planted, Grids),
    all_solved([strategies([sweep])], Counts, Puzzle, Grids),
    all_solved([strategies([backtracking])], Counts, Puzzle, Grids).

test(probing_decides_cells_and_loses_nothing, true(Gains \== [])) :-
    findall(Seed,
            ( between(1, 12, Seed),
              hexagon(Puzzle),
              planted(Seed, 5, Counts, Puzzle, _),
              started(Counts, Puzzle, Board, State0),
              assertion(probe(State0, _)),
              probe(State0, State),
              forall(solution(Board, Counts, Tiles),
                     assertion(confirm(State, Tiles))),
              State \== State0
            ),
            Gains).

test(sweep_obeys_ties) :-
    grid_board([[X,_,_,_], [_,_,_,_], [_,_,_,X]], even, Board),
    Counts = [1,2,1,0,0,0,0],
    setof(Tiles, solution(Board, Counts, Tiles, [strategies([sweep])]), All),
    setof(Tiles, solution(Board, Counts, Tiles, [strategies([backtracking])]),
          All).

test(the_tables_are_exact,
     forall(member(Weights, [[9,-4,7,1,-8,5,3], [-9,0,40,-5,30,-7,128]]))) :-
    blank(4, 4, Grid),
    started([1,1,2,1,1,0,0], Grid, _, State),
    frontier_moves(State, [First|Moves], _),
    best_tables([First|Moves], Weights, Tables),
    once(make_move(First, 0, Key, [], [_|_], _)),
    best_rest(Tables, 1, Key, Best),
    aggregate_all(max(Weight), way(Moves, Key, Weights, Weight), Best).

% Without prices, annealing needs millions of flips for these.
test(annealing_reaches_rare_counts,
     forall(member(Counts, [[6,6,3,3,7,9,2], [7,3,6,6,8,5,1]]))) :-
    edge_five(Grid),
    started(Counts, Grid, Board, State),
    call_with_inference_limit(anneal(State, Tiles), 10_000_000, Result),
    Result \== inference_limit_exceeded,
    fill_board(Board, Tiles),
    obeys_rules(Counts, Grid).

test(annealing_obeys_locks_and_ties) :-
    Grid = [[_,_,_,_,_,_], [_,4,_,_,X,_], [_,_,_,7,_,_], [X,_,_,_,1,_]],
    Counts = [0,3,4,5,3,0,0],
    started(Counts, Grid, Board, State),
    anneal(State, Tiles),
    fill_board(Board, Tiles),
    obeys_rules(Counts, Grid).

test(annealing_keeps_to_its_window) :-
    blank(30, 30, Grid),
    Counts = [0,2,4,4,0,0,0],
    started(Counts, Grid, Board, State),
    anneal(State, Tiles),
    set_cells(Board, Tiles, Cells),
    forall(member(X-Y, Cells), abs(X - 15) + abs(Y - 15) < 9),
    fill_board(Board, Tiles),
    obeys_rules(Counts, Grid).

test(clusters_are_packed,
     forall(member(Counts-Lock, [ [0,0,100,0,0,0,0]-_,
                                  [0,0,101,0,0,0,0]-2,
                                  [7,30,0,10,0,0,0]-3,
                                  [0,0,12,12,8,0,2]-_
                                ]))) :-
    blank(24, 24, Grid),
    Grid = [_, _, _, [_,_,_,_,Lock|_]|_],
    started(Counts, Grid, Board, State),
    pack_clusters(State, Tiles),
    fill_board(Board, Tiles),
    obeys_rules(Counts, Grid).

% Five tiles that can lie anywhere can lie on 5x5.
test(clusters_know_what_has_no_solution, Verdicts == [none, solved]) :-
    findall(Verdict,
            ( Counts = [0,Ones,Twos,Threes,Fours,0,0],
              maplist(between(0, 5), [Ones, Twos, Threes, Fours]),
              Ones + Twos + Threes + Fours =:= 5,
              cluster_verdict(Counts, Verdict)
            ),
            All),
    sort(All, Verdicts).

test(symmetric_search_finds_just_the_symmetric_solutions) :-
    hexagon(Grid),
    grid_board(Grid, even, Board),
    Counts = [0,2,4,4,0,0,0],
    setof(Tiles, solution(Board, Counts, Tiles, [strategies([symmetric])]),
          Found),
    findall(Tiles,
            ( family(Board, Counts, [strategies([backtracking])], Images),
              \+ nth0(11, Images, _),
              member(Tiles, Images)
            ),
            Symmetric),
    sort(Symmetric, Found).

test(a_large_board_streams_past_what_is_remembered, Count == 60) :-
    blank(12, 12, Grid),
    Counts = [2,10,20,26,20,8,2],
    findall(Grid, limit(60, solved([remember(5)], Counts, Grid)), Grids),
    maplist(obeys_rules(Counts), Grids),
    sort(Grids, Different),
    length(Different, Count).

test(symmetries, Counts == [11, 1, 3, 0]) :-
    hexagon(Plain),
    hexagon(Corner),
    Corner = [[_,2|_]|_],
    maplist(symmetry_count,
            [Plain, Corner, [[_,_,_]], [[X,X,_]]], Counts).

test(a_player_drops_out, all(Answer == [quick, a, b])) :-
    take_turns(user:[ player(one, 2, slow(3, [a, b])),
                      player(two, 2, slow(1, [quick]))
                    ], Answer).

test(an_exhausted_player_ends_the_game, all(Answer == [a])) :-
    take_turns(user:[ player(one, 1, slow(1000, [late])),
                      player(two, 1, slow(3, [a, exhausted]))
                    ], Answer).

test(the_solver_runs_in_the_callers_engine, Count == 2) :-
    engine_create(Grid, ( Grid = [[_,_,_]], solved([], [0,2,0,0,0,0,0], Grid) ),
                  Engine),
    findall(x, ( between(1, 3, _), engine_next(Engine, [[_,1,_]]) ), Found),
    length(Found, Count).

:- end_tests(hexiom_solver).
