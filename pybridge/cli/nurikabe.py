"""`pybridge nurikabe ...`."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import click

from pybridge import InputError, TimeLimitError, nurikabe
from pybridge.cli import _options
from pybridge.cli._batch import Item, run_batch, solve_entries, solve_options
from pybridge.cli._output import (
    Status,
    echo,
    in_colour,
    lost_output,
    on_terminal,
    report,
)
from pybridge.cli._progress import Progress
from pybridge.core import Entry, counted, one_line, write_whole
from pybridge.kinds import KINDS
from pybridge.nurikabe import Cell, Puzzle, Report, Solution, Step

_View = tuple[str, Puzzle | Solution, frozenset[Cell]]  # Caption, board, highlight.

_INCOMPLETE = "incomplete"

command = click.Group("nurikabe", help="Solve, study and make Nurikabe.")

_form = click.option(
    "--from",
    "form",
    type=click.Choice(nurikabe.FORMS, case_sensitive=False),
    help="The form of the input, where detection cannot tell.",
)


def _read(sources: Iterable[str], form: str | None) -> list[Entry[Puzzle, Solution]]:
    return _options.read_entries(sources, partial(nurikabe.entries, form=form))


def _read_one(source: str, form: str | None) -> Puzzle:
    return nurikabe.one_puzzle(*_options.read_source(source), form=form)


@command.command()
@_options.limit("Stop after N solutions of each puzzle.")
@solve_options
@_form
def solve(sources: tuple[str, ...], form: str | None, **options: Any) -> Status:
    """Print every solution of each puzzle.

    A SOURCE is a file, - for standard input, a puzz.link URL or a term such as
    'solve(3,2,[type(1,1,2),type(3,2,1)])'. A file may hold several puzzles.
    """
    return solve_entries(KINDS["nurikabe"].package, _read(sources, form), **options)


@command.command()
@_options.sources
@click.option(
    "--to",
    "target",
    type=click.Choice(nurikabe.FORMS, case_sensitive=False),
    required=True,
    help="The form to write.",
)
@_form
def convert(sources: tuple[str, ...], target: str, form: str | None) -> Status:
    """Write puzzles in another form.

    SOURCE is a file, - for standard input, a puzz.link URL or a solve/3 term.
    Several puzzles are each written under a label, or as JSON one to a line.
    """
    found = _read(sources, form)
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
            echo(f"{gap}% {one_line(entry.label)}\n{text}" if labelled else text)
            gap = "\n"
    return status


def _converted(puzzle: Puzzle, target: str, label: str) -> str:
    if target in nurikabe.FORMS_WITHOUT_MARKS and (puzzle.walls or puzzle.rooms):
        report(f"{label}: the {target} form holds no marks; wrote the clues alone")
    try:
        return nurikabe.to_text(puzzle, form=target)
    except InputError as error:
        raise InputError(error.cause, source=label) from None


@command.command()
@_options.sources
@_options.as_json
@_options.svg
@_options.timeout()
@_form
def check(
    sources: tuple[str, ...],
    as_json: bool,
    svg: str | None,
    timeout: float | None,
    form: str | None,
) -> Status:
    """Say whether a puzzle is unique, how hard it is, and if its marks are right.

    The exit status is 0 only for a unique puzzle whose marks, if it has any,
    agree with the solution. A unique solution is not given away in the text.
    """

    def work(item: Item, progress: Progress) -> Iterator[str]:
        found, item.error = nurikabe.check_in_time(item.puzzle, timeout)
        item.negative, item.fields = not found.ok, nurikabe.report_json(found)
        views = list(_views(found))
        if svg:
            title = "Unique" if found.ok else "Puzzle"
            item.pictures = [
                (caption, nurikabe.svg(board, highlight=lit))
                for caption, board, lit in views or [(title, item.puzzle, frozenset())]
            ]
        yield from found.sentences
        for caption, board, lit in views:
            if on_terminal():
                text = nurikabe.terminal(board, colour=in_colour(), highlight=lit)
                yield f"\n{caption}:\n{text}"
            elif board is not found.puzzle:  # Plain text has no highlight.
                legend = " (X wall, + room, . ambiguous)" if lit else ""
                yield f"\n{caption}{legend}:\n{board}"
        if item.error and progress.total == 1:
            yield f"% incomplete: {item.error}"

    entries, unread = _read(sources, form), nurikabe.report_json(None)
    return run_batch(entries, work, unread=unread, as_json=as_json, svg=svg)


def _views(found: Report) -> Iterator[_View]:
    """The boards that show what is amiss."""
    broken = frozenset(cell for rule in found.broken_rules for cell in rule.cells)
    if broken:
        yield "Broken rules", found.puzzle, broken
    if found.wrong:
        yield "Wrong marks", found.puzzle, found.wrong
    if found.verdict != "unique":
        for number, solution in enumerate(found.solutions, 1):
            yield f"Solution {number}", solution, frozenset()
        if found.common:
            yield "Common to all solutions", found.common, found.ambiguous


@command.command()
@click.argument("source")
@_options.timeout()
@_form
def hint(source: str, timeout: float | None, form: str | None) -> Status:
    """Give the simplest next step on a part-solved board.

    In a grid, mark a wall with X and a room with +. If a mark is wrong, the
    hint corrects it instead.
    """
    puzzle = _read_one(source, form)
    with Progress():
        step = nurikabe.hint(puzzle, timeout=timeout)
    echo(step.text)
    for name, cells in (("walls", step.walls), ("rooms", step.rooms)):
        if pairs := nurikabe.cells_json(cells):
            echo(f"{name}: " + " ".join(f"{x},{y}" for x, y in pairs))
    if on_terminal():
        walls = puzzle.walls - step.rooms | step.walls
        rooms = puzzle.rooms - step.walls | step.rooms
        board = replace(puzzle, walls=walls, rooms=rooms)
        lit = step.walls | step.rooms
        echo(nurikabe.terminal(board, colour=in_colour(), highlight=lit))
    return Status.NEGATIVE if step.rule in nurikabe.DEAD_ENDS else Status.DONE


@command.command()
@click.argument("source")
@_options.as_json
@_options.output_file("--html", help="Also write a page that steps through the board.")
@_options.timeout()
@_form
def explain(
    source: str,
    as_json: bool,
    html: str | None,
    timeout: float | None,
    form: str | None,
) -> Status:
    """Solve a puzzle in steps that a person can follow.

    A cell is named by its column, then its row. 1,1 is the top left.
    """
    puzzle = _read_one(source, form)
    steps: list[Step] = []
    try:
        with Progress() as progress:
            for step in nurikabe.each_step(puzzle, timeout):
                if step.rule in nurikabe.ENDINGS:
                    end = step
                    continue
                steps.append(step)
                if not as_json:
                    progress.echo(nurikabe.numbered(len(steps), step))
    except TimeLimitError as error:
        cause = f"{error}, after {counted(len(steps), 'step')}"
        end = Step(_INCOMPLETE, f"Incomplete: {cause}.")
        report(f"incomplete: {cause}")
    echo(json.dumps(_explanation_json(puzzle, steps, end)) if as_json else end.text)
    if html:
        write_whole(html, nurikabe.Explanation(puzzle, tuple(steps), end).html())
    if end.rule == _INCOMPLETE:
        return Status.TIME_LIMIT
    return Status.NEGATIVE if end.rule in nurikabe.DEAD_ENDS else Status.DONE


def _explanation_json(puzzle: Puzzle, steps: list[Step], end: Step) -> object:
    return {
        "version": 1,
        "complete": end.rule != _INCOMPLETE,
        "puzzle": nurikabe.puzzle_json(puzzle),
        "steps": [nurikabe.step_json(step) for step in steps],
        "end": nurikabe.step_json(end),
    }


@command.command()
@click.argument("size", metavar="WIDTHxHEIGHT")
@click.option("--seed", type=int, metavar="N", help="The same seed, the same puzzle.")
@click.option(
    "--difficulty",
    type=click.Choice(nurikabe.DIFFICULTIES, case_sensitive=False),
    default="medium",
    show_default=True,
    help="Easy needs local rules, medium connectivity or reach, hard probing.",
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Make N puzzles, with consecutive seeds.",
)
@_options.timeout()
def generate(
    size: str, seed: int | None, difficulty: str, count: int, timeout: float | None
) -> None:
    """Make a puzzle that has exactly one solution.

    It is printed as a grid that the other commands read, under its seed.
    """
    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX*\u00d7]\s*(\d{1,9})\s*", size)
    if sides is None:
        raise InputError(f"a size is WIDTHxHEIGHT, such as 10x10, not {size!r}")
    width, height = map(int, sides.groups())
    first = nurikabe.fresh_seed() if seed is None else seed
    with Progress(count) as progress:
        for number in range(first, first + count):
            puzzle = nurikabe.generate(
                width, height, difficulty=difficulty, seed=number, timeout=timeout
            )
            gap = "\n" if progress.done else ""
            progress.echo(f"{gap}% {puzzle.name}\n{puzzle}")
            progress.done += 1
            if lost_output():
                break
    if seed is None and not on_terminal():
        report(f"made with --seed {first}")
