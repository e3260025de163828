"""A teacher's assignment: its folder is read, and its reference tried, first."""

import difflib
import hashlib
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Any, get_args

import tomli

from pybridge.core import InputError, one_line, read_text, shown
from pybridge.grading._assignment import Assignment, Part
from pybridge.grading._record import OWN_COLUMNS
from pybridge.grading._sources import heads, with_companions
from pybridge.regression import (
    EXTRA,
    REQUIRED,
    Case,
    Check,
    Comparison,
    GoalCheck,
    Program,
    ProgramError,
    Runner,
    UnitTestCheck,
    excerpt,
    indicator,
    judge,
)

SETTINGS = "assignment.toml"
REFERENCE = "reference.pl"

_MOST_CASES = 10_000
_MOST_ANSWERS = 100_000  # Of one goal.
_GENERATING_SECONDS = 20.0
_LONGEST_NAME = 70
_PREDICATE = re.compile(r"(?:\w+:)?[(']?(.+?)[)']?\s*(//?)\s*(\d{1,3})")


@dataclass(frozen=True)
class _PartSettings:
    name: str
    weight: float
    goals: Sequence[str] = ()
    generate: str | None = None
    tests: str | None = None
    answers: Comparison = "set"
    timeout: float = 5.0
    limit: int | None = None
    extra: bool = False


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _is_amount(value: Any) -> bool:
    return type(value) in (int, float) and 0 < value < math.inf


