"""The bridge for asyncio: calls wait in threads, and cancelling stops their goals."""

import asyncio
import contextlib
import contextvars
import functools
import inspect
import os
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from pybridge.core import PrologError, checked_integer, publish
from pybridge.engine._answers import Answer, Goal
from pybridge.engine._predicates import Predicate
from pybridge.engine._process import CHECK_INTERVAL, cancelled_by, check_cancelled
from pybridge.engine._prolog import F, Path, Prolog, existing

if TYPE_CHECKING:
    from typing_extensions import Self

P = ParamSpec("P")
T = TypeVar("T")

_called_by: contextvars.ContextVar[object] = contextvars.ContextVar("by", default=None)


class Threads:
    """Runs functions that call Prolog, at most `jobs` at once. The rest queue.

    As each uses one worker at a time, that also bounds the busy workers.
    """

    def __init__(self, jobs: int) -> None:
        self._executor = ThreadPoolExecutor(
            checked_integer(jobs, "jobs", 1), "pybridge"
        )

    async def run(self, function: Callable[..., T], /, *args: Any, **named: Any) -> T:
        """The function's result. If cancelled, it stops before this returns."""
        cancelled = threading.Event()

        def work() -> T:
            with cancelled_by(cancelled):
                return function(*args, **named)

        future = self._executor.submit(contextvars.copy_context().run, work)
        waiting = asyncio.wrap_future(future)
        try:
            return await asyncio.shield(waiting)
        except asyncio.CancelledError:
            cancelled.set()
            if not (future.cancel() or waiting.done()):
                # Nobody wants its error, which asyncio would otherwise log.
                waiting.add_done_callback(lambda done: done.exception())
                await asyncio.wait([waiting])
            raise

    async def finish(self, function: Callable[[], object]) -> None:
        """Run a last function, even if cancelled meanwhile, and let the threads end."""
        future = self._executor.submit(function)
        self.close()
        await asyncio.shield(asyncio.wrap_future(future))

    def close(self) -> None:
        """Let the threads end, once they have done what is queued."""
        self._executor.shutdown(wait=False)


def _awaitable(
    method: Callable[Concatenate[Prolog, P], T],
) -> Callable[Concatenate["AsyncProlog", P], Coroutine[Any, Any, T]]:
    @functools.wraps(method, ("__name__", "__doc__"))
    async def awaited(self: "AsyncProlog", /, *args: P.args, **named: P.kwargs) -> T:
        return await self._run(lambda prolog: method(prolog, *args, **named))

    return awaited


class AsyncProlog:
    """`Prolog` for asyncio. Cancelling a call stops its goal, and keeps the database.

    The process starts at `async with`, or at the first call.
    """

    consult = _awaitable(Prolog.consult)
    load = _awaitable(Prolog.load)
    facts = _awaitable(Prolog.facts)
    once = _awaitable(Prolog.once)
    all = _awaitable(Prolog.all)
    output = _awaitable(Prolog.output)
    explain = _awaitable(Prolog.explain)
    reset = _awaitable(Prolog.reset)

    def __init__(
        self, *files: Path, confined: bool = False, swipl: Path | None = None
    ) -> None:
        self._new = functools.partial(
            Prolog, *map(existing, files), confined=confined, swipl=swipl
        )
        self._owner = os.getpid()
        self._threads = Threads(1)
        self._prolog: Prolog | None = None
        self._closed = threading.Event()

    async def __aenter__(self) -> "Self":
        await self._run(lambda _: None)
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await self.close()

    async def query(
        self,
        goal: Goal,
        /,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        **inputs: Any,
    ) -> AsyncGenerator[Answer, None]:
        """As `Prolog.query`, for `async for`."""
        answers = await self._run(
            lambda p: p.query(goal, limit=limit, timeout=timeout, **inputs)
        )
        try:
            while (
                answer := await self._run(lambda _: next(answers, None))
            ) is not None:
                yield answer
        finally:
            ended = inspect.getgeneratorstate(answers) == inspect.GEN_CLOSED
            if not (ended or self._closed.is_set()):
                await self._threads.run(answers.close)

    async def register(
        self,
        function: F,
        name: str | None = None,
        *,
        inputs: int | None = None,
        outputs: int = 1,
    ) -> F:
        """As `Prolog.register`. The function may also be `async def`."""
        known = Predicate(function, name, inputs, outputs)
        blocking = functools.partial(
            self._call_back, asyncio.get_running_loop(), function
        )
        await self._run(
            lambda p: p.register(
                blocking, known.name, inputs=known.inputs, outputs=outputs
            )
        )
        return function

    async def close(self) -> None:
        """As `Prolog.close`."""
        if not self._closed.is_set():
            self._closed.set()
            await self._threads.finish(self._close)

    def _close(self) -> None:
        if self._prolog:
            self._prolog.close()

    async def _run(self, action: Callable[[Prolog], T]) -> T:
        if _called_by.get() is self:
            raise PrologError("a registered function cannot await its own AsyncProlog")
        self._check_open()

        def work() -> T:
            self._check_open()
            with cancelled_by(self._closed):
                self._prolog = self._prolog or self._new()
                return action(self._prolog)

        return await self._threads.run(work)

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise PrologError("this Prolog is closed")
        if os.getpid() != self._owner:
            raise PrologError("this Prolog belongs to the parent process")

    def _call_back(
        self, loop: asyncio.AbstractEventLoop, function: Callable[..., Any], *args: Any
    ) -> Any:
        """Call a registered function from the thread, as if it were synchronous."""
        result = function(*args)
        if inspect.isasyncgen(result):
            return self._values(loop, result)
        return self._awaited(loop, result) if inspect.isawaitable(result) else result

    def _values(
        self, loop: asyncio.AbstractEventLoop, values: AsyncGenerator[Any, Any]
    ) -> Generator[Any, None, None]:
        try:
            with contextlib.suppress(StopAsyncIteration):
                while True:
                    yield self._awaited(loop, anext(values))
        finally:
            if not loop.is_closed():
                asyncio.run_coroutine_threadsafe(values.aclose(), loop)

    def _awaited(self, loop: asyncio.AbstractEventLoop, result: Awaitable[T]) -> T:
        async def on_loop() -> T:
            _called_by.set(self)
            return await result

        future = asyncio.run_coroutine_threadsafe(on_loop(), loop)
        try:
            while not wait([future], CHECK_INTERVAL).done:
                check_cancelled()
            return future.result()
        finally:
            future.cancel()


publish("pybridge", [AsyncProlog])
