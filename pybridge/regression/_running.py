"""Runs a case, on our own solvers or on someone else's program."""

import time

from pybridge.core import (
    InputError,
    PrologError,
    PrologNotFoundError,
    PybridgeError,
    TimeLimitError,
    listed,
)
from pybridge.regression._model import Case, Fault, Mark, Result, Verdict, fault_of
from pybridge.regression._program import Program, ProgramError, Runner

_OUR_SECONDS = 60.0


def judge(case: Case, runner: Runner, timeout: float | None = None) -> Mark:
    """Run a case on a program. Trouble that is not the program's doing is raised."""
    if runner.loaded.unfinished:
        return Mark(case, "fail", list(map(Fault, runner.loaded.errors)))
    if lacking := listed(sorted(case.needs - runner.loaded.defined)):
        return Mark(case, "fail", [Fault(f"the program does not define {lacking}")])
    try:
        faults = case.check.on_program(runner, timeout or case.seconds)
    except ProgramError as error:
        faults = [fault_of(error)]
    forbidden = [
        Fault(f"{place}: {used} is forbidden", code, forbidden=used)
        for used, place, code in runner.end_case()
    ]
    if faults is None:
        return Mark(case, "skip", [])
    faults = forbidden + faults
    return Mark(case, faults[0].failure if faults else "pass", faults)


def run_case(
    case: Case, program: Program | Runner | None = None, *, timeout: float | None = None
) -> Result:
    """Run one case. Whatever goes wrong stays in its result, and costs no other."""
    if isinstance(program, Program):
        with Runner(program) as runner:
            return run_case(case, runner, timeout=timeout)
    start = time.perf_counter()
    try:
        verdict, faults = (
            _on_program(case, program, timeout) if program else _on_ours(case, timeout)
        )
    except PrologNotFoundError:
        raise
    except Exception as error:
        if program:
            program.close()
        cause = str(error) if isinstance(error, PybridgeError) else repr(error)
        is_input = isinstance(error, InputError)
        verdict, faults = "error", [cause if is_input else f"not judged: {cause}"]
    name = program.program.name if program else None
    took = time.perf_counter() - start
    return Result(case.name, case.kind, case.tags, name, verdict, took, tuple(faults))


def _on_ours(case: Case, timeout: float | None) -> tuple[Verdict, list[str]]:
    seconds = timeout or max(case.timeout or 0, _OUR_SECONDS)
    try:
        faults = case.check.on_our_solver(seconds)
    except (TimeLimitError, PrologError) as error:
        return "timeout" if isinstance(error, TimeLimitError) else "fail", [str(error)]
    return "fail" if faults else "pass", list(map(str, faults))


def _on_program(
    case: Case, runner: Runner, timeout: float | None
) -> tuple[Verdict, list[str]]:
    if runner.program.refusal:
        raise runner.program.refusal
    if case.kind not in runner.program.kinds:
        return "skip", []
    _, verdict, faults = judge(case, runner, timeout)
    errors = runner.loaded.errors if faults and not runner.loaded.unfinished else ()
    texts = [*map(str, faults), *(f"while loading: {error}" for error in errors)]
    return verdict if verdict in ("pass", "skip", "timeout") else "fail", texts
