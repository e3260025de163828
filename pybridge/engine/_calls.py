"""Calls of Prolog predicates: one answer, or a lazy stream of them."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from pybridge.core import PROLOG, InputError, PrologError, TimeLimitError
from pybridge.engine import _pool
from pybridge.engine._process import Worker, WorkerEndedError
from pybridge.engine._terms import Term, decode, encode

T = TypeVar("T")

_LOADING_SECONDS = 120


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

    def converted() -> Generator[T, None, None]:
        if limit == 0:
            return
        with _pool.borrowed() as worker:
            try:
                for count, result in enumerate(answers(worker, file, goal, timeout), 1):
                    value = convert(result)
                    if count == limit:
                        break
                    yield value
                else:
                    return
            except TimeoutError:
                message = f"the time limit of {timeout:g} s ran out"
                raise TimeLimitError(message) from None
        # The worker is free before the last result, which may never be passed.
        yield value

    return converted()


def check_limits(limit: int | None, timeout: float | None) -> None:
    """Raise InputError unless both are None or make sense."""
    if limit is not None and (type(limit) is not int or limit < 0):
        raise InputError(f"limit must be a whole number from 0, not {limit!r}")
    if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
        raise InputError(f"timeout must be a number of seconds, not {timeout!r}")


def answers(
    worker: Worker, file: str, goal: Term, timeout: float | None
) -> Iterator[Any]:
    """The goal's results in this worker. Raises TimeoutError when time is up."""
    path = str(PROLOG / f"{file}.pl")
    _load(worker, path)
    request = b"ask " + encode(Term("results", path, goal))
    left = math.inf if timeout is None else timeout
    while True:
        start = time.monotonic()
        result = _content(worker.exchange(request, left))
        left -= time.monotonic() - start
        if not result:
            return
        yield result[0]
        request = b"next"


def _load(worker: Worker, path: str) -> None:
    if path in worker.loaded:
        return
    request = b"ask " + encode(Term("load", path))
    try:
        _content(worker.exchange(request, _LOADING_SECONDS))
    except TimeoutError:
        raise PrologError(f"SWI-Prolog did not finish loading {path}") from None
    except WorkerEndedError as error:
        raise PrologError(f"cannot start SWI-Prolog: {error}") from None
    worker.loaded.add(path)


def _content(reply: bytes) -> list[Any]:
    """A list of the reply's one result, which is empty after the last."""
    kind, *content = decode(reply)
    if kind == "bad_input":
        raise InputError(content[0])
    if kind == "error":
        raise PrologError(content[0])
    return list(content)
