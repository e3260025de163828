"""`pybridge nurikabe convert`."""

from functools import partial

import click

from pybridge import InputError
from pybridge.cli import _options
from pybridge.cli._nurikabe_input import form_option
from pybridge.cli._output import Status, one_line, report
from pybridge.cli._sources import read_entries
from pybridge.nurikabe import Puzzle, to_text
from pybridge.nurikabe._reading import FORMS, entries
from pybridge.nurikabe._writing import FORMS_WITHOUT_MARKS


@click.command("convert")
@_options.sources
@click.option(
    "--to",
    "target",
    type=click.Choice(FORMS, case_sensitive=False),
    required=True,
    help="The form to write.",
)
@form_option
def command(sources: tuple[str, ...], target: str, form: str | None) -> Status:
    """Write puzzles in another form.

    SOURCE is a file, - for standard input, a puzz.link URL or a solve/3 term.
    Several puzzles are each written under a label, or as JSON one to a line.
    """
    found = read_entries(sources, partial(entries, form=form))
    labelled = len(found) > 1 and target != "json"
    status, gap = Status.DONE, ""
    for entry in found:
        try:
            if entry.puzzle is None:
                raise entry.error or InputError("no puzzle")
            text = _converted(entry.puzzle, target, entry.label)
        except InputError as error:
            report(error)
            status = Status.BAD_INPUT
        else:
            click.echo(f"{gap}% {one_line(entry.label)}\n{text}" if labelled else text)
            gap = "\n"
    return status


def _converted(puzzle: Puzzle, target: str, label: str) -> str:
    if target in FORMS_WITHOUT_MARKS and (puzzle.walls or puzzle.rooms):
        report(f"{label}: the {target} form holds no marks; wrote the clues alone")
    try:
        return to_text(puzzle, form=target)
    except InputError as error:
        raise InputError(error.cause, source=label) from None
