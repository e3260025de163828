"""Cuts the lines of one grid into cells, and says what the cells mean."""

import csv
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pybridge.core import InputError, counted, quoted
from pybridge.core.entries import Line, at_line
from pybridge.nurikabe._puzzle import Cell, Puzzle, Solution, board_size, unmarked

BLANKS = {*".-_0·・□", "..", "--", "__", "NA", "NaN", "nan", "None", "null"}
WALLS = {*"Xx#■"}
SYMBOLS = BLANKS | WALLS | {*"+`?", ""}
SAY_SIZE = "put the size (such as 3x2) on the line above"

# Spreadsheets save 2 as 2.0 or 2,0, and NumPy as 2.000e+00.
_NUMBER = re.compile(r"([0-9]{1,30})(?:[.,]0+)?|[0-9](?:\.[0-9]+)?[eE]\+0[0-4]")


class Row(NamedTuple):
    """One row of a grid, and the line that it stands on."""

    line: int
    cells: list[str]


class SymbolError(InputError):
    """A grid in other symbols than ours, which may yet be the answer to a puzzle."""

    def __init__(self, cause: str, rows: Sequence[Row], y: int) -> None:
        super().__init__(cause, line=rows[y - 1].line)
        self.cells = [row.cells for row in rows]


def number(cell: str) -> int | None:
    """The whole number in a cell, if it holds one."""
    found = _NUMBER.fullmatch(cell)
    if found and (found[1] or float(cell).is_integer()):
        return int(found[1] or float(cell))
    return None


def is_cell(text: str) -> bool:
    return text in SYMBOLS or number(text) is not None


def to_puzzle(rows: Sequence[Row]) -> Puzzle:
    """The puzzle that the rows spell."""
    widths = [len(row.cells) for row in rows]
    with at_line(rows[0].line):
        board_size(max(widths), len(rows))
    clues: list[tuple[int, int, int | None]] = []
    places: dict[str, list[Cell]] = {symbol: [] for symbol in SYMBOLS}
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row.cells, 1):
            if cell in places:
                places[cell].append((x, y))
            elif size := number(cell):
                clues.append((x, y, size))
            elif size == 0:
                places["0"].append((x, y))
            else:
                raise SymbolError(_not_a_cell(cell, x, y), rows, y)
    width = max(widths, key=widths.count)
    model = f"row {widths.index(width) + 1} has {width}"
    for y, (line, cells) in enumerate(rows, 1):
        if len(cells) != width:
            cause = f"row {y} has {counted(len(cells), 'cell')}, but {model}"
            raise InputError(cause, line=line)
    _require_one_blank(rows, places)
    clues += [(x, y, None) for x, y in places["?"]]
    walls = [cell for symbol in WALLS for cell in places[symbol]]
    rooms = places["+"] + (places["`"] if walls else [])
    return Puzzle(width, len(rows), clues, walls, rooms)


def read_solution(text: str, puzzle: Puzzle | None = None) -> Solution:
    """One board in exactly the assignment's output text; no rule is checked.

    Given a puzzle, the board must have its size and its clues.
    """
    rows = []
    for number, line in enumerate(text.strip().split("\n"), 1):
        if stray := re.search(r"[^X`?0-9]|(?<![0-9])0", line.strip()):
            cause = f"{stray[0]!r} is not a wall (X), a room (`) or a clue"
            raise InputError(cause, line=number)
        rows.append(Row(number, re.findall(r"[0-9]+|.", line.strip())))
    board = to_puzzle(rows)
    bare = unmarked(board)
    if puzzle is not None:
        _require_same_clues(bare, puzzle)
    return Solution(puzzle or bare, board.walls)


def _require_same_clues(board: Puzzle, puzzle: Puzzle) -> None:
    if (board.width, board.height) != (puzzle.width, puzzle.height):
        raise InputError(
            f"the board has {counted(board.height, 'row')} of "
            f"{counted(board.width, 'cell')}, but the puzzle has {puzzle.height} "
            f"of {puzzle.width}"
        )
    for x, y, size in (clue for clue in puzzle.clues if clue not in board.clues):
        raise InputError(f"the clue {size or '?'} at {x},{y} is missing")
    for x, y, _ in (clue for clue in board.clues if clue not in puzzle.clues):
        raise InputError(f"the puzzle has no clue at {x},{y}")


