"""Runs cases, on our own solvers or on other people's programs."""

import time
from collections.abc import Generator, Sequence

from pybridge.core import (
    InputError,
    PrologNotFoundError,
    PybridgeError,
    TimeLimitError,
)
from pybridge.engine import in_threads
from pybridge.regression._model import EXTRA, Case, Result, Verdict
from pybridge.regression._program import Program, find_programs, inspect

_OUR_SECONDS = 60.0
_LOAD_SECONDS = 10.0
_LEAST_LOAD_SECONDS = 3.0
# For required and for extra-credit cases, after the assignments.
_ASSIGNMENT_SECONDS = {"nurikabe": (3.0, 60.0), "hexiom": (60.0, 300.0)}


def load_programs(
    paths: Sequence[str], *, stagger: str, timeout: float | None, jobs: int
) -> list[Program]:
    """The programs in the given files and folders, each loaded once."""
    seconds = max(timeout, _LEAST_LOAD_SECONDS) if timeout else _LOAD_SECONDS
    unread = [Program(*found, stagger, seconds) for found in find_programs(paths)]
    programs = list(in_threads(inspect, unread, jobs))
    refusals = [program.refusal for program in programs if program.refusal]
    if len(refusals) == len(programs):
        raise refusals[0]
    return programs


def attempted(cases: list[Case], programs: Sequence[Program]) -> list[Case]:
    """The cases whose predicate at least one of the programs defines."""
    kinds = {kind for program in programs for kind in program.kinds}
    chosen = [case for case in cases if case.kind in kinds]
    if not chosen:
        raise InputError(f"no cases found for {' or '.join(sorted(kinds))}")
    return chosen


def run_cases(
    cases: Sequence[Case],
    programs: Sequence[Program],
    *,
    timeout: float | None,
    jobs: int,
) -> Generator[Result, None, None]:
    """A result for each case, program by program. With no programs, ours run."""
    entrants: Sequence[Program | None] = programs or [None]
    pairs = [(case, program) for program in entrants for case in cases]
    return in_threads(
        lambda pair: run_case(*pair, timeout=timeout),
        pairs,
        jobs,
        size=lambda pair: len(str(getattr(pair[0].check, "puzzle", ""))),
    )


def run_case(
    case: Case, program: Program | None = None, *, timeout: float | None = None
) -> Result:
    """Run one case. Whatever goes wrong in it stays in its result."""
    if program and program.refusal:
        return Result(case, program, Verdict.ERROR, faults=(str(program.refusal),))
    if program and case.kind not in program.kinds:
        return Result(case, program, Verdict.SKIP)
    if isinstance(case.check, InputError):
        return Result(case, program, Verdict.ERROR, faults=(str(case.check),))
    if program and program.broken:
        return Result(case, program, Verdict.FAIL, faults=program.load_errors)
    seconds = timeout or _time_limit(case, program)
    start = time.perf_counter()
    try:
        if program:
            faults = case.check.on_program(program, seconds)
        else:
            faults = case.check.on_our_solver(seconds)
    except PrologNotFoundError:
        raise
    except PybridgeError as error:
        late = isinstance(error, TimeLimitError)
        verdict, faults = Verdict.TIMEOUT if late else Verdict.FAIL, [str(error)]
    else:
        if faults is None:
            return Result(case, program, Verdict.SKIP)
        verdict = Verdict.FAIL if faults else Verdict.PASS
    if faults and program:
        faults += [f"while loading: {error}" for error in program.load_errors]
    return Result(case, program, verdict, time.perf_counter() - start, tuple(faults))


def _time_limit(case: Case, program: Program | None) -> float:
    if program is None:
        return max(case.timeout or 0, _OUR_SECONDS)
    required, extra = _ASSIGNMENT_SECONDS[case.kind]
    return case.timeout or (extra if EXTRA in case.tags else required)
