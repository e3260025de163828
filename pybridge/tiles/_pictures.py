"""A board drawn as SVG and for a terminal. A tile at home is green."""

from collections.abc import Sequence

from pybridge.core.svg import label, picture

Rows = Sequence[Sequence[int]]

_TILE = 56
_GAP = 6
_TRAY = "#3b4252"
_HOME, _AWAY = "#a8d8a8", "#f5d487"
_ANSI_HOME, _ANSI_AWAY = "38;5;16;48;5;151", "38;5;16;48;5;222"
_ANSI_HOLE = "48;5;238"


def svg(board: Rows) -> str:
    """The board as a whole SVG document."""
    side = 3 * _TILE + 4 * _GAP
    parts = [f'<rect width="{side}" height="{side}" rx="10" fill="{_TRAY}"/>']
    for y, row in enumerate(board):
        parts += (_svg_tile(tile, x, y) for x, tile in enumerate(row) if tile)
    rows = (" ".join(str(tile or "hole") for tile in row) for row in board)
    return picture(side, side, parts, " / ".join(rows))


def terminal(board: Rows, *, colour: bool) -> str:
    """The board as lines of text, square when a character is twice as high as wide."""
    if not colour:
        rule = "+---+---+---+"
        rows = ("".join(f"| {tile or ' '} " for tile in row) for row in board)
        return rule + "".join(f"\n{row}|\n{rule}" for row in rows)
    return "\n\n".join(_coloured_row(row, y) for y, row in enumerate(board))


def _at_home(tile: int, x: int, y: int) -> bool:
    return tile == 3 * y + x + 1


def _svg_tile(tile: int, x: int, y: int) -> str:
    left, top = (_GAP + place * (_TILE + _GAP) for place in (x, y))
    fill = _HOME if _at_home(tile, x, y) else _AWAY
    size = f'width="{_TILE}" height="{_TILE}" rx="6"'
    number = label(tile, left + _TILE / 2, top + _TILE / 2, 28, weight=700)
    return f'<rect x="{left}" y="{top}" {size} fill="{fill}"/>{number}'


def _coloured_row(row: Sequence[int], y: int) -> str:
    def cell(tile: int, x: int, *, middle: bool) -> str:
        style = _ANSI_HOME if _at_home(tile, x, y) else _ANSI_AWAY
        face = str(tile) if tile and middle else ""
        return f"\x1b[1;{style if tile else _ANSI_HOLE}m{face:^7}\x1b[0m"

    return "\n".join(
        "  ".join(cell(tile, x, middle=middle) for x, tile in enumerate(row))
        for middle in (False, True, False)
    )
