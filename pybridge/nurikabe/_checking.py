"""Asks Prolog whether a puzzle is unique, and whether its marks are right."""

from dataclasses import dataclass, replace
from typing import Any

from pybridge import engine
from pybridge.core import TimeLimitError
from pybridge.nurikabe._puzzle import Cell, Puzzle, Solution, as_puzzle
from pybridge.nurikabe._rules import BrokenRule
from pybridge.nurikabe._solving import arguments
from pybridge.nurikabe._steps import CALLS, cell_set


@dataclass(frozen=True)
class Report:
    """What `check` found. ``str()`` gives its sentences.

    About the clues alone: `verdict` is "none", "unique" or "several";
    `solutions` has up to two; `difficulty` is "easy", "medium" or "hard" for a
    unique puzzle; `ambiguous` holds the cells on which solutions differ.

    About the marks: `completable` is None if there are none, or the puzzle has
    no solution; `wrong` holds the marks that no solution has; `broken_rules`
    lists what is wrong with a finished board.
    """

    puzzle: Puzzle
    verdict: str = ""
    solutions: tuple[Solution, ...] = ()
    difficulty: str | None = None
    ambiguous: frozenset[Cell] = frozenset()
    completable: bool | None = None
    wrong: frozenset[Cell] = frozenset()
    broken_rules: tuple[BrokenRule, ...] = ()
    sentences: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there is exactly one solution, and every mark agrees with it."""
        return self.verdict == "unique" and self.completable is not False

    @property
    def common(self) -> Puzzle | None:
        """The board with the cells marked that are the same in all solutions."""
        if self.verdict != "unique" and not self.ambiguous:
            return None
        full = as_puzzle(self.solutions[0])
        walls, rooms = full.walls - self.ambiguous, full.rooms - self.ambiguous
        return replace(full, walls=walls, rooms=rooms)

    def __str__(self) -> str:
        return "\n".join(self.sentences)


def check(board: Puzzle | Solution, *, timeout: float | None = None) -> Report:
    """Whether the puzzle has no solution, one or several, and if its marks fit.

    Raises TimeLimitError after `timeout` seconds.
    """
    report, late = check_in_time(as_puzzle(board), timeout)
    if late:
        raise late
    return report


def check_in_time(
    puzzle: Puzzle, timeout: float | None
) -> tuple[Report, TimeLimitError | None]:
    """As much of the report as time allows, and the error if that is not all."""
    report = Report(puzzle)
    given = arguments(puzzle)
    findings = engine.stream(CALLS, "check", *given, convert=tuple, timeout=timeout)
    try:
        for finding, text in findings:
            report = replace(report, **_changes(report, finding, text))
            if text:
                report = replace(report, sentences=(*report.sentences, text))
    except TimeLimitError as error:
        return report, TimeLimitError(str(error), report.solutions)
    return report, None


def _changes(report: Report, finding: Any, text: str) -> dict[str, Any]:
    """The fields of the report that one finding of nurikabe_check/4 sets."""
    match finding.name, *finding.args:
        case "broken", rule, cells:
            broken = BrokenRule(rule, tuple(cell.args for cell in cells), text)
            return {"broken_rules": (*report.broken_rules, broken)}
        case "solution", rows:
            return {"solutions": (*report.solutions, _solution(report.puzzle, rows))}
        case "solutions", verdict:
            return {"verdict": verdict}
        case "difficulty", difficulty:
            return {"difficulty": difficulty}
        case "ambiguous", cells:
            return {"ambiguous": cell_set(cells)}
        case "marks", "completable":
            return {"completable": True}
        case _:
            return {"completable": False, "wrong": cell_set(finding.args[0].args[0])}


def _solution(puzzle: Puzzle, rows: list[list[object]]) -> Solution:
    walls = (
        (x, y)
        for y, row in enumerate(rows, 1)
        for x, square in enumerate(row, 1)
        if square == "wall"
    )
    return Solution(replace(puzzle, walls=frozenset(), rooms=frozenset()), walls)
