"""A booklet to print: what it says of each puzzle. `_pdf` lays it out."""

import os
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from itertools import islice
from time import monotonic

from pybridge.core import InputError, PybridgeError, check_writable, shown, write_whole
from pybridge.nurikabe._puzzle import Puzzle, Solution, as_puzzle, unmarked
from pybridge.nurikabe._setting import check_in_time
from pybridge.nurikabe._solving import solve

MOST_PUZZLES = 1000
PAPERS = ("a4", "letter")

_NEEDED = {"reportlab": "reportlab", "uharfbuzz": "uharfbuzz", "bidi": "python-bidi"}
_OF_ANSWERS: dict[str | None, str] = {"unique": "", "several": "one of several"}
_printing = threading.Lock()  # ReportLab's fonts are shared by all threads.


@dataclass
class Listing:
    """A puzzle as the booklet lists it. It has no `verdict` if time ran out."""

    puzzle: Puzzle
    verdict: str | None = None
    answer: Solution | None = None
    difficulty: str | None = None
    rating: int | None = None

    @property
    def remark(self) -> str:
        """What is printed beside the title."""
        if self.verdict != "unique":
            faults = {"none": "no solution", "several": "several solutions"}
            return faults.get(self.verdict or "", "not checked")
        rating = f"rating {self.rating}" if self.rating else ""
        return ", ".join(filter(None, [self.difficulty, rating])) or "not rated"


def booklet(
    puzzles: Puzzle | Iterable[Puzzle],
    path: str | os.PathLike[str] | None = None,
    *,
    title: str = "Nurikabe",
    paper: str = "a4",
    answers: bool = True,
    timeout: float | None = None,
) -> bytes:
    """A PDF of the puzzles with their names and ratings, and then the answers.

    It is also written to `path`, if given. `paper` is "a4" or "letter". Marks
    are left out, and a puzzle that is not unique says so on its page. Raises
    TimeLimitError if one is not solved in `timeout` seconds; a rating that
    takes longer is left out. Raises InputError if a title needs a font that is
    not installed.
    """
    if isinstance(puzzles, str) or not isinstance(puzzles, Iterable):
        puzzles = [as_puzzle(puzzles)]
    boards = [as_puzzle(board) for board in islice(puzzles, MOST_PUZZLES + 1)]
    book = Booklet(title, paper, [board.name for board in boards])
    if path is not None:
        check_writable(path, pdf=True)
    for board in boards:
        book.add(board, timeout)
    data = book.pdf(answers=answers)
    if path is not None:
        write_whole(path, data)
    return data


class Booklet:
    """A booklet in the making. One that cannot be made is refused before any work."""

    def __init__(self, title: str, paper: str, names: Sequence[str]) -> None:
        if not isinstance(title, str):
            raise InputError(f"the title must be text, not {shown(title)}")
        if not isinstance(paper, str) or paper.lower() not in PAPERS:
            raise InputError(f"the paper must be a4 or letter, not {shown(paper)}")
        if not 1 <= len(names) <= MOST_PUZZLES:
            most = f"at most {MOST_PUZZLES:,} puzzles"
            raise InputError(
                f"a booklet holds {most if names else 'at least one puzzle'}"
            )
        if lacking := [
            name for module, name in _NEEDED.items() if not find_spec(module)
        ]:
            raise PybridgeError(f"a booklet needs: pip install {' '.join(lacking)}")
        from pybridge.nurikabe._lettering import runs, tidy

        with _printing:
            for each in (title, *names):
                runs(tidy(each))
        self.title, self.paper = title, paper
        self.listings: list[Listing] = []

    def add(self, puzzle: Puzzle, timeout: float | None) -> Listing:
        """Solve and rate the puzzle's clues. It keeps its place if time runs out."""
        start, listing = monotonic(), Listing(unmarked(puzzle))
        self.listings.append(listing)
        # A full check of an ambiguous puzzle would go on to look for edits.
        found = solve(listing.puzzle, limit=2, timeout=timeout)
        listing.verdict = ("none", "unique", "several")[len(found)]
        listing.answer = found[0] if found else None
        left = timeout and timeout - (monotonic() - start)
        if len(found) == 1 and (left is None or left > 0):
            report, _ = check_in_time(listing.puzzle, left, 2, quick=False)
            listing.difficulty = report.difficulty
            listing.rating = report.rating.score if report.rating else None
        return listing

    def pdf(self, *, answers: bool) -> bytes:
        """The whole file."""
        from pybridge.nurikabe._pdf import Document, Figure

        puzzles, solved = [], []
        for number, each in enumerate(self.listings, 1):
            walls = each.answer.walls if each.answer else frozenset()
            remark = _OF_ANSWERS.get(each.verdict, each.remark)
            puzzles.append(Figure(number, each.puzzle, frozenset(), each.remark))
            solved.append(Figure(number, each.puzzle, walls, remark))
        with _printing:
            document = Document(self.title, self.paper)
            document.add("Puzzles", puzzles)
            if answers:
                document.add("Answers", solved)
            return document.finish()
