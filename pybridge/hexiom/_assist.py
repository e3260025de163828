"""Asks Prolog for a verdict, a layout's faults, a hint or a new level."""

from dataclasses import dataclass, replace
from typing import Any

from pybridge import engine
from pybridge.core import (
    InputError,
    TimeLimitError,
    checked_integer,
    counted,
    fresh_seed,
    shown,
)
from pybridge.engine import Term, Var
from pybridge.hexiom._puzzle import Puzzle, Solution, as_puzzle
from pybridge.hexiom._solving import CALLS, with_variables

Cell = tuple[int, int]


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a layout. ``str()`` gives the `text`.

    `rule` is "wrong_neighbours" for a tile that is not satisfied, "changed" for
    a lock, or "wrong_count", which has no `cell`.
    """

    rule: str
    cell: Cell | None
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Report:
    """What `check` found. ``str()`` gives its sentences.

    `verdict` is "none", "unique" or "several". Turns and reflections of the
    board count as one solution, and `images` says how many they make of a
    unique one. `solutions` has up to two that really differ.

    `solved` says whether the layout is a solution, and is None if there is no
    layout. `faults` lists what is wrong with it.
    """

    puzzle: Puzzle
    verdict: str = ""
    images: int | None = None
    solutions: tuple[Solution, ...] = ()
    solved: bool | None = None
    faults: tuple[Fault, ...] = ()
    sentences: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "\n".join(self.sentences)

    def __json__(self) -> dict[str, Any]:
        given = {"puzzle": self.puzzle, "layout": self.puzzle and self.puzzle.layout}
        return given | vars(self) | {"verdict": self.verdict or None}


@dataclass(frozen=True)
class Hint:
    """One move and its reason. ``str()`` gives the `text`.

    The move gives `cell` the content `value`, where 7 is an empty space. It
    swaps with `other`, or else places a tile that was not on the board. There
    is no move if `rule` is "solved" or "no_solution".

    `because` has the cells that the reason names, `after` is the puzzle with
    the new layout, and `solution` the one that the hint leads to.
    """

    rule: str
    text: str
    cell: Cell | None
    value: int | None
    other: Cell | None
    because: tuple[Cell, ...]
    after: Puzzle
    solution: Solution | None

    def __str__(self) -> str:
        return self.text

    def __json__(self) -> dict[str, Any]:
        return vars(self) | {"after": self.after.layout}


def check(board: Puzzle | Solution, *, timeout: float | None = None) -> Report:
    """Whether the puzzle has no solution, one or several, and if its layout is one.

    Raises TimeLimitError after `timeout` seconds.
    """
    report, late = check_in_time(board, timeout)
    if late:
        raise late
    return report


def check_in_time(
    board: Puzzle | Solution, timeout: float | None, *, only_layout: bool = False
) -> tuple[Report, TimeLimitError | None]:
    """As much of the report as time allows, and the error if that is not all."""
    puzzle = as_puzzle(board)
    report = Report(puzzle)
    predicate = "check_layout" if only_layout else "check"
    given = _arguments(puzzle)
    findings = engine.stream(CALLS, predicate, *given, convert=tuple, timeout=timeout)
    try:
        for finding, text in findings:
            report = replace(report, **_changes(report, finding, str(text)))
    except TimeLimitError as error:
        return report, TimeLimitError(str(error), report.solutions)
    return report, None


def _changes(report: Report, finding: Term, text: str) -> dict[str, Any]:
    """The fields of the report that one finding of hexiom_check/4 sets."""
    (detail,) = finding.args
    match finding.name:
        case "layout":
            return {"solved": detail == "solved", "sentences": (text,)}
        case "fault":
            cell = None if detail.name == "wrong_count" else detail.args[0].args
            faults = (*report.faults, Fault(detail.name, cell, text))
            return {"faults": faults, "sentences": (*report.sentences, f"  {text}")}
        case "solution":
            return {"solutions": (*report.solutions, Solution(report.puzzle, detail))}
        case "images":
            return {"images": detail}
        case _:
            return {"verdict": detail, "sentences": (text, *report.sentences)}


def hint(board: Puzzle | Solution, *, timeout: float | None = None) -> Hint:
    """The next move from the puzzle's layout, or from a board with only its locks.

    Raises InputError if the layout changes a lock or has a tile too many, and
    TimeLimitError after `timeout` seconds.
    """
    puzzle = as_puzzle(board)
    found = engine.call(CALLS, "hint", *_arguments(puzzle), timeout=timeout)
    move, rule, text, because, layout, rows = found.args
    cell = None if move == "none" else move.args[0].args
    return Hint(
        rule,
        str(text),
        cell,
        value=cell and layout[cell[1] - 1][cell[0] - 1],
        other=move.args[1].args if cell and move.name == "swap" else None,
        because=tuple(named.args for named in because),
        after=replace(puzzle, layout=layout),
        solution=None if rows == "none" else Solution(puzzle, rows),
    )


def generate(
    edge: int, *, seed: int | None = None, timeout: float | None = None
) -> Puzzle:
    """A hexagon with locks that has exactly one solution, and a shuffled layout.

    The same seed gives the same level. Raises InputError unless the edge is from
    2 to 10, and TimeLimitError after `timeout` seconds.
    """
    edge = checked_integer(edge, "the edge")
    seed = fresh_seed() if seed is None else checked_integer(seed, "the seed")
    found = engine.call(CALLS, "generate", edge, seed, timeout=timeout)
    counts, rows, layout = found.args
    grid = [[cell if type(cell) is int else None for cell in row] for row in rows]
    return Puzzle(counts, grid, layout=layout)


def shuffled(puzzle: Puzzle, seed: int) -> Puzzle:
    """The puzzle with a layout in which its loose tiles lie at random."""
    given = puzzle.counts, puzzle.stagger, with_variables(puzzle.grid), seed
    if (layout := engine.call(CALLS, "shuffle", *given)) is None:
        raise InputError("the tiles do not fit on the board, beside the given ones")
    return replace(puzzle, layout=layout)


def faults(puzzle: Puzzle, grid: Any) -> list[str]:
    """A sentence for each way in which `grid` fails to solve the puzzle.

    The grid may hold anything; None is a cell that was left unbound.
    """
    width, height = len(puzzle.grid[0]), len(puzzle.grid)
    if not (_is_list(grid, height) and all(_is_list(row, width) for row in grid)):
        return [f"the grid is not {counted(height, 'row')} of {counted(width, 'cell')}"]
    layout = [[_for_the_rules(cell) for cell in row] for row in grid]
    given = puzzle.counts, puzzle.stagger, with_variables(puzzle.grid), layout
    return [str(text) for text in engine.call(CALLS, "faults", *given)]


def _is_list(value: Any, length: int) -> bool:
    return type(value) in (list, tuple) and len(value) == length


def _for_the_rules(cell: Any) -> int | str | Var:
    """What is no small integer crosses as its spelling, and breaks rule 1."""
    if cell is None:
        return Var()
    return cell if type(cell) is int and abs(cell) < 8 else shown(cell)


def _arguments(puzzle: Puzzle) -> tuple[object, ...]:
    options = [Term("stagger", puzzle.stagger)]
    if puzzle.layout:
        options.append(Term("layout", with_variables(puzzle.layout)))
    return puzzle.counts, with_variables(puzzle.grid), options
