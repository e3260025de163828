"""The ways to write a Nurikabe puzzle down, and how to tell which a text is in.

Each of grid, lists, records, prolog and puzzlink reads and writes a family of
forms. They share cells, titles and answers.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from pybridge.core import Found, limit_lines, printable, unless_foreign
from pybridge.nurikabe._forms import grid, lists, prolog, puzzlink, records
from pybridge.nurikabe._puzzle import Solution

# JSON may hold any other form, and a pzprv3 file or a program may quote a URL.
# A grid has no sign of its own, so it is whatever is left.
_SIGNS: dict[str, Callable[[str], object]] = {
    "json": records.START.match,
    "pzprv3": puzzlink.FILE_START.search,
    "prolog": prolog.detect,
    "url": puzzlink.detect_url,
    "lists": lists.detect,
}


def read_named(text: str, form: str | None) -> Iterator[Found]:
    """Each puzzle of the text, bearing its name."""
    for item in _read_any(text, form):
        if item.name and not item.broken:
            puzzle = replace(item.result, name=printable(item.name))
            answer = item.answer and Solution(puzzle, item.answer.walls)
            item = item._replace(result=puzzle, answer=answer)
        yield item


def _read_any(text: str, form: str | None = None) -> Iterator[Found]:
    text = _without_wrapping(text)
    chosen = form or next((name for name, sign in _SIGNS.items() if sign(text)), None)
    if chosen not in ("json", "lists"):  # Indented JSON has a line for each cell.
        limit_lines(text)
    match chosen:
        case "json":
            return records.read(text, _read_any)
        case "pzprv3":
            return puzzlink.read_files(text)
        case "prolog":
            found = prolog.read(text)
        case "url":
            found = puzzlink.read_urls(text, named=bool(form))
        case "lists":
            found = lists.read(text, named=bool(form))
        case _:
            found = grid.read(text, form)
    wanted = f"{prolog.SHAPE}, a grid or a puzz.link URL"
    return found if form else unless_foreign(found, text, wanted)


def _without_wrapping(text: str) -> str:
    """Empty the Markdown fences around code, and the comments around JSON."""
    if re.search(r"^```[a-z]*\n\s*[\[{]|^```(prolog|json|python)$", text, re.MULTILINE):
        text = re.sub(r"(?m)^```[a-z]*$", "", text)
    bare = re.sub(r"(?m)^[ \t]*(//|#|%).*", "", text)
    return bare if re.match(r"\s*\{", bare) else text
