"""Reads the Nurikabe boards out of what a program printed."""

import re
from dataclasses import dataclass, field

from pybridge.core import InputError
from pybridge.nurikabe import Puzzle, Solution
from pybridge.nurikabe._reading import read_solution

_ROW = re.compile(r"[X`?0-9]+")
_NO_SOLUTION = re.compile(r"\W*no solutions?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Garbled:
    """Rows that make no board of the puzzle."""

    line: int
    cause: str
    rows: str


@dataclass
class Printout:
    """The boards in a text, up to the first that cannot be read."""

    boards: list[Solution] = field(default_factory=list)
    says_no_solution: bool = False
    garbled: Garbled | None = None


def read_printout(text: str, puzzle: Puzzle, most: int | None = None) -> Printout:
    """Read at most `most` boards, passing over headings, spaces and empty lines."""
    printout = Printout()
    rows: list[str] = []
    first = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not _is_row(line, puzzle):
            printout.says_no_solution |= bool(_NO_SOLUTION.match(line))
            continue
        first = first if rows else number
        rows.append(line)
        if len(rows) == puzzle.height:
            board = "\n".join(rows)
            rows = []
            try:
                printout.boards.append(read_solution(board, puzzle))
            except InputError as error:
                printout.garbled = Garbled(first, error.cause, board)
            if printout.garbled or len(printout.boards) == most:
                return printout
    if rows:
        cause = f"the board ends after {len(rows)} of its {puzzle.height} rows"
        printout.garbled = Garbled(first, cause, "\n".join(rows))
    return printout


def _is_row(line: str, puzzle: Puzzle) -> bool:
    # Clues never touch, so on a wider board a bare number is a heading.
    return bool(_ROW.fullmatch(line)) and not (line.isdigit() and puzzle.width > 1)
