"""JSON objects: a record of one puzzle, a collection of them, or our own output."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from pybridge.core import InputError, quoted
from pybridge.core.entries import Entry, announces_answer, refusal
from pybridge.nurikabe._forms import answers, grid, lists, puzzlink
from pybridge.nurikabe._forms.titles import is_prose
from pybridge.nurikabe._puzzle import Puzzle, Solution

TextReader = Callable[[str], Iterable[Entry]]

START = re.compile(r'\s*(?:(?:\[\s*)?\{\s*["\'}]|\[\s*"[^"\n]*(?:/|\\n|\())')

_PUZZLE_KEYS = ("problem", "puzzle", "grid", "board", "clues", "url")
_CONTAINER_KEYS = ("data", "puzzles", "results")
_NAME_KEYS = ("name", "label", "title", "id")
_ROW = r"^(?=.*[\d?])[\d?Xx#+ ]*[-._`,] ?[-._`,][-._`,\d?Xx#+ ]*$"
_PUZZLE_TEXT = re.compile(rf"(?m)solve ?\(|^pzprv3|^\[\[|{_ROW}")


def read(text: str, read_text: TextReader) -> Iterator[Entry]:
    """Each entry. An entry's own text may be in any form that `read_text` knows."""
    position, line = 0, 1
    for start, document in _documents(text):
        line += text.count("\n", position, start)
        position = start
        for key, entry in _entries("", document, read_text):
            if key and (at := text.find(f'"{key}"', position, position + 10**5)) >= 0:
                line += text.count("\n", position, at)
                position = at
            yield _found(line, key, entry, read_text)


def _documents(text: str) -> Iterator[tuple[int, Any]]:
    """One JSON value, or one after another as in JSON Lines."""
    decoder = json.JSONDecoder(object_pairs_hook=_members, parse_float=_float)
    position, content = 0, re.compile(r"\S")
    while start := content.search(text, position):
        try:
            document, position = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            cause = f"not valid JSON: {error.msg}"
            raise InputError(cause, line=error.lineno) from None
        except InputError:
            raise
        except (RecursionError, ValueError):
            raise InputError("the JSON has a huge number or nests too deeply") from None
        yield start.start(), document


def _float(text: str) -> float:
    value = float(text)
    return int(value) if value.is_integer() else value


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(members := dict(pairs)) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common()[0][0]
        raise InputError(f"the key {quoted(key)} stands twice in one JSON object")
    return members


def _entries(
    name: str, value: Any, read_text: TextReader, depth: int = 4
) -> Iterator[tuple[str, Any]]:
    """The values that are one puzzle each, with their names."""
    inner = depth and _is_collection(value)
    keys = _entry_keys(name, value, read_text) if inner else []
    if not keys:
        yield "" if name in _CONTAINER_KEYS else name, value
    elif isinstance(value, list):
        for entry in value:
            yield from _entries("", entry, read_text, depth - 1)
    elif len(keys) == 1 < len(value) and not _is_collection(value[keys[0]]):
        yield from _entries(name, {**value, "problem": value[keys[0]]}, read_text, 0)
    else:
        for key in keys:
            yield from _entries(key, value[key], read_text, depth - 1)


def _entry_keys(name: str, value: Any, read_text: TextReader) -> list[Any]:
    """Which members of an object are puzzles, and not remarks about one."""
    if isinstance(value, list):
        return value
    is_record = "name" in value or any(map(announces_answer, value))
    alike = len(set(map(type, value.values()))) == 1
    if alike and name in _CONTAINER_KEYS and not is_record:
        return list(value)
    keys = [key for key in value if _holds_puzzle(value[key])]
    if containers := [key for key in keys if key in _CONTAINER_KEYS]:
        return containers[:1]
    if len(keys) == len(value) and not any(map(announces_answer, keys)):
        return keys
    # A record may also hold its answer, its moves, and its puzzle spelt once more.
    keys.sort(key=announces_answer)
    found = (_found(n, key, value[key], read_text) for n, key in enumerate(keys))
    boards: dict[object, str] = {}
    for item in answers.without_answers(found):
        key, board = item.label, item.puzzle
        if board and not answers.has_touching_clues(board):
            boards.setdefault((board.width, board.height, board.clues), key)
        elif isinstance(value[key], str | dict) or _is_collection(value[key]):
            boards[key] = key
    return list(boards.values()) or keys[:1]


def _is_collection(value: Any) -> bool:
    if isinstance(value, dict):
        return not _puzzle_key(value)
    return isinstance(value, list) and not any(map(_is_row, value))


def _puzzle_key(record: dict[str, Any]) -> str | None:
    """The usual key that holds the record's puzzle, or would if it were not broken."""
    keys = [key for key in _PUZZLE_KEYS if key in record]
    for key in keys:
        listed = key == "clues" and "width" in record and isinstance(record[key], list)
        if listed or _holds_puzzle(record[key]):
            return key
    others = (record[key] for key in record if not announces_answer(key))
    return keys[0] if keys and not any(map(_holds_puzzle, others)) else None


