"""`pybridge nurikabe solve`."""

import functools

import click

from pybridge import nurikabe
from pybridge.cli import _options
from pybridge.cli._batch import Kind, solve_entries
from pybridge.cli._nurikabe_input import form_option
from pybridge.cli._output import Status, in_colour, on_terminal
from pybridge.cli._sources import read_entries
from pybridge.nurikabe import _json, _pictures, _reading


@click.command("solve")
@_options.sources
@_options.limit("Stop after N solutions of each puzzle.")
@_options.timeout()
@_options.jobs
@_options.as_json
@_options.svg
@form_option
def command(
    sources: tuple[str, ...],
    limit: int | None,
    timeout: float | None,
    jobs: int,
    as_json: bool,
    svg: str | None,
    form: str | None,
) -> Status:
    """Print every solution of each puzzle.

    A SOURCE is a file, - for standard input, a puzz.link URL or a term such as
    'solve(3,2,[type(1,1,2),type(3,2,1)])'. A file may hold several puzzles.
    """
    drawn = functools.partial(_pictures.terminal, colour=in_colour())
    kind = Kind(
        solutions=nurikabe.solutions,
        text=drawn if on_terminal() else str,
        svg=_pictures.svg,
        puzzle_json=_json.puzzle_json,
        solution_json=_json.solution_json,
    )
    entries = read_entries(sources, functools.partial(_reading.entries, form=form))
    return solve_entries(
        kind, entries, limit=limit, timeout=timeout, jobs=jobs, as_json=as_json, svg=svg
    )
