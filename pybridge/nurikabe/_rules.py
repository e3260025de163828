"""Asks rules.pl what is wrong with a finished board."""

from dataclasses import dataclass

from pybridge import engine
from pybridge.nurikabe._puzzle import Cell, Solution


@dataclass(frozen=True)
class BrokenRule:
    """A rule by its name in rules.pl, the cells that break it, and a sentence."""

    rule: str
    cells: tuple[Cell, ...]
    text: str


def broken_rules(board: Solution) -> list[BrokenRule]:
    """Each place where the board breaks a rule. A true solution has none."""
    puzzle = board.puzzle
    squares: dict[Cell, str | int] = dict.fromkeys(board.walls, "wall")
    squares |= {(x, y): size or "?" for x, y, size in puzzle.clues}
    rows = [
        [squares.get((x, y), "room") for x in range(1, puzzle.width + 1)]
        for y in range(1, puzzle.height + 1)
    ]
    faults = engine.call("bridge/nurikabe_rules_calls", "faults", rows)
    return [
        BrokenRule(rule, tuple(cell.args for cell in cells), text)
        for rule, cells, text in faults
    ]