def _list_of(test: Callable[[Any], bool]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and all(map(test, value))


# Each key, with a test of its value and the words for what passes.
_Keys = dict[str, tuple[Callable[[Any], bool], str]]
_KEYS: _Keys = {
    "title": (_is_text, "text in quotes"),
    "forbid": (
        _list_of(lambda v: _is_text(v) and bool(_PREDICATE.fullmatch(v.strip()))),
        'a list of predicates with their arities, such as ["msort/2", "!/0"]',
    ),
    "given": (_list_of(_is_text), 'a list of file names, such as ["family.pl"]'),
    "part": (_list_of(lambda v: isinstance(v, dict)), "written as [[part]]"),
}
_PART_KEYS: _Keys = {
    "name": (_is_text, "text in quotes"),
    "weight": (_is_amount, "a number above 0"),
    "goals": (_list_of(_is_text), 'a list of goals in quotes, such as ["p(X)"]'),
    "generate": (_is_text, "a goal in quotes"),
    "tests": (_is_text, "a file's name in quotes"),
    "answers": (get_args(Comparison).__contains__, " or ".join(get_args(Comparison))),
    "timeout": (_is_amount, "a number of seconds above 0"),
    "limit": (
        lambda v: type(v) is int and 0 < v <= _MOST_ANSWERS,
        f"a whole number from 1 to {_MOST_ANSWERS:,}",
    ),
    "extra": (lambda v: isinstance(v, bool), "true or false"),
}


class FolderAssignment(Assignment):
    """The assignment in a folder. Each of a teacher's mistakes is an InputError."""

    def __init__(self, given: str) -> None:
        folder = Path(given).parent if Path(given).name == SETTINGS else Path(given)
        self.folder = folder.resolve()
        self._source, self.reference = str(folder / SETTINGS), folder / REFERENCE
        text = read_text(self._source)
        try:
            self._check(settings := tomli.loads(text), _KEYS)
        except tomli.TOMLDecodeError as error:
            raise self._mistake(f"not TOML: {error}") from None
        self.title = one_line(settings.get("title", self.folder.name))
        self._settings = list(self._read_parts(settings.get("part", [])))
        if all(part.extra for part in self._settings):
            raise self._mistake("it needs a [[part]] that is not for extra credit")
        self.part_names = [part.name for part in self._settings]
        given_files = dict(map(self._given_file, settings.get("given", [])))
        self._files = {**with_companions(self.reference), **given_files}
        paths = [folder / part.tests for part in self._settings if part.tests]
        tests = (source for path in paths for source in self._test_sources(path))
        self.program = Program(
            files=given_files,
            forbidden=frozenset(map(_predicate, settings.get("forbid", []))),
            tests=tuple(dict.fromkeys(tests)),
        )
        self.names = frozenset().union(*map(heads, self._files.values()))
        everything = repr([text, self._files, self.program.tests])
        self.digest = hashlib.sha256(everything.encode()).hexdigest()

    # The files

    def _mistake(self, cause: str, part: object = None) -> InputError:
        where = "" if part is None else f"part {part}: "
        return InputError(where + cause, source=self._source)

    def _check(self, table: dict[str, Any], keys: _Keys, part: object = None) -> None:
        for key, value in table.items():
            if key not in keys:
                known = difflib.get_close_matches(key.lower(), keys, 1) or keys
                advice = f"try {', '.join(known)}"
                if key in _KEYS:
                    advice = "it must stand above the first [[part]]"
                raise self._mistake(f"there is no key {key!r}; {advice}", part)
            is_valid, wanted = keys[key]
            if not is_valid(value):
                raise self._mistake(f"{key} must be {wanted}, not {shown(value)}", part)

    def _read_parts(self, tables: list[dict[str, Any]]) -> Iterator[_PartSettings]:
        taken = {*OWN_COLUMNS}
        for number, table in enumerate(tables, 1):
            self._check(table, _PART_KEYS, name := table.get("name", number))
            if lacking := [key for key in ("name", "weight") if key not in table]:
                raise self._mistake(f"it has no {lacking[0]}", name)
            part = replace(_PartSettings(**table), name=one_line(name).strip())
            if part.name.casefold() in taken:
                raise self._mistake("the grade book has a column of that name", name)
            if not (part.goals or part.generate or part.tests):
                raise self._mistake("it needs goals, generate or tests", name)
            taken.add(part.name.casefold())
            yield part

    def _given_file(self, name: str) -> tuple[PurePosixPath, bytes]:
        path = PurePosixPath(name)
        if len(path.parts) != 1 or path.name.lower() in (REFERENCE, SETTINGS, ".."):
            cause = f"given must name files beside {REFERENCE} that students may read"
            raise self._mistake(f"{cause}, not {name!r}")
        return path, with_companions(self.reference.with_name(name))[path]

    def _test_sources(self, path: Path) -> list[tuple[str, str]]:
        """A plunit file, after those that it loads and that the reference does not."""
        own = [
            str(n) for n in with_companions(path, data=False) if n not in self._files
        ]
        if path.name not in own:
            cause = "students' programs replace it, so tests need a file of their own"
            raise InputError(cause, source=str(path))
        return [(name, read_text(path.parent / name)) for name in reversed(own)]

    # The cases

    def _parts(self, seed: int) -> list[Part]:
        """The reference answers each goal, and must then get full marks itself."""
        whole = sum(part.weight for part in self._settings if not part.extra)
        parts: list[Part] = []
        main = (PurePosixPath(REFERENCE),)
        with Runner(replace(self.program, files=self._files, paths=main)) as runner:
            if errors := runner.loaded.errors + runner.loaded.test_errors:
                raise InputError(errors[0], source=str(self.reference.parent))
            self.warnings = [
                f"{SETTINGS} forbids {predicate}: is that its name and arity?"
                for predicate in sorted(self.program.forbidden)
                if not runner.ask("forbidden", "known", *indicator(predicate))
            ]
            for part in self._settings:
                room = _MOST_CASES - sum(len(each.cases) for each in parts)
                cases = self._cases(part, runner, seed, room)
                asked = frozenset().union(*(case.needs for case in cases))
                weight = 0 if part.extra else part.weight
                bonus = 100 * (part.weight - weight) / whole
                parts.append(Part(part.name, part.name, weight, bonus, asked, cases))
        return parts

    def _cases(
        self, part: _PartSettings, runner: Runner, seed: int, room: int
    ) -> list[Case]:
        goals = self._goals(part, runner, seed, room)
        tests = []
        if part.tests and not (
            tests := runner.ask("tests", "tests_in", Path(part.tests).name)
        ):
            raise self._mistake(f"{part.tests} has no plunit test that runs", part.name)
        if len(goals) + len(tests) > room:
            raise self._mistake(f"more cases than the limit of {_MOST_CASES:,}")
        too_easy = f"calls no predicate of {REFERENCE}, so anyone passes it"
        cases = []
        for typed, code, asked in sorted(goals, key=lambda goal: _size(goal[0])):
            goal = GoalCheck(str(typed), str(code), part.answers, part.limit)
            check: Check = self._answered(part, goal, runner)
            if not asked:
                raise self._mistake(f"{typed} {too_easy}", part.name)
            cases.append(self._case(part, goal.typed, check, asked, runner))
        for unit, name, typed, asked, libraries in tests:
            check = UnitTestCheck(unit, name, str(typed), str(libraries))
            cases.append(self._case(part, f"test {name}", check, asked, runner))
        if not any(case.needs for case in cases):
            raise self._mistake(f"{part.tests} {too_easy}", part.name)
        return cases

    def _goals(
        self, part: _PartSettings, runner: Runner, seed: int, room: int
    ) -> list[Any]:
        """Those that are written and those generated, as goals.pl gives them."""
        goals, made = [], []
        try:
            for text in part.goals:
                step = f"cannot read the goal {text}"
                goals.append(runner.ask("goals", "written_case", text))
            if part.generate:
                step, seconds = "generate", max(part.timeout, _GENERATING_SECONDS)
                goal = "generated_case", part.generate, seed
                answers = runner.answers("goals", *goal, seconds=seconds)
                made = [value for _, value in islice(answers, room + 1) if value]
                runner.end_case()
        except ProgramError as error:
            raise self._mistake(f"{step}: {error}", part.name) from None
        if part.generate and not made:
            raise self._mistake("generate gives no Goal", part.name)
        return goals + made

    def _answered(self, part: _PartSettings, goal: GoalCheck, runner: Runner) -> Check:
        found = goal.run(runner, part.timeout, _MOST_ANSWERS)
        runner.end_case()
        if found.endless or found.error:
            cause = "its answers do not end" if found.endless else str(found.error)
            advice = "; give the part a limit" if len(found.answers) > 99 else ""
            cause = f"on {goal.typed} of part {part.name}, {cause}{advice}"
            raise InputError(cause, source=str(self.reference))
        if any(answer.constraints for answer in found.answers):
            advice = "which must be written alike; label or test the variables"
            warning = f"the answers of part {part.name} have constraints, {advice}"
            self.warnings = list(dict.fromkeys([*self.warnings, warning]))
        return replace(goal, expected=found)

    def _case(
        self, part: _PartSettings, name: str, check: Check, asked: Any, runner: Runner
    ) -> Case:
        name = excerpt(one_line(name), columns=_LONGEST_NAME)
        tags = frozenset([EXTRA if part.extra else REQUIRED])
        case = Case(name, part.name, check, tags, part.timeout)
        if faults := judge(case, runner).faults:
            fault = " ".join(str(faults[0]).split())
            cause = f"must get full marks, but fails {name}: {fault}"
            raise InputError(cause, source=str(self.reference))
        return replace(case, needs=frozenset(f"{p}/{arity}" for p, arity in asked))


def _size(goal: str) -> tuple[int, list[int]]:
    """A goal is smaller if it has fewer words, or else smaller numbers."""
    numbers = re.findall(r"\b\d{1,99}", goal)
    return len(re.findall(r"\w+", goal)), list(map(int, numbers))


def _predicate(text: str) -> str:
    """Its name and arity, as in "p/3" for "p//1"."""
    found = _PREDICATE.fullmatch(text.strip())
    assert found
    return f"{found[1]}/{int(found[3]) + 2 * (found[2] == '//')}"
