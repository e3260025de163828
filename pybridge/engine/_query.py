"""One goal in a worker: its answers, its questions, its time and its end.

prolog/bridge/server.pl is the other half, and lists the messages.
"""

import itertools
import math
import sys
import time
from typing import TYPE_CHECKING, Any, Literal

from pybridge.core import InputError, PrologError, TimeLimitError, checked_integer
from pybridge.engine._console import read_line
from pybridge.engine._errors import (
    IdleError,
    LimitError,
    WorkerEndedError,
    garbled,
    goal_error,
)
from pybridge.engine._process import CHECK_INTERVAL, check_cancelled
from pybridge.engine._terms import String, Term
from pybridge.engine._wire import decode, encode

if TYPE_CHECKING:
    from pybridge.engine._session import Session

STOPPING_SECONDS = 1
_CLEANUP_SECONDS = 10  # Also for what Prolog has said that it is busy with.
_LEAST_IDLE_SECONDS = 5
_IDLE_FACTOR = 3
# library(prolog_stream) takes a piece that just fills its buffer for the last one.
_PIECE = 1000

_numbers = itertools.count(1)


def check_limits(limit: int | None, timeout: float | None) -> None:
    """Raise InputError unless both are None or make sense."""
    if limit is not None:
        checked_integer(limit, "limit", 0)
    if timeout is None:
        return
    if isinstance(timeout, int) and abs(timeout) > sys.float_info.max:
        raise InputError("timeout must be a number of seconds that fits in a float")
    if not (isinstance(timeout, int | float) and timeout >= 0):
        raise InputError(f"timeout must be a number of seconds, not {timeout!r}")


