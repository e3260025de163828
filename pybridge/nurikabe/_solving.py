"""The calls into the Nurikabe solver."""

import functools
import itertools
from collections.abc import Generator, Iterable
from typing import TYPE_CHECKING

from pybridge import engine
from pybridge.core import InputError, keeping_solutions
from pybridge.core.svg import Gallery
from pybridge.engine import Term
from pybridge.nurikabe._forms import read_solution
from pybridge.nurikabe._puzzle import Puzzle, Solution

if TYPE_CHECKING:
    from concurrent.futures import Executor

Clues = Iterable[tuple[int, int, int | None]]

_CALLS = "nurikabe/calls"


def solutions(
    puzzle: Puzzle | int | None = None,
    height: int | None = None,
    clues: Clues | None = None,
    *,
    width: int | None = None,
    limit: int | None = None,
    timeout: float | None = None,
) -> Generator[Solution, None, None]:
    """Each solution once, found when it is asked for.

    Takes a Puzzle, or a width, a height and (x, y, size) clues. Stops after
    `limit` solutions. Raises TimeLimitError after `timeout` seconds of search.
    """
    board = _given_puzzle(puzzle, width, height, clues)
    return keeping_solutions(search(board, limit=limit, timeout=timeout), timeout)


def search(
    board: Puzzle, *, limit: int | None, timeout: float | None
) -> Generator[Solution, None, None]:
    """As `solutions`, but it keeps none of them for its TimeLimitError."""
    return engine.stream(
        _CALLS,
        "solution",
        board.width,
        board.height,
        [number or 0 for clue in board.clues for number in clue],
        _marks(board),
        convert=functools.partial(_from_cells, board),
        limit=limit,
        timeout=timeout,
    )


def solve(
    puzzle: Puzzle | int | None = None,
    height: int | None = None,
    clues: Clues | None = None,
    *,
    width: int | None = None,
    limit: int | None = None,
    timeout: float | None = None,
) -> list[Solution]:
    """All that `solutions` gives, as a list, which a notebook shows as pictures."""
    board = _given_puzzle(puzzle, width, height, clues)
    return Gallery(solutions(board, limit=limit, timeout=timeout))


def solve_many(
    puzzles: Iterable[Puzzle],
    *,
    limit: int | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
) -> "list[engine.Outcome[Puzzle, Solution]]":
    """An Outcome for each puzzle, in order. `limit` and `timeout` hold for each.

    Solves `jobs` at a time on this machine, or hands them to `executor`.
    """
    outcomes = engine.solve_each(
        solutions, puzzles, limit=limit, timeout=timeout, jobs=jobs, executor=executor
    )
    return list(outcomes)


def basictest(number: int, *, timeout: float | None = None) -> list[Solution]:
    """The solutions that Prolog's basictest/1 prints for test 1 to 8."""
    if type(number) is not int:
        raise InputError(f"a test is named by its number, not {number!r}")
    text = engine.call(_CALLS, "basictest_output", number, timeout=timeout).strip()
    if text == "no solution":
        return []
    # The printed board shows the clues, so Python needs no copy of the puzzles.
    return Gallery(read_solution(board) for board in text.split("\n\n"))


def arguments(puzzle: Puzzle) -> tuple[int, int, list[Term]]:
    """The Width, Height and Clues of the Prolog predicates."""
    terms = [Term("type", x, y, size or "?") for x, y, size in puzzle.clues]
    return puzzle.width, puzzle.height, terms + _marks(puzzle)


def _marks(puzzle: Puzzle) -> list[Term]:
    walls = [Term("wall", *cell) for cell in sorted(puzzle.walls)]
    return walls + [Term("room", *cell) for cell in sorted(puzzle.rooms)]


def _from_cells(puzzle: Puzzle, cells: str) -> Solution:
    """A solution from one character for each cell, X being a wall."""
    places = _places(puzzle.width, puzzle.height)
    walls = itertools.compress(places, map("X".__eq__, cells))
    return Solution(puzzle, frozenset(walls))


@functools.lru_cache(maxsize=16)
def _places(width: int, height: int) -> list[tuple[int, int]]:
    """Every cell in reading order. Solutions share these tuples."""
    return [(x, y) for y in range(1, height + 1) for x in range(1, width + 1)]


def _given_puzzle(
    first: Puzzle | int | None,
    width: int | None,
    height: int | None,
    clues: Clues | None,
) -> Puzzle:
    """The first argument is the puzzle, or else the width."""
    if isinstance(first, Puzzle):
        if (width, height, clues) == (None, None, None):
            return first
    elif None in (first, width) and height is not None and clues is not None:
        return Puzzle(first or width or 0, height, clues)
    hint = " (nurikabe.parse reads text)" if isinstance(first, str) else ""
    raise InputError(f"expected a Puzzle, or a width, a height and clues{hint}")
