"""Where a grid's cells lie. Here x and y are list indices, so they start at 0."""

from collections.abc import Sequence
from typing import NamedTuple

EMPTY = 7

Grid = tuple[tuple[int | None, ...], ...]


class Place(NamedTuple):
    """The cell `grid[y][x]`, which is drawn `column` half cells from the left."""

    x: int
    y: int
    column: int


def symbol(value: int | None) -> str:
    """One character for a cell."""
    return "_" if value is None else "." if value == EMPTY else str(value)


def indent(y: int, stagger: str) -> int:
    """1 if the row sits half a cell to the right, else 0."""
    return (y + (stagger == "odd")) % 2


def hexagon(edge: int, margin: int, stagger: str) -> list[range]:
    """The x of each row of a hexagon, in a square grid with a margin around it."""
    middle = margin + edge - 1
    rows = []
    for y in range(margin, middle + edge):
        away = abs(y - middle)
        first = margin + (away + indent(middle, stagger) - indent(y, stagger)) // 2
        rows.append(range(first, first + 2 * edge - 1 - away))
    return rows


def has_perimeter(grid: Grid) -> bool:
    """Whether a ring of 7s surrounds at least one cell."""
    ring = [*grid[0], *grid[-1], *(row[x] for row in grid for x in (0, -1))]
    return len(grid) > 2 and len(grid[0]) > 2 and set(ring) == {EMPTY}


def outline(grid: Grid, stagger: str) -> list[list[Place]]:
    """The rows of cells worth drawing.

    A perimeter of 7s is left out, and so are the corners around a hexagon.
    """
    margin = int(has_perimeter(grid))
    width, height = len(grid[0]) - 2 * margin, len(grid) - 2 * margin
    spans = [range(margin, margin + width)] * height
    if width == height and width % 2:
        rows = hexagon((width + 1) // 2, margin, stagger)
        if all(map(_empty_beyond, grid[margin:], rows)):
            spans = rows
    left = min(2 * xs[0] + indent(y, stagger) for y, xs in enumerate(spans, margin))
    return [
        [Place(x, y, 2 * x + indent(y, stagger) - left) for x in xs]
        for y, xs in enumerate(spans, margin)
    ]


def _empty_beyond(row: Sequence[int | None], span: range) -> bool:
    return {*row[: span.start], *row[span.stop :]} <= {EMPTY}
