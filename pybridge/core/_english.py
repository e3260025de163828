"""The pieces of a message."""

import reprlib
from collections.abc import Sequence

_JOINERS = "\u200c\u200d"  # Invisible, but part of Persian and Indic spelling.


def counted(count: int, noun: str) -> str:
    """A number with its noun: "1 case", "2 cases"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Sequence[str], most: int = 3) -> str:
    """The first few words: "a, b, c and 4 more"."""
    first = ", ".join(words[:most])
    return first if len(words) <= most else f"{first} and {len(words) - most} more"


def shown(value: object) -> str:
    """A caller's value, cut short."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an integer of over 4,300 digits.
        return "a huge number"


def one_line(text: str) -> str:
    """Text from a file, without the characters that would steer a terminal."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)


def quoted(text: str) -> str:
    """A piece of the input, short and printable, for a message."""
    return repr(text if len(text) <= 30 else text[:27] + "...")


def printable(name: str) -> str:
    """The name on one short line, without the codes that would steer a terminal."""
    return " ".join(one_line(name[:200]).split())
