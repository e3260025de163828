"""Many puzzles at once: in input order, each with its own time limit."""

import contextlib
import functools
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

from pybridge.core import (
    InputError,
    PrologError,
    PrologNotFoundError,
    PybridgeError,
    checked_integer,
    publish,
)
from pybridge.engine._process import cancelled_by
from pybridge.engine._query import check_limits

T = TypeVar("T")
R = TypeVar("R")
PuzzleT = TypeVar("PuzzleT")
SolutionT = TypeVar("SolutionT")

_OUTSTANDING = 5  # Times the median size.


@dataclass(frozen=True)
class Outcome(Generic[PuzzleT, SolutionT]):
    """What became of one puzzle among many.

    `complete` says that `solutions` are known to be all there are. `error` is
    what cut the search short, such as a TimeLimitError, or else None.
    """

    puzzle: PuzzleT
    solutions: tuple[SolutionT, ...]
    complete: bool
    error: PybridgeError | None
    seconds: float


def solve_each(
    solutions: Callable[..., Iterator[SolutionT]],
    puzzles: Iterable[PuzzleT],
    *,
    limit: int | None,
    timeout: float | None,
    jobs: int | None,
    executor: Executor | None = None,
) -> Generator[Outcome[PuzzleT, SolutionT], None, None]:
    """The outcome of `solutions(puzzle, limit=, timeout=)` for each puzzle."""
    check_limits(limit, timeout)
    if jobs is not None and executor is not None:
        raise InputError("give jobs or an executor, not both")
    jobs = 1 if jobs is None else checked_integer(jobs, "jobs", 1)
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, str):
        raise InputError(f"expected several puzzles, not a {type(puzzles).__name__}")
    solve = functools.partial(_solve_one, solutions, limit, timeout)
    if executor is None:
        return in_threads(solve, puzzles, jobs, size=lambda p: len(str(p)))
    return _on_executor(solve, list(puzzles), executor)


def in_threads(
    function: Callable[[T], R],
    items: Iterable[T],
    jobs: int,
    *,
    size: Callable[[T], int] = lambda _: 0,
) -> Generator[R, None, None]:
    """`map`, on several threads. Closing it, or Ctrl-C, stops their queries.

    Threads suffice, as each only waits for a worker process. Items of outstanding
    `size` start first, or one of them might run on alone at the end.
    """
    if jobs == 1:
        yield from map(function, items)
        return
    stopped = threading.Event()

    def run(item: T) -> R:
        with cancelled_by(stopped):
            return function(item)

    items = list(items)
    order = _largest_first([size(item) for item in items])
    pool = ThreadPoolExecutor(jobs)
    try:
        futures = {index: pool.submit(run, items[index]) for index in order}
        for index in range(len(items)):
            yield futures.pop(index).result()
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)


def _largest_first(sizes: list[int]) -> list[int]:
    """The indices. Ordinary sizes keep their order, so that results keep coming."""
    ordinary = _OUTSTANDING * sorted(sizes)[len(sizes) // 2] if sizes else 0
    return sorted(range(len(sizes)), key=lambda index: -max(sizes[index], ordinary))


def _solve_one(
    solutions: Callable[..., Iterator[SolutionT]],
    limit: int | None,
    timeout: float | None,
    puzzle: PuzzleT,
) -> Outcome[PuzzleT, SolutionT]:
    start = time.perf_counter()
    found: list[SolutionT] = []
    failure = None
    try:
        found.extend(solutions(puzzle, limit=limit, timeout=timeout))
    except PrologNotFoundError:
        raise
    except PybridgeError as error:
        failure = error.with_traceback(None)
    complete = failure is None and len(found) != limit
    return Outcome(puzzle, tuple(found), complete, failure, time.perf_counter() - start)


def _on_executor(
    solve: Callable[[PuzzleT], Outcome[PuzzleT, SolutionT]],
    puzzles: list[PuzzleT],
    executor: Executor,
) -> Generator[Outcome[PuzzleT, SolutionT], None, None]:
    with contextlib.ExitStack() as unfinished:
        futures = []
        for puzzle in puzzles:
            futures.append(_submit(executor, solve, puzzle))
            unfinished.callback(futures[-1].cancel)
        for puzzle, future in zip(puzzles, futures, strict=True):
            try:
                outcome = future.result()
            except Exception as cause:  # Each executor has errors of its own.
                reason = str(cause) or type(cause).__name__
                error = PrologError(f"the executor lost the puzzle: {reason}")
                outcome = Outcome(puzzle, (), False, error, 0.0)
            yield outcome


def _submit(executor: Executor, function: Callable[[T], R], item: T) -> Future[R]:
    """As `submit`, but an executor that has broken fails only this item."""
    try:
        return executor.submit(function, item)
    except RuntimeError as error:
        refused: Future[R] = Future()
        refused.set_exception(error)
        return refused


publish("pybridge", [Outcome])
