"""The assignments that come with the package: Nurikabe, and Hexiom with the tiles."""

import re
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pybridge import engine, hexiom, nurikabe
from pybridge.core import PUZZLES
from pybridge.grading._assignment import Assignment, Part, Trial, share
from pybridge.grading._dialogues import tiles_cases
from pybridge.regression import (
    EXTRA,
    Case,
    Check,
    Fault,
    Faults,
    HexiomCheck,
    Mark,
    NurikabeCheck,
    ProgramError,
    Runner,
    fault_of,
    find_cases,
    judge,
)

_UNSEEN = "unseen/"  # Starts the name of each case that is made from the seed.
_MOST_TIMEOUTS = 5  # In a row.
_LEAST_SECONDS = 1.0
_MARK_FOR_EXTRA = 90
# Up to this many wildcards, even trying every value takes no time.
_FEW_WILDCARDS = 4
_FEW_SECONDS = 5.0
_EDGE_5_ROWS = 11


class Puzzles(Assignment):
    """Both assignments. A student's total is for the one that they attempt."""

    title = "Prolog puzzles"
    part_names = ("nurikabe", "hexiom", "tiles")
    names = frozenset(["solve", "solver", "move_tiles"])
    wants_readme = True

    def _parts(self, seed: int) -> list[Part]:
        """The Nurikabe assignment names no amount of extra credit."""
        return [
            _Nurikabe("nurikabe", "Nurikabe", 100, 10, "solve/3", seed),
            _Hexiom("hexiom", "Hexiom", 50, 15, "solver/10", seed),
            _Tiles("tiles", "Sliding tiles", 50, 10, "move_tiles/0", seed),
        ]

    def counted(self, own: Collection[str], anyone: Collection[str]) -> list[str]:
        """Those parts of the student's assignment that anyone attempts."""
        begun = {name == "nurikabe" for name in own or anyone}
        return [name for name in anyone if (name == "nurikabe") in begun]

    def extra(self, credits: Iterable[float]) -> float:
        """The assignment says: "You cannot receive extra credit for both"."""
        return max(credits, default=0)


class _Puzzle(Part):
    """Its limits are long, so a program that keeps running out of time gets less."""

    hint = "In X,Y, X is the column and 1,1 is the top left."

    def __init__(
        self, name: str, title: str, weight: int, bonus: int, asked: str, seed: int
    ) -> None:
        super().__init__(name, title, weight, bonus, frozenset([asked]))
        self._seed, self._making = seed, threading.Lock()

    def _made(self) -> list[Case]:
        raise NotImplementedError

    def made(self, *, extra: bool) -> list[Case]:
        """Its cases, which are made only once someone attempts the part."""
        with self._making:
            if not self.cases:
                self.cases = [replace(c, needs=self.asked) for c in self._made()]
        return [case for case in self.cases if (EXTRA in case.tags) == extra]

    def try_out(self, runner: Runner, timeout: float | None) -> Trial:
        """Each time-out quarters the later limits, though not below what it needs."""
        marks: list[Mark] = []
        least = _LEAST_SECONDS
        for case in self.made(extra=False):
            verdicts = [mark.verdict for mark in marks if mark.verdict != "not run"]
            if excuse := self._excuse(verdicts, patient=bool(timeout)):
                marks.append(Mark(case, "not run", [Fault(excuse)]))
                continue
            cut = max(case.seconds / 4 ** verdicts.count("timeout"), least)
            seconds = timeout or min(case.seconds, round(cut, 1))
            marks.append(mark := judge(case, runner, seconds))
            if mark.verdict == "pass":
                least = max(least, 3 * runner.seconds)
            elif mark.verdict == "timeout" and seconds < case.seconds and not timeout:
                why = f"it was cut from {case.seconds:g} s by earlier time-outs"
                mark.faults.append(Fault(why))
        return Trial(list(_without_lucky_passes(marks)))

    def extra_credit(self, runner: Runner, trial: Trial, seconds: float) -> float:
        """The first time-out ends the extra cases, as the later ones are larger."""
        for case in self.made(extra=True) if seconds and self._merits(trial) else ():
            if any(mark.verdict == "timeout" for mark in trial.extra):
                excuse = Fault("an earlier case ran out of time")
                trial.extra.append(Mark(case, "not run", [excuse]))
            else:
                trial.extra.append(judge(case, runner, seconds))
        if {"pass", "timeout"} <= {mark.verdict for mark in trial.extra}:
            trial.notes.append("might earn more extra credit with more time")
        return self.bonus * share(trial.extra)

    def _merits(self, trial: Trial) -> bool:
        return 100 * share(trial.marks) >= _MARK_FOR_EXTRA

    def _excuse(self, verdicts: Sequence[str], *, patient: bool) -> str | None:
        """Why no further case is worth running, after those verdicts."""
        if patient or verdicts[-_MOST_TIMEOUTS:].count("timeout") < _MOST_TIMEOUTS:
            return None
        return f"{_MOST_TIMEOUTS} earlier cases in a row ran out of time"


