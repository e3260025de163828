"""Several puzzles in one command: labels, errors, progress, JSON and pictures."""

import contextlib
import functools
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from pybridge import PrologNotFoundError, PybridgeError, TimeLimitError, engine
from pybridge.cli import _options, _output
from pybridge.cli._output import Status, lost_output
from pybridge.cli._progress import Progress
from pybridge.core import counted, one_line, write_whole
from pybridge.core.entries import Entry
from pybridge.core.svg import sheet
from pybridge.kinds import Solvable, package_of

_MOST_DRAWN = 100  # Solutions of one puzzle in an SVG file.


@dataclass
class Item:
    """One puzzle of a batch, and what a command makes of it."""

    label: str
    puzzle: Any
    error: PybridgeError | None
    fields: dict[str, Any]  # Of its JSON.
    negative: bool = False
    so_far: str = ""  # What was found before an error.
    pictures: list[tuple[str, str]] = field(default_factory=list)

    @property
    def status(self) -> Status:
        """What it does to the exit status."""
        if self.error:
            return _output.status_of(self.error)
        return Status.NEGATIVE if self.negative else Status.DONE


def run_batch(
    entries: list[Entry],
    work: Callable[[Item, Progress], Iterable[str]],
    *,
    blank: Callable[[Any], dict[str, Any]],
    as_json: bool,
    save: Callable[[list[Item]], None] | None = None,
) -> Status:
    """Print the text that `work` yields for each puzzle, as it comes.

    `work` fills in its Item, whose JSON starts as `blank(puzzle)`. An error that it
    raises costs only that puzzle. One puzzle alone gets no label. At the end,
    `save` writes the command's file.
    """
    labelled = len(entries) > 1
    items: list[Item] = []
    with Progress(len(entries)) as progress:
        show = progress.echo if not as_json else lambda text: None
        for entry in entries:
            item = Item(entry.label, entry.puzzle, entry.error, blank(entry.puzzle))
            progress.label = item.label
            if labelled:
                show(("\n% " if items else "% ") + one_line(item.label))
            if lost_output() and not save:
                return _output.gravest(i.status for i in items) or Status.CLOSED_PIPE
            try:
                for text in () if item.error else work(item, progress):
                    show(text)
            except PrologNotFoundError:
                raise
            except PybridgeError as error:
                item.error = error
            if item.error:
                message = f"incomplete: {item.error}{item.so_far}"
                if labelled:
                    show("% not read" if entry.error else f"% {one_line(message)}")
                message = str(entry.error or message)
                named = not labelled or item.label in message
                progress.report(message if named else f"{item.label}: {message}")
            elif item.negative and entry.doubt:
                progress.report(entry.doubt)
            items.append(item)
            progress.done += 1
    if as_json:
        results = list(map(_result, items))
        _output.echo_json(complete=all(r["complete"] for r in results), results=results)
    if save:
        save(items)
    return _output.gravest(item.status for item in items)


def _result(item: Item) -> dict[str, Any]:
    error = item.error and str(item.error)
    return {"label": item.label, "complete": not error, "error": error, **item.fields}


def drawing(svg: str | None) -> Callable[[list[Item]], None] | None:
    """What saves the pictures of a batch, if --svg asks for them."""
    return functools.partial(_write_svg, svg) if svg else None


def _write_svg(path: str, items: list[Item]) -> None:
    pictures = [
        (_joined(item.label if len(items) > 1 else "", caption), picture)
        for item in items
        for caption, picture in item.pictures
    ]
    if len(pictures) == 1 and not pictures[0][0]:
        write_whole(path, f"{pictures[0][1]}\n")
    elif pictures:
        write_whole(path, f"{sheet(pictures)}\n")


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def solve_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The arguments of every `solve` command. All but SOURCE go to `solve_entries`."""
    shared = _options.svg, _options.as_json, _options.jobs(), _options.timeout()
    for option in (*shared, _options.sources):
        command = option(command)
    return command


def solve_entries(
    name: str,
    entries: list[Entry],
    *,
    limit: int | None,
    timeout: float | None,
    jobs: int,
    as_json: bool,
    svg: str | None,
) -> Status:
    """Solve each entry, printing solutions as they are found."""
    package = package_of(name)
    puzzles = [entry.puzzle for entry in entries if entry.error is None]
    jobs = min(jobs, len(puzzles))
    searches = _searches(package, puzzles, limit, timeout, jobs)
    drawn = functools.partial(package.terminal, colour=_output.in_colour())
    text: Callable[[Any], str] = drawn if _output.on_terminal() else str

    def work(item: Item, progress: Progress) -> Iterator[str]:
        kept: list[Any] = []
        count = 0
        progress.solutions = 0 if jobs == 1 else None
        try:
            for count, found in enumerate(next(searches), 1):
                progress.solutions = count if jobs == 1 else None
                if as_json or (svg and count <= _MOST_DRAWN):
                    kept.append(found)
                if not as_json:
                    yield ("\n" if count > 1 else "") + text(found)
                if lost_output() and (not svg or count > _MOST_DRAWN):
                    break
        except PrologNotFoundError:
            raise
        except PybridgeError as error:
            item.error = error
            item.so_far = f", with {counted(count, 'solution')} found"
        item.negative = not count
        if not (count or item.error):
            yield "no solution"
        status = "solved" if count else "no solution"
        if item.error:
            status = "timeout" if isinstance(item.error, TimeLimitError) else "error"
        complete = not item.error and count != limit
        if as_json:
            item.fields |= {"complete": complete, "status": status, "solutions": kept}
        if svg:
            item.pictures = list(_solved_pictures(package, item, kept, count))
        if svg and count > _MOST_DRAWN:
            progress.report(f"{svg} shows only {_MOST_DRAWN} solutions of a puzzle")

    def blank(puzzle: object) -> dict[str, Any]:
        return {"status": "error", "puzzle": puzzle, "solutions": []}

    with contextlib.closing(searches):
        return run_batch(entries, work, blank=blank, as_json=as_json, save=drawing(svg))


def _searches(
    package: Solvable,
    puzzles: list[Any],
    limit: int | None,
    timeout: float | None,
    jobs: int,
) -> Generator[Iterator[Any], None, None]:
    """For each puzzle, an iterator of its solutions that may end in an error."""
    if jobs == 1:
        yield from (package.search(p, limit=limit, timeout=timeout) for p in puzzles)
        return
    outcomes = engine.solve_each(
        package.search, puzzles, limit=limit, timeout=timeout, jobs=jobs
    )
    with contextlib.closing(outcomes):
        yield from (_replay(outcome.solutions, outcome.error) for outcome in outcomes)


def _replay(solutions: Iterable[Any], error: PybridgeError | None) -> Iterator[Any]:
    yield from solutions
    if error:
        raise error


def _solved_pictures(
    package: Solvable, item: Item, found: list[Any], count: int
) -> Iterator[tuple[str, str]]:
    remark = "incomplete" if item.error else "" if count else "no solution"
    for number, board in enumerate(found[:_MOST_DRAWN] or [item.puzzle], 1):
        place = f"{number} of {count}" if count > 1 else ""
        yield _joined(place, remark), package.svg(board)
