"""Grids as people type them and spreadsheets save them: spaced, compact or CSV."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from pybridge._errors import InputError
from pybridge.nurikabe._forms import table
from pybridge.nurikabe._forms.blocks import Block, blocks
from pybridge.nurikabe._forms.found import Found, attempt, only
from pybridge.nurikabe._forms.lines import Line, title
from pybridge.nurikabe._puzzle import Puzzle, symbols


def read(text: str, form: str | None = None) -> Iterator[Found]:
    """Each grid of the text. A form settles the doubts that detection would have."""
    parts = blocks(text, form)
    found = [attempt(b.rows[0].number, b.name, _puzzle, b, form) for b in parts]
    dropped = set()
    for n, (upper, lower) in enumerate(pairwise(parts)):
        if _may_be_one_grid(upper, lower, found[n].result, found[n + 1].result):
            dropped |= {n, n + 1}
            if n - 1 not in dropped:
                cause = (
                    "this may be a gap in one grid or the start of another; remove "
                    "it, or put an empty line and a title above each grid"
                )
                found[n] = found[n]._replace(
                    result=InputError(cause, line=upper.rows[-1].number + 1)
                )
    for n, item in enumerate(found):
        if n not in dropped or isinstance(item.result, InputError):
            yield item


def write(puzzle: Puzzle, form: str) -> str:
    """The grid, under a size header if it would not read back without one."""
    if form == "grid":
        text = str(puzzle)
    else:
        separator = "," if form == "csv" else ""
        blank = "" if separator and puzzle.width > 1 else "."
        rows = symbols(puzzle, blank=blank, wall="X", room="+")
        text = "\n".join(map(separator.join, rows))
    for candidate in (text, f"{puzzle.width}x{puzzle.height}\n{text}"):
        try:
            if only(read(candidate)) == puzzle:
                return candidate
        except InputError:
            continue
    raise InputError(f"the {form} form cannot hold clues that touch; use grid")


def _puzzle(block: Block, form: str | None) -> Puzzle:
    puzzle = table.read(block.rows, form)
    if form is None and puzzle.height == len(block.rows):
        _refuse_spacer(block.rows[0], block.above[-1] if block.above else None)
        _refuse_spacer(block.rows[-1], block.below)
    return puzzle


def _refuse_spacer(row: Line, neighbour: Line | None) -> None:
    """A spreadsheet saves the gap beside a title just like a row of blanks."""
    if neighbour is None or not re.fullmatch(r'[,;\t" ]+', row.text):
        return
    if title(neighbour.text) and neighbour.text.endswith((",", ";", "\t")):
        raise InputError(
            "this empty row may be a gap beside the title or a row of the board; "
            "remove the title, or if it is a row, name the form (--from csv)",
            line=row.number,
        )


def _may_be_one_grid(
    upper: Block, lower: Block, first: Puzzle | InputError, second: Puzzle | InputError
) -> bool:
    if isinstance(first, InputError) or isinstance(second, InputError):
        return False
    if first.width != second.width or upper.size or lower.size:
        return False
    if first.clues == second.clues and first.height == second.height:
        return False
    if lower.name and (
        _is_finished(second) or not all(t.strip() for _, t in lower.above)
    ):
        return False
    if first.height == second.height:
        return 2 * first.height == first.width or first.height == 1
    return min(first.height, second.height) < first.width


def _is_finished(puzzle: Puzzle) -> bool:
    decided = len(puzzle.clues) + len(puzzle.walls) + len(puzzle.rooms)
    return decided == puzzle.width * puzzle.height
