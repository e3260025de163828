"""Nurikabe cases: the same solutions as expected, each once, in any order."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pybridge import nurikabe
from pybridge.core import Entry, InputError, TimeLimitError
from pybridge.engine.isolated import MisbehaviourError, StackOverflowError
from pybridge.nurikabe import (
    Puzzle,
    Solution,
    arguments,
    broken_rules,
    entries,
    read_solution,
)
from pybridge.regression._model import Case, Expected, Fault, Faults, excerpt
from pybridge.regression._program import Answer, Program

# Boards shown for each kind of fault. A search also stops this far past the
# expected count, since a wrong solver may have millions more.
_MOST_SHOWN = 3
NO_BOARD = "no board in the assignment's format"
_NO_VERDICT = "solve/3 should print `no solution` or fail"
_ROW = re.compile(r"[X`?0-9]+")
_NO_SOLUTION = re.compile(r"\W*no solutions?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Garbled:
    """Rows that make no board of the puzzle."""

    line: int
    cause: str
    rows: str


@dataclass
class Printout:
    """The boards in a text, up to the first that cannot be read."""

    boards: list[Solution] = field(default_factory=list)
    says_no_solution: bool = False
    garbled: Garbled | None = None


@dataclass(frozen=True)
class NurikabeCheck:
    """A puzzle and all of its solutions."""

    puzzle: Puzzle
    expected: tuple[Solution, ...]

    def on_our_solver(self, timeout: float) -> Faults:
        """Run our own solver."""
        found = nurikabe.solve(self.puzzle, limit=self._enough, timeout=timeout)
        return self._differences(found)

    def on_program(self, program: Program, timeout: float) -> Faults | None:
        """Run someone else's solve/3."""
        puzzle = self.puzzle
        if puzzle.walls or puzzle.rooms or not all(clue.size for clue in puzzle.clues):
            return None
        with program.call("nurikabe", arguments(puzzle), timeout) as answers:
            first = next(answers)
            printout = self._printout(first)
            found = printout.boards
            # Anything else was all the answer that the program means to give.
            if first.arguments is not None and len(found) == 1:
                found += self._on_backtracking(answers, found)
        if not found and "no solution" not in first.output.lower():
            if first.output.strip() and (self.expected or first.arguments):
                lack = NO_BOARD if self.expected else _NO_VERDICT
                return [Fault(f"{lack}; it printed:", excerpt(first.output))]
            if first.arguments is not None:
                return ["solve/3 succeeded, but printed nothing"]
        if found and printout.says_no_solution:
            return ["printed `no solution` beside a board", *self._differences(found)]
        return self._differences(found)

    @property
    def _enough(self) -> int:
        return len(self.expected) + _MOST_SHOWN

    def _printout(self, answer: Answer) -> Printout:
        printout = read_printout(answer.output, self.puzzle, self._enough)
        if garbled := printout.garbled:
            raise MisbehaviourError(
                f"not a board of this puzzle: {garbled.cause}\n{excerpt(garbled.rows)}"
            )
        return printout

    def _on_backtracking(
        self, answers: Iterator[Answer], first: list[Solution]
    ) -> list[Solution]:
        """The boards that follow the first.

        Where the first was the whole answer, the program may be one that prints
        all in one call. Stray choice points then print scraps, or take for ever,
        and neither is a fault. More boards still are.
        """
        was_whole = tuple(first) == self.expected
        later: list[Solution] = []
        try:
            for answer in answers:
                if was_whole and read_printout(answer.output, self.puzzle, 1).garbled:
                    break
                later += self._printout(answer).boards
                if len(first) + len(later) >= self._enough:
                    break
        except (TimeLimitError, StackOverflowError):
            if not was_whole:
                raise
        return later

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
            return [*faults, f"stopped after {len(found)} boards"]
        return faults + _shown("missing solution", missing)


def read_check(path: Path, expected: Expected) -> NurikabeCheck:
    """From the two files of a case."""
    puzzle = nurikabe.read(path)
    printout = read_printout(expected.text, puzzle)
    if garbled := printout.garbled:
        raise InputError(garbled.cause, source=expected.source, line=garbled.line)
    if bool(printout.boards) == printout.says_no_solution:
        cause = "must hold either boards in the assignment's text or `no solution`"
        raise InputError(cause, source=expected.source)
    return NurikabeCheck(puzzle, tuple(printout.boards))


def _shown(fault: str, boards: list[Solution], if_valid: str = "") -> Faults:
    """Each board under its fault, with the rules that it breaks."""
    faults: Faults = []
    for board in boards[:_MOST_SHOWN]:
        broken = broken_rules(board)[:_MOST_SHOWN]
        if broken:
            heading = f"{fault}, which breaks the rules:"
        else:
            heading = f"{fault}, {if_valid}:" if if_valid else f"{fault}:"
        lit = {cell for rule in broken for cell in rule.cells}
        picture = partial(nurikabe.svg, board, highlight=lit)
        faults.append(Fault(heading, str(board), [r.text for r in broken], picture))
    if len(boards) > _MOST_SHOWN:
        faults.append(f"and {len(boards) - _MOST_SHOWN} more of that kind")
    return faults


def collection_cases(text: str, source: str, *, missing: str) -> list[Case]:
    """A case for each entry of a collection, whose answer is its only solution."""
    found = entries(text, source)
    if len(found) == 1 and found[0].error:
        raise found[0].error
    if not any(entry.answer or entry.error for entry in found):
        cause = f"holds no answers, and there is no {missing} beside it"
        raise InputError(cause, source=source)
    return [Case(entry.label, "nurikabe", _check(entry, source)) for entry in found]


def _check(entry: Entry[Puzzle, Solution], source: str) -> NurikabeCheck | InputError:
    if entry.puzzle and entry.answer:
        return NurikabeCheck(entry.puzzle, (entry.answer,))
    return entry.error or InputError(f"{entry.label} has no answer", source=source)


def read_printout(text: str, puzzle: Puzzle, most: int | None = None) -> Printout:
    """Read at most `most` boards, passing over headings, spaces and empty lines."""
    printout = Printout()
    rows: list[str] = []
    first = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not _is_row(line, puzzle):
            printout.says_no_solution |= bool(_NO_SOLUTION.match(line))
            continue
        first = first if rows else number
        rows.append(line)
        if len(rows) == puzzle.height:
            board = "\n".join(rows)
            rows = []
            try:
                printout.boards.append(read_solution(board, puzzle))
            except InputError as error:
                printout.garbled = Garbled(first, error.cause, board)
            if printout.garbled or len(printout.boards) == most:
                return printout
    if rows:
        cause = f"the board ends after {len(rows)} of its {puzzle.height} rows"
        printout.garbled = Garbled(first, cause, "\n".join(rows))
    return printout


def _is_row(line: str, puzzle: Puzzle) -> bool:
    # Clues never touch, so on a wider board a bare number is a heading.
    return bool(_ROW.fullmatch(line)) and not (line.isdigit() and puzzle.width > 1)
