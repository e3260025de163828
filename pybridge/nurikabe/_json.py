"""These now stand beside the values."""

from pybridge.nurikabe._puzzle import cells_json, puzzle_json, solution_json

__all__ = ["cells_json", "puzzle_json", "solution_json"]
