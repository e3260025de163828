"""`pybridge hexiom ...`."""

from functools import partial
from typing import Any

import click

from pybridge import hexiom
from pybridge.cli import _options
from pybridge.cli._batch import solve_entries, solve_options
from pybridge.cli._output import Status
from pybridge.kinds import KINDS

command = click.Group("hexiom", help="Solve Hexiom.")


@command.command()
@_options.limit("Print up to N solutions of each board, instead of one.")
@click.option("--all", "every", is_flag=True, help="Print every solution.")
@_options.stagger("Which rows of a solver(...) term sit half a cell to the right.")
@solve_options
def solve(
    sources: tuple[str, ...],
    limit: int | None,
    every: bool,
    stagger: str,
    **options: Any,
) -> Status:
    """Print a solution of each board.

    A SOURCE is a file, - for standard input, or a solver(...) term. A file holds
    such terms, or a level of the game.
    """
    if every and limit:
        raise click.UsageError("give --limit or --all, not both")
    entries = _options.read_entries(sources, partial(hexiom.entries, stagger=stagger))
    limit = None if every else limit or 1
    return solve_entries(KINDS["hexiom"].package, entries, limit=limit, **options)
