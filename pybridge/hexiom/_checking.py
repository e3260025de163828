"""What is needed to judge a solver: the rules' verdict, and a board in its layout."""

import reprlib
from collections.abc import Iterator
from typing import Any

from pybridge import engine
from pybridge.core import counted
from pybridge.engine import Term
from pybridge.hexiom._geometry import EMPTY, has_perimeter, indent
from pybridge.hexiom._puzzle import Puzzle, checked_stagger
from pybridge.hexiom._solving import CALLS, with_variables


def faults(puzzle: Puzzle, grid: Any) -> list[str]:
    """A sentence for each way in which `grid` fails to solve the puzzle.

    The grid may hold anything; None is a cell that was left unbound.
    """
    width, height = len(puzzle.grid[0]), len(puzzle.grid)
    if not (_is_list(grid, height) and all(_is_list(row, width) for row in grid)):
        return [f"the grid is not {counted(height, 'row')} of {counted(width, 'cell')}"]
    # Whatever is no small integer crosses as a variable, and breaks rule 1.
    cells = [[c if type(c) is int and abs(c) < 8 else None for c in r] for r in grid]
    broken = engine.call(
        CALLS, "faults", puzzle.counts, puzzle.stagger, with_variables(cells)
    )
    return [*_changes(puzzle, grid), *(_sentence(fault, grid) for fault in broken)]


def restagger(puzzle: Puzzle, stagger: str) -> Puzzle:
    """The same board, laid out for `stagger` inside a perimeter of 7s."""
    framed = has_perimeter(puzzle.grid)
    if checked_stagger(stagger) == puzzle.stagger and framed:
        return puzzle
    rows = [list(row[1:-1]) for row in puzzle.grid[1:-1]] if framed else puzzle.grid
    # Where the rows trade places, those that sat right move on by a whole cell.
    if indent(int(framed), puzzle.stagger) != indent(1, stagger):
        rows = [
            [EMPTY, *row] if indent(y, puzzle.stagger) else [*row, EMPTY]
            for y, row in enumerate(rows, framed)
        ]
        if all(row[-1] == EMPTY for row in rows):
            rows = [row[:-1] for row in rows]
        elif all(row[0] == EMPTY for row in rows):
            rows = [row[1:] for row in rows]
    border = [EMPTY] * (len(rows[0]) + 2)
    grid = [border, *([EMPTY, *row, EMPTY] for row in rows), border]
    return Puzzle(puzzle.counts, grid, stagger)


def _is_list(value: Any, length: int) -> bool:
    return type(value) in (list, tuple) and len(value) == length


def _changes(puzzle: Puzzle, grid: Any) -> Iterator[str]:
    for y, rows in enumerate(zip(puzzle.grid, grid, strict=True), 1):
        for x, (given, cell) in enumerate(zip(*rows, strict=True), 1):
            if given is not None and cell is not None and cell != given:
                now = reprlib.repr(cell)
                yield f"the given {given} at {x},{y} was changed to {now}"


def _sentence(fault: Term, grid: Any) -> str:
    if fault.name == "wrong_count":
        value, wanted, found = fault.args
        return f"rule 2: the count of {value}s is {found}, but must be {wanted}"
    x, y = fault.args[0].args
    if fault.name == "wrong_neighbours":
        _, value, found = fault.args
        return f"rule 4: the {value} at {x},{y} touches {counted(found, 'tile')}"
    cell = grid[y - 1][x - 1]
    state = "was left unbound" if cell is None else f"holds {reprlib.repr(cell)}"
    return f"rule 1: the cell at {x},{y} {state}, but must be from 0 to 7"
