"""Output files, each written whole or not at all."""

import contextlib
import os
import stat
from pathlib import Path

from pybridge.core._errors import InputError, os_reason

_MARKUP_SUFFIXES = (".svg", ".xml", ".html", ".htm")


def write_whole(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Write a file in full, or leave what was there."""
    data = text.encode("utf-8", errors="replace") if isinstance(text, str) else text
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, never replaced.
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        cause = f"cannot write: {os_reason(error)}"
        raise InputError(cause, source=os.fspath(path)) from None


def check_writable(path: str | os.PathLike[str], *, pdf: bool = False) -> None:
    """Refuse a hopeless output path before long work rather than after it."""
    target = Path(path)
    markup = target.suffix.lower() in _MARKUP_SUFFIXES
    if os.path.isdir(target):
        cause = "it is a folder"
    elif not os.path.isdir(target.parent):
        cause = f"there is no folder {target.parent}"
    elif not os.access(target if os.path.exists(target) else target.parent, os.W_OK):
        cause = "permission denied"
    elif pdf and _holds_other_work(target, b"%PDF-"):
        cause = "it exists, and is no PDF; name another file"
    elif not (pdf or markup) and _holds_other_work(target, b"<"):
        cause = "it exists, and is no picture or report; name another file"
    else:
        return
    raise InputError(f"cannot write: {cause}", source=os.fspath(path))


def _holds_other_work(target: Path, start: bytes) -> bool:
    """Taking --svg for a flag, as in `--svg *.txt`, must not cost a puzzle."""
    if not os.path.isfile(target):
        return False
    with contextlib.suppress(OSError), target.open("rb") as file:
        return file.read(len(start)) not in (b"", start)
    return False


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".pybridge-{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(data)
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
