"""A pytest plugin: plunit tests and regression cases as tests, and `prolog`.

Turn it on with `pytest -p pybridge.testing`, or in conftest.py with
`pytest_plugins = ["pybridge.testing"]`.
"""

import functools
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from pybridge import Prolog, PrologError, PrologWarning, PybridgeError
from pybridge.engine import Term, TopLevel
from pybridge.grading import Plan
from pybridge.kinds import KINDS
from pybridge.regression import Case, find_cases, run_case

__all__ = ["prolog"]

_OTHER_INPUTS = (".txt", ".csv", ".tsv", ".json")
_UNIT_TESTS = "bridge/unit_tests"
_LOADING_SECONDS = 120


@pytest.fixture
def prolog() -> Iterator[Prolog]:
    """A Prolog with an empty database, for this test alone."""
    with Prolog() as fresh:
        yield fresh


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("pybridge").addoption(
        "--prolog-program",
        metavar="FILE",
        help="run the regression cases on this Prolog program, not on our solvers",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Any:
    named = parent.session.isinitpath(file_path)
    if file_path.suffix == ".plt" or (named and file_path.suffix == ".pl"):
        return _PlunitFile.from_parent(parent, path=file_path)
    if _holds_cases(file_path, named=named):
        return _CaseFile.from_parent(parent, path=file_path)
    return None


class _Item(pytest.Item):
    line = 0

    def repr_failure(self, excinfo: Any, style: Any = None) -> Any:
        if isinstance(excinfo.value, PybridgeError | PrologWarning):
            return str(excinfo.value)
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.line, self.name


class _PlunitFile(pytest.File):
    """Its tests share one Prolog, as they do under run_tests/0."""

    _loaded: TopLevel | None = None

    def collect(self) -> Iterator[pytest.Item]:
        try:
            tests = self.call("loaded_tests", self.path)
        except PybridgeError as error:
            raise self.CollectError(str(error)) from None
        finally:
            self.teardown()
        self._outcomes: dict[pytest.Item, list[str]] = {}
        # plunit runs the tests of one name together.
        for title, test in {f"{test[0]}:{test[1]}": test for test in tests}.items():
            item = _PlunitTest.from_parent(self, name=title)
            item.unit, item.test, line, item.together = test
            item.line = line - 1
            yield item

    def call(self, predicate: str, *args: Any) -> Any:
        self._loaded = self._loaded or _with_tests(self.path)
        return self._loaded.call(_UNIT_TESTS, predicate, *args)

    def teardown(self) -> None:
        if self._loaded:
            self._loaded.close()
        self._loaded = None

    def outcome(self, item: "_PlunitTest") -> list[str]:
        """A unit with a setup runs all its chosen tests when the first is asked for."""
        if item not in self._outcomes:
            items = [item]
            if item.together:
                ours = [i for i in self.session.items if i.parent is self]
                items = [
                    i
                    for i in ours
                    if isinstance(i, _PlunitTest) and i.unit == item.unit
                ]
            try:
                tests = [each.test for each in items]
                outcomes = self.call("run_tests_of", item.unit, tests)
            except BaseException as error:
                self.teardown()  # It may have halted. The next test starts afresh.
                if len(items) == 1 or not isinstance(error, PybridgeError):
                    raise
                for each in items:  # Only one at a time can show which is at fault.
                    each.together = False
                return self.outcome(item)
            self._outcomes.update(zip(items, outcomes, strict=True))
        return self._outcomes.pop(item)


def _with_tests(path: Path) -> TopLevel:
    """A Prolog with the file, and before a .plt the .pl of the same name."""
    source = path.with_suffix(".pl")
    prolog = TopLevel(modules=[_UNIT_TESTS], reads_standard_input=False)
    if source != path and source.is_file():
        prolog.consult(source, timeout=_LOADING_SECONDS)
    if found := prolog.once("source_file_property(F, module(M))", F=source):
        # As load_test_files/1 does, so that private predicates can be tested.
        goal = Term("load_files", Term(":", found["M"], path), [])
        prolog.load(f":- {goal}.", timeout=_LOADING_SECONDS)
    else:
        prolog.consult(path, timeout=_LOADING_SECONDS)
    return prolog


class _PlunitTest(_Item):
    parent: _PlunitFile
    unit: str
    test: Any
    together: bool

    def runtest(self) -> None:
        verdict, text = self.parent.outcome(self)
        if verdict == "failed":
            raise PrologError(text.strip() or "the test failed")
        if verdict == "skipped":
            pytest.skip(text)
        if verdict == "fixme":
            pytest.xfail(text)
        if text:
            place = str(self.path), self.line + 1
            warnings.warn_explicit(text.strip(), PrologWarning, *place)


def _holds_cases(path: Path, *, named: bool) -> bool:
    """Whether it is the puzzle of a case, or an answer that the user named."""
    if path.suffix == ".expected":
        return named
    if path.suffix in _OTHER_INPUTS:
        return path.with_suffix(".expected").exists()
    return path.suffix[1:] in KINDS


class _CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            cases = find_cases([self.path])
        except PybridgeError as error:
            raise self.CollectError(str(error)) from None
        for case in cases:
            item = _CaseTest.from_parent(self, name=case.name)
            item.case = case
            item.extra_keyword_matches.update(case.tags)
            yield item


class _CaseTest(_Item):
    case: Case

    def runtest(self) -> None:
        path = self.config.getoption("prolog_program")
        result = run_case(self.case, _program(path) if path else None)
        if result.verdict == "skip":
            pytest.skip("the program does not attempt this case")
        if result.failed:
            raise PybridgeError("\n".join(result.faults))


@functools.cache
def _program(path: str) -> Any:
    program, *others = Plan(program=path).programs
    if others:
        raise PybridgeError(f"{path} holds several programs: name one")
    return program
