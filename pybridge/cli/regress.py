"""`pybridge regress`, and its results as text."""

import contextlib
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import click

from pybridge import grading, regression
from pybridge.cli import _options
from pybridge.cli._output import Status, echo, in_colour, report, table
from pybridge.cli._progress import Progress
from pybridge.cli.grade import UNCONFINED
from pybridge.core import check_writable, listed, one_line, write_whole
from pybridge.regression import EXTRA, REQUIRED, Result, by_program

_COLOURS = {
    "pass": "green",
    "fail": "red",
    "timeout": "yellow",
    "error": "red",
    "skip": "white",
}
_MOST_COLUMNS = 5  # Of programs. A whole class gets a row for each instead.


@click.command("regress")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--program",
    multiple=True,
    metavar="FILE.pl",
    help="Test this program instead of our solvers or the reference. It may be a ZIP. "
    "Repeat it, or give a folder, for several.",
)
@click.option("--assignment", metavar="DIR", help="Run the cases of this assignment.")
@click.option(
    "--tag",
    "tags",
    multiple=True,
    metavar="TAG",
    help="Run only cases with this tag, such as required, extra or hexiom. Repeatable.",
)
@click.option(
    "--name",
    "names",
    multiple=True,
    metavar="NAME",
    help="Run only cases of this name; * stands for any text. Repeatable.",
)
@click.option(
    "--part",
    "parts",
    multiple=True,
    metavar="NAME",
    help="Run only the cases of this puzzle or part. Repeatable.",
)
@_options.seed("Decides an assignment's generated cases. Without it, 1.")
@_options.stagger("Which Hexiom rows the program takes to sit half a cell right.")
@_options.timeout("Allow each case S CPU seconds, instead of its own limit.")
@_options.jobs()
@click.option("--junit", metavar="FILE", help="Also write the results as JUnit XML.")
@_options.as_json
@click.option("--unconfined", is_flag=True, help=UNCONFINED)
def command(
    program: Sequence[str], junit: str | None, as_json: bool, **options: Any
) -> Status:
    """Run regression cases and compare with the expected output.

    A PATH is a folder of cases, one case, or a Nurikabe collection with answers.
    Without one, runs the cases that come with the package. A case is an input
    file (.nurikabe, .hexiom or .tiles) beside an .expected file of the same name.
    """
    plan = grading.Plan(program=program or None, **options)
    for message in (*plan.warnings, *plan.notes):
        report(message)
    results = _run(plan, with_rows=len(plan.programs) == 1 and not as_json)
    if as_json:
        echo(regression.as_json(results))
    else:
        if len(plan.programs) > 1:
            echo(_program_table(results))
        echo("\n".join([*_fault_details(results), "", _summary(results)]))
    unusable = [result for result in results if result.verdict == "error"]
    for message in dict.fromkeys(result.faults[0] for result in unusable):
        report(message)
    if junit:
        check_writable(junit)
        write_whole(junit, regression.as_junit(results))
    if unusable:
        return Status.BAD_INPUT
    return Status.NEGATIVE if any(result.failed for result in results) else Status.DONE


def _run(plan: grading.Plan, *, with_rows: bool) -> list[Result]:
    """Each row is printed as it comes, so the widths are settled beforehand."""
    names = max(len("case"), *(len(case.name) for case in plan.cases))
    tags = max(len("tags"), *(len(_tags(case.tags)) for case in plan.cases))
    row = f"{{:{names}}}  {{:{tags}}}  {{:7}}  {{:>9}}".format
    results: list[Result] = []
    with (
        Progress(len(plan.cases) * len(plan.programs)) as progress,
        contextlib.closing(plan.results()) as running,
    ):
        for result in running:
            if with_rows:
                if not results:
                    progress.echo(row("case", "tags", "verdict", "time"))
                verdict = _painted(f"{result.verdict:7}", result.verdict)
                name, time = one_line(result.name), f"{result.seconds:.3f} s"
                progress.echo(row(name, _tags(result.tags), verdict, time))
            results.append(result)
            progress.done += 1
    return results


def _program_table(results: Sequence[Result]) -> str:
    """One table of several programs against the cases."""
    groups = by_program(results)
    names = [one_line(result.name) for result in next(iter(groups.values()))]
    few = len(groups) <= _MOST_COLUMNS
    rows = [
        [
            one_line(str(program)),
            *(_painted(r.verdict if few else r.verdict[0], r.verdict) for r in group),
            *("{}/{}".format(*regression.score(group, t)) for t in (REQUIRED, EXTRA)),
        ]
        for program, group in groups.items()
    ]
    if few:
        return table(zip(["case", *names, REQUIRED, EXTRA], *rows, strict=True))
    heading = ["program", *map(str, range(1, len(names) + 1)), REQUIRED, EXTRA]
    letters = ", ".join(f"{verdict[0].upper()} {verdict}" for verdict in _COLOURS)
    numbers = (f"{number:3} {name}" for number, name in enumerate(names, 1))
    return "\n".join([table([heading, *rows], gap=1), "", letters, *numbers])


def _fault_details(results: Sequence[Result]) -> Iterator[str]:
    """What went wrong. Cases with the very same faults share one paragraph.

    An ERROR is left out: its message is for standard error.
    """
    alike: dict[tuple[str | None, str, tuple[str, ...]], list[str]] = {}
    for result in results:
        if result.verdict in ("fail", "timeout"):
            key = (result.program, result.verdict, result.faults)
            alike.setdefault(key, []).append(result.name)
    for (program, verdict, faults), names in alike.items():
        title = f"{program} on {listed(names)}" if program else listed(names)
        body = "\n".join(map(one_line, "\n".join(faults).split("\n")))
        yield f"\n{_painted(verdict, verdict)} {one_line(title)}"
        yield textwrap.indent(body, "    ")


def _summary(results: Sequence[Result]) -> str:
    failed = sum(result.failed for result in results)
    skipped = sum(result.verdict == "skip" for result in results)
    line = f"{len(results) - failed - skipped} passed, {failed} failed"
    return f"{line}, {skipped} skipped" if skipped else line


def _tags(tags: frozenset[str]) -> str:
    return one_line(",".join(sorted(tags)))


def _painted(text: str, verdict: str) -> str:
    text = text.upper()
    return click.style(text, fg=_COLOURS[verdict]) if in_colour() else text
