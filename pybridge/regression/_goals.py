"""Cases of a teacher's own: goals with the reference's answers, and plunit tests."""

import os
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from pybridge.core import counted
from pybridge.regression._model import Check, Fault, Faults, excerpt, fault_of
from pybridge.regression._program import EndlessError, ProgramError, Runner

Comparison = Literal["set", "bag", "list", "first", "output"]

_SURPLUS = 200  # Answers past the expected ones, at which a program is stopped.
_MOST_REPEATS = 100  # Times the 10,000 that goals.pl skips.
_MOST_SHOWN = 5
_PROOF_SECONDS = 2.0
_PROOF_LINES = 40


@dataclass(frozen=True)
class Binding:
    """One answer. Those with the same `key` differ only in the names of variables."""

    key: str
    shown: str = field(compare=False)
    constraints: int = field(compare=False)


@dataclass
class Found:
    """What a goal gave. `endless` says that it was stopped while answers still came."""

    answers: list[Binding] = field(default_factory=list)
    output: str = ""
    endless: bool = False
    error: ProgramError | None = None


@dataclass(frozen=True)
class GoalCheck(Check):
    """A goal, and what the reference gave for it.

    It is `typed` as a student would, and in `code` for prolog/grading/goals.pl. Only
    the first `limit` answers count.
    """

    typed: str
    code: str
    comparison: Comparison
    limit: int | None
    expected: Found = field(default_factory=Found)

    @property
    def _compared(self) -> int | None:
        return 1 if self.comparison in ("first", "output") else self.limit

    def run(self, runner: Runner, seconds: float, most: int) -> Found:
        """Its answers, of which more than `most` are taken to be endless."""
        repeats = "skipped" if self.comparison == "set" else "kept"
        answers = runner.answers("goals", "answer", self.code, repeats, seconds=seconds)
        found, skipped = Found(), 0
        try:
            for output, value in answers:
                found.output += output if self.comparison == "output" else ""
                if value == "repeats":
                    skipped += 1
                elif value is not None:
                    key, shown, constraints = value
                    found.answers.append(Binding(str(key), str(shown), constraints))
                found.endless = len(found.answers) > most or skipped > _MOST_REPEATS
                if found.endless or len(found.answers) == self._compared:
                    break
        except ProgramError as error:
            found.error = error
            found.endless = bool(skipped) and isinstance(error, EndlessError)
        return found

    def posed(self, stagger: str) -> Faults:
        """The goal to type."""
        return [Fault("to try it:", f"?- {self.typed}.")]

    def on_program(self, runner: Runner, timeout: float) -> Faults:
        """Run the goal, and say how its answers differ and why."""
        found = self.run(runner, timeout, len(self.expected.answers) + _SURPLUS)
        faults = self._ending(found)
        if self.comparison == "output":
            return faults or self._printed(runner, found)
        wanted, given = self.expected.answers, found.answers
        known = set(wanted)
        wrong = [answer for answer in dict.fromkeys(given) if answer not in known]
        repeated = [a for a in Counter(given) - Counter(wanted) if a in known]
        # What it has not come to is not missing.
        missing = [] if faults else list((Counter(wanted) - Counter(given)).elements())
        if wrong:
            why = self._why(runner.aside, wrong[0], is_given=True)
            faults += [_listing("wrong answer", wrong), *why]
        if repeated:
            faults.append(_listing("repeated answer", repeated))
        if missing and wrong and self._compared:
            heading = "only the first answers count, and should be:"
            faults.append(Fault(heading, _few(wanted)))
        elif missing:
            why = self._why(runner.aside, missing[0], is_given=False)
            faults += [_listing("missing answer", missing), *why]
        if self.comparison == "list" and not faults and given != wanted:
            faults.append(Fault("the answers are in the wrong order:", _few(given)))
            faults.append(Fault("expected:", _few(wanted)))
        return faults

    def _ending(self, found: Found) -> Faults:
        """Why the goal did not come to its end, if it did not."""
        count = len(self.expected.answers)
        if found.endless and self.limit:
            return [Fault("endless answers, but they only repeat the earlier ones")]
        if found.endless or (found.error and len(found.answers) > count + _MOST_SHOWN):
            return [Fault(f"endless answers: there should be {count}, but they go on")]
        if not isinstance(error := found.error, EndlessError):
            return [fault_of(error)] if error else []
        when = f"after {counted(len(found.answers), 'answer')}"
        if not found.answers:
            when = "before any answer"
        elif set(found.answers) == set(self.expected.answers):
            when = "after the right answers"
        return [fault_of(error, f"it loops, or is too slow, {when}: {error}")]

    def _why(self, aside: Runner, answer: Binding, *, is_given: bool) -> Faults:
        """The proof of an answer that was wrongly given, or of one that was not."""
        if aside.learnt.get("too slow"):
            return []
        try:
            goal = str(aside.ask("goals", "instance", self.code, answer.key))
            proof = aside.explain(goal, _PROOF_SECONDS)
        except ProgramError as error:
            aside.learnt["too slow"] = isinstance(error, EndlessError)
            return []
        finally:
            aside.end_case()
        if proof.holds != is_given:
            said = "succeeds" if proof.holds else "fails"
            advice = "look for a cut, or a test on a variable that is not yet bound"
            heading = f"yet with that answer filled in, the goal {said}; {advice}:"
        else:
            heading = f"why it {'gives' if is_given else 'misses'} that answer:"
        tree = excerpt(aside.local(str(proof)), columns=200, lines=_PROOF_LINES)
        return [Fault(heading, tree)]

    def _printed(self, runner: Runner, found: Found) -> Faults:
        wanted, printed = _lines(self.expected.output), _lines(found.output)
        faults = []
        if wanted != printed:
            line = len(os.path.commonprefix([wanted, printed]))  # noqa: RUF071
            faults.append(Fault(f"the output differs at line {line + 1}"))
            faults.append(Fault("expected:", _from_line(wanted, max(0, line - 3))))
            faults.append(Fault("printed:", _from_line(printed, max(0, line - 3))))
        elif bool(found.answers) != bool(self.expected.answers):
            should = "succeed" if self.expected.answers else "fail"
            faults.append(Fault(f"the output is right, but the goal should {should}"))
        if self.expected.answers and not found.answers:
            faults += self._why(runner.aside, self.expected.answers[0], is_given=False)
        return faults


