"""Hexiom cases: any answer that obeys the rules, or rightly none."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from pybridge import hexiom
from pybridge.core import InputError
from pybridge.hexiom import Puzzle, faults, restagger, with_variables
from pybridge.regression._model import Check, Expected, Fault, Faults, denies, excerpt
from pybridge.regression._program import Runner

_VERDICTS = {"solvable": True, "no solution": False}
_MOST_FAULTS = 5
_MISSED = "found no solution, but there is one"


@dataclass(frozen=True)
class HexiomCheck(Check):
    """A board, and whether it has a solution."""

    puzzle: Puzzle
    solvable: bool

    def on_our_solver(self, timeout: float) -> Faults:
        """Run our own solver."""
        solution = hexiom.solve(self.puzzle, timeout=timeout)
        return self._judge(self.puzzle, solution.grid if solution else None)

    def posed(self, stagger: str) -> Faults:
        """The board drawn, and its goal."""
        puzzle = restagger(self.puzzle, stagger)
        rows = ",\n     ".join(str(list(row)) for row in puzzle.grid)
        goal = f"P = [{rows}],\nsolver({', '.join(map(str, _numbers(puzzle)))}, P)."
        drawn = Fault("the puzzle:", picture=partial(hexiom.svg, puzzle))
        return [drawn, Fault("to try it:", goal.replace("None", "_"))]

    def on_program(self, runner: Runner, timeout: float) -> Faults:
        """Run someone else's solver/10, for its first answer."""
        puzzle = restagger(self.puzzle, runner.program.stagger)
        goal = "solver", [*_numbers(puzzle), with_variables(puzzle.grid)]
        answer = next(runner.answers("program", "asked_call", *goal, seconds=timeout))
        if answer.value is None:
            return self._judge(puzzle, None)
        grid = answer.value[-1]
        if [list(row) for row in puzzle.grid] == grid and answer.output.strip():
            is_open = any(None in row for row in grid)
            if "no solution" in answer.output.lower() or (
                is_open and denies(answer.output)
            ):
                return self._judge(puzzle, None)
            if is_open:
                heading = "solver/10 filled in nothing, but printed:"
                return [Fault(heading, excerpt(answer.output), failure="unclear")]
        return self._judge(puzzle, grid)

    def _judge(self, puzzle: Puzzle, grid: Any) -> Faults:
        if grid is None:
            missed = Fault(_MISSED, picture=lambda: hexiom.svg(_solved(puzzle)))
            return [missed] if self.solvable else []
        if broken := faults(puzzle, grid)[:_MOST_FAULTS]:
            heading = "the answer breaks the rules:"
        elif self.solvable:
            return []
        else:
            heading = "expected no solution, but this one obeys the rules:"
        return [
            Fault(heading, _drawn(grid, puzzle.stagger), broken, _picture(puzzle, grid))
        ]


def read_check(path: Path, expected: Expected) -> HexiomCheck:
    """From the two files of a case."""
    verdict = " ".join(expected.text.lower().split()).removesuffix(".")
    if verdict not in _VERDICTS:
        cause = "must say `solvable` or `no solution`"
        raise InputError(cause, source=expected.source)
    return HexiomCheck(hexiom.read(path, stagger=expected.stagger), _VERDICTS[verdict])


def _numbers(puzzle: Puzzle) -> list[int]:
    return [*puzzle.counts, len(puzzle.grid[0]), len(puzzle.grid)]


def _solved(puzzle: Puzzle) -> Puzzle | hexiom.Solution:
    return hexiom.solve(puzzle) or puzzle


def _picture(puzzle: Puzzle, grid: Any) -> Callable[[], str] | None:
    try:
        return partial(hexiom.svg, hexiom.Solution(puzzle, grid))
    except InputError:  # The grid holds something other than 0 to 7.
        return None


def _drawn(grid: Any, stagger: str) -> str:
    """The whole grid with its 7s, so that positions in a fault can be counted."""
    lines = []
    for y, row in enumerate(grid, 1):
        shifted = (y % 2 == 0) == (stagger == "even")
        cells = ("_" if cell is None else str(cell) for cell in row)
        lines.append(excerpt(" " * shifted + " ".join(cells)))
    return "\n".join(lines)
