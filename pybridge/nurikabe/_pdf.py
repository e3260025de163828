"""The pages of a booklet, drawn with ReportLab. Lengths are in points."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.units import mm
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from pybridge.nurikabe._lettering import BOLD, PLAIN, loaded, runs, tidy
from pybridge.nurikabe._puzzle import Cell, Puzzle

_MARGIN = 15 * mm
_HEADING = 11 * mm
_GAP = 7 * mm


class Figure(NamedTuple):
    """A board under its number, its title and a remark."""

    number: int
    puzzle: Puzzle
    walls: frozenset[Cell]
    remark: str


class _Style(NamedTuple):
    grids: tuple[tuple[int, int], ...]  # A page's columns and rows, fewest first.
    least_cell: float  # Unless the board has the page to itself.
    most_cell: float
    text_size: float

    @property
    def caption(self) -> float:
        return 1.7 * self.text_size


_GRIDS = ((1, 1), (1, 2), (2, 1), (2, 2), (2, 3))
_SECTIONS = {
    "Puzzles": _Style(_GRIDS, 6.5 * mm, 13 * mm, 9),  # Room for a pencil.
    "Answers": _Style((*_GRIDS, (3, 3), (3, 4)), 3 * mm, 6 * mm, 7),
}


class Document:
    """A PDF in the making."""

    def __init__(self, title: str, paper: str) -> None:
        self._title = title
        self._size = getattr(pagesizes, paper.upper())
        self._width = self._size[0] - 2 * _MARGIN
        self._height = self._size[1] - 2 * _MARGIN - _HEADING
        loaded(PLAIN)
        loaded(BOLD)
        self._canvas = Canvas(None, self._size, invariant=True, initialFontName=PLAIN)
        self._canvas.setTitle(tidy(title))
        self._canvas.setAuthor("")
        self._canvas.setSubject("Nurikabe")
        self._canvas.setCreator("pybridge")

    def finish(self) -> bytes:
        return bytes(self._canvas.getpdfdata())

    def add(self, section: str, figures: Sequence[Figure]) -> None:
        """The pages of the "Puzzles" or of the "Answers"."""
        canvas, style = self._canvas, _SECTIONS[section]
        canvas.bookmarkPage(section)
        canvas.addOutlineEntry(section, section, closed=True)
        for (columns, rows), page in self._pages(figures, style):
            self._frame(section)
            width, height = self._slot(columns, rows)
            for place, figure in enumerate(page):
                key = f"{section} {figure.number}"
                entry = f"{figure.number} {figure.puzzle.name}"
                canvas.bookmarkPage(key)
                canvas.addOutlineEntry(tidy(entry), key, 1)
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
        canvas.setFont(PLAIN, 9)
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
        canvas.setFont(BOLD, size)
        canvas.drawString(0, -size, number)
        canvas.setFont(PLAIN, size - 1)
        canvas.drawRightString(line, -size, figure.remark)
        start = stringWidth(number, BOLD, size)
        end = line - stringWidth(f"  {figure.remark}", PLAIN, size - 1)
        self._text(figure.puzzle.name, start, -size, size, end - start)
        canvas.translate(0, -style.caption)
        canvas.scale(cell, cell)
        self._board(figure, cell)

    def _board(self, figure: Figure, cell: float) -> None:
        """Draw with a cell as the unit."""
        canvas, puzzle = self._canvas, figure.puzzle
        walls = canvas.beginPath()
        if figure.walls:
            for x, y in sorted(figure.walls):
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
            size = min(0.62, 0.86 / stringWidth(text, PLAIN, 1))
            canvas.setFont(PLAIN, size)
            canvas.drawCentredString(x - 0.5, 0.5 - y - 0.365 * size, text)

    def _text(self, title: str, x: float, y: float, size: float, room: float) -> None:
        """A title, shrunk a little and then cut short if it is too long."""
        text = tidy(title)
        size = max(0.8 * size, min(size, room / (_width(text) or 1)))
        if _width(text) * size > room + 0.01:
            cuts = [text[:length].rstrip() + "…" for length in range(len(text))]
            text = cuts[bisect_right(cuts, room / size, lo=1, key=_width) - 1]
        for run in runs(text):
            self._canvas.setFont(run.font, size)
            self._canvas.drawString(x, y, run.text)
            x += run.width * size


def _width(text: str) -> float:
    return sum(run.width for run in runs(text))


def _cell(figure: Figure, style: _Style, width: float, height: float) -> float:
    """The side of the board's cells in a slot of this size."""
    across, down = figure.puzzle.width, figure.puzzle.height
    return min(style.most_cell, width / across, (height - style.caption) / down)
