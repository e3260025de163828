"""The pages of a booklet, drawn with ReportLab. Lengths are in points."""

import contextlib
import functools
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.units import mm
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from pybridge.nurikabe._puzzle import Puzzle, Solution

_MARGIN = 15 * mm
_HEADING = 11 * mm
_GAP = 7 * mm
_LONGEST_TITLE = 200  # Characters: more than a line holds.

_PLAIN, _BOLD = "Vera.ttf", "VeraBd.ttf"  # ReportLab brings these.
_SYSTEM_FONTS = ("DejaVuSans.ttf", "Arial Unicode.ttf", "NotoSans-Regular.ttf")
# PDF viewers supply these. Each has the characters of its encoding.
_ASIAN_FONTS = {
    "HeiseiKakuGo-W5": "shift_jis",
    "STSong-Light": "gbk",
    "HYGothic-Medium": "cp949",
}


class Figure(NamedTuple):
    """A board under its number, its title and a remark."""

    number: int
    board: Puzzle | Solution
    title: str
    remark: str

    @property
    def puzzle(self) -> Puzzle:
        return self.board.puzzle if isinstance(self.board, Solution) else self.board


class _Style(NamedTuple):
    grids: tuple[tuple[int, int], ...]  # A page's columns and rows, fewest first.
    least_cell: float  # Unless the board has the page to itself.
    most_cell: float
    text_size: float

    @property
    def caption(self) -> float:
        return 1.7 * self.text_size


_GRIDS = ((1, 1), (1, 2), (2, 1), (2, 2), (2, 3))
_PUZZLES = _Style(_GRIDS, 6.5 * mm, 13 * mm, 9)  # Room for a pencil.
_ANSWERS = _Style((*_GRIDS, (3, 3), (3, 4)), 3 * mm, 6 * mm, 7)


class Document:
    """A PDF in the making. `clipped` has the titles that lost characters."""

    def __init__(self, title: str, paper: str) -> None:
        self.clipped: dict[str, None] = {}
        self._title = title
        self._size = getattr(pagesizes, paper.upper())
        self._width = self._size[0] - 2 * _MARGIN
        self._height = self._size[1] - 2 * _MARGIN - _HEADING
        _fonts()
        self._canvas = Canvas(None, self._size, invariant=True, initialFontName=_PLAIN)
        self._canvas.setTitle(_tidy(title))
        self._canvas.setAuthor("")
        self._canvas.setSubject("Nurikabe")
        self._canvas.setCreator("pybridge")

    def add_puzzles(self, figures: Sequence[Figure]) -> None:
        self._add(figures, _PUZZLES, "Puzzles")

    def add_answers(self, figures: Sequence[Figure]) -> None:
        self._add(figures, _ANSWERS, "Answers")

    def finish(self) -> bytes:
        return bytes(self._canvas.getpdfdata())

    def _add(self, figures: Sequence[Figure], style: _Style, section: str) -> None:
        canvas = self._canvas
        canvas.bookmarkPage(section)
        canvas.addOutlineEntry(section, section, closed=True)
        for (columns, rows), page in self._pages(figures, style):
            self._frame(section)
            width, height = self._slot(columns, rows)
            for place, figure in enumerate(page):
                # A viewer shows its bookmarks in any script.
                key = f"{section} {figure.number}"
                canvas.bookmarkPage(key)
                canvas.addOutlineEntry(_tidy(f"{figure.number} {figure.title}"), key, 1)
                row, column = divmod(place, columns)
                canvas.saveState()
                canvas.translate(
                    _MARGIN + column * (width + _GAP),
                    _MARGIN + self._height - row * (height + _GAP),
                )
                self._figure(figure, style, width, height)
                canvas.restoreState()
            canvas.showPage()

    def _slot(self, columns: int, rows: int) -> tuple[float, float]:
        width, height = self._width + _GAP, self._height + _GAP
        return width / columns - _GAP, height / rows - _GAP

    def _pages(
        self, figures: Sequence[Figure], style: _Style
    ) -> Iterator[tuple[tuple[int, int], Sequence[Figure]]]:
        """Each page's grid and figures: in order, as many as stay large enough."""

        def holds(grid: tuple[int, int]) -> int:
            def fits(figure: Figure) -> bool:
                return _cell(figure, style, *self._slot(*grid)) >= style.least_cell

            return max(1, len(list(takewhile(fits, figures[: grid[0] * grid[1]]))))

        while figures:
            grid = max(style.grids, key=holds)
            count = holds(grid)
            yield grid, figures[:count]
            figures = figures[count:]

    def _frame(self, section: str) -> None:
        canvas, right = self._canvas, _MARGIN + self._width
        top = self._size[1] - _MARGIN - 4 * mm
        self._text(self._title, _MARGIN, top, 13, self._width - 25 * mm)
        canvas.setFont(_PLAIN, 9)
        canvas.drawRightString(right, top, section)
        canvas.drawCentredString(self._size[0] / 2, 9 * mm, str(canvas.getPageNumber()))
        canvas.setLineWidth(0.5)
        canvas.line(_MARGIN, top - 2.5 * mm, right, top - 2.5 * mm)

    def _figure(
        self, figure: Figure, style: _Style, width: float, height: float
    ) -> None:
        """Draw in the slot whose top left is the origin."""
        canvas, size = self._canvas, style.text_size
        cell = _cell(figure, style, width, height)
        if cell < style.least_cell and _cell(figure, style, height, width) > 1.1 * cell:
            canvas.translate(0, -height)  # A wide board lies along the page.
            canvas.rotate(90)
            width, height = height, width
            cell = _cell(figure, style, width, height)
            spare = height - style.caption - cell * figure.puzzle.height
            canvas.translate(0, -spare / 2)
        across = cell * figure.puzzle.width
        line = max(across, min(width, 70 * mm))
        canvas.translate((width - line) / 2, 0)
        number = f"{figure.number}  "
        canvas.setFont(_BOLD, size)
        canvas.drawString(0, -size, number)
        canvas.setFont(_PLAIN, size - 1)
        canvas.drawRightString(line, -size, figure.remark)
        start = stringWidth(number, _BOLD, size)
        end = line - stringWidth(f"  {figure.remark}", _PLAIN, size - 1)
        self._text(figure.title, start, -size, size, end - start)
        canvas.translate(0, -style.caption)
        canvas.scale(cell, cell)
        self._board(figure, cell)

    def _board(self, figure: Figure, cell: float) -> None:
        """Draw with a cell as the unit."""
        canvas, puzzle = self._canvas, figure.puzzle
        walls = canvas.beginPath()
        if isinstance(figure.board, Solution) and figure.board.walls:
            for x, y in sorted(figure.board.walls):
                walls.rect(x - 1, -y, 1, 1)
            canvas.setFillGray(0.55)
            canvas.drawPath(walls, stroke=False, fill=True)
        canvas.setFillGray(0)
        canvas.setLineWidth(min(0.5 / cell, 0.03))
        canvas.grid(range(puzzle.width + 1), range(-puzzle.height, 1))
        canvas.setLineWidth(min(1.6 / cell, 0.1))
        canvas.rect(0, -puzzle.height, puzzle.width, puzzle.height)
        for x, y, clue in puzzle.clues:
            text = str(clue or "?")
            size = min(0.62, 0.86 / stringWidth(text, _PLAIN, 1))
            canvas.setFont(_PLAIN, size)
            canvas.drawCentredString(x - 0.5, 0.5 - y - 0.365 * size, text)

    def _text(self, title: str, x: float, y: float, size: float, room: float) -> None:
        """A title, shrunk a little and then cut short if it is too long."""
        font, text = _printable(title)
        if text != _tidy(title):
            self.clipped[title] = None
        if text:
            size = max(0.8 * size, min(size, room / (stringWidth(text, font, 1) or 1)))
        while len(text) > 1 and stringWidth(text, font, size) > room + 0.01:
            text = text.removesuffix("…")[:-1].rstrip() + "…"
        self._canvas.setFont(font, size)
        self._canvas.drawString(x, y, text)


