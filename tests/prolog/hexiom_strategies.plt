:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, member/2, numlist/3, nth0/3]).
:- use_module(library(plunit)).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../prolog/hexiom/board').
:- use_module('../../prolog/hexiom/rules').
:- use_module('../../prolog/hexiom/strategies').
:- use_module('../../prolog/hexiom/symmetry', [symmetries/2, images/3]).
:- use_module('../../prolog/hexiom/turns').

% Each strategy on its own: in the solver, another could hide its faults.

hexagon([[7,_,_,_,7],
          [_,_,_,_,7],
         [_,_,_,_,_],
          [_,_,_,_,7],
         [7,_,_,_,7]]).

solved(Strategies, Counts, Grid) :-
    grid_board(Grid, even, Board),
    layout(Strategies, Board, Counts, Tiles),
    fill_board(Board, Tiles).

all_solved(Strategies, Counts, Sorted) :-
    hexagon(Grid),
    findall(Grid, solved(Strategies, Counts, Grid), Grids),
    msort(Grids, Sorted).

% The tiles of any layout make a puzzle that has it as a solution.
planted(Layout, Counts, Grid) :-
    hexagon(Grid),
    grid_board(Grid, even, Board),
    board_cells(Board, Cells),
    Tiles is Layout /\ Cells,
    fill_board(Board, Tiles),
    append(Grid, Values),
    numlist(0, 6, Range),
    maplist(occurrences(Values), Range, Counts).

occurrences(Values, Value, Count) :-
    findall(x, member(Value, Values), Found),
    length(Found, Count).

symmetry_count(Grid, Count) :-
    grid_board(Grid, even, Board),
    symmetries(Board, Symmetries),
    length(Symmetries, Count).

slow(Pauses, Answers, Answer) :-
    member(Answer, Answers),
    forall(between(1, Pauses, _), pause).

:- begin_tests(hexiom_strategies).

test(complete_searches_agree, forall(between(1, 40, Seed))) :-
    Layout is (Seed * 2654435761) \/ (Seed * 40503) ^ 2,
    planted(Layout, Counts, Planted),
    all_solved([zeros_first], Counts, Grids),
    all_solved([sixes_first], Counts, Grids),
    sort(Grids, Grids),
    memberchk(Planted, Grids),
    \+ ( member(Grid, Grids),
         broken_rule(Counts, even, Grid, _)
       ).

test(annealing_obeys_locks_and_ties, true(Found == 3)) :-
    Grid = [[_,_,_,_,_,_], [_,4,_,_,X,_], [_,_,_,7,_,_], [X,_,_,_,1,_]],
    Counts = [0,3,4,5,3,0,0],
    findall(Grid, limit(3, solved([annealing], Counts, Grid)), Grids),
    length(Grids, Found),
    \+ ( member(Solved, Grids),
         broken_rule(Counts, even, Solved, _)
       ).

test(symmetric_search_finds_just_the_symmetric_solutions) :-
    hexagon(Grid),
    grid_board(Grid, even, Board),
    symmetries(Board, Symmetries),
    Counts = [0,2,4,4,0,0,0],
    setof(Tiles, layout([symmetric], Board, Counts, Tiles), Found),
    findall(Tiles,
            ( layout([zeros_first], Board, Counts, Tiles),
              images(Symmetries, Tiles, Images),
              \+ nth0(11, Images, _)
            ),
            Symmetric),
    sort(Symmetric, Found).

test(symmetries, Counts == [11, 1, 3, 0]) :-
    hexagon(Plain),
    hexagon(Corner),
    Corner = [[_,2|_]|_],
    maplist(symmetry_count,
            [Plain, Corner, [[_,_,_]], [[X,X,_]]], Counts).

test(a_partial_player_drops_out, all(Answer == [quick, a, b])) :-
    take_turns(user:[ player(complete, 2, slow(3, [a, b])),
                      player(partial, 2, slow(1, [quick]))
                    ], Answer).

test(a_complete_player_ends_the_game, all(Answer == [a])) :-
    take_turns(user:[ player(partial, 1, slow(1000, [late])),
                      player(complete, 1, slow(3, [a]))
                    ], Answer).

:- end_tests(hexiom_strategies).
