"""A program's standard streams, which are those of Python."""

import builtins
import codecs
import contextlib
import os
import select
import sys
from collections.abc import Callable, Iterator

from pybridge.engine._errors import LimitError
from pybridge.engine._process import CHECK_INTERVAL

_PLAIN_INPUT = input


class Printer:
    """Passes what Prolog prints to a stream of `sys`, or else to `captured`.

    Past `limit` bytes it raises LimitError, and drops the rest until `count` is reset.
    """

    def __init__(self, stream: str, limit: int | None) -> None:
        self.captured: list[str] | None = None
        self.count = 0
        self._stream = stream
        self._limit = limit
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode

    @contextlib.contextmanager
    def capturing(self) -> Iterator[list[str]]:
        """Keep what is printed within the block."""
        before, self.captured = self.captured, []
        try:
            yield self.captured
        finally:
            self.captured = before

    def __call__(self, data: bytes) -> None:
        before, self.count = self.count, self.count + len(data)
        if self._limit and self.count > self._limit:
            if before > self._limit:
                return
            most = self._limit >> 20
            raise LimitError(f"the program passed the output limit of {most} MiB")
        text = self._decode(data)
        if self.captured is not None:
            self.captured.append(text)
        elif stream := getattr(sys, self._stream):
            stream.write(text)
            stream.flush()


def read_line(check: Callable[[], object]) -> str:
    """What `input()` reads, or "" at the end. While it waits, `check` may raise."""
    try:
        if builtins.input is _PLAIN_INPUT and (text := _wait_for_text(check)):
            return text
        return f"{input()}\n"
    except (EOFError, OSError, RuntimeError, ValueError):  # There is no more, or none.
        return ""


def _wait_for_text(check: Callable[[], object]) -> str:
    """A line that Python has already, or "" once `input()` would not block."""
    try:
        descriptor = sys.stdin.fileno()
    except (AttributeError, OSError):
        return ""
    if select.select([descriptor], [], [], 0)[0]:
        return ""
    # Only by reading can one learn what Python holds in its buffers.
    blocking = os.get_blocking(descriptor)
    os.set_blocking(descriptor, False)
    try:
        text: str = sys.stdin.readline()
    except BlockingIOError:
        text = ""
    finally:
        os.set_blocking(descriptor, blocking)
    while not (text or select.select([descriptor], [], [], CHECK_INTERVAL)[0]):
        check()
    return text
