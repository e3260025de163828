"""Progress of long work, on standard error when that is a terminal."""

import contextlib
import os
import stat
import sys
import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pybridge.cli._output import echo, report
from pybridge.core import counted, one_line

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live

_QUIET_SECONDS = 0.5
_TICK_SECONDS = 0.1


class Progress:
    """One line that appears once the work proves long, and leaves no trace.

    The caller updates the attributes. Over several items it is a bar; it also
    shows the time so far, `label`, and `solutions` unless that is None.
    """

    def __init__(self, total: int = 1) -> None:
        self.total = total
        self.done = 0
        self.label = ""
        self.solutions: int | None = None
        self._start = time.monotonic()
        self._live: Live | None = None
        self._screen = threading.RLock()
        self._finished = threading.Event()

    def __enter__(self) -> "Progress":
        if sys.stderr is not None and sys.stderr.isatty():
            threading.Thread(target=self._tick, daemon=True).start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._finished.set()
        with self.hidden():
            pass

    @contextlib.contextmanager
    def hidden(self) -> Iterator[None]:
        """Clear the line while the caller prints."""
        with self._screen:
            if self._live:
                self._live.stop()
                self._live = None
            yield

    def echo(self, text: str) -> None:
        """Print a result. The line stays unless the result may reach the screen."""
        with contextlib.nullcontext() if _goes_to_file() else self.hidden():
            echo(text)

    def report(self, problem: object) -> None:
        """Write a message to standard error."""
        with self.hidden():
            report(problem)

    def _tick(self) -> None:
        if self._finished.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.live import Live

        console = Console(stderr=True)
        while console.is_interactive and not self._finished.wait(_TICK_SECONDS):
            with self._screen:
                if self._finished.is_set():
                    return
                self._live = self._live or Live(
                    console=console,
                    transient=True,
                    auto_refresh=False,
                    redirect_stdout=False,
                    redirect_stderr=False,
                )
                self._live.start()
                console.show_cursor()  # Or Ctrl-Z would leave the shell without one.
                self._live.update(self._line(), refresh=True)

    def _line(self) -> "RenderableType":
        from rich.progress_bar import ProgressBar
        from rich.table import Table
        from rich.text import Text

        parts = [f"{time.monotonic() - self._start:.1f} s"]
        if self.solutions is not None:
            parts.append(f"{counted(self.solutions, 'solution')} so far")
        if self.total > 1:
            parts = [f"{self.done}/{self.total}", *parts, one_line(self.label)]
        words = Text("  ".join(parts), no_wrap=True, overflow="ellipsis")
        if self.total == 1:
            return words
        line = Table.grid(padding=(0, 1))
        line.add_row(ProgressBar(self.total, self.done, width=24), words)
        return line


def _goes_to_file() -> bool:
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
