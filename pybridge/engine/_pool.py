"""`PrologPool`: workers that share a rule base, and forget each borrower."""

import asyncio
import contextlib
import copy
import functools
import math
import os
import threading
import time
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, Any

from pybridge.core import (
    PrologError,
    PybridgeError,
    TimeLimitError,
    checked_integer,
    publish,
)
from pybridge.engine._asynchronous import AsyncProlog
from pybridge.engine._prolog import LOST, Path, Prolog, existing
from pybridge.engine._query import check_limits
from pybridge.engine._session import Session
from pybridge.engine._terms import Term

if TYPE_CHECKING:
    from typing_extensions import Self

_FORGETTING = "bridge/forgetting"
_FORGETTING_SECONDS = 10
_GONE = "this Prolog has gone back to its pool"


class _Worker(Prolog):
    """A `Prolog` that can return to the state in which its files left it.

    A confined program is not trusted to do so.
    """

    failure: Exception | None = None  # Why it could not start again.

    def __init__(self, files: list[str], confined: bool, swipl: Path | None) -> None:
        self._open(
            files,
            modules=[] if confined else [_FORGETTING],
            confined=confined,
            swipl=swipl,
            reads_standard_input=False,
            advice=LOST,
        )

    def _start(self) -> None:
        super()._start()
        if not self._settings.confined:
            self._session.first(_FORGETTING, Term("remember"))

    @functools.cached_property
    def _session(self) -> Session:  # type: ignore[override]
        """What a handle finds once its own session has been taken away."""
        raise PrologError(_GONE)

    def lend(self, seconds: float) -> "_Worker":
        """A handle of the borrower's own, which `take_back` makes useless."""
        handle = copy.copy(self)
        handle._predicates = {}
        self._session.allowance = seconds
        return handle

    def take_back(self, handle: "_Worker") -> bool:
        """Whether it has forgotten the borrower. If not, it has ended."""
        session, handle._closed = vars(handle).pop("_session"), True
        is_ours = session is self._session and not self._settings.confined
        forgotten = False
        try:
            forgotten = is_ours and self._forget()
        finally:
            if not forgotten:
                session.end(_GONE)
        return forgotten

    def _forget(self) -> bool:
        session = self._session
        if not session.process.lock.acquire(blocking=False):
            return False  # A goal of the borrower's still runs.
        try:
            session.allowance = math.inf
            session.close_queries()
            session.calls = None
            return bool(session.first(_FORGETTING, Term("forget"), _FORGETTING_SECONDS))
        except PybridgeError:
            return False
        finally:
            session.process.lock.release()


class PrologPool:
    """`size` workers, by default one for each core, that have each loaded `files`.

    Any thread or task may borrow one. What it asserts, sets or tables there is gone
    for the next. A worker that cannot be cleaned is replaced, and so is a `confined`
    one each time.
    """

    def __init__(
        self,
        *files: Path,
        size: int | None = None,
        confined: bool = False,
        swipl: Path | None = None,
    ) -> None:
        size = os.cpu_count() or 1 if size is None else checked_integer(size, "size", 1)
        given = list(map(existing, files)), confined, swipl
        self._owner = os.getpid()
        self._lock = threading.Lock()
        self._closed = False
        self._waiting: deque[Future[_Worker | None]] = deque()
        self._workers: list[_Worker] = []

        def start(_number: int) -> None:
            self._workers.append(_Worker(*given))

        try:
            with ThreadPoolExecutor(size) as starters:
                list(starters.map(start, range(size)))
        except BaseException:
            self.close()
            raise
        self._idle = list(self._workers)

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def borrow(self, timeout: float | None = None) -> "Loan":
        """A `Prolog` for a `with` block, or an `AsyncProlog` for `async with`.

        `timeout` is the seconds that the block may spend waiting, for a worker and
        then for its goals. Borrowers are served in the order of their coming.
        """
        check_limits(None, timeout)
        return Loan(self, math.inf if timeout is None else timeout)

    def close(self) -> None:
        """End the workers, and the goals that are running."""
        if os.getpid() != self._owner:
            return
        with self._lock:
            self._closed = True
            while self._waiting:
                self._waiting.popleft().set_result(None)
        for worker in self._workers:
            worker.close()

    def _request(self) -> Future[_Worker | None]:
        """The promise of a worker, or of None if the pool is closed first."""
        if os.getpid() != self._owner:
            raise PrologError("this pool belongs to the parent process")
        promise: Future[_Worker | None] = Future()
        with self._lock:
            if self._closed or self._idle:
                promise.set_result(None if self._closed else self._idle.pop())
            else:
                self._waiting.append(promise)
        return promise

    def _withdraw(self, promise: Future[_Worker | None]) -> None:
        with self._lock:
            if promise.cancel():
                self._waiting.remove(promise)
                return
        if worker := promise.result():
            self._offer(worker)

    def _offer(self, worker: _Worker) -> None:
        with self._lock:
            if self._waiting:
                self._waiting.popleft().set_result(worker)
            else:
                self._idle.append(worker)

    def _replace(self, worker: _Worker) -> None:
        def restart() -> None:
            try:
                worker.failure = None
                worker.reset()
            except Exception as error:
                worker.failure = error
            if self._closed:  # That may have missed the new process.
                worker._session.end("the pool is closed")
            self._offer(worker)

        if not self._closed:
            threading.Thread(target=restart, daemon=True).start()


class Loan:
    """What `PrologPool.borrow` returns."""

    def __init__(self, pool: PrologPool, seconds: float) -> None:
        self._pool, self._seconds = pool, seconds

    def __enter__(self) -> Prolog:
        with contextlib.closing(self._waits()) as waits:
            for promise, seconds in waits:
                wait([promise], seconds)
        return self._handle

    def __exit__(self, *_exception: object) -> None:
        forgotten = False
        try:
            forgotten = self._worker.take_back(self._handle)
        finally:
            (self._pool._offer if forgotten else self._pool._replace)(self._worker)

    async def __aenter__(self) -> AsyncProlog:
        with contextlib.closing(self._waits()) as waits:
            for promise, seconds in waits:
                await asyncio.wait([asyncio.wrap_future(promise)], timeout=seconds)
        self._borrowed = _Borrowed(self)
        return self._borrowed

    async def __aexit__(self, *_exception: object) -> None:
        await self._borrowed.close()

    def _waits(self) -> Generator[tuple[Future[Any], float | None], None, None]:
        """Get a worker. The caller waits for each promise, for so many seconds."""
        pool, deadline = self._pool, time.monotonic() + self._seconds
        while True:
            promise = pool._request()
            try:
                if not promise.done():
                    left = max(0, deadline - time.monotonic())
                    yield promise, None if left > threading.TIMEOUT_MAX else left
                if not promise.done():
                    raise TimeLimitError(
                        f"no worker was free within {self._seconds:g} s"
                    )
            except BaseException:
                pool._withdraw(promise)
                raise
            if not (worker := promise.result()):
                raise PrologError("the pool is closed")
            failure = worker.failure
            if not failure and worker._session.answers():  # It may die while idle.
                self._worker = worker
                self._handle = worker.lend(deadline - time.monotonic())
                return
            pool._replace(worker)
            if failure:
                raise failure


class _Borrowed(AsyncProlog):
    """Closing it gives the worker back."""

    def __init__(self, loan: Loan) -> None:
        super().__init__()
        self._loan, self._prolog = loan, loan._handle

    def _close(self) -> None:
        self._loan.__exit__()


publish("pybridge", [PrologPool])
