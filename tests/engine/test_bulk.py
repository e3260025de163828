"""solve_many, on threads, processes and a Dask cluster."""

import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from pybridge import InputError, PrologError, TimeLimitError, engine, hexiom, nurikabe

PUZZLES = [
    nurikabe.Puzzle(7, 7, [(1, 1, None), (4, 4, None), (7, 7, None)]),
    nurikabe.Puzzle(2, 2, [(1, 1, 2)]),
    "not a puzzle",
    nurikabe.Puzzle(2, 2, [(1, 1, 5)]),
]


def check(outcomes):
    endless, two, junk, none = outcomes
    assert [outcome.puzzle for outcome in outcomes] == PUZZLES
    assert isinstance(endless.error, TimeLimitError)
    assert endless.solutions and not endless.complete
    assert set(map(str, two.solutions)) == {"2`\nXX", "2X\n`X"}
    assert isinstance(junk.error, InputError)
    assert (none.solutions, none.complete, none.error) == ((), True, None)


@pytest.mark.parametrize("jobs", [None, 3])
def test_on_this_machine(jobs):
    check(nurikabe.solve_many(iter(PUZZLES), timeout=0.5, jobs=jobs))


def test_on_a_process_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        check(nurikabe.solve_many(PUZZLES, timeout=0.5, executor=executor))


def test_on_a_dask_cluster():
    distributed = pytest.importorskip("distributed")
    settings = {"n_workers": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(threads_per_worker=2, **settings) as cluster,
        distributed.Client(cluster) as client,
    ):
        check(nurikabe.solve_many(PUZZLES, timeout=0.5, executor=client.get_executor()))


def test_an_executor_that_breaks_loses_only_the_rest():
    class Breaking(ThreadPoolExecutor):
        def submit(self, *arguments):
            future = super().submit(*arguments)
            self.shutdown()
            return future

    first, second = nurikabe.solve_many([PUZZLES[1]] * 2, executor=Breaking())
    assert len(first.solutions) == 2
    assert isinstance(second.error, PrologError)


def test_hexiom_stops_at_one_solution():
    pair = hexiom.Puzzle([0, 2, 0, 0, 0, 0, 0], [[None] * 3])
    [outcome] = hexiom.solve_many([pair])
    assert (len(outcome.solutions), outcome.complete) == (1, False)


def test_a_large_puzzle_that_starts_early_keeps_its_place():
    puzzles = [nurikabe.Puzzle(width, 1, [(1, 1, 1)]) for width in (2, 3, 4, 90, 5)]
    started = []
    both_started = threading.Event()

    def solutions(puzzle, **limits):
        started.append(puzzle.width)
        if len(started) == 2:
            both_started.set()
        both_started.wait(60)
        return nurikabe.solutions(puzzle, **limits)

    outcomes = engine.solve_each(solutions, puzzles, limit=None, timeout=None, jobs=2)
    assert [len(o.solutions[0].walls) for o in outcomes] == [1, 2, 3, 89, 4]
    assert set(started[:2]) == {2, 90}
    assert nurikabe.solve_many([], jobs=2) == []
