"""`pybridge nurikabe ...`."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from pybridge import InputError, TimeLimitError, nurikabe
from pybridge.cli import _options
from pybridge.cli._batch import Item, drawing, run_batch, solve_entries, solve_options
from pybridge.cli._output import (
    Status,
    echo,
    echo_json,
    in_colour,
    json_if_late,
    lost_output,
    on_terminal,
    report,
    wrapped,
)
from pybridge.cli._progress import Progress
from pybridge.core import check_writable, counted, fresh_seed, json_fields, write_whole
from pybridge.core.entries import only_entry
from pybridge.nurikabe import Cell, Draft, Puzzle, Report, Solution, Step

_View = tuple[str, Puzzle | Solution, Iterable[Cell]]  # Caption, board, highlight.

_INCOMPLETE = "incomplete"

command = click.Group("nurikabe", help="Solve, study and make Nurikabe.")

_forms = click.Choice(nurikabe.FORMS, case_sensitive=False)
_form = click.option(
    "--from",
    "form",
    type=_forms,
    help="The form of the input, where detection cannot tell.",
)


def _read_one(source: str, form: str | None) -> tuple[Puzzle, str]:
    """The puzzle, and what to say if it proves faulty."""
    entry = only_entry(nurikabe.entries, *_options.read_source(source), form=form)
    return entry.puzzle, entry.doubt


def _status(end: Step, doubt: str) -> Status:
    if end.rule == "no_solution" and doubt:
        report(doubt)
    return Status.NEGATIVE if end.rule in nurikabe.DEAD_ENDS else Status.DONE


@command.command()
@_options.limit("Stop after N solutions of each puzzle.")
@solve_options
@_form
def solve(sources: tuple[str, ...], form: str | None, **options: Any) -> Status:
    """Print every solution of each puzzle.

    A SOURCE is a file, - for standard input, a puzz.link URL or a term such as
    'solve(3,2,[type(1,1,2),type(3,2,1)])'. A file may hold several puzzles.
    """
    entries = _options.read_entries(sources, nurikabe.entries, form=form)
    return solve_entries("nurikabe", entries, **options)


@command.command()
@_options.sources
@click.option("--to", "target", type=_forms, required=True, help="The form to write.")
@click.option("--titled", is_flag=True, help="Write a single puzzle's title too.")
@_form
def convert(
    sources: tuple[str, ...], target: str, titled: bool, form: str | None
) -> Status:
    """Write puzzles in another form.

    SOURCE is a file, - for standard input, a puzz.link URL or a solve/3 term.
    Several puzzles are each written under a label, or as JSON one to a line.
    """
    found = _options.read_entries(sources, nurikabe.entries, form=form)
    status, gap = Status.DONE, ""
    for entry in found:
        try:
            if entry.error:
                raise entry.error
            text = _converted(entry.puzzle, target, entry.label)
        except InputError as error:
            report(error)
            status = Status.BAD_INPUT
        else:
            title = entry.label if found[1:] else entry.puzzle.name if titled else ""
            if title and target != "json":
                text = f"{gap}{nurikabe.title_line(title, target)}\n{text}"
            echo(text)
            gap = "\n"
    return status


def _converted(puzzle: Puzzle, target: str, label: str) -> str:
    if target in nurikabe.FORMS_WITHOUT_MARKS and (puzzle.walls or puzzle.rooms):
        report(f"{label}: the {target} form holds no marks; wrote the clues alone")
    if target != "json":
        puzzle = replace(puzzle, name="")
    try:
        return nurikabe.to_text(puzzle, form=target)
    except InputError as error:
        raise InputError(error.cause, source=label) from None


@command.command()
@_options.sources
@click.option(
    "--draft",
    is_flag=True,
    help="More clues are to come: give the forced cells, or the clues that clash.",
)
@_options.limit(f"Count up to N solutions, not {nurikabe.MOST_COUNTED}.")
@click.option("--quick", is_flag=True, help="Leave out the rating, count and edits.")
@_options.as_json
@_options.svg
@_options.timeout()
@_form
def check(
    sources: tuple[str, ...],
    draft: bool,
    limit: int | None,
    quick: bool,
    as_json: bool,
    svg: str | None,
    timeout: float | None,
    form: str | None,
) -> Status:
    """Say whether a puzzle is unique, how hard it is, and if its marks are right.

    The exit status is 0 only for a unique puzzle whose marks, if it has any,
    agree with the solution, or with --draft for clues that fit together. A
    unique solution is not given away in the text.
    """

    def work(item: Item, progress: Progress) -> Iterator[str]:
        found: Draft | Report
        if draft:
            found = nurikabe.check_draft(item.puzzle, timeout=timeout)
            item.negative = bool(found.clash)
        else:
            most = limit or nurikabe.MOST_COUNTED
            found, item.error = nurikabe.check_in_time(
                item.puzzle, timeout, most, quick=quick
            )
            item.negative = not found.ok
        item.fields, views = json_fields(found), list(_views(found))
        yield from map(wrapped, item.fields["sentences"])
        for caption, board, lit in views:
            if on_terminal():
                yield f"\n{caption}:\n{_drawn(board, lit)}"
            elif board is not item.puzzle:  # Plain text has no highlight.
                key = f" (X wall, + room, . {'open' if draft else 'ambiguous'})"
                yield f"\n{caption}{key * isinstance(board, Puzzle)}:\n{board}"
        if item.error and progress.total == 1:
            yield f"% incomplete: {item.error}"
        views = views or [("Puzzle" if item.negative else "Unique", item.puzzle, ())]
        for caption, board, lit in views if svg else ():
            item.pictures.append((caption, nurikabe.svg(board, highlight=lit)))

    def blank(puzzle: Any) -> Any:
        return json_fields(Draft(puzzle, "") if draft else Report(puzzle))

    entries = _options.read_entries(sources, nurikabe.entries, form=form)
    return run_batch(entries, work, blank=blank, as_json=as_json, save=drawing(svg))


def _drawn(board: Puzzle | Solution, lit: Iterable[Cell] = ()) -> str:
    return nurikabe.terminal(board, colour=in_colour(), highlight=lit, numbered=True)


def _views(found: Draft | Report) -> Iterator[_View]:
    """The boards that show what is forced or amiss."""
    if isinstance(found, Draft):
        caption = "Forced cells" if found.forced else "Clashing clues"
        yield caption, found.forced or found.puzzle, [clue[:2] for clue in found.clash]
        return
    if broken := {cell for rule in found.broken_rules for cell in rule.cells}:
        yield "Broken rules", found.puzzle, broken
    if found.wrong:
        yield "Wrong marks", found.puzzle, found.wrong
    if found.verdict != "unique":
        for number, solution in enumerate(found.solutions, 1):
            yield f"Solution {number}", solution, ()
        if found.common:
            yield "Common to all solutions", found.common, found.ambiguous


@command.command()
@click.argument("source")
@click.option(
    "--seed", type=int, default=1, metavar="N", help="Another seed, other edits."
)
@_options.as_json
@_options.timeout()
@_form
def repair(
    source: str, seed: int, as_json: bool, timeout: float | None, form: str | None
) -> None:
    """Make a draft unique with a few edits to its clues.

    The puzzle is printed as a grid, and the edits go to standard error.
    """
    draft, doubt = _read_one(source, form)
    with json_if_late(as_json), Progress():
        made = nurikabe.repair(draft, seed=seed, timeout=timeout)
    if as_json:
        echo_json(puzzle=made.puzzle, edits=made.edits)
    else:
        echo(nurikabe.to_text(made.puzzle))
    for line in made.edits or ["it has exactly one solution already"]:
        report(line)
    if made.edits and doubt:
        report(doubt)


def _pair(pattern: str, form: str) -> Callable[..., tuple[int, int] | None]:
    """An option's callback that reads two numbers, or one for both."""

    def read(_context: object, option: click.Parameter, text: str | None) -> Any:
        if text is None:
            return None
        number = r"\s*(\d{1,9})\s*"
        if not (found := re.fullmatch(pattern.replace("N", number), text)):
            raise InputError(f"give the {option.name} as {form}, not {text!r}")
        return int(found[1]), int(found[2] or found[1])

    return read


