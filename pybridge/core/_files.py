"""Reads text files within the size limit, and writes files whole or not at all."""

import codecs
import contextlib
import math
import os
import select
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from pybridge.core._errors import InputError, os_reason

MAX_BYTES = 16 * 1024 * 1024

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_MARKUP_SUFFIXES = (".svg", ".xml", ".html", ".htm")


def read_text(path: str | os.PathLike[str]) -> str:
    """The cleaned text of a file."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    source = os.fspath(path)
    try:
        with open(path, "rb") as file:
            return read_stream(file, source)
    except OSError as error:
        raise InputError(os_reason(error), source=source) from None


def read_stream(stream: BinaryIO, source: str) -> str:
    """The cleaned text of a stream, of which no more than the limit is read."""
    return clean(_decode(stream.read(MAX_BYTES + 1), source))


def read_pieces(descriptor: int, source: str) -> Iterator[tuple[str, bool]]:
    """The cleaned text of a pipe in pieces, each saying whether it is the last.

    Whenever the writer pauses, the whole lines so far are a piece: the writer may
    be waiting for an answer to them.
    """
    data = bytearray()
    total = 0
    while chunk := os.read(descriptor, 1 << 16):
        data += chunk
        total += len(chunk)
        _check_size(total, source)
        paused = not select.select([descriptor], [], [], 0)[0]
        # UTF-16, with its zero bytes, cannot be cut after a newline byte.
        if paused and b"\n" in data and b"\0" not in data:
            lines, _, data = data.rpartition(b"\n")
            yield clean(_decode(bytes(lines) + b"\n", source)), False
    yield clean(_decode(bytes(data), source)), True


def clean(text: str) -> str:
    """Text without a byte-order mark or DOS end mark, with LF line ends."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    _check_size(len(text), None)
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    # CR CR LF is what Python's csv module writes on Windows by default.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    _check_size(len(data), source)
    if data[:2].count(0) == 1:  # UTF-16 that lacks its byte-order mark.
        data = (codecs.BOM_UTF16_LE if data[0] else codecs.BOM_UTF16_BE) + data
    # A grid is no language, and the library's guesses about it are wrong. With
    # nothing to judge, it takes the first encoding that fits.
    match = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS
    ).best()
    if match is None or "\0" in str(match):
        cause = "not a text file; save it as plain text or CSV, in UTF-8"
        raise InputError(cause, source=source)
    return str(match)


def _check_size(size: int, source: str | None) -> None:
    if size > MAX_BYTES:
        raise InputError("larger than the limit of 16 MiB", source=source)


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
