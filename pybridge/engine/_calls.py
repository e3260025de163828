"""Calls of the project's own predicates, on a pool of warm workers.

These workers keep no state, so a call that must stop is simply killed.
"""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from pybridge.core import InputError, PrologError, PybridgeError
from pybridge.engine._protocol import GoalError, Query, Worker, check_limits, time_is_up
from pybridge.engine._terms import Term

T = TypeVar("T")

_MOST_IDLE = max(4, os.cpu_count() or 1)
_CLOSING_SECONDS = 5
_BLAMES_ARGUMENT = ("instantiation_error", "type_error", "domain_error")

# A deque needs no lock. A lock could deadlock: the garbage collector may return
# an abandoned iterator's worker at any moment, in any thread.
_idle: deque[Worker] = deque()


def call(file: str, predicate: str, *args: Any, timeout: float | None = None) -> Any:
    """The first Result of `predicate(*args, Result)`, or None if it fails.

    `file` names a module file under prolog/, without its extension.
    """
    results: Iterator[Any] = stream(file, predicate, *args, limit=1, timeout=timeout)
    return next(results, None)


def stream(
    file: str,
    predicate: str,
    *args: Any,
    convert: Callable[[Any], T] = lambda result: result,
    limit: int | None = None,
    timeout: float | None = None,
) -> Generator[T, None, None]:
    """Each Result of `predicate(*args, Result)`, found when it is asked for.

    `timeout` bounds the seconds spent on finding all of them. Loading, and the
    caller's own time between results, do not count.
    """
    check_limits(limit, timeout)
    goal = Term(predicate, *args)

    def results() -> Generator[T, None, None]:
        if limit == 0:
            return
        with _pooled(file, goal, timeout, once=limit == 1) as query:
            kind, result = query.advance()
            count = 1
            while kind == b"more" and count != limit:
                yield convert(result)
                kind, result = query.advance()
                count += 1
        # The worker is free before the last result, which may never be passed.
        if kind != b"done":
            yield convert(result)

    return results()


def warm_up(file: str) -> None:
    """Start a worker for the next call, and have it load `file`, without waiting."""
    with contextlib.suppress(PybridgeError):  # That call will report it.
        _idle.append(worker := Worker())
        worker.preload(file)


@contextlib.contextmanager
def _pooled(
    file: str, goal: Term, timeout: float | None, *, once: bool
) -> Iterator[Query]:
    """A query on a worker that goes back to the pool afterwards, if it can."""
    worker = _take_idle() or Worker()
    query = None
    try:
        query = worker.query(file, goal, timeout, once=once)
        yield query
        query.close(_CLOSING_SECONDS)
    except GeneratorExit:
        if query:
            query.close(_CLOSING_SECONDS)
        raise
    except TimeoutError:
        raise time_is_up(timeout) from None
    except GoalError as error:
        match error.term:
            # As refuse/3 throws it, with a sentence that is meant for the user.
            case Term("error", (Term("domain_error"), Term("context", (_, str(why))))):
                raise InputError(why) from None
            case Term("error", (Term(name) | str(name), _)) if name in _BLAMES_ARGUMENT:
                raise InputError(error.summary) from None
        raise PrologError(error.summary, term=error.term) from None
    finally:
        if query and not query.open and len(_idle) < _MOST_IDLE:
            _idle.append(worker)
        else:
            worker.process.stop()


def _take_idle() -> Worker | None:
    with contextlib.suppress(IndexError):
        while True:
            worker = _idle.pop()
            if worker.answers():
                return worker
    return None