def _cell(figure: Figure, style: _Style, width: float, height: float) -> float:
    """The side of the board's cells in a slot of this size."""
    across, down = figure.puzzle.width, figure.puzzle.height
    return min(style.most_cell, width / across, (height - style.caption) / down)


def _tidy(title: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(title.split())[:_LONGEST_TITLE])
    return "".join(filter(str.isprintable, text)).strip()


def _printable(title: str) -> tuple[str, str]:
    """The font that has most of the title, and that much of it, if it is half."""
    whole = _tidy(title)
    simple = "".join(c for c in whole if not _needs_shaping(c))
    kept = {font: "".join(filter(has, simple)) for font, has in _fonts().items()}
    font = max(kept, key=lambda font: len(kept[font]))
    legible = 2 * sum(map(str.isalnum, kept[font])) >= sum(map(str.isalnum, whole))
    return font, " ".join(kept[font].split()) if legible else ""


def _needs_shaping(character: str) -> bool:
    """Scripts that run from the right, or whose letters join, would be garbled."""
    from_right = unicodedata.bidirectional(character) in ("R", "AL")
    return from_right or "\u0590" <= character < "\u10a0"


@functools.cache
def _fonts() -> dict[str, Callable[[str], bool]]:
    """The fonts for titles, best first, each with its test of a character."""
    registerFont(TTFont(_BOLD, _BOLD))
    fonts: dict[str, Callable[[str], bool]] = {}
    for name in (_PLAIN, *_SYSTEM_FONTS):
        with contextlib.suppress(TTFError):
            registerFont(font := TTFont(name, name))
            codes = (code for code in font.face.charToGlyph if code <= 0xFFFF)
            fonts[name] = frozenset(map(chr, codes)).__contains__
    for name, encoding in _ASIAN_FONTS.items():
        registerFont(UnicodeCIDFont(name))
        fonts[name] = functools.partial(_encodes, encoding)
    return fonts


def _encodes(encoding: str, character: str) -> bool:
    return bool(character.encode(encoding, "ignore"))
