"""Nurikabe cases: the same solutions as expected, each once, in any order."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pybridge import nurikabe
from pybridge.core import InputError
from pybridge.core.entries import Entry
from pybridge.nurikabe import Puzzle, Solution
from pybridge.regression._model import (
    Case,
    Check,
    Expected,
    Failure,
    Fault,
    Faults,
    Unreadable,
    denies,
    excerpt,
)
from pybridge.regression._program import Answer, EndlessError, Runner

# Boards shown for each kind of fault. A search also stops this far past the
# expected count, since a wrong solver may have millions more.
_MOST_SHOWN = 3
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ROW = re.compile(r"[X`?0-9]+")
_NO_SOLUTION = re.compile(r"\W*no solutions?( found| exists?)?\W*", re.I)
_STARTS_NONE = re.compile(r"\W*no solutions?\b", re.I)
# With a number, or in signs alone, a line may be a row in some other form.
_MAYBE_ROW = re.compile(r".*\d.*|(?![-=*_~]+$)[\W_]+")


class Garbled(NamedTuple):
    """Rows that make no board of the puzzle."""

    line: int
    cause: str
    rows: str


@dataclass
class Printout:
    """The boards in a text, up to the first that is garbled, and its other lines."""

    boards: list[Solution] = field(default_factory=list)
    garbled: Garbled | None = None
    remarks: list[str] = field(default_factory=list)

    @property
    def says_no_solution(self) -> bool:
        """Whether a line has the assignment's words, and no others."""
        return any(map(_NO_SOLUTION.fullmatch, self.remarks))

    @property
    def is_strange(self) -> bool:
        """Whether it may hold a board in some other form."""
        others = (line for line in self.remarks if not denies(line))
        return any(map(_MAYBE_ROW.fullmatch, others))


@dataclass(frozen=True)
class NurikabeCheck(Check):
    """A puzzle and all of its solutions."""

    puzzle: Puzzle
    expected: tuple[Solution, ...]

    def posed(self, stagger: str) -> Faults:
        """The puzzle drawn, and its goal."""
        drawn = Fault("the puzzle:", picture=partial(nurikabe.svg, self.puzzle))
        goal = nurikabe.to_text(replace(self.puzzle, name=""), form="prolog")
        return [drawn, Fault("to try it:", goal)]

    def on_our_solver(self, timeout: float) -> Faults:
        """Run our own solver."""
        found = nurikabe.solve(self.puzzle, limit=self._enough, timeout=timeout)
        return self._differences(found)

    def on_program(self, runner: Runner, timeout: float) -> Faults | None:
        """Run someone else's solve/3."""
        puzzle = self.puzzle
        if puzzle.walls or puzzle.rooms or not all(clue.size for clue in puzzle.clues):
            return None
        goal = "solve", list(nurikabe.arguments(puzzle))
        answers = runner.answers("program", "asked_call", *goal, seconds=timeout)
        first = next(answers)
        printout = self._printout(first.output)
        found = printout.boards
        # Anything else was all the answer that the program means to give.
        if first.value is not None and len(found) == 1 and not printout.garbled:
            self._on_backtracking(answers, printout)
        if found:  # We now know how this program prints a board.
            runner.learnt["legible"] = True
        doubt: Failure = "fail" if runner.learnt.get("legible") else "unclear"
        if garbled := printout.garbled:
            heading = f"not a board of this puzzle: {garbled.cause}"
            return [Fault(heading, excerpt(garbled.rows), failure=doubt)]
        if not found:
            return self._without_board(first, printout, doubt) or self._differences([])
        if printout.says_no_solution:
            both = Fault("printed `no solution` beside a board")
            return [both, *self._differences(found)]
        return self._differences(found)

    @property
    def _enough(self) -> int:
        return len(self.expected) + _MOST_SHOWN

    def _printout(self, output: str) -> Printout:
        return read_printout(output, self.puzzle, self._enough)

    def _without_board(
        self, answer: Answer, printout: Printout, doubt: Failure
    ) -> Faults:
        """Nothing, if the program plainly means that there is no solution."""
        if answer.value is not None and not answer.output.strip():
            return [Fault("solve/3 succeeded, but printed nothing")]
        means_none = answer.value is None or any(map(denies, printout.remarks))
        if means_none and not (self.expected and printout.is_strange):
            return []
        heading = "neither a board in the assignment's form nor `no solution`:"
        failure = doubt if self.expected else "unclear"
        return [Fault(heading, excerpt(answer.output), failure=failure)]

    def _on_backtracking(self, answers: Iterator[Answer], printout: Printout) -> None:
        """Add the boards that follow the first.

        Where the first was the whole answer, the program may be one that prints
        all in one call. Stray choice points then print scraps, or take for ever,
        and neither is a fault. More boards still are.
        """
        was_whole = tuple(printout.boards) == self.expected
        try:
            for answer in answers:
                later = self._printout(answer.output)
                printout.boards += later.boards
                printout.garbled = None if was_whole else later.garbled
                if later.garbled or len(printout.boards) >= self._enough:
                    break
        except EndlessError:
            if not was_whole:
                raise

    def _differences(self, found: list[Solution]) -> Faults:
        counts, wanted = Counter(found), Counter(self.expected)
        extra = [board for board in counts if board not in wanted]
        repeated = [board for board in counts if counts[board] > 1]
        missing = list((wanted - counts).elements())
        faults = [
            *_shown("extra solution", extra, "which is not among the expected"),
            *_shown("repeated solution", repeated),
        ]
        if len(found) >= self._enough:
            return [*faults, Fault(f"stopped after {len(found)} boards")]
        return faults + _shown("missing solution", missing)


