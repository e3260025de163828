:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(plunit)).
:- use_module('../../prolog/nurikabe/solver/counting').
:- use_module('../../prolog/nurikabe/deductions').
:- use_module('../../prolog/nurikabe/grid').
:- use_module('../../prolog/nurikabe/solver/propagation').
:- use_module('../../prolog/nurikabe/puzzle').
:- use_module('../../prolog/nurikabe/connectivity').

% Each Characters-Set of Sets gives the cells of Picture drawn with those.
% X is a wall, o a room, and * a cell that the deduction should find.
picture(Picture, Grid, Sets) :-
    Picture = [Top|_],
    string_length(Top, Width),
    length(Picture, Height),
    grid(Width, Height, Grid),
    drawn(Sets, Picture, Grid).

drawn([], _, _).
drawn([Characters-Set|Sets], Picture, Grid) :-
    findall(X-Y,
            ( nth1(Y, Picture, Row),
              sub_string(Row, Before, 1, _, Character),
              sub_string(Characters, _, 1, _, Character),
              X is Before + 1
            ),
            Positions),
    positions_set(Grid, Positions, Set),
    drawn(Sets, Picture, Grid).

connected(Grid, Rooms, Walls, Links, CutOff) :-
    new_memo(Grid, Memo),
    keep_connected(Grid, Rooms, Walls, Links, CutOff, Memo, _).

:- begin_tests(nurikabe_deductions).

test(pool_guards, Found == Wanted) :-
    picture(["XX.*X", "*X.XX", "....."], Grid, ["X"-Walls, "*"-Wanted]),
    pool_guards(Grid, Walls, Found).

test(stray_exits, Found == Wanted) :-
    picture(["oX..", "*..r"], Grid, ["X"-Walls, "or"-Strays, "o*"-Wanted]),
    stray_exits(Grid, Strays, Walls, Found).

test(beside_both_exits, Found == Wanted) :-
    picture(["oe.", "e*.", "..."], Grid, ["e"-Exits, "o*"-Wanted]),
    beside_both_exits(Grid, Exits, Found).

test(reach_goes_round_walls, Found == Wanted) :-
    picture(["oX..", "***.", "**.."], Grid,
            ["o"-Core, "o*."-Open, "o*"-Wanted]),
    reach(Grid, 4, Core, Core, Open, Found).

test(bottlenecks, Found == Wanted) :-
    picture([".o*.", "XXX."], Grid, ["o"-Core, "o*."-Reach, "*"-Wanted]),
    bottlenecks(Grid, 4, Core, Core, Reach, Found).

test(off_contour, Found == Wanted) :-
    picture(["oX***", "....*", "....."], Grid,
            ["o"-Core, "o*."-Reach, "*"-Wanted]),
    grid_frame(Grid, Frame),
    Chain is Frame \/ Core,
    off_contour(Grid, 7, Core, Chain, Reach, Found).

test(out_of_the_way, Found == Wanted) :-
    picture(["XX..**", "hh.o.*", "*...**"], Grid,
            ["o"-Core, "oh*."-Reach, "Xh"-Hemmed, "*"-Wanted]),
    blocks(Grid, Hemmed, Blocks),
    out_of_the_way(Grid, 4, Core, goals(0, Blocks), Reach, Found).

test(wall_links, Found == Wanted) :-
    picture(["oXo..", "o*o..", ".X...", "....."], Grid,
            ["o"-Rooms, "X"-Walls, "*"-Wanted]),
    connected(Grid, Rooms, Walls, Found, _).

test(split_walls, fail) :-
    picture(["X.o", ".o.", "o.X"], Grid, ["o"-Rooms, "X"-Walls]),
    connected(Grid, Rooms, Walls, _, _).

test(cut_off, Found == Wanted) :-
    picture(["**o", "*o.", "o.X"], Grid, ["o"-Rooms, "X"-Walls, "*"-Wanted]),
    connected(Grid, Rooms, Walls, _, Found).

test(one_room_cannot_serve_three_blocks, fail) :-
    picture(["o..", "...", "..."], Grid, ["o"-Rooms]),
    enough_rooms(Grid, quota(2, 7), Rooms).

test(beyond_walls, Found == Wanted) :-
    picture(["X.X**", ".****", "*****"], Grid, ["X"-Walls, "*"-Wanted]),
    beyond_walls(Grid, quota(12, 3), 0, Walls, Found).

test(too_few_walls_to_connect, fail) :-
    picture(["X...X", ".....", "....."], Grid, ["X"-Walls]),
    beyond_walls(Grid, quota(11, 4), 0, Walls, _).

test(the_perimeter_budget_settles_test_8_without_a_probe, Unknown == 0) :-
    findall(type(X,Y,16), (member(X, [4,6]), member(Y, [4,6])), Clues),
    puzzle(9, 9, Clues, Puzzle),
    start(Puzzle, State),
    state_unknown(State, Unknown).

:- end_tests(nurikabe_deductions).
