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

from pybridge import Prolog, PrologError, PrologWarning, PybridgeError, Term
from pybridge.core import PROLOG
from pybridge.kinds import KINDS
from pybridge.regression import Case, find_cases, plan, run_case

__all__ = ["prolog"]

_LOADING_SECONDS = 120
_OTHER_INPUTS = (".txt", ".csv", ".tsv", ".json")
_READER = pytest.StashKey[Prolog]()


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
    if file_path.suffix == ".plt":
        return _PlunitFile.from_parent(parent, path=file_path)
    if _holds_cases(file_path, named=parent.session.isinitpath(file_path)):
        return _CaseFile.from_parent(parent, path=file_path)
    return None


def pytest_collection_finish(session: pytest.Session) -> None:
    if reader := session.stash.get(_READER, None):
        reader.close()
        del session.stash[_READER]


def _with_plunit() -> Prolog:
    prolog = Prolog()
    prolog.once("bridge_cache:load_cached(F)", F=PROLOG / "bridge" / "unit_tests.pl")
    return prolog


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

    _prolog: Prolog | None = None
    _tests: list[list[Any]] | None = None

    def collect(self) -> Iterator[pytest.Item]:
        if _READER not in self.session.stash:
            self.session.stash[_READER] = _with_plunit()
        reader = self.session.stash[_READER]
        if written := reader.once("bridge_unit_tests:written_tests(F, T)", F=self.path):
            self._tests = written["T"]
        if not self._tests:
            try:
                self._tests = self._loaded_tests(self.loaded())
            except PybridgeError as error:
                raise self.CollectError(str(error)) from None
            finally:
                self.teardown()
        # plunit runs the tests of one name together.
        items = {f"{unit}:{name}": (unit, name, n) for unit, name, n in self._tests}
        for title, (unit, name, line) in items.items():
            item = _PlunitTest.from_parent(self, name=title)
            item.unit, item.test, item.line = unit, name, line - 1
            yield item

    def loaded(self) -> Prolog:
        """A Prolog with the file, and before it the source of the same name."""
        if self._prolog:
            return self._prolog
        prolog = _with_plunit()
        try:
            self._load(prolog)
        except BaseException:
            prolog.close()
            raise
        self._prolog = prolog
        return prolog

    def teardown(self) -> None:
        if self._prolog:
            self._prolog.close()
        self._prolog = None

    def _load(self, prolog: Prolog) -> None:
        source = self.path.with_suffix(".pl")
        if source.is_file():
            prolog.consult(source, timeout=_LOADING_SECONDS)
        if found := prolog.once("source_file_property(F, module(M))", F=source):
            # As load_test_files/1 does, so that private predicates can be tested.
            goal = Term("load_files", Term(":", found["M"], str(self.path)), [])
            prolog.load(f":- {goal}.", timeout=_LOADING_SECONDS)
        else:
            prolog.consult(self.path, timeout=_LOADING_SECONDS)
        known = [test[:2] for test in self._tests or []]
        if known and any(t[:2] not in known for t in self._loaded_tests(prolog)):
            raise PrologError(
                f"{self.path} makes tests while it loads: add the directive "
                "`:- true.` to have it loaded when tests are collected"
            )

    def _loaded_tests(self, prolog: Prolog) -> list[list[Any]]:
        goal = "bridge_unit_tests:loaded_tests(F, T)"
        return list(prolog.all(goal, F=self.path)[0]["T"])


class _PlunitTest(_Item):
    parent: _PlunitFile
    unit: str
    test: Any

    def runtest(self) -> None:
        goal = "bridge_unit_tests:run_test(Unit, Test, Outcome)"
        try:
            [answer] = self.parent.loaded().all(goal, Unit=self.unit, Test=self.test)
        except BaseException:
            self.parent.teardown()  # It may have halted. The next test starts afresh.
            raise
        verdict, text = answer["Outcome"]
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
    program, *others = plan(find_cases(), [path]).programs
    if others:
        raise PybridgeError(f"{path} holds several programs: name one")
    return program
