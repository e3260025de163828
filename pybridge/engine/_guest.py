"""A student's program, in a worker where its time is CPU time."""

from collections.abc import Iterable
from typing import Any

from pybridge.engine._prolog import Prolog
from pybridge.engine._query import Query
from pybridge.engine._terms import Term


class Guest(Prolog):
    """A `Prolog` in a temporary `folder`, whose output is kept for `printed`.

    `modules` are the project's, named as in `Settings`. They are loaded before it
    is confined, and `run` calls them. Each `timeout` is in CPU seconds.
    """

    def __init__(self, modules: Iterable[str] = (), *, confined: bool) -> None:
        settings = {"guest": True, "cpu_time": True, "reads_standard_input": False}
        self._open([], modules=modules, confined=confined, **settings)
        self.printed()

    @property
    def folder(self) -> str:
        """Its working directory. Once the program has run, trust nothing in it."""
        return self._session.process.folder

    @property
    def alive(self) -> bool:
        """Whether it can take another goal."""
        return self._session.process.usable

    def cpu_seconds(self) -> float:
        """The CPU time that it has used so far."""
        return self._session.clock()

    def printed(self) -> str:
        """Its standard output since the last call. Standard error is dropped."""
        session = self._session
        text = "".join(session.stdout.captured or [])
        session.stdout.captured, session.stderr.captured = [], []
        return text

    def run(self, module: str, goal: Term, timeout: float) -> "Run":
        """A goal of the module, which lacks its last argument."""
        self._session.unread_input = ""
        return Run(self._session, "all", module, goal, timeout)


class Run(Query):
    """One goal of a guest. Close it before the guest is given another."""

    attended = True

    def give(self, text: str | None, timeout: float) -> None:
        """Add to its standard input, or end that with None, and set the clock anew."""
        self.set_timeout(timeout)
        self.attended = text is not None
        self.session.unread_input += text or ""

    def advance(self) -> Any:
        """The next value of the last argument. None if it has ended or is waiting."""
        return None if self.ended else self.step()
