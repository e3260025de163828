"""Hints, explanations and broken rules. Prolog reasons, and words the sentences."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pybridge import engine
from pybridge.core import InputError
from pybridge.engine import Term
from pybridge.nurikabe._page import page
from pybridge.nurikabe._puzzle import (
    Cell,
    Puzzle,
    Solution,
    as_puzzle,
    checked_cells,
    symbols,
)
from pybridge.nurikabe._solving import arguments

_CALLS = "nurikabe/explain/calls"
_FAULTS = "nurikabe/explain/faults"
DEAD_ENDS = ("no_solution", "mistake")
ENDINGS = ("solved", "ambiguous", *DEAD_ENDS)


@dataclass(frozen=True)
class Step:
    """One deduction: the cells that `rule` decides, and a sentence that says why.

    `evidence` holds the other cells that are its reason. The `trial` of a probe
    is its assumption, what followed, and the contradiction. A hint about a
    chosen cell or a wrong mark may rest on steps that come `before` it.
    """

    rule: str
    text: str
    walls: frozenset[Cell] = frozenset()
    rooms: frozenset[Cell] = frozenset()
    evidence: frozenset[Cell] = frozenset()
    trial: tuple["Step", ...] = ()
    before: tuple["Step", ...] = ()

    def applied(self, board: Puzzle | Solution) -> Puzzle:
        """The board with the marks of this step, and of those before it."""
        puzzle = as_puzzle(board)
        for step in (*self.before, self):
            walls = puzzle.walls - step.rooms | step.walls
            rooms = puzzle.rooms - step.walls | step.rooms
            puzzle = replace(puzzle, walls=walls, rooms=rooms)
        return puzzle

    def __str__(self) -> str:
        return self.text

    def __json__(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "before"}


@dataclass(frozen=True)
class Explanation:
    """A puzzle worked through. ``str()`` lists the steps.

    The rule of `end` tells why they stop: "solved", "ambiguous", "no_solution",
    or "mistake" if the puzzle's marks cannot be completed.
    """

    puzzle: Puzzle
    steps: tuple[Step, ...]
    end: Step

    def __str__(self) -> str:
        lines = [numbered(n, step) for n, step in enumerate(self.steps, 1)]
        return "\n".join([*lines, self.end.text])

    def html(self) -> str:
        """One self-contained page that steps through the board."""
        return page(self.puzzle, self.steps, self.end)


@dataclass(frozen=True)
class BrokenRule:
    """A rule by its name in rules.pl, the cells that break it, and a sentence."""

    rule: str
    cells: tuple[Cell, ...]
    text: str

    def __json__(self) -> dict[str, Any]:
        cells = frozenset(self.cells)  # So that they come in reading order.
        return {"rule": self.rule, "text": self.text, "cells": cells}


def hint(
    board: Puzzle | Solution,
    *,
    timeout: float | None = None,
    cell: Sequence[int] | None = None,
    nudge: bool = False,
) -> Step:
    """The simplest next deduction from the board's marks, or the one for `cell`.

    A `nudge` only says where to look. If there is no deduction, or a mark is
    wrong, the step's rule is one of those of `Explanation.end`. Raises
    TimeLimitError after `timeout` seconds.
    """
    puzzle = as_puzzle(board)
    request: object = "nudge" if nudge else "next"
    if cell is not None:
        if nudge:
            raise InputError("ask for a nudge or about a cell, not both")
        [chosen] = checked_cells([cell], "cell", (puzzle.width, puzzle.height))
        request = Term("cell", Term("-", *chosen))
    steps = engine.call(_CALLS, "hint", *arguments(puzzle), request, timeout=timeout)
    *before, step = map(_step, steps)
    return replace(step, before=tuple(before))


def explain(board: Puzzle | Solution, *, timeout: float | None = None) -> Explanation:
    """The solution as steps, each by the simplest rule that applies.

    An ambiguous puzzle is explained as far as it is determined.
    Raises TimeLimitError after `timeout` seconds.
    """
    puzzle = as_puzzle(board)
    *steps, end = each_step(puzzle, timeout)
    return Explanation(puzzle, tuple(steps), end)


def each_step(puzzle: Puzzle, timeout: float | None) -> Generator[Step, None, None]:
    """Each step as it is found, and last one of the ENDINGS."""
    given = arguments(puzzle)
    return engine.stream(_CALLS, "step", *given, convert=_step, timeout=timeout)


def numbered(number: int, step: Step) -> str:
    """A step in a list. A probe has a line for each of its clauses."""
    return f"{number:3}. " + step.text.replace("; ", ";\n       ")


def broken_rules(board: Solution) -> list[BrokenRule]:
    """Each place where the board breaks a rule. A true solution has none."""
    faults = engine.call(_FAULTS, "faults", _squares(board))
    return [broken_rule(*fault) for fault in faults]


def judge_marks(puzzle: Puzzle) -> tuple[list[BrokenRule], bool]:
    """What no further mark can mend, and whether the walls alone are a solution."""
    faults, solved = engine.call(_FAULTS, "marks_faults", _squares(puzzle))
    return [broken_rule(*fault) for fault in faults], solved == "true"


def _squares(board: Puzzle | Solution) -> list[list[str | int]]:
    rows = symbols(board, blank="unknown", wall="wall", room="room")
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


def broken_rule(rule: str, cells: Iterable[Term], text: str) -> BrokenRule:
    """The fault as Prolog gives it."""
    return BrokenRule(rule, tuple((c.args[0], c.args[1]) for c in cells), text)


def cell_set(pairs: Iterable[Term]) -> frozenset[Cell]:
    """The cells of a Prolog list of X-Y."""
    return frozenset((pair.args[0], pair.args[1]) for pair in pairs)


def _step(term: Any) -> Step:
    rule, text, walls, rooms, evidence, trial = term.args
    cells = cell_set(walls), cell_set(rooms), cell_set(evidence)
    return Step(rule, str(text), *cells, tuple(map(_step, trial)))
