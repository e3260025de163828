"""Finds SWI-Prolog and pyswip without loading either."""

import contextlib
import functools
import importlib.util
import os
import re
import subprocess
from collections.abc import Mapping

from pybridge.core import PrologNotFoundError

_OLDEST_VERSION = 90004
_HOW_TO_INSTALL = (
    "Install SWI-Prolog 9.0.4 or later with `apt install swi-prolog-nox`, "
    "`dnf install pl`, `brew install swi-prolog` or "
    "`conda install -c conda-forge swi-prolog`"
)


def cache_folder() -> str:
    """Where workers keep compiled Prolog. It may be deleted at any time."""
    root = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(root, "pybridge") if os.path.isabs(root) else ""


def installation() -> Mapping[str, object]:
    """Where the `swipl` on PATH and pyswip are, found without loading either."""
    if os.name != "posix":
        raise PrologNotFoundError(
            "the bridge needs a POSIX system: on Windows, use WSL"
        )
    for folder in os.get_exec_path():
        swipl = os.path.abspath(os.path.join(folder, "swipl"))
        if os.path.isfile(swipl) and os.access(swipl, os.X_OK):
            return _inspect(swipl)
    raise PrologNotFoundError(f"there is no swipl on PATH. {_HOW_TO_INSTALL}")


@functools.cache
def _inspect(swipl: str) -> Mapping[str, object]:
    variables = _runtime_variables(swipl)
    version = variables.get("PLVERSION", "")
    library = variables.get("PLLIBSWIPL", "")
    if not version.isdigit():
        problem = "does not run"
    elif int(version) < _OLDEST_VERSION:
        problem = "is too old"
    elif not os.path.exists(library):
        problem = "has no shared library to embed"
    elif (spec := importlib.util.find_spec("pyswip")) is None or not spec.origin:
        raise PrologNotFoundError("pyswip is missing. Run `pip install pyswip`")
    else:
        return {
            "swipl": swipl,
            "version": version,
            "library": library,
            "home": variables["PLBASE"],
            "pyswip": os.path.dirname(spec.origin),
        }
    raise PrologNotFoundError(f"{swipl} {problem}. {_HOW_TO_INSTALL}")


def _runtime_variables(swipl: str) -> dict[str, str]:
    """What swipl says of itself. Asking takes as long as a start, so it is noted."""
    note = None
    with contextlib.suppress(OSError):
        if note := _note_of(swipl):
            with open(note, "rb") as file:
                noted = _parsed(file.read())
            ours = os.stat(note).st_uid == os.getuid()
            paths = [noted.get(name, "") for name in ("PLBASE", "PLLIBSWIPL")]
            if ours and "PLVERSION" in noted and all(map(os.path.exists, paths)):
                return noted
    try:
        dump = subprocess.run(
            [swipl, "--dump-runtime-variables"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            # In the C locale, swipl aborts at a non-ASCII folder or variable.
            cwd="/",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
            timeout=30,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return {}
    if note:
        with contextlib.suppress(OSError):
            os.makedirs(cache_folder(), 0o700, exist_ok=True)
            with open(note, "wb") as copy:
                copy.write(dump)
    return _parsed(dump)


def _note_of(swipl: str) -> str | None:
    """None if the answer may change while the file does not, as a script's may."""
    with open(swipl, "rb") as file:
        steady = file.read(2) != b"#!" and not {"SWI_HOME_DIR", "SWIPL"} & {*os.environ}
    if not (steady and cache_folder()):
        return None
    facts = os.stat(swipl)
    return os.path.join(cache_folder(), f"swipl-{facts.st_ino}-{facts.st_ctime_ns}")


def _parsed(dump: bytes) -> dict[str, str]:
    return dict(re.findall(r'^(\w+)="(.*)";$', os.fsdecode(dump), re.MULTILINE))
