"""One life of a `Prolog`'s worker: turns, output, and stopping a goal gently."""

import codecs
import contextlib
import math
import sys
import threading
import time
import weakref
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from typing import Any

from pybridge.core import InputError, PrologError, TimeLimitError
from pybridge.engine._predicates import Calls, Predicate
from pybridge.engine._process import WorkerEndedError
from pybridge.engine._protocol import GoalError, Query, Worker, time_is_up
from pybridge.engine._terms import Term
from pybridge.engine._wire import Encoder

_STOPPING_SECONDS = 1
_CLEANUP_SECONDS = 10
_ANSWERS = frozenset([b"more", b"last", b"done"])
_LOST = "the database is lost until reset()"


class _Printer:
    """Passes what Prolog prints to a stream of `sys`, or else to `captured`."""

    def __init__(self, stream: str) -> None:
        self.captured: list[str] | None = None
        self._stream = stream
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    def __call__(self, data: bytes) -> None:
        text = self._decode(data)
        if self.captured is not None:
            self.captured.append(text)
        elif stream := getattr(sys, self._stream):
            stream.write(text)
            stream.flush()


class Session:
    """A worker whose database is worth keeping. Goals are those of queries.pl.

    `lock` is held while Prolog runs. A registered function, which runs meanwhile,
    may ask goals of its own.
    """

    def __init__(self, predicates: Mapping[tuple[str, int], Predicate]) -> None:
        self.lock = threading.RLock()
        self._stdout, stderr = _Printer("stdout"), _Printer("stderr")
        worker = Worker(stdout=self._stdout, stderr=stderr, folder=None, packs=True)
        worker.load("bridge/queries")
        self._process = worker.process
        weakref.finalize(self, self._process.stop)
        self._calls = Calls(predicates)
        self._ended: str | None = None
        self._running: list[Query] = []
        self._deadline = math.inf
        self._on_main_stack: Query | None = None
        # The garbage collector may drop a query at any moment, in any thread.
        self._dropped: deque[Query] = deque()

    def open(
        self, goal: str, encoder: Encoder, timeout: float | None, place: str = "main"
    ) -> Query:
        """A query that has yet to start. Call it with the lock held."""
        if self._dropped:
            self._close_dropped()
        goal = f"'bridge_queries':{goal}"
        return Query(self._process, goal, encoder, timeout, place)

    def first(self, goal: str, encoder: Encoder, timeout: float | None) -> Any:
        """The value of a goal that has at most one, or None."""
        with self.lock:
            query = self.open(goal, encoder, timeout)
            try:
                return self.step(query)
            finally:
                self.abandon(query)

    def each(
        self, goal: str, encoder: Encoder, limit: int | None, timeout: float | None
    ) -> Generator[Any, None, None]:
        """The goal's values. Between two, other goals may run."""
        if limit == 0:
            return
        query = None
        try:
            with self.lock:
                self._close_dropped()
                beside = self._running or self._on_main_stack
                query = self.open(
                    goal, encoder, timeout, "engine" if beside else "main"
                )
                if not beside:
                    self._on_main_stack = query
                value = self.step(query)
            count = 1
            while query.open and count != limit:
                yield value
                with self.lock:
                    if self._running and query is self._on_main_stack:
                        raise PrologError(
                            "a registered function cannot continue a query that "
                            "was started outside it"
                        )
                    value = self.step(query)
                count += 1
        finally:
            if query:
                self._drop(query)
        if value is not None:
            yield value

    def step(self, query: Query, *, ahead: bool = False) -> Any:
        """The query's next value, or None. Call it with the lock held.

        With `ahead`, Prolog goes on to the value after it in the meantime.
        """
        if self._ended:
            raise PrologError(self._ended)
        outer_deadline = self._deadline
        self._running.append(query)
        try:
            while True:
                start = time.monotonic()
                # What a registered function asks must end with the goal that called it.
                query.seconds = min(query.seconds, outer_deadline - start)
                self._deadline = start + query.seconds
                kind, value = query.advance(ahead=ahead)
                if kind in _ANSWERS:
                    return None if kind == b"done" else value
                self._calls.serve(query, kind, value)
                query.seconds = self._deadline - time.monotonic()
        except BaseException as error:
            replacement = self._after_failure(query, error)
            if replacement is error:
                raise
        finally:
            self._deadline = outer_deadline
            self._running.pop()
        self.raise_python_error(getattr(replacement, "term", None))
        raise replacement

    def abandon(self, query: Query) -> None:
        """End the query if it has not ended. Call it with the lock held."""
        if query.open:
            query.close(_CLEANUP_SECONDS, interrupt=query.working)
            self._note_end("Prolog was killed, as a query would not close")
        if query is self._on_main_stack:
            self._on_main_stack = None
        self._calls.drop_all(query)

    def raise_python_error(self, term: Any) -> None:
        """Raise the exception of a registered function, if the term is one."""
        self._calls.raise_original(term)

    @contextlib.contextmanager
    def capturing(self) -> Iterator[list[str]]:
        """Hold the lock, and gather what goals print."""
        with self.lock:
            before, self._stdout.captured = self._stdout.captured, []
            try:
                yield self._stdout.captured
            finally:
                self._stdout.captured = before

    def end(self, reason: str) -> None:
        """Stop the worker. Later calls raise an error that gives the reason."""
        self._ended = reason
        if not self._process.usable:
            return
        if not self.lock.acquire(blocking=False):
            self._process.kill()
            self.lock.acquire()
        try:
            # halt/0 flushes the files that the program has left open.
            if not self._running:
                with contextlib.suppress(PrologError, TimeoutError):
                    self._process.send(b"'halt'\n")
                    self._process.receive(time.monotonic() + _STOPPING_SECONDS)
        finally:
            self._process.stop()
            self.lock.release()

    def _after_failure(self, query: Query, error: BaseException) -> BaseException:
        """Stop the goal, and choose what to raise for the error."""
        if isinstance(error, GoalError) and error.aborted and len(self._running) > 1:
            self._process.stop()  # The goals that were waiting for this one are gone.
            self._note_end("abort/0 was called within a registered function")
        query.close(_STOPPING_SECONDS, interrupt=True)
        if isinstance(error, WorkerEndedError):
            halted = f"Prolog was ended by halt({error.status})"
            self._note_end(halted if error.status >= 0 else str(error))
        self._note_end("Prolog was killed, as a goal would not stop")
        if isinstance(error, TimeoutError) and query.late:
            inherited = query.timeout is None
            late = "time ran out" if inherited else str(time_is_up(query.timeout))
            return TimeLimitError(f"{late}; {self._ended}" if self._ended else late)
        if not isinstance(error, PrologError):
            return error
        if self._ended:
            return PrologError(self._ended)
        match error.term:
            case Term("error", (Term("existence_error", ("input", name)), "python")):
                return InputError(f"the goal has no variable {name}")
        return PrologError(str(error), term=error.term)

    def _note_end(self, cause: str) -> None:
        if not self._ended and not self._process.usable:
            forked = self._process.disowned
            cause = "this Prolog belongs to the parent process" if forked else cause
            self._ended = f"{cause}: {_LOST}"

    def _drop(self, query: Query) -> None:
        self._dropped.append(query)
        if self.lock.acquire(blocking=False):
            try:
                if not self._running:
                    self._close_dropped()
            finally:
                self.lock.release()

    def _close_dropped(self) -> None:
        for _ in range(len(self._dropped)):
            query = self._dropped.popleft()
            if self._running and query is self._on_main_stack:
                self._dropped.append(query)  # It lies below a goal that is running.
                continue
            self._running.append(query)
            try:
                self.abandon(query)
            finally:
                self._running.pop()
