"""Runs cases, on our own solvers or on other people's programs."""

import os
import time
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pybridge.core import (
    InputError,
    PrologNotFoundError,
    PybridgeError,
    TimeLimitError,
    checked_integer,
    shown,
)
from pybridge.engine import check_limits, in_threads
from pybridge.kinds import KINDS
from pybridge.regression._cases import find_cases, select
from pybridge.regression._model import EXTRA, Case, Result, Verdict
from pybridge.regression._program import Program, find_programs, inspect

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_OUR_SECONDS = 60.0
_LOAD_SECONDS = 10.0
_LEAST_LOAD_SECONDS = 3.0
# For required and for extra-credit cases, after the assignments.
_ASSIGNMENT_SECONDS = {"nurikabe": (3.0, 60.0), "hexiom": (60.0, 300.0)}


def regress(
    paths: Paths | None = None,
    *,
    program: Paths | None = None,
    tags: str | Iterable[str] = (),
    names: str | Iterable[str] = (),
    parts: str | Iterable[str] = (),
    stagger: str = "even",
    timeout: float | None = None,
    jobs: int = 1,
) -> list[Result]:
    """A Result for each case in `paths`, or for each shipped case.

    `program` names Prolog files, ZIPs or folders to test instead of our solvers;
    they run with your rights. The rest is as the options of `pybridge regress`.
    A case that fails raises nothing.
    """
    check_limits(None, timeout)
    jobs = checked_integer(jobs, "jobs", 1)
    if stagger not in ("even", "odd"):
        raise InputError(f'the stagger must be "even" or "odd", not {shown(stagger)}')
    choices = words(tags, "tags"), words(names, "names"), words(parts, "parts")
    cases = select(find_cases(words(paths, "paths")), *choices)
    programs = words(program, "program")
    if program is not None and not programs:
        raise InputError("program names no file")
    return list(plan(cases, programs, stagger, timeout, jobs).results())


def words(given: Paths | None, what: str) -> list[str]:
    """One string or path, or several, as a list."""
    if given is None:
        return []
    items: list[Any] = [given]
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        items = list(given)
    if not all(isinstance(item, str | os.PathLike) for item in items):
        raise InputError(f"{what} must be text or a list of it, not {shown(given)}")
    return [os.fspath(item) for item in items]


@dataclass(frozen=True)
class Plan:
    """The cases to run on each program. The program None is our own solvers."""

    cases: Sequence[Case]
    programs: Sequence[Program | None]
    timeout: float | None
    jobs: int

    def results(self) -> Generator[Result, None, None]:
        """A result for each case, program by program."""
        return in_threads(
            lambda pair: run_case(*pair, timeout=self.timeout),
            [(case, program) for program in self.programs for case in self.cases],
            self.jobs,
            size=lambda pair: len(str(getattr(pair[0].check, "puzzle", ""))),
        )


def plan(
    cases: Sequence[Case],
    program_paths: Sequence[str],
    stagger: str = "even",
    timeout: float | None = None,
    jobs: int = 1,
) -> Plan:
    """Load each program once, and keep the cases that one of them attempts."""
    if not program_paths:
        return Plan(cases, [None], timeout, jobs)
    seconds = max(timeout, _LEAST_LOAD_SECONDS) if timeout else _LOAD_SECONDS
    unread = [Program(*each, stagger, seconds) for each in find_programs(program_paths)]
    programs = list(in_threads(inspected, unread, jobs))
    if len(programs) == 1 and programs[0].refusal:
        raise programs[0].refusal
    kinds = {kind for program in programs for kind in program.kinds}
    judged = [case for case in cases if case.kind in _ASSIGNMENT_SECONDS]
    chosen = [case for case in judged if case.kind in (kinds or _ASSIGNMENT_SECONDS)]
    if not judged:
        raise InputError("these cases are for our own solvers; try `pybridge grade`")
    if not chosen:
        wanted = sorted({str(KINDS[case.kind].predicate) for case in judged})
        who = f"{programs[0].name} does not define"
        who = who if len(programs) == 1 else "none of the programs defines"
        raise InputError(f"{who} {' or '.join(wanted)}")
    return Plan(chosen, programs, timeout, jobs)


def inspected(program: Program) -> Program:
    """The program, with what loading it showed. Whatever goes wrong stays in it."""
    try:
        return inspect(program)
    except PrologNotFoundError:
        raise
    except Exception as error:
        return replace(program, load_errors=(_failure(error)[1],), broken=True)


def run_case(
    case: Case, program: Program | None = None, *, timeout: float | None = None
) -> Result:
    """Run one case. Whatever goes wrong in it stays in its result."""
    start = time.perf_counter()
    try:
        verdict, faults = _judge(case, program, timeout or time_limit(case, program))
    except PrologNotFoundError:
        raise
    except Exception as error:
        verdict, fault = _failure(error)
        faults = [fault]
    if program and not program.broken and verdict in ("fail", "timeout"):
        faults += [f"while loading: {error}" for error in program.load_errors]
    name, seconds = program.name if program else None, time.perf_counter() - start
    return Result(case.name, case.kind, case.tags, name, verdict, seconds, (*faults,))


def time_limit(case: Case, program: Program | None) -> float:
    """The seconds that a case allows."""
    if program is None or case.kind not in _ASSIGNMENT_SECONDS:
        return max(case.timeout or 0, _OUR_SECONDS)
    required, extra = _ASSIGNMENT_SECONDS[case.kind]
    return case.timeout or (extra if EXTRA in case.tags else required)


def _judge(
    case: Case, program: Program | None, seconds: float
) -> tuple[Verdict, list[str]]:
    if program and program.refusal:
        return "error", [str(program.refusal)]
    if program and case.kind not in program.kinds:
        return "skip", []
    if isinstance(case.check, InputError):
        return "error", [str(case.check)]
    if program and program.broken:
        return "fail", list(program.load_errors)
    if program:
        faults = case.check.on_program(program, seconds)
    else:
        faults = case.check.on_our_solver(seconds)
    return "skip" if faults is None else "fail" if faults else "pass", faults or []


def _failure(error: Exception) -> tuple[Verdict, str]:
    if isinstance(error, PybridgeError):
        return "timeout" if isinstance(error, TimeLimitError) else "fail", str(error)
    # No verdict on the program, but it must not cost the other cases theirs.
    cause = "out of memory" if isinstance(error, MemoryError) else repr(error)
    return "error", f"a case could not be judged: {cause}"
