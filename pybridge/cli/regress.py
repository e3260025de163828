"""`pybridge regress`."""

import contextlib
from collections.abc import Iterable

import click

from pybridge.cli import _options, _tables
from pybridge.cli._output import Status, report
from pybridge.cli._progress import Progress
from pybridge.core import write_whole
from pybridge.regression import _reports
from pybridge.regression._cases import find_cases, select
from pybridge.regression._model import Result, Verdict
from pybridge.regression._running import attempted, load_programs, run_cases


@click.command("regress")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option(
    "--program",
    "program_paths",
    multiple=True,
    metavar="FILE.pl",
    help="Test this program's solve/3 and solver/10 instead of ours. Repeat it, or "
    "give a folder, for several. It runs with your rights: this is no sandbox.",
)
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
@_options.stagger("Which Hexiom rows the program takes to sit half a cell right.")
@_options.timeout("Allow each case S seconds, instead of its own limit.")
@_options.jobs
@_options.output_file("--junit", help="Also write the results as JUnit XML.")
@_options.as_json
def command(
    paths: tuple[str, ...],
    program_paths: tuple[str, ...],
    tags: tuple[str, ...],
    names: tuple[str, ...],
    stagger: str,
    timeout: float | None,
    jobs: int,
    junit: str | None,
    as_json: bool,
) -> Status:
    """Run regression cases and compare with the expected output.

    A PATH is a folder of cases, one case, or a Nurikabe collection with answers.
    Without one, runs the cases that come with the package. A case is an input
    file (.nurikabe, .hexiom or .tiles) beside an .expected file of the same name.
    """
    cases = select(find_cases(paths), tags, names)
    programs = []
    if program_paths:
        programs = load_programs(
            program_paths, stagger=stagger, timeout=timeout, jobs=jobs
        )
        cases = attempted(cases, programs)
    running = run_cases(cases, programs, timeout=timeout, jobs=jobs)
    table = None if as_json or len(programs) > 1 else _tables.CaseTable(cases)
    with contextlib.closing(running):
        results = _collect(running, len(cases) * max(len(programs), 1), table)
    if junit:
        write_whole(junit, _reports.as_junit(results))
    if as_json:
        click.echo(_reports.as_json(results))
    else:
        _print(_tables.program_table(results) if table is None else [])
        _print(_tables.fault_details(results))
        click.echo(f"\n{_tables.summary(results)}")
    unusable = [result for result in results if result.verdict is Verdict.ERROR]
    for message in dict.fromkeys(result.faults[0] for result in unusable):
        report(message)
    if unusable:
        return Status.BAD_INPUT
    return Status.NEGATIVE if any(result.failed for result in results) else Status.DONE


def _collect(
    running: Iterable[Result], total: int, table: _tables.CaseTable | None
) -> list[Result]:
    results: list[Result] = []
    with Progress(total) as progress:
        for result in running:
            if table:
                if not results:
                    progress.echo(table.heading())
                progress.echo(table.row(result))
            results.append(result)
            progress.done += 1
    return results


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        click.echo(line)
