"""`pybridge grade`."""

import sys
from collections.abc import Iterable
from typing import Any

import click

from pybridge.cli import _options
from pybridge.cli._output import Status, echo, report, table
from pybridge.cli._progress import Progress
from pybridge.core import counted, listed, one_line
from pybridge.grading import EXTRA_SECONDS, Grade, Grading

UNCONFINED = "Let programs run with all your rights. Use it only inside a container."


@click.command("grade")
@click.argument("submissions", metavar="SUBMISSION...", nargs=-1, required=True)
@click.option("--out", metavar="DIR", help="Add the results to this folder.")
@click.option(
    "--assignment",
    metavar="DIR",
    help="Mark by the assignment.toml here. Without it, Nurikabe, Hexiom and tiles.",
)
@click.option("--list", "only_list", is_flag=True, help="Only show who handed in what.")
@click.option("--roster", metavar="FILE", help="Fill in this sheet, as upload.csv.")
@click.option("--column", metavar="NAME", help="The roster's column for the marks.")
@click.option(
    "--gradescope", metavar="FILE", help="Write results.json for one submission."
)
@click.option(
    "--part",
    "parts",
    multiple=True,
    metavar="NAME",
    help="Grade only this. Repeatable.",
)
@_options.seed("The same seed, the same cases.")
@_options.jobs("Grade N submissions at once. Without it, one on each core.", None)
@_options.timeout("Allow every required case S CPU seconds, however many time out.")
@click.option(
    "--extra-time",
    type=click.FloatRange(min=0),
    default=EXTRA_SECONDS,
    show_default=True,
    metavar="S",
    help="Allow each of the puzzles' extra cases S CPU seconds. 0 leaves them out.",
)
@click.option("--unconfined", is_flag=True, help=UNCONFINED)
def command(only_list: bool, jobs: int | None, **options: Any) -> Status:
    """Grade a class: a grade book, feedback pages and a summary.

    A SUBMISSION is a ZIP, a folder or a Prolog file; or a whole class, as a folder of
    those or as your course site's download. After Ctrl-C, the same command goes on
    from where it stopped.
    """
    if options["out"] is None and not only_list:
        raise click.UsageError("Missing option '--out'.")
    finding = ("submissions", "out", "assignment", "roster", "column", "gradescope")
    grading = Grading(*map(options.pop, finding))
    if only_list:
        rows = [["student", "submission", "files", "notes"]]
        for each in grading.listing():
            files, notes = ", ".join(each.files), "; ".join(each.notes)
            rows.append([each.student, each.submission, files, notes])
        echo(table(rows))
        for warning in grading.warnings:
            report(warning)
        return Status.DONE
    with Progress():
        grading.prepare(**options)
    _print(grading, _run(grading, jobs))
    problems = list(map(str, grading.unwritten))
    if grading.unjudged:
        names = listed(list(grading.unjudged))
        cause = next(iter(grading.unjudged.values()))
        problems.insert(0, f"run again, as {names} could not be graded: {cause}")
    for message in grading.warnings + problems:
        report(message)
    if problems:
        return Status.BAD_INPUT
    return Status.DONE if grading.all_passed else Status.NEGATIVE


def _run(grading: Grading, jobs: int | None) -> list[Grade]:
    progress = Progress(total := len(grading.submissions))

    def listen(done: int, name: str) -> None:
        progress.done, progress.label = done, name
        if not done:
            what = counted(total, "submission")
            progress.report(f"grading {what} with --seed {grading.seed}")
        elif not (sys.stderr and sys.stderr.isatty()):  # A log shows no bar.
            report(f"{done}/{total} {name}")

    try:
        with progress:
            return grading.run(jobs, listen)
    except KeyboardInterrupt:
        folder = grading.record.folder
        report(f"stopped; what was graded is in {folder}, and the same command goes on")
        raise


def _print(grading: Grading, grades: Iterable[Grade]) -> None:
    parts = grading.record.parts
    rows = [["student", *parts, "extra", "total", "notes"]]
    for grade in grades:
        numbers = *map(grade.marks.get, parts), grade.extra, grade.total
        cells = ("" if number is None else f"{number:g}" for number in numbers)
        rows.append([grade.student, *cells, "; ".join(grade.notes)])
    echo(table(rows))
    where = one_line(str(grading.record.folder))
    files = "gradebook.csv, summary.html and feedback/"
    echo(f"\nSeed {grading.seed}. See {files} in {where}")
