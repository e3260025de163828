:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(plunit)).
:- use_module('../../prolog/nurikabe/explain/reasoning').
:- use_module('../../prolog/nurikabe/explain/paper_board').
:- use_module('../../prolog/nurikabe/explain/wording').
:- use_module('../../prolog/nurikabe/grid', [positions_set/3]).
:- use_module('../../prolog/nurikabe/puzzle').

% A picture is a list of rows: X a wall, + a room, . an unknown cell.
picture(Rows, Puzzle, Board) :-
    maplist(string_chars, Rows, Chars),
    Chars = [First|_],
    length(First, Width),
    length(Chars, Height),
    findall(Clue,
            ( nth1(Y, Chars, Row),
              nth1(X, Row, Char),
              clue(Char, X, Y, Clue)
            ),
            Clues),
    puzzle(Width, Height, Clues, Puzzle),
    board(Puzzle, Plain),
    once(prepared(medium, medium, Plain, Board)).

clue('X', X, Y, wall(X, Y)).
clue(+, X, Y, room(X, Y)).
clue(?, X, Y, type(X, Y, ?)).
clue(Digit, X, Y, type(X, Y, Size)) :-
    atom_number(Digit, Size).

said(Rows, Level, Rule, Texts) :-
    picture(Rows, Puzzle, Board),
    board_window(Board, Window),
    findall(Text,
            ( deduction(Level, Board, Window, Deduction),
              deduction_step(Puzzle, Deduction-Board, Step),
              Step = step(Rule, Text, _, _, _, _)
            ),
            Texts).

