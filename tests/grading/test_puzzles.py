"""The cases of `grade` pass right programs, and catch each kind of wrong one."""

import functools
from dataclasses import replace
from pathlib import PurePosixPath

import pytest
from support.students import (
    TILES,
    changed,
    confining,
    hexiom_calling,
    hexiom_forgetting,
    nurikabe_calling,
    nurikabe_forgetting,
)

from pybridge import nurikabe, prolog_file
from pybridge.grading._puzzles import Puzzles
from pybridge.grading._sources import with_companions
from pybridge.regression import Runner, judge, run_case

pytestmark = confining


@functools.cache
def puzzles(seed):
    assignment = Puzzles()
    assignment.prepare(seed, True, 60)
    return assignment


def cases(name, seed=1):
    [part] = (part for part in puzzles(seed).parts if part.name == name)
    every = part.made(extra=False) + part.made(extra=True)
    return {case.name.removeprefix("unseen/"): case for case in every}


def judged(part, name, source, main="main.pl"):
    files = {main: source} if isinstance(source, str) else source
    contents = {
        PurePosixPath(n): t.encode() if isinstance(t, str) else t
        for n, t in files.items()
    }
    program = replace(puzzles(1).program, files=contents, paths=(PurePosixPath(main),))
    with Runner(program) as runner:
        _, verdict, faults = judge(cases(part)[name], runner, 60)
    return verdict, "\n".join(map(str, faults))


def faults(part, name, source):
    verdict, text = judged(part, name, source)
    assert verdict == ("fail" if text else "pass"), text
    return text


@pytest.mark.parametrize("part", ["nurikabe", "hexiom"])
def test_the_fast_solver_agrees_with_the_unseen_answers(part):
    every = cases(part).values()
    unseen = [c for c in every if "unseen" in c.name and "-in-a-row" not in c.name]
    assert {run_case(case).verdict for case in unseen} == {"pass"}
    for puzzle in (case.check.puzzle for case in unseen):
        if isinstance(puzzle, nurikabe.Puzzle):
            assert puzzle.width != puzzle.height
        else:
            assert len(puzzle.grid) != len(puzzle.grid[0])


def test_the_seed_decides_the_cases():
    boards = cases("hexiom")
    puzzles.cache_clear()
    assert boards == cases("hexiom") != cases("hexiom", 2)