def _holds_puzzle(value: Any, depth: int = 4) -> bool:
    """Whether a value has the look of a puzzle, be it a broken one."""
    if isinstance(value, str):
        start = value[:2000]
        rows = [line for line in start.split("\n")[:8] if line and not is_prose(line)]
        is_grid = rows[1:] and re.search(r"[-._`]|\b0|  |,,|\t\t", "\n".join(rows))
        return bool(_PUZZLE_TEXT.search(start) or is_grid or puzzlink.has_link(start))
    if isinstance(value, dict) and depth:
        named = not value.keys().isdisjoint(_PUZZLE_KEYS[:-1])
        return named or any(_holds_puzzle(v, depth - 1) for v in value.values())
    if not (isinstance(value, list) and value and depth):
        return False
    if all(isinstance(row, str) for row in value):
        return _holds_puzzle("\n".join(value))
    return any(isinstance(v, list) or _holds_puzzle(v, depth - 1) for v in value)


def _is_row(value: Any) -> bool:
    if isinstance(value, list):
        return not any(isinstance(cell, list) for cell in value)
    return isinstance(value, str) and not re.search(r"[/\n(]", value)


def _found(line: int, key: str, entry: Any, read_text: TextReader) -> Entry:
    members = entry if isinstance(entry, dict) else {}
    names = [members.get(name_key) for name_key in _NAME_KEYS]
    name = key or next((str(n) for n in names if n and isinstance(n, str | int)), "")
    try:
        item = _board(entry, read_text, depth=0)
        return replace(
            item, label=name, doubt="", answer=_answer(members, item.puzzle), line=line
        )
    except InputError as error:
        # The error's own line counts within the entry's text, not within the file.
        return refusal(line, error.cause, name)


def _board(entry: Any, read_text: TextReader, depth: int) -> Entry:
    if isinstance(entry, str):
        return _only(read_text(entry.replace("\r\n", "\n")))
    if isinstance(entry, list):
        try:
            return _only(lists.read(json.dumps(entry, ensure_ascii=False)))
        except RecursionError:
            raise InputError("the lists are nested too deeply for a grid") from None
    key = _puzzle_key(entry) if isinstance(entry, dict) and depth < 3 else None
    if key is None:
        keys = ", ".join(f'"{key}"' for key in _PUZZLE_KEYS)
        raise InputError(f"expected a puzzle, or an object with one of {keys}")
    if "stagger" in entry:
        raise InputError(lists.NOT_HEXIOM)
    # Under "clues" stand coordinates, or else the rows of a grid.
    is_grid = re.match(r"\[(\[(?!\d+, \d+, \d+\])|')", str(entry[key])[:30])
    if key == "clues" and not is_grid:
        return Entry("", _from_clues(entry))
    item = _board(entry[key], read_text, depth + 1)
    for side in ("width", "height"):
        actual = getattr(item.puzzle, side)
        if isinstance(entry.get(side), int) and entry[side] != actual:
            raise InputError(f'"{side}" is {entry[side]}, but the grid\'s is {actual}')
    return item


def _only(found: Iterable[Entry]) -> Entry:
    items = list(islice(found, 2))
    if error := next((item.error for item in items if item.error), None):
        raise error
    if len(items) != 1:
        raise InputError(f"expected one board but found {'more' if items else 'none'}")
    return items[0]


def _from_clues(entry: dict[str, Any]) -> Puzzle:
    try:
        clues = [(clue["x"], clue["y"], clue["size"]) for clue in entry["clues"]]
        size = entry["width"], entry["height"]
    except (KeyError, TypeError):
        raise InputError(
            'expected "width", "height" and "clues" as {"x": X, "y": Y, "size": N}; '
            "other triples are refused because their order and base vary"
        ) from None
    return Puzzle(*size, clues, entry.get("walls", ()), entry.get("rooms", ()))


def _answer(members: dict[str, Any], puzzle: Puzzle) -> Solution | None:
    text = members.get("solution", members.get("answer"))
    # janko.at appends the moves of its author's own solving.
    rows = text.partition("[moves]")[0] if isinstance(text, str) else ""
    if not (found := list(grid.read(rows.replace("\r", "")))):
        return None
    try:
        board = _only(found).puzzle
        if (board.width, board.height) != (puzzle.width, puzzle.height):
            sizes = (f"{p.width}x{p.height}" for p in (board, puzzle))
            raise InputError("it is {}, but the puzzle is {}".format(*sizes))
        return Solution(puzzle, list(board.walls))
    except InputError as error:
        raise InputError(f"the answer is broken: {error.cause}") from None
