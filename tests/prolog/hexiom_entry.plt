:- use_module(library(apply), [maplist/2]).
:- use_module(library(dif), [dif/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module(library(random), [getrand/1]).
:- use_module(library(time), [call_with_time_limit/2]).
:- use_module('../../prolog/hexiom').

hexagon([[7,7,7,7,7,7,7],
          [7,7,_,_,_,7,7],
         [7,7,_,_,_,_,7],
          [7,_,_,_,_,_,7],
         [7,7,_,_,_,_,7],
          [7,7,_,_,_,7,7],
         [7,7,7,7,7,7,7]]).

blank(Side, Grid) :-
    length(Grid, Side),
    maplist(blank_row(Side), Grid).

blank_row(Side, Row) :-
    length(Row, Side).

large(Grid) :-
    blank(12, Grid),
    solver(2,10,20,26,20,8,2, 12,12, Grid).

pair(Xsize, Ysize, Grid) :-
    solver(0,2,0,0,0,0,0, Xsize, Ysize, Grid).

printed(Grid, Options, Text) :-
    with_output_to(string(Text), print_hexiom(Grid, Options)).

refusal(Goal, Error, Culprit) :-
    catch(Goal, error(Error, context(_, Culprit)), true).

engines(Count) :-
    findall(x, current_engine(_), Engines),
    length(Engines, Count).

:- begin_tests(hexiom_entry).

test(every_solution, set(Row == [[1,1,7], [7,1,1]])) :-
    Row = [_,_,_],
    pair(3, 1, [Row]).

test(givens_stay, all(Row == [[7,1,1]])) :-
    Row = [7,_,_],
    pair(3, 1, [Row]).

test(full_grid_is_checked) :-
    pair(2, 2, [[7,1], [1,7]]),
    \+ pair(2, 2, [[1,7], [7,1]]),
    \+ pair(2, 1, [[1,2]]).

test(other_stagger) :-
    \+ solver(0,2,0,0,0,0,0, 2,2, [[7,1], [1,7]], [stagger(odd)]),
    solver(0,2,0,0,0,0,0, 2,2, [[1,7], [1,7]], [stagger(odd)]).

test(only_sevens) :-
    solver(0,0,0,0,0,0,0, 1,1, [[7]]),
    \+ solver(1,0,0,0,0,0,0, 1,1, [[7]]).

test(repeated_variable, set(X-Y-Z == [1-7-7, 7-1-1])) :-
    pair(4, 1, [[X,X,Y,Z]]).

test(repeated_variable_needs_equal_values, fail) :-
    solver(0,2,1,0,0,0,0, 3,1, [[X,X,_]]).

test(constraints_are_respected, all(X == [1])) :-
    dif(X, 7),
    pair(3, 1, [[X,_,_]]).

test(silent, Text == "") :-
    hexagon(Grid),
    with_output_to(string(Text), solver(0,6,0,0,6,0,1, 7,7, Grid)).

test(repeatable_without_the_callers_randomness) :-
    getrand(Before),
    once(large(First)),
    once(large(Second)),
    getrand(After),
    First-Before == Second-After.

test(no_engine_is_left_behind, Counts == [0, 0, 0]) :-
    findall(Count,
            ( member(Goal, [ large(_),
                             forall(pair(3, 1, [[_,_,_]]), true),
                             catch(call_with_time_limit(0.05,
                                                        forall(large(_), true)),
                                   time_limit_exceeded, true)
                           ]),
              once(Goal),
              engines(Count)
            ),
            Counts).

test(errors, [ forall(member(Goal-Expected,
    [ solver(0,0,-1,0,0,0,0, 1,1, [[_]])
        - (domain_error(not_less_than_zero, -1) - 'the count of 2s'),
      solver(_,0,0,0,0,0,0, 1,1, [[_]])
        - (instantiation_error - 'the count of 0s'),
      pair(65, 1, _)
        - (domain_error(between(1, 64), 65) - 'Xsize must be from 1 to 64'),
      pair(1, 1, _)
        - (instantiation_error - 'Puzzle'),
      pair(1, 2, [[_]])
        - (domain_error(2, 1) - 'the number of rows must be Ysize'),
      pair(2, 2, [[_,_], [_]])
        - (domain_error(2, 1) - 'the length of row 2 must be Xsize'),
      pair(1, 2, [[_], 7])
        - (type_error(list, 7) - 'row 2'),
      pair(2, 1, [[_,8]])
        - (domain_error(between(0, 7), 8) - 'the cell at 2,1'),
      pair(1, 2, [[_], [x]])
        - (type_error(integer, x) - 'the cell at 1,2'),
      solver(0,0,0,0,0,0,0, 1,1, [[_]], [stager(odd)])
        - (domain_error(hexiom_option, stager(odd))
            - 'the options are stagger(even) and stagger(odd)'),
      print_hexiom([[1], [1,1]])
        - (domain_error(1, 2) - 'the length of row 2 must be that of row 1')
    ])), true(Error-Culprit == Expected)]) :-
    refusal(Goal, Error, Culprit).

test(print_hexagon,
     Text == "  _ _ _\n _ _ _ _\n_ _ 6 _ _\n _ _ _ _\n  _ _ _\n") :-
    hexagon(Grid),
    Grid = [_, _, _, [_,_,_,6|_]|_],
    printed(Grid, [], Text).

test(print_rectangle, Even-Odd == "1 .\n 1 _\n"-" 1 .\n1 _\n") :-
    printed([[1,7], [1,_]], [], Even),
    printed([[1,7], [1,_]], [stagger(odd)], Odd).

:- end_tests(hexiom_entry).