def refuse_triples(rows: Sequence[Row], form: str) -> None:
    """Refuse a list of coordinates, which would also pass for a grid 3 wide."""
    numbers = [list(map(number, row.cells)) for row in rows]
    if all(len(row) == 3 and None not in row for row in numbers):
        touching = rows[1:] or any(map(all, pairwise(numbers[0])))
        if touching and any(map(all, zip(*numbers, strict=True))):
            raise InputError(
                "these look like coordinate triples, whose order and base vary; write "
                f"solve(W,H,[type(X,Y,N),...]), or if it is a grid, add --from {form}",
                line=rows[0].line,
            )


def split(
    lines: Sequence[Line], form: str | None, size: Cell | None = None
) -> list[Row]:
    """The cells of each line. A form or a size settles what would be doubtful."""
    if all(re.fullmatch(r"\s*\|.*\|\s*", text) for _, text in lines):
        lines = [Line(n, text.strip()[1:-1]) for n, text in lines]
    if pasted := _from_terminal(lines):
        return pasted
    texts = [line.text for line in lines]
    if form != "compact" and (mark := separator(texts)):
        return _without_margins([Row(n, _fields(n, t, mark)) for n, t in lines])
    if spaces_are_blanks(texts, form, size):
        return _split_at_characters(lines, settled=bool(form or size))
    words = [Row(n, text.split()) for n, text in lines]
    spaced = sum(len(row.cells) > 1 for row in words)
    one_column = size is not None and sorted(size) == [1, len(lines)]
    if form == "csv" or (form != "compact" and 2 * spaced >= len(words)):
        return words
    whole = "".join(map(str.strip, texts))
    if one_column and (lines[1:] or is_cell(whole)):
        return [Row(n, [text.strip()]) for n, text in lines]
    if re.fullmatch(r"[0-9?]+", whole) and len(whole) > len(lines):
        if "0" in whole:
            return [Row(n, list(text.strip())) for n, text in lines]
        if not (form or size):
            cause = "the digits may be one clue or several; put spaces between cells"
            raise InputError(f"{cause}, or {SAY_SIZE}", line=lines[0].number)
    # Clues never touch, so a run of digits is one clue.
    return [Row(n, re.findall(r"[1-9][0-9]*|.", text.strip())) for n, text in lines]


def separator(texts: Sequence[str]) -> str | None:
    """What parts the cells, other than spaces."""
    whole = "\n".join(texts)
    fields = [field.strip(' "') for field in re.split(r"[\t\n]", whole)]
    inner_tab = any("\t" in text.strip() for text in texts)
    # Tabs may also indent or pad a grid whose cells are parted otherwise.
    if "\t" in whole and all(map(is_cell, fields)):
        return "\t" if inner_tab or not re.search(r"\b(?=\d{3})\d*0", whole) else None
    for mark in "|;,":
        if 2 * sum(mark in text for text in texts) >= len(texts):
            return mark
    return "\t" if inner_tab and not any(" " in field for field in fields) else None


def spaces_are_blanks(
    texts: Sequence[str], form: str | None, size: Cell | None = None
) -> bool:
    """Whether the grid has spaces and nothing else that could be its blank."""
    whole = "\n".join(texts)
    if " " not in whole or re.search(r"[-._`+·・□|,;\t]|\b0|N[aAo]|n[au]", whole):
        return False
    strays = re.search(r"[^\d?Xx#■ \n]", whole)
    if len({len(text.split()) for text in texts}) > 1:
        return not strays or "  " in whole or len(set(map(len, texts))) == 1
    if strays or form == "compact":
        return form == "compact" or (" \n" in whole and "\n " in whole)
    starts = {tuple(m.start() for m in re.finditer(r"\S+", text)) for text in texts}
    ends = {tuple(m.end() for m in re.finditer(r"\S+", text)) for text in texts}
    if len(starts) > 1 and len(ends) > 1:
        return True
    if size:
        return sorted(size) != sorted((len(texts), len(texts[0].split())))
    return not (form or WALLS.intersection(whole))


