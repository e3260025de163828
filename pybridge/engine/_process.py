"""A worker process and its pipes: all that binds the caller's side to POSIX."""

import atexit
import contextlib
import marshal
import os
import re
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import NamedTuple

from pybridge.core import PROLOG, PrologError
from pybridge.engine._compiled import compiled_sources
from pybridge.engine._confinement import obstacle
from pybridge.engine._errors import (
    ConfinementError,
    LimitError,
    StartError,
    WorkerEndedError,
)
from pybridge.engine._installation import installation

SERVER = "bridge/server"
CHECK_INTERVAL = 0.02
ANSWER_LIMIT = 256 << 20
GUEST_OUTPUT_LIMIT = 16 << 20
GUEST_MEMORY_LIMIT = 3 << 30
GUEST_FOLDER_LIMIT = 256 << 20

_SPINNING_SECONDS = 0.0006
_FOLDER_INTERVAL = 0.05
_NEWS = re.compile(rb"(busy|halting) \[(-?\d{1,10})\]")
_SCRIPT = os.path.join(os.path.dirname(__file__), "_worker.py")
_GUEST_LIMITS = {"RLIMIT_FSIZE": GUEST_OUTPUT_LIMIT, "RLIMIT_AS": GUEST_MEMORY_LIMIT}
_SMALLEST_FILE = 32 << 10  # What each file counts for, so that their number is capped.

Sink = Callable[[bytes], object]

_running: set["Process"] = set()
_cancellations: ContextVar[tuple[threading.Event, ...]] = ContextVar(
    "cancellations", default=()
)


class Settings(NamedTuple):
    """How one use of Prolog differs from another.

    `modules` are loaded first, and named as under prolog/ without extension.
    A `stateless` worker runs only our own code: it has no input or output, and is
    killed to stop a goal. A `guest` runs someone else's, in a temporary folder, with
    caps on memory and output. If `confined`, it can read little but `readable`.
    With `cpu_time`, time limits count that, and not time on the clock. `advice`
    ends the message of an error by which the database is lost.
    """

    modules: tuple[str, ...] = ()
    swipl: str | os.PathLike[str] | None = None
    stateless: bool = False
    guest: bool = False
    confined: bool = False
    readable: tuple[str, ...] = ()
    cpu_time: bool = False
    reads_standard_input: bool = True
    advice: str = ""


