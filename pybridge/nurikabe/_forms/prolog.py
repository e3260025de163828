"""The assignment's term, ``solve(Width, Height, [type(X, Y, Size), ...])``."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pybridge._errors import InputError
from pybridge._term_reader import (
    Clause,
    Compound,
    Value,
    Variable,
    describe,
    read_clauses,
)
from pybridge.nurikabe._forms.found import Found, at_line, attempt
from pybridge.nurikabe._forms.lines import is_comment, is_prose, plain, title
from pybridge.nurikabe._puzzle import Cell, Clue, Puzzle, add_clue, board_size

_SHAPE = "solve(Width,Height,[type(X,Y,Size),...])"
_PRESENTATION = {"nl", "write", "writeln", "print", "format", "fail", "true", "!"}
_LONGEST_NAME = 40


def detect(text: str) -> bool:
    call = re.compile(r"\b(?:solve|type)(?:\(|\s\(\s*\d+\s*,)")
    return any(
        call.search(line.partition("%")[0]) and not is_comment(line)
        for line in plain(text).split("\n")
    )


def read(text: str) -> Iterator[Found]:
    lines = plain(text).split("\n")
    code = _without_headings(lines)
    for clause in read_clauses("\n".join(code)):
        if isinstance(clause, InputError):
            yield Found(clause.line or 1, "", clause)
        elif not _is_scaffolding(clause):
            above = lines[clause.line - 2] if clause.line > 1 else ""
            heading = above != code[clause.line - 2] or above.startswith("%")
            name = title(above) if heading and len(above) <= _LONGEST_NAME else ""
            name = name if clause.head is None else describe(clause.head)
            for goal in clause.goals:
                if not (isinstance(goal, Compound) and goal.name in _PRESENTATION):
                    yield attempt(clause.line, name, _puzzle, goal)


def write(puzzle: Puzzle) -> str:
    clues = ",".join(f"type({x},{y},{size or '?'})" for x, y, size in puzzle.clues)
    return f"solve({puzzle.width},{puzzle.height},[{clues}])."


def _without_headings(lines: list[str]) -> list[str]:
    """Empty the titles and the comments that are not Prolog's own."""
    code, between_clauses = [], True
    for line in lines:
        start = line.lstrip()
        is_title = (
            between_clauses
            and is_prose(line)
            and not re.search(r"[(=%]|:-|\*/|/\*", line)
        )
        if start.startswith(("#", "//")) or is_title:
            line = ""
        elif statement := start.partition("%")[0].rstrip():
            between_clauses = statement.endswith(".")
        code.append(line)
    return code


def _is_scaffolding(clause: Clause) -> bool:
    """Whether the clause, such as ``:- use_module(...)``, is about no puzzle."""
    return not any(_mentions_puzzle(goal, 4) for goal in clause.goals)


def _mentions_puzzle(term: Value, depth: int) -> bool:
    if isinstance(term, Compound) and term.name in ("solve", "type") and term.args:
        return True
    parts = term.args if isinstance(term, Compound) else term
    if depth == 0 or not isinstance(parts, (list, tuple)):
        return False
    return any(_mentions_puzzle(part, depth - 1) for part in parts[:8])


def _puzzle(goal: Value) -> Puzzle:
    match goal:
        case Compound("solve", (width, height, list(items)), line):
            with at_line(line):
                size = board_size(_integer(width, "width"), _integer(height, "height"))
        case _:
            raise InputError(f"expected {_SHAPE} but found {describe(goal)}")
    clues: dict[Cell, Clue] = {}
    for item in items:
        with at_line(item.line if isinstance(item, Compound) else line):
            add_clue(clues, _clue(item), size)
    return Puzzle(*size, clues.values())


def _clue(term: Value) -> tuple[int, int, int | None]:
    match term:
        case Compound("type", (x, y, Compound("?", ()) | Variable("_"))):
            return _integer(x, "X"), _integer(y, "Y"), None
        case Compound("type", (x, y, size)):
            return _integer(x, "X"), _integer(y, "Y"), _integer(size, "size of a clue")
    raise InputError(f"a clue is type(X,Y,Size), not {describe(term)}")


def _integer(term: Value, what: str) -> int:
    if not isinstance(term, int):
        kind = "the variable " if isinstance(term, Variable) else ""
        raise InputError(f"the {what} must be an integer, not {kind}{describe(term)}")
    return term
