"""Grids as people type them and spreadsheets save them: spaced, compact or CSV.

The text is cut into blocks of rows. A block loses its size and its rulers, and
what is left must be a board that no line beside it could belong to.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise, takewhile
from math import isqrt
from string import ascii_uppercase

from pybridge.core import InputError, quoted
from pybridge.core.entries import Entry, Line, announces_answer, attempt
from pybridge.nurikabe._forms import answers, cells, titles
from pybridge.nurikabe._forms.cells import SAY_SIZE, Row, split, to_puzzle
from pybridge.nurikabe._forms.titles import plain, stated_size, title
from pybridge.nurikabe._puzzle import MAX_SIDE, Cell, Puzzle, symbols

_RESULT_NOTE = re.compile(r"no solutions?\.?$|incomplete\b", re.IGNORECASE)
_DRAWN = re.compile(r"---|\+-+\+|\|-+\||[-=]>|==|~~|\*\*\*|[\u2500-\u257f]")
_REMARK = re.compile(r"#+|#+ ?\d+( ?x ?\d+)?")
_COMMENT = re.compile(r'\s*"?(%|//|[#;]+ |#+[^\W\d]{3}(?![A-Z/0]*[!?])|;+[^;]*$)')
_SIDE = re.compile(r"[1-9][0-9]?(\.0+)?")
_GAP = "this may be a gap in one grid or between two; remove it, or give each a title"


@dataclass
class _Block:
    """Some rows, the lines between them and the block before, and the whole text."""

    rows: list[Line]
    above: list[str]
    lines: list[str]

    @property
    def name(self) -> str:
        """The first line of the last paragraph above, or the heading of an answer."""
        name, fresh = "", True
        for text in self.above:
            said = title(text)
            if _RESULT_NOTE.match(said) and titles.EXACT not in text:
                name, fresh = "", True
            elif said and (fresh or announces_answer(said)):
                name, fresh = said, False
            elif not text.strip():
                fresh = True
        return name

    @property
    def size(self) -> Cell | None:
        """What the first line says, if it can be a size. 3X2 may begin a solution."""
        return None if "X" in self.rows[0].text else stated_size(self.rows[0].text)

    @property
    def is_size(self) -> bool:
        """Whether it is a size and no more, on one line or with a side to a line."""
        if not self.rows[1:]:
            return self.size is not None
        return len(self.rows) < 4 and all(_SIDE.fullmatch(t) for _, t in self.rows)


def read(text: str, form: str | None = None) -> Iterator[Entry]:
    """Each grid of the text. A form settles the doubts that detection would have."""
    blocks = {block.rows[0].number: block for block in _blocks(text, form)}
    found = (_found(block, form) for block in blocks.values())
    last, fault = None, None
    for item in answers.without_answers(found):
        if last and _may_be_one_grid(blocks[last.line], blocks[item.line], last, item):
            # A chain of doubtful gaps is one fault, which stands for all of its grids.
            gap = InputError(_GAP, line=blocks[last.line].rows[-1].number + 1)
            fault = fault or replace(last, puzzle=None, error=gap)
        elif last and last.error and str(last.error) == str(item.error):
            fault = fault or last
        elif last:
            yield fault or last
            fault = None
        last = item
    if last:
        yield fault or last


def write(puzzle: Puzzle, form: str) -> str:
    """The grid, under its size if it would not read back without."""
    mark = "," if form == "csv" else ""
    blank = "" if mark and puzzle.width > 1 else "."
    rows = map(mark.join, symbols(puzzle, blank=blank, wall="X", room="+"))
    text = str(puzzle) if form == "grid" else "\n".join(rows)
    size = f"{puzzle.width}x{puzzle.height}"
    for candidate in (text, f"{size}\n{text}", f"{size} grid\n{text}"):
        if [item.puzzle for item in read(candidate)] == [puzzle]:
            return candidate
    raise InputError(f"the {form} form cannot hold clues that touch; use grid")


def read_rows(lines: Sequence[Line]) -> Puzzle:
    """The puzzle of lines that are known to be its rows."""
    return _puzzle(_Block(list(lines), [], []), None)


def _blocks(text: str, form: str | None) -> list[_Block]:
    lines = text.split("\n")
    rows = [
        Line(n, titles.without_remark(row))
        for n, raw in enumerate(lines, 1)
        if raw and raw[0] != "%" and (row := plain(raw)) and not titles.is_prose(row)
    ]
    said = [Line(n, raw) for n, raw in enumerate(lines[:200], 1) if raw]
    if not rows and said[1:] and len({len(raw) for _, raw in said}) == 1:
        rows = said  # A grid with letters in every row.
    paragraphs = groupby(enumerate(rows), lambda pair: pair[1].number - pair[0])
    runs = [r for _, p in paragraphs for r in _divided([row for _, row in p], form)]
    if any(run[1:] for run in runs):
        filler = r'#+ ?\d*|\d+[.):]?|""'  # Numbering, or CSV's empty line.
        runs = [r for r in runs if r[1:] or not re.fullmatch(filler, r[0].text)]
    # Nothing but empty lines stands between the blocks of a group.
    groups: list[list[_Block]] = []
    for before, run in pairwise([[Line(0, "")], *runs]):
        above = lines[before[-1].number : run[0].number - 1]
        if not groups or any(map(str.strip, above)):
            groups.append([])
        groups[-1].append(_Block(run, above[-1000:], lines))
    joined: list[_Block] = []
    for group in groups:
        for block in _double_spaced(group) or group:
            if joined and _awaits(joined[-1], block, titled=block is group[0]):
                joined[-1].rows += block.rows
                joined[-1].above += filter(str.strip, block.above)
            # One row without a clue, such as "..." or "```", is punctuation.
            elif block.rows[1:] or block.rows[0].text.strip("-._` \t"):
                joined.append(block)
    size_below = joined[1:] and joined[-1].is_size and not joined[-1].name
    return joined[:-1] if size_below else joined


def _divided(lines: list[Line], form: str | None) -> list[list[Line]]:
    """Cut at white space and ruled lines, unless they can be rows of this grid."""
    content = "\n".join(t for _, t in lines if t.strip() and not _is_rule(t))
    if "|" in content:
        lines = [line for line in lines if not _is_rule(line.text)]
    white = None
    if content and any(text.isspace() for _, text in lines):
        sample = [text for _, text in lines[:200] if not _is_rule(text)]
        spaces = " " if cells.spaces_are_blanks(sample, form) else None
        white = cells.separator(sample) or spaces
    may_be_dashes = "-" in content or not content
    blanks = set(re.findall(r"[-._, \t`]|\b0", content.replace("```", "")))

    def divides(line: Line) -> bool:
        if not (text := line.text.strip()):
            return not white or white not in line.text
        if text == "```":
            return bool(blanks) and "`" not in blanks
        return _is_rule(text) and ("-" not in text or not may_be_dashes)

    return [list(run) for divider, run in groupby(lines, divides) if not divider]


def _is_rule(text: str) -> bool:
    return bool(
        re.fullmatch(r"[-+=|:~*> \u2500-\u257f]*", text.strip())
        and _DRAWN.search(text[:400])
        and not re.search(r"\| +[-+] +\||[-+] [-+]", text)
    )


def _double_spaced(group: list[_Block]) -> list[_Block]:
    """The one grid, if each block is a row and they are not solutions of one row."""
    rows = [block.rows[0] for block in group]
    boards = {row.text.strip().replace("X", "`") for row in rows}
    solutions = len(boards) == 1 and re.fullmatch(r"[`?\d]+", boards.pop())
    if solutions or not rows[1:] or any(block.rows[1:] for block in group):
        return []
    return [_Block(rows, group[0].above, group[0].lines)]


def _awaits(upper: _Block, lower: _Block, titled: bool) -> bool:
    """Whether the upper block is a size, or one that still lacks the lower's rows."""
    height, more = len(upper.rows) - 1, len(lower.rows)
    sides = () if height else stated_size(upper.rows[0].text) or ()
    if upper.is_size or (more > 1 and more in sides):
        return not lower.size
    if titled or lower.size or not upper.size:
        return False
    width = len(_cut(upper.rows[-1:])[0])
    return width in upper.size and height + more <= sum(upper.size) - width