def read_check(path: Path, expected: Expected) -> NurikabeCheck:
    """From the two files of a case."""
    puzzle = nurikabe.read(path)
    printout = read_printout(expected.text, puzzle)
    if garbled := printout.garbled:
        raise InputError(garbled.cause, source=expected.source, line=garbled.line)
    if bool(printout.boards) == any(map(_STARTS_NONE.match, printout.remarks)):
        cause = "must hold either boards in the assignment's text or `no solution`"
        raise InputError(cause, source=expected.source)
    return NurikabeCheck(puzzle, tuple(printout.boards))


def _shown(fault: str, boards: list[Solution], if_valid: str = "") -> Faults:
    """Each board under its fault, with the rules that it breaks."""
    faults: Faults = []
    for board in boards[:_MOST_SHOWN]:
        broken = nurikabe.broken_rules(board)[:_MOST_SHOWN]
        if broken:
            heading = f"{fault}, which breaks the rules:"
        else:
            heading = f"{fault}, {if_valid}:" if if_valid else f"{fault}:"
        lit = {cell for rule in broken for cell in rule.cells}
        picture = partial(nurikabe.svg, board, highlight=lit)
        faults.append(Fault(heading, str(board), [r.text for r in broken], picture))
    if len(boards) > _MOST_SHOWN:
        faults.append(Fault(f"and {len(boards) - _MOST_SHOWN} more of that kind"))
    return faults


def collection_cases(text: str, source: str, *, missing: str) -> list[Case]:
    """A case for each entry of a collection, whose answer is its only solution."""
    found = nurikabe.entries(text, source)
    if len(found) == 1 and found[0].error:
        raise found[0].error
    if not any(entry.answer or entry.error for entry in found):
        cause = f"holds no answers, and there is no {missing} beside it"
        raise InputError(cause, source=source)
    return [Case(entry.label, "nurikabe", _check(entry, source)) for entry in found]


def _check(entry: Entry, source: str) -> Check:
    if entry.puzzle and entry.answer:
        return NurikabeCheck(entry.puzzle, (entry.answer,))
    cause = f"{entry.label} has no answer"
    return Unreadable(entry.error or InputError(cause, source=source))


def read_printout(text: str, puzzle: Puzzle, most: int | None = None) -> Printout:
    """Read at most `most` boards, passing over headings, spaces and empty lines."""
    printout = Printout()
    rows: list[str] = []
    first = 0
    for number, line in enumerate(_COLOUR.sub("", text).split("\n"), 1):
        if not _is_row(row := "".join(line.split()), puzzle):
            printout.remarks += [line.strip()] if row else []
            continue
        first = first if rows else number
        rows.append(row)
        if len(rows) == puzzle.height:
            board = "\n".join(rows)
            rows = []
            if "X" not in board and not printout.boards and _needs_walls(puzzle):
                continue  # It is the puzzle itself.
            try:
                printout.boards.append(nurikabe.read_solution(board, puzzle))
            except InputError as error:
                printout.garbled = Garbled(first, error.cause, board)
            if printout.garbled or len(printout.boards) == most:
                return printout
    if rows:
        cause = f"the board ends after {len(rows)} of its {puzzle.height} rows"
        printout.garbled = Garbled(first, cause, "\n".join(rows))
    return printout


def _needs_walls(puzzle: Puzzle) -> bool:
    sizes = [clue.size for clue in puzzle.clues]
    return sizes not in ([], [None], [puzzle.width * puzzle.height])


def _is_row(line: str, puzzle: Puzzle) -> bool:
    if "?" in line and all(clue.size for clue in puzzle.clues):
        return False
    # Clues never touch, so on a wider board a bare number is a heading.
    return bool(_ROW.fullmatch(line)) and not (line.isdigit() and puzzle.width > 1)
