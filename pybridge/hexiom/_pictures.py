"""Draws Hexiom boards: as SVG hexagons, and for a terminal.

`given` is the grid of the puzzle, and `grid` the one to draw.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence

from pybridge.core.svg import INK, PAPER, group, label, picture
from pybridge.hexiom._geometry import EMPTY, Grid, outline, symbol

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
_PADLOCK = (
    f'<g class="lock" stroke="{INK}" stroke-width="1.2">'
    '<path d="M-2.2 -1v-1.6a2.2 2.2 0 0 1 4.4 0v1.6" fill="none"/>'
    f'<rect x="-3.2" y="-0.8" width="6.4" height="4.6" rx="0.6" fill="{INK}"/>'
    f'<circle cy="1.4" r="1" fill="{PAPER}" stroke="none"/></g>'
)

# The nearest of a terminal's 256 colours, and then the one for a hole. Each
# cell sets both ink and paper, to look the same on a dark and a light screen.
_PAPERS = (183, 111, 116, 150, 221, 215, 210, 254)


def svg(
    given: Grid, grid: Grid, stagger: str, counts: Sequence[int], title: str
) -> str:
    """The board as an SVG document, over what is left of `counts` to place."""
    rows = outline(given, stagger)
    tray = _unplaced(given, counts)
    board_width = (max(row[-1].column for row in rows) + 2) * _HALF_WIDTH
    width = max(board_width, len(tray) * _TRAY_STEP) + 2 * _MARGIN
    height = (1.5 * len(rows) + 0.5) * _RADIUS + 2 * _MARGIN
    parts = [
        _cell(
            (width - board_width) / 2 + (column + 1) * _HALF_WIDTH,
            _MARGIN + (1.5 * line + 1) * _RADIUS,
            grid[y][x],
            locked=given[y][x] is not None,
        )
        for line, row in enumerate(rows)
        for x, y, column in row
    ]
    for slot, (value, count) in enumerate(tray):
        middle = width / 2 + (slot - (len(tray) - 1) / 2) * _TRAY_STEP
        parts.append(_pile(middle, height + _TRAY_RADIUS + 4, value, count))
    return picture(width, height + _TRAY_HEIGHT * bool(tray), parts, title)


def terminal(
    given: Grid, grid: Grid, stagger: str, marked: Collection[object], *, colour: bool
) -> str:
    """The board with four columns to a cell, and the given cells in brackets."""
    lines = []
    for row in outline(given, stagger):
        cells = []
        for x, y, _ in row:
            value = grid[y][x]
            frame = ("[{}]", " {} ")[given[y][x] is None]
            text = ("({})" if (x + 1, y + 1) in marked else frame).format(symbol(value))
            if colour:
                paper = _PAPERS[EMPTY if value is None else value]
                text = f"\x1b[38;5;16;48;5;{paper}m{text}\x1b[0m"
            cells.append(text)
        lines.append(("  " * row[0].column + " ".join(cells)).rstrip())
    return "\n".join(lines)


def _unplaced(given: Grid, counts: Sequence[int]) -> list[tuple[int, int]]:
    placed = Counter(cell for row in given for cell in row)
    left = ((value, count - placed[value]) for value, count in enumerate(counts))
    return [(value, count) for value, count in left if count > 0]


def _cell(x: float, y: float, value: int | None, *, locked: bool) -> str:
    if value is None or value == EMPTY:
        shape = _hexagon(_RADIUS - 1.5, _LOCKED_HOLE if locked else _HOLE, _LINE)
        return group(x, y, [shape, _PADLOCK * locked], "space")
    radius, rim = (_RADIUS - 2, 2.5) if locked else (_RADIUS - 1.5, 1)
    face = [_hexagon(radius, _FILLS[value], INK, rim), label(value, 0, -4 * locked, 20)]
    return group(x, y, [*face, group(0, 12, [_PADLOCK]) * locked], "tile")


def _pile(x: float, y: float, value: int, count: int) -> str:
    face = [_hexagon(_TRAY_RADIUS, _FILLS[value], INK), label(value, 0, 0, 14)]
    times = label(f"\N{MULTIPLICATION SIGN}{count}", 0, 23, 12, weight=400)
    return group(x, y, [*face, times], "pile")


def _hexagon(radius: float, fill: str, line: str, rim: float = 1) -> str:
    angles = (turn * math.pi / 3 for turn in range(6))
    corners = (f"{radius * math.sin(a):.2f},{radius * math.cos(a):.2f}" for a in angles)
    style = f'fill="{fill}" stroke="{line}" stroke-width="{rim}"'
    return f'<polygon points="{" ".join(corners)}" {style}/>'
