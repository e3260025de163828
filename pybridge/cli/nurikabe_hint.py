"""`pybridge nurikabe hint`."""

from dataclasses import replace

import click

from pybridge import nurikabe
from pybridge.cli import _options
from pybridge.cli._nurikabe_input import form_option, read_one
from pybridge.cli._output import Status, in_colour, on_terminal
from pybridge.cli._progress import Progress
from pybridge.nurikabe._json import cells_json
from pybridge.nurikabe._pictures import terminal
from pybridge.nurikabe._steps import DEAD_ENDS


@click.command("hint")
@click.argument("source")
@_options.timeout()
@form_option
def command(source: str, timeout: float | None, form: str | None) -> Status:
    """Give the simplest next step on a part-solved board.

    In a grid, mark a wall with X and a room with +. If a mark is wrong, the
    hint corrects it instead.
    """
    puzzle = read_one(source, form)
    with Progress():
        step = nurikabe.hint(puzzle, timeout=timeout)
    click.echo(step.text)
    for name, cells in (("walls", step.walls), ("rooms", step.rooms)):
        if cells:
            click.echo(f"{name}: " + " ".join(f"{x},{y}" for x, y in cells_json(cells)))
    if on_terminal():
        walls = puzzle.walls - step.rooms | step.walls
        rooms = puzzle.rooms - step.walls | step.rooms
        board = replace(puzzle, walls=walls, rooms=rooms)
        lit = step.walls | step.rooms
        click.echo(terminal(board, colour=in_colour(), highlight=lit))
    return Status.NEGATIVE if step.rule in DEAD_ENDS else Status.DONE
