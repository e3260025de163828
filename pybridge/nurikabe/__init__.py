"""Nurikabe: values, file forms, pictures, and the calls into the Prolog solver.

Cells are (x, y), with x the column, y the row and (1, 1) the top left.
"""

from pybridge.nurikabe._puzzle import Clue, Puzzle, Solution
from pybridge.nurikabe._solving import solutions, solve, solve_many

__all__ = ["Clue", "Puzzle", "Solution", "solutions", "solve", "solve_many"]
