"""One item of a file that may hold several puzzles."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from pybridge._errors import InputError

PuzzleT = TypeVar("PuzzleT")
SolutionT = TypeVar("SolutionT")


@dataclass(frozen=True)
class Entry(Generic[PuzzleT, SolutionT]):
    """A labelled puzzle, or the error that kept it from being read.

    `answer` is the solution that the file gives, if it gives one.
    """

    label: str
    puzzle: PuzzleT | None = None
    error: InputError | None = None
    answer: SolutionT | None = None
