"""Nested lists, as JSON, Python, NumPy or Prolog writes them.

One small scanner reads all four, and unlike their own parsers it keeps the
line of every row for messages.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pybridge.core import InputError, quoted
from pybridge.core.entries import Entry, Line, announces_answer, attempt
from pybridge.nurikabe._forms import answers, grid
from pybridge.nurikabe._forms.cells import Row, refuse_triples, to_puzzle
from pybridge.nurikabe._forms.titles import is_prose, plain, stated_size, title
from pybridge.nurikabe._puzzle import Puzzle, symbols

NOT_HEXIOM = "this is a Hexiom term, not a Nurikabe; use `pybridge hexiom solve`"

_START = re.compile(
    r"""(?mx) ^[ \t]* (?: (?P<name>\w[\w ]{0,40}) = [ \t]* )? (?: [\w.]{0,20}array\( )?
    (?P<list> [\[(] )
    (?= \s* (?: [\[("'] | \#\ | \w{1,4}\ ?, | [0-9]+\ +[0-9] ) )"""
)
_TOKEN = re.compile(
    r"""(?x) (?P<layout> \s+ | (?:\#|//|%)[^\n]* )
    | "(?P<double>[^"\n]*)" | '(?P<single>[^'\n]*)' | (?P<word>[^\s,\[\]()]+) | ."""
)
# Its grid would pass for a board of 7s and blanks.
_HEXIOM = re.compile(r"\bsolver ?\((?:\s*\d+\s*,){7}")
_LIST = re.compile(r"[\[(] ?[\[(]|^\s*\[[^,]*,[^,]*,")
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_DEEPEST = 3
_MOST_ITEMS = 50_000


class _List(NamedTuple):
    line: int
    items: "list[_List | Line]"


def detect(text: str) -> bool:
    """Whether a line starts a list, other than a size such as (5, 7)."""
    text = plain(text)
    starts = (text[found.start() :][:100] for found in islice(_START.finditer(text), 2))
    sizes = [stated_size(start.partition("\n")[0]) for start in starts]
    return bool(sizes[1:]) or sizes == [None]


def read(text: str, form: str | None = None) -> Iterator[Entry]:
    """Each board: a list of rows, one of a list of boards, or a list on each line."""
    if hexiom := _HEXIOM.search(text):
        raise InputError(NOT_HEXIOM, line=text.count("\n", 0, hexiom.start()) + 1)
    lists = list(_scan(plain(text).translate(_QUOTES)))
    if lists[1:] and all(_depth(outer) == 1 for _, outer in lists):
        name, first = lists[0]
        lists = [(name, _List(first.line, [row for _, row in lists]))]
    yield from answers.without_answers(
        attempt(board[0], name, _puzzle, board, bool(form))
        for name, outer in lists
        for board in (outer.items if _depth(outer) == _DEEPEST else [outer])
    )


def write(puzzle: Puzzle) -> str:
    rows = symbols(puzzle, blank="0", wall="X", room="+")
    values = [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]
    return "[" + ",\n ".join(map(json.dumps, values)) + "]"


def _scan(text: str) -> Iterator[tuple[str, _List]]:
    """Each outermost list, with the title above it."""
    position, line = 0, 1
    for _ in range(_MOST_ITEMS):
        start = _START.search(text, position)
        name = ""
        between = text[position : start and start.start()].split("\n")
        for number, words in enumerate(between, line):
            if is_prose(words) and not _LIST.search(words.partition("#")[0]):
                name = title(words)
            elif words.strip(" \t,;.)#`") and not stated_size(words):
                raise InputError(f"{quoted(words)} is outside the lists", line=number)
        if start is None:
            return
        line += len(between) - 1
        outer, position = _scan_list(text, start.start("list"), line)
        line += text.count("\n", start.start(), position)
        yield start["name"] if announces_answer(start["name"] or "") else name, outer
    raise InputError(f"there are over {_MOST_ITEMS:,} lists", line=line)


def _scan_list(text: str, start: int, line: int) -> tuple[_List, int]:
    unclosed: list[_List] = []
    previous = ""
    for token in _TOKEN.finditer(text, start):
        if token.lastgroup == "layout":
            line += token[0].count("\n")
            continue
        if token.lastgroup:
            unclosed[-1].items.append(Line(line, token[token.lastgroup]))
        elif token[0] in "[(":
            if len(unclosed) == _DEEPEST:
                raise InputError("the lists nest too deeply for a grid", line=line)
            unclosed.append(_List(line, []))
        elif token[0] in "])":
            closed = unclosed.pop()
            if not unclosed:
                return closed, token.end()
            unclosed[-1].items.append(closed)
        elif previous in ("[", "(", ","):
            raise InputError("a value is missing before a comma", line=line)
        if len(unclosed[-1].items) > _MOST_ITEMS:
            raise InputError(f"a list has over {_MOST_ITEMS:,} items", line=line)
        previous = token[0]
    raise InputError("this list is never closed", line=unclosed[-1].line)


def _depth(item: _List | Line) -> int:
    return 1 + max(map(_depth, item.items), default=0) if isinstance(item, _List) else 0


def _puzzle(board: _List | Line, named: bool) -> Puzzle:
    if isinstance(board, Line) or not board.items:
        raise InputError("expected a list of rows")
    texts = [item for item in board.items if isinstance(item, Line)]
    if len(texts) == len(board.items):
        if all(len(line.text) <= 2 for line in texts) and not named:
            raise InputError("a flat list does not say where its rows end; nest them")
        return grid.read_rows(texts)
    rows = list(map(_row, board.items))
    if not named:
        refuse_triples(rows, "lists")
    return to_puzzle(rows)


def _row(item: _List | Line) -> Row:
    if isinstance(item, Line):
        raise InputError(f"expected a row, not {quoted(item.text)}", line=item.number)
    # NumPy prints the float 2 as "2.".
    cells = [cell.text.strip() for cell in item.items if isinstance(cell, Line)]
    return Row(item.line, [re.sub(r"(?<=\d)\.$", "", cell) for cell in cells])
