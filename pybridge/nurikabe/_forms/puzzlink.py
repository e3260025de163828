"""puzz.link's URLs and its pzprv3 files. A URL is decoded, never fetched."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from urllib.parse import unquote

from pybridge.core import InputError, quoted
from pybridge.core.entries import (
    Entry,
    Line,
    announces_answer,
    attempt,
    numbered,
    refusal,
)
from pybridge.nurikabe._forms.cells import Row, to_puzzle
from pybridge.nurikabe._forms.titles import is_comment, is_prose, plain, title
from pybridge.nurikabe._puzzle import Puzzle, board_size, symbols

FILE_START = re.compile(r"^[ \t]*pzprv3(\.\d+)?[ \t]*(/|$)", re.MULTILINE)

_QUERY = r"\? (?:\w{1,20}=\w{0,20}&(?:amp;)?){0,5}"
_URL = re.compile(
    rf"""(?x) {_QUERY}
        (?P<file> pzprv3 (?:[^\s&"<>()|%]|\ (?=[-.\#+\d/]))* [^\s&"<>()|]* )
    | (?: {_QUERY} | (?<![\w/.-]) (?=nurikabe) )
    (?P<kind>[a-z][\w-]{{0,30}}) / (?P<flags> (?: [^/\s\d][^/\s]{{0,30}} / ){{0,3}} )
    (?P<width>[0-9]{{1,30}}) / (?P<height>[0-9]{{1,30}})
    (?: / (?P<body>[^\s/&\#"'<>()\[\],;|]*) )?
    """
)
_ITEM = re.compile(r"[g-z.0-9a-f]|-[0-9a-f]{2}|[+=@%][0-9a-f]{3}")
_GRID_ROW = r"[-._0`][, \t]*[-._0`]|,,|;;|\t\t"
_OFFSETS = {"-": 0, "+": 0, "=": 4096, "@": 8192, "%": 8192}
_GAPS = "ghijklmnopqrstuvwxyz"
_TRAILER = re.compile(r"info:|history:|__HISTORY__|https?:|TrialData")
_VARIANT = "the link is of a variant with rules of its own; the usual rules are applied"


def detect_url(text: str) -> bool:
    lone_link = re.fullmatch(r"(https?://|nurikabe/)\S*", text.strip())
    return bool(lone_link) or any(has_link(line) for _, line in numbered(text))


def has_link(line: str) -> bool:
    """Whether the line has a puzzle's URL, other than in a comment."""
    found = ("/" in line or "%" in line) and _URL.search(_unescaped(line))
    return bool(found) and not is_comment(line)


def read_urls(text: str, form: str | None = None) -> Iterator[Entry]:
    name, watch_for_grid, answering = "", not form, False
    for (number, line), (_, following) in pairwise(numbered(_unescaped(text) + "\n")):
        urls = [] if is_comment(line) else list(_URL.finditer(line))
        for url in urls:
            before = re.sub(r"[^\s,;|(<]*$", "", line[: min(url.start(), 200)])
            label = title(before.strip(" \t:-|[](<")) if len(urls) == 1 else ""
            after = line[url.end() : url.end() + 200].strip() or following.strip()
            found = attempt(number, label or name, _decode_url, url, after)
            yield replace(found, note=_VARIANT if "v:" in (url["flags"] or "") else "")
        if urls:
            name, answering = "", False
        elif re.match(r"\s*(https?://|nurikabe/)", line):
            cause = "expected a URL like https://puzz.link/p?nurikabe/WIDTH/HEIGHT/BODY"
            cause += ", not one of Penpa+" if "penpa" in line else ""
            yield refusal(number, cause, name)
        elif is_prose(line):
            name = title(line)
            answering = announces_answer(name)
        elif answering or re.search(r"[Xx■]|\S.*#|#\S", line):
            answering = True
        elif watch_for_grid and title(line) and re.search(_GRID_ROW, line):
            watch_for_grid = False
            cause = "a grid stands among URLs; name the form (--from grid or url)"
            yield refusal(number, cause)


def write_url(puzzle: Puzzle) -> str:
    body, place = "", 0
    for x, y, size in puzzle.clues:
        index = (y - 1) * puzzle.width + x - 1
        body += _gap(index - place) + _number(size)
        place = index + 1
    body += _gap(puzzle.width * puzzle.height - place)
    # Chat programs take a final full stop for the end of the sentence.
    end = "/" if body.endswith(".") else ""
    return f"https://puzz.link/p?nurikabe/{puzzle.width}/{puzzle.height}/{body}{end}"


def read_files(text: str, _form: str | None) -> Iterator[Entry]:
    lines = list(numbered(text))
    starts = [n for n, line in enumerate(lines) if FILE_START.match(line.text)]
    for start, end in pairwise([*starts, len(lines)]):
        above = lines[start - 1].text if start else ""
        name = title(above) if is_comment(above) or start == 1 else ""
        yield attempt(start + 1, name, _decode_file, lines[start:end])


def write_file(puzzle: Puzzle) -> str:
    rows = symbols(puzzle, blank=".", wall="#", room="+", unknown="-")
    head = f"pzprv3\nnurikabe\n{puzzle.height}\n{puzzle.width}\n"
    return head + "\n".join(" ".join(row) + " " for row in rows)


def _unescaped(text: str) -> str:
    """Undo what mail and chat programs do to a link. The body's own % stays."""
    text = re.sub(r"%2f([0-9]{1,3})%2f([0-9]+)%2f", r"/\1/\2/", text)
    return re.sub("%2[BF]|%3[ADF]", lambda escape: unquote(escape[0]), text)


def _decode_url(url: re.Match[str], after: str) -> Puzzle:
    if url["file"]:  # What "duplicate board" gives, with the player's marks.
        text = re.sub(r"_(?=[-.#+\d/]|$)|(?<=[\d.#+])(?<!%20)[.,=]$", " ", url["file"])
        return _decode_file([Line(0, text)])
    if url["kind"] not in ("nurikabe", "nurikabe_edit", "nurikabe_play"):
        raise InputError(f"the URL is of a {url['kind']} puzzle, not of a Nurikabe")
    width, height = board_size(int(url["width"]), int(url["height"]))
    body, cells = (url["body"] or "").removesuffix("="), width * height
    clues, place, start = [], 0, 0
    while start < len(body) and place < cells:
        if not (found := _ITEM.match(body, start)):
            raise InputError(f"the URL cannot be read from {quoted(body[start:])} on")
        item, start = found[0], found.end()
        if item not in _GAPS:
            offset = _OFFSETS.get(item[0], 0)
            size = None if item == "." else offset + int(item[1:] or item, 16)
            clues.append((place % width + 1, place // width + 1, size))
        place += _GAPS.index(item) + 1 if item in _GAPS else 1
    if body[start:].strip(".!?:`*" + _GAPS):
        raise InputError(f"the URL has more cells than its {width}x{height} board")
    if place < cells and re.fullmatch(rf"(?=.*[0-9])(?:{_ITEM.pattern})+/?", after):
        raise InputError(f"the URL stops short and seems to go on at {quoted(after)}")
    if place < cells and body.endswith("..."):
        raise InputError("the URL was shortened with '...'; copy the whole link")
    return Puzzle(width, height, clues)


def _gap(count: int) -> str:
    whole, rest = divmod(count, len(_GAPS))
    return _GAPS[-1] * whole + (_GAPS[rest - 1] if rest else "")


def _number(size: int | None) -> str:
    if size is None:
        return "."
    if size < 256:
        return f"{size:x}" if size < 16 else f"-{size:x}"
    if size >= 3 * 4096:
        raise InputError(f"a URL holds clues up to {3 * 4096 - 1}, not {size}")
    return "+=%"[size // 4096] + f"{size % 4096:03x}"


def _decode_file(lines: list[Line]) -> Puzzle:
    parts = list(_parts(lines))
    if parts[1:] and parts[1].text != "nurikabe":
        cause = f"the file is of a {quoted(parts[1].text)} puzzle, not of a Nurikabe"
        raise InputError(cause, line=parts[1].number)
    sides = [int(text) for _, text in parts[2:4] if re.fullmatch("[0-9]{1,30}", text)]
    if len(sides) < 2:
        cause = "expected the lines pzprv3, nurikabe, HEIGHT and WIDTH"
        raise InputError(cause, line=parts[:4][-1].number)
    rows = [
        Row(number, ["?" if cell == "-" else cell for cell in plain(text).split()])
        for y, (number, text) in enumerate(parts[4:])
        if y < sides[0] or not is_prose(text)
    ]
    found = "missing"
    if rows:
        puzzle = to_puzzle(rows)
        if [puzzle.height, puzzle.width] == sides:
            return puzzle
        found = f"{puzzle.width} wide and {puzzle.height} high"
    cause = f"the header says {sides[1]} wide and {sides[0]} high, but the grid is "
    raise InputError(cause + found, line=parts[2].number)


def _parts(lines: list[Line]) -> Iterator[Line]:
    """The lines up to the trailer, where a '/' also ends a line."""
    for number, text in (line for line in lines if not is_comment(line.text)):
        for part in filter(None, map(str.strip, re.split("[/\n]", unquote(text)))):
            if _TRAILER.match(part) or announces_answer(part):
                return
            yield Line(number, part)
