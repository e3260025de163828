"""What a form's reader gives for each puzzle that it meets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from pybridge.core import InputError
from pybridge.nurikabe._puzzle import Puzzle, Solution


class Found(NamedTuple):
    """A puzzle, or the reason why it cannot be read, and where it starts."""

    line: int
    name: str
    result: Puzzle | InputError
    answer: Solution | None = None


def attempt(line: int, name: str, build: Callable[..., Puzzle], *args: Any) -> Found:
    """Run ``build(*args)``, so that one broken puzzle loses no other."""
    try:
        return Found(line, name, build(*args))
    except InputError as error:
        return Found(line, name, error)


def only(found: Iterable[Found]) -> Puzzle:
    """The puzzle of a text that has to hold exactly one."""
    puzzles = []
    for item in found:
        if isinstance(item.result, InputError):
            raise item.result
        puzzles.append(item.result)
    if len(puzzles) != 1:
        raise InputError(f"expected one board but found {len(puzzles)}")
    return puzzles[0]


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Give a line to any InputError that has none."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, line=error.line or line) from None


def quoted(text: str) -> str:
    """A piece of the input, short and printable, for a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")
