"""Finds SWI-Prolog and pyswip without loading either."""

import functools
import importlib.util
import os
import re
import shutil
import subprocess
from typing import NamedTuple

from pybridge.core import PrologNotFoundError

_OLDEST_VERSION = 90004
_HOW_TO_INSTALL = (
    "Install SWI-Prolog 9.0.4 or later with `apt install swi-prolog-nox`, "
    "`dnf install pl`, `brew install swi-prolog` or "
    "`conda install -c conda-forge swi-prolog`"
)


class Installation(NamedTuple):
    """The paths that a worker needs."""

    library: str
    home: str
    pyswip_folder: str


def find() -> Installation:
    """The installation of the `swipl` on PATH."""
    if os.name != "posix":
        raise PrologNotFoundError(
            "the bridge needs a POSIX system: on Windows, use WSL"
        )
    swipl = shutil.which("swipl")
    if swipl is None:
        raise PrologNotFoundError(f"there is no swipl on PATH. {_HOW_TO_INSTALL}")
    return _inspect(swipl)


@functools.cache
def _inspect(swipl: str) -> Installation:
    variables = _runtime_variables(swipl)
    version = variables.get("PLVERSION", "")
    library = variables.get("PLLIBSWIPL", "")
    if not version.isdigit():
        problem = "does not run"
    elif int(version) < _OLDEST_VERSION:
        problem = "is too old"
    elif not os.path.exists(library):
        problem = "has no shared library to embed"
    else:
        return Installation(library, variables["PLBASE"], _pyswip_folder())
    raise PrologNotFoundError(f"{swipl} {problem}. {_HOW_TO_INSTALL}")


def _runtime_variables(swipl: str) -> dict[str, str]:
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
    return dict(re.findall(r'^(\w+)="(.*)";$', os.fsdecode(dump), re.MULTILINE))


def _pyswip_folder() -> str:
    spec = importlib.util.find_spec("pyswip")
    if spec is None or spec.origin is None:
        raise PrologNotFoundError("pyswip is missing. Run `pip install pyswip`")
    return os.path.dirname(os.path.dirname(spec.origin))
