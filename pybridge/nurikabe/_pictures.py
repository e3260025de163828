"""Draws Nurikabe boards: as SVG like a puzzle book's, and for a terminal.

A board is rows of symbols: WALL, a clue, "." if open, and "+" or "·" for a room.
"""

from collections.abc import Collection
from itertools import groupby

from pybridge.core.svg import INK, group, label, picture

Rows = list[list[str]]
Cells = Collection[tuple[int, int]]

WALL = "█"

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
_KINDS = {WALL: "wall", "+": "room", "·": "room", ".": "open"}


def svg(rows: Rows, lit: Cells, title: str) -> str:
    """The board as an SVG document. A room has a dot while any cell is open."""
    width, height = len(rows[0]) * _CELL, len(rows) * _CELL
    cells = {(x, y): s for y, row in enumerate(rows, 1) for x, s in enumerate(row, 1)}
    walls = [cell for cell, symbol in cells.items() if symbol == WALL]
    lines = [f"M{x} 0v{height}" for x in range(_CELL, width, _CELL)]
    lines += [f"M0 {y}h{width}" for y in range(_CELL, height, _CELL)]
    frame = 'fill="none" stroke-width="3"'
    parts = [
        _squares(lit, 0, f'fill="{_HIGHLIGHT_TINT}"'),
        _squares(walls, 0, f'class="walls" fill="{_WALL}"'),
        f'<path d="{"".join(lines)}" stroke="{_LINE}"/>',
        f'<rect width="{width}" height="{height}" stroke="{INK}" {frame}/>',
        _squares(lit, 3, f'class="highlight" stroke="{_HIGHLIGHT}" {frame}'),
    ]
    unfinished = "." in cells.values()
    for (column, row), symbol in cells.items():
        x, y = (column - 0.5) * _CELL, (row - 0.5) * _CELL
        if symbol not in _KINDS:
            parts.append(label(symbol, x, y, min(20, 46 / len(symbol))))
        elif unfinished and _KINDS[symbol] == "room":
            parts.append(f'<circle cx="{x:g}" cy="{y:g}" r="2.5" fill="{INK}"/>')
    board = group(_MARGIN, _MARGIN, parts)
    return picture(width + 2 * _MARGIN, height + 2 * _MARGIN, [board], title)


def terminal(rows: Rows, lit: Cells, *, colour: bool, numbered: bool) -> str:
    """The board with square cells, two columns each unless a clue needs more.

    Without colour it has a frame, and a highlighted cell is hatched or starred.
    """
    if not colour:
        for x, y in lit:
            symbol = rows[y - 1][x - 1]
            rows[y - 1][x - 1] = "▒" if symbol == WALL else "*" + symbol
    width = max(2, *(len(symbol) for row in rows for symbol in row))
    if colour:
        lines = [_coloured(row, y, width, lit) for y, row in enumerate(rows, 1)]
    else:
        rule = "─" * (width * len(rows[0]))
        inside = ("".join(_padded(symbol, width) for symbol in row) for row in rows)
        lines = [f"┌{rule}┐", *(f"│{row}│" for row in inside), f"└{rule}┘"]
    if numbered:
        lines = _numbered(lines, len(rows[0]), width, frame=int(not colour))
    return "\n".join(lines)


def _numbered(lines: list[str], columns: int, width: int, frame: int) -> list[str]:
    """Add row and column numbers. A column's digits stand one below another."""
    height = len(lines) - 2 * frame
    margin, digits = len(str(height)), len(str(columns))
    numbers = [str(x).rjust(digits) for x in range(1, columns + 1)]
    heading = [
        " " * (margin + 1 + frame) + "".join(n[place].rjust(width) for n in numbers)
        for place in range(digits)
    ]
    labels = [*[""] * frame, *range(1, height + 1), *[""] * frame]
    body = (f"{y:>{margin}} {line}" for y, line in zip(labels, lines, strict=True))
    return [*heading, *body]


def _squares(cells: Cells, inset: int, style: str) -> str:
    """One path for all the cells: separate squares would show seams."""
    side = _CELL - 2 * inset
    outlines = (
        f"M{(x - 1) * _CELL + inset} {(y - 1) * _CELL + inset}h{side}v{side}h-{side}z"
        for x, y in sorted(cells)
    )
    return f'<path d="{"".join(outlines)}" {style}/>' if cells else ""


def _padded(symbol: str, width: int) -> str:
    return symbol * width if symbol in "█▒" else symbol.rjust(width)


def _coloured(row: list[str], y: int, width: int, lit: Cells) -> str:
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