def _listing(fault: str, answers: list[Binding]) -> Fault:
    return Fault(f"{fault}s:" if answers[1:] else f"{fault}:", _few(answers))


def _few(answers: list[Binding]) -> str:
    lines = [excerpt(answer.shown, columns=400) for answer in answers[:_MOST_SHOWN]]
    more = [f"and {len(answers) - _MOST_SHOWN} more"] * (len(answers) > _MOST_SHOWN)
    return "\n".join(lines + more)


def _lines(output: str) -> list[str]:
    """Without spaces at the end of a line, or the numbers of variables."""
    text = re.sub(r"(?<!\w)_G?\d+\b", "_", output).rstrip()
    return [line.rstrip() for line in text.split("\n")]


def _from_line(lines: list[str], start: int) -> str:
    if not any(lines):
        return "(nothing)"
    shown = ["..."] * bool(start) + [line or " " for line in lines[start:]]
    return excerpt("\n".join(shown), columns=400)


@dataclass(frozen=True)
class UnitTestCheck(Check):
    """One plunit test, with its body as a student would type it."""

    unit: str
    name: str
    typed: str
    libraries: str

    def posed(self, stagger: str) -> Faults:
        """The body of the test, which may need its setup and helpers."""
        return [Fault("the test's goal:", f"{self.typed}.")]

    def on_program(self, runner: Runner, timeout: float) -> Faults:
        """Run the test, which was loaded with the program."""
        test = self.unit, self.name, self.libraries
        answer = next(runner.answers("tests", "run_test", *test, seconds=timeout))
        verdict, said = answer.value or ("failed", "")
        if verdict == "passed":
            return []
        said = "\n".join(runner.loaded.test_errors) or runner.local(said)
        return [Fault("the test failed:", excerpt(said, columns=400))]
