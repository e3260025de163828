"""Reads Hexiom puzzles from text and files: game levels, or solver(...) terms."""

import os
import re
from collections.abc import Iterable

from pybridge.core import (
    GAVE_UP,
    MOST_COUNTED,
    Entry,
    InputError,
    clean,
    excess_lines,
    gathered,
    not_one,
    read_text,
)
from pybridge.hexiom._puzzle import Puzzle, Solution, checked_stagger


def parse(text: str, *, stagger: str = "even") -> Puzzle:
    """The one puzzle in a text: a level of the game, or a ``solver(...)`` term.

    `stagger` is that of a term with no option of its own, and the one in which
    a level is laid out. Raises InputError with the line and the cause.
    """
    return _only(text, None, stagger)


def read(path: str | os.PathLike[str], *, stagger: str = "even") -> Puzzle:
    """The one puzzle in a file, in either form that `parse` knows."""
    return _only(read_text(path), os.fspath(path), stagger)


def read_all(path: str | os.PathLike[str], *, stagger: str = "even") -> list[Puzzle]:
    """Every puzzle in a file, in order. The first broken one raises InputError."""
    return _unpacked(entries(read_text(path), os.fspath(path), stagger=stagger))


def entries(
    text: str, source: str | None, *, stagger: str = "even", most: int | None = None
) -> list[Entry[Puzzle, Solution]]:
    """Each puzzle of the text, or its error. There is always at least one entry.

    A lone entry is labelled with the source, and each of several with its line.
    """
    checked_stagger(stagger)
    text = clean(text)
    items = _read_any(text, stagger)
    found, last = gathered(items, lambda item: isinstance(item[1], InputError), most)
    if last:
        found.append((last[0], InputError(GAVE_UP)))
    if not found:
        cause = "found no Hexiom level or solver(...) term"
        found = [(1, InputError(cause if text.strip() else "the input is empty"))]
    results: list[Entry[Puzzle, Solution]] = []
    for line, result in found:
        place = f"{source}:{line}" if source else f"line {line}"
        label = place if len(found) > 1 else source or ""
        if isinstance(result, InputError):
            error = InputError(result.cause, source=source, line=result.line or line)
            results.append(Entry(label, error=error))
        else:
            results.append(Entry(label, result))
    return results


def _read_any(text: str, stagger: str) -> Iterable[tuple[int, Puzzle | InputError]]:
    from pybridge.hexiom._levels import read_levels
    from pybridge.hexiom._terms import read_terms

    if error := excess_lines(text):
        return [(1, error)]
    bare = re.sub(r"(%|#|//).*", "", text)
    if re.search(r"\bsolver\(|\bsolver +\([\d ]+,", bare):
        return read_terms(re.sub(r"(?m)^[ \t]*(#|//).*", "", text), stagger)
    return read_levels(bare, stagger)


def _unpacked(found: list[Entry[Puzzle, Solution]]) -> list[Puzzle]:
    if error := next((entry.error for entry in found if entry.error), None):
        raise error
    return [entry.puzzle for entry in found if entry.puzzle]


def _only(text: str, source: str | None, stagger: str) -> Puzzle:
    found = entries(text, source, stagger=stagger, most=MOST_COUNTED + 1)
    first, *others = _unpacked(found)
    if others:
        raise not_one(len(found), source)
    return first
