"""The worker: a script that embeds SWI-Prolog through pyswip and answers queries.

It reads one request a line and writes one reply a line, on private descriptors:

    ask JSON    start a query and give its first reply
    next        give the query's next reply
    close       end the query; the reply is an empty line

It imports nothing of pybridge, which keeps its start quick.
"""

import contextlib
import ctypes
import json
import locale
import os
import resource
import signal
import sys
import threading
import time
from typing import Any

# From SWI-Prolog.h. pyswip's CVT_STRING has the value of older versions.
_ANY_TEXT = 0x07
_ABORTED = b'["error","Prolog aborted the query"]'


class Query:
    """An open call of a predicate whose first argument is a string.

    The text goes in as a term through pyswip's foreign interface, so it is never
    parsed as part of a goal. Each answer is the text of the last argument.
    """

    def __init__(self, core: Any, predicate: Any, text: bytes) -> None:
        self._core = core
        self._frame = core.PL_open_foreign_frame()
        self._arguments = core.PL_new_term_refs(2)
        with core.PL_STRINGS_MARK():
            core.PL_put_chars(self._arguments, core.PL_STRING | core.REP_UTF8, -1, text)
        flags = core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION
        self._query = core.PL_open_query(None, flags, predicate, self._arguments)

    def answer(self) -> bytes | None:
        """The next answer, or None if the call fails or raises."""
        core = self._core
        if not core.PL_next_solution(self._query):
            return None
        text = ctypes.c_char_p()
        flags = _ANY_TEXT | core.REP_UTF8
        # Without the mark, Prolog would keep the buffer of every answer.
        with core.PL_STRINGS_MARK():
            core.PL_get_chars(self._arguments + 1, ctypes.byref(text), flags)
            return text.value or b""

    def close(self) -> None:
        """End the call and free its terms."""
        self._core.PL_close_query(self._query)
        self._core.PL_discard_foreign_frame(self._frame)


def end_with(parent: int) -> None:
    """End this process, and any that it started, once its parent has ended."""
    while os.getppid() == parent:
        time.sleep(0.1)
    os.killpg(0, signal.SIGKILL)


def use_utf8() -> None:
    """Make Prolog read sources and file names as UTF-8, whatever the locale."""
    for name in ("C.UTF-8", "en_US.UTF-8"):
        with contextlib.suppress(locale.Error):
            locale.setlocale(locale.LC_ALL, name)
            os.environ["LC_ALL"] = name
            return


def apply_limits(limits: dict[str, int]) -> None:
    """Let the kernel enforce resource limits, named as in `resource`."""
    # Python ignores this signal, by which a write past RLIMIT_FSIZE ends us.
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    for name, most in {"RLIMIT_CORE": 0, **limits}.items():
        # A lower limit may already hold, and macOS lacks some.
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(getattr(resource, name), (most, most))


def embed_prolog(library: str, home: str, pyswip_folder: str) -> Any:
    """Start Prolog, and return pyswip's foreign interface."""
    os.environ.update(LIBSWIPL_PATH=library, SWI_HOME_DIR=home)
    # Initialising before pyswip does keeps the user's init.pl and packs out.
    words = ["swipl", "-q", "--nosignals", "--no-packs", "-f", "none", f"--home={home}"]
    arguments = (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words), None)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(arguments))  # Prolog keeps them.
    ctypes.CDLL(library, ctypes.RTLD_GLOBAL).PL_initialise(len(words), arguments)
    sys.path.append(pyswip_folder)
    from pyswip import core

    return core


def load_server(core: Any, path: str) -> Any:
    """Load prolog/bridge/server.pl, and return its predicate."""
    from pyswip import Prolog

    loader = "(pybridge_load(Path, done) :- use_module(Path, []))"
    Prolog.assertz(loader, catcherrors=True)
    query = Query(core, core.PL_predicate("pybridge_load", 2, None), os.fsencode(path))
    if query.answer() is None:
        raise RuntimeError(f"cannot load {path}")
    query.close()
    return core.PL_predicate("reply", 2, "bridge_server")


def serve(core: Any, server: Any, requests: int, replies: int) -> None:
    """Answer requests until there are no more."""
    query = None
    with open(requests, "rb") as incoming, open(replies, "wb") as outgoing:
        for line in incoming:
            verb, _, text = line.rstrip(b"\n").partition(b" ")
            if query and verb != b"next":
                query.close()
                query = None
            if verb == b"ask":
                query = Query(core, server, text)
            reply = (query.answer() or _ABORTED) if query else b""
            outgoing.write(reply + b"\n")
            outgoing.flush()


def main(settings: dict[str, Any]) -> None:
    """Run a worker with the settings that `Worker` gives it."""
    threading.Thread(target=end_with, args=[settings["parent"]], daemon=True).start()
    for descriptor in settings["pipes"]:
        os.set_inheritable(descriptor, False)
    use_utf8()
    core = embed_prolog(*settings["installation"])
    server = load_server(core, settings["server"])
    apply_limits(settings["limits"])
    serve(core, server, *settings["pipes"])
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main(json.loads(sys.argv[1]))
