"""Queries as requests and replies. prolog/bridge/server.pl is the other half."""

import contextlib
import itertools
import math
import time
from collections.abc import Sequence
from typing import Any

from pybridge.core import (
    PROLOG,
    InputError,
    PrologError,
    TimeLimitError,
    checked_integer,
)
from pybridge.engine._installation import cache_folder
from pybridge.engine._process import Process, WorkerEndedError
from pybridge.engine._terms import Term, Var
from pybridge.engine._wire import Encoder, decode

_LOADING_SECONDS = 120
_SIGNAL_INTERVAL = 0.05
_FINAL = frozenset([b"last", b"done", b"error", b"aborted"])

_numbers = itertools.count(1)


class GoalError(PrologError):
    """An exception left the goal. `summary` is its message on one line."""

    summary = ""
    aborted = False


def check_limits(limit: int | None, timeout: float | None) -> None:
    """Raise InputError unless both are None or make sense."""
    if limit is not None:
        checked_integer(limit, "limit", 0)
    if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
        raise InputError(f"timeout must be a number of seconds, not {timeout!r}")


def time_is_up(timeout: float | None) -> TimeLimitError:
    """The error for a `timeout` that ran out."""
    return TimeLimitError(f"the time limit of {timeout:g} s ran out")


def encoded(request: str) -> bytes:
    """A request as it is sent."""
    try:
        return f"{request}\n".encode()
    except UnicodeEncodeError as error:
        raise InputError(f"cannot pass the text to Prolog: {error.reason}") from None


class Query:
    """One call of a goal, whose text lacks its last argument.

    `seconds` is the time that is left to it. Only waiting for Prolog counts.
    """

    open = False  # It has started, and not ended.
    working = False  # Prolog has been asked for more, and has not answered.
    late = False
    size = 0
    unread: Sequence[bytes] = ()

    def __init__(
        self,
        process: Process,
        goal: str,
        encoder: Encoder,
        timeout: float | None,
        place: str = "main",
    ) -> None:
        self.process = process
        self.number = next(_numbers)
        self.seconds = math.inf if timeout is None else timeout
        self.timeout = timeout
        request = f"'ask'({self.number},'{place}',{goal},{encoder.links()})"
        self.sent: Sequence[Var] = tuple(encoder.variables)
        self._pending: bytes | None = encoded(request)

    @classmethod
    def of(cls, process: Process, goal: Term, timeout: float | None) -> "Query":
        """The query of a predicate of the server's."""
        encoder = Encoder()
        return cls(process, f"'bridge_server':{encoder.text(goal)}", encoder, timeout)

    def start(self) -> None:
        """Let Prolog get on with what is to be sent next."""
        if self._pending:
            self.open = self.working = True
            request, self._pending = self._pending, None
            self.process.send(request)

    def reply(self, value: Any, encoder: Encoder | None = None) -> None:
        """Have the next `advance` answer what the goal has asked."""
        encoder = encoder or Encoder()
        self._pending = encoded(f"'reply'({encoder.text(value)},{encoder.links()})")

    def advance(self, *, ahead: bool = False) -> tuple[bytes, Any]:
        """The kind and value of the next message.

        Raises GoalError for an exception, and TimeoutError when time is up. After
        any error but the first, the query must be closed or the process stopped.
        With `ahead`, Prolog seeks the next answer while this one is decoded.
        """
        deadline = time.monotonic() + self.seconds
        self.start()
        try:
            kind, _, body = self.process.receive(deadline).partition(b" ")
        except TimeoutError:
            self.late = True
            raise
        self.seconds = deadline - time.monotonic()
        self.size += len(body)
        if kind == b"more":
            self._pending = b"'next'(%d)\n" % self.number
            self.working = False
            if ahead:
                self.start()
        elif kind in _FINAL:
            self.open = False
        value = decode(body, self.sent)
        if kind == b"aborted":
            error = _goal_error("$aborted", *["Prolog aborted the query"] * 2)
            error.aborted = True
            raise error
        if kind == b"error" or kind == b"unreadable":
            raise _goal_error(*value)
        return kind, value

    def close(self, grace: float, *, interrupt: bool = False) -> None:
        """End the goal, or the process if that takes over `grace` seconds.

        Works wherever an exception has left the exchange, even within a line:
        the request starts a new one, and all before its receipt is kept `unread`.
        """
        if not self.open:
            return
        unread: list[bytes] = []
        self.unread = unread
        token = next(_numbers)
        receipt = b"closed [%d]\n" % (token * 16)
        deadline = time.monotonic() + grace
        try:
            self.process.send(b"\n'close'(%d,%d)\n" % (self.number, token))
            while time.monotonic() < deadline:
                # A signal that comes just before the goal starts is lost.
                if interrupt:
                    self.process.interrupt()
                soon = time.monotonic() + _SIGNAL_INTERVAL
                with contextlib.suppress(TimeoutError):
                    while receipt != (
                        message := self.process.receive(soon, cancellable=False)
                    ):
                        unread.append(message)
                    self.open = False
                    break
        except PrologError:
            pass
        finally:
            if self.open:
                self.open = False
                self.process.stop()


def _goal_error(term: Any, message: str, summary: str) -> GoalError:
    error = GoalError(str(message), term=term)
    error.summary = str(summary)
    return error


class Worker:
    """A process that has started, and the project's files that it has loaded.

    `settings` are those of `Process`.
    """

    def __init__(self, **settings: Any) -> None:
        self._settings = settings
        self._begin(cache_folder())

    def _begin(self, cache: str) -> None:
        self.process = Process(cache=cache, **self._settings)
        self._greeted = False
        self._loading: dict[str, Query] = {}
        self._loaded: set[str] = set()

    def preload(self, file: str) -> None:
        """Begin to load a module file, named as under prolog/ without extension."""
        goal = Term("load", _path(file))
        self._loading[file] = Query.of(self.process, goal, _LOADING_SECONDS)
        self._loading[file].start()

    def load(self, file: str) -> None:
        """Have the file loaded, or else stop the process."""
        if file in self._loaded:
            return
        try:
            self._load(file)
        except (WorkerEndedError, GoalError):
            self._begin("")
            try:
                self._load(file)
            except WorkerEndedError as error:
                raise PrologError(f"cannot start SWI-Prolog: {error}") from None
            except GoalError as error:
                raise PrologError(error.summary) from None
            import shutil

            # It loads without the cache, so that was at fault.
            shutil.rmtree(cache_folder(), ignore_errors=True)

    def _load(self, file: str) -> None:
        try:
            if file not in self._loading:
                self.preload(file)
            if not self._greeted:
                self.process.receive(time.monotonic() + _LOADING_SECONDS)
                self._greeted = True
            for query in self._loading.values():
                query.advance()
            self._loaded.update(self._loading)
            self._loading.clear()
        except BaseException as error:
            self.process.stop()
            if isinstance(error, TimeoutError):
                raise PrologError(f"SWI-Prolog did not finish loading {file}") from None
            raise

    def query(
        self, file: str, goal: Term, timeout: float | None, *, once: bool = False
    ) -> Query:
        """The query of a goal of the module in `file`, which is loaded first."""
        self.load(file)
        wrapped = Term("first" if once else "result", _path(file), goal)
        return Query.of(self.process, wrapped, timeout)

    def answers(self) -> bool:
        """Whether it still runs. It may have been killed from outside."""
        if self._loaded:
            ping = Query(self.process, "", Encoder(), None)
            ping.open = True
            ping.close(5)
        return self.process.usable


def _path(file: str) -> str:
    return f"{file}.pl" if file.startswith("/") else f"{PROLOG}/{file}.pl"