def _split_at_characters(lines: Sequence[Line], settled: bool) -> list[Row]:
    rows = [Row(n, re.findall(r"[0-9]+|.", t.replace(" ", "."))) for n, t in lines]
    width = len(rows[0].cells)
    for line, cells in rows:
        if len(cells) != width:
            cause = "spaces seem to stand for blanks, but the rows differ in length"
            raise InputError(f"{cause}; write each blank as '.'", line=line)
    columns = [{x for x, cell in enumerate(row.cells) if cell != "."} for row in rows]
    aligned = all(used == columns[0] for used in columns)
    alternate = len({x % 2 for used in columns for x in used}) == 1
    if (aligned or (alternate and width >= max(7, 2 * len(rows) - 1))) and not settled:
        raise InputError(
            "the spaces may be blanks or may separate the cells; write each blank "
            "as '.', or if they are blanks, name the form (--from compact)",
            line=rows[0].line,
        )
    return rows


def _from_terminal(lines: Sequence[Line]) -> list[Row] | None:
    """The cells of a board copied from our own picture on a terminal."""
    # Cells are right-aligned, and a selection often misses the first space.
    length = max(len(text.rstrip()) for _, text in lines)
    for width in (2, 3, 4) if any("██" in text for _, text in lines) else ():
        meanings = {"█" * width: "X", "·".rjust(width): "+"}
        rows = []
        for n, text in lines:
            pieces = re.findall(f".{{1,{width}}}", text.rstrip().rjust(length))
            rows.append(Row(n, [meanings.get(p, p.lstrip()) for p in pieces]))
        if all(cell and is_cell(cell) for row in rows for cell in row.cells):
            return rows
    return None


def _fields(line: int, text: str, mark: str) -> list[str]:
    reader = csv.reader([text], delimiter=mark, skipinitialspace=True, strict=True)
    try:
        return [field.strip() for field in next(reader)]
    except csv.Error as error:
        raise InputError(f"the row is not valid CSV: {error}", line=line) from None


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drop the empty fields around a grid that spells out its own blanks."""
    if not any(c in BLANKS or c == "`" or number(c) == 0 for _, r in rows for c in r):
        return rows
    filled = [(x, y) for y, (_, r) in enumerate(rows) for x, c in enumerate(r) if c]
    left, right = min(filled)[0], max(filled)[0] + 1
    inner = rows[filled[0][1] : filled[-1][1] + 1]
    if len(filled) < (right - left) * len(inner):
        return rows
    return [Row(line, cells[left:right]) for line, cells in inner]


def _require_one_blank(rows: Sequence[Row], places: dict[str, list[Cell]]) -> None:
    """With two, one may mean something else: in pzprv3, '-' is a clue."""
    firsts = sorted((places[b][0][::-1], b) for b in BLANKS if places[b])
    if places[""] and any(blank.isalpha() for _, blank in firsts):
        # Among empty fields, NaN or NA is a number that got lost.
        firsts.insert(0, (places[""][0][::-1], ""))
    for (y, x), blank in firsts:
        if blank[:1] != firsts[0][1][:1]:
            cause = f"{blank!r} at {x},{y} may not be a blank, as {firsts[0][1]!r} is"
            advice = "use one symbol for blanks, and ? for a clue of unknown size"
            raise SymbolError(f"{cause}; {advice}", rows, y)


def _not_a_cell(cell: str, x: int, y: int) -> str:
    where = f"{quoted(cell)} at {x},{y}"
    if re.fullmatch("[A-Za-z]", cell):
        cause = "is a letter, and programs disagree about those (A is 10 or 36)"
        return f"{where} {cause}; write the number, or X for a wall and . for a blank"
    hint = "; start a title with %" * (x == y == 1 and any(map(str.isalpha, cell)))
    return f"{where} is not a clue (1, 2, ... or ?), a blank (.) or a mark (X, +){hint}"
