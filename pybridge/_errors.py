"""Every error that the package raises on purpose."""

from collections.abc import Iterable
from typing import Any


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
    """Prolog could not answer: it ran out of memory, or its process ended."""


class PrologNotFoundError(PybridgeError):
    """SWI-Prolog is not installed, or cannot be embedded."""
