"""Hexiom puzzles and solutions as values, and how they are shown."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from pybridge.core import (
    InputError,
    as_integer,
    as_list,
    checked_integer,
    counted,
    shown,
)
from pybridge.hexiom import _pictures
from pybridge.hexiom._geometry import (
    EMPTY,
    Grid,
    has_perimeter,
    hexagon,
    indent,
    outline,
    symbol,
)

MAX_SIDE = 64
STAGGERS = ("even", "odd")

RowError = InputError  # Stored pickles look for it.


@dataclass(frozen=True, init=False)
class Puzzle:
    """The tiles to use and the board to put them on.

    `counts` says how many zeros, ones, ... sixes the solution has, the given
    tiles included. `stagger` names the rows that sit half a cell to the right:
    "even" for the second, fourth, ..., or "odd" for the first, third, ...

    `layout` is a grid with the tiles where a player has put them, or None. Only
    `check` and `hint` look at it, and it does not count for equality.
    """

    counts: tuple[int, ...]
    grid: tuple[tuple[int | None, ...], ...]
    stagger: str
    layout: Grid | None = field(default=None, compare=False, repr=False)

    def __init__(
        self,
        counts: Iterable[int],
        grid: Iterable[Iterable[int | None]],
        stagger: str = "even",
        *,
        layout: Iterable[Iterable[int | None]] | None = None,
    ) -> None:
        object.__setattr__(self, "counts", _checked_counts(counts))
        object.__setattr__(self, "grid", _checked_grid(grid))
        object.__setattr__(self, "stagger", checked_stagger(stagger))
        if layout is not None:
            object.__setattr__(self, "layout", _same_size(self, layout, "a layout"))

    def __str__(self) -> str:
        counts = " ".join(map(str, self.counts))
        return f"{_text(self, self.grid)}\ncounts: {counts}"

    def __json__(self) -> dict[str, Any]:
        return {"counts": self.counts, "grid": self.grid, "stagger": self.stagger}

    def _repr_svg_(self) -> str:
        return svg(self)


@dataclass(frozen=True, init=False)
class Solution:
    """A puzzle's grid with every wildcard filled in.

    As text it is the hexagon: a dot is an empty space, and + marks a given cell.
    """

    puzzle: Puzzle
    grid: tuple[tuple[int, ...], ...]

    def __init__(self, puzzle: Puzzle, grid: Iterable[Iterable[int | None]]) -> None:
        if not isinstance(puzzle, Puzzle):
            raise InputError(f"expected a Puzzle, not {shown(puzzle)}")
        rows = _same_size(puzzle, grid, "a solution's grid")
        if any(None in row for row in rows):
            raise InputError("a solution's grid cannot hold a wildcard")
        object.__setattr__(self, "puzzle", puzzle)
        object.__setattr__(self, "grid", rows)

    def __str__(self) -> str:
        return _text(self.puzzle, self.grid)

    def __json__(self) -> dict[str, Any]:
        return {"grid": self.grid}

    def _repr_svg_(self) -> str:
        return svg(self)


def svg(board: Puzzle | Solution) -> str:
    """The board as an SVG document, with a colour for each value.

    A given cell has a padlock. Below a puzzle are the tiles left to place.
    """
    puzzle = as_puzzle(board)
    counts, what = (puzzle.counts, "puzzle") if board is puzzle else ((), "solution")
    title = f"Hexiom {what}"
    return _pictures.svg(puzzle.grid, board.grid, puzzle.stagger, counts, title)


def to_text(board: Puzzle | Solution) -> str:
    """A hexagon's layout or solution as a level file, which `parse` reads back.

    Raises InputError for another shape, or a layout that lacks tiles or locks.
    """
    puzzle = as_puzzle(board)
    layout = puzzle.layout or puzzle.grid
    rows = outline(puzzle.grid, puzzle.stagger)
    edge = len(rows[0])
    if list(map(len, rows)) != list(map(len, hexagon(edge, 0, puzzle.stagger))):
        raise InputError("only a hexagon can be written as a level")
    cells = [(puzzle.grid[y][x], layout[y][x]) for row in rows for x, y, _ in row]
    laid = [cell for _, cell in cells]
    if (
        None in laid
        or tuple(map(laid.count, range(EMPTY))) != puzzle.counts
        or any(given not in (None, cell) for given, cell in cells)
    ):
        raise InputError("a level needs a layout with all its tiles and locks")
    return f"{edge}\n{_text(puzzle, layout)}"


def terminal(
    board: Puzzle | Solution, *, colour: bool, marked: Collection[object] = ()
) -> str:
    """The board for a terminal: given cells in brackets, `marked` in parentheses."""
    puzzle = as_puzzle(board)
    return _pictures.terminal(
        puzzle.grid, board.grid, puzzle.stagger, marked, colour=colour
    )


def as_puzzle(board: Puzzle | Solution) -> Puzzle:
    """The board as a puzzle: a solution is its puzzle's layout."""
    if isinstance(board, Solution):
        return replace(board.puzzle, layout=board.grid)
    if not isinstance(board, Puzzle):
        raise InputError(f"expected a Hexiom Puzzle or Solution, not {shown(board)}")
    return board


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


