"""Hexiom values as plain data, in the shape that ``--json`` prints."""

from typing import Any

from pybridge.hexiom._puzzle import Puzzle, Solution


def puzzle_json(puzzle: Puzzle) -> dict[str, Any]:
    """The arguments of Puzzle. A wildcard is None."""
    return {
        "counts": list(puzzle.counts),
        "grid": [list(row) for row in puzzle.grid],
        "stagger": puzzle.stagger,
    }


def solution_json(solution: Solution) -> dict[str, Any]:
    """The filled grid."""
    return {"grid": [list(row) for row in solution.grid]}
