"""Private: the puzzles that regression cases and `solve` know.

A puzzle is the package `pybridge.NAME`, imported only once it is used. If that
package is a `Solvable`, its name here gives it regression cases in `.NAME` files.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any, Protocol, cast

from pybridge.core.entries import Entry

KINDS = ["nurikabe", "hexiom", "tiles"]


class Solvable(Protocol):
    """What the package of a puzzle offers. ``str()`` of a solution is its text."""

    def entries(self, text: str, source: str | None) -> list[Entry]:
        """Each puzzle of the text, or its error."""

    def solutions(
        self, puzzle: Any, *, limit: int | None, timeout: float | None
    ) -> Iterator[Any]:
        """Each solution once. A TimeLimitError holds those found before it."""

    def search(
        self, board: Any, *, limit: int | None, timeout: float | None
    ) -> Iterator[Any]:
        """Each solution once, keeping none."""

    def terminal(self, board: Any, *, colour: bool) -> str:
        """A puzzle or a solution, drawn for a terminal."""

    def svg(self, board: Any) -> str:
        """A puzzle or a solution, as an SVG document."""


def package_of(kind: str) -> Solvable:
    """The package of one of KINDS."""
    return cast(Solvable, import_module(f"pybridge.{kind}"))
