"""Picks the reader for a text."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pybridge.core import excess_lines
from pybridge.nurikabe._forms import collection, grid, lists, prolog, pzprv3, url
from pybridge.nurikabe._forms.found import Found

# JSON may hold any other form, and a pzprv3 file or a program may quote a URL.
# A grid has no sign of its own, so it is whatever is left.
_SIGNS = {
    "json": collection.detect,
    "pzprv3": pzprv3.detect,
    "prolog": prolog.detect,
    "url": url.detect,
    "lists": lists.detect,
}


def read_any(text: str, form: str | None) -> Iterator[Found]:
    """Each puzzle of the text, in the form that is named or else detected."""
    text = _without_wrapping(text)
    chosen = form or next((name for name, sign in _SIGNS.items() if sign(text)), None)
    # Indented JSON has a line for each cell.
    if chosen not in ("json", "lists") and (error := excess_lines(text)):
        return iter([Found(1, "", error)])
    match chosen:
        case "json":
            return collection.read(text, _read_entry)
        case "pzprv3":
            return pzprv3.read(text)
        case "prolog":
            return prolog.read(text)
        case "url":
            return url.read(text, named=form is not None)
        case "lists":
            return lists.read(text, named=form is not None)
        case _:
            return grid.read(text, form)


def _without_wrapping(text: str) -> str:
    """Empty the Markdown fences around code, and the comments above JSON."""
    if re.search(r"^```[a-z]*\n\s*[\[{]|^```(prolog|json|python)$", text, re.MULTILINE):
        text = re.sub(r"(?m)^```[a-z]*$", "", text)
    comments = re.match(r"(?:[ \t]*(?:(?://|#|%).*)?\n){1,100}(?=\{)", text)
    return "\n" * comments[0].count("\n") + text[comments.end() :] if comments else text


def _read_entry(text: str) -> Iterator[Found]:
    return read_any(text.replace("\r\n", "\n"), None)
