"""Text in and out of files: encodings, line ends and the size limit."""

import codecs
import contextlib
import os
import select
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from pybridge._errors import InputError

MAX_BYTES = 16 * 1024 * 1024
_MARKUP_SUFFIXES = (".svg", ".xml", ".html", ".htm")

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_text(path: str | os.PathLike[str]) -> str:
    """The cleaned text of a file."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    source = os.fspath(path)
    try:
        with open(path, "rb") as file:
            return read_stream(file, source)
    except OSError as error:
        raise InputError(describe(error), source=source) from None


def read_stream(stream: BinaryIO, source: str) -> str:
    """The cleaned text of a stream, of which no more than the limit is read."""
    return decode(stream.read(MAX_BYTES + 1), source)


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
        if select.select([descriptor], [], [], 0)[0] or b"\n" not in data:
            continue
        # In UTF-16 that byte does not end a line, so such text is read to its end.
        if _announced_encoding(bytes(data[:200])) in (None, "utf-8"):
            lines, _, data = data.rpartition(b"\n")
            yield decode(bytes(lines) + b"\n", source), False
    yield decode(bytes(data), source), True


def decode(data: bytes, source: str | None = None) -> str:
    """The cleaned text of bytes in any encoding that editors commonly save."""
    _check_size(len(data), source)
    encoding = _announced_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"not valid {encoding.upper()}", source=source) from None
        # What Windows saves as "ANSI". Only titles and comments can differ.
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError("not a text file", source=source)
    return clean(text)


def clean(text: str) -> str:
    """Text without a byte-order mark or DOS end mark, with LF line ends."""
    if not isinstance(text, str):
        raise InputError(f"expected text, not {type(text).__name__}")
    _check_size(len(text), None)
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    # CR CR LF is what Python's csv module writes on Windows by default.
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Write a file in full, or leave what was there."""
    data = text.encode("utf-8", errors="replace")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A device or a pipe must be written to, never replaced.
            Path(path).write_bytes(data)
        else:
            _replace(Path(path).resolve(), data)
    except OSError as error:
        cause = f"cannot write: {describe(error)}"
        raise InputError(cause, source=os.fspath(path)) from None


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a hopeless output path before long work rather than after it."""
    target = Path(path)
    if os.path.isdir(target):
        cause = "it is a folder"
    elif not os.path.isdir(target.parent):
        cause = f"there is no folder {target.parent}"
    elif not os.access(target if os.path.exists(target) else target.parent, os.W_OK):
        cause = "permission denied"
    elif _holds_other_work(target):
        cause = "it exists, and is no picture or report; name another file"
    else:
        return
    raise InputError(f"cannot write: {cause}", source=os.fspath(path))


def describe(error: OSError) -> str:
    """The system's reason alone, to follow a file's name."""
    return (error.strerror or str(error)).lower()


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 case", "2 cases"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _holds_other_work(target: Path) -> bool:
    """Taking --svg for a flag, as in `--svg *.txt`, must not cost a puzzle."""
    if target.suffix.lower() in _MARKUP_SUFFIXES or not os.path.isfile(target):
        return False
    with contextlib.suppress(OSError), target.open("rb") as file:
        return file.read(1) not in (b"", b"<")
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


def _check_size(size: int, source: str | None) -> None:
    if size > MAX_BYTES:
        raise InputError("larger than the limit of 16 MiB", source=source)


def _announced_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero byte of each ASCII character.
    head = data[:200]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 3 > 4 * min(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
