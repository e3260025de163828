"""Asks rules.pl what is wrong with a finished board."""

from dataclasses import dataclass

from pybridge import engine
from pybridge.engine import Term
from pybridge.nurikabe._puzzle import Cell, Solution

_WALL, _ROOM, _UNKNOWN_SIZE = Term("wall"), Term("room"), Term("?")


@dataclass(frozen=True)
class BrokenRule:
    """A rule by its name in rules.pl, the cells that break it, and a sentence."""

    rule: str
    cells: tuple[Cell, ...]
    text: str


def broken_rules(board: Solution) -> list[BrokenRule]:
    """Each place where the board breaks a rule. A true solution has none."""
    puzzle = board.puzzle
    squares: dict[Cell, Term | int] = dict.fromkeys(board.walls, _WALL)
    squares |= {(x, y): size or _UNKNOWN_SIZE for x, y, size in puzzle.clues}
    rows = [
        [squares.get((x, y), _ROOM) for x in range(1, puzzle.width + 1)]
        for y in range(1, puzzle.height + 1)
    ]
    faults = engine.call("bridge/nurikabe_rules_calls", "faults", rows)
    return [
        BrokenRule(rule, tuple(cell.args for cell in cells), text)
        for rule, cells, text in faults
    ]
