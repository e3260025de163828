"""Nurikabe: values, file forms, pictures, and the calls into the Prolog solver.

Cells are (x, y), with x the column, y the row and (1, 1) the top left.
"""

from pybridge.nurikabe._pictures import svg
from pybridge.nurikabe._puzzle import Clue, Puzzle, Solution
from pybridge.nurikabe._reading import parse, read, read_all
from pybridge.nurikabe._solving import solutions, solve, solve_many
from pybridge.nurikabe._writing import to_text

__all__ = [
    "Clue",
    "Puzzle",
    "Solution",
    "parse",
    "read",
    "read_all",
    "solutions",
    "solve",
    "solve_many",
    "svg",
    "to_text",
]
