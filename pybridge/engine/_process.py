"""The caller's end of one worker process."""

import atexit
import contextlib
import json
import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import IO

from pybridge.core import PROLOG, PrologError
from pybridge.engine import _installation

_SCRIPT = Path(__file__).with_name("_worker.py")
_CHECK_INTERVAL = 0.05

_running: set["Worker"] = set()
_cancellation: ContextVar[threading.Event | None] = ContextVar("cancel", default=None)


class WorkerEndedError(PrologError):
    """The process ended. `status` is its exit status, or minus its signal."""

    status = 0


@contextlib.contextmanager
def cancelled_by(event: threading.Event) -> Iterator[None]:
    """Make this thread's calls raise PrologError once the event is set.

    Ctrl-C reaches only the main thread; this is how it stops the others.
    """
    token = _cancellation.set(event)
    try:
        yield
    finally:
        _cancellation.reset(token)


class Worker:
    """A worker process and the two pipes to it. One thread uses it at a time."""

    def __init__(
        self,
        *,
        output: IO[bytes] | None = None,
        folder: str = "/",
        limits: dict[str, int] | None = None,
    ) -> None:
        self.loaded: set[str] = set()
        installation = _installation.find()
        try:
            with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
                requests, self._requests = _pipe(theirs, ours)
                self._replies, replies = _pipe(ours, theirs)
                settings = {
                    "parent": os.getpid(),
                    "pipes": [requests, replies],
                    "installation": installation,
                    "server": str(PROLOG / "bridge" / "server.pl"),
                    "limits": limits or {},
                }
                self._process = subprocess.Popen(
                    [sys.executable, "-ISXutf8", _SCRIPT, json.dumps(settings)],
                    stdin=subprocess.DEVNULL,
                    stdout=output or subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    pass_fds=[requests, replies],
                    cwd=folder,
                    # Ctrl-C is the caller's to handle, so the terminal must not
                    # deliver it; a group also lets us end what the worker starts.
                    start_new_session=True,
                )
                self._pipes = ours.pop_all()
        except OSError as error:
            raise PrologError(f"cannot start Prolog: {error.strerror}") from None
        self._poller = select.poll()
        self._poller.register(self._replies, select.POLLIN)
        _running.add(self)

    @property
    def usable(self) -> bool:
        """False once stopped, and in a forked child of its owner."""
        return self in _running

    def exchange(self, request: bytes, seconds: float) -> bytes:
        """Send one line and wait for one. Raises TimeoutError when it is late.

        Any failure stops the worker: nothing else interrupts every Prolog goal.
        """
        if not self.usable:
            raise PrologError("the query was stopped, or belongs to another process")
        try:
            self._send(request + b"\n")
            return self._receive(time.monotonic() + seconds)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        """End the process and everything that it started."""
        try:
            _running.remove(self)
        except KeyError:
            return
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._pipes.close()
        self._process.wait()

    def disown(self) -> None:
        """In a forked child: let go of the parent's worker without harming it."""
        _running.discard(self)
        self._pipes.close()
        self._process.returncode = 0

    def _send(self, data: bytes) -> None:
        unsent = memoryview(data)
        try:
            while unsent:
                unsent = unsent[os.write(self._requests, unsent) :]
        except BrokenPipeError:
            raise self._ended() from None

    def _receive(self, deadline: float) -> bytes:
        cancellation = _cancellation.get()
        reply = bytearray()
        while not reply.endswith(b"\n"):
            if cancellation and cancellation.is_set():
                raise PrologError("the query was cancelled")
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimeoutError
            if self._poller.poll(1000 * min(left, _CHECK_INTERVAL)):
                chunk = os.read(self._replies, 1 << 16)
                if not chunk:
                    raise self._ended()
                reply += chunk
        return bytes(reply)

    def _ended(self) -> WorkerEndedError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.stop()
        status = self._process.returncode
        how = f"signal {-status}" if status < 0 else f"status {status}"
        error = WorkerEndedError(f"the Prolog process ended with {how}")
        error.status = status
        return error


def _pipe(
    reader: contextlib.ExitStack, writer: contextlib.ExitStack
) -> tuple[int, int]:
    """A pipe whose ends are closed by the two stacks."""
    import fcntl  # POSIX only, and importing pybridge must work anywhere.

    ends = []
    for end, owner in zip(os.pipe(), (reader, writer), strict=True):
        # In a process without stdin, say, the pipe would get its number.
        ends.append(fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 3))
        os.close(end)
        owner.callback(os.close, ends[-1])
    return ends[0], ends[1]


@atexit.register
def _stop_all() -> None:
    for worker in list(_running):
        worker.stop()


def _disown_all() -> None:
    for worker in list(_running):
        worker.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
