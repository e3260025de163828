"""Reads Nurikabe puzzles from text and files, in whichever form they come."""

import os
import re
from functools import partial

from pybridge.core import (
    MOST_COUNTED,
    Entry,
    InputError,
    all_puzzles,
    counted,
    only_puzzle,
    read_entries,
    read_text,
)
from pybridge.nurikabe._puzzle import Puzzle, Solution

FORMS = ("grid", "compact", "csv", "lists", "json", "prolog", "url", "pzprv3")


def parse(text: str, *, form: str | None = None) -> Puzzle:
    """The one puzzle in a text: a grid, a puzz.link URL, a ``solve/3`` term...

    The form is detected, unless `form` names it: "grid", "compact", "csv",
    "lists", "json", "prolog", "url" or "pzprv3". Raises InputError, with the
    line and the cause, if the text holds no puzzle, several, or a doubtful one.
    """
    return one_puzzle(text, None, form=form)


def read(path: str | os.PathLike[str], *, form: str | None = None) -> Puzzle:
    """The one puzzle in a file, in any form that `parse` knows."""
    return one_puzzle(read_text(path), os.fspath(path), form=form)


def read_all(path: str | os.PathLike[str], *, form: str | None = None) -> list[Puzzle]:
    """Every puzzle in a file, in order. The first broken one raises InputError."""
    return all_puzzles(entries(read_text(path), os.fspath(path), form=form))


def one_puzzle(text: str, source: str | None, *, form: str | None = None) -> Puzzle:
    """The puzzle of a text that has to hold exactly one."""
    return only_puzzle(entries(text, source, form=form, most=MOST_COUNTED + 1), source)


def entries(
    text: str, source: str | None, *, form: str | None = None, most: int | None = None
) -> list[Entry[Puzzle, Solution]]:
    """Each puzzle of the text with its label, or its error: at least one entry."""
    from pybridge.nurikabe._forms import read_named

    if form is not None:
        require_form(form)
    wanted = "Nurikabe puzzle" + (f" in the form {form}" if form else "")
    return read_entries(text, source, partial(read_named, form=form), wanted, most)


def read_solution(text: str, puzzle: Puzzle | None = None) -> Solution:
    """One board in exactly the assignment's output text; no rule is checked.

    Given a puzzle, the board must have its size and its clues.
    """
    from pybridge.nurikabe._forms.cells import Row, to_puzzle

    rows = []
    for number, line in enumerate(text.strip().split("\n"), 1):
        if stray := re.search(r"[^X`?0-9]|(?<![0-9])0", line.strip()):
            cause = f"{stray[0]!r} is not a wall (X), a room (`) or a clue"
            raise InputError(cause, line=number)
        rows.append(Row(number, re.findall(r"[0-9]+|.", line.strip())))
    board = to_puzzle(rows)
    bare = Puzzle(board.width, board.height, board.clues)
    if puzzle is not None:
        _require_same_clues(bare, puzzle)
    return Solution(puzzle or bare, board.walls)


def require_form(form: str) -> None:
    if form not in FORMS:
        raise InputError(f"there is no form {form!r}; choose from {', '.join(FORMS)}")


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
