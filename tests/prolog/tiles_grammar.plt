:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(plunit)).
:- use_module('../../prolog/tiles/reader').

heard(Mode, Text, Heard) :-
    setup_call_cleanup(open_string(Text, In),
                       read_sentence(In, Mode, Heard),
                       close(In)).

repeated(Count, Piece, Text) :-
    length(Pieces, Count),
    maplist(=(Piece), Pieces),
    atomics_to_string(Pieces, Text).

nested(Depth, Before-Middle-After, Text) :-
    repeated(Depth, Before, Front),
    repeated(Depth, After, Back),
    atomics_to_string([Front, Middle, Back], Text).

reading("Which tile is at 3,1?", locate(at(3-1))).
reading("which tile is at position (3, 1).", locate(at(3-1))).
reading("Where is tile5?", locate(tile(5))).
reading("Where is the empty spot?", locate(tile(hole))).
reading("Shuffle.", shuffle(50)).
reading("SHUFFLE 007", shuffle(7)).
reading("Push left.", fill_hole(left)).
reading("Move 7.", move(tile(7), any)).
reading("\uFF2Dove\u00A0\uFF17\uFF0E", move(tile(7), any)).
reading("Move the tile at 1,1 left.", move(at(1-1), left)).
reading("Move the tile above the tile to the left of 3 up.",
        move(beside(up, beside(left, tile(3))), up)).
reading("Print % all.\n # of it?\r\n status.", status).
reading("If 1 is at 1,1, then undo, else hint.",
        if(is_at(tile(1), 1-1), undo, hint)).
reading("If 1 is at 1,1 then if 2 is not at 1,2 then undo else hint.",
        if(is_at(tile(1), 1-1),
           if(not(is_at(tile(2), 1-2)), undo, hint),
           nothing)).
reading("If 1 is at 1,1 then repeat undo while 2 is at 1,2 else hint.",
        if(is_at(tile(1), 1-1), repeat(undo, is_at(tile(2), 1-2)), hint)).
reading("Repeat if 1 is at 1,1 then undo while the tile at 1,2 is at 1,2.",
        repeat(if(is_at(tile(1), 1-1), undo, nothing), is_at(at(1-2), 1-2))).

stuck("Move 7 Sideways.", 1, "Sideways",
      [word(up), word(down), word(left), word(right), stop]).
stuck("Where\n\nwas 5\n?", 3, "was", [word(is)]).
stuck("Move the tile to the top of 3.", 1, "top", [word(left), word(right)]).
stuck("Which tile is at 1 1?", 1, "1", [word(',')]).
stuck("Shuffle -3.", 1, "-", [number(_), stop]).
stuck("Shuffle 2.5.", 1, ".5", [stop]).
stuck("If 1 is at 1,1, undo.", 1, "undo", [word(then)]).
stuck("Repeat undo\n\n", 1, "", [word(while)]).

shape("if 1 is at 1,1 then "-"undo"-"").
shape("if 1 is at 1,1 then "-"move 7 up"-" else move 7 up").
shape("if 1 is at 1,1 then shuffle 1 else "-"undo"-"").
shape("repeat "-"move 7"-" while 1 is not at 1,1").

inferences(Depth, Shape, End, Count) :-
    nested(Depth, Shape, Start),
    string_concat(Start, End, Text),
    statistics(inferences, Before),
    heard(script, Text, _),
    statistics(inferences, After),
    Count is After - Before.

:- begin_tests(tiles_grammar).

test(reading, [forall(reading(Text, Command)), Heard == command(Command)]) :-
    heard(script, Text, Heard).

test(stuck, [forall(stuck(Text, Line, Word, Wanted)),
             Found =@= Line-Word-Wanted]) :-
    heard(script, Text, misread(At, stuck(_, token(_, Spelling, _), Could))),
    Found = At-Spelling-Could.

test(script_reads_on, Heard == command(move(tile(7), right))) :-
    heard(script, "Move 7\nright.", Heard).

test(enter_ends_a_whole_sentence, Heard == command(move(tile(7), any))) :-
    heard(terminal, "Move 7\nright.", Heard).

test(enter_does_not_end_half_a_sentence, Heard == command(status)) :-
    heard(terminal, "Print\nstatus\n", Heard).

test(enter_ends_a_hopeless_sentence, Line == 1) :-
    heard(terminal, "Print it\nstatus\n", misread(Line, _)).

test(unfinished, Heard == unfinished(2)) :-
    heard(terminal, "  Move the\n", Heard).

test(deepest, [forall(shape(Shape)), Kind-Refused == command-too_deep]) :-
    nested(1000, Shape, Deepest),
    heard(script, Deepest, Heard),
    functor(Heard, Kind, _),
    nested(1001, Shape, Deeper),
    heard(script, Deeper, misread(_, Refused)).

test(longest, Heard-Refused == command(status)-misread(1, too_long)) :-
    repeated(99_988, " ", Gap),
    atomics_to_string(["Print", Gap, "status."], Longest),
    heard(script, Longest, Heard),
    atomics_to_string(["Print ", Gap, "status."], Longer),
    heard(script, Longer, Refused).

test(linear, [forall((shape(Shape), member(End, [".", " oops."]))),
              true(Long < 11 * Short)]) :-
    inferences(100, Shape, End, Short),
    inferences(1000, Shape, End, Long).

:- end_tests(tiles_grammar).
