"""Tells the rows of a grid from the titles and comments around them.

The doubt goes to the row: a title taken for a row is refused with a message,
but a mistyped row taken for a title would silently change the puzzle.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from pybridge.nurikabe._forms.cells import SYMBOLS, is_cell

_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2010\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("│┃║", "|")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
_WORD = re.compile(r"[^\W\d_xX]{2}|[^\W\d_xX]\s*[=:]")
_DATE = re.compile(r"\d{4}([-/.])\d\d\1\d\d|\d\d([-/.])\d\d\2\d{4}")
_REMARK = re.compile(r"(?<=\s)(?:%|//|# (?=[^\W\d_xX]{2}))")
_BANNER = re.compile(r"([-_=*]{2,20}) ?[^-_=*\s][^=*]*[^-_=*\s] ?\1")
_COMPACT_CELLS = re.compile(r"[-._`Xx#+?0-9]+")
_LONGEST_ROW = 4000


class Line(NamedTuple):
    """A line of the input and its number."""

    number: int
    text: str


def numbered(text: str) -> Iterator[Line]:
    return (Line(*pair) for pair in enumerate(text.split("\n"), 1))


def plain(text: str) -> str:
    """Full-width characters, and a word processor's dashes and dots, as ASCII."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)


def without_remark(text: str) -> str:
    """A row without the comment that follows it."""
    found = _REMARK.search(text)
    return text[: found.start()].rstrip(" ") if found else text


def is_comment(text: str) -> bool:
    """Whether the line is a comment. '#' and ';' also start rows."""
    text = text.lstrip().lstrip('"')
    if text.startswith(("%", "//")):
        return True
    return text.startswith(("#", ";")) and is_prose(text)


def is_prose(text: str) -> bool:
    """Whether the line is words for people, as opposed to a row."""
    text = without_remark(text[:_LONGEST_ROW])
    if text.lstrip().startswith(("%", "//")) or re.fullmatch("```[a-z]{2,}", text):
        return True
    if not _WORD.search(text):
        return bool(_DATE.fullmatch(text.strip("#; ")))
    if _BANNER.fullmatch(text.strip()) and " " in text.strip():
        return True
    marked = re.match(r"\s*(#|;{1,4} [^;]*$)", text)
    if not marked and _holds_part_of_a_row(text):
        return False
    tokens = _tokens(re.sub(r"^\s*(#+|;{1,4} (?=[^;]*$))|\d ?x ?\d|\.\.\.$", "", text))
    return not (_is_separated_row(tokens) if tokens[1:] else _is_compact_row(tokens[0]))


def title(text: str) -> str:
    """What a title or comment says, without its markers and padding."""
    text = text.strip().strip(',;\t"').lstrip("%#;/").strip(" \t=*#-")
    if text.startswith(("sep=", "```")):
        return ""
    return text if any(map(str.isalnum, text)) else ""


def _is_compact_row(text: str) -> bool:
    symbols = sum(character in SYMBOLS - {"0"} for character in text)
    return symbols >= 2 and symbols >= sum(map(str.isalpha, text.replace("X", "")))


def _holds_part_of_a_row(text: str) -> bool:
    """Whether a stretch of cells, with blanks side by side, stands among the words."""
    if "://" not in text and re.search(
        r"(?=[-.`0-9]{7})[-.`0-9]{0,4}([-.`])\1\1", text
    ):
        return True
    words = text.split()
    for word in filter(_COMPACT_CELLS.fullmatch, words):
        if len(word) >= 4 and re.search(r"([-._`])\1|0000", word):
            return True
    runs = (" ".join(run) for cells, run in groupby(words, is_cell) if cells)
    return any(run.count(" ") >= 3 and re.search(r"([-._`0]) \1", run) for run in runs)


def _tokens(text: str) -> list[str]:
    if len(re.findall(r"[,;|\t]", text)) < 2:
        return re.split(r"[\s,;|]+", text.strip())
    return [field.strip(' "') for field in re.split(r"[,;|\t]", text.rstrip(",;|\t "))]


def _is_separated_row(tokens: list[str]) -> bool:
    cells = list(map(is_cell, tokens))
    if cells.count(False) > max(1, len(cells) // 4):
        return all(cells[:3])
    symbols = [token for token in tokens if token in SYMBOLS]
    if cells[0] or (tokens[1] == "" and tokens[2:]):
        return bool(symbols)
    # Single dashes also part the words of a title: "Nurikabe - 12 - 2006".
    dashed_title = set(symbols) == {"-"} and "- -" not in " ".join(tokens)
    return len(symbols) >= 2 and not dashed_title
