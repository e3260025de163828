"""A worker process and its pipes: all that binds the caller's side to POSIX."""

import atexit
import contextlib
import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar

from pybridge.core import PROLOG, PrologError
from pybridge.engine._installation import installation

_SCRIPT = os.path.join(os.path.dirname(__file__), "_worker.py")
_CHECK_INTERVAL = 0.02
_END_OF_MESSAGE = b"\xff"
ANSWER_LIMIT = 256 << 20

Sink = Callable[[bytes], object]

_running: set["Process"] = set()
_cancellations: ContextVar[tuple[threading.Event, ...]] = ContextVar(
    "cancellations", default=()
)


class WorkerEndedError(PrologError):
    """The process ended. `status` is its exit status, or minus its signal."""

    status = 0


@contextlib.contextmanager
def cancelled_by(event: threading.Event) -> Iterator[None]:
    """Make this thread's calls raise PrologError once the event is set.

    Ctrl-C reaches only the main thread; this is how it stops the others.
    """
    token = _cancellations.set((*_cancellations.get(), event))
    try:
        yield
    finally:
        _cancellations.reset(token)


def check_cancelled() -> None:
    """Raise if an event of `cancelled_by` is set."""
    for event in _cancellations.get():
        if event.is_set():
            raise PrologError("the query was cancelled")


class Process:
    """One worker. One thread talks to it at a time.

    What it prints goes to the two sinks while `receive` waits, or else nowhere.
    `cache` is empty for none. `limits` are named as in `resource`. A `temporary`
    folder is removed by the worker, should it find that its parent has gone.
    """

    disowned = False

    def __init__(
        self,
        *,
        cache: str,
        stdout: Sink | None = None,
        stderr: Sink | None = None,
        folder: str | None = "/",
        temporary: bool = False,
        packs: bool = False,
        limits: Mapping[str, int] | None = None,
    ) -> None:
        settings = {
            **installation(),
            "parent": os.getpid(),
            "sources": PROLOG,
            "cache": cache,
            "temporary": folder if temporary else "",
            "packs": "yes" if packs else "",
            **(limits or {}),
        }
        self._sinks: dict[int, Sink] = {}
        self._messages: list[bytes] = []
        self._partial = bytearray()
        try:
            with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
                requests, self._requests = _pipe(theirs, ours)
                self._replies, replies = _pipe(ours, theirs)
                settings |= {"requests": requests, "replies": replies}
                outputs = [subprocess.DEVNULL] * 2
                for index, sink in enumerate([stdout, stderr]):
                    if sink:
                        end, outputs[index] = _pipe(ours, theirs)
                        self._sinks[end] = sink
                words = [f"{name}={value}" for name, value in settings.items()]
                self._process = subprocess.Popen(
                    [sys.executable, "-ISXutf8", _SCRIPT, *words],
                    stdin=subprocess.DEVNULL,
                    stdout=outputs[0],
                    stderr=outputs[1],
                    pass_fds=[requests, replies],
                    cwd=folder,
                    # Ctrl-C is the caller's to handle, so the terminal must not
                    # deliver it; a group also lets us end what the worker starts.
                    start_new_session=True,
                )
                self._pipes = ours.pop_all()
        except OSError as error:
            raise PrologError(f"cannot start Prolog: {error.strerror}") from None
        _running.add(self)
        # The replies come first: when one is seen, so is all printed before it.
        self._poller = select.poll()
        for end in (self._replies, *self._sinks):
            self._poller.register(end, select.POLLIN)

    @property
    def usable(self) -> bool:
        """False once stopped, and in a forked child of its owner."""
        return self in _running

    def send(self, data: bytes) -> None:
        """Write all of it."""
        if self not in _running:
            raise PrologError("the query was stopped, or belongs to another process")
        try:
            while data := data[os.write(self._requests, data) :]:
                pass
        except BrokenPipeError:
            raise self._ended() from None

    def receive(self, deadline: float, *, cancellable: bool = True) -> bytes:
        """The next message. Raises TimeoutError at the `time.monotonic` deadline."""
        while not self._messages:
            if cancellable:
                check_cancelled()
            left = deadline - time.monotonic()
            if left <= 0:
                raise TimeoutError
            ended = False
            for end, _ in self._poller.poll(1000 * min(left, _CHECK_INTERVAL)):
                chunk = os.read(end, 1 << 16)
                if end == self._replies:
                    ended = not chunk
                    self._take(chunk)
                elif chunk:
                    self._sinks[end](chunk)
                else:
                    self._poller.unregister(end)
            if ended:
                raise self._ended()
        return self._messages.pop(0)

    def _take(self, chunk: bytes) -> None:
        *whole, rest = chunk.split(_END_OF_MESSAGE)
        if whole and self._partial:
            whole[0], self._partial = b"".join([self._partial, whole[0]]), bytearray()
        self._messages += whole
        if rest:
            self._partial += rest
            if len(self._partial) > ANSWER_LIMIT:
                self._partial.clear()
                raise PrologError("the answer is past the limit of 256 MiB")

    def interrupt(self) -> None:
        """Have the goal that is running, if one is, throw an exception."""
        if self.usable:
            self._process.send_signal(signal.SIGUSR1)

    def kill(self) -> None:
        """End the process and all that it started. Any thread may do so."""
        if self.usable:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)

    def stop(self) -> None:
        """Kill the process, and free what it took."""
        self.kill()
        with contextlib.suppress(KeyError):
            _running.remove(self)
            self._pipes.close()
            self._process.wait()

    def disown(self) -> None:
        """In a forked child: let go of the parent's worker without harming it."""
        self.disowned = True
        _running.discard(self)
        self._pipes.close()
        self._process.returncode = 0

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
    for process in list(_running):
        process.stop()


def _disown_all() -> None:
    for process in list(_running):
        process.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
