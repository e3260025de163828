"""What the symbols in a grid mean, however its cells were separated."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pybridge.core import InputError
from pybridge.nurikabe._forms.found import at_line, quoted
from pybridge.nurikabe._puzzle import Cell, Puzzle, board_size

BLANKS = frozenset(
    [*".-_0·・□", "..", "--", "__", "00", "0.0", "NA", "NaN", "nan", "None", "null"]
)
WALLS = frozenset("Xx#■")
ROOM = "+"
BACKTICK = "`"
UNKNOWN = "?"
SYMBOLS = BLANKS | WALLS | {ROOM, BACKTICK, UNKNOWN, ""}

# Spreadsheets and data frames with gaps save 2 as 2.0.
_NUMBER = re.compile(r"(?=0*[1-9])([0-9]{1,30})(?:\.0+)?")


class Row(NamedTuple):
    """One row of a grid, and the line that it stands on."""

    line: int
    cells: list[str]


def clue_size(cell: str) -> int | None:
    """The number in a cell, if it holds one."""
    found = _NUMBER.fullmatch(cell)
    return int(found[1]) if found else None


def is_cell(text: str) -> bool:
    return text in SYMBOLS or clue_size(text) is not None


def to_puzzle(rows: Sequence[Row]) -> Puzzle:
    """The puzzle that the rows spell."""
    with at_line(rows[0].line):
        board_size(max(len(row.cells) for row in rows), len(rows))
    clues: list[tuple[int, int, int | None]] = []
    places: dict[str, list[Cell]] = {symbol: [] for symbol in SYMBOLS}
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row.cells, 1):
            if cell in places:
                places[cell].append((x, y))
            elif size := clue_size(cell):
                clues.append((x, y, size))
            else:
                raise InputError(_not_a_cell(cell, x, y), line=row.line)
    require_rectangle(rows)
    _require_one_blank(rows, places)
    clues += [(x, y, None) for x, y in places[UNKNOWN]]
    walls = [cell for symbol in WALLS for cell in places[symbol]]
    rooms = places[ROOM] + (places[BACKTICK] if walls else [])
    return Puzzle(len(rows[0].cells), len(rows), clues, walls, rooms)


def usual_width(rows: Sequence[Row]) -> int:
    """The most common length of a row."""
    widths = [len(row.cells) for row in rows]
    return max(dict.fromkeys(widths), key=widths.count)


def require_rectangle(rows: Sequence[Row]) -> None:
    width = usual_width(rows)
    model = next(y for y, row in enumerate(rows, 1) if len(row.cells) == width)
    for y, (line, cells) in enumerate(rows, 1):
        if len(cells) != width:
            count = f"{len(cells)} cell" + "s" * (len(cells) != 1)
            raise InputError(
                f"row {y} has {count}, but row {model} has {width}", line=line
            )


def refuse_triples(rows: Sequence[Row], form: str) -> None:
    """Refuse a list of coordinates, which would also pass for a grid 3 wide."""
    if not all(
        len(row.cells) == 3 and all(map(str.isdigit, row.cells)) for row in rows
    ):
        return
    numbered = [[cell not in BLANKS for cell in row.cells] for row in rows]
    lines = [*numbered, *zip(*numbered, strict=True)]
    touching = any(a and b for line in lines for a, b in pairwise(line))
    if touching and any(map(all, lines[len(rows) :])):
        raise InputError(
            "these may be coordinate triples, whose order and base vary, or a grid "
            "3 wide; write triples as solve(W,H,[type(X,Y,N),...]), or if it is a "
            f"grid, name the form (--from {form})",
            line=rows[0].line,
        )


def _require_one_blank(rows: Sequence[Row], places: dict[str, list[Cell]]) -> None:
    """With two, one may mean something else: in pzprv3, '-' is a clue."""
    firsts = sorted((places[b][0][::-1], b) for b in BLANKS if places[b])
    if places[""] and any(blank.isalpha() for _, blank in firsts):
        # Among empty fields, NaN or NA is a number that got lost.
        firsts.insert(0, (places[""][0][::-1], ""))
    for (y, x), blank in firsts:
        if blank[:1] != firsts[0][1][:1]:
            raise InputError(
                f"{blank!r} at {x},{y} may not be a blank, as this grid's blank is "
                f"{firsts[0][1]!r}; use one symbol for blanks, and ? for a clue of "
                "unknown size",
                line=rows[y - 1].line,
            )


def _not_a_cell(cell: str, x: int, y: int) -> str:
    where = f"{quoted(cell)} at {x},{y}"
    if len(cell) == 1 and cell.isascii() and cell.isalpha():
        return (
            f"{where} is a letter, and programs disagree about letters as clues "
            "(A is 10 or 36); write the number"
        )
    hint = (
        "; start a title with %"
        if (x, y) == (1, 1) and re.search("[A-Za-z]", cell)
        else ""
    )
    return f"{where} is not a clue (1, 2, ... or ?), a blank (.) or a mark (X, +){hint}"