class _Nurikabe(_Puzzle):
    def _made(self) -> list[Case]:
        cases = find_cases([PUZZLES / "nurikabe"])
        made: Iterator[Any] = engine.stream("nurikabe/cases", "unseen", self._seed)
        for name, width, height, clues, answers in made:
            puzzle = nurikabe.Puzzle(width, height, clues)
            solutions = tuple(nurikabe.Solution(puzzle, walls) for walls in answers)
            check = NurikabeCheck(puzzle, solutions)
            cases.append(Case(_UNSEEN + name, self.name, check))
        return _in_order(cases)

    def may_be(self, code: str, others: Collection[str]) -> bool:
        """The other assignment's programs often have a helper called solve."""
        signs = r"nurikabe|basictest|`|type\(\s*\w+\s*,\s*\w+\s*,"
        return not others or bool(re.search(signs, code, re.I))

    def try_out(self, runner: Runner, timeout: float | None) -> Trial:
        """What was unclear at first may be plainly wrong, once we know its boards."""
        trial = super().try_out(runner, timeout)
        for index, mark in enumerate(trial.marks):
            if mark.verdict == "unclear" and runner.learnt.get("legible"):
                trial.marks[index] = judge(mark.case, runner, timeout)
        return trial


class _Hexiom(_Puzzle):
    hint = _Puzzle.hint.replace(".", ", counting the perimeter of 7s.")

    def _made(self) -> list[Case]:
        # The extra credit is for boards with an edge of 5.
        cases = [
            case
            for case in find_cases([PUZZLES / "hexiom"])
            if EXTRA not in case.tags or len(_puzzle(case).grid) == _EDGE_5_ROWS
        ]
        made: Iterator[Any] = engine.stream("hexiom/cases", "unseen", self._seed)
        for name, counts, rows, verdict in made:
            grid = [[None if cell == "open" else cell for cell in row] for row in rows]
            check = HexiomCheck(hexiom.Puzzle(counts, grid), verdict == "solvable")
            cases.append(Case(_UNSEEN + name, self.name, check))
        return _in_order(
            replace(c, timeout=_FEW_SECONDS) if _size(c) <= _FEW_WILDCARDS else c
            for c in cases
        )

    def try_out(self, runner: Runner, timeout: float | None) -> Trial:
        """In the stagger that a probe shows, or else in both."""
        probes = {each: self._probe(runner, each, timeout) for each in ("even", "odd")}
        staggers = [each for each in probes if probes[each] == "pass"] or list(probes)
        trials = {}
        for stagger in ["even"] if {*probes.values()} == {"timeout"} else staggers:
            runner.program = replace(runner.program, stagger=stagger)
            trials[stagger] = super().try_out(runner, timeout)
        shares = {stagger: share(trials[stagger].marks) for stagger in trials}
        best = max(shares, key=shares.__getitem__)
        runner.program = replace(runner.program, stagger=best)
        is_known = shares[best] and list(shares.values()).count(shares[best]) == 1
        trials[best].notes.append(f"{best} stagger" if is_known else "stagger unknown")
        return trials[best]

    def _probe(self, runner: Runner, stagger: str, timeout: float | None) -> str:
        """The verdict on three cells that all touch in this stagger only."""
        lower = [7, 7, None, 7] if stagger == "even" else [7, None, 7, 7]
        grid: Any = [[7] * 4, [7, None, None, 7], lower, [7] * 4]
        check = HexiomCheck(hexiom.Puzzle([0, 0, 3, 0, 0, 0, 0], grid, stagger), True)
        case = Case("stagger", self.name, check, timeout=_FEW_SECONDS, needs=self.asked)
        runner.program = replace(runner.program, stagger=stagger)
        return judge(case, runner, timeout).verdict


