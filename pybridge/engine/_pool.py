"""Warm workers, each lent to one query at a time."""

import contextlib
import os
from collections import deque
from collections.abc import Iterator

from pybridge.core import PrologError
from pybridge.engine._process import Worker

_MOST_IDLE = max(4, os.cpu_count() or 1)
_CLOSING_SECONDS = 5

# A deque needs no lock. A lock could deadlock: the garbage collector may return
# an abandoned iterator's worker at any moment, in any thread.
_idle: deque[Worker] = deque()


@contextlib.contextmanager
def borrowed() -> Iterator[Worker]:
    """A worker that goes back to the pool afterwards, if it still runs."""
    worker = _take_idle() or Worker()
    try:
        yield worker
    finally:
        if len(_idle) < _MOST_IDLE and _is_ready(worker):
            _idle.append(worker)
        else:
            worker.stop()


def _take_idle() -> Worker | None:
    with contextlib.suppress(IndexError):
        while True:
            worker = _idle.pop()
            # It may have been killed from outside while it waited.
            if _is_ready(worker):
                return worker
    return None


def _is_ready(worker: Worker) -> bool:
    """Close the worker's query, if it has one, and see that it answers."""
    try:
        worker.exchange(b"close", _CLOSING_SECONDS)
    except (PrologError, TimeoutError):
        return False
    return True
