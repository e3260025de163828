"""The ways to write a Nurikabe puzzle down, and how to tell which a text is in.

Each of grid, lists, records, prolog and puzzlink reads and writes a family of
forms. They share cells, titles and answers.
"""

import json
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pybridge.core import InputError, printable, read_text, to_json
from pybridge.core.entries import (
    Entry,
    all_puzzles,
    limit_lines,
    only_entry,
    read_entries,
)
from pybridge.nurikabe._forms import grid, lists, prolog, puzzlink, records
from pybridge.nurikabe._forms.cells import read_solution as read_solution
from pybridge.nurikabe._puzzle import Puzzle, Solution, as_puzzle


class _Form(NamedTuple):
    """`read` also gets the form that the user named, which settles its doubts."""

    read: Callable[[str, str | None], Iterator[Entry]]
    write: Callable[[Puzzle], str]
    sign: Callable[[str], object] = lambda _text: False


# The first whose sign is in a text reads it. JSON may hold any other form, and a
# pzprv3 file or a program may quote a URL. A grid is whatever is left.
_FORMS = {
    "grid": _Form(grid.read, partial(grid.write, form="grid")),
    "compact": _Form(grid.read, partial(grid.write, form="compact")),
    "csv": _Form(grid.read, partial(grid.write, form="csv")),
    "json": _Form(
        lambda text, _: records.read(text, _read), to_json, records.START.match
    ),
    "pzprv3": _Form(
        puzzlink.read_files, puzzlink.write_file, puzzlink.FILE_START.search
    ),
    "prolog": _Form(prolog.read, prolog.write, prolog.detect),
    "url": _Form(puzzlink.read_urls, puzzlink.write_url, puzzlink.detect_url),
    "lists": _Form(lists.read, lists.write, lists.detect),
}
FORMS = tuple(_FORMS)
FORMS_WITHOUT_MARKS = ("prolog", "url")
# Other programs read the rest, and would stumble over a comment.
_FORMS_WITH_TITLES = ("grid", "compact", "csv", "prolog")


def parse(text: str, *, form: str | None = None) -> Puzzle:
    """The one puzzle in a text: a grid, a puzz.link URL, a ``solve/3`` term...

    The form is detected, unless `form` names it: "grid", "compact", "csv",
    "lists", "json", "prolog", "url" or "pzprv3". Raises InputError, with the
    line and the cause, if the text holds no puzzle, several, or a doubtful one.
    """
    return _only(text, None, form)


def read(path: str | os.PathLike[str], *, form: str | None = None) -> Puzzle:
    """The one puzzle in a file, in any form that `parse` knows."""
    return _only(read_text(path), os.fspath(path), form)


def read_all(path: str | os.PathLike[str], *, form: str | None = None) -> list[Puzzle]:
    """Every puzzle in a file, in order. The first broken one raises InputError."""
    return all_puzzles(entries(read_text(path), os.fspath(path), form=form))


def _only(text: str, source: str | None, form: str | None) -> Puzzle:
    puzzle: Puzzle = only_entry(entries, text, source, form=form).puzzle
    return puzzle


def entries(
    text: str, source: str | None, *, form: str | None = None, most: int | None = None
) -> list[Entry]:
    """Each puzzle of the text with its label, or its error: at least one entry."""
    if form is not None:
        _require_form(form)
    wanted = "Nurikabe puzzle" + (f" in the form {form}" if form else "")
    forms = f"{prolog.SHAPE}, a grid or a puzz.link URL"
    reader = partial(_read_named, form=form)
    return read_entries(text, source, reader, wanted, forms, most)


def to_text(board: Puzzle | Solution, *, form: str = "grid") -> str:
    """The board as text that `parse` reads back, without a final newline.

    `form` is "grid", "compact", "csv", "lists", "json", "prolog", "url" or
    "pzprv3". A Prolog term or a URL leaves out the walls and rooms. Lists, a URL
    or pzprv3 leave out the name.
    """
    _require_form(form)
    puzzle = as_puzzle(board)
    text = _FORMS[form].write(puzzle)
    if form in _FORMS_WITH_TITLES and printable(puzzle.name):
        return f"{title_line(puzzle.name, form)}\n{text}"
    return text


def title_line(name: str, form: str) -> str:
    """The plainest comment that gives this name to the puzzle below it."""
    name = printable(name)
    below = _FORMS[form].write(Puzzle(2, 1, [(1, 1, 1)]))
    for spelling in (name, json.dumps(name, ensure_ascii=False), json.dumps(name)):
        line = f"% {spelling}"
        if form == "csv" and re.search('[,;"]', line):  # It must stay one cell.
            line = '"' + line.replace('"', '""') + '"'
        if [entry.label for entry in entries(f"{line}\n{below}", None)] == [name]:
            break
    return line


def _require_form(form: str) -> None:
    if form not in FORMS:
        raise InputError(f"there is no form {form!r}; choose from {', '.join(FORMS)}")


def _read_named(text: str, form: str | None) -> Iterator[Entry]:
    """Each puzzle of the text, bearing its name."""
    for item in _read(text, form):
        if item.label and item.puzzle:
            puzzle = replace(item.puzzle, name=printable(item.label))
            answer = item.answer and Solution(puzzle, item.answer.walls)
            item = replace(item, puzzle=puzzle, answer=answer)
        yield item


def _read(text: str, form: str | None = None) -> Iterator[Entry]:
    text = _without_wrapping(text)
    chosen = form or next((f for f in FORMS if _FORMS[f].sign(text)), "grid")
    if chosen not in ("json", "lists"):  # Indented JSON has a line for each cell.
        limit_lines(text)
    return _FORMS[chosen].read(text, form)


def _without_wrapping(text: str) -> str:
    """Empty the Markdown fences around code, and the comments around JSON."""
    if re.search(r"^```[a-z]*\n\s*[\[{]|^```(prolog|json|python)$", text, re.MULTILINE):
        text = re.sub(r"(?m)^```[a-z]*$", "", text)
    bare = re.sub(r"(?m)^[ \t]*(//|#|%).*", "", text)
    return bare if re.match(r"\s*\{", bare) else text
