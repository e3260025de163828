"""A board as a value, and the ways in which people write one."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from pybridge.core import InputError, as_integer, as_list, clean, counted, shown
from pybridge.tiles import _pictures

BoardLike = str | Iterable[int | str | None] | Iterable[Iterable[int | str | None]]

_HOLE_WORDS = ("hole", "_", ".", "-", "x")
_WORD = re.compile(r"\b(?!hole\b)[^\W\d_]{2}", re.I)
_POINT = r"(?<=\d)\.0+"
_CELL_IN_TEXT = re.compile(r"""[^\W\d_]+|[^\s,;|()\[\]"']""")


class Board(tuple[tuple[int, ...], ...]):
    """A tuple of three rows of three tiles, with 0 for the hole.

    It is made from three rows, from nine tiles, or from text such as
    ``"1 2 3 / 4 5 6 / 7 8 hole"``. The hole may also be None or ``_``.
    """

    __slots__ = ()

    def __new__(cls, tiles: BoardLike = "123 456 780") -> Board:
        cells = [_tile(cell) for cell in _cells(tiles)]
        for tile in cells:
            if cells.count(tile) > 1:
                name = f"tile {tile}" if tile else "the hole"
                raise InputError(f"{name} is on the board more than once")
        return super().__new__(cls, (tuple(cells[i : i + 3]) for i in (0, 3, 6)))

    def __repr__(self) -> str:
        return f"Board({tuple(self)})"

    def __str__(self) -> str:
        return _pictures.terminal(self, colour=False)

    def _repr_svg_(self) -> str:
        return _pictures.svg(self)


def digits(board: Board) -> str:
    """The board as it crosses to Prolog."""
    return "".join(str(tile) for row in board for tile in row)


def _cells(tiles: object) -> list[Any]:
    """The nine cells in reading order. Ten show that there are too many."""
    items: list[Any] = (
        _rows_of_text(tiles) if isinstance(tiles, str) else as_list(tiles, 10)
    )
    if len(items) == 1 and isinstance(tiles, str):
        items = items[0]
    elif len(items) == 3 and all(isinstance(row, Iterable) for row in items):
        rows = [
            _cells_of_text(r) if isinstance(r, str) else as_list(r, 10) for r in items
        ]
        for number, row in enumerate(rows, 1):
            if len(row) != 3:
                size = counted(len(row), "tile")
                raise InputError(f"row {number} of the board has {size}, not 3")
        items = [cell for row in rows for cell in row]
    if len(items) != 9:
        raise InputError(f"a board is three rows of three tiles, not {shown(tiles)}")
    return items


def _rows_of_text(text: str) -> list[list[str]]:
    # The frame that str() draws is taken off, and its empty cell is the hole.
    text = re.sub(r"\+(-+\+)+", "", clean(text))
    text = re.sub(r"(?<=\|) +(?=\|)", "_", text)
    # Nine different tiles must be left, so dropping a title cannot misread a board.
    lines = [line for line in text.split("\n") if _CELL_IN_TEXT.search(line)]
    lines = [line for line in lines if line.lstrip()[0] not in "%#`"]
    titles = len(list(takewhile(_WORD.search, lines)))
    if len(lines) - titles in (1, 3):
        del lines[:titles]
    if len(re.findall(_POINT, text)) >= 8:  # As a spreadsheet may write every tile.
        lines = [re.sub(_POINT, "", line) for line in lines]
    lines = [row for line in lines for row in line.split("/")]
    table = [re.split(r"[,;\t]", line) for line in lines]
    if len(table) == 3 and len(set(map(len, table))) == 1 and len(table[0]) > 3:
        columns = [c for c in zip(*table, strict=True) if "".join(c).strip(' "')]
        lines = list(map(",".join, zip(*columns, strict=True)))
    return [row for row in map(_cells_of_text, lines) if row]


def _cells_of_text(text: str) -> list[str]:
    cells, fields = _CELL_IN_TEXT.findall(text), re.split(r"[,;\t]", text)
    if len(cells) == 2 and len(fields) == 3:  # A spreadsheet leaves the hole empty.
        return [field.strip(' "') or "_" for field in fields]
    return cells


def _tile(cell: Any) -> int:
    if cell is None or (isinstance(cell, str) and cell.lower() in _HOLE_WORDS):
        return 0
    is_digits = isinstance(cell, str) and re.fullmatch(r"\s*\d{1,9}\s*", cell)
    number = int(cell) if is_digits else as_integer(cell)
    if number is None or not 0 <= number <= 8:
        raise InputError(f"{shown(cell)} is not a tile: use 1 to 8, and 0 for the hole")
    return number
