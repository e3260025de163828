"""Someone else's program in a worker of its own. It is no security sandbox."""

import contextlib
import signal
import tempfile
from collections.abc import Iterable, Iterator
from typing import Any

from pybridge.core import PrologError, PybridgeError
from pybridge.engine._process import WorkerEndedError
from pybridge.engine._protocol import GoalError, Query, Worker, time_is_up
from pybridge.engine._terms import String, Term

OUTPUT_LIMIT = 16 << 20
MEMORY_LIMIT = 3 << 30

_CALLS = "bridge/program"
_LIMITS = {"RLIMIT_FSIZE": OUTPUT_LIMIT, "RLIMIT_AS": MEMORY_LIMIT}
_TOO_MUCH = f"printed more than the output limit of {OUTPUT_LIMIT >> 20} MiB"
# library(prolog_stream) takes a piece that just fills its buffer for the last one.
_PIECE = 1000


class MisbehaviourError(PybridgeError):
    """The program did something other than answer."""


class StackOverflowError(MisbehaviourError):
    """An endless recursion that filled the stacks before the time ran out."""


class Run:
    """One goal in an isolated worker. It makes progress only within `advance`."""

    def __init__(self, query: Query, timeout: float) -> None:
        self.waiting = False
        self._query = query
        self._timeout = timeout
        self._input = ""
        self._input_ended = False
        self._finished = False

    def give(self, text: str | None, timeout: float) -> None:
        """Add to the standard input, or end it with None, and set the clock anew."""
        self._query.seconds = self._timeout = timeout
        self._input += text or ""
        self._input_ended |= text is None

    def advance(self) -> list[Any] | None:
        """Run to the next answer, and return it.

        None means that the goal has no more, or, if `waiting`, that it wants more
        input than it was given. Raises only MisbehaviourError and TimeLimitError.
        """
        with self._blaming_the_program():
            while not self._finished:
                if self.waiting:
                    if not (self._input or self._input_ended):
                        break
                    self._query.reply(String(self._input[:_PIECE]))
                    self._input = self._input[_PIECE:]
                kind, value = self._query.advance()
                self.waiting = kind == b"input"
                self._finished = not self._query.open
                if kind in (b"more", b"last"):
                    return list(value)
        return None

    @contextlib.contextmanager
    def _blaming_the_program(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError:
            raise time_is_up(self._timeout) from None
        except GoalError as error:
            overflowed = error.summary.startswith("stack overflow")
            kind = StackOverflowError if overflowed else MisbehaviourError
            raise kind(f"the program raised: {error.summary[:500]}") from None
        except WorkerEndedError as error:
            raise MisbehaviourError(f"the program {_cause(error.status)}") from None
        except (PrologError, TypeError) as error:
            raise MisbehaviourError(f"the program broke Prolog: {error}") from None


class IsolatedWorker:
    """A fresh worker in the empty `folder`, whose standard output is kept."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self._output = bytearray()
        self._printed = 0
        self._worker = Worker(
            stdout=self._keep, folder=folder, temporary=True, limits=_LIMITS
        )

    def load(
        self, paths: list[str], wanted: Iterable[tuple[str, int]], timeout: float
    ) -> Run:
        """Consult the program's files. The one answer is that of load_program/3."""
        return self._run(Term("load_program", paths, list(wanted)), timeout)

    def call(self, name: str, arguments: list[Any], timeout: float) -> Run:
        """Call its predicate. An answer is the arguments, with None where unbound."""
        return self._run(Term("run_program", name, arguments), timeout)

    def new_output(self) -> str:
        """What has been printed since the last call."""
        text = self._output.decode("utf-8", errors="replace")
        self._output.clear()
        return text

    def stop(self) -> None:
        """End the process, and all that the program started."""
        self._worker.process.stop()

    def _run(self, goal: Term, timeout: float) -> Run:
        return Run(self._worker.query(_CALLS, goal, timeout), timeout)

    def _keep(self, data: bytes) -> None:
        self._printed += len(data)
        if self._printed > OUTPUT_LIMIT:
            raise MisbehaviourError(f"the program {_TOO_MUCH}")
        self._output += data


@contextlib.contextmanager
def isolated() -> Iterator[IsolatedWorker]:
    """A worker with limits that the kernel enforces. Nothing is left of it after."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        worker = IsolatedWorker(folder)
        try:
            yield worker
        finally:
            worker.stop()


def _cause(status: int) -> str:
    if status >= 0:
        return f"called halt({status})"
    if status == -signal.SIGXFSZ:
        return f"wrote a file past the output limit of {OUTPUT_LIMIT >> 20} MiB"
    return (
        f"ended Prolog with signal {-status}, "
        f"perhaps at the memory limit of {MEMORY_LIMIT >> 30} GiB"
    )
