"""Reads one grid, with the size header, rules and rulers that may surround it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_uppercase

from pybridge.core import InputError
from pybridge.nurikabe._forms import fields
from pybridge.nurikabe._forms.cells import Row, refuse_triples, to_puzzle, usual_width
from pybridge.nurikabe._forms.fields import Style
from pybridge.nurikabe._forms.found import quoted
from pybridge.nurikabe._forms.lines import Line
from pybridge.nurikabe._puzzle import MAX_SIDE, Puzzle

_SIDE = r'"?([1-9][0-9]{0,8})"?'
_SIZE = re.compile(rf"{_SIDE}(?: ?([xX\u00d7*,;]) ?|\s+){_SIDE}[,;\s]*")
_HASH_REMARK = re.compile(r"#+|#+ ?\d+( ?x ?\d+)?")
_SAY_SIZE = "put its size (such as 3x2) on the line above"


def read(lines: Sequence[Line], form: str | None) -> Puzzle:
    """The puzzle in these lines."""
    _require_limits(lines)
    lines = _without_hash_remarks(lines, form)
    first = lines[0]
    size, lines = _take_size(lines, form)
    style = Style(form, size)
    if form is None and "x" not in first.text:
        numbers = [Row(n, re.split(r" *[,;\t] *| +", t.strip(" "))) for n, t in lines]
        refuse_triples(numbers, "grid")
    puzzle = to_puzzle(_without_rulers(fields.split(lines, style), style))
    if size and sorted(size) != sorted((puzzle.width, puzzle.height)):
        raise InputError(
            f"the header says {size[0]} by {size[1]}, but the grid is "
            f"{puzzle.width} wide and {puzzle.height} high",
            line=first.number,
        )
    return puzzle


def stated_size(text: str) -> tuple[int, int] | None:
    """The two numbers of a line such as ``5 7`` or ``7x5``, in either order."""
    found = _SIZE.fullmatch(text.strip(" "))
    if found is None or "\t\t" in text.strip():
        return None
    return int(found[1]), int(found[3])


def _require_limits(lines: Sequence[Line]) -> None:
    """Refuse at once what no header or padding could bring within the limit."""
    long = [line for line in lines if len(line.text) > 40 * MAX_SIDE]
    if long or len(lines) > 2 * MAX_SIDE:
        what = (
            f"a row of {len(long[0].text)} characters" if long else f"{len(lines)} rows"
        )
        raise InputError(
            f"the grid has {what}, but a board is at most {MAX_SIDE}x{MAX_SIDE}",
            line=(long or lines)[0].number,
        )


def _without_hash_remarks(lines: Sequence[Line], form: str | None) -> Sequence[Line]:
    """Drop comments such as ``####`` and ``# 12``, which also read as rows."""
    others = [
        n
        for n, line in enumerate(lines)
        if not _HASH_REMARK.fullmatch(line.text.strip())
    ]
    if not others or len(others) == len(lines):
        return lines
    inner = lines[others[0] : others[-1] + 1]
    if any("#" in line.text for line in inner):
        return [
            line
            for line in lines
            if line.text.strip() != "#" or len(inner[0].text) == 1
        ]
    for line in (*lines[: others[0]], *lines[others[-1] + 1 :]):
        if _fits(line, inner[-MAX_SIDE:], form):
            if form:
                return lines
            raise InputError(
                f"{quoted(line.text)} may be a comment or a row with walls; start a "
                "comment with %, or write a wall as X",
                line=line.number,
            )
    return inner


def _fits(line: Line, others: Sequence[Line], form: str | None) -> bool:
    """Whether the line, cut like the others, has as many cells as they do."""
    try:
        alone = fields.split(others, Style(form or "grid"))
        together = fields.split([line, *others], Style(form or "grid"))
    except InputError:
        return False
    width = usual_width(alone)
    return len(together[0].cells) == width == len(together[-1].cells)


def _take_size(
    lines: Sequence[Line], form: str | None
) -> tuple[tuple[int, int] | None, Sequence[Line]]:
    first, rest = lines[0], lines[1:]
    if not rest:
        return None, lines
    size = stated_size(first.text)
    if size is None:
        return _take_lone_sides(lines, form)
    texts = [line.text for line in lines]
    widths = {len(re.findall(r"[0-9]+|.", text)) for text in texts}
    may_be_row = len(widths) == 1 and " " in first.text
    if may_be_row and fields.spaces_are_blanks(texts, Style(form)):
        return None, lines
    wall = re.search("[xX]", first.text)
    marks = "[X`]" if "X" in first.text else "x"
    if wall and re.search(marks, "".join(texts[1:])) and _fits(first, rest, form):
        # 3X2 is how a solution may begin, but 3x2 is how a size is written too.
        if wall[0] == "x" and sorted(size) == sorted((3, len(rest))):
            raise InputError(
                f"{quoted(first.text)} may be the size or the first row; write the "
                "size with a space between the numbers, or the walls as X",
                line=first.number,
            )
        return None, lines
    return size, rest


def _take_lone_sides(
    lines: Sequence[Line], form: str | None
) -> tuple[tuple[int, int] | None, Sequence[Line]]:
    """The side of a square on one line, or the two sides on a line each."""
    sides = []
    for line in lines[:2]:
        if not re.fullmatch(r"[1-9][0-9]?|100", line.text.strip(" ")):
            break
        sides.append(int(line.text))
    rest = lines[len(sides) :]
    if not sides or not rest or _fits(lines[0], lines[1:], form):
        return None, lines
    return (sides[0], sides[-1]), rest


def _without_rulers(rows: list[Row], style: Style) -> list[Row]:
    """Drop the numbers of rows and columns, if both are there to vouch for it."""
    top, body = rows[0].cells, rows[1:]
    columns = top[1:] if top[:1] == [""] else top
    labelled = all(len(row.cells) == len(columns) + 1 for row in body)
    if labelled and _counts(columns, 2) and _counts([r.cells[0] for r in body], 2):
        return [Row(line, cells[1:]) for line, cells in body]
    if not style.settled:
        side = [row.cells[0] for row in rows if row.cells]
        for what, cells in (("row", top), ("column", side)):
            if _counts(cells, 3) and cells[0] != "A":
                raise InputError(
                    f"the first {what} may be numbering or clues; remove it, or if "
                    f"it belongs to the grid, {_SAY_SIZE}",
                    line=rows[0].line,
                )
    return rows


def _counts(cells: list[str], least: int) -> bool:
    numbers = [str(n) for n in range(len(cells) + 1)]
    letters = list(ascii_uppercase[: len(cells)])
    return len(cells) >= least and cells in (numbers[:-1], numbers[1:], letters)
