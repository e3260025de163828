"""Times the Nurikabe solver, in CPU seconds on one thread, without start-up.

    python benchmarks/nurikabe.py published janko.json --plot finished.svg
    python benchmarks/nurikabe.py each puzzles/nurikabe/*.nurikabe
    python benchmarks/nurikabe.py drafts janko.json
    python benchmarks/nurikabe.py streaming
    python benchmarks/nurikabe.py scaling

Unless it streams, a solver's job is to find two solutions or prove that there are
fewer. Every answer is checked, and a wrong one ends the run.
"""

from __future__ import annotations

import argparse
import math
import random
import statistics
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from nurikabe_boards import KINDS, Board, draft
from nurikabe_solvers import Prolog, Result, clingo

from pybridge import InputError
from pybridge.core import read_text
from pybridge.nurikabe._reading import entries

SIZE_CLASSES = {
    "up to 100 cells": range(101),
    "101 to 200": range(101, 201),
    "201 to 400": range(201, 401),
    "over 400": range(401, 10_001),
    "all": range(10_001),
}


def read_boards(paths: list[Path]) -> Iterator[Board]:
    for path in paths:
        found = entries(read_text(path), str(path))
        for entry in found:
            if entry.puzzle is None:
                print(f"left out: {entry.error}", file=sys.stderr)
                continue
            if entry.puzzle.walls or entry.puzzle.rooms:
                print(f"left out: {entry.label} has marks", file=sys.stderr)
                continue
            yield Board(
                Path(entry.label).name if len(found) > 1 else path.stem,
                entry.puzzle.width,
                entry.puzzle.height,
                {(clue.x, clue.y): clue.size for clue in entry.puzzle.clues},
                entry.answer.walls if entry.answer else None,
            )


def print_row(*columns: object) -> None:
    print("|", " | ".join(map(str, columns)), "|", flush=True)


def print_head(*columns: str) -> None:
    print_row(*columns)
    print("|---" * len(columns) + "|")


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"


def shown(result: Result) -> str:
    return ("over " if result.count is None else "") + ms(result.seconds)


def summary(results: Iterable[Result]) -> list[str]:
    """The count finished, the median, the 90th percentile and the worst."""
    ranked = sorted(results, key=lambda result: result.seconds)
    finished = sum(result.count is not None for result in ranked)
    ranks = (math.ceil(share * len(ranked)) - 1 for share in (0.5, 0.9, 1))
    return [f"{finished} of {len(ranked)}", *(shown(ranked[rank]) for rank in ranks)]


def race(
    boards: Iterable[Board], options: argparse.Namespace
) -> Iterator[tuple[Board, Result, Result | None]]:
    """Run the solvers in turn on each board, so that both meet the same noise."""
    prolog = Prolog(options.swipl)
    for board in boards:
        ours = prolog.solve(board, cap=options.cap)
        theirs = None
        if not options.alone and None not in board.clues.values():
            theirs = clingo(board, cap=options.cap)
        check(board, [run for run in (ours, theirs) if run and run.count is not None])
        yield board, ours, theirs
    prolog.close()


def check(board: Board, finished: list[Result]) -> None:
    if len({result.count for result in finished}) > 1:
        sys.exit(f"{board.name}: the solvers disagree")
    for result in finished:
        if result.count != 2 and board.walls not in (None, *result.first_two):
            sys.exit(f"{board.name}: the known solution was missed")


def published(options: argparse.Namespace) -> None:
    """Compare with clingo on a collection, by size class."""
    runs = list(race(read_boards(options.files), options))
    print_head("Size", "Solver", "Finished", "Median", "90%", "Worst", "Ratio")
    for name, areas in SIZE_CLASSES.items():
        group = [run for run in runs if run[0].width * run[0].height in areas]
        pairs = [(ours, theirs) for _, ours, theirs in group if theirs]
        if group:
            print_row(name, "Prolog", *summary(ours for _, ours, _ in group), "")
        if pairs:
            ratio = statistics.geometric_mean(b.seconds / a.seconds for a, b in pairs)
            print_row("", "clingo", *summary(b for _, b in pairs), f"{ratio:.1f}")
    quick = sum(ours.seconds <= 1 for _, ours, _ in runs)
    unique = sum(ours.count == 1 for _, ours, _ in runs)
    print(
        f"\nOf {len(runs)}, {quick} took at most 1 s and {unique} were proved unique."
    )
    print_slowest((board, ours) for board, ours, _ in runs)
    if options.plot:
        curves = {
            "Prolog": [ours for _, ours, _ in runs],
            "clingo": [theirs for _, _, theirs in runs if theirs],
        }
        plot(curves, options.plot)


