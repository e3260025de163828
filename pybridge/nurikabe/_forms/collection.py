"""JSON objects: a data set of named puzzles with answers, or our own output."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from pybridge.core import InputError
from pybridge.nurikabe._forms import grid, lists
from pybridge.nurikabe._forms.found import Found, only, quoted
from pybridge.nurikabe._json import puzzle_json
from pybridge.nurikabe._puzzle import Puzzle, Solution

TextReader = Callable[[str], Iterable[Found]]

_PUZZLE_KEYS = ("problem", "puzzle", "grid", "board", "url")
_CONTAINER_KEYS = ("data", "puzzles", "results")
_ANSWER_KEYS = ("solution", "answer")
_NAME_KEYS = ("name", "label", "title", "id")
_SPACE = re.compile(r"\s*")


def detect(text: str) -> bool:
    start = r'\s*(?:(?:\[\s*)?\{\s*["\'}]|\[\s*"[^"\n]*(?:/|\\n|\())'
    return re.match(start, text) is not None


def read(text: str, read_text: TextReader) -> Iterator[Found]:
    """Each entry. An entry's own text may be in any form that `read_text` knows."""
    position, line = 0, 1
    try:
        for start, document in _documents(text):
            line += text.count("\n", position, start)
            position = start
            for key, entry in _entries(document):
                if (
                    key
                    and (at := text.find(f'"{key}"', position, position + 10**5)) >= 0
                ):
                    line += text.count("\n", position, at)
                    position = at
                yield _found(line, key, entry, read_text)
    except InputError as error:
        yield Found(error.line or line, "", error)


def write(puzzle: Puzzle) -> str:
    return json.dumps(puzzle_json(puzzle))


def _documents(text: str) -> Iterator[tuple[int, Any]]:
    """One JSON value, or one after another as in JSON Lines."""
    decoder = json.JSONDecoder(object_pairs_hook=_without_repeats)
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        try:
            document, position = decoder.raw_decode(text, space.end())
        except InputError:
            raise
        except json.JSONDecodeError as error:
            raise InputError(
                f"not valid JSON: {error.msg}", line=error.lineno
            ) from None
        except (RecursionError, ValueError):
            raise InputError("the JSON has a huge number or nests too deeply") from None
        yield space.end(), document


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if key in members:
            raise InputError(f"the key {quoted(key)} stands twice in one JSON object")
        members[key] = value
    return members


def _entries(document: Any) -> list[tuple[str, Any]]:
    if isinstance(document, dict) and not _is_entry(document):
        inner = next((document[k] for k in _CONTAINER_KEYS if k in document), document)
        if isinstance(inner, dict) and not _is_entry(inner):
            return list(inner.items())
        document = inner
    if isinstance(document, list) and not any(map(_is_row, document)):
        return [("", entry) for entry in document]
    return [("", document)]


def _is_entry(members: dict[str, Any]) -> bool:
    if any(isinstance(members.get(key), (dict, list)) for key in _CONTAINER_KEYS):
        return False
    return any(key in members for key in (*_PUZZLE_KEYS, "clues"))


def _is_row(value: Any) -> bool:
    if isinstance(value, list):
        return not any(isinstance(cell, list) for cell in value)
    return isinstance(value, str) and not re.search(r"[/\n(]", value)


def _found(line: int, key: str, entry: Any, read_text: TextReader) -> Found:
    members = entry if isinstance(entry, dict) else {}
    names = [members.get(name_key) for name_key in _NAME_KEYS]
    name = key or next((str(n) for n in names if n and isinstance(n, (str, int))), "")
    try:
        puzzle = _puzzle(entry, read_text, depth=0)
        return Found(line, name, puzzle, _answer(members, puzzle))
    except InputError as error:
        # The error's own line counts within the entry's text, not within the file.
        return Found(line, name, InputError(error.cause, line=line))


def _puzzle(entry: Any, read_text: TextReader, depth: int) -> Puzzle:
    if isinstance(entry, str):
        return only(read_text(entry))
    if isinstance(entry, list):
        return only(lists.read(_as_text(entry)))
    if isinstance(entry, dict) and depth < 3:
        for key in _PUZZLE_KEYS:
            if key in entry and (key != "url" or "clues" not in entry):
                puzzle = _puzzle(entry[key], read_text, depth + 1)
                _require_stated_size(entry, puzzle)
                return puzzle
        if "clues" in entry:
            return _from_clues(entry)
    keys = ", ".join(f'"{key}"' for key in _PUZZLE_KEYS)
    raise InputError(f'expected a puzzle, or an object with {keys} or "clues"')


def _as_text(rows: list[Any]) -> str:
    try:
        return json.dumps(rows, ensure_ascii=False)
    except RecursionError:
        raise InputError("the lists are nested too deeply for a grid") from None


def _require_stated_size(entry: dict[str, Any], puzzle: Puzzle) -> None:
    for key, actual in (("width", puzzle.width), ("height", puzzle.height)):
        if isinstance(entry.get(key), int) and entry[key] != actual:
            raise InputError(f'"{key}" is {entry[key]}, but the grid\'s is {actual}')


def _from_clues(entry: dict[str, Any]) -> Puzzle:
    try:
        clues = [(clue["x"], clue["y"], clue["size"]) for clue in entry["clues"]]
        size = entry["width"], entry["height"]
    except (KeyError, TypeError):
        raise InputError(
            'expected "width", "height" and "clues" as {"x": X, "y": Y, "size": N}; '
            "bare triples are refused because their order and base vary"
        ) from None
    return Puzzle(*size, clues, entry.get("walls", ()), entry.get("rooms", ()))


def _answer(members: dict[str, Any], puzzle: Puzzle) -> Solution | None:
    text = next((members[key] for key in _ANSWER_KEYS if key in members), None)
    if not isinstance(text, str) or not text.strip():
        return None
    try:
        # janko.at appends the moves of its author's own solving.
        board = only(grid.read(text.partition("[moves]")[0].replace("\r", "")))
        if (board.width, board.height) != (puzzle.width, puzzle.height):
            raise InputError(
                f"it is {board.width}x{board.height}, "
                f"but the puzzle is {puzzle.width}x{puzzle.height}"
            )
        for x, y, _ in puzzle.clues:
            if (x, y) in board.walls:
                raise InputError(f"it has a wall on the clue at {x},{y}")
    except InputError as error:
        raise InputError(f"the answer is broken: {error.cause}") from None
    return Solution(puzzle, board.walls)
