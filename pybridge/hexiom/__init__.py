"""Hexiom: values, file forms, pictures, and the calls into the Prolog solver.

A grid is a sequence of rows. In it, 0 to 6 is a tile, 7 an empty space, and
None a wildcard.
"""

from pybridge.hexiom._pictures import svg
from pybridge.hexiom._puzzle import Puzzle, Solution
from pybridge.hexiom._reading import parse, read, read_all
from pybridge.hexiom._solving import solutions, solve, solve_many

__all__ = [
    "Puzzle",
    "Solution",
    "parse",
    "read",
    "read_all",
    "solutions",
    "solve",
    "solve_many",
    "svg",
]