class Query:
    """A goal of one of the project's modules, without its last argument.

    The goal is a Term, or is already encoded. Its steps give the "first" value of
    that argument, or "all" of them. Each needs the session's lock, which only a
    "lazy" query may let go between two. If it is `attended`, a goal that wants more
    standard input is left `waiting` until someone gives it.
    """

    open = False  # It has started, and not ended.
    attended = False
    waiting = False
    size = 0  # The bytes of its answers so far.
    _working = False  # Prolog has been asked for more, and has not answered.
    _request = b""
    _deadline = math.inf

    def __init__(
        self,
        session: "Session",
        wanted: Literal["first", "all", "lazy"],
        file: str,
        goal: Term | bytes,
        timeout: float | None,
    ) -> None:
        self.number = next(_numbers)
        self.session = session
        self.set_timeout(timeout)
        self._late: list[bytes] = []
        self._lazy = wanted == "lazy"
        text = goal if isinstance(goal, bytes) else encode(goal)
        self._goal = f'{wanted},"{session.module(file)}",'.encode() + text

    def set_timeout(self, timeout: float | None) -> None:
        """Its steps from now on may take that many seconds in all."""
        check_limits(None, timeout)
        self._timeout, self._idle = timeout, 0.0
        self._seconds = math.inf if timeout is None else timeout

    @property
    def ended(self) -> bool:
        """Whether it has no more steps to take."""
        return not (self.open or self._goal)

    def reply(self, value: Any) -> None:
        """Answer what the goal has asked, when it next takes a step."""
        self._request = b"reply(%s)\n" % encode(value)

    def start(self) -> None:
        """Let Prolog get on with the next step, without waiting for it."""
        self._begin()
        if self._request:
            request, self._request, self._working = self._request, b"", True
            self.session.process.send(request)

    def _begin(self) -> None:
        if self.session.ended:
            raise PrologError(self.session.ended)
        if self._goal:
            place = self.session.admit(self, lazy=self._lazy)
            self._request = b"ask(%d,%s,%s)\n" % (self.number, place, self._goal)
            self._goal, self.open = b"", True

    def step(self, *, ahead: bool = False) -> Any:
        """The next value, or None.

        With `ahead`, Prolog seeks the one after it while this one is decoded.
        """
        session = self.session
        self._begin()
        if not self.open:
            raise PrologError("the query has been closed")
        began, allowance = session.clock(), session.allowance
        self._deadline = began + min(self._seconds, allowance)
        if not session.running:
            session.stdout.count = session.stderr.count = 0
        elif self is session.lowest:
            raise PrologError(
                "a registered function cannot continue a query that was started "
                "outside it"
            )
        else:  # What a registered function asks must end with the goal that called it.
            self._deadline = min(outer._deadline for outer in [self, *session.running])
        session.running.append(self)
        try:
            return self._exchange(ahead)
        except BaseException as error:
            failure = self._after_failure(error)
        finally:
            session.running.pop()
            spent = max(0, session.clock() - began)
            self._seconds -= spent
            self._deadline = math.inf
            session.allowance = allowance - spent
        if session.calls:
            session.calls.raise_original(getattr(failure, "term", None))
        raise failure

    def _exchange(self, ahead: bool) -> Any:
        while not self.waiting or self._give_input():
            self.start()
            kind, _, body = self._next_message().partition(b" ")
            self.size += len(body)
            self.open = kind not in (b"last", b"done", b"error", b"aborted")
            if kind == b"more":
                self._request, self._working = b"next(%d)\n" % self.number, False
                if ahead:
                    self.start()
            elif kind == b"done":
                break
            value = decode(body)
            if kind in (b"more", b"last"):
                return value
            self._serve(kind, value)
        return None

    def _next_message(self) -> bytes:
        process = self.session.process
        while True:
            self._check()
            if message := process.receive():
                return message
            # Waiting for the processor never counts, however busy the machine is.
            if self.session.settings.cpu_time and self._timeout is not None:
                self._idle += CHECK_INTERVAL * process.sleeps()
                most = max(_LEAST_IDLE_SECONDS, _IDLE_FACTOR * self._timeout)
                if self._idle > most:
                    raise IdleError(f"the program slept or waited for {most:g} s")

    def _check(self) -> None:
        """Raise if the goal must stop."""
        check_cancelled()
        session = self.session
        if self._deadline != math.inf and session.clock() >= self._deadline:
            own = self._timeout is not None and self._seconds <= session.allowance
            unit = "s of CPU time" if session.settings.cpu_time else "s"
            limit = f"the time limit of {self._timeout:g} {unit}" if own else "time"
            raise TimeLimitError(f"{limit} ran out")
        if session.settings.guest:
            session.process.check_folder()

    def _serve(self, kind: bytes, value: Any) -> None:
        """Act on a message that is no answer."""
        session = self.session
        match kind, value:
            case b"asking" | b"cleaning", ["input", _]:
                self.waiting = True
            case b"asking" | b"cleaning", [str(topic), question] if session.calls:
                session.calls.serve(self, topic, question)
            case b"drop", handle if session.calls:
                session.calls.drop(handle)
            case b"error" | b"unreadable", _:
                raise goal_error(value)
            case b"aborted", _:
                if len(session.running) > 1:  # The goals that waited for it are gone.
                    session.process.stop()
                    session.note_end("abort/0 was called within a registered function")
                aborted = "Prolog aborted the query"
                raise goal_error(["$aborted", aborted, aborted, []])
            case _:
                raise garbled(kind[:20])

    def _give_input(self) -> bool:
        session = self.session
        if not session.unread_input:
            if self.attended:
                return False
            if session.settings.reads_standard_input:
                session.unread_input = read_line(self._check)
        piece = session.unread_input[:_PIECE].encode(errors="replace").decode()
        session.unread_input = session.unread_input[_PIECE:]
        self.reply(String(piece))
        self.waiting = False
        return True

    def _after_failure(self, error: BaseException) -> BaseException:
        """Stop the goal, and choose what to raise for the error."""
        session, advice = self.session, self.session.settings.advice
        if self.open and session.settings.stateless:
            session.process.stop()
        self._stop(STOPPING_SECONDS, interrupt=True)
        if isinstance(error, WorkerEndedError | LimitError):
            session.note_end(str(error))
        session.note_end("Prolog was killed, as a goal would not stop")
        if session.ended and isinstance(error, PrologError):
            error.args = (session.ended,)
        elif session.ended and advice and isinstance(error, TimeLimitError):
            error.args = (f"{error}; {session.ended}",)
        match getattr(error, "term", None):
            case Term("error", (Term("existence_error", ("input", name)), "python")):
                return InputError(f"the goal has no variable {name}")
        return error

    def close(self) -> None:
        """End the goal, if it has not ended. The worker goes on, unless it resists."""
        self._goal = b""
        if self.open:
            self._stop(_CLEANUP_SECONDS, interrupt=self._working)
            self.session.note_end("Prolog was killed, as a query would not close")
        self.session.release(self)

    def late_values(self) -> list[Any]:
        """The values that came while the goal was being stopped."""
        return list(map(decode, self._late))

    def _stop(self, grace: float, *, interrupt: bool) -> None:
        """End the goal, or the process if that takes over `grace` seconds.

        Works wherever an exception has left the exchange, even within a line:
        the request starts a new one, and has a receipt of its own.
        """
        if not self.open:
            return
        process, token = self.session.process, next(_numbers)
        last = time.monotonic() + _CLEANUP_SECONDS
        deadline, room = time.monotonic() + grace, process.answer_limit
        self.session.running.append(self)
        try:
            process.send(b"\nclose(%d,%d)\n" % (self.number, token))
            while self.open and time.monotonic() < min(deadline, last):
                # A signal that comes just before the goal starts is lost.
                if interrupt:
                    process.interrupt()
                if process.busy > 0:
                    deadline = time.monotonic() + grace + CHECK_INTERVAL
                message = process.receive()
                self.open = not message.endswith(b"closed [%d]" % token)
                kind, _, body = message.partition(b" ")
                if kind == b"cleaning":  # A cleanup handler may still call Python.
                    began = time.monotonic()
                    self.reply(String())  # Its input has ended.
                    self._serve(kind, decode(body))
                    process.send(self._request)
                    deadline += time.monotonic() - began
                elif kind in (b"more", b"last") and room > 0:
                    self._late.append(body)
                    room -= len(message)
        except PrologError:
            pass
        finally:
            self.session.running.pop()
            process.busy, self.waiting, self._request = 0, False, b""
            if self.open:
                self.open = False
                process.stop()
