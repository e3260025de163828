"""Nurikabe: values, file forms, pictures, and the calls into Prolog.

Cells are (x, y), with x the column, y the row and (1, 1) the top left.
"""

from pybridge.nurikabe._checking import Report, check
from pybridge.nurikabe._generating import generate
from pybridge.nurikabe._pictures import svg
from pybridge.nurikabe._puzzle import Clue, Puzzle, Solution
from pybridge.nurikabe._reading import parse, read, read_all
from pybridge.nurikabe._rules import BrokenRule
from pybridge.nurikabe._solving import solutions, solve, solve_many
from pybridge.nurikabe._steps import Explanation, Step, explain, hint
from pybridge.nurikabe._writing import to_text

__all__ = [
    "BrokenRule",
    "Clue",
    "Explanation",
    "Puzzle",
    "Report",
    "Solution",
    "Step",
    "check",
    "explain",
    "generate",
    "hint",
    "parse",
    "read",
    "read_all",
    "solutions",
    "solve",
    "solve_many",
    "svg",
    "to_text",
]