def _puzzle(block: _Block, form: str | None) -> Puzzle:
    first = block.rows[0]
    long = [row for row in block.rows if len(row.text) > titles.LONGEST_ROW]
    if long or len(block.rows) > 2 * MAX_SIDE:
        what = "a very long row" if long else f"{len(block.rows)} rows"
        cause = f"the grid has {what}, but a board is at most {MAX_SIDE}x{MAX_SIDE}"
        raise InputError(cause, line=(long or block.rows)[0].number)
    size, lines = _size_and_rows(block, form)
    rows = split(lines, form, size)
    if not form and not (size and block.name.endswith(" grid")):
        cells.refuse_triples(rows, "grid")
    if not (form or size):
        _refuse_flattened(rows)
    puzzle = to_puzzle(_without_rulers(rows, settled=bool(form or size)))
    # A size or a ruler vouches for the height, but a lost row is the better cause.
    fits = size and sorted(size) == sorted((puzzle.width, puzzle.height))
    if not fits and puzzle.height == len(lines):
        _refuse_doubtful_edges(block, lines, form)
    if not form and block.is_size and not size and block.size != (1, 1):
        cause = f"{quoted(first.text)} looks like a size, but no grid follows it"
    elif size and not fits:
        cause = f"the grid is {puzzle.width} wide and {puzzle.height} high"
        cause = f"the header says {size[0]} by {size[1]}, but {cause}"
    elif not (form or size) and answers.holds_its_answer(puzzle):
        cause = f"half of the grid may be the answer; set it apart, or {SAY_SIZE}"
    else:
        return puzzle
    raise InputError(cause, line=first.number)


