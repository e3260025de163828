"""Boards as SVG and on a terminal."""

import re
from xml.etree import ElementTree

import pytest

from pybridge import InputError
from pybridge.core.svg import sheet
from pybridge.nurikabe import Puzzle, Solution, parse, svg, terminal

PUZZLE = Puzzle(3, 2, [(1, 1, 12), (3, 2, None)], walls=[(2, 2)], rooms=[(2, 1)])
SOLUTION = Solution(PUZZLE, [(2, 2), (3, 1)])


def texts(drawing, tag):
    return [
        node.text for node in ElementTree.fromstring(drawing).findall(f".//{{*}}{tag}")
    ]


def squares(drawing, kind):
    path = ElementTree.fromstring(drawing).find(f".//*[@class='{kind}']")
    corners = re.findall(r"M(\d+) (\d+)", path.get("d"))
    return {(int(x) // 32 + 1, int(y) // 32 + 1) for x, y in corners}


def test_svg_shows_clues_walls_marks_and_highlights():
    drawing = svg(PUZZLE, highlight=[(1, 2), [2, 2]])
    assert texts(drawing, "text") == ["12", "?"]
    assert squares(drawing, "walls") == {(2, 2)}
    assert squares(drawing, "highlight") == {(1, 2), (2, 2)}
    assert len(texts(drawing, "circle")) == 1


def test_notebooks_get_a_solution_without_dots():
    assert squares(SOLUTION._repr_svg_(), "walls") == SOLUTION.walls
    assert texts(SOLUTION._repr_svg_(), "circle") == []
    assert PUZZLE._repr_svg_() == svg(PUZZLE)


def test_names_stay_text():
    name = "</title><script>alert('&\")</script>"
    drawing = sheet([(name + "\x01", svg(Puzzle(1, 1, [], name=name)))])
    assert texts(drawing, "script") == []
    assert texts(drawing, "title") == [name]
    assert texts(drawing, "text") == [name + "\ufffd"]


def test_a_sheet_wraps_into_rows():
    drawing = sheet([("", svg(PUZZLE))] * 3, max_width=300)
    moves = [
        g.get("transform") for g in ElementTree.fromstring(drawing).findall("{*}g")
    ]
    assert moves == ["translate(20 20)", "translate(144 20)", "translate(20 112)"]


def test_a_highlight_off_the_board_is_refused():
    with pytest.raises(InputError, match="4,1 is outside"):
        svg(PUZZLE, highlight=[(4, 1)])


def test_terminal_boards_align_two_digit_clues():
    assert terminal(SOLUTION, colour=False).split("\n") == [
        "┌──────┐",
        "│12 ·██│",
        "│ ·██ ?│",
        "└──────┘",
    ]
    coloured = terminal(PUZZLE, colour=True)
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == "12 + .\n .██ ?"
    assert all(line.endswith("\x1b[0m") for line in coloured.split("\n"))


def test_terminal_highlights_show_with_and_without_colour():
    lit = [(2, 1), (2, 2)]
    assert "│12*+ .│\n│ .▒▒ ?│" in terminal(PUZZLE, colour=False, highlight=lit)
    assert terminal(PUZZLE, colour=True, highlight=lit) != terminal(PUZZLE, colour=True)


@pytest.mark.parametrize("clue", [3, 12, 120])
@pytest.mark.parametrize("colour", [False, True])
def test_a_board_copied_from_the_terminal_reads_back(clue, colour):
    solution = Solution(Puzzle(3, 2, [(2, 1, clue)]), [(3, 1), (2, 2), (3, 2)])
    copied = re.sub(r"\x1b\[[\d;]+m", "", terminal(solution, colour=colour)).strip()
    assert parse(copied) == parse(str(solution))
