"""Finds where each grid of a text begins and ends, and what it is called."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from pybridge.core import InputError
from pybridge.nurikabe._forms import fields, table
from pybridge.nurikabe._forms.lines import Line, is_prose, plain, title, without_remark

_BOX_RULE = re.compile(r"[-+=|:~* \u2500-\u257f]*")
_RESULT_NOTE = re.compile(r"no solutions?\.?$|incomplete\b", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[-._`\s]*")
_LIST_NUMBER = re.compile(r"#+ ?\d*|\d+[.):]?")
_MOST_ABOVE = 1000  # Lines in which to look for a title.


@dataclass
class Block:
    """Consecutive rows, and the lines between them and the block before."""

    rows: list[Line]
    above: list[str] = field(default_factory=list)
    below: str = ""

    @property
    def name(self) -> str:
        """The first line of the last paragraph above."""
        name, fresh = "", True
        for text in self.above:
            said = title(text)
            if _RESULT_NOTE.match(said):
                name, fresh = "", True
            elif said and fresh:
                name, fresh = said, False
            elif not text.strip():
                fresh = True
        return name

    @property
    def size(self) -> tuple[int, int] | None:
        """What the first line says, if it can be a size header."""
        first = self.rows[0].text
        return None if "X" in first else table.stated_size(first)


def blocks(text: str, form: str | None) -> list[Block]:
    """The grids of the text, in order."""
    lines = text.split("\n")
    runs = [run for p in _paragraphs(lines) for run in _without_dividers(p, form)]
    if any(len(run) > 1 for run in runs):
        runs = [r for r in runs if len(r) > 1 or not _LIST_NUMBER.fullmatch(r[0].text)]
    found, end = [], 0
    for run in runs:
        above, end = lines[end : run[0].number - 1], run[-1].number
        below = lines[end] if end < len(lines) else ""
        found.append(Block(run, above[-_MOST_ABOVE:], below))
    whole = (block for group in _untitled_groups(found) for block in _rejoined(group))
    # One row without a clue, such as "..." or "```", is punctuation in prose.
    return [
        b for b in whole if b.rows[1:] or not _PUNCTUATION.fullmatch(b.rows[0].text)
    ]


def _paragraphs(lines: list[str]) -> Iterator[list[Line]]:
    """The runs of lines that are neither empty nor words."""
    run: list[Line] = []
    for number, raw in enumerate([*lines, ""], 1):
        if raw and raw[0] != "%" and (text := plain(raw)) and not is_prose(text):
            run.append(Line(number, without_remark(text)))
        elif run:
            yield run
            run = []


def _without_dividers(lines: list[Line], form: str | None) -> Iterator[list[Line]]:
    """Cut at white space and ruled lines, unless they can be rows of this grid."""
    texts = [text for _, text in lines if text.strip() and not _is_rule(text)]
    if any("|" in text for text in texts):
        lines = [line for line in lines if not _is_rule(line.text)]
    content = "\n".join(texts)
    white = ""
    if texts and any(text.isspace() for _, text in lines):
        sample = [text for _, text in lines[:200] if not _is_rule(text)]
        white = fields.keeps_empty_line(sample, fields.Style(form))
    has_dashes, has_backticks = "-" in content, "`" in content.replace("```", "")
    has_blanks = bool(re.search(r"[-._, \t]|\b0", content))

    def divides(line: Line) -> bool:
        text = line.text.strip()
        if not text:
            return not white or white not in line.text
        if text == "```":
            return has_blanks and not has_backticks
        if "-" in text:
            return _is_rule(text) and not has_dashes and bool(texts)
        return _is_rule(text)

    for is_divider, run in groupby(lines, divides):
        if not is_divider:
            yield list(run)


def _is_rule(text: str) -> bool:
    text = text.strip()
    if not _BOX_RULE.fullmatch(text):
        return False
    drawn = re.search(r"---|\+-+\+|\|-+\||==|~~|\*\*\*|[\u2500-\u257f]", text[:400])
    spaced_cells = re.search(r"\| +[-+] +\||[-+] [-+]", text)
    return bool(drawn and not spaced_cells)


def _untitled_groups(found: list[Block]) -> Iterator[list[Block]]:
    """Runs of blocks with nothing but empty lines between them."""
    group: list[Block] = []
    for block in found:
        if group and any(map(str.strip, block.above)):
            yield group
            group = []
        group.append(block)
    if group:
        yield group


def _rejoined(group: list[Block]) -> list[Block]:
    """Put together what empty lines parted: a size and its grid, or spaced rows."""
    if all(len(block.rows) == 1 for block in group) and not _one_row_solutions(group):
        rows = [block.rows[0] for block in group]
        return [Block(rows, group[0].above, group[-1].below)]
    joined = [group[0]]
    for block in group[1:]:
        last = joined[-1]
        if last.size and not block.size and _lacks(last, len(block.rows)):
            last.rows += block.rows
            last.below = block.below
        else:
            joined.append(block)
    return joined


def _lacks(block: Block, more: int) -> bool:
    """Whether a block with a size header is still waiting for that many rows."""
    height = len(block.rows) - 1
    if height == 0:
        return True
    try:
        width = len(fields.split(block.rows[-1:], fields.Style("grid"))[0].cells)
    except InputError:
        return False
    sides = block.size or ()
    return width in sides and height + more <= sum(sides) - width


def _one_row_solutions(group: list[Block]) -> bool:
    texts = [block.rows[0].text.strip() for block in group]
    same_clues = len({text.replace("X", "`") for text in texts}) == 1
    return same_clues and all(re.fullmatch(r"[X`?\d]+", text) for text in texts)