def print_slowest(runs: Iterable[tuple[Board, Result]]) -> None:
    slowest = sorted(runs, key=lambda run: -run[1].seconds)[:5]
    print("Slowest:", ", ".join(f"{b.name} {shown(result)}" for b, result in slowest))


def plot(curves: dict[str, list[Result]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, results in curves.items():
        times = sorted(run.seconds for run in results if run.count is not None)
        axes.step(times, range(1, len(times) + 1), where="post", label=name)
    axes.set(xscale="log", xlabel="CPU time for one puzzle", ylabel="Puzzles finished")
    axes.xaxis.set_major_formatter(
        lambda seconds, _: f"{seconds:g} s" if seconds >= 1 else f"{seconds * 1e3:g} ms"
    )
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(path)


def each(options: argparse.Namespace) -> None:
    """Compare with clingo, one line to a puzzle."""
    print_head("Puzzle", "Size", "Solutions", "Prolog", "clingo")
    for board, ours, theirs in race(read_boards(options.files), options):
        count = {None: "?", 2: "several"}.get(ours.count, ours.count)
        size = f"{board.width}x{board.height}"
        print_row(board.name, size, count, shown(ours), shown(theirs) if theirs else "")


def drafts(options: argparse.Namespace) -> None:
    """Move each published clue to a random cell of its island, and solve that."""
    rng = random.Random(options.seed)
    options.alone = True
    boards = (
        draft(board.name, board.width, board.height, board.walls, rng)
        for board in read_boards(options.files)
        if board.walls is not None
    )
    runs = [(board, ours) for board, ours, _ in race(boards, options)]
    print_head("Finished", "Median", "90%", "Worst", "Within 3 s")
    quick = statistics.mean(r.count is not None and r.seconds <= 3 for _, r in runs)
    print_row(*summary(ours for _, ours in runs), f"{quick:.1%}")
    print_slowest(runs)


def streaming(options: argparse.Namespace) -> None:
    """List many solutions of a loose board, in a fresh process for each count."""
    clues = {(2, 2): 12, (9, 2): 12, (2, 9): 12, (9, 9): 12, (5, 5): 8}
    board = Board("loose", 10, 10, clues)
    print_head("Solutions", "Time", "Peak memory")
    for limit in (1_000, 10_000, 100_000):
        prolog = Prolog(options.swipl)
        result = prolog.solve(board, cap=600, limit=limit)
        print_row(
            f"{result.count:,}", shown(result), f"{prolog.close_and_weigh():.0f} MB"
        )


def scaling(options: argparse.Namespace) -> None:
    """Solve random drafts of growing size, each in a fresh process."""
    idle = Prolog(options.swipl).close_and_weigh()
    print(f"An idle process takes {idle:.0f} MB, which Memory leaves out.\n")
    print_head("Kind", "Size", "Time", "per cell", "Memory", "per cell")
    for kind in options.kinds:
        for side in options.sides:
            board = KINDS[kind](side, random.Random(options.seed))
            prolog = Prolog(options.swipl)
            result = prolog.solve(board, cap=options.cap)
            memory = max(0, prolog.close_and_weigh() - idle)
            if result.count is not None:
                check(board, [result])
            print_row(
                kind,
                f"{side}x{side}",
                shown(result),
                f"{result.seconds * 1e6 / side**2:,.0f} µs" if result.count else "",
                f"{memory:.0f} MB",
                f"{memory * 1e3 / side**2:.0f} kB",
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for run in (published, each, drafts, streaming, scaling):
        command = commands.add_parser(run.__name__, help=run.__doc__)
        command.set_defaults(run=run)
        option = command.add_argument
        option("--swipl", default="swipl", help="the SWI-Prolog to run")
        if run is not streaming:
            option("--cap", type=float, default=10, help="seconds for each run")
        if run in (published, each, drafts):
            option("files", nargs="+", type=Path)
        if run in (published, each):
            option("--alone", action="store_true", help="leave clingo out")
        if run is published:
            option("--plot", type=Path, help="draw puzzles finished against time")
        if run in (drafts, scaling):
            option("--seed", type=int, default=1)
        if run is scaling:
            option("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
            option("--sides", nargs="+", type=int, default=[30, 50, 70, 100])
    options = parser.parse_args()
    try:
        options.run(options)
    except InputError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
