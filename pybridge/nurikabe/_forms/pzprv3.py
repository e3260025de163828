"""The files that puzz.link saves, with the solver's marks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from pybridge.core import InputError
from pybridge.nurikabe._forms.cells import Row, to_puzzle
from pybridge.nurikabe._forms.found import Found, at_line, attempt, quoted
from pybridge.nurikabe._forms.lines import (
    Line,
    is_comment,
    is_prose,
    numbered,
    plain,
    title,
)
from pybridge.nurikabe._puzzle import Puzzle, board_size, symbols

_START = re.compile(r"^[ \t]*pzprv3(\.\d+)?[ \t]*(/|$)", re.MULTILINE)
_TRAILER = re.compile(r"info:|history:|__HISTORY__|https?:|TrialData")


def detect(text: str) -> bool:
    return _START.search(text) is not None


def read(text: str) -> Iterator[Found]:
    lines = list(numbered(text))
    starts = [n for n, line in enumerate(lines) if _START.match(line.text)]
    for start, end in pairwise([*starts, len(lines)]):
        above = lines[start - 1].text if start else ""
        name = title(above) if is_comment(above) or start == 1 else ""
        yield attempt(start + 1, name, _decode, lines[start:end])


def write(puzzle: Puzzle) -> str:
    rows = symbols(puzzle, blank=".", wall="#", room="+", unknown="-")
    head = f"pzprv3\nnurikabe\n{puzzle.height}\n{puzzle.width}\n"
    return head + "\n".join(" ".join(row) + " " for row in rows)


def _decode(lines: list[Line]) -> Puzzle:
    parts = list(_parts(lines))
    if len(parts) > 1 and parts[1].text != "nurikabe":
        cause = f"the file is of a {quoted(parts[1].text)} puzzle, not of a Nurikabe"
        raise InputError(cause, line=parts[1].number)
    sides = [int(text) for _, text in parts[2:4] if re.fullmatch("[0-9]{1,30}", text)]
    if len(sides) < 2:
        cause = "expected the lines pzprv3, nurikabe, HEIGHT and WIDTH"
        raise InputError(cause, line=parts[:4][-1].number)
    with at_line(parts[2].number):
        width, height = board_size(sides[1], sides[0])
    rows = [
        Row(number, ["?" if cell == "-" else cell for cell in plain(text).split()])
        for number, text in parts[4:]
        if not is_prose(text)
    ]
    puzzle = to_puzzle(rows) if rows else None
    if puzzle is None or (puzzle.width, puzzle.height) != (width, height):
        found = f"{puzzle.width} wide and {puzzle.height} high" if puzzle else "missing"
        raise InputError(
            f"the header says {width} wide and {height} high, but the grid is {found}",
            line=parts[2].number,
        )
    return puzzle


def _parts(lines: list[Line]) -> Iterator[Line]:
    """The lines up to the trailer, where a '/' also ends a line."""
    for number, text in lines:
        for part in map(str.strip, [] if is_comment(text) else text.split("/")):
            if _TRAILER.match(part):
                return
            if part:
                yield Line(number, part)
