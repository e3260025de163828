"""The values of the regression suite."""

import enum
from dataclasses import dataclass
from typing import Protocol

from pybridge.core import InputError
from pybridge.regression._program import Program

REQUIRED, EXTRA = "required", "extra"


class Check(Protocol):
    """A puzzle with its expected answer. Each method returns the faults found."""

    def on_our_solver(self, timeout: float) -> list[str]:
        """Run our own solver."""

    def on_program(self, program: Program, timeout: float) -> list[str] | None:
        """Run someone else's. None if the assignment does not cover the case."""


@dataclass(frozen=True)
class Case:
    """A named check, or the error that kept its files from being read."""

    name: str
    kind: str
    check: Check | InputError
    tags: frozenset[str] = frozenset([REQUIRED])
    timeout: float | None = None


class Verdict(enum.Enum):
    """How a case ended."""

    PASS = "pass"
    FAIL = "fail"
    TIMEOUT = "timeout"
    ERROR = "error"  # The case or the program cannot be used.
    SKIP = "skip"  # The program does not attempt this case.


@dataclass(frozen=True)
class Result:
    """The verdict on one case. `program` is None for our own solvers."""

    case: Case
    program: Program | None
    verdict: Verdict
    seconds: float = 0.0
    faults: tuple[str, ...] = ()

    @property
    def failed(self) -> bool:
        """Whether it counts against the run."""
        return self.verdict not in (Verdict.PASS, Verdict.SKIP)
