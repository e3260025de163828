"""The game's level files: the length of an edge, then the hexagon row by row.

A digit is a tile, a dot a hole, and + before either locks it. A tile that is not
locked adds to the counts, and where it lies is the puzzle's layout.
"""

import re
from collections.abc import Iterator
from itertools import islice
from unicodedata import normalize

from pybridge.core import InputError, counted
from pybridge.core.entries import Entry, Line, announces_answer, numbered, refusal
from pybridge.hexiom._geometry import EMPTY, hexagon
from pybridge.hexiom._puzzle import MAX_SIDE, Puzzle

# The grid needs a cell more on each side for its perimeter.
_LONGEST_EDGE = (MAX_SIDE - 1) // 2

_WORD = re.compile(r"[^\W\d_]{2}")
_MISTYPED_ROW = re.compile(r"\[\[|^[.+]\S?\s|^\d\s+\S\S$|(?<!\S)[\d.]\s+\.(?!\S)")
_EDGE = re.compile(r"[0-9]{1,9}")
_TOKEN = re.compile(r"\+[^\s+]*|[^\s+]+")
_CELL = re.compile(r"\+?[0-6.]")


def read_levels(text: str, stagger: str) -> Iterator[Entry]:
    """The puzzle of each level, or its error. An answer below a level is skipped."""
    last, last_rows = None, None
    for title, block in _blocks(text):
        answering = last is not None and announces_answer(title)
        try:
            for line, rows, puzzle in _levels(block, stagger):
                # Printed solutions, which state no edge, are each an entry.
                moved = not title and last_rows not in (None, rows)
                if puzzle != last or not (answering or moved):
                    yield Entry("", puzzle, line=line)
                    last = puzzle
                    last_rows = rows if _EDGE.fullmatch(block[0].text) else None
        except InputError as error:
            if not answering:
                yield refusal(error.line or block[0].number, error.cause)


def _blocks(text: str) -> Iterator[tuple[str, list[Line]]]:
    """Each title, and the lines from there to the next edge length or answer.

    Words are a title, unless they come between the rows under an edge length.
    """
    block: list[Line] = []
    title, heading, words = "", "", None
    for number, raw in numbered(text):
        row, *remark = re.split("%|#|//", normalize("NFKC", raw), maxsplit=1)
        # A spreadsheet pads its rows, and saves the edge 2 as 2.0.
        row = re.sub(r"^([1-9]\d?)\.0$", r"\1", re.sub(r'[,;"]', " ", row).strip())
        if not row or (_WORD.search(row) and not _MISTYPED_ROW.search(row)):
            heading = row or "".join(remark).strip() or heading
            words = words or (Line(number, row) if row else None)
            continue
        under_edge = bool(block and _EDGE.fullmatch(block[0].text))
        sole_cell = len(block) == 1 and block[0].text == "1"
        starts = _EDGE.fullmatch(row) and not sole_cell
        if block and (starts or announces_answer(heading)):
            yield title, block
            block = []
        elif words and under_edge:
            block.append(words)
        title = title if block else heading
        block.append(Line(number, row))
        heading, words = "", None
    if block:
        yield title, block


def _levels(
    block: list[Line], stagger: str
) -> Iterator[tuple[int, list[list[str]], Puzzle]]:
    """The line, cells and puzzle of each level. Only the first may state its edge."""
    start, stated = 0, bool(_EDGE.fullmatch(block[0].text))
    edge = _checked_edge(int(block[0].text), block[0]) if stated else 0
    while start < len(block):
        first = block[start]
        if not stated:
            edge = _checked_edge(len(_cells(first)), first)
            if edge == 1 and len(block) > 1:
                cause = "one cell on a line is a level only under its edge length, 1"
                raise InputError(cause, line=first.number)
        top = start + (stated and not start)
        rows = block[top : top + 2 * edge - 1]
        start = top + len(rows)
        puzzle = _level(edge, rows, first, stagger)
        if stated and (len(block) - start) % len(rows):
            cause = f"a level of edge {edge} ends after {counted(len(rows), 'row')}"
            raise InputError(cause, line=block[start].number)
        yield first.number, list(map(_cells, rows)), puzzle


def _checked_edge(edge: int, line: Line) -> int:
    if not 1 <= edge <= _LONGEST_EDGE:
        cause = f"an edge must be from 1 to {_LONGEST_EDGE} cells long"
        raise InputError(cause, line=line.number)
    return edge


def _level(edge: int, rows: list[Line], first: Line, stagger: str) -> Puzzle:
    spans = hexagon(edge, 1, stagger)
    counts = [0] * (EMPTY + 1)
    grid: list[list[int | None]] = [
        [EMPTY] * (2 * edge + 1) for _ in range(2 * edge + 1)
    ]
    layout = [list(row) for row in grid]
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
            layout[y][x] = value
            grid[y][x] = value if cell[0] == "+" else None
    if len(rows) < len(spans):
        wanted = counted(len(spans), "row")
        cause = f"a level of edge {edge} needs {wanted}, but has {len(rows)}"
        raise InputError(cause, line=(rows[-1] if rows else first).number)
    return Puzzle(counts[:EMPTY], grid, stagger, layout=layout)


def _cells(row: Line) -> list[str]:
    cells = [token[0] for token in islice(_TOKEN.finditer(row.text), MAX_SIDE + 1)]
    for cell in cells:
        if not _CELL.fullmatch(cell):
            cause = f"{cell[:20]!r} is not a cell: {_advice(cell)}"
            raise InputError(cause, line=row.number)
    return cells


def _advice(cell: str) -> str:
    if "[" in cell or "_" in cell:
        return "a grid with wildcards needs its counts, as in solver(A,...,G,X,Y,Grid)"
    if re.fullmatch(r"\+?[0-6.]+", cell) or "|" in cell:
        return "separate the cells with spaces"
    return "write 0 to 6 for a tile or . for a hole, with + in front for a lock"
