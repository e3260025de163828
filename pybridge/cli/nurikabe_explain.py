"""`pybridge nurikabe explain`."""

import json

import click

from pybridge import TimeLimitError
from pybridge.cli import _options
from pybridge.cli._nurikabe_input import form_option, read_one
from pybridge.cli._output import Status, report
from pybridge.cli._progress import Progress
from pybridge.core import counted, write_whole
from pybridge.nurikabe import Puzzle, Step
from pybridge.nurikabe._assist_json import step_json
from pybridge.nurikabe._json import puzzle_json
from pybridge.nurikabe._page import page
from pybridge.nurikabe._steps import DEAD_ENDS, ENDINGS, each_step, numbered

_INCOMPLETE = "incomplete"


@click.command("explain")
@click.argument("source")
@_options.as_json
@_options.output_file("--html", help="Also write a page that steps through the board.")
@_options.timeout()
@form_option
def command(
    source: str,
    as_json: bool,
    html: str | None,
    timeout: float | None,
    form: str | None,
) -> Status:
    """Solve a puzzle in steps that a person can follow.

    A cell is named by its column, then its row. 1,1 is the top left.
    """
    puzzle = read_one(source, form)
    steps: list[Step] = []
    try:
        with Progress() as progress:
            for step in each_step(puzzle, timeout):
                if step.rule in ENDINGS:
                    end = step
                    continue
                steps.append(step)
                if not (as_json or html):
                    progress.echo(numbered(len(steps), step))
    except TimeLimitError as error:
        cause = f"{error}, after {counted(len(steps), 'step')}"
        end = Step(_INCOMPLETE, f"Incomplete: {cause}.")
        report(f"incomplete: {cause}")
    if html:
        # Before any printing, which a closed pipe would cut short.
        write_whole(html, page(puzzle, steps, end))
    if as_json:
        click.echo(json.dumps(_document(puzzle, steps, end)))
    else:
        held_back = enumerate(steps, 1) if html else ()
        click.echo("\n".join([*(numbered(*each) for each in held_back), end.text]))
    if end.rule == _INCOMPLETE:
        return Status.TIME_LIMIT
    return Status.NEGATIVE if end.rule in DEAD_ENDS else Status.DONE


def _document(puzzle: Puzzle, steps: list[Step], end: Step) -> object:
    return {
        "version": 1,
        "complete": end.rule != _INCOMPLETE,
        "puzzle": puzzle_json(puzzle),
        "steps": [step_json(step) for step in steps],
        "end": step_json(end),
    }
