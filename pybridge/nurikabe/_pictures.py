"""Draws Nurikabe boards: as SVG like a puzzle book's, and for a terminal."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby

from pybridge.core.svg import INK, PAPER, Markup, element, label, picture
from pybridge.nurikabe._puzzle import (
    Cell,
    Puzzle,
    Solution,
    as_puzzle,
    checked_cells,
    symbols,
)

_CELL = 32
_MARGIN = 4
_WALL = "#2b3140"
_LINE = "#9aa1ad"
_HIGHLIGHT = "#f59e0b"
_HIGHLIGHT_TINT = "#fde9b8"

# Foreground and background among a terminal's 256 colours. Each cell sets
# both, so that the board looks the same on a dark and on a light screen.
_COLOURS = {"wall": (24, 24), "room": (244, 231), "clue": (16, 231), "open": (244, 252)}
_LIT_COLOURS = {
    "wall": (166, 166),
    "room": (16, 222),
    "clue": (16, 222),
    "open": (16, 214),
}
_KINDS = {"█": "wall", "+": "room", "·": "room", ".": "open"}


def svg(board: Puzzle | Solution, *, highlight: Iterable[Sequence[int]] = ()) -> str:
    """The board as an SVG document, with the `highlight` cells picked out.

    Walls are shaded. On a part-solved board, a dot marks a known room.
    """
    puzzle = as_puzzle(board)
    width, height = puzzle.width * _CELL, puzzle.height * _CELL
    lit = _on_board(highlight, puzzle)
    finished = len(puzzle.clues) + len(puzzle.walls) + len(puzzle.rooms) == (
        puzzle.width * puzzle.height
    )
    lines = [f"M{x} 0v{height}" for x in range(_CELL, width, _CELL)]
    lines += [f"M0 {y}h{width}" for y in range(_CELL, height, _CELL)]
    drawing = element(
        "g",
        element("rect", width=width, height=height, fill=PAPER),
        _squares(lit, 0, fill=_HIGHLIGHT_TINT),
        _squares(puzzle.walls, 0, fill=_WALL, class_="walls"),
        element("path", d="".join(lines), stroke=_LINE, stroke_width=1),
        element(
            "rect", width=width, height=height, fill="none", stroke=INK, stroke_width=3
        ),
        _squares(
            lit, 3, fill="none", stroke=_HIGHLIGHT, stroke_width=3, class_="highlight"
        ),
        *(_dot(cell) for cell in ([] if finished else sorted(puzzle.rooms))),
        *(_number(x, y, str(size or "?")) for x, y, size in puzzle.clues),
        transform=f"translate({_MARGIN} {_MARGIN})",
    )
    title = puzzle.name or f"Nurikabe, {puzzle.width}x{puzzle.height}"
    return str(picture(width + 2 * _MARGIN, height + 2 * _MARGIN, drawing, title=title))


def terminal(
    board: Puzzle | Solution, *, colour: bool, highlight: Iterable[Sequence[int]] = ()
) -> str:
    """The board with square cells, two columns each unless a clue needs more.

    Without colour it has a frame, and a highlighted cell is hatched or starred.
    """
    solved = isinstance(board, Solution)
    rows = symbols(board, blank=".", wall="█", room="·" if solved else "+")
    lit = _on_board(highlight, board.puzzle if isinstance(board, Solution) else board)
    if not colour:
        for x, y in lit:
            symbol = rows[y - 1][x - 1]
            rows[y - 1][x - 1] = "▒" if symbol == "█" else "*" + symbol
    width = max(2, *(len(symbol) for row in rows for symbol in row))
    if colour:
        return "\n".join(_coloured(row, y, width, lit) for y, row in enumerate(rows, 1))
    rule = "─" * (width * len(rows[0]))
    inside = ("".join(_padded(symbol, width) for symbol in row) for row in rows)
    return "\n".join([f"┌{rule}┐", *(f"│{row}│" for row in inside), f"└{rule}┘"])


def _on_board(cells: Iterable[Sequence[int]], puzzle: Puzzle) -> frozenset[Cell]:
    return checked_cells(cells, "highlighted cell", (puzzle.width, puzzle.height))


def _squares(cells: frozenset[Cell], inset: int, **style: str | float) -> Markup:
    """One path for all the cells: separate squares would show seams."""
    side = _CELL - 2 * inset
    outlines = (
        f"M{(x - 1) * _CELL + inset} {(y - 1) * _CELL + inset}h{side}v{side}h-{side}z"
        for x, y in sorted(cells)
    )
    return element("path", d="".join(outlines), **style) if cells else Markup()


def _dot(cell: Cell) -> Markup:
    x, y = cell
    return element(
        "circle", cx=(x - 0.5) * _CELL, cy=(y - 0.5) * _CELL, r=2.5, fill=INK
    )


def _number(x: int, y: int, text: str) -> Markup:
    size = min(20, 46 / len(text))
    return label(
        text, (x - 0.5) * _CELL, (y - 0.5) * _CELL, size, fill=INK, font_weight=600
    )


def _padded(symbol: str, width: int) -> str:
    return symbol * width if symbol in "█▒" else symbol.rjust(width)


def _coloured(row: list[str], y: int, width: int, lit: frozenset[Cell]) -> str:
    def code(place: tuple[int, str]) -> str:
        x, symbol = place
        kind = _KINDS.get(symbol, "clue")
        ink, paper = (_LIT_COLOURS if (x, y) in lit else _COLOURS)[kind]
        return f"\x1b[{int(kind == 'clue') or 22};38;5;{ink};48;5;{paper}m"

    runs = groupby(enumerate(row, 1), code)
    texts = (
        c + "".join(_padded(symbol, width) for _, symbol in run) for c, run in runs
    )
    return "".join(texts) + "\x1b[0m"
