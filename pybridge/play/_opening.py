"""The puzzles of the page, and which of them a text holds."""

import re
from pathlib import PurePath
from typing import Any

from pybridge.core import InputError
from pybridge.core.entries import Entry
from pybridge.play import _hexiom, _nurikabe, _tiles

# Where a text has two readings and no tab decides, the first of these is taken.
PUZZLES = {"tiles": _tiles, "nurikabe": _nurikabe, "hexiom": _hexiom}
MOST_OPENED = 1000


def opened(text: str, source: str | None, tab: str = "") -> dict[str, Any]:
    """The `puzzles` in a text, their `kind`, and `notes` on what was left out.

    If no kind can read the text, the error is that of the kind that it looks like,
    or else that of the `tab`.
    """
    suffix = PurePath(source or "").suffix[1:].lower()
    seeming = suffix if suffix in PUZZLES else _looks_like(text[:10_000])
    errors = {}
    # Almost any digits can be read as a Nurikabe, though not as one with a solution.
    # So the tiles come first, and a mistyped board of theirs is no Nurikabe either.
    for kind in sorted(PUZZLES, key=lambda kind: kind not in ("tiles", suffix, tab)):
        if (kind, seeming) == ("nurikabe", "tiles"):
            continue
        entries = PUZZLES[kind].entries(text, source)
        if not all(entry.error for entry in entries):
            return _listed(kind, entries)
        errors[kind] = entries[0].error
    error = errors.get(seeming or tab) or errors["nurikabe"]
    if seeming in ("", tab):
        raise error
    cause = f"{error.cause} (read as {PUZZLES[seeming].NAME})"
    raise InputError(cause, source=error.source, line=error.line)


def _looks_like(text: str) -> str:
    """The kind that a text was meant to be, even if it has a fault; or ""."""
    text = re.sub(r"(?m)^\s*(%|# ).*", "", text)
    if re.search(r"\bsolver ?\(", text):
        return "hexiom"
    if re.search(r"\bsolve ?\(|nurikabe/|pzprv3|\{", text):
        return "nurikabe"
    lines = (line for line in text.splitlines() if not re.search(r"[^\W\d_]{5}", line))
    rows = [row for line in lines if (row := re.findall(r"[\w.?]+", line))]
    symbols = "".join(cell for row in rows for cell in row)
    digits = set(symbols) & set("123456789")
    if len(symbols) <= 12 and len(digits) >= 5 and max(digits) >= "7":
        return "tiles"
    if _bulges([len(row) for row in rows if len(row) > 1]):
        return "hexiom"
    return "nurikabe" if len(rows) > 2 else ""


def _bulges(widths: list[int]) -> bool:
    """Whether rows are wider in the middle, and not just one row of a rectangle."""
    if len(widths) <= 3:
        return widths[::2] == [2, 2] and widths[1] > 2
    alike = max(map(widths.count, set(widths)))
    return max(widths[0], widths[-1]) < max(widths) and alike < 0.7 * len(widths)


def _listed(kind: str, entries: list[Entry]) -> dict[str, Any]:
    good = [entry for entry in entries if not entry.error]
    notes = [str(e.error or e.note) for e in entries if e.error or e.note]
    if len(good) > MOST_OPENED:
        notes.insert(0, f"only the first {MOST_OPENED:,} puzzles are listed")
    puzzles = [
        {"label": entry.label, "puzzle": PUZZLES[kind].for_page(entry.puzzle)}
        for entry in good[:MOST_OPENED]
    ]
    return {"kind": kind, "puzzles": puzzles, "notes": notes[:5]}
