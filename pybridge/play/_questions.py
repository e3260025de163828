"""What all puzzles share: opening a text, and taking the fields of a request."""

from pathlib import PurePath
from types import ModuleType
from typing import Any, TypeVar

from pybridge.core import InputError
from pybridge.kinds import KINDS

T = TypeVar("T")

Request = dict[str, Any]

SECONDS = 120  # For one question, waiting included.
MOST_OPENED = 1000


def playable() -> dict[str, ModuleType]:
    """The module of each puzzle that the page has."""
    found = {name: kind.extension("pybridge.play._") for name, kind in KINDS.items()}
    return {name: module for name, module in found.items() if module}


def opened(text: str, source: str | None, likely: str = "") -> dict[str, Any]:
    """The `puzzles` in a text, their `kind`, and `notes` on what was left out.

    The `likely` kind, or that of the file's suffix, is tried first. If no kind can
    read the text, the error is that of the first.
    """
    kinds, errors = playable(), []
    suffix = PurePath(source or "").suffix[1:].lower()
    for name in sorted(kinds, key=lambda name: (name != suffix, name != likely)):
        entries = kinds[name].entries(text, source)
        if good := [entry for entry in entries if not entry.error]:
            notes = [str(e.error or e.note) for e in entries if e.error or e.note]
            if len(good) > MOST_OPENED:
                notes.insert(0, f"only the first {MOST_OPENED:,} puzzles are listed")
            puzzles = [
                {"label": entry.label, "puzzle": kinds[name].for_page(entry.puzzle)}
                for entry in good[:MOST_OPENED]
            ]
            return {"kind": name, "puzzles": puzzles, "notes": notes[:5]}
        errors.append(entries[0].error)
    raise errors[0]


def field(request: Request, name: str, wanted: type[T]) -> T:
    """A field that the request must have."""
    value = request.get(name)
    if not isinstance(value, wanted):
        raise InputError(f"the request needs `{name}`, of type {wanted.__name__}")
    return value