def check_confinement() -> None:
    """Raise ConfinementError unless this system can confine a program."""
    if cause := obstacle():
        raise ConfinementError(f"this system cannot confine a program: {cause}")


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
    """One worker. The thread that holds `lock` talks to it.

    What it prints goes to the two sinks while `receive` waits, or else nowhere.
    """

    disowned = False
    busy = 0  # Above 0 while Prolog does what must not be stopped halfway.
    folder = ""
    _silent = False  # Nothing at all came while `receive` last waited.
    _next_look = 0.0
    _was_quick = False

    def __init__(self, settings: Settings, stdout: Sink, stderr: Sink) -> None:
        # A puzzle's results come too slowly for spinning to be worth its CPU time.
        self._spinning = 0 if settings.stateless else _SPINNING_SECONDS
        if settings.confined:
            check_confinement()
        found = installation(settings.swipl)
        self.lock = threading.RLock()
        self.sources = compiled_sources(found)
        self.answer_limit = GUEST_OUTPUT_LIMIT if settings.guest else ANSWER_LIMIT
        self._sinks: dict[int, Sink] = {}
        self._messages: list[bytes] = []
        self._partial = bytearray()
        try:
            with contextlib.ExitStack() as theirs, contextlib.ExitStack() as ours:
                if settings.guest:
                    import tempfile  # As shutil below, it would delay a cold start.

                    self.folder = os.path.realpath(tempfile.mkdtemp("", "pybridge-"))
                requests, self._requests = _pipe(theirs, ours)
                self._replies, replies = _pipe(ours, theirs)
                outputs = [subprocess.DEVNULL] * 2
                for index, sink in enumerate([stdout, stderr]):
                    if not settings.stateless:
                        end, outputs[index] = _pipe(ours, theirs)
                        self._sinks[end] = sink
                told = {**found, **self._told(settings, found["home"])}
                told["pipes"] = [requests, replies]
                self._process = subprocess.Popen(
                    [sys.executable, "-ISXutf8", _SCRIPT, marshal.dumps(told).hex()],
                    stdin=subprocess.DEVNULL,
                    stdout=outputs[0],
                    stderr=outputs[1],
                    pass_fds=[requests, replies],
                    cwd="/" if settings.stateless else self.folder or None,
                    env=self._environment(settings),
                    # Ctrl-C is the caller's to handle, so the terminal must not
                    # deliver it; a group also lets us end what the worker starts.
                    start_new_session=True,
                )
                self._pipes = ours.pop_all()
        except OSError as error:
            self._remove_folder()
            raise StartError(f"cannot start Prolog: {error.strerror}") from None
        _running.add(self)
        # The replies come first: when one is seen, so is all printed before it.
        self._poller = select.poll()
        for end in (self._replies, *self._sinks):
            self._poller.register(end, select.POLLIN)

    def _told(self, settings: Settings, home: str) -> dict[str, object]:
        """The settings of _worker.py."""
        ours = [home, f"{self.sources}/bridge", f"{PROLOG}/proof.pl", f"{PROLOG}/proof"]
        modules = (SERVER, *settings.modules)
        return {
            "options": ["--no-packs"] * (settings.stateless or settings.guest),
            "path": list(map(os.path.abspath, sys.path)),
            "parent": os.getpid(),
            "modules": [os.path.join(self.sources, module) for module in modules],
            "temporary": self.folder,
            "limits": _GUEST_LIMITS if settings.guest else {},
            "readable": [*ours, *settings.readable] if settings.confined else None,
        }

    def _environment(self, settings: Settings) -> dict[str, str] | None:
        if not settings.guest:
            return None
        # Python may need the one to start. A confined worker then drops it.
        kept = ["LD_LIBRARY_PATH"] + ["PATH"] * (not settings.confined)
        inherited = {name: os.environ[name] for name in kept if name in os.environ}
        return inherited | dict.fromkeys(["HOME", "TMP", "TMPDIR"], self.folder)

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
            raise self.ended() from None

    def receive(self) -> bytes:
        """The next message, or nothing if none has come in a moment."""
        if not self._messages:
            ended = False
            events = self._wait()
            self._silent = not events
            for end, _ in events:
                chunk = os.read(end, 1 << 16)
                if end == self._replies:
                    ended = not chunk
                    self._take(chunk)
                elif chunk:
                    self._sinks[end](chunk)
                else:
                    self._poller.unregister(end)
            if ended:
                raise self.ended()
        message = self._messages.pop(0) if self._messages else b""
        if not (news := _NEWS.fullmatch(message)):
            return message
        if news[1] == b"halting":
            raise self.ended(halted=abs(int(news[2])))
        self.busy += int(news[2])
        return b""

    def _wait(self) -> list[tuple[int, int]]:
        """While answers come quickly, stay awake, for being woken takes longer."""
        soon = time.monotonic() + self._spinning
        while self._was_quick and time.monotonic() < soon:
            if events := self._poller.poll(0):
                return events
        events = self._poller.poll(1000 * CHECK_INTERVAL)
        self._was_quick = time.monotonic() < soon
        return events

    def _take(self, chunk: bytes) -> None:
        *whole, rest = chunk.split(b"\n")
        if whole and self._partial:
            whole[0], self._partial = b"".join([self._partial, whole[0]]), bytearray()
        self._messages += whole
        if rest:
            self._partial += rest
            if len(self._partial) > self.answer_limit:
                self._partial.clear()
                most = self.answer_limit >> 20
                raise LimitError(f"the answer is past the limit of {most} MiB")

    def cpu_seconds(self) -> float:
        """The CPU time of all its threads. Without Linux, the time on the clock."""
        if sys.platform != "linux":
            return time.monotonic()
        ticks = _status(f"/proc/{self._process.pid}")[11:15]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def sleeps(self) -> bool:
        """Whether all its threads wait by choice, and none for the processor."""
        if not self._silent:
            return False
        with contextlib.suppress(OSError):
            threads = list(os.scandir(f"/proc/{self._process.pid}/task"))
            return all(_status(thread.path)[:1] == ["S"] for thread in threads)
        return False

    def check_folder(self) -> None:
        """Raise LimitError if a guest has filled its folder."""
        if time.monotonic() < self._next_look:
            return
        if _is_too_full(self.folder):
            self.stop()
            most = GUEST_FOLDER_LIMIT >> 20
            raise LimitError(f"the program's files are past the limit of {most} MiB")
        self._next_look = time.monotonic() + _FOLDER_INTERVAL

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
            self._remove_folder()

    def _remove_folder(self) -> None:
        if self.folder:
            import shutil

            with contextlib.suppress(RecursionError):
                shutil.rmtree(self.folder, ignore_errors=True)

    def disown(self) -> None:
        """In a forked child: let go of the parent's worker without harming it."""
        self.disowned = True
        self.lock = threading.RLock()  # The thread that held it is not in the child.
        _running.discard(self)
        self._pipes.close()
        self._process.returncode = 0

    def ended(self, halted: int | None = None) -> PrologError:
        """Give it a second to finish ending, and say how it did."""
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(1)
        self.stop()
        status = self._process.returncode if halted is None else halted
        if status == -signal.SIGXFSZ:
            most = GUEST_OUTPUT_LIMIT >> 20
            return LimitError(
                f"the program wrote a file past the output limit of {most} MiB"
            )
        error = WorkerEndedError(
            f"the Prolog process ended with signal {-status}"
            if status < 0
            else f"Prolog was ended by halt({status})"
        )
        error.status = status
        return error


def _is_too_full(folder: str) -> bool:
    size, folders = 0, [folder]
    while folders:
        try:
            with os.scandir(folders.pop()) as entries:
                for entry in entries:
                    size += max(
                        _SMALLEST_FILE, entry.stat(follow_symlinks=False).st_size
                    )
                    folders += [entry.path] * entry.is_dir(follow_symlinks=False)
                    if size > GUEST_FOLDER_LIMIT:
                        return True
        except FileNotFoundError:
            pass
        except OSError:  # What cannot be looked at might be of any size.
            return True
    return False


def _status(folder: str) -> list[str]:
    """The fields of a process or thread in /proc, from its state onwards."""
    try:
        with open(f"{folder}/stat", "rb") as file:
            return file.read().rpartition(b")")[2].decode().split()
    except OSError:
        return []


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
