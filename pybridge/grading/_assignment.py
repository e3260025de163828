"""What the grader needs of an assignment, be it a teacher's or one of our own."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pybridge.core import InputError
from pybridge.regression import Case, Mark, Program, Runner, judge


@dataclass
class Trial:
    """One program on the cases of one part, and on those for `extra` credit."""

    marks: list[Mark]
    notes: list[str] = field(default_factory=list)
    extra: list[Mark] = field(default_factory=list)

    @property
    def is_unclear(self) -> bool:
        """Whether some output must go to the teacher before there can be a mark."""
        return any(mark.verdict == "unclear" for mark in self.marks)


def share(marks: Sequence[Mark]) -> float:
    """The share of the cases that passed, from 0 to 1."""
    return sum(mark.verdict == "pass" for mark in marks) / (len(marks) or 1)


@dataclass(eq=False)
class Part:
    """Cases that make one column of the grade book, the smallest first.

    `asked` are its predicates, and `bonus` is the most extra credit that it gives.
    A part that is only for extra credit has no `weight`.
    """

    name: str
    title: str
    weight: float
    bonus: float
    asked: frozenset[str]
    cases: Sequence[Case] = ()

    hint = ""  # For the reader of its feedback.

    def may_be(self, code: str, others: Collection[str]) -> bool:
        """Whether the code may be meant for it, beside work on the `others`."""
        return True

    def try_out(self, runner: Runner, timeout: float | None) -> Trial:
        """Run its cases. A `timeout` replaces their own limits."""
        return Trial([judge(case, runner, timeout) for case in self.cases])

    def extra_credit(self, runner: Runner, trial: Trial, seconds: float) -> float:
        """The points that the program earns. Any further cases go into the trial."""
        return self.bonus * share(trial.marks)


class Assignment(ABC):
    """Parts to be marked, and how their marks add up.

    No Prolog runs until `prepare`, which makes the `parts`. Each submission is run
    like `program`, whose files are those that all are given.
    """

    title: str
    part_names: Sequence[str]
    parts: Sequence[Part]
    names: frozenset[str]  # Of the predicates that a submission is likely to define.
    program = Program()
    digest: str = ""  # Changes whenever its cases may.
    folder: Path | None = None
    wants_readme = False
    warnings: Sequence[str] = ()

    def prepare(self, seed: int, confined: bool, load_seconds: float) -> None:
        """Make the cases that the seed decides."""
        self.program = replace(self.program, confined=confined)
        self.parts = self._parts(seed)
        asked = frozenset().union(*(part.asked for part in self.parts))
        self.program = replace(self.program, asked=asked, load_seconds=load_seconds)

    @abstractmethod
    def _parts(self, seed: int) -> list[Part]: ...

    def chosen(self, names: Sequence[str]) -> list[str]:
        """The parts of those names, as they are spelt here."""
        known = {name.casefold(): name for name in self.part_names}
        if unknown := [name for name in names if name.casefold() not in known]:
            advice = f"try {', '.join(self.part_names)}"
            raise InputError(f"there is no part {unknown[0]!r}: {advice}")
        return [known[name.casefold()] for name in names]

    def counted(self, own: Collection[str], anyone: Collection[str]) -> list[str]:
        """The parts that make a student's total, given those that are attempted."""
        return list(self.part_names)

    def extra(self, credits: Iterable[float]) -> float:
        """The extra credit in all."""
        return sum(credits)
