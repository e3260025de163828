"""The values of the regression suite."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from pybridge.core import InputError
from pybridge.regression._program import Program

REQUIRED, EXTRA = "required", "extra"

Verdict = Literal["pass", "fail", "timeout", "error", "skip"]

_MOST_LINES = 12
_MOST_COLUMNS = 120


@dataclass(frozen=True)
class Expected:
    """An .expected file: its settings, and its text with the % lines left empty."""

    source: str
    text: str
    tags: frozenset[str] = frozenset([REQUIRED])
    timeout: float | None = None
    seed: int | None = None
    stagger: str = "even"


@dataclass(frozen=True)
class Fault:
    """Something wrong with an answer. `picture` draws what `shown` has as text."""

    heading: str
    shown: str = ""
    reasons: Sequence[str] = ()
    picture: Callable[[], str] | None = None

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.heading, self.shown, *self.reasons]))


Faults = list[Fault | str]


class Check(Protocol):
    """A puzzle with its expected answer. Each method returns the faults found."""

    def on_our_solver(self, timeout: float) -> Faults:
        """Run our own solver."""

    def on_program(self, program: Program, timeout: float) -> Faults | None:
        """Run someone else's. None if the assignment does not cover the case."""


@dataclass(frozen=True)
class Case:
    """A named check, or the error that kept its files from being read."""

    name: str
    kind: str
    check: Check | InputError
    tags: frozenset[str] = frozenset([REQUIRED])
    timeout: float | None = None


@dataclass(frozen=True)
class Result:
    """The verdict on the case `name`. `program` is None for our own solvers.

    `verdict` is "pass", "fail", "timeout", "error" if the case or the program
    cannot be used, or "skip" if the program does not attempt the case.
    """

    name: str
    puzzle: str
    tags: frozenset[str]
    program: str | None
    verdict: Verdict
    seconds: float = 0.0
    faults: tuple[str, ...] = ()

    @property
    def failed(self) -> bool:
        """Whether it counts against the run."""
        return self.verdict not in ("pass", "skip")


def excerpt(text: str) -> str:
    """The top left corner of someone else's output."""
    lines = text.strip("\n").split("\n", _MOST_LINES)
    if len(lines) > _MOST_LINES:
        lines[-1] = "..."
    return "\n".join(
        line if len(line) <= _MOST_COLUMNS else f"{line[:_MOST_COLUMNS]}..."
        for line in lines
    )