class _Tiles(_Puzzle):
    def _made(self) -> list[Case]:
        return tiles_cases(self._seed)

    def _merits(self, trial: Trial) -> bool:
        """Its extra credit is for features, and not for speed."""
        return trial.marks[0].verdict == "pass"

    def _excuse(self, verdicts: Sequence[str], *, patient: bool) -> str | None:
        if verdicts and verdicts[0] != "pass":
            return 'every case needs "Which tile is at X,Y ?" to see the board'
        return super()._excuse(verdicts, patient=patient)


@dataclass(frozen=True)
class _InARow(Check):
    """Calls in one process, as at the top level. What one asserts, the next sees."""

    checks: Sequence[Check]

    def posed(self, stagger: str) -> Faults:
        goals = (check.posed(stagger)[-1].shown.strip() for check in self.checks)
        return [Fault("to try it, type these one after another:", "\n".join(goals))]

    def on_program(self, runner: Runner, timeout: float) -> Faults:
        for number, check in enumerate(self.checks, 1):
            try:
                faults = check.on_program(runner, timeout)
            except ProgramError as error:
                faults = [fault_of(error)]
            if faults:
                advice = "; does an earlier call leave facts behind?" * (number > 1)
                heading = f"call {number} goes wrong{advice}"
                return [Fault(heading, failure=faults[0].failure), *faults]
        return []


def _in_order(cases: Iterable[Case]) -> list[Case]:
    """The smallest first. After the small ones, a case asks two of those again."""
    cases = sorted(cases, key=_size)
    small = [c for c in cases if c.name.startswith(_UNSEEN) and _is_solvable(c)]
    check = _InARow([small[index].check for index in (0, 1, 1, 0)])
    again = Case(_UNSEEN + "calls-in-a-row", small[0].kind, check)
    cases.insert(cases.index(small[-1]) + 1, again)
    return cases


def _without_lucky_passes(marks: list[Mark]) -> Iterator[Mark]:
    """Saying "no solution" to everything, or to all that is unseen, earns nothing."""
    solved = [m.case for m in marks if m.verdict == "pass" and _is_solvable(m.case)]
    unseen = [case for case in solved if case.name.startswith(_UNSEEN)]
    lucky = Fault("`no solution` counts only if some puzzle of the same set is solved")
    for mark in marks:
        peers = unseen if mark.case.name.startswith(_UNSEEN) else solved
        is_lucky = mark.verdict == "pass" and not peers
        yield Mark(mark.case, "not counted", [lucky]) if is_lucky else mark


def _is_solvable(case: Case) -> bool:
    if isinstance(case.check, NurikabeCheck):
        return bool(case.check.expected)
    return not isinstance(case.check, HexiomCheck) or case.check.solvable


def _puzzle(case: Case) -> Any:
    return getattr(case.check, "puzzle", None)


def _size(case: Case) -> int:
    """How many cells there are to decide."""
    puzzle = _puzzle(case)
    if isinstance(puzzle, nurikabe.Puzzle):
        return puzzle.width * puzzle.height
    return sum(row.count(None) for row in puzzle.grid)
