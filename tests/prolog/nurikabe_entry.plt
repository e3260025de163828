:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../prolog/nurikabe').
:- use_module('../../prolog/nurikabe/rules').

printed(Goal, Text) :-
    with_output_to(string(Text), Goal).

solutions(Width, Height, Clues, Count) :-
    aggregate_all(count, nurikabe(Width, Height, Clues, _), Count).

% The puzzle has one solution, which breaks no rule.
unique(Width, Height, Clues) :-
    findall(Rows, nurikabe(Width, Height, Clues, Rows), [Only]),
    \+ broken_rule(Only, _, _).

message(Goal, Message) :-
    catch(Goal, error(_, context(_, Message)), true).

:- begin_tests(nurikabe_printing).

test(one_solution, Text == "2X2X\n`X`X\nXXXX\n2`X1\n") :-
    printed(basictest(2), Text).

test(two_solutions_in_the_order_of_the_handout,
     Text == "2X2`\n`XXX\nXX`X\n```5\n\n2X2`\n`XXX\nXX``\nX``5\n") :-
    printed(basictest(3), Text).

test(no_solution, Text == "no solution\n") :-
    printed(basictest(4), Text).

test(long_and_unknown_clues, Text == "`````\n```10`\n?X\n") :-
    printed(( solve(5, 2, [type(4,2,10)]),
              solve(2, 1, [type(1,1,?), wall(2,1)])
            ), Text).

test(solve_leaves_no_choice_point, Done == true) :-
    printed(call_cleanup(basictest(3), Done = true), _).

:- end_tests(nurikabe_printing).

:- begin_tests(nurikabe_relation).

test(rows_hold_the_clues, all(Rows == [[[2, room, wall, ?]]])) :-
    nurikabe(4, 1, [type(1,1,2), type(4,1,?)], Rows).

test(one_cell, all(Rows == [[[1]]])) :-
    nurikabe(1, 1, [type(1,1,1)], Rows).

test(no_clues_is_all_wall, all(Rows == [[[wall], [wall], [wall]]])) :-
    nurikabe(1, 3, [], Rows).

test(no_clues_makes_a_pool, fail) :-
    nurikabe(2, 2, [], _).

test(one_island_fills_the_largest_board) :-
    unique(100, 100, [type(50,50,10000)]).

test(contradictions,
     [ forall(member(Clues,
                     [ [type(1,1,1), type(2,1,1)],
                       [type(1,1,10)],
                       [type(1,1,100000000000000000000000000)],
                       [type(2,2,1), wall(2,2)],
                       [type(2,2,?), wall(1,1), room(1,1)],
                       [type(2,2,1), room(1,1)]
                     ])),
       fail
     ]) :-
    nurikabe(3, 3, Clues, _).

test(too_many_rooms_for_a_large_board, fail) :-
    nurikabe(100, 100, [type(1,1,5001), type(100,100,5001)], _).

test(too_few_rooms_for_a_large_board, fail) :-
    nurikabe(100, 100, [type(50,50,4000)], _).

test(repeated_marks_are_harmless, Count == 1) :-
    solutions(3, 3, [type(2,2,1), wall(1,1), wall(1,1), room(2,2)], Count).

test(bound_rows_filter_the_solutions, all(Last == [[wall, room, room, 5]])) :-
    Last = [wall|_],
    nurikabe(4, 4, [type(1,1,2), type(3,1,2), type(4,4,5)], [_, _, _, Last]).

test(the_order_is_repeatable, First == Second) :-
    Clues = [type(2,2,9), type(7,2,9), type(2,7,9), type(7,7,9)],
    findall(Rows, limit(200, nurikabe(8, 8, Clues, Rows)), First),
    findall(Rows, limit(200, nurikabe(8, 8, Clues, Rows)), Second),
    sort(First, Distinct),
    length(Distinct, 200).

test(one_unknown_clue_on_the_largest_board, Count == 3) :-
    findall(Rows, limit(3, nurikabe(100, 100, [type(50,50,?)], Rows)), All),
    sort(All, Distinct),
    length(Distinct, Count).

test(test_8_at_twice_the_size) :-
    unique(19, 19, [type(9,9,81), type(9,11,81), type(11,9,81),
                    type(11,11,81)]).

:- end_tests(nurikabe_relation).

:- begin_tests(nurikabe_errors).

test(refused,
     forall(member(Goal-Error,
                   [ solve(_, 3, [])-instantiation_error,
                     solve(3, 3, _)-instantiation_error,
                     solve(3, 3, [type(1,1,1)|_])-instantiation_error,
                     solve(3, 3, [_])-instantiation_error,
                     solve(3, 3, [type(1,1,_)])-instantiation_error,
                     solve(3, a, [])-type_error(integer, a),
                     solve(3, 3, clues)-type_error(list, clues),
                     solve(3, 3, [1-1-1])-type_error(clue, 1-1-1),
                     solve(3, 3, [wall(a,1)])-type_error(clue, wall(a,1)),
                     solve(3, 3, [type(1,1,2.0)])-type_error(_, type(1,1,2.0)),
                     solve(0, 3, [])-domain_error(_, 0),
                     solve(3, 101, [])-domain_error(_, 101),
                     solve(3, 3, [type(4,1,1)])-domain_error(_, type(4,1,1)),
                     solve(3, 3, [room(1,0)])-domain_error(_, room(1,0)),
                     solve(3, 3, [type(1,1,0)])-domain_error(_, type(1,1,0)),
                     basictest(9)-domain_error(_, 9),
                     basictest(_)-instantiation_error
                   ]))) :-
    catch(( Goal, Raised = nothing ), error(Raised, _), true),
    subsumes_term(Error, Raised).

test(two_clues_name_their_cell, Message == 'cell 2,1 has two clues') :-
    message(solve(3, 3, [type(2,1,1), type(3,3,1), type(2,1,4)]), Message).

test(the_limit_is_named, Message == 'the height must be from 1 to 100') :-
    message(solve(3, 101, []), Message).

:- end_tests(nurikabe_errors).
