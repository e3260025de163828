"""A worker of its own for code that may misbehave. It is no security sandbox."""

import contextlib
import os
import signal
import tempfile
from collections.abc import Iterator
from typing import IO, Any

from pybridge.engine._calls import answers
from pybridge.engine._process import Worker, WorkerEndedError
from pybridge.engine._terms import Term

OUTPUT_LIMIT = 16 << 20
MEMORY_LIMIT = 3 << 30


class IsolatedWorker:
    """A fresh worker whose standard output is kept."""

    def __init__(self, worker: Worker, output: IO[bytes]) -> None:
        self._worker = worker
        self._output = output
        self._read = 0

    def results(
        self, file: str, predicate: str, *args: Any, timeout: float
    ) -> Iterator[Any]:
        """As `stream`, but time running out raises TimeoutError."""
        return answers(self._worker, file, Term(predicate, *args), timeout)

    def new_output(self) -> str:
        """What has been printed since the last call."""
        descriptor = self._output.fileno()
        size = os.fstat(descriptor).st_size
        data = os.pread(descriptor, max(size - self._read, 0), self._read)
        self._read += len(data)
        return data.decode("utf-8", errors="replace")


@contextlib.contextmanager
def isolated() -> Iterator[IsolatedWorker]:
    """A worker in an empty folder, with limits that the kernel enforces."""
    limits = {"RLIMIT_FSIZE": OUTPUT_LIMIT, "RLIMIT_AS": MEMORY_LIMIT}
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        tempfile.TemporaryFile() as output,
    ):
        worker = Worker(output=output, folder=folder, limits=limits)
        try:
            yield IsolatedWorker(worker, output)
        finally:
            worker.stop()


def cause_of_end(error: WorkerEndedError) -> str:
    """What the code in an isolated worker did to end it."""
    if error.status >= 0:
        return f"called halt({error.status})"
    if error.status == -signal.SIGXFSZ:
        return f"printed more than the output limit of {OUTPUT_LIMIT >> 20} MiB"
    return (
        f"ended Prolog with signal {-error.status}, "
        f"perhaps at the memory limit of {MEMORY_LIMIT >> 30} GiB"
    )
