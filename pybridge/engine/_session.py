"""The one way into Prolog: a worker, and the turns that its goals take."""

import contextlib
import math
import os
import time
import weakref
from collections import deque
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, TypeVar

from pybridge.core import PrologError
from pybridge.engine._console import Printer
from pybridge.engine._errors import StartError, WorkerEndedError, goal_error
from pybridge.engine._process import (
    GUEST_OUTPUT_LIMIT,
    SERVER,
    Process,
    Settings,
    check_cancelled,
)
from pybridge.engine._query import STOPPING_SECONDS, Query, check_limits
from pybridge.engine._terms import Term
from pybridge.engine._wire import decode

if TYPE_CHECKING:
    from pybridge.engine._predicates import Calls

T = TypeVar("T")

_PING = Term("true")


class Session:
    """One life of a worker, which runs the goals of any thread in turn.

    `process.lock` is held while Prolog runs. A registered function, which runs
    meanwhile, may ask goals of its own, so several may be `running`. `allowance` is
    the seconds that all goals together have left. `unread_input` is what they will
    read next. `ended` says why no more goals can run.
    """

    calls: "Calls | None" = None
    lowest: Query | None = None  # Open on the worker's own stack.
    allowance = math.inf
    unread_input = ""
    ended = ""

    def __init__(self, settings: Settings) -> None:
        """Start the worker, without waiting for it."""
        self.settings = settings
        limit = GUEST_OUTPUT_LIMIT if settings.guest else None
        self.stdout, self.stderr = Printer("stdout", limit), Printer("stderr", limit)
        self.process = Process(settings, self.stdout, self.stderr)
        self.clock = self.process.cpu_seconds if settings.cpu_time else time.monotonic
        weakref.finalize(self, self.process.stop)
        self.running: list[Query] = []
        self._modules: dict[str, str] = {}
        self._lazy: weakref.WeakSet[Query] = weakref.WeakSet()
        # The garbage collector may drop a query at any moment, in any thread.
        self._dropped: deque[Query] = deque()

    def wait_for_start(self) -> None:
        """Return once the worker has loaded its modules, or raise StartError."""
        names = ["bridge_server"]
        try:
            with self.stderr.capturing() as printed:
                while (message := self.process.receive()) != b"ready [[]]":
                    check_cancelled()
                    kind, _, body = message.partition(b" ")
                    if kind == b"error":
                        raise StartError(str(goal_error(decode(body))))
                    if kind == b"loaded":
                        names.append(decode(body))
            files = SERVER, *self.settings.modules
            self._modules = dict(zip(files, names, strict=True))
        except WorkerEndedError as error:
            said = "".join(printed).strip().rpartition("\n")[2]
            raise StartError(f"cannot start SWI-Prolog: {said or error}") from None
        finally:
            if not self._modules:
                self.process.stop()

    def module(self, file: str) -> str:
        """Load a module of the project's, named as in `Settings`, and give its name."""
        if not self._modules:
            self.wait_for_start()
        if file not in self._modules:
            path = os.path.join(self.process.sources, file)
            self._modules[file] = self.first(SERVER, Term("load", path))
        return self._modules[file]

    def first(self, file: str, goal: Term | bytes, timeout: float | None = None) -> Any:
        """The first value of the goal's last argument, which it lacks, or None."""
        query = Query(self, "first", file, goal, timeout)
        with self.process.lock:
            try:
                return query.step()
            finally:
                query.close()

    def each(
        self,
        file: str,
        goal: Term | bytes,
        limit: int | None,
        timeout: float | None,
        convert: Callable[[Any], T],
    ) -> Generator[T, None, None]:
        """Each of those values, converted. Between two, other goals may run."""
        check_limits(limit, timeout)
        query = Query(self, "lazy", file, goal, timeout)
        self._lazy.add(query)
        return self._values(query, limit, convert)

    def _values(
        self, query: Query, limit: int | None, convert: Callable[[Any], T]
    ) -> Generator[T, None, None]:
        value, count = None, 0
        try:
            while count != limit:
                with self.process.lock:
                    value = query.step()
                count += 1
                if not query.open:
                    break
                if count != limit:
                    yield convert(value)
        finally:
            self._drop(query)
        if value is not None:  # The last one may never be passed, so it comes after.
            yield convert(value)

    def admit(self, query: Query, *, lazy: bool) -> bytes:
        """The Place of a query that begins, as server.pl describes it."""
        if self._dropped:
            self._close_dropped()
        if self.running or self.lowest:
            return b"apart" if lazy else b"nested"
        if lazy:
            self.lowest = query
        is_shared = (lazy and not self.settings.stateless) or self.calls
        return b"lowest" if is_shared else b"alone"

    def release(self, query: Query) -> None:
        """Forget a query that has been closed."""
        if query is self.lowest:
            self.lowest = None
        if self.calls:
            self.calls.drop_all(query)

    def close_queries(self) -> None:
        """End every open query. Call it with the lock held."""
        for query in list(self._lazy):
            query.close()

    @property
    def is_free(self) -> bool:
        """Whether it is alive, and no query is open."""
        return self.process.usable and not self.lowest

    def answers(self) -> bool:
        """Whether the worker still runs. It may have been killed from outside."""
        if self._modules:
            ping = Query(self, "first", SERVER, _PING, None)
            ping.open = True  # So that closing it needs a receipt.
            ping.close()
        return self.process.usable

    def end(self, reason: str) -> None:
        """Stop the worker. Later calls raise an error that gives the reason."""
        self.ended = reason
        process = self.process
        if not process.usable:
            return
        if not process.lock.acquire(blocking=False):
            process.kill()
            process.lock.acquire()
        try:
            # halt/0 flushes the files that the program has left open.
            if self._modules and not (self.running or self.settings.guest):
                with contextlib.suppress(PrologError):
                    process.send(b"halt\n")
                    deadline = time.monotonic() + STOPPING_SECONDS
                    while time.monotonic() < deadline:
                        process.receive()
        finally:
            process.stop()
            process.lock.release()

    def note_end(self, cause: str) -> None:
        """If the worker is gone, this is why, unless a cause is known already."""
        if not self.ended and not self.process.usable:
            forked = self.process.disowned
            cause = "this Prolog belongs to the parent process" if forked else cause
            self.ended = cause + self.settings.advice

    def _drop(self, query: Query) -> None:
        self._dropped.append(query)
        if self.process.lock.acquire(blocking=False):
            try:
                if not self.running:
                    self._close_dropped()
            finally:
                self.process.lock.release()

    def _close_dropped(self) -> None:
        for _ in range(len(self._dropped)):
            query = self._dropped.popleft()
            if self.running and query is self.lowest:
                self._dropped.append(query)  # It lies below a goal that is running.
            else:
                query.close()
