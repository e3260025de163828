"""Reads Nurikabe puzzles from text and files, in whichever form they come."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pybridge.core import (
    GAVE_UP,
    MOST_COUNTED,
    Entry,
    InputError,
    clean,
    counted,
    gathered,
    not_one,
    read_text,
)
from pybridge.nurikabe._puzzle import Puzzle, Solution

FORMS = ("grid", "compact", "csv", "lists", "json", "prolog", "url", "pzprv3")

_LONGEST_NAME = 200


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
    return _puzzles(entries(read_text(path), os.fspath(path), form=form))


def one_puzzle(text: str, source: str | None, *, form: str | None = None) -> Puzzle:
    """The puzzle of a text that has to hold exactly one."""
    puzzles = _puzzles(entries(text, source, form=form, most=MOST_COUNTED + 1))
    if len(puzzles) > 1:
        raise not_one(len(puzzles), source)
    return puzzles[0]


def entries(
    text: str, source: str | None, *, form: str | None = None, most: int | None = None
) -> list[Entry[Puzzle, Solution]]:
    """Each puzzle of the text, or its error. There is always at least one entry.

    A lone entry is labelled with the source. Each of several has a label of
    its own: its name, or failing that the source and the line.
    """
    from pybridge.nurikabe._forms.detection import read_any

    if form is not None:
        require_form(form)
    text = clean(text)
    items = read_any(text, form) if text.strip() else ()
    found, last = gathered(items, lambda i: isinstance(i.result, InputError), most)
    if last:
        found.append(last._replace(name="", result=InputError(GAVE_UP)))
    if not found:
        cause = f"found no Nurikabe puzzle{f' in the form {form}' if form else ''}"
        cause += "" if text.strip() else ": the input is empty"
        return [Entry(source or "", error=InputError(cause, source=source, line=1))]
    names = [printable(item.name) for item in found]
    labels = _labels(names, [item.line for item in found], source)
    results: list[Entry[Puzzle, Solution]] = []
    for (line, _, result, answer), name, label in zip(
        found, names, labels, strict=True
    ):
        if isinstance(result, InputError):
            cause = f"{name}: {result.cause}" if name and found[1:] else result.cause
            error = InputError(cause, source=source, line=result.line or line)
            results.append(Entry(label, error=error))
        else:
            puzzle = replace(result, name=name) if name else result
            answer = Solution(puzzle, answer.walls) if answer else None
            results.append(Entry(label, puzzle, answer=answer))
    return results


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


def printable(name: str) -> str:
    """The name on one line, without the codes that would steer a terminal."""
    kept = "".join(c if c.isprintable() else " " for c in name[:_LONGEST_NAME])
    return " ".join(kept.split())


def _labels(names: list[str], lines: list[int], source: str | None) -> list[str]:
    if len(names) == 1:
        return [source or names[0]]
    place = f"{source}:" if source else "line "
    labels = [name or f"{place}{line}" for name, line in zip(names, lines, strict=True)]
    totals, seen = Counter(labels), Counter[str]()
    for n, label in enumerate(labels):
        seen[label] += 1
        if totals[label] > 1:
            labels[n] = f"{label} ({seen[label]})"
    return labels


def _puzzles(found: Iterable[Entry[Puzzle, Solution]]) -> list[Puzzle]:
    puzzles = []
    for entry in found:
        if entry.error:
            raise entry.error
        if entry.puzzle:
            puzzles.append(entry.puzzle)
    return puzzles


def _require_same_clues(board: Puzzle, puzzle: Puzzle) -> None:
    if (board.width, board.height) != (puzzle.width, puzzle.height):
        raise InputError(
            f"the board has {counted(board.height, 'row')} of "
            f"{counted(board.width, 'cell')}, but the puzzle has {puzzle.height} "
            f"of {puzzle.width}"
        )
    for clue in puzzle.clues:
        if clue not in board.clues:
            raise InputError(
                f"the clue {clue.size or '?'} at {clue.x},{clue.y} is missing"
            )
    for clue in board.clues:
        if clue not in puzzle.clues:
            raise InputError(f"the puzzle has no clue at {clue.x},{clue.y}")