@pytest.mark.parametrize(
    ("name", "source", "fault"),
    [
        ("2x2-block-bottom-right", nurikabe_forgetting("pool"), "2x2 block"),
        ("walls-meet-at-a-corner", nurikabe_forgetting("split_wall"), "not connected"),
        ("island-too-small", nurikabe_forgetting("wrong_size"), "The island of"),
        ("numbers-connected", nurikabe_forgetting("joined_clues"), "breaks the rules"),
        ("room-without-a-number", nurikabe_forgetting("no_clue"), "has no clue"),
        ("wide", nurikabe_calling("plain(H, W, Clues)"), "raised"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_faulty_nurikabe_solver_fails(name, source, fault):
    assert fault in faults("nurikabe", name, source)


@pytest.mark.parametrize(
    ("name", "excuse"),
    [
        ("no-solution-tile-to-spare", "wrong_count(_, N, Found), _) :- Found < N"),
        ("no-solution-tile-too-high", "wrong_neighbours(_, V, N), _) :- N < V"),
        ("no-solution-tile-too-low", "wrong_neighbours(_, V, N), _) :- N > V"),
        (
            "no-solution-given-tile",
            "wrong_neighbours(X-Y, _, _), P) :- nth1(Y,P,R), nth1(X,R,V), nonvar(V)",
        ),
    ],
)
def test_a_hexiom_solver_that_forgets_a_rule_fails(name, excuse):
    source = hexiom_forgetting(f"excused({excuse}.")
    assert "breaks the rules" in faults("hexiom", name, source)


@pytest.mark.parametrize(
    "leak",
    [
        "forall(member(C, Clues), assert(c(C))), setof(C, c(C), All), plain(W, H, All)",
        "\\+ c(Clues), assertz(c(Clues)), plain(W, H, Clues)",
    ],
)
def test_a_solver_that_leaves_facts_behind_fails(leak):
    source = nurikabe_calling(leak, ":- dynamic c/1.")
    assert faults("nurikabe", "wide", source) == ""
    assert "leave facts behind" in faults("nurikabe", "calls-in-a-row", source)


def test_a_hexiom_solver_that_swaps_the_sizes_fails():
    assert faults("hexiom", "tall", hexiom_calling("call(Plain, H, W, Grid)"))


WHICH = 'format("At (~d, ~d) you find number ~d~n", [X, Y, Number])'
WHERE = 'format("Look in column ~d and row ~d of the 3 by 3.~n", [X, Y])'
READ = "sentence(Codes),\n    atom"


@pytest.mark.parametrize(
    "changes",
    [
        (WHICH, "(Number = 0 -> writeln(blank) ; writeln(Number))"),
        (WHICH, "(Number = 0 -> writeln(X/Y is empty) ; writeln(Number at X/Y))"),
        (WHICH, "(Number = 0 -> writeln(9) ; writeln(Number))"),
        (WHERE, 'holds(X-Y, N), format("Tile ~d~nRow: ~d~nColumn: ~d~n", [N, Y, X])'),
        (WHERE, 'format("y=~d x=~d~n", [Y, X])'),
        ("Next is Turn", "status, Next is Turn"),
        ("play(1)", "shuffle(99), play(1)"),
        ("    play(Next).", "    true."),
        ("downcase_atom(Text, Lower)", "Lower = Text"),
        (READ, "read_line_to_codes(user_input, Codes), atom"),
        (READ, "readln(Ws), atomic_list_concat(Ws, ' ', A), name(A, Codes), atom"),
        ("get_code(Code)", "get0(Code)", "% end", ":- initialization(move_tiles)."),
    ],
    ids=lambda changes: changes[1][:30],
)
def test_habits_of_a_correct_tiles_program(changes):
    source = changed(":- op(700, xfx, at).\n" + TILES + "% end", *changes)
    assert (
        faults("tiles", "where-is" if WHERE in changes else "the-tile-above", source)
        == ""
    )


@pytest.mark.parametrize("name", ["the-edges", "deep-references", "shuffle-number"])
def test_a_correct_tiles_program_passes_the_searching_dialogues(name):
    assert faults("tiles", name, TILES) == ""


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("where-is", '3 by 3.~n", [X, Y]', '3 by 3.~n", [Y, X]'),
        ("move-direction", "way(up, 0-(-1))", "way(up, 0-1)"),
        ("push", "[move] | [push]", "[move]"),
        ("slide-two-tiles", ";   slide(at(Next), Way)", ";   fail"),
        ("impossible-moves", "slide(Tile, Way)) -->", "slide(Tile, _)) -->"),
        ("shuffle", "shuffle(50)", "shuffle(1)"),
        ("shuffle-number", "command(shuffle(Count))", "command(shuffle(50))"),
        ("print-status", '~n", Board)', '~n", [1,2,3,4,5,6,7,8,0])'),
        ("the-tile-at", "( [position] | [] ), ", ""),
        ("the-hole", " | [the, empty, spot]", ""),
        ("nested-references", "side(Word), tile(Tile)", "side(Word), [Tile]"),
        ("where-is", WHERE, 'format("~d,~d~n", [Y, X])'),
        ("where-is", WHERE, 'format("Row: ~d~nColumn: ~d~n", [X, Y])'),
        ("the-edges", "X is X0 + Right", "X is (X0 + Right - 1) mod 3 + 1"),
        (
            "the-edges",
            "step(Way) :-",
            "step(0-1) :- holds(_-1, 0), lose.\nstep(Way) :-",
        ),
        ("deep-references", "tile(Tile), { way", "tile(Tile), { shallow(Tile), way"),
        (
            "shuffle-number",
            "shuffle(Count) :-",
            "shuffle(2) :- shuffle(50).\nshuffle(Count) :-",
        ),
        ("shuffle-number", "between(1, Count, _)", "(between(1, Count, N), N < 5)"),
        ("if-then-else", "Then ; Else))", "Then ; true))"),
        ("repeat-while", "->  while(Test, Goal)", "->  true"),
    ],
)
def test_a_faulty_tiles_program_fails(name, old, new):
    helpers = """
shallow(Tile) :- Tile \\= beside(_, beside(_, _)).
lose :- retract(board(Old)), select(1, Old, 0, New), assertz(board(New)).
"""
    found = faults("tiles", name, changed(TILES + helpers, old, new))
    assert found


def test_a_reply_without_numbers_is_shown_to_the_teacher():
    source = changed(TILES, WHICH, "Code is 0'a + Number, put(Code), nl")
    verdict, text = judged("tiles", "which-tile", source)
    assert verdict == "unclear" and "> Which tile is at 1,1 ?\nc\n" in text


def test_our_own_game_passes():
    files = {str(n): text for n, text in with_companions(prolog_file("tiles")).items()}
    assert judged("tiles", "deep-references", files, "tiles.pl") == ("pass", "")
