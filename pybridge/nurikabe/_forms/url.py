"""puzz.link URLs. They are decoded, never fetched."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from pybridge.core import InputError
from pybridge.nurikabe._forms.found import Found, attempt, quoted
from pybridge.nurikabe._forms.lines import is_comment, is_prose, numbered, title
from pybridge.nurikabe._puzzle import Puzzle, board_size

_URL = re.compile(
    r"""(?x)
    (?: \? (?:\w{1,20}=\w{0,20}&(?:amp;)?){0,5} | (?<![\w/.-]) (?=nurikabe) )
    (?P<kind>[a-z][\w-]{0,30}) / (?: [^/\s\d][^/\s]{0,30} / ){0,3}
    (?P<width>[0-9]{1,30}) / (?P<height>[0-9]{1,30})
    (?: / (?P<body>[^\s/&\#"'<>()\[\],;|]*) )?
    """
)
_ITEM = re.compile(r"[g-z.0-9a-f]|-[0-9a-f]{2}|[+=@%][0-9a-f]{3}")
_GRID_ROW = r"[-._0`][, \t]*[-._0`]|,,|;;|\t\t"
_OFFSETS = {"-": 0, "+": 0, "=": 4096, "@": 8192, "%": 8192}
_LONGEST_GAP = 20
_GAPS = "ghijklmnopqrstuvwxyz"


def detect(text: str) -> bool:
    if re.fullmatch(r"(https?://|nurikabe/)\S*", text.strip()):
        return True
    return "/" in _unescaped(text) and any(map(has_link, text.split("\n")))


def has_link(line: str) -> bool:
    """Whether the line has a puzzle's URL, other than in a comment."""
    if "/" not in line and "%" not in line:
        return False
    return bool(_URL.search(_unescaped(line))) and not is_comment(line)


def read(text: str, *, named: bool = False) -> Iterator[Found]:
    name, watch_for_grid = "", not named
    for (number, line), (_, following) in pairwise(numbered(_unescaped(text) + "\n")):
        urls = [] if is_comment(line) else list(_URL.finditer(line))
        for url in urls:
            before = re.sub(r"[^\s,;|(<]*$", "", line[: min(url.start(), 200)])
            label = title(before.strip(" \t:-|[](<")) if len(urls) == 1 else ""
            after = line[url.end() : url.end() + 200].strip() or following.strip()
            yield attempt(number, label or name, _decode, url, after)
        if urls:
            name = ""
        elif re.match(r"\s*(https?://|nurikabe/)", line):
            cause = "expected a URL like https://puzz.link/p?nurikabe/WIDTH/HEIGHT/BODY"
            yield Found(number, name, InputError(cause))
        elif is_prose(line):
            name = title(line)
        elif watch_for_grid and title(line) and re.search(_GRID_ROW, line):
            watch_for_grid = False
            cause = "a grid stands among URLs; name the form (--from grid or url)"
            yield Found(number, "", InputError(cause))


def write(puzzle: Puzzle) -> str:
    body, place = "", 0
    for x, y, size in puzzle.clues:
        index = (y - 1) * puzzle.width + x - 1
        body += _gap(index - place) + _number(size)
        place = index + 1
    body += _gap(puzzle.width * puzzle.height - place)
    # Chat programs take a final full stop for the end of the sentence.
    end = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?nurikabe/{puzzle.width}/{puzzle.height}/{body}{end}"


def _unescaped(text: str) -> str:
    """Undo what mail and chat programs do to a link. The body's own % stays."""
    text = re.sub(
        r"%2[Ff](?=[0-9]{1,3}%2[Ff])([0-9]+)%2[Ff]([0-9]+)%2[Ff]", r"/\1/\2/", text
    )
    for escape, character in (("%2B", "+"), ("%3D", "="), ("%3F", "?"), ("%2F", "/")):
        text = text.replace(escape, character)
    return text


def _decode(url: re.Match[str], after: str) -> Puzzle:
    if url["kind"] not in ("nurikabe", "nurikabe_edit", "nurikabe_play"):
        raise InputError(f"the URL is of a {url['kind']} puzzle, not of a Nurikabe")
    width, height = board_size(int(url["width"]), int(url["height"]))
    body, cells = (url["body"] or "").removesuffix("="), width * height
    clues, place, start = [], 0, 0
    while start < len(body) and place < cells:
        item = _ITEM.match(body, start)
        if item is None:
            raise InputError(f"the URL cannot be read from {quoted(body[start:])} on")
        start = item.end()
        if item[0] in _GAPS:
            place += _GAPS.index(item[0]) + 1
        else:
            clues.append((place % width + 1, place // width + 1, _size(item[0])))
            place += 1
    if body[start:].strip(".!?:`*" + _GAPS):
        raise InputError(f"the URL has more cells than its {width}x{height} board")
    if place < cells and re.fullmatch(rf"(?=.*[0-9])(?:{_ITEM.pattern})+/?", after):
        raise InputError(f"the URL stops short and seems to go on at {quoted(after)}")
    if place < cells and body.endswith("..."):
        raise InputError("the URL was shortened with '...'; copy the whole link")
    return Puzzle(width, height, clues)


def _size(item: str) -> int | None:
    if item == ".":
        return None
    return _OFFSETS[item[0]] + int(item[1:], 16) if item[1:] else int(item, 16)


def _gap(count: int) -> str:
    whole, rest = divmod(count, _LONGEST_GAP)
    return _GAPS[-1] * whole + (_GAPS[rest - 1] if rest else "")


def _number(size: int | None) -> str:
    if size is None:
        return "."
    if size < 256:
        return f"{size:x}" if size < 16 else f"-{size:x}"
    if size >= 3 * 4096:
        raise InputError(f"a URL holds clues up to {3 * 4096 - 1}, not {size}")
    return "+=%"[size // 4096] + f"{size % 4096:03x}"
