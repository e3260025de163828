"""Exit statuses, error messages, and what the terminal can show."""

import enum
import os
import sys
from collections.abc import Iterable

import click

from pybridge import PybridgeError, TimeLimitError


class Status(enum.IntEnum):
    """An exit status. A command returns one, or None for DONE."""

    DONE = 0
    NEGATIVE = 1  # No solution, not unique, or a case failed.
    BAD_INPUT = 2
    TIME_LIMIT = 3
    INTERRUPTED = 130


_GRAVITY = (Status.DONE, Status.NEGATIVE, Status.TIME_LIMIT, Status.BAD_INPUT)


def status_of(error: PybridgeError) -> Status:
    """The status that an error leads to."""
    return Status.TIME_LIMIT if isinstance(error, TimeLimitError) else Status.BAD_INPUT


def gravest(statuses: Iterable[Status]) -> Status:
    """The status of a batch."""
    return max(statuses, key=_GRAVITY.index, default=Status.DONE)


def report(problem: object) -> None:
    """Write one message to standard error."""
    click.echo(f"pybridge: {one_line(str(problem))}", err=True)


def one_line(text: str) -> str:
    """Text from a file, without the characters that would steer a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def on_terminal() -> bool:
    """Whether results go to a terminal rather than to a pipe or a file."""
    return sys.stdout.isatty()


def in_colour() -> bool:
    """Whether results should be coloured."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return on_terminal() and not plain
