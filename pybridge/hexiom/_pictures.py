"""Draws Hexiom boards: as SVG hexagons, and for a terminal."""

import math
import reprlib
from collections import Counter

from pybridge.core import InputError
from pybridge.core.svg import INK, PAPER, Markup, element, label, number, picture
from pybridge.hexiom._geometry import EMPTY, outline
from pybridge.hexiom._puzzle import Puzzle, Solution, symbol

_RADIUS = 24
_HALF_WIDTH = _RADIUS * math.sqrt(3) / 2
_MARGIN = 6
_TRAY_RADIUS = 13
_TRAY_STEP = 36
_TRAY_HEIGHT = 54

# By value, from cool to warm. All are light enough for dark digits.
_FILLS = ("#d5c2f5", "#9cc3f7", "#86dbd9", "#a5dd8f", "#f7e070", "#f9b36b", "#f58f8f")
_HOLE = "#f1f3f6"
_LOCKED_HOLE = "#c6cbd4"
_LINE = "#c0c5ce"

# The nearest of a terminal's 256 colours, and then the one for a hole. Each
# cell sets both ink and paper, to look the same on a dark and a light screen.
_PAPERS = (183, 111, 116, 150, 221, 215, 210, 254)


def svg(board: Puzzle | Solution) -> str:
    """The board as an SVG document, with a colour for each value.

    A given cell has a padlock. Below a puzzle are the tiles left to place.
    """
    puzzle = _puzzle_of(board)
    rows = outline(puzzle.grid, puzzle.stagger)
    tray = _unplaced(puzzle) if board is puzzle else []
    board_width = (max(row[-1].column for row in rows) + 2) * _HALF_WIDTH
    width = max(board_width, len(tray) * _TRAY_STEP) + 2 * _MARGIN
    height = (1.5 * len(rows) + 0.5) * _RADIUS + 2 * _MARGIN
    parts = [
        _cell(
            (width - board_width) / 2 + (column + 1) * _HALF_WIDTH,
            _MARGIN + (1.5 * line + 1) * _RADIUS,
            board.grid[y][x],
            locked=puzzle.grid[y][x] is not None,
        )
        for line, row in enumerate(rows)
        for x, y, column in row
    ]
    for slot, (value, count) in enumerate(tray):
        middle = width / 2 + (slot - (len(tray) - 1) / 2) * _TRAY_STEP
        parts.append(_pile(middle, height + _TRAY_RADIUS + 4, value, count))
    title = "Hexiom puzzle" if board is puzzle else "Hexiom solution"
    return str(picture(width, height + _TRAY_HEIGHT * bool(tray), *parts, title=title))


def terminal(board: Puzzle | Solution, *, colour: bool) -> str:
    """The board with four columns to a cell, and the given cells in brackets."""
    puzzle = _puzzle_of(board)
    lines = []
    for row in outline(puzzle.grid, puzzle.stagger):
        cells = []
        for x, y, _ in row:
            value = board.grid[y][x]
            text = ("[{}]", " {} ")[puzzle.grid[y][x] is None].format(symbol(value))
            if colour:
                paper = _PAPERS[EMPTY if value is None else value]
                text = f"\x1b[38;5;16;48;5;{paper}m{text}\x1b[0m"
            cells.append(text)
        lines.append(("  " * row[0].column + " ".join(cells)).rstrip())
    return "\n".join(lines)


def _puzzle_of(board: Puzzle | Solution) -> Puzzle:
    if not isinstance(board, Puzzle | Solution):
        shown = reprlib.repr(board)
        raise InputError(f"expected a Hexiom Puzzle or Solution, not {shown}")
    return board.puzzle if isinstance(board, Solution) else board


def _unplaced(puzzle: Puzzle) -> list[tuple[int, int]]:
    given = Counter(cell for row in puzzle.grid for cell in row)
    left = ((value, count - given[value]) for value, count in enumerate(puzzle.counts))
    return [(value, count) for value, count in left if count > 0]


def _cell(x: float, y: float, value: int | None, *, locked: bool) -> Markup:
    if value is None or value == EMPTY:
        fill = _LOCKED_HOLE if locked else _HOLE
        shape = _hexagon(x, y, _RADIUS - 1.5, fill=fill, stroke=_LINE)
        return element("g", shape, _padlock(x, y) if locked else "", class_="space")
    return element(
        "g",
        _hexagon(
            x,
            y,
            _RADIUS - (2 if locked else 1.5),
            fill=_FILLS[value],
            stroke=INK,
            stroke_width=2.5 if locked else 1,
        ),
        label(str(value), x, y - 4 * locked, 20, fill=INK, font_weight=600),
        _padlock(x, y + 12) if locked else "",
        class_="tile",
    )


def _pile(x: float, y: float, value: int, count: int) -> Markup:
    return element(
        "g",
        _hexagon(x, y, _TRAY_RADIUS, fill=_FILLS[value], stroke=INK),
        label(str(value), x, y, 14, fill=INK, font_weight=600),
        label(f"\N{MULTIPLICATION SIGN}{count}", x, y + 23, 12, fill=INK),
        class_="pile",
    )


def _hexagon(x: float, y: float, radius: float, **style: str | float) -> Markup:
    angles = (turn * math.pi / 3 for turn in range(6))
    corners = (
        f"{number(x + radius * math.sin(angle))},{number(y - radius * math.cos(angle))}"
        for angle in angles
    )
    return element("polygon", points=" ".join(corners), **style)


def _padlock(x: float, y: float) -> Markup:
    return element(
        "g",
        element("path", d="M-2.2 -1v-1.6a2.2 2.2 0 0 1 4.4 0v1.6", fill="none"),
        element("rect", x=-3.2, y=-0.8, width=6.4, height=4.6, rx=0.6, fill=INK),
        element("circle", cy=1.4, r=1, fill=PAPER, stroke="none"),
        transform=f"translate({number(x)} {number(y)})",
        stroke=INK,
        stroke_width=1.2,
        class_="lock",
    )