def _size_and_rows(block: _Block, form: str | None) -> tuple[Cell | None, list[Line]]:
    size, lines = _take_size(_without_hash_remarks(block.rows, form), form)
    # Beyond an empty line, the words may be about the grid before.
    at_top = block.rows[0].number == len(block.above) + 1
    heading = block.above if at_top else takewhile(str.strip, reversed(block.above))
    return size or titles.worded_size(heading), lines


def _refuse_flattened(rows: list[Row]) -> None:
    """Refuse the cells of a board in one row or column, which pass for a strip."""
    flat = [cell for row in rows for cell in row.cells]
    if len(rows) not in (1, len(flat)) or not all(map(cells.is_cell, flat)):
        return
    numbers = list(map(cells.number, flat))
    # The wall of a real strip leaves room for an island at each end, and no more.
    crowded = len(flat) >= 16 and sum(map(bool, numbers)) + flat.count("?") > 2
    side = isqrt(len(flat))
    square = side >= 3 and side * side == len(flat)
    if crowded or (square and 0 in numbers):
        board = f"a {side}x{side} board" if square else "a board"
        line, strip = "row", f"{len(flat)}x1"
        if rows[1:]:
            line, strip = "column", f"1x{len(flat)}"
        raise InputError(
            f"these {len(flat)} cells in one {line} look like {board} whose rows were "
            f"run together; write each row on a line, or for a strip put {strip} above",
            line=rows[0].line,
        )


def _found(block: _Block, form: str | None) -> Entry:
    """The block's puzzle, with a doubt if a stray separator may have made it larger."""
    found = attempt(block.rows[0].number, block.name, _puzzle, block, form)
    texts = [row.text for row in block.rows]
    if found.error or not cells.separator(texts) or _size_and_rows(block, form)[0]:
        return found
    rows = _cut(block.rows, form)
    if any(all(row[x:][:1] == [""] for row in rows) for x in (0, -1)):
        edge = "column"
    elif not (any(rows[0]) and any(rows[-1])):
        edge = "row"
    else:
        return found
    size = f"{found.puzzle.width} wide and {found.puzzle.height} high"
    doubt = f"the grid was read as {size}, with an empty {edge} at its edge"
    return replace(found, doubt=f"{doubt}; if that is no part of the board, remove it")


def _without_hash_remarks(lines: list[Line], form: str | None) -> list[Line]:
    """Drop comments such as ``####`` and ``# 12``, which also read as rows."""
    others = [n for n, (_, t) in enumerate(lines) if not _REMARK.fullmatch(t.strip())]
    if len(others) in (0, len(lines)):
        return lines
    inner = lines[others[0] : others[-1] + 1]
    if any("#" in text and not stated_size(text) for _, text in inner):
        length = len(inner[0].text)
        return [n for n in lines if n.text.strip() != "#" or len(n.text) == length]
    for line in (*lines[: others[0]], *lines[others[-1] + 1 :]):
        if "x" not in line.text and _fits(line, inner, form):
            if form:
                return lines
            cause = f"{quoted(line.text)} may be a comment or a row with walls"
            raise InputError(f"{cause}; use % or X for #", line=line.number)
    return inner


def _take_size(lines: list[Line], form: str | None) -> tuple[Cell | None, list[Line]]:
    """The size above or below the rows, if there is one, and the rows."""
    first, rest, texts = lines[0], lines[1:], [line.text for line in lines]
    if not rest:
        return None, lines
    if size := stated_size(first.text):
        even = len({len(re.findall(r"[0-9]+|.", text)) for text in texts}) == 1
        joined = " " in first.text and first.number + 1 == rest[0].number
        if even and joined and cells.spaces_are_blanks(texts, form):
            return None, lines
        walls = "[X`]" if "X" in first.text else "x" if "x" in first.text else None
        marked = walls and re.search(walls, "".join(texts[1:]))
        if not (marked and _fits(first, rest, form)):
            return size, rest
        if walls == "x" and sorted(size) == sorted((3, len(rest))):
            cause = f"{quoted(first.text)} may be the size or the first row"
            raise InputError(f"{cause}; write the walls as X", line=first.number)
    elif (size := stated_size(texts[-1])) and len(rest) in size:
        lone_x = "x" in texts[-1] and not re.search("[xX`]", "".join(texts[:-1]))
        if lone_x or not _fits(lines[-1], lines[:-1], form):
            return size, lines[:-1]
    # The side of a square on one line, or the two sides on a line each.
    lone = takewhile(re.compile(rf" *({_SIDE.pattern}|100) *").fullmatch, texts[:2])
    sides = [int(float(text)) for text in lone]
    if not sides or len(sides) == len(lines) or _fits(first, rest, form):
        return None, lines
    return (sides[0], sides[-1]), lines[len(sides) :]


