:- use_module(library(plunit)).
:- use_module('../../prolog/nurikabe/rules').

broken(Rows, Broken) :-
    findall(Rule-Cells, broken_rule(Rows, Rule, Cells), Broken).

:- begin_tests(nurikabe_rules).

test(a_solution, Broken == []) :-
    broken([[2, room, wall], [wall, wall, wall], [?, room, room]], Broken).

test(no_walls, Broken == []) :-
    broken([[2, room]], Broken).

test(undecided_hides_the_rest, Broken == [undecided-[1-2, 2-1]]) :-
    broken([[5, _], [unknown, room]], Broken).

test(pool, Broken == [pool-[2-2, 2-3, 3-2, 3-3]]) :-
    broken([[5, room, room], [room, wall, wall], [room, wall, wall]], Broken).

test(the_smaller_wall_is_blamed, Broken == [split_wall-[1-1]]) :-
    broken([[wall, 1, wall, wall]], Broken).

test(corners_do_not_connect,
     Broken == [split_wall-[2-1], wrong_size-[1-1], no_clue-[2-2]]) :-
    broken([[2, wall], [wall, room]], Broken).

test(too_large, Broken == [wrong_size-[1-1, 2-1]]) :-
    broken([[1, room]], Broken).

test(joined_clues, Broken == [joined_clues-[1-1, 2-1, 3-1]]) :-
    broken([[3, room, ?]], Broken).

:- end_tests(nurikabe_rules).
