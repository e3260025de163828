"""The page's questions about Hexiom."""

from dataclasses import replace

from pybridge import hexiom
from pybridge.core import InputError, fresh_seed
from pybridge.hexiom import Puzzle, entries as entries

NAME = "Hexiom"


def for_page(puzzle: Puzzle) -> object:
    """The Level of hexiom.js. Its `places` are the cells to draw, counted from 0."""
    rows = hexiom.outline(puzzle.grid, puzzle.stagger)
    places = [place for row in rows for place in row]
    return puzzle.__json__() | {"layout": puzzle.layout, "places": places}


def from_page(given: object) -> Puzzle:
    match given:
        case {"counts": counts, "grid": grid, "stagger": stagger, "layout": layout}:
            return Puzzle(counts, grid, stagger, layout=layout)
    raise InputError("that is not a Hexiom puzzle")


def new(edge: int) -> object:
    return for_page(hexiom.generate(edge))


def shuffle(puzzle: Puzzle) -> object:
    return for_page(hexiom.shuffled(puzzle, fresh_seed()))


def rules(puzzle: Puzzle) -> object:
    return hexiom.check_in_time(puzzle, None, only_layout=True)[0]


def flaw(puzzle: Puzzle, seconds: int) -> object:
    solution = hexiom.solve(puzzle, timeout=seconds)
    return None if solution else "This level has no solution."


def hint(puzzle: Puzzle) -> object:
    return hexiom.hint(puzzle)


def solve(puzzle: Puzzle) -> object:
    solution = hexiom.solve(puzzle)
    return solution and for_page(replace(puzzle, layout=solution.grid))


QUESTIONS = [new, shuffle, rules, flaw, hint, solve]
