"""Doubts about where a grid begins and ends, when words stand right beside it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pybridge.core import InputError
from pybridge.nurikabe._forms import fields
from pybridge.nurikabe._forms.blocks import Block
from pybridge.nurikabe._forms.cells import BACKTICK, BLANKS, WALLS, is_cell, to_puzzle
from pybridge.nurikabe._forms.found import quoted
from pybridge.nurikabe._forms.lines import Line, is_comment, plain, title

_SPREADSHEET_ERROR = re.compile(r'"?#[A-Z/0]+[!?]')
_SIZE = re.compile(r"(?<![\dxX])\d+ ?x ?\d+(?![\dxX])")
_NO_CLUES = BLANKS | WALLS | {BACKTICK, ""}
_LONGEST = 4000


def refuse_doubtful_edges(block: Block, width: int, form: str | None) -> None:
    """Refuse a grid that may have lost a row to a title, or gained one from it."""
    above = block.above[-1] if block.above else ""
    first, last = block.rows[0], block.rows[-1]
    for row, beside in (
        (first, Line(first.number - 1, above)),
        (last, Line(last.number + 1, block.below)),
    ):
        if not title(beside.text):
            continue
        if form is None:
            _refuse_spacer(row, beside.text)
        text = plain(beside.text[:_LONGEST])
        if is_comment(text) and not _SPREADSHEET_ERROR.match(text):
            continue
        if _may_be_row(text, block, width, form):
            raise InputError(
                f"{quoted(text.strip())} may be a title or a row of the board; start "
                "a title with %, and keep words out of a row",
                line=beside.number,
            )


def _refuse_spacer(row: Line, neighbour: str) -> None:
    """A spreadsheet saves the gap beside a title just like a row of blanks."""
    if re.fullmatch(r'[,;\t" ]+', row.text) and neighbour.endswith((",", ";", "\t")):
        raise InputError(
            "this empty row may be a gap beside the title or a row of the board; "
            "remove the title, or if it is a row, name the form (--from csv)",
            line=row.number,
        )


def _may_be_row(text: str, block: Block, width: int, form: str | None) -> bool:
    """Whether the grid would read with the text, less its words, as one more row."""
    for candidate in _without_words(text, block, form):
        if len(candidate) < width - 1:
            continue
        try:
            *rows, extra = fields.split(
                [*block.rows, Line(0, candidate)], fields.Style("grid")
            )
            if len(extra.cells) != width or _NO_CLUES.isdisjoint(extra.cells):
                continue
            to_puzzle([*rows, extra])
        except InputError:
            continue
        return True
    return False


def _without_words(text: str, block: Block, form: str | None) -> Iterator[str]:
    """The rows that the text may be: with words at one end, or in some cells."""
    text = _SIZE.sub("size", text)
    symbols = "".join({*"0123456789?", *"".join(row.text for row in block.rows)})
    start = text[: len(text) - len(text.lstrip(symbols))]
    end = text[len(text.rstrip(symbols)) :]
    for part in (start.strip(" "), end.strip(" ")):
        # A title may be padded with commas, or trail off in dots.
        if not re.fullmatch(r'[ ,;\t"]*|\.+', part):
            yield part
    separator = next((s for s in "|;,\t " if s in symbols), None)
    if form is None and separator:
        cells = [cell.strip(' "') for cell in text.split(separator)]
        words = [cell for cell in cells if not is_cell(cell)]
        if 2 * len(words) <= len(cells) and not any(" " in word for word in words):
            yield separator.join("1" if cell in words else cell for cell in cells)
