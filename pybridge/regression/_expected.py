"""An .expected file: settings in leading % lines, and then the answer."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pybridge.core import InputError, read_text
from pybridge.regression._model import EXTRA, REQUIRED


@dataclass(frozen=True)
class Expected:
    """The file's settings and answer. `text` has its % lines left empty."""

    source: str
    text: str
    tags: frozenset[str] = frozenset([REQUIRED])
    timeout: float | None = None
    seed: int | None = None
    stagger: str = "even"


def read_expected(path: Path) -> Expected:
    """Read an .expected file."""
    lines = read_text(path).split("\n")
    settings = {}
    for index, line in enumerate(lines):
        if line.strip() and not line.lstrip().startswith("%"):
            break
        lines[index] = ""
        key, colon, value = line.strip("% \t").partition(":")
        key, value = key.strip().lower(), value.strip()
        if colon and key in _SETTINGS:
            convert, wanted = _SETTINGS[key]
            try:
                settings[key] = convert(value)
            except ValueError:
                cause = f"{key} must be {wanted}, not {value!r}"
                raise InputError(cause, source=str(path), line=index + 1) from None
    return Expected(str(path), "\n".join(lines), **settings)


def _tags(value: str) -> frozenset[str]:
    tags = frozenset(re.findall(r"[^\s,;]+", value.lower()))
    return tags if EXTRA in tags else tags | {REQUIRED}


def _seconds(value: str) -> float:
    seconds = float(value.removesuffix("s"))
    if not 0 < seconds < math.inf:
        raise ValueError
    return seconds


def _stagger(value: str) -> str:
    if value.lower() not in ("even", "odd"):
        raise ValueError
    return value.lower()


_SETTINGS: dict[str, tuple[Callable[[str], Any], str]] = {
    "tags": (_tags, "words"),
    "timeout": (_seconds, "a number of seconds above 0"),
    "seed": (int, "a whole number"),
    "stagger": (_stagger, "even or odd"),
}
