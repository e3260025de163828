:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(plunit)).
:- use_module(library(random), [random/1]).
:- use_module('../../prolog/tiles').

% Run Goal with Text as the current input.
typed(Text, Goal, Output) :-
    current_input(Usual),
    setup_call_cleanup(( open_string(Text, In), set_input(In) ),
                       with_output_to(string(Output), Goal),
                       ( set_input(Usual), close(In) )).

restart :-
    typed("", move_tiles([]), _).

tiles(Tiles) :-
    findall(Tile, grabA(_, _, Tile), Tiles).

:- begin_tests(tiles_entry).

test(grab, [setup(restart), Tile-X-Y == 3-1-3]) :-
    grabA(3, 1, Tile),
    grabA(X, Y, 7).

test(move, [setup(restart), Tile-Way-Tiles == 5-up-Expected]) :-
    move(down),
    move(Tile, right),
    move(8, Way),
    tiles(Tiles),
    Expected = [1,2,3, 4,8,5, 7,hole,6].

test(move_does_not_push, [setup(restart), fail]) :-
    move(7, right).

test(slide, [setup(restart), Way-Tiles == right-[1,2,3, 4,5,6, hole,7,8]]) :-
    slide(7, Way),
    tiles(Tiles).

test(impossible, [setup(restart), Tiles == [1,2,3, 4,5,6, 7,8,hole]]) :-
    \+ slide(7, left),
    \+ slide(5, _),
    \+ move(up),
    tiles(Tiles).

test(bad_argument,
     [ forall(member(Goal-Error,
                     [ grabA(4, 1, _)-type_error(between(1, 3), 4),
                       grabA(_, _, 9)-domain_error(_, 9),
                       move(_)-instantiation_error,
                       move(_, _)-instantiation_error,
                       move(sideways)-domain_error(_, sideways),
                       slide(seven, up)-type_error(_, seven),
                       move_tiles([seed(a)])-type_error(_, a),
                       move_tiles([sed(1)])-domain_error(_, sed(1)),
                       move_tiles([board([[1,2,3]])])-domain_error(_, _)
                     ])),
       throws(error(Error, _))
     ]) :-
    Goal.

test(prettyprint, [setup(restart), Row == "|   | 7 | 8 |"]) :-
    slide(7, right),
    with_output_to(string(Picture), prettyprint),
    split_string(Picture, "\n", "", Lines),
    nth1(6, Lines, Row).

test(one_board_for_all, [setup(restart), Output-Tile == Expected-hole]) :-
    slide(7, right),
    typed("Where is 7? Move 1.", move_tiles, Output),
    Expected = "?? Tile 7 is at 2,3.\n?? Moved tiles 1 and 4 down.\n?? \n",
    grabA(1, 1, Tile).

test(quit_reads_no_further, Rest == " Move 7.") :-
    typed("Quit. Move 7.",
          ( move_tiles,
            current_input(In),
            read_string(In, _, Rest)
          ),
          _).

test(reset_to_given_board, Tiles == [1,2,3, 4,hole,6, 7,5,8]) :-
    Rows = [[1,2,3], [4,hole,6], [7,5,8]],
    typed("Solve. Reset.", move_tiles([board(Rows)]), _),
    tiles(Tiles).

% The board is that of the model in tests/support/tiles_model.py.
test(seed, Tiles == [6,2,4, 5,hole,3, 7,1,8]) :-
    typed("Shuffle.", move_tiles([seed(7)]), _),
    tiles(Tiles).

test(seed_leaves_random_state_alone, Next == Expected) :-
    set_random(seed(1)),
    random(Expected),
    set_random(seed(1)),
    typed("Shuffle.", move_tiles([seed(7)]), _),
    random(Next).

:- end_tests(tiles_entry).
