"""Puzzles and solutions as plain data, in the shape that ``--json`` prints."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from pybridge.nurikabe._puzzle import Cell, Puzzle, Solution, reading_order


def puzzle_json(puzzle: Puzzle) -> dict[str, Any]:
    """The puzzle with its marks. A clue of unknown size has the size None."""
    return {
        "name": puzzle.name,
        "width": puzzle.width,
        "height": puzzle.height,
        "clues": [clue._asdict() for clue in puzzle.clues],
        "walls": cells_json(puzzle.walls),
        "rooms": cells_json(puzzle.rooms),
    }


def solution_json(solution: Solution) -> dict[str, Any]:
    """The rows of the assignment's text, and the walls."""
    return {"rows": str(solution).split("\n"), "walls": cells_json(solution.walls)}


def cells_json(cells: Iterable[Cell]) -> list[list[int]]:
    """``[x, y]`` pairs in reading order."""
    return [[x, y] for x, y in sorted(cells, key=reading_order)]