% example(Level, Rule, Picture, everything that Rule says of it)
example(easy, complete_island, ["2+.", "X.."],
        ["3,1 and 2,2 are walls: they border the island of the 2 at 1,1, \c
          which is complete."]).
example(easy, complete_island, ["?+.", "X.."], []).
example(easy, between_islands, ["2.?", "..."],
        ["2,1 is a wall: it touches both the 2 at 1,1 and the ? at 3,1."]).
example(easy, island_exit, ["3..", "X.."],
        ["2,1 is a room: it is the only way out for the 3 at 1,1, which \c
          needs 2 more cells."]).
example(easy, island_exit, ["?..", "X.."], []).
example(easy, pool, ["XX.", "X.2"],
        ["2,2 is a room: otherwise the 2x2 block from 1,1 to 2,2 would be \c
          all wall."]).
example(easy, enclosed_cell, [".X.", "X.2"],
        ["1,1 is a wall: it is walled in, so no island can get to it."]).
example(easy, wall_exit, ["X...", "2..X"],
        ["2,1 is a wall: it is the only way for the wall at 1,1 to join the \c
          other walls."]).
example(easy, wall_exit, ["X...", "2..."], []).
example(easy, room_exit, ["+..", "X.4"],
        ["2,1 is a room: it is the only way for the room at 1,1 to join a \c
          clue."]).
example(easy, either_exit, ["2.", ".."],
        ["2,2 is a wall: the 2 at 1,1 takes its last cell at 2,1 or 1,2, \c
          and either way will border it."]).
example(easy, either_exit, [".2.", ".X."], []).
example(easy, too_big, ["3.++", "...."],
        ["2,1 is a wall: otherwise it would join the 3 at 1,1 to the rooms \c
          at 3,1 and 4,1, making 4 cells."]).
example(easy, too_big, ["4.++", "...."], []).
example(medium, unreachable, ["2..."],
        ["3,1 and 4,1 are walls: no island can reach them."]).
example(medium, exact_fit, ["3.X", ".X."],
        ["2,1 and 1,2 are rooms: the 3 at 1,1 has space for just 3 cells, \c
          so it takes them all."]).
example(medium, wall_link, ["..?..", "..+..", ".X.X.", "..?.."],
        ["3,3 is a wall: every path from the wall at 2,3 to the wall at 4,3 \c
          crosses it."]).
example(medium, no_wall_access, [".+X", "?+X"],
        ["1,1 is a room: rooms cut it off from the walls."]).
example(medium, bottleneck, [".4..", "XXX."],
        ["3,1 is a room: without it the 4 at 2,1 would have space for only \c
          2 cells."]).
example(medium, only_route, ["3.+", "..."],
        ["2,1 is a room: only the 3 at 1,1 can reach the room at 3,1, and \c
          only by way of 2,1."]).
example(medium, only_route, ["5.+", "..."], []).
example(hard, pool_route, ["3...", "XX.."],
        ["2,1 is a room: the 2x2 block from 2,1 to 3,2 needs a room, and \c
          only the 3 at 1,1 can reach it, and only by way of 2,1."|_]).
example(hard, needed_route, ["5...+"], [_, Text, _]) :-
    Text = "3,1 is a room: only the 5 at 1,1 can reach the room at 5,1, and \c
            only by way of 3,1.".
example(hard, needed_space, ["5....", "..X.."],
        [_, "3,1 is a room: without it the 5 at 1,1 would have space for \c
             only 4 cells."]).
example(hard, wrong_way, [".3.+"],
        ["1,1 is a wall: if the 3 at 2,1 took it, it would have too few \c
          cells left to get to the room at 4,1, which no other island can \c
          reach."]).
example(hard, in_the_way, ["3..", "XX.", "..2"],
        ["3,2 is a wall: if the 2 at 3,3 took it, the 3 at 1,1 would have \c
          too little space."]).
example(hard, wall_count, ["X..", "..7", "..."],
        ["(3,1), (2,2), (1,3), (2,3) and (3,3) are rooms: the clues leave \c
          only 1 more wall, which is too few to get to them."]).
example(hard, wall_count, ["X..", "..?", "..."], []).
example(hard, every_shape, [".3.."],
        ["3,1 is a room: the 3 at 2,1 has only 2 shapes that break no rule, \c
          and each holds it."]).

hopeless(["XX.", "XX1"], "the 2x2 block from 1,1 to 2,2 is all wall").
hopeless(["2+3"], "the 2 at 1,1 and the 3 at 3,1 are in one island").
hopeless(["?+?"], "the ? at 1,1 and the ? at 3,1 are in one island").
hopeless(["2++"], "the 2 at 1,1 has 3 cells").
hopeless(["2X."], "the 2 at 1,1 is walled in with only 1 cell").
hopeless(["+X1"], "the room at 1,1 is walled in with no clue").
hopeless(["X1X"], "rooms cut the wall at 1,1 off from the wall at 3,1").
hopeless(["X.?.X"], "rooms cut the wall at 1,1 off from the wall at 5,1").
hopeless(["X?..X?X."], "rooms cut the wall at 5,1 off from the wall at 7,1").
hopeless(["2..+"], "no island can reach the room at 4,1").
hopeless(["4..X"], "the 4 at 1,1 has space for only 3 cells").

:- begin_tests(assist_rules).

test(says, [forall(example(Level, Rule, Rows, Expected)), true(Texts = Expected)]) :-
    said(Rows, Level, Rule, Texts).

test(contradiction, [forall(hopeless(Rows, Why)), Text == Expected]) :-
    picture(Rows, Puzzle, Board),
    once(( member(Level, [easy, medium]),
           contradiction(Level, Board, Reason)
         )),
    contradiction_step(Puzzle, Reason-Board, step(_, Text, _, _, _, _)),
    format(string(Expected), "There is no solution: ~w.", [Why]).

test(parted_walls_are_named_beside_the_cut, Ending == Expected) :-
    picture(["X?X", ".+.", ".+.", "X+X"], Puzzle, Board),
    Puzzle = puzzle(Grid, _, _, _),
    positions_set(Grid, [2-4], Cell),
    Probe = decided(wall, Cell, probe([], parted-Board)),
    deduction_step(Puzzle, Probe-Board, step(_, _, _, _, _, [_, Last])),
    arg(2, Last, Ending),
    Expected = "But then rooms cut the wall at 1,4 off from the wall at 3,4.".

:- end_tests(assist_rules).