@command.command()
@click.argument("source")
@click.option("--nudge", is_flag=True, help="Only say where to look.")
@click.option(
    "--cell",
    metavar="X,Y",
    callback=_pair(r"\(?N[, ]N\)?", "its column and row, such as 3,4"),
    help="Explain this cell, with the steps that lead to it.",
)
@click.option(
    "--apply", is_flag=True, help="Print the board with the step made, as a grid."
)
@_options.as_json
@_options.svg
@_options.timeout()
@_form
def hint(
    source: str,
    nudge: bool,
    cell: Cell | None,
    apply: bool,
    as_json: bool,
    svg: str | None,
    timeout: float | None,
    form: str | None,
) -> Status:
    """Give the simplest next step on a part-solved board.

    In a grid, mark a wall with X and a room with +. If a mark is wrong, the
    hint corrects it instead, and says why.
    """
    if nudge and apply:
        raise InputError("a nudge has no step to apply")
    puzzle, doubt = _read_one(source, form)
    with json_if_late(as_json), Progress():
        step = nurikabe.hint(puzzle, timeout=timeout, cell=cell, nudge=nudge)
    board, lit = step.applied(puzzle), step.walls | step.rooms or step.evidence
    if as_json:
        echo_json(puzzle=puzzle, before=step.before, step=step, applied=board)
    elif apply:
        echo(nurikabe.to_text(board))
        for each in (*step.before, step):
            report(each)
    else:
        for number, each in enumerate(step.before, 1):
            echo(wrapped(nurikabe.numbered(number, each)))
        echo(wrapped(step.text))
        for name, cells in (("walls", step.walls), ("rooms", step.rooms)):
            if pairs := json_fields(cells):
                echo(wrapped(f"{name}: " + " ".join(f"{x},{y}" for x, y in pairs)))
        if on_terminal():
            echo(_drawn(board, lit))
    if svg:
        write_whole(svg, f"{nurikabe.svg(board, highlight=lit)}\n")
    return _status(step, doubt)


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
    puzzle, doubt = _read_one(source, form)
    steps: list[Step] = []
    if on_terminal() and not as_json:
        echo(_drawn(puzzle))
    try:
        with Progress() as progress:
            for step in nurikabe.each_step(puzzle, timeout):
                if step.rule in nurikabe.ENDINGS:
                    end = step
                    continue
                steps.append(step)
                if not as_json:
                    progress.echo(wrapped(nurikabe.numbered(len(steps), step)))
    except TimeLimitError as error:
        cause = f"{error}, after {counted(len(steps), 'step')}"
        end = Step(_INCOMPLETE, f"Incomplete: {cause}.")
        report(f"incomplete: {cause}")
    if as_json:
        echo_json(complete=end.rule != _INCOMPLETE, puzzle=puzzle, steps=steps, end=end)
    else:
        echo(wrapped(end.text))
    if html:
        write_whole(html, nurikabe.Explanation(puzzle, tuple(steps), end).html())
    return Status.TIME_LIMIT if end.rule == _INCOMPLETE else _status(end, doubt)


