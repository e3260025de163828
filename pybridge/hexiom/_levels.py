"""The game's level files: the length of an edge, then the hexagon row by row.

A digit is a tile, a dot a hole, and + before either locks it. Where a tile lies
that is not locked means nothing: it only adds to the counts.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pybridge.core import InputError, counted
from pybridge.hexiom._geometry import EMPTY, hexagon
from pybridge.hexiom._puzzle import MAX_SIDE, Puzzle

# The grid needs a cell more on each side for its perimeter.
_LONGEST_EDGE = (MAX_SIDE - 1) // 2

_WORD = re.compile(r"[^\W\d_]{2}")
_EDGE = re.compile(r"[0-9]{1,9}")
_TOKEN = re.compile(r"\+[^\s+]*|[^\s+]+")
_CELL = re.compile(r"\+?[0-6.]")


class _Line(NamedTuple):
    number: int
    text: str


def read_levels(text: str, stagger: str) -> Iterator[tuple[int, Puzzle | InputError]]:
    """The first line of each level, with its puzzle or its error."""
    for block in _blocks(text):
        try:
            yield from _levels(block, stagger)
        except InputError as error:
            yield error.line or block[0].number, error


def _blocks(text: str) -> Iterator[list[_Line]]:
    """The lines, split where an edge length starts a level.

    Words are a title, unless they come between a level's rows.
    """
    block: list[_Line] = []
    title = None
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw:
            continue
        line = _Line(number, unicodedata.normalize("NFKC", raw).strip())
        if _WORD.search(line.text) and "[[" not in line.text:
            title = title or line
        elif line.text:
            sole_cell = len(block) == 1 and block[0].text == "1"
            if _EDGE.fullmatch(line.text) and block and not sole_cell:
                yield block
                block = []
            if title and block and _EDGE.fullmatch(block[0].text):
                block.append(title)
            block.append(line)
            title = None
    if block:
        yield block


def _levels(block: list[_Line], stagger: str) -> Iterator[tuple[int, Puzzle]]:
    """One level after its edge length, or as many as follow without one."""
    if _EDGE.fullmatch(block[0].text):
        heading, *rows = block
        edge = _checked_edge(int(heading.text), heading)
        puzzle = _level(edge, rows[: 2 * edge - 1], heading, stagger)
        if extra := rows[2 * edge - 1 :]:
            cause = f"a level of edge {edge} ends after {counted(2 * edge - 1, 'row')}"
            raise InputError(cause, line=extra[0].number)
        yield heading.number, puzzle
        return
    start = 0
    while start < len(block):
        first = block[start]
        edge = _checked_edge(len(_cells(first)), first)
        if edge == 1 and len(block) > 1:
            cause = "one cell on a line is a level only under its edge length, 1"
            raise InputError(cause, line=first.number)
        rows = block[start : start + 2 * edge - 1]
        yield first.number, _level(edge, rows, first, stagger)
        start += len(rows)


def _checked_edge(edge: int, line: _Line) -> int:
    if not 1 <= edge <= _LONGEST_EDGE:
        cause = f"an edge must be from 1 to {_LONGEST_EDGE} cells long"
        raise InputError(cause, line=line.number)
    return edge


def _level(edge: int, rows: list[_Line], first: _Line, stagger: str) -> Puzzle:
    spans = hexagon(edge, 1, stagger)
    counts = [0] * (EMPTY + 1)
    grid: list[list[int | None]] = [
        [EMPTY] * (2 * edge + 1) for _ in range(2 * edge + 1)
    ]
    for y, (row, span) in enumerate(zip(rows, spans, strict=False), 1):
        cells = _cells(row)
        if len(cells) != len(span):
            found = len(cells) if len(cells) <= MAX_SIDE else f"over {MAX_SIDE}"
            wanted = counted(len(span), "cell")
            cause = f"row {y} of a level of edge {edge} needs {wanted}, but has {found}"
            raise InputError(cause, line=row.number)
        for x, cell in zip(span, cells, strict=True):
            value = EMPTY if cell[-1] == "." else int(cell[-1])
            counts[value] += 1
            grid[y][x] = value if cell[0] == "+" else None
    if len(rows) < len(spans):
        wanted = counted(len(spans), "row")
        cause = f"a level of edge {edge} needs {wanted}, but has {len(rows)}"
        raise InputError(cause, line=(rows[-1] if rows else first).number)
    return Puzzle(counts[:EMPTY], grid, stagger)


def _cells(row: _Line) -> list[str]:
    cells = [token[0] for token in islice(_TOKEN.finditer(row.text), MAX_SIDE + 1)]
    for cell in cells:
        if not _CELL.fullmatch(cell):
            cause = f"{cell[:20]!r} is not a cell: {_advice(cell)}"
            raise InputError(cause, line=row.number)
    return cells


def _advice(cell: str) -> str:
    if "[" in cell or "_" in cell:
        return "a grid with wildcards needs its counts, as in solver(A,...,G,X,Y,Grid)"
    if re.fullmatch(r"\+?[0-6.]+", cell) or re.search("[,;|]", cell):
        return "separate the cells with spaces"
    return "write 0 to 6 for a tile or . for a hole, with + in front for a lock"
