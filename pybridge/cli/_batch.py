"""What the two `solve` commands share: run the entries, and show the results."""

import contextlib
import json
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import click

from pybridge import PrologNotFoundError, PybridgeError, TimeLimitError
from pybridge.cli._output import Status, gravest, one_line, report, status_of
from pybridge.cli._progress import Progress
from pybridge.core import Entry, counted, write_whole

_MOST_DRAWN = 100  # Solutions of one puzzle in an SVG file.


@dataclass(frozen=True)
class Kind:
    """How one kind of puzzle is solved and shown."""

    solutions: Callable[..., Iterator[Any]]
    text: Callable[[Any], str]
    svg: Callable[[Any], str]
    puzzle_json: Callable[[Any], object]
    solution_json: Callable[[Any], object]


@dataclass
class _Result:
    entry: Entry[Any, Any]
    count: int = 0
    kept: list[Any] = field(default_factory=list)
    error: PybridgeError | None = None

    @property
    def status(self) -> Status:
        if self.error:
            return status_of(self.error)
        return Status.DONE if self.count else Status.NEGATIVE

    @property
    def verdict(self) -> str:
        if self.error:
            return "timeout" if isinstance(self.error, TimeLimitError) else "error"
        return "solved" if self.count else "no solution"


def solve_entries(
    kind: Kind,
    entries: list[Entry[Any, Any]],
    *,
    limit: int | None,
    timeout: float | None,
    jobs: int,
    as_json: bool,
    svg: str | None,
) -> Status:
    """Solve each entry, printing solutions as they are found."""
    results = [_Result(entry) for entry in entries]
    searches = _searches(kind, entries, limit, timeout, jobs)
    with Progress(len(entries)) as progress, contextlib.closing(searches):
        printer = _Printer(kind, progress, silent=as_json)
        for result in results:
            progress.label = result.entry.label
            progress.solutions = 0 if jobs == 1 or len(entries) == 1 else None
            printer.begin(result)
            for solution in _recording_errors(next(searches), result):
                printer.solution(result, solution)
                result.count += 1
                if progress.solutions is not None:
                    progress.solutions = result.count
                if as_json or (svg and result.count <= _MOST_DRAWN):
                    result.kept.append(solution)
            printer.end(result)
            progress.done += 1
    if svg:
        _write_svg(kind, results, svg)
    if as_json:
        click.echo(json.dumps(_document(kind, results, limit)))
    return gravest(result.status for result in results)


def _searches(
    kind: Kind,
    entries: list[Entry[Any, Any]],
    limit: int | None,
    timeout: float | None,
    jobs: int,
) -> Generator[Iterator[Any], None, None]:
    """For each entry, an iterator of its solutions that may end in its error."""
    puzzles = [entry.puzzle for entry in entries if entry.error is None]
    found: Generator[Iterator[Any], None, None]
    with contextlib.ExitStack() as stack:
        if jobs == 1 or len(puzzles) == 1:
            found = (kind.solutions(p, limit=limit, timeout=timeout) for p in puzzles)
        else:
            from pybridge.engine import solve_each

            outcomes = solve_each(
                kind.solutions, puzzles, limit=limit, timeout=timeout, jobs=jobs
            )
            stack.callback(outcomes.close)
            found = (_replay(outcome.solutions, outcome.error) for outcome in outcomes)
        for entry in entries:
            yield _replay((), entry.error) if entry.error else next(found)


def _replay(solutions: Iterable[Any], error: PybridgeError | None) -> Iterator[Any]:
    yield from solutions
    if error:
        raise error


def _recording_errors(search: Iterator[Any], result: _Result) -> Iterator[Any]:
    try:
        yield from search
    except PrologNotFoundError:
        raise
    except PybridgeError as error:
        result.error = error


class _Printer:
    """Results as text. Only a batch has labels: one puzzle gives the bare text."""

    def __init__(self, kind: Kind, progress: Progress, *, silent: bool) -> None:
        self._kind = kind
        self._progress = progress
        self._silent = silent
        self._labelled = progress.total > 1

    def begin(self, result: _Result) -> None:
        if self._labelled:
            gap = "\n" if self._progress.done else ""
            self._print(f"{gap}% {one_line(result.entry.label)}")

    def solution(self, result: _Result, solution: Any) -> None:
        if not self._silent:
            self._print(("\n" if result.count else "") + self._kind.text(solution))

    def end(self, result: _Result) -> None:
        error = result.error
        if error is None:
            if result.count == 0:
                self._print("no solution")
            return
        if result.entry.error:
            mark, message = "not read", str(error)
        else:
            found = counted(result.count, "solution")
            mark = message = f"incomplete: {error}, with {found} found"
        if self._labelled:
            self._print(f"% {one_line(mark)}")
            label = result.entry.label
            if label not in message:
                message = f"{label}: {message}"
        with self._progress.hidden():
            report(message)

    def _print(self, text: str) -> None:
        if not self._silent:
            self._progress.echo(text)


def _document(kind: Kind, results: list[_Result], limit: int | None) -> object:
    listed = [
        {
            "label": result.entry.label,
            "status": result.verdict,
            "complete": result.error is None and result.count != limit,
            "error": result.error and str(result.error),
            "puzzle": result.entry.puzzle and kind.puzzle_json(result.entry.puzzle),
            "solutions": [kind.solution_json(solution) for solution in result.kept],
        }
        for result in results
    ]
    complete = all(result["complete"] for result in listed)
    return {"version": 1, "complete": complete, "results": listed}


def _write_svg(kind: Kind, results: list[_Result], path: str) -> None:
    from pybridge.core.svg import sheet

    pictures = [
        (caption, kind.svg(board))
        for result in results
        for caption, board in _captioned(result, labelled=len(results) > 1)
    ]
    if len(pictures) == 1 and not pictures[0][0]:
        write_whole(path, f"{pictures[0][1]}\n")
    elif pictures:
        write_whole(path, f"{sheet(pictures)}\n")
    if any(result.count > _MOST_DRAWN for result in results):
        report(f"{path} shows only the first {_MOST_DRAWN} solutions of a puzzle")


def _captioned(result: _Result, *, labelled: bool) -> Iterator[tuple[str, Any]]:
    if result.entry.puzzle is None:
        return
    boards = result.kept[:_MOST_DRAWN] or [result.entry.puzzle]
    for number, board in enumerate(boards, 1):
        parts = [
            result.entry.label if labelled else "",
            f"{number} of {result.count}" if result.count > 1 else "",
            "incomplete" if result.error else "" if result.count else "no solution",
        ]
        yield ", ".join(filter(None, parts)), board
