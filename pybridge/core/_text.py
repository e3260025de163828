"""Text from files: encodings, line ends and the size limit."""

import codecs
import os
import select
from collections.abc import Iterator
from typing import BinaryIO

from pybridge.core._errors import InputError, os_reason

MAX_BYTES = 16 * 1024 * 1024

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
        raise InputError(os_reason(error), source=source) from None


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
