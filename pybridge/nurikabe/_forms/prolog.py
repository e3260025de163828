"""The assignment's term, ``solve(Width, Height, [type(X, Y, Size), ...])``."""

import heapq
import re
from collections.abc import Iterator

from pybridge.core import InputError
from pybridge.core.entries import Entry, announces_answer, at_line, attempt, refusal
from pybridge.core.term_reader import (
    Clause,
    Compound,
    Value,
    Variable,
    describe,
    read_clauses,
)
from pybridge.nurikabe._forms import puzzlink
from pybridge.nurikabe._forms.titles import EXACT, is_comment, is_prose, plain, title
from pybridge.nurikabe._puzzle import Cell, Clue, Puzzle, add_clue, board_size

SHAPE = "solve(Width,Height,[type(X,Y,Size),...])"
_PRESENTATION = {"nl", "write", "writeln", "print", "format", "fail", "true", "!"}
_LONGEST_NAME = 40
_CALL = re.compile(r"\b(?:solve|type)(?:\(|\s\(\s*\d+\s*,)")
_CODE = re.compile(r"^(?:\w+\(|\w+ ?=|%)|:-|\?-|/\*|\*/|\b(?:solve|type) ?\( ?(?:\d|$)")


def detect(text: str) -> bool:
    text = plain(text)
    return ("solve" in text or "type" in text) and any(
        _CALL.search(line.partition("%")[0]) and not is_comment(line)
        for line in text.split("\n")
    )


def read(text: str, _form: str | None) -> Iterator[Entry]:
    """The terms, and any URLs on lines of their own between them."""
    lines = plain(text).split("\n")
    code = _without_headings(lines)
    links = [
        line if line != kept and puzzlink.has_link(line) else ""
        for line, kept in zip(lines, code, strict=True)
    ]
    both = _terms(lines, code), puzzlink.read_urls("\n".join(links).rstrip())
    return heapq.merge(*both, key=lambda found: found.line)


def write(puzzle: Puzzle) -> str:
    clues = ",".join(f"type({x},{y},{size or '?'})" for x, y, size in puzzle.clues)
    return f"solve({puzzle.width},{puzzle.height},[{clues}])."


def _terms(lines: list[str], code: list[str]) -> Iterator[Entry]:
    for clause in read_clauses("\n".join(code)):
        if isinstance(clause, InputError):
            yield refusal(clause.line, clause.cause)
        # Such a clause as use_module(...) is about no puzzle.
        elif any(_CALL.search(describe(goal, 5)) for goal in clause.goals):
            above = lines[clause.line - 2] if clause.line > 1 else ""
            heading = above != code[clause.line - 2] or above.startswith("%")
            short = len(above) <= _LONGEST_NAME and not puzzlink.has_link(above)
            name = title(above) if heading and (short or EXACT in above) else ""
            yield from _goals(clause, describe(clause.head) if clause.head else name)


def _goals(clause: Clause, name: str) -> list[Entry]:
    """The puzzles of a clause, or only its first fault."""
    found = [
        attempt(clause.line, name, _puzzle, goal)
        for goal in clause.goals
        if not (isinstance(goal, Compound) and goal.name in _PRESENTATION)
    ]
    return [item for item in found if item.error][:1] or found


def _without_headings(lines: list[str]) -> list[str]:
    """Empty the titles, the answers, and the comments that are not Prolog's own."""
    code, between_clauses, answering = [], True, False
    for line in lines:
        start = line.lstrip()
        is_text = bool(start) and between_clauses and not _CODE.search(start)
        if start and (not is_text or is_prose(line)):
            answering = announces_answer(start) and "(" not in start
        elif is_text and re.fullmatch(r"(?=.*[Xx#`])[-.`+Xx#?\d\s]+", start):
            answering = True
        is_remark = start.startswith(("#", "//")) and "*/" not in start
        if is_remark or (is_text and (answering or is_prose(line))):
            line = ""
        elif statement := start.partition("%")[0].rstrip():
            between_clauses = statement.endswith((".", "*/"))
        code.append(line)
    return code


def _puzzle(goal: Value) -> Puzzle:
    match goal:
        case Compound("solve", (width, height, list(items)), line):
            with at_line(line):
                size = board_size(width, height)
        case _:
            raise InputError(f"expected {SHAPE} but found {describe(goal)}")
    clues: dict[Cell, Clue] = {}
    for item in items:
        with at_line(item.line if isinstance(item, Compound) else line):
            add_clue(clues, _clue(item), size)
    return Puzzle(*size, clues.values())


def _clue(term: Value) -> tuple[object, ...]:
    match term:
        case Compound("type", (x, y, Compound("?", ()) | Variable("_"))):
            return x, y, None
        case Compound("type", (_, _, _) as fields):
            return fields
    raise InputError(f"a clue is type(X,Y,Size), not {describe(term)}")
