"""Regression results as text."""

import textwrap
from collections.abc import Iterator, Sequence

import click

from pybridge.cli._output import in_colour, one_line
from pybridge.regression._model import EXTRA, REQUIRED, Case, Result, Verdict
from pybridge.regression._reports import by_program, score

_COLOURS = {Verdict.PASS: "green", Verdict.TIMEOUT: "yellow", Verdict.SKIP: "white"}
_VERDICT_WIDTH = max(len(verdict.name) for verdict in Verdict)
_MOST_COLUMNS = 5  # Of programs. A whole class gets a row for each instead.
_MOST_NAMED = 3


class CaseTable:
    """The table of one program, whose rows can be printed as they come."""

    def __init__(self, cases: Sequence[Case]) -> None:
        self._names = max(len("case"), *(len(case.name) for case in cases))
        self._tags = max(len("tags"), *(len(_tags(case)) for case in cases))

    def heading(self) -> str:
        """The titles of the columns."""
        return self._line("case", "tags", "verdict", "time")

    def row(self, result: Result) -> str:
        """One case's verdict and time."""
        verdict = _painted(result.verdict.name.ljust(_VERDICT_WIDTH), result.verdict)
        case, time = result.case, f"{result.seconds:.3f} s"
        return self._line(one_line(case.name), _tags(case), verdict, time)

    def _line(self, name: str, tags: str, verdict: str, time: str) -> str:
        return f"{name:{self._names}}  {tags:{self._tags}}  {verdict}  {time:>9}"


def program_table(results: Sequence[Result]) -> Iterator[str]:
    """The lines of one table of several programs against the cases."""
    groups = {one_line(str(name)): group for name, group in by_program(results).items()}
    names = [one_line(result.case.name) for result in next(iter(groups.values()))]
    if len(groups) <= _MOST_COLUMNS:
        columns = [["case", *names, REQUIRED, EXTRA]]
        for program, group in groups.items():
            cells = [_painted(result.verdict.name, result.verdict) for result in group]
            columns.append([program, *cells, *_scores(group)])
        yield from _aligned(list(zip(*columns, strict=True)), gap=2)
        return
    rows = [["program", *map(str, range(1, len(names) + 1)), REQUIRED, EXTRA]]
    for program, group in groups.items():
        cells = [_painted(result.verdict.name[0], result.verdict) for result in group]
        rows.append([program, *cells, *_scores(group)])
    yield from _aligned(rows, gap=1)
    yield ""
    yield ", ".join(f"{verdict.name[0]} {verdict.value}" for verdict in Verdict)
    yield from (f"{number:3} {name}" for number, name in enumerate(names, 1))


def fault_details(results: Sequence[Result]) -> Iterator[str]:
    """What went wrong. Cases with the very same faults share one paragraph.

    An ERROR is left out: its message is for standard error.
    """
    for program, group in by_program(results).items():
        alike: dict[tuple[Verdict, tuple[str, ...]], list[str]] = {}
        for result in group:
            if result.failed and result.verdict is not Verdict.ERROR:
                key = (result.verdict, result.faults)
                alike.setdefault(key, []).append(result.case.name)
        for (verdict, faults), names in alike.items():
            title = ", ".join(names[:_MOST_NAMED])
            if len(names) > _MOST_NAMED:
                title += f" and {len(names) - _MOST_NAMED} more"
            title = one_line(f"{program} on {title}" if program else title)
            body = "\n".join(map(one_line, "\n".join(faults).split("\n")))
            yield f"\n{_painted(verdict.name, verdict)} {title}"
            yield textwrap.indent(body, "    ")


def summary(results: Sequence[Result]) -> str:
    """The closing line."""
    failed = sum(result.failed for result in results)
    skipped = sum(result.verdict is Verdict.SKIP for result in results)
    line = f"{len(results) - failed - skipped} passed, {failed} failed"
    return f"{line}, {skipped} skipped" if skipped else line


def _tags(case: Case) -> str:
    return one_line(",".join(sorted(case.tags)))


def _scores(results: Sequence[Result]) -> list[str]:
    return ["{}/{}".format(*score(results, tag)) for tag in (REQUIRED, EXTRA)]


def _painted(text: str, verdict: Verdict) -> str:
    return click.style(text, fg=_COLOURS.get(verdict, "red")) if in_colour() else text


def _aligned(rows: Sequence[Sequence[str]], gap: int) -> Iterator[str]:
    def length(cell: str) -> int:
        return len(click.unstyle(cell))

    widths = [max(map(length, column)) + gap for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "".join(cell + " " * (w - length(cell)) for cell, w in cells).rstrip()
