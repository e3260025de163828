"""Installs conda-forge's build of SWI-Prolog for this user.

It is unpacked in a temporary folder, and one rename puts it in its place. So
whatever stops an install, the bridge finds a whole SWI-Prolog or none.
"""

import contextlib
import importlib.util
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from pybridge.core import PrologNotFoundError, os_reason
from pybridge.engine._installation import (
    OLDEST_VERSION,
    check_system,
    installation,
    installed_folder,
)

_WANTED = "swi-prolog >={}.{}.{}".format(*OLDEST_VERSION)
_UNFINISHED = "unfinished-"
_SCRIPT = Path(__file__).with_name("_download.py")

Report = Callable[[int, int], None]


def install(*, channel: str = "conda-forge", progress: Report | None = None) -> Path:
    """Install SWI-Prolog in the user's data folder, and return the path of its swipl.

    An earlier install is kept if it works. `channel` is a conda channel: its name,
    or the URL or folder of a mirror. `progress` is called with the number of
    packages that have arrived and the number of all. A failure raises
    PrologNotFoundError.
    """
    check_system()
    if not installed_folder():
        raise PrologNotFoundError("there is no home folder: set XDG_DATA_HOME")
    folder = Path(installed_folder())
    swipl = folder / "bin" / "swipl"
    try:
        with _only_installer(folder.parent):
            if not _works(swipl):
                _replace(folder, channel, progress)
    except OSError as error:
        raise PrologNotFoundError(
            f"cannot install SWI-Prolog in {folder}: {os_reason(error)}"
        ) from None
    installation(swipl)  # Raises if this system cannot run the build.
    return swipl


def _works(swipl: Path) -> bool:
    with contextlib.suppress(PrologNotFoundError):
        return bool(installation(swipl))
    return False


@contextlib.contextmanager
def _only_installer(parent: Path) -> Iterator[None]:
    """Wait for any other install, and clear away what a killed one has left."""
    import fcntl  # Not at the top: Windows lacks it, and must get its message.

    parent.mkdir(parents=True, exist_ok=True)
    with open(parent / "install.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        for left in parent.glob(f"{_UNFINISHED}*"):
            shutil.rmtree(left, ignore_errors=True)
        yield


def _replace(folder: Path, channel: str, progress: Report | None) -> None:
    if importlib.util.find_spec("rattler") is None:
        raise PrologNotFoundError(
            "installing SWI-Prolog needs py-rattler: "
            "run `pip install 'prolog-puzzles[install]'`"
        )
    with tempfile.TemporaryDirectory(prefix=_UNFINISHED, dir=folder.parent) as name:
        scratch = Path(name)
        _download(channel, scratch, folder, progress)
        with contextlib.suppress(FileNotFoundError):
            folder.rename(scratch / "broken")
        (scratch / "new").rename(folder)


def _download(
    channel: str, scratch: Path, folder: Path, progress: Report | None
) -> None:
    with open(scratch / "errors", "w+", errors="replace") as errors:
        download = subprocess.Popen(
            [sys.executable, _SCRIPT, channel, _WANTED, scratch, folder],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
        )
        try:
            for line in download.stdout or ():
                if progress:
                    progress(*map(int, line.split()))
            download.wait()
        finally:
            download.kill()
            download.communicate()
        if download.returncode:
            errors.seek(0)
            reason = " ".join(errors.read().split()) or "the download was stopped"
            raise PrologNotFoundError(
                f"cannot install SWI-Prolog from {channel}: {reason}"
            )