_size = _pair(r"N[xX*\u00d7]N", "WIDTHxHEIGHT, such as 10x10")
_range = _pair(r"N(?:(?:-|\u2013|\.\.)N)?", "MIN-MAX, such as 12-15")


@command.command()
@click.argument("size", metavar="WIDTHxHEIGHT", callback=_size)
@_options.seed("The same seed, the same puzzle.")
@click.option(
    "--difficulty",
    type=click.Choice(nurikabe.DIFFICULTIES, case_sensitive=False),
    help="Easy needs local rules, medium connectivity or reach, hard more. "
    "The default is medium, or what --rating needs.",
)
@click.option(
    "--symmetry",
    type=click.Choice(nurikabe.SYMMETRIES, case_sensitive=False),
    help="Place the clues symmetrically. A mirror swaps left and right.",
)
@click.option("--clues", metavar="MIN-MAX", callback=_range, help="So many clues.")
@click.option(
    "--rating", metavar="MIN-MAX", callback=_range, help="The rating that check gives."
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Make N puzzles, with consecutive seeds.",
)
@_options.as_json
@_options.timeout()
def generate(
    size: tuple[int, int], seed: int | None, count: int, as_json: bool, **options: Any
) -> None:
    """Make a puzzle that has exactly one solution.

    It is printed as a grid that the other commands read, under its seed.
    """
    asked = {name: value for name, value in options.items() if value is not None}
    first = fresh_seed() if seed is None else seed
    results: list[object] = []
    with json_if_late(as_json, results=results), Progress(count) as progress:
        for number in range(first, first + count):
            puzzle = nurikabe.generate(*size, seed=number, **asked)
            if as_json:
                results.append({"seed": number, "puzzle": puzzle})
            else:
                gap = "\n" if progress.done else ""
                progress.echo(f"{gap}% {puzzle.name}\n{puzzle}")
            progress.done += 1
            if lost_output():
                break
    if as_json:
        echo_json(results=results)
    elif seed is None and not on_terminal():
        report(f"made with --seed {first}")


