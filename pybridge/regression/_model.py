"""The values of the regression suite."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pybridge.core import InputError
from pybridge.regression._program import LateError, ProgramError, Runner

REQUIRED, EXTRA = "required", "extra"

Verdict = Literal["pass", "fail", "timeout", "error", "skip"]
# Output is "unclear" if it may be right, in a form that we cannot read.
Failure = Literal["fail", "timeout", "unclear"]

# For required and for extra-credit cases, after the assignments.
_SECONDS = {"nurikabe": (3.0, 60.0), "hexiom": (60.0, 300.0)}
_DENIAL = re.compile(
    r"\b(no|not|none|nothing|zero|cannot|[ui]nsol\w+|unsat\w*|impossible|infeasible"
    r"|fail\w*|false|0 solutions?|solutions?\b\D*\b0)\b|n't\b",
    re.I,
)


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
    failure: Failure = "fail"
    forbidden: str = ""  # The predicate, if the fault is its use.

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.heading, self.shown, *self.reasons]))


Faults = list[Fault]


def fault_of(error: ProgramError, text: str = "") -> Fault:
    """What a program did instead of answering, in the error's words or in `text`."""
    failure: Failure = "timeout" if isinstance(error, LateError) else "fail"
    return Fault(text or str(error), failure=failure)


class Check:
    """A question with its expected answer. Each method returns the faults found."""

    def on_our_solver(self, timeout: float) -> Faults:
        """Run our own solver."""
        raise NotImplementedError

    def on_program(self, runner: Runner, timeout: float) -> Faults | None:
        """Run someone else's. None if the assignment does not cover the case."""
        return None

    def posed(self, stagger: str) -> Faults:
        """The question itself, shown so that a student can try it."""
        return []


@dataclass(frozen=True)
class Unreadable(Check):
    """Stands for a check whose files could not be read."""

    error: InputError

    def on_our_solver(self, timeout: float) -> Faults:
        raise self.error

    def on_program(self, runner: Runner, timeout: float) -> Faults:
        raise self.error


@dataclass(frozen=True)
class Case:
    """A named check.

    `kind` is its puzzle, or its part of an assignment. A program must itself define
    the predicates that it `needs`, or a library might answer in its place.
    """

    name: str
    kind: str
    check: Check
    tags: frozenset[str] = frozenset([REQUIRED])
    timeout: float | None = None
    needs: frozenset[str] = frozenset()

    @property
    def seconds(self) -> float:
        """The CPU time that it allows someone else's program."""
        required, extra = _SECONDS.get(self.kind, (60.0, 60.0))
        return self.timeout or (extra if EXTRA in self.tags else required)


class Mark(NamedTuple):
    """How one case went on a program."""

    case: Case
    verdict: Literal["pass", "skip", "not run", "not counted"] | Failure
    faults: Faults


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


def denies(line: str) -> bool:
    """Whether a program's line may say, in any words, that there is no solution."""
    return bool(_DENIAL.search(line))


def excerpt(text: str, columns: int = 120, lines: int = 12) -> str:
    """The top left corner of someone else's output."""
    kept = text.strip("\n").split("\n", lines)
    if len(kept) > lines:
        kept[-1] = "..."
    return "\n".join(
        line if len(line) <= columns else f"{line[:columns]}..." for line in kept
    )
