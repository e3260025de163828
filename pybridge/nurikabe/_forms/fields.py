"""Cuts the lines of one grid into cells."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from pybridge.core import InputError
from pybridge.nurikabe._forms.cells import BACKTICK, BLANKS, WALLS, Row, is_cell
from pybridge.nurikabe._forms.lines import Line


class Style(NamedTuple):
    """How the user, or a size header, settles what detection would doubt."""

    form: str | None = None
    size: tuple[int, int] | None = None

    @property
    def settled(self) -> bool:
        return self.form is not None or self.size is not None


def split(lines: Sequence[Line], style: Style) -> list[Row]:
    """The cells of each line."""
    lines = _unframed(lines)
    if pasted := _from_terminal(lines):
        return pasted
    texts = [line.text for line in lines]
    if style.form != "compact" and (separator := _separator(texts)):
        return _without_margins([Row(n, _fields(n, t, separator)) for n, t in lines])
    if spaces_are_blanks(texts, style):
        return _split_at_characters(lines, style)
    words = [Row(number, text.split()) for number, text in lines]
    spaced = sum(len(row.cells) > 1 for row in words)
    if style.form == "csv" or (style.form != "compact" and 2 * spaced >= len(words)):
        return words
    return _split_compact([Line(n, text.strip()) for n, text in lines], style)


def keeps_empty_line(texts: Sequence[str], style: Style) -> str:
    """The white space, if any, of which a whole row of this grid may consist."""
    separator = _separator(texts)
    if separator:
        return "\t" if separator == "\t" else ""
    return " " if spaces_are_blanks(texts, style) else ""


def spaces_are_blanks(texts: Sequence[str], style: Style) -> bool:
    """Whether the grid has spaces and nothing else that could be its blank."""
    whole = "\n".join(texts)
    if " " not in whole or re.search(r"[^\d?Xx#■ \n]|\b0", whole):
        return False
    if style.form == "compact":
        return True
    if len({len(text.split()) for text in texts}) > 1:
        # A spaced board of clues and walls alone has no runs such as "XX".
        return True
    starts = {tuple(m.start() for m in re.finditer(r"\S+", text)) for text in texts}
    ends = {tuple(m.end() for m in re.finditer(r"\S+", text)) for text in texts}
    if len(starts) > 1 and len(ends) > 1:
        return True
    if style.size:
        return sorted(style.size) != sorted((len(texts), len(texts[0].split())))
    return not (style.form or WALLS.intersection(whole))


def _unframed(lines: Sequence[Line]) -> Sequence[Line]:
    if all(re.fullmatch(r"\s*\|.*\|\s*", text) for _, text in lines):
        return [Line(number, text.strip()[1:-1]) for number, text in lines]
    return lines


def _from_terminal(lines: Sequence[Line]) -> list[Row] | None:
    """The cells of a board copied from our own picture on a terminal."""
    if not any("██" in text for _, text in lines):
        return None
    # Cells are right-aligned, and a selection often misses the first space.
    texts = [text.rstrip() for _, text in lines]
    length = max(map(len, texts))
    for width in (2, 3, 4):
        meanings = {"█" * width: "X", "·".rjust(width): "+"}
        rows = []
        for (number, _), text in zip(lines, texts, strict=True):
            pieces = re.findall(f".{{1,{width}}}", text.rjust(length))
            rows.append(Row(number, [meanings.get(p, p.lstrip()) for p in pieces]))
        if all(cell and is_cell(cell) for row in rows for cell in row.cells):
            return rows
    return None


def _separator(texts: Sequence[str]) -> str | None:
    whole = "\n".join(texts)
    for separator in "|;,":
        if 2 * sum(separator in text for text in texts) >= len(texts):
            return separator
    if "\t" not in whole:
        return None
    # Tabs may also indent or pad a grid whose cells are separated otherwise.
    fields = [field.strip(' "') for field in re.split(r"[\t\n]", whole)]
    if any("\t" in text.strip() for text in texts):
        return None if any(" " in field for field in fields) else "\t"
    compact = any(len(field) > 2 and "0" in field for field in fields)
    return "\t" if all(map(is_cell, fields)) and not compact else None


def _fields(number: int, text: str, separator: str) -> list[str]:
    reader = csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [field.strip() for field in next(reader)]
    except csv.Error as error:
        raise InputError(f"the row is not valid CSV: {error}", line=number) from None


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drop the empty fields around a grid that spells out its own blanks."""
    if not any(
        cell in BLANKS or cell == BACKTICK for row in rows for cell in row.cells
    ):
        return rows
    filled = [
        (y, x) for y, row in enumerate(rows) for x, c in enumerate(row.cells) if c
    ]
    left, right = min(x for _, x in filled), max(x for _, x in filled)
    top, bottom = filled[0][0], filled[-1][0]
    if len(filled) < (right - left + 1) * (bottom - top + 1):
        return rows
    return [
        Row(line, cells[left : right + 1]) for line, cells in rows[top : bottom + 1]
    ]


def _split_compact(lines: Sequence[Line], style: Style) -> list[Row]:
    whole = "".join(text for _, text in lines)
    one_column = style.size is not None and sorted(style.size) == [1, len(lines)]
    if (one_column and len(lines) > 1) or (one_column and is_cell(whole)):
        return [Row(number, [text]) for number, text in lines]
    if re.fullmatch(r"[0-9?]+", whole) and len(whole) > len(lines):
        if "0" in whole:
            return [Row(number, list(text)) for number, text in lines]
        if not style.settled:
            raise InputError(
                "the digits may be one clue or several; put spaces between the "
                "cells, or the size (such as 3x2) on the line above",
                line=lines[0].number,
            )
    # Clues never touch, so a run of digits is one clue.
    return [Row(n, re.findall(r"[1-9][0-9]*|.", text)) for n, text in lines]


def _split_at_characters(lines: Sequence[Line], style: Style) -> list[Row]:
    rows = [Row(n, re.findall(r"[0-9]+|.", t.replace(" ", "."))) for n, t in lines]
    width = len(rows[0].cells)
    for line, cells in rows:
        if len(cells) != width:
            raise InputError(
                "spaces seem to stand for blanks, but the rows differ in length; "
                "write each blank as '.'",
                line=line,
            )
    columns = [{x for x, cell in enumerate(row.cells) if cell != "."} for row in rows]
    aligned = all(used == columns[0] for used in columns)
    alternate = len({x % 2 for used in columns for x in used}) == 1
    padded = alternate and width >= max(7, 2 * len(rows) - 1)
    if (aligned or padded) and not style.settled:
        raise InputError(
            "the spaces may be blanks or may separate the cells; write each blank "
            "as '.', or if they are blanks, name the form (--from compact)",
            line=rows[0].line,
        )
    return rows
