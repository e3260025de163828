"""`pybridge hexiom solve`."""

import functools

import click

from pybridge import hexiom
from pybridge.cli import _options
from pybridge.cli._batch import Kind, solve_entries
from pybridge.cli._output import Status, in_colour, on_terminal
from pybridge.cli._sources import read_entries
from pybridge.hexiom import _json, _pictures, _reading


@click.command("solve")
@_options.sources
@_options.limit("Print up to N solutions of each board, instead of one.")
@click.option("--all", "every", is_flag=True, help="Print every solution.")
@_options.stagger("Which rows of a solver(...) term sit half a cell to the right.")
@_options.timeout()
@_options.jobs
@_options.as_json
@_options.svg
def command(
    sources: tuple[str, ...],
    limit: int | None,
    every: bool,
    stagger: str,
    timeout: float | None,
    jobs: int,
    as_json: bool,
    svg: str | None,
) -> Status:
    """Print a solution of each board.

    A SOURCE is a file, - for standard input, or a solver(...) term. A file holds
    such terms, or a level of the game.
    """
    if every and limit:
        raise click.UsageError("give --limit or --all, not both")
    drawn = functools.partial(_pictures.terminal, colour=in_colour())
    kind = Kind(
        solutions=hexiom.solutions,
        text=drawn if on_terminal() else str,
        svg=_pictures.svg,
        puzzle_json=_json.puzzle_json,
        solution_json=_json.solution_json,
    )
    read = functools.partial(_reading.entries, stagger=stagger)
    return solve_entries(
        kind,
        read_entries(sources, read),
        limit=None if every else limit or 1,
        timeout=timeout,
        jobs=jobs,
        as_json=as_json,
        svg=svg,
    )
