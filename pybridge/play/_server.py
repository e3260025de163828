"""Serves the page's files, and passes its questions on to Prolog's workers."""

import asyncio
import contextlib
import inspect
import io
import json
import re
import secrets
import signal
import socket
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from pybridge.core import (
    InputError,
    PybridgeError,
    TimeLimitError,
    checked_integer,
    os_reason,
    printable,
    read_stream,
    to_json,
)
from pybridge.engine import Threads
from pybridge.play._opening import PUZZLES, opened

# A browser keeps a page's work by its port, so the same one is tried first.
USUAL_PORTS = range(8642, 8652)
MOST_BYTES = 16 * 1024 * 1024
SECONDS = 120  # For one question, waiting included.
WORKERS = 4
MOST_WAITING = 32

# Any port, since ssh or an editor may forward another one to ours.
_LOCAL = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?")
_PACKAGE = Path(__file__).parents[1]
_FOLDERS = "core/page", "nurikabe/_page", "play/page"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def listening(port: int | None) -> socket.socket:
    """A socket on the loopback address, at `port` or the first usual one free."""
    for tried in [*USUAL_PORTS, 0] if port is None else [port]:
        try:
            return socket.create_server(("127.0.0.1", tried))
        except OSError as error:
            reason = os_reason(error).partition(" (")[0]
    raise InputError(f"cannot listen on port {tried}: {reason}; try another --port")


def serve(listener: socket.socket, opening: dict[str, Any] | None) -> None:
    """Answer until a signal comes, and then let that signal take its course."""
    signal.raise_signal(asyncio.run(_until_signal(listener, opening)))


async def _until_signal(listener: socket.socket, opening: dict[str, Any] | None) -> int:
    signals: asyncio.Queue[int] = asyncio.Queue()
    loop = asyncio.get_running_loop()
    async with contextlib.AsyncExitStack() as ending:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if (before := signal.getsignal(number)) != signal.SIG_IGN:
                loop.add_signal_handler(number, signals.put_nowait, number)
                ending.callback(signal.signal, number, before)
                ending.callback(loop.remove_signal_handler, number)
        ending.push_async_callback((await started(listener, opening)).cleanup)
        return await signals.get()


async def started(
    listener: socket.socket, opening: dict[str, Any] | None
) -> web.AppRunner:
    """The server, answering. `opening` is what the page opens with."""
    app = _application(opening)
    # When the page drops a request, its handler is cancelled, and so is the work.
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    return runner


def _application(opening: dict[str, Any] | None) -> web.Application:
    """Every route is fixed here, so no request can name a file or a predicate."""
    app = web.Application(middlewares=[_guard], client_max_size=MOST_BYTES + 1)
    desk, start = _Desk(), {"opening": opening, "run": secrets.token_hex(8)}
    pages = {
        "/": ((_PACKAGE / "play/page/index.html").read_bytes(), "text/html"),
        "/api/start": (to_json(start).encode(), "application/json"),
        "/api/alive": (b"{}", "application/json"),
    }
    for folder in _FOLDERS:
        for file in (_PACKAGE / folder).iterdir():
            if file.suffix in _TYPES:
                pages[f"/{folder}/{file.name}"] = file.read_bytes(), _TYPES[file.suffix]
    for path, (body, kind) in pages.items():
        app.router.add_get(path, partial(_send, body, kind))
    app.router.add_post("/api/open", partial(desk.answer, _open))
    for name, module in PUZZLES.items():
        for question in module.QUESTIONS:
            ask = partial(desk.answer, partial(_ask, question, module.from_page))
            app.router.add_post(f"/api/{name}/{question.__name__}", ask)
    return app


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keeps out other sites, also those whose name has been pointed at this machine."""
    host = request.headers.get("Host", "").lower()
    own = f"http://{host}"
    if not _LOCAL.fullmatch(host) or request.headers.get("Origin", own) != own:
        return _refusal(403, "only the page's own address may ask")
    try:
        if (request.content_length or 0) > MOST_BYTES:
            raise web.HTTPRequestEntityTooLarge(MOST_BYTES, MOST_BYTES + 1)
        response = await handler(request)
    except web.HTTPRequestEntityTooLarge:
        return _refusal(413, "that is larger than the limit of 16 MiB")
    except (TimeLimitError, asyncio.TimeoutError):
        return _refusal(504, "time ran out")
    except ConnectionResetError:  # The page dropped the question while sending it.
        return _refusal(400, "the request is incomplete")
    except PybridgeError as error:
        return _refusal(400 if isinstance(error, InputError) else 500, str(error))
    response.headers.update(_HEADERS)
    return response


def _refusal(status: int, why: str) -> web.Response:
    return web.json_response({"error": why}, status=status, headers=_HEADERS)


async def _send(body: bytes, kind: str, _request: web.Request) -> web.Response:
    return web.Response(body=body, content_type=kind, charset="utf-8")


class _Desk:
    """Takes questions, within the limits on time, workers and the queue."""

    def __init__(self) -> None:
        self._threads = Threads(WORKERS)
        self._waiting = 0

    async def answer(
        self, work: Callable[..., object], request: web.Request
    ) -> web.Response:
        async def answered() -> object:
            return await self._threads.run(work, await request.read(), request.query)

        if self._waiting >= MOST_WAITING:
            return _refusal(503, "the server is busy; try again in a moment")
        self._waiting += 1
        try:
            answer = await asyncio.wait_for(answered(), SECONDS)
        finally:
            self._waiting -= 1
        if isinstance(answer, bytes):
            return web.Response(body=answer)
        return web.json_response(answer, dumps=to_json)


def _open(body: bytes, query: Mapping[str, str]) -> object:
    """The body is a file as it was saved. Its name is only a label."""
    name = printable(query.get("name", ""))
    text = read_stream(io.BytesIO(body), name)
    return opened(text, name or None, query.get("kind", ""))


def _ask(
    question: Callable[..., object],
    from_page: Callable[[Any], object],
    body: bytes,
    _query: object,
) -> object:
    """The body has the question's arguments. The puzzle packages check their values."""
    try:
        fields = inspect.signature(question).bind(**json.loads(body)).arguments
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"the request's JSON does not fit: {error}") from None
    if "puzzle" in fields:
        fields["puzzle"] = from_page(fields["puzzle"])
    if "seconds" in fields:
        fields["seconds"] = min(checked_integer(fields["seconds"], "seconds"), SECONDS)
    return question(**fields)
