"""`pybridge hexiom ...`."""

from collections.abc import Iterator
from typing import Any

import click

from pybridge import hexiom
from pybridge.cli import _options
from pybridge.cli._batch import Item, run_batch, solve_entries, solve_options
from pybridge.cli._output import (
    Status,
    echo,
    echo_json,
    in_colour,
    json_if_late,
    on_terminal,
)
from pybridge.cli._progress import Progress
from pybridge.core import fresh_seed, json_fields
from pybridge.hexiom import Report, Solution

command = click.Group("hexiom", help="Solve, check and make Hexiom.")

_stagger = _options.stagger(
    "Which rows of a solver(...) term sit half a cell to the right."
)


@command.command()
@_options.limit("Print up to N solutions of each board, instead of one.")
@click.option("--all", "every", is_flag=True, help="Print every solution.")
@_stagger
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
    entries = _options.read_entries(sources, hexiom.entries, stagger=stagger)
    limit = None if every else limit or 1
    return solve_entries("hexiom", entries, limit=limit, **options)


@command.command()
@_options.sources
@click.option("--layout", is_flag=True, help="Only say if the layout is a solution.")
@_stagger
@_options.as_json
@_options.timeout()
def check(
    sources: tuple[str, ...],
    layout: bool,
    stagger: str,
    as_json: bool,
    timeout: float | None,
) -> Status:
    """Say whether a level is unique, and what is wrong with its layout.

    The layout is where the file has the tiles. The exit status is 0 for a level
    that is unique up to the board's symmetries, however its tiles lie. With
    --layout it is 0 for a layout that is a solution.
    """

    def work(item: Item, _progress: Progress) -> Iterator[str]:
        found, item.error = hexiom.check_in_time(
            item.puzzle, timeout, only_layout=layout
        )
        item.fields = json_fields(found)
        item.negative = not (found.solved if layout else found.verdict == "unique")
        if layout and not (found.sentences or item.error):
            yield "There is no layout: the term still has wildcards."
        yield from found.sentences
        if found.faults and on_terminal():
            laid = Solution(item.puzzle, item.puzzle.layout or item.puzzle.grid)
            yield _drawn(laid, *(fault.cell for fault in found.faults))
        if found.verdict == "several":
            for number, solution in enumerate(found.solutions, 1):
                yield f"\nSolution {number}:\n{_drawn(solution)}"

    entries = _options.read_entries(sources, hexiom.entries, stagger=stagger)
    return run_batch(
        entries, work, blank=lambda p: json_fields(Report(p)), as_json=as_json
    )


@command.command()
@_options.sources
@_stagger
@_options.as_json
@_options.timeout()
def hint(
    sources: tuple[str, ...], stagger: str, as_json: bool, timeout: float | None
) -> Status:
    """Name a tile to move or place, and say why.

    A cell is named by its column, then its row, in a grid that has a ring of
    empty cells around a level. The level after the move follows, and can be piped
    into the next hint.
    """

    def work(item: Item, _progress: Progress) -> Iterator[str]:
        found = hexiom.hint(item.puzzle, timeout=timeout)
        item.fields = {"hint": found}
        item.negative = found.solution is None
        yield found.text
        if found.cell and on_terminal():
            after = Solution(item.puzzle, found.after.layout or ())
            yield _drawn(after, found.cell, found.other)
        elif found.cell and item.puzzle.layout:
            yield hexiom.to_text(found.after)

    entries = _options.read_entries(sources, hexiom.entries, stagger=stagger)
    return run_batch(entries, work, blank=lambda _: {"hint": None}, as_json=as_json)


@command.command()
@click.argument("edge", type=int)
@_options.seed("The same seed, the same level.")
@_options.as_json
@_options.timeout()
def generate(edge: int, seed: int | None, as_json: bool, timeout: float | None) -> None:
    """Make a level with locks that has exactly one solution.

    EDGE is from 2 to 10. The level is printed under its seed, with its tiles
    shuffled, as a file that the other commands read.
    """
    seed = fresh_seed() if seed is None else seed
    with json_if_late(as_json, edge=edge, seed=seed), Progress():
        level = hexiom.generate(edge, seed=seed, timeout=timeout)
    if as_json:
        echo_json(edge=edge, seed=seed, puzzle=level, layout=level.layout)
    else:
        echo(f"% edge {edge}, seed {seed}\n{hexiom.to_text(level)}")


def _drawn(board: Solution, *marked: tuple[int, int] | None) -> str:
    if not on_terminal():
        return str(board)
    return hexiom.terminal(board, colour=in_colour(), marked=set(marked))
