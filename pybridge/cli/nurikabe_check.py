"""`pybridge nurikabe check`."""

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass

import click

from pybridge import PybridgeError
from pybridge.cli import _options, _output
from pybridge.cli._nurikabe_input import form_option
from pybridge.cli._output import Status
from pybridge.cli._progress import Progress
from pybridge.cli._sources import read_entries
from pybridge.core import Entry, write_whole
from pybridge.core.svg import sheet
from pybridge.nurikabe import Puzzle, Report, Solution, _pictures, _reading
from pybridge.nurikabe._assist_json import report_json
from pybridge.nurikabe._checking import check_in_time
from pybridge.nurikabe._puzzle import Cell

_View = tuple[str, Puzzle | Solution, frozenset[Cell]]  # Caption, board, highlight.


@dataclass(frozen=True)
class _Result:
    label: str
    report: Report | None
    error: PybridgeError | None

    @property
    def status(self) -> Status:
        if self.error:
            return _output.status_of(self.error)
        return Status.DONE if self.report and self.report.ok else Status.NEGATIVE


@click.command("check")
@_options.sources
@_options.as_json
@_options.svg
@_options.timeout()
@form_option
def command(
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
    entries = read_entries(sources, functools.partial(_reading.entries, form=form))
    labelled = len(entries) > 1
    results: list[_Result] = []
    with Progress(len(entries)) as progress:
        for entry in entries:
            progress.label = entry.label
            result = _checked(entry, timeout)
            if not as_json:
                for line in _lines(result, labelled=labelled, first=not results):
                    progress.echo(line)
            if result.error:
                with progress.hidden():
                    _complain(result, labelled=labelled)
            results.append(result)
            progress.done += 1
    if svg:
        _write_svg(results, svg)
    if as_json:
        click.echo(json.dumps(_document(results)))
    return _output.gravest(result.status for result in results)


def _checked(entry: Entry[Puzzle, Solution], timeout: float | None) -> _Result:
    if entry.puzzle is None:
        return _Result(entry.label, None, entry.error)
    return _Result(entry.label, *check_in_time(entry.puzzle, timeout))


def _lines(result: _Result, *, labelled: bool, first: bool) -> Iterator[str]:
    if labelled:
        yield ("% " if first else "\n% ") + _output.one_line(result.label)
    if result.report is None:
        if labelled:
            yield "% not read"
        return
    yield from result.report.sentences
    for caption, board, lit in _views(result.report):
        if _output.on_terminal():
            text = _pictures.terminal(board, colour=_output.in_colour(), highlight=lit)
            yield f"\n{caption}:\n{text}"
        elif board is not result.report.puzzle:  # Plain text has no highlight.
            legend = " (X wall, + room, . ambiguous)" if lit else ""
            yield f"\n{caption}{legend}:\n{board}"
    if result.error:
        yield f"% incomplete: {result.error}"


def _complain(result: _Result, *, labelled: bool) -> None:
    if result.report:
        place = f"{result.label}: " if labelled else ""
        _output.report(f"{place}incomplete: {result.error}")
    else:
        _output.report(result.error)


def _views(report: Report) -> Iterator[_View]:
    """The boards that show what is amiss."""
    broken = frozenset(cell for rule in report.broken_rules for cell in rule.cells)
    if broken:
        yield "Broken rules", report.puzzle, broken
    if report.wrong:
        yield "Wrong marks", report.puzzle, report.wrong
    if report.verdict != "unique":
        for number, solution in enumerate(report.solutions, 1):
            yield f"Solution {number}", solution, frozenset()
        if report.common:
            yield "Common to all solutions", report.common, report.ambiguous


def _write_svg(results: list[_Result], path: str) -> None:
    pictures = []
    for result in results:
        if report := result.report:
            caption = "Unique" if report.ok else "Puzzle"
            plain: _View = (caption, report.puzzle, frozenset())
            prefix = f"{result.label}: " if len(results) > 1 else ""
            for caption, board, lit in list(_views(report)) or [plain]:
                pictures.append((prefix + caption, _pictures.svg(board, highlight=lit)))
    if pictures:
        write_whole(path, f"{sheet(pictures)}\n")


def _document(results: list[_Result]) -> object:
    listed = [
        {
            "label": result.label,
            "complete": result.error is None,
            "error": result.error and str(result.error),
            **report_json(result.report),
        }
        for result in results
    ]
    complete = all(result.error is None for result in results)
    return {"version": 1, "complete": complete, "results": listed}
