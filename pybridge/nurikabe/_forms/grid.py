"""Grids as people type them and spreadsheets save them: spaced, compact or CSV."""

from __future__ import annotations

from collections.abc import Iterator

from pybridge.core import InputError
from pybridge.nurikabe._forms import table
from pybridge.nurikabe._forms.blocks import Block, blocks
from pybridge.nurikabe._forms.edges import refuse_doubtful_edges
from pybridge.nurikabe._forms.found import Found, attempt, only
from pybridge.nurikabe._puzzle import Puzzle, symbols

_DOUBTFUL_GAP = (
    "this may be a gap in one grid or the start of another; remove it, or put an "
    "empty line and a title above each grid"
)


def read(text: str, form: str | None = None) -> Iterator[Found]:
    """Each grid of the text. A form settles the doubts that detection would have."""
    parts = blocks(text, form)
    item, was_doubted = None, False
    for n, block in enumerate(parts):
        last = item
        item = attempt(block.rows[0].number, block.name, _puzzle, block, form)
        if last is None:
            continue
        upper = parts[n - 1]
        doubted = _may_be_one_grid(upper, block, last.result, item.result)
        # A chain of doubtful gaps is one fault, which stands for all of its grids.
        if not was_doubted:
            error = InputError(_DOUBTFUL_GAP, line=upper.rows[-1].number + 1)
            yield last._replace(result=error) if doubted else last
        was_doubted = doubted
    if item and not was_doubted:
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
    if puzzle.height == len(block.rows):  # No size or ruler vouches for the height.
        refuse_doubtful_edges(block, puzzle.width, form)
    return puzzle


def _may_be_one_grid(
    upper: Block, lower: Block, first: Puzzle | InputError, second: Puzzle | InputError
) -> bool:
    if isinstance(first, InputError) or isinstance(second, InputError):
        return False
    if first.width != second.width or upper.size or lower.size:
        return False
    if first.clues == second.clues and first.height == second.height:
        return False
    if lower.name and (_is_finished(second) or not all(map(str.strip, lower.above))):
        return False
    if first.height == second.height:
        return 2 * first.height == first.width or first.height == 1
    return min(first.height, second.height) < first.width


def _is_finished(puzzle: Puzzle) -> bool:
    decided = len(puzzle.clues) + len(puzzle.walls) + len(puzzle.rooms)
    return decided == puzzle.width * puzzle.height
