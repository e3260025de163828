"""Options that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from pybridge.core import check_writable

Option = Callable[[Callable[..., Any]], Callable[..., Any]]


def _writable(_context: click.Context, _option: click.Parameter, path: Any) -> Any:
    if path is not None:
        check_writable(path)
    return path


def output_file(*names: str, help: str) -> Option:
    """An option that names a file to write, checked before any work is done."""
    return click.option(*names, metavar="FILE", callback=_writable, help=help)


def timeout(help: str = "Give up on a puzzle after S seconds.") -> Option:
    """The --timeout option."""
    seconds = click.FloatRange(min=0, min_open=True)
    return click.option("--timeout", type=seconds, metavar="S", help=help)


def limit(help: str) -> Option:
    """The --limit option."""
    return click.option("--limit", type=click.IntRange(min=1), metavar="N", help=help)


def stagger(help: str) -> Option:
    """The --stagger option of Hexiom."""
    choices = click.Choice(["even", "odd"])
    return click.option("--stagger", type=choices, default="even", help=help)


sources = click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
svg = output_file("--svg", help="Also draw the results in an SVG file.")
jobs = click.option(
    "--jobs",
    type=click.IntRange(min=1, max=256),
    default=1,
    metavar="N",
    help="Use N processes at once.",
)
