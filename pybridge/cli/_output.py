"""Exit statuses, results and messages, and what the terminal can show."""

import contextlib
import enum
import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

import click

from pybridge import PybridgeError, TimeLimitError
from pybridge.core import one_line, to_json


class Status(enum.IntEnum):
    """An exit status. A command returns one, or None for DONE."""

    DONE = 0
    NEGATIVE = 1  # No solution, not unique, or a case failed.
    BAD_INPUT = 2
    TIME_LIMIT = 3
    INTERRUPTED = 130
    CLOSED_PIPE = 141  # The reader left before the verdict was known.


_GRAVITY = (Status.DONE, Status.NEGATIVE, Status.TIME_LIMIT, Status.BAD_INPUT)

_failures: list[OSError] = []


def status_of(error: PybridgeError) -> Status:
    """The status that an error leads to."""
    return Status.TIME_LIMIT if isinstance(error, TimeLimitError) else Status.BAD_INPUT


def gravest(statuses: Iterable[Status]) -> Status:
    """The status of a batch."""
    return max(statuses, key=_GRAVITY.index, default=Status.DONE)


def echo(text: str, *, nl: bool = True) -> None:
    """Print a result. If that fails the command goes on, to its verdict and files."""
    try:
        click.echo(text, nl=nl)
    except OSError as error:
        _failures.append(error)
        silence(sys.stdout)


def echo_json(*, complete: bool = True, **fields: object) -> None:
    """Print the one JSON document of a command."""
    echo(to_json({"version": 1, "complete": complete, **fields}))


@contextlib.contextmanager
def json_if_late(as_json: bool, **so_far: object) -> Iterator[None]:
    """If time runs out, there is still a document, marked as incomplete."""
    try:
        yield
    except TimeLimitError:
        if as_json:
            echo_json(complete=False, **so_far)
        raise


def lost_output() -> OSError | None:
    """Why results no longer reach a reader, if they do not."""
    return _failures[0] if _failures else None


def report(problem: object) -> None:
    """Write one message to standard error."""
    try:
        click.echo(f"pybridge: {one_line(str(problem))}", err=True)
    except OSError:
        silence(sys.stderr)


def silence(stream: TextIO) -> None:
    """Keep later writes, and Python's last flush, from failing on a lost stream."""
    with contextlib.suppress(OSError), open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


def table(rows: Iterable[Iterable[str]], gap: int = 2) -> str:
    """Cells in columns, however wide that makes them. They may be in colour."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    grid = Table.grid(padding=(0, gap))
    for row in rows:
        grid.add_row(*map(Text.from_ansi, row))
    drawn = io.StringIO()
    Console(file=drawn, width=1 << 16, force_terminal=in_colour()).print(grid)
    return "\n".join(line.rstrip() for line in drawn.getvalue().splitlines())


def wrapped(text: str) -> str:
    """Sentences for standard output. On a terminal, lines break between words."""
    if not on_terminal():
        return text
    import shutil
    import textwrap

    width = max(20, shutil.get_terminal_size().columns - 1)
    lines = []
    for line in text.splitlines():
        margin = re.match(r" *(\d+\. )?", line)
        indent = " " * (margin.end() if margin else 0)
        lines.append(textwrap.fill(line, width, subsequent_indent=indent))
    return "\n".join(lines)


def on_terminal() -> bool:
    """Whether results go to a terminal rather than to a pipe or a file."""
    return sys.stdout.isatty()


def in_colour() -> bool:
    """Whether results should be coloured."""
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return on_terminal() and not plain
