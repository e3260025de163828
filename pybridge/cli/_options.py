"""The arguments and options that several commands share, and reading a SOURCE."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any

import click

from pybridge.cli._output import report
from pybridge.core import InputError, check_writable, clean, read_stream, read_text
from pybridge.core.entries import Entry
from pybridge.engine import check_limits

Option = Callable[[Callable[..., Any]], Callable[..., Any]]

# Anything else that names no file is a mistyped path.
_PUZZLE_TEXT = re.compile(
    r"://|p(\.html)?\?|^nurikabe\w*/(\D[^/]*/)*\d+/\d+|\b(solver?|nurikabe) *\(|\[|\n"
)


def _writable(_context: click.Context, _option: click.Parameter, path: Any) -> Any:
    if path is not None:
        check_writable(path)
    return path


def _not_nan(_context: click.Context, _option: click.Parameter, seconds: Any) -> Any:
    check_limits(None, seconds)  # No range keeps it out.
    return seconds


def output_file(*names: str, help: str) -> Option:
    """An option that names a file to write, checked before any work is done."""
    return click.option(*names, metavar="FILE", callback=_writable, help=help)


def timeout(help: str = "Give up on a puzzle after S seconds.") -> Option:
    seconds = click.FloatRange(min=0, min_open=True)
    return click.option(
        "--timeout", type=seconds, metavar="S", callback=_not_nan, help=help
    )


def limit(help: str) -> Option:
    return click.option("--limit", type=click.IntRange(min=1), metavar="N", help=help)


def jobs(help: str = "Use N processes at once.", default: int | None = 1) -> Option:
    count = click.IntRange(min=1, max=256)
    return click.option("--jobs", type=count, default=default, metavar="N", help=help)


def seed(help: str) -> Option:
    return click.option("--seed", type=int, metavar="N", help=help)


def stagger(help: str) -> Option:
    choices = click.Choice(["even", "odd"])
    return click.option("--stagger", type=choices, default="even", help=help)


sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
svg = output_file("--svg", help="Also draw the results in an SVG file.")


def read_source(source: str) -> tuple[str, str]:
    """The text of a file, `-`, a URL or a Prolog term, and its name for messages."""
    if source == "-":
        if sys.stdin is None:
            raise InputError("standard input is closed")
        return read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>"
    if not os.path.exists(source) and _PUZZLE_TEXT.search(source):
        return clean(source), "<argument>"
    return read_text(source), source


def read_entries(
    sources: Sequence[str], entries: Callable[..., list[Entry]], **options: Any
) -> list[Entry]:
    """The entries of all sources. One that cannot be read is a broken entry."""
    found = []
    for number, source in enumerate(sources, 1):
        try:
            text, name = read_source(source)
            if name == "<argument>" and len(sources) > 1:
                name = f"<argument {number}>"
            found += entries(text, name, **options)
        except InputError as error:
            found.append(Entry(error.source or source, error=error))
    for entry in found:
        if entry.note:
            report(entry.note)
    return found
