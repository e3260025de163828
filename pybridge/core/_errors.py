"""Every error that the package raises on purpose."""

from collections.abc import Generator, Iterable
from contextlib import closing
from typing import Any, TypeVar

from pybridge.core._storing import publish

T = TypeVar("T")


class PybridgeError(Exception):
    """The base class of this package's errors."""


class InputError(PybridgeError, ValueError):
    """A puzzle, file or argument that cannot be used."""

    def __init__(
        self, cause: str, *, source: str | None = None, line: int | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        if self.source and self.line:
            return f"{self.source}:{self.line}: {self.cause}"
        if self.line:
            return f"line {self.line}: {self.cause}"
        return f"{self.source}: {self.cause}" if self.source else self.cause


class TimeLimitError(PybridgeError):
    """Time ran out. `solutions` holds those found so far; there may be more."""

    def __init__(self, message: str, solutions: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.solutions = list(solutions)


class PrologError(PybridgeError):
    """Prolog raised an exception, or its process ended.

    `term` is the exception, if there was one. `source` and `line` say where a
    program that did not load is at fault. `backtrace` has the goals that were
    running, innermost first.
    """

    backtrace: tuple[str, ...] = ()  # A stored error may have none of its own.

    def __init__(
        self,
        *args: object,
        term: Any = None,
        source: str | None = None,
        line: int | None = None,
        backtrace: tuple[str, ...] = (),
    ) -> None:
        super().__init__(*args)
        self.backtrace = backtrace
        self.term = term
        self.source = source
        self.line = line


class PrologWarning(UserWarning):
    """What SWI-Prolog warned of while it loaded a program."""


class PrologNotFoundError(PybridgeError):
    """SWI-Prolog is not installed, or cannot be embedded."""


publish("pybridge", [PybridgeError, *PybridgeError.__subclasses__(), PrologWarning])


def keeping_solutions(
    solutions: Generator[T, None, None], timeout: float | None
) -> Generator[T, None, None]:
    """The same solutions, but a TimeLimitError carries those found before it."""
    found: list[T] = []
    with closing(solutions):
        try:
            for solution in solutions:
                # Only a time limit needs them, and without one memory must stay flat.
                if timeout is not None:
                    found.append(solution)
                yield solution
        except TimeLimitError as error:
            raise TimeLimitError(str(error), found) from None


def os_reason(error: OSError) -> str:
    """The system's reason alone, to follow a file's name."""
    return (error.strerror or str(error)).lower()
