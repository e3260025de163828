"""A SOURCE argument: a file, `-` for standard input, a URL or a Prolog term."""

import os
import re
import sys
from collections.abc import Callable, Iterable

from pybridge import InputError
from pybridge.core import Entry, PuzzleT, SolutionT, clean, read_stream, read_text

# Anything else that names no file is a mistyped path.
_PUZZLE_TEXT = re.compile(
    r"://|p(\.html)?\?|^nurikabe\w*/(\D[^/]*/)*\d+/\d+|\b(solver?|nurikabe) *\(|\[|\n"
)


def read_source(source: str) -> tuple[str, str]:
    """The text of a SOURCE, and its name for messages."""
    if source == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>"
    if not os.path.exists(source) and _PUZZLE_TEXT.search(source):
        return clean(source), "<argument>"
    return read_text(source), source


def read_entries(
    sources: Iterable[str],
    entries: Callable[[str, str], list[Entry[PuzzleT, SolutionT]]],
) -> list[Entry[PuzzleT, SolutionT]]:
    """The entries of all sources. One that cannot be read is a broken entry."""
    sources = list(sources)
    found = []
    for number, source in enumerate(sources, 1):
        try:
            text, name = read_source(source)
            if name == "<argument>" and len(sources) > 1:
                name = f"<argument {number}>"
            found += entries(text, name)
        except InputError as error:
            found.append(Entry(error.source or source, error=error))
    return found