def _without_rulers(rows: list[Row], settled: bool) -> list[Row]:
    """Drop the numbers of rows and columns, if both are there to vouch for it."""
    top, body = rows[0].cells, rows[1:]
    columns = top[1:] if top[:1] == [""] else top
    side = [row.cells[0] for row in rows if row.cells]
    labelled = all(len(row.cells) == len(columns) + 1 for row in body)
    if labelled and _counts(columns, 2) and _counts(side[1:], 2):
        return [Row(line, row[1:]) for line, row in body]
    for what, labels in (("row", top), ("column", side)):
        if not settled and _counts(labels, 3):
            cause = f"the first {what} may be numbering or clues; remove it, or "
            raise InputError(cause + SAY_SIZE, line=rows[0].line)
    return rows


def _counts(labels: list[str], least: int) -> bool:
    numbers = [str(n) for n in range(len(labels) + 1)]
    letters = list(ascii_uppercase[: len(labels)])
    return len(labels) >= least and labels in (numbers[:-1], numbers[1:], letters)


def _cut(lines: Sequence[Line], form: str | None = None) -> list[list[str]]:
    """The cells of each line, or none where the lines make no grid."""
    try:
        return [row.cells for row in split(lines, form or "grid")]
    except InputError:
        return [[]]


def _fits(line: Line, rows: Sequence[Line], form: str | None) -> bool:
    """Whether the line, cut like the rows, has as many cells as they do."""
    together = _cut([line, *rows], form)
    return len(together[0]) == len(together[-1]) == len(_cut(rows, form)[-1]) > 0


def _refuse_doubtful_edges(block: _Block, rows: list[Line], form: str | None) -> None:
    """Refuse a grid that may have lost a row to a title, or gained one from it."""
    step = 2 if rows[1:] and all(a[0] + 2 == b[0] for a, b in pairwise(rows)) else 1
    for row, offset in ((rows[0], -step), (rows[-1], step)):
        number = row.number + offset
        text = plain("".join(block.lines[number - 1 : number])[: titles.LONGEST_ROW])
        if not title(text) or number < 1 or not titles.is_prose(text):
            continue
        # A spreadsheet saves the gap beside a title just like a row of blanks.
        padded = text.endswith((",", ";", "\t"))
        if padded and not form and not row.text.strip(',;\t" '):
            cause = "this may be a gap beside the title or a row; remove the title, or"
            raise InputError(f"{cause} for a row add --from csv", line=row.number)
        excused = _COMMENT.match(text) or (padded and form)
        if not excused and _is_row(titles.without_remark(text), rows):
            cause = f"{quoted(text.strip())} may be a title or a row of the board"
            raise InputError(f"{cause}; start a title with %", line=number)


def _is_row(text: str, rows: list[Line]) -> bool:
    """Whether the text is as wide as a row, or is a row with words at one end."""
    text = re.sub(r"(?<![\dxX])\d+ ?x ?\d+(?![\dxX])", "size", text)
    # Twice the rows outvote the text as to how they are cut.
    grid, extra = _cut(rows), _cut([*rows, *rows, Line(0, text)])[-1]
    if not extra:
        return False
    used = "".join({*"0123456789?", *"".join(row.text for row in rows)})
    for part in (text[: -len(text.lstrip(used))], text[len(text.rstrip(used)) :]):
        # A title may be padded with commas, or trail off in dots.
        if not re.fullmatch(r'[ ,;\t"]*| *\.+', part):
            row = _cut([*rows, *rows, Line(0, part.strip(" "))])[-1]
            has_symbol = cells.SYMBOLS.intersection(row).intersection(chain(*grid))
            if has_symbol and len(row) == len(grid[0]) and all(map(cells.is_cell, row)):
                return True
    return titles.may_be_row(extra, grid, len("".join(extra)) >= len(text.strip()))


def _may_be_one_grid(upper: _Block, lower: _Block, above: Entry, below: Entry) -> bool:
    first, second = above.puzzle, below.puzzle
    if above.error or below.error or upper.size or lower.size:
        return False
    same = (first.clues, first.height) == (second.clues, second.height)
    apart = answers.is_finished(second) or not all(map(str.strip, lower.above))
    if first.width != second.width or same or (below.label and apart):
        return False
    if first.height == second.height:
        return first.height in (1, first.width / 2)
    return bool(min(first.height, second.height) < first.width)
