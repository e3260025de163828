"""The page's questions about Nurikabe."""

import re
import time
from typing import Any

from pybridge import nurikabe
from pybridge.core import InputError, fresh_seed, json_fields
from pybridge.nurikabe import Puzzle, Solution, entries as entries

NAME = "Nurikabe"
for_page = nurikabe.page_puzzle


def from_page(given: object) -> Puzzle:
    match given:
        case {
            "width": w,
            "height": h,
            "clues": [*items],
            "marks": str(marks),
            "name": name,
        }:
            bare = Puzzle(w, h, map(_clue, items))
        case _:
            raise InputError("that is not a Nurikabe puzzle")
    if len(marks) != w * h or marks.strip("X+."):
        raise InputError("the marks must be X, + or . for each cell")
    walls, rooms = (
        {(n % w + 1, n // w + 1) for n, mark in enumerate(marks) if mark == symbol}
        for symbol in "X+"
    )
    return Puzzle(w, h, bare.clues, walls, rooms, name)


def _clue(item: object) -> tuple[Any, Any, int | None]:
    match item:
        case [x, y, str(size)] if re.fullmatch(r"\?|[0-9]{1,4000}", size):
            return x, y, None if size == "?" else int(size)
    raise InputError('a clue is [x, y, size], with the size in digits or "?"')


def new(width: int, height: int, difficulty: str) -> object:
    return for_page(nurikabe.generate(width, height, difficulty=difficulty))


def rules(puzzle: Puzzle) -> object:
    broken, solved = nurikabe.judge_marks(puzzle)
    return {"broken": broken, "solved": solved}


def count(puzzle: Puzzle) -> int:
    """0, 1 or 2, which is known long before all the ambiguous cells are."""
    return len(nurikabe.solve(puzzle, limit=2))


def flaw(puzzle: Puzzle, seconds: int) -> object:
    flaws = "This puzzle has no solution.", None, "This puzzle has several solutions."
    return flaws[len(nurikabe.solve(puzzle, limit=2, timeout=seconds))]


def verdict(puzzle: Puzzle) -> object:
    return nurikabe.check(puzzle, quick=True)


def advice(puzzle: Puzzle, seconds: int) -> object:
    """The rating or the edits, or `cut_short`, what was found in so many seconds."""
    end = time.monotonic() + seconds
    report = nurikabe.check(puzzle, timeout=seconds)
    edits = [
        {"text": e.text, "puzzle": for_page(e.applied(puzzle))} for e in report.edits
    ]
    return json_fields(report) | {"edits": edits, "cut_short": time.monotonic() >= end}


def hint(puzzle: Puzzle, cell: Any = None, nudge: bool = False) -> object:
    solved = cell is None and nurikabe.judge_marks(puzzle)[1]  # Rooms need no mark.
    board = Solution(puzzle, puzzle.walls) if solved else puzzle
    step = nurikabe.hint(board, cell=cell, nudge=nudge)
    return [*step.before, step]


def explain(puzzle: Puzzle) -> object:
    return nurikabe.explain(puzzle)


def draft(puzzle: Puzzle) -> object:
    return nurikabe.check_draft(puzzle)


def repair(puzzle: Puzzle) -> object:
    found = nurikabe.repair(puzzle, seed=fresh_seed())
    return {"puzzle": for_page(found.puzzle), "edits": list(map(str, found.edits))}


def export(puzzle: Puzzle, form: str) -> bytes:
    if form == "pdf":
        return nurikabe.booklet(puzzle)
    text = (
        nurikabe.svg(puzzle) if form == "svg" else nurikabe.to_text(puzzle, form=form)
    )
    return f"{text}\n".encode(errors="replace")


QUESTIONS = [
    new,
    rules,
    count,
    flaw,
    verdict,
    advice,
    hint,
    explain,
    draft,
    repair,
    export,
]
