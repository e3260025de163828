"""What the Python bridge costs.

    python benchmarks/bridge.py [COLLECTION.json]

With a collection of Nurikabe puzzles it also measures the overhead on those, and
what a second process gains. These are waiting times, so they are wall-clock: run
it on an idle machine.
"""

import argparse
import os
import signal
import statistics
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pybridge
from pybridge import engine, nurikabe
from pybridge.nurikabe._solving import arguments

PYBRIDGE = [sys.executable, "-m", "pybridge"]
TIMER = str(Path(__file__).resolve().with_name("bridge_timer"))
PUZZLE_SECONDS = 10


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def command(*words: object) -> None:
    subprocess.run([*PYBRIDGE, *map(str, words)], stdout=subprocess.DEVNULL, check=True)


def overhead(puzzle: nurikabe.Puzzle, rounds: int) -> float:
    """A warm call from Python, less the same search timed inside Prolog."""
    inside, outside = [], []
    for _ in range(rounds):
        inside.append(engine.call(TIMER, "search_seconds", *arguments(puzzle)))
        outside.append(seconds(partial(nurikabe.solve, puzzle)))
    return float(min(outside) - min(inside))


def ctrl_c_delay() -> float:
    sent = []

    def interrupt() -> None:
        sent.append(time.perf_counter())
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(1, interrupt).start()
    try:
        engine.call(TIMER, "spin")
    except KeyboardInterrupt:
        return time.perf_counter() - sent[0]
    raise AssertionError("the endless goal ended")


def measure_collection(path: str) -> None:
    outcomes = nurikabe.solve_many(
        nurikabe.read_all(path), limit=2, timeout=PUZZLE_SECONDS
    )
    finished = [outcome for outcome in outcomes if outcome.complete]
    quick = [outcome.puzzle for outcome in finished if outcome.seconds < 0.05]
    overheads = sorted(1000 * overhead(puzzle, 3) for puzzle in quick)
    print(
        f"overhead on the {len(quick)} puzzles that take under 50 ms: median "
        f"{statistics.median(overheads):.2f} ms, "
        f"99th percentile {overheads[len(overheads) * 99 // 100]:.2f} ms"
    )
    with TemporaryDirectory() as folder:
        file = Path(path)
        if len(finished) < len(outcomes):
            file = Path(folder, "finished.pl")
            terms = (nurikabe.to_text(o.puzzle, form="prolog") for o in finished)
            file.write_text("\n".join(terms))
        solve = partial(command, "nurikabe", "solve", file, "--jobs")
        pairs = [[seconds(partial(solve, jobs)) for jobs in (1, 2)] for _ in range(3)]
    one, two = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"{len(finished)} of {len(outcomes)} puzzles: --jobs 1 {one:.2f} s, "
        f"--jobs 2 {two:.2f} s, {one / two:.2f} times as fast"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="What the Python bridge costs.")
    parser.add_argument("collection", nargs="?")
    collection = parser.parse_args().collection

    cold = [seconds(partial(command, "basictest", 1)) for _ in range(11)]
    print(f"cold start of `pybridge basictest 1`: {statistics.median(cold):.2f} s")
    test_1 = pybridge.basictest(1)[0].puzzle
    print(f"overhead of a warm call on test 1: {1000 * overhead(test_1, 200):.2f} ms")
    worst = max(ctrl_c_delay() for _ in range(5))
    print(f"Ctrl-C to KeyboardInterrupt, worst of 5: {1000 * worst:.1f} ms")
    if collection:
        measure_collection(collection)


if __name__ == "__main__":
    main()
