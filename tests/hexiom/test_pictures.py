"""Boards as text, in colour, as SVG and as JSON."""

import json
import math
import re
from xml.etree import ElementTree

import pytest
from support.command import pybridge

from pybridge import InputError, hexiom
from pybridge.hexiom import terminal

LEVEL = "2\n +1+.\n . 1 2\n  . .\n"
PUZZLE = hexiom.parse(LEVEL)
SOLUTION = hexiom.Solution(
    PUZZLE, [[7] * 5, [7, 1, 7, 7, 7], [7, 7, 2, 1, 7], [7] * 5, [7] * 5]
)


def groups(board, kind):
    return ElementTree.fromstring(board._repr_svg_()).findall(f".//*[@class='{kind}']")


def test_text():
    assert str(SOLUTION) == "+1+.\n. 2 1\n . ."
    assert str(PUZZLE) == "+1+.\n_ _ _\n _ _\ncounts: 0 2 1 0 0 0 0"


def test_another_outline_shows_as_a_staggered_rectangle():
    solution = hexiom.solve([0, 0, 3, 0, 0, 0, 0], [[None, None], [None, 7]])
    assert str(solution) == "2 2\n 2+."


def test_colour_adds_nothing_but_codes():
    plain, coloured = (terminal(SOLUTION, colour=colour) for colour in (False, True))
    assert plain.split("\n") == ["  [1] [.]", " .   2   1", "   .   ."]
    bare = re.sub(r"\x1b\[[\d;]*m", "", coloured)
    assert [line.rstrip() for line in bare.split("\n")] == plain.split("\n")
    assert len(set(re.findall(r"48;5;(\d+)", coloured))) == 3


def test_svg_has_a_colour_for_each_value_and_marks_the_locks():
    tiles = [
        ("".join(g.itertext()), g[0].get("fill")) for g in groups(SOLUTION, "tile")
    ]
    assert [value for value, _ in tiles] == ["1", "2", "1"]
    assert tiles[0][1] == tiles[2][1] != tiles[1][1]
    assert [len(groups(SOLUTION, kind)) for kind in ("space", "lock", "pile")] == [
        4,
        2,
        0,
    ]


def test_svg_cells_form_a_honeycomb():
    cells = groups(SOLUTION, "tile") + groups(SOLUTION, "space")
    moves = (re.findall(r"[\d.]+", cell.get("transform")) for cell in cells)
    centres = [tuple(map(float, move)) for move in moves]
    middle = centres.pop(1)
    assert len({round(math.dist(middle, centre)) for centre in centres}) == 1


def test_a_puzzles_svg_shows_the_tiles_left_to_place():
    piles = [list(group.itertext()) for group in groups(PUZZLE, "pile")]
    assert [(value, count[1:]) for value, count in piles] == [("1", "1"), ("2", "1")]


def test_svg_refuses_anything_else():
    with pytest.raises(InputError, match="expected a Hexiom Puzzle or Solution"):
        hexiom.svg(None)


def test_json_holds_the_arguments_of_the_values():
    done = pybridge("hexiom", "solve", "--all", "--json", "-", stdin=LEVEL)
    (result,) = json.loads(done.stdout)["results"]
    puzzle = hexiom.Puzzle(**result["puzzle"])
    assert SOLUTION in [hexiom.Solution(puzzle, **s) for s in result["solutions"]]