@command.command()
@_options.sources
@click.option("--pdf", metavar="FILE", required=True, help="The file to write.")
@click.option("--title", default="Nurikabe", help="The heading of each page.")
@click.option(
    "--paper",
    type=click.Choice(nurikabe.PAPERS, case_sensitive=False),
    default="a4",
    show_default=True,
    help="The size of the pages.",
)
@click.option("--no-answers", is_flag=True, help="Leave out the answers.")
@_options.as_json
@_options.timeout("Give up on a puzzle's answer or rating after S seconds.")
@_form
def booklet(
    sources: tuple[str, ...],
    pdf: str,
    title: str,
    paper: str,
    no_answers: bool,
    as_json: bool,
    timeout: float | None,
    form: str | None,
) -> Status:
    """Make a PDF to print, with titles, ratings and the answers at the back.

    A puzzle that has several solutions, or none, says so on its page, and the
    exit status is then 1.
    """
    check_writable(pdf, pdf=True)
    most = nurikabe.MOST_PUZZLES + 1
    entries = _options.read_entries(sources, nurikabe.entries, form=form, most=most)
    book = nurikabe.Booklet(title, paper, [_name(e.puzzle, e.label) for e in entries])
    keys = "verdict", "difficulty", "rating"

    def work(item: Item, progress: Progress) -> Iterator[str]:
        item.fields["number"] = number = len(book.listings) + 1
        name = _name(item.puzzle, item.label)
        listing = book.add(replace(item.puzzle, name=name), timeout)
        item.negative = listing.verdict != "unique"
        item.fields |= {key: getattr(listing, key) for key in keys}
        if item.negative:
            progress.report(f"{item.label}: {listing.remark}; the booklet says so")
        yield f"Puzzle {number}: {listing.remark}"

    def write(_items: list[Item]) -> None:
        if book.listings:
            write_whole(pdf, book.pdf(answers=not no_answers))

    fields = dict.fromkeys(("number", *keys))
    return run_batch(
        entries, work, blank=lambda _: {**fields}, as_json=as_json, save=write
    )


def _name(puzzle: Puzzle | None, label: str) -> str:
    """A puzzle without a title goes by the name of its file."""
    stem = Path(label).stem if os.path.isfile(label) else ""
    return (puzzle.name or stem) if puzzle else ""
