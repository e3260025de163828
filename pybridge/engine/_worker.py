"""The worker: a script that embeds SWI-Prolog through pyswip, and lets it serve.

Its arguments are the NAME=VALUE settings of `Process`. The requests are read and
answered by prolog/bridge/server.pl. It imports nothing of pybridge and little
else, which keeps its start quick.
"""

import _locale
import _thread
import contextlib
import ctypes
import os
import resource
import signal
import sys
import time
import types
import zlib

Core = types.ModuleType  # pyswip.core

# pyswip imports these to search for SWI-Prolog, which we have found already, and
# they would take a third of a worker's start.
_UNNEEDED = ("ctypes.util", "glob", "subprocess", "typing")
_CACHES_KEPT = 8


def end_with(parent: int, temporary: str) -> None:
    """End this process, and any that it started, once its parent has ended."""
    signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    while os.getppid() == parent:
        time.sleep(0.1)
    end(temporary)


def end(temporary: str) -> None:
    """Leave neither a folder nor a process behind."""
    if temporary:
        remove(temporary)
    os.killpg(0, signal.SIGKILL)


def remove(folder: str) -> None:
    """Remove a folder with all that is in it, as far as that is possible."""
    import shutil

    shutil.rmtree(folder, ignore_errors=True)


def use_utf8() -> None:
    """Make Prolog read sources and file names as UTF-8, whatever the locale."""
    for name in ("C.UTF-8", "en_US.UTF-8"):
        with contextlib.suppress(Exception):
            _locale.setlocale(_locale.LC_ALL, name)
            os.environ["LC_ALL"] = name
            return


def apply_limits(settings: dict[str, str]) -> None:
    """Let the kernel enforce the resource limits among the settings."""
    # Python ignores this signal, by which a write past RLIMIT_FSIZE ends us.
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    for name, most in {"RLIMIT_CORE": "0", **settings}.items():
        if name.startswith("RLIMIT_"):
            # A lower limit may already hold, and macOS lacks some.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(getattr(resource, name), (int(most), int(most)))


def cache_for(settings: dict[str, str]) -> str:
    """The folder of compiled files for this SWI-Prolog and these very sources."""
    root = settings["cache"]
    paths = [settings["library"]]
    for folder, _, names in os.walk(settings["sources"]):
        paths += [os.path.join(folder, name) for name in names if name.endswith(".pl")]
    try:
        # No copy or edit of a file leaves its ctime as it was.
        stamps = os.fsencode(repr([(p, os.stat(p).st_ctime_ns) for p in sorted(paths)]))
        key = f"{zlib.crc32(stamps):08x}{zlib.adler32(stamps):08x}"
        folder = os.path.join(root, f"{settings['version']}-{key}")
        if root and not os.path.isdir(folder):
            os.makedirs(folder, 0o700, exist_ok=True)
            others = [entry for entry in os.scandir(root) if entry.is_dir()]
            others.sort(key=lambda entry: -entry.stat().st_mtime)
            for stale in others[_CACHES_KEPT:]:
                remove(stale.path)
        if root and os.stat(folder).st_uid == os.getuid():
            return folder
    except OSError:
        pass
    return os.devnull  # Nothing is found in it, and nothing can be written.


def embed_prolog(settings: dict[str, str]) -> Core:
    """Start Prolog, and return pyswip's foreign interface."""
    os.environ.update(LIBSWIPL_PATH=settings["library"], SWI_HOME_DIR=settings["home"])
    # The package's own __init__ would start Prolog with the user's init.pl, and
    # define predicates in `user`. Its core does neither.
    package = sys.modules["pyswip"] = types.ModuleType("pyswip")
    package.__path__ = [settings["pyswip"]]
    blank = types.ModuleType("blank")
    vars(blank).update(Tuple=tuple, find_library=None, Popen=None, PIPE=None)
    sys.modules.update(dict.fromkeys(_UNNEEDED, blank))
    with contextlib.suppress(ImportError):  # A later pyswip may want more of them.
        __import__("pyswip.core")
    for name in _UNNEEDED:
        del sys.modules[name]
    __import__("pyswip.core")
    core = sys.modules["pyswip.core"]

    words = [settings["swipl"], "-q", "--no-tty", "-f", "none"]
    words += [f"--home={settings['home']}"] + ["--no-packs"] * (not settings["packs"])
    arguments = (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words), None)
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(arguments))  # Prolog keeps them.
    core.PL_initialise(len(words), arguments)
    return core


def call(core: Core, module: str, name: str, *atoms: str) -> bool:
    """Call a predicate once. Its arguments go in as terms, never as text to parse."""
    frame = core.PL_open_foreign_frame()
    arguments = core.PL_new_term_refs(len(atoms))
    for index, atom in enumerate(atoms):
        kind = core.PL_ATOM | core.REP_UTF8
        core.PL_put_chars(arguments + index, kind, -1, os.fsencode(atom))
    predicate = core.PL_predicate(name, len(atoms), module)
    flags = core.PL_Q_NODEBUG | core.PL_Q_CATCH_EXCEPTION
    query = core.PL_open_query(None, flags, predicate, arguments)
    succeeded = core.PL_next_solution(query)
    core.PL_close_query(query)
    core.PL_discard_foreign_frame(frame)
    return bool(succeeded)


def main(settings: dict[str, str]) -> None:
    """Run a worker."""
    _thread.start_new_thread(end_with, (int(settings["parent"]), settings["temporary"]))
    pipes = settings["requests"], settings["replies"]
    for descriptor in pipes:
        os.set_inheritable(int(descriptor), False)
    use_utf8()
    core = embed_prolog(settings)
    sources = settings["sources"]
    if not (
        call(core, "system", "use_module", f"{sources}/bridge/cache.pl")
        and call(core, "bridge_cache", "start", sources, cache_for(settings))
        and call(core, "bridge_server", "start", *(f"/dev/fd/{end}" for end in pipes))
    ):
        sys.exit(1)
    apply_limits(settings)
    greeting = "ready"
    while not call(core, "bridge_server", "serve", greeting):
        greeting = "aborted"
    end(settings["temporary"])


if __name__ == "__main__":
    main(dict(word.split("=", 1) for word in sys.argv[1:]))
