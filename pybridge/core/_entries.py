"""The items of a file that may hold several puzzles, and how many are read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from pybridge.core._errors import InputError

PuzzleT = TypeVar("PuzzleT")
SolutionT = TypeVar("SolutionT")
T = TypeVar("T")

# 16 MiB has room for millions of tiny entries, which would take minutes to read.
MOST_LINES = 250_000
MOST_BROKEN = 1000
MOST_COUNTED = 1000  # Where one puzzle is wanted and there are more.

GAVE_UP = f"gave up reading here, after {MOST_BROKEN:,} broken entries in a row"


@dataclass(frozen=True)
class Entry(Generic[PuzzleT, SolutionT]):
    """A labelled puzzle, or the error that kept it from being read.

    `answer` is the solution that the file gives, if it gives one.
    """

    label: str
    puzzle: PuzzleT | None = None
    error: InputError | None = None
    answer: SolutionT | None = None


def excess_lines(text: str) -> InputError | None:
    """The error of a text with too many lines, empty ones and % comments apart."""
    if text.count("\n") < MOST_LINES:
        return None
    beyond = next(islice(re.finditer(r"(?m)^[^\n%]", text), MOST_LINES, None), None)
    if beyond is None:
        return None
    cause = f"more lines than the limit of {MOST_LINES:,}"
    return InputError(cause, line=text.count("\n", 0, beyond.start()) + 1)


def gathered(
    found: Iterable[T], is_broken: Callable[[T], bool], most: int | None
) -> tuple[list[T], T | None]:
    """Up to `most` items, and the one at which reading gave up, if it did."""
    items: list[T] = []
    broken = 0
    for item in islice(found, most):
        broken = broken + 1 if is_broken(item) else 0
        if broken > MOST_BROKEN:
            return items, item
        items.append(item)
    return items, None


def not_one(count: int, source: str | None) -> InputError:
    """The error of a text with several puzzles, where one is wanted."""
    found = count if count <= MOST_COUNTED else f"over {MOST_COUNTED:,}"
    return InputError(f"expected one puzzle but found {found}", source=source)