def checked_stagger(stagger: str) -> str:
    if not (isinstance(stagger, str) and stagger in STAGGERS):
        raise InputError(f'the stagger must be "even" or "odd", not {shown(stagger)}')
    return stagger


def _text(puzzle: Puzzle, grid: Grid) -> str:
    """The rows as a level file has them, so that a hexagon reads back."""
    lines = []
    for row in outline(puzzle.grid, puzzle.stagger):
        cells = (
            (" " if puzzle.grid[y][x] is None else "+") + symbol(grid[y][x])
            for x, y, _ in row
        )
        lines.append(" " * row[0].column + "".join(cells))
    margin = min(len(line) - len(line.lstrip()) for line in lines)
    return "\n".join(line[margin:] for line in lines)


def _same_size(puzzle: Puzzle, grid: Iterable[Iterable[int | None]], what: str) -> Grid:
    rows = _checked_grid(grid)
    if (len(rows), len(rows[0])) != (len(puzzle.grid), len(puzzle.grid[0])):
        raise InputError(f"{what} must have the size of its puzzle's grid")
    return rows


def _checked_counts(counts: Iterable[int]) -> tuple[int, ...]:
    items = as_list(counts, 8)
    if len(items) != 7:
        wanted = "seven counts, for the tiles 0 to 6"
        raise InputError(f"expected {wanted}, not {shown(counts)}")
    return tuple(
        checked_integer(count, f"the count of {value}s", 0)
        for value, count in enumerate(items)
    )


def _checked_grid(grid: Iterable[Iterable[int | None]]) -> Grid:
    rows: list[tuple[int | None, ...]] = []
    for row in as_list(grid, MAX_SIDE + 1):
        add_row(rows, row)
    if not rows:
        raise InputError(f"the grid must be a list of rows, not {shown(grid)}")
    return tuple(rows)


def add_row(rows: list[tuple[int | None, ...]], row: object) -> None:
    """Check one row of a grid against the limits and the rows so far."""
    y, cells = len(rows) + 1, as_list(row, MAX_SIDE + 1)
    if not cells:
        raise InputError(f"row {y} must be a list of cells, not {shown(row)}")
    if max(y, len(cells)) > MAX_SIDE:
        many = "the grid has more rows" if y > MAX_SIDE else f"row {y} has more cells"
        raise InputError(f"{many} than the limit of {MAX_SIDE}")
    if rows and len(cells) != len(rows[0]):
        found = counted(len(cells), "cell")
        raise InputError(f"row {y} has {found}, but row 1 has {len(rows[0])}")
    values = tuple(map(as_integer, cells))
    for x, (cell, value) in enumerate(zip(cells, values, strict=True), 1):
        if cell is not None and (value is None or not 0 <= value <= EMPTY):
            wanted = "must be from 0 to 7, or a wildcard"
            raise InputError(f"the cell at {x},{y} {wanted}, not {shown(cell)}")
    rows.append(values)
