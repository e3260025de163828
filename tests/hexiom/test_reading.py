"""Level files and solver(...) terms."""

import contextlib
import random

import pytest
from support import hexiom_model as model

from pybridge import InputError, hexiom
from pybridge.hexiom import entries

_ = None
LEVEL = "2\n  1+.\n . 1+2\n  . .\n"
TERM = """\
solver(0,2,1,0,0,0,0, 5,5,
       [[7,7,7,7,7],
         [7,_,7,7,7],
        [7,_,_,2,7],
         [7,_,_,7,7],
        [7,7,7,7,7]]).
"""
GRID = [[7] * 5, [7, _, 7, 7, 7], [7, _, _, 2, 7], [7, _, _, 7, 7], [7] * 5]
PUZZLE = hexiom.Puzzle([0, 2, 1, 0, 0, 0, 0], GRID)


@pytest.mark.parametrize(
    "text",
    [
        LEVEL,
        LEVEL.replace("\n", "  \r\n") + "   \r\n",
        LEVEL.replace("\n", "\n\n"),
        LEVEL.replace(" ", "\t"),
        LEVEL.replace(" ", "\N{NO-BREAK SPACE}"),
        LEVEL.replace("1", "\N{FULLWIDTH DIGIT ONE}"),
        LEVEL.replace("+2", "+2  # a lock"),
        LEVEL.removeprefix("2\n"),
        "\ufeff% for solver(...)\nLevel 7\n" + LEVEL,
        TERM,
        TERM.rstrip(".\n"),
        "# a note\n/* 100% */\n?- " + TERM.replace("_", "X", 1),
        f"P = {GRID}, solver(0,2,1,0,0,0,0,5,5,P), maplist(writeln, P).".replace(
            "None", "X", 1
        ).replace("None", "_"),
        ":- use_module(hexiom).\ntest :- " + TERM,
        f"P = {GRID}, solver(0,2,1,0,0,0,0,5,5,P), print_hexiom(P).".replace(
            "None", "_"
        ),
    ],
)
def test_spellings_of_one_puzzle(text):
    assert hexiom.parse(text) == PUZZLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "level.txt"
    path.write_text("% Rätsel\n" + LEVEL, encoding=encoding)
    assert hexiom.read(path) == PUZZLE


def test_a_terms_own_stagger_wins():
    assert hexiom.parse(TERM, stagger="odd").stagger == "odd"
    with_option = TERM.replace("]]).", "]], [stagger(odd)]).")
    assert hexiom.parse(with_option).stagger == "odd"


@pytest.mark.parametrize("stagger", ["even", "odd"])
@pytest.mark.parametrize("edge", [2, 3, 4, 5])
def test_a_printed_solution_reads_back_as_its_puzzle(edge, stagger):
    outline = model.hexagon(edge, stagger)
    counts, grid = model.planted(random.Random(edge), outline, stagger, 0.6, 0.3)
    solution = hexiom.solve(counts, grid, stagger=stagger)
    assert hexiom.parse(str(solution), stagger=stagger) == solution.puzzle


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("", 1, "empty"),
        ("just words\n", 1, "found no Hexiom level"),
        ("0\n", 1, "an edge must be from 1 to 31"),
        ("32\n", 1, "an edge must be from 1 to 31"),
        (LEVEL.replace(" . 1", " 1"), 3, "needs 3 cells, but has 2"),
        (LEVEL.replace("+2", "+7"), 3, "'\\+7' is not a cell"),
        (LEVEL.replace("+2", "+"), 3, "'\\+' is not a cell"),
        (LEVEL.replace(". .", ".."), 4, "separate the cells"),
        (LEVEL.replace("  . .\n", ""), 3, "needs 3 rows, but has 2"),
        (LEVEL + " . .\n", 5, "ends after 3 rows"),
        (LEVEL.replace(" . 1", "oops\n . 1"), 3, "'oops' is not a cell"),
        ("[[7,_],[_,7]]", 1, "needs its counts"),
        (TERM.replace("5,5", "4,5"), 1, "Xsize is 4, but the rows' length is 5"),
        (TERM.replace("5,5", "5,Y"), 1, "Ysize is Y"),
        (TERM.replace("0,2,1", "2,1"), 1, "10 arguments, not 9"),
        (TERM.replace("0,2,1", "0,-2,1"), 1, "the count of 1s"),
        (TERM.replace("_,2", "_,9"), 4, "the cell at 4,3"),
        (TERM.replace("_,2", "_,two"), 4, "not two"),
        (TERM.replace("_,_,7,7", "_,_,7"), 5, "row 4 has 4 cells"),
        (TERM.replace("_,2", "_ 2"), 4, "syntax error"),
        (TERM.replace("_,_,2", "X,X,2"), 4, "X in two cells"),
        (TERM.replace("]]).", "]], [fast])."), 1, "the options must be"),
        ("dif(X, 1), " + TERM.replace("_", "X", 1), 1, "can only be run in swipl"),
        ("X + 1 > 2, " + TERM.replace("_", "X", 1), 1, "can only be run in swipl"),
        ("all_distinct([X, 1]), " + TERM.replace("_", "X", 1), 1, "run in swipl"),
        ("P = [[_]], solver(1,0,0,0,0,0,0, 1,1, P), P = [[7]]", 1, "run in swipl"),
        ("R = [_,_], solver(0,0,0,0,0,0,0, 2,2, [R,R])", 1, "_ in two cells"),
    ],
)
def test_a_bad_text_gets_its_line_and_cause(text, line, message):
    with pytest.raises(InputError, match=message) as caught:
        hexiom.parse(text)
    assert caught.value.line == line


@pytest.mark.parametrize("good", [LEVEL, TERM])
def test_a_broken_entry_spares_the_others(good):
    found = entries(good + good.replace("+2", "+9").replace(",2,7", ",9,7") + good, "f")
    assert [entry.puzzle for entry in found] == [PUZZLE, None, PUZZLE]
    assert found[1].error.source == "f"
    assert len({entry.label for entry in found}) == 3


def test_several_puzzles_need_read_all(tmp_path):
    path = tmp_path / "levels.txt"
    path.write_text(LEVEL * 2)
    assert hexiom.read_all(path) == [PUZZLE, PUZZLE]
    with pytest.raises(InputError, match="expected one puzzle but found 2"):
        hexiom.read(path)


def test_damaged_text_gives_a_puzzle_or_our_error():
    rng = random.Random(6)
    survivors = 0
    for _turn in range(3000):
        text = list(rng.choice([LEVEL, TERM]))
        for _edit in range(rng.randint(1, 4)):
            place = rng.randrange(len(text))
            text[place] = rng.choice(["", *"0127+._,[]()%'X \n²-", text[place] * 2])
        with contextlib.suppress(InputError):
            survivors += isinstance(hexiom.parse("".join(text)), hexiom.Puzzle)
    assert 0 < survivors < 3000
