"""Reads Hexiom puzzles from text and files: game levels, or solver(...) terms."""

import os
import re

from pybridge._entries import Entry
from pybridge._errors import InputError
from pybridge._text import clean, read_text
from pybridge.hexiom._puzzle import Puzzle, Solution, checked_stagger


def parse(text: str, *, stagger: str = "even") -> Puzzle:
    """The one puzzle in a text: a level of the game, or a ``solver(...)`` term.

    `stagger` is that of a term with no option of its own, and the one in which
    a level is laid out. Raises InputError with the line and the cause.
    """
    return _only(entries(text, None, stagger=stagger), None)


def read(path: str | os.PathLike[str], *, stagger: str = "even") -> Puzzle:
    """The one puzzle in a file, in either form that `parse` knows."""
    text, source = read_text(path), os.fspath(path)
    return _only(entries(text, source, stagger=stagger), source)


def read_all(path: str | os.PathLike[str], *, stagger: str = "even") -> list[Puzzle]:
    """Every puzzle in a file, in order. The first broken one raises InputError."""
    return _unpacked(entries(read_text(path), os.fspath(path), stagger=stagger))


def entries(
    text: str, source: str | None, *, stagger: str = "even"
) -> list[Entry[Puzzle, Solution]]:
    """Each puzzle of the text, or its error. There is always at least one entry.

    A lone entry is labelled with the source, and each of several with its line.
    """
    from pybridge.hexiom._levels import read_levels
    from pybridge.hexiom._terms import read_terms

    checked_stagger(stagger)
    text = clean(text)
    code = re.sub(r"(?m)^[^\S\n]*(#|//).*|%.*", "", text)
    is_term = re.search(r"\bsolver\(|\bsolver +\([\d ]+,", code)
    found = list((read_terms if is_term else read_levels)(code, stagger))
    if not found:
        cause = "found no Hexiom level or solver(...) term"
        found = [(1, InputError(cause if text.strip() else "the input is empty"))]
    results: list[Entry[Puzzle, Solution]] = []
    for line, result in found:
        place = f"{source}:{line}" if source else f"line {line}"
        label = place if found[1:] else source or ""
        if isinstance(result, InputError):
            error = InputError(result.cause, source=source, line=result.line or line)
            results.append(Entry(label, error=error))
        else:
            results.append(Entry(label, result))
    return results


def _unpacked(found: list[Entry[Puzzle, Solution]]) -> list[Puzzle]:
    if error := next((entry.error for entry in found if entry.error), None):
        raise error
    return [entry.puzzle for entry in found if entry.puzzle]


def _only(found: list[Entry[Puzzle, Solution]], source: str | None) -> Puzzle:
    first, *others = _unpacked(found)
    if others:
        raise InputError(f"expected one puzzle but found {len(found)}", source=source)
    return first
