"""Runs cases, on our own solvers or on other people's programs."""

import os
import shutil
import tempfile
import time
import warnings
import weakref
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pybridge.core import (
    InputError,
    PrologError,
    PrologNotFoundError,
    PybridgeError,
    TimeLimitError,
    checked_integer,
    listed,
    os_reason,
    shown,
)
from pybridge.engine import check_limits, in_threads
from pybridge.kinds import KINDS
from pybridge.regression._cases import find_cases, select
from pybridge.regression._model import EXTRA, Case, Faults, Result, Verdict
from pybridge.regression._program import SOLVERS, Program, inspect
from pybridge.regression._sources import candidates
from pybridge.regression._submissions import find_submissions, is_hidden, is_zip

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

_OUR_SECONDS = 60.0
LOAD_SECONDS = 10.0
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
    planned = plan(cases, programs, stagger, timeout, jobs)
    for warning in planned.warnings:
        warnings.warn(warning, stacklevel=2)
    return list(planned.results())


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
    warnings: list[str] = field(default_factory=list)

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
    seconds = max(timeout, _LEAST_LOAD_SECONDS) if timeout else LOAD_SECONDS
    files, passed_over = _program_files(program_paths)
    unread = [Program(str(f), os.path.abspath(f), stagger, seconds) for f in files]
    programs = [p for group in in_threads(_programs_in, unread, jobs) for p in group]
    return Plan(_attempted(cases, programs), programs, timeout, jobs, passed_over)


def _program_files(paths: Sequence[str]) -> tuple[list[Path], list[str]]:
    """Each file given and each .pl file or ZIP in a folder; and warnings."""
    found: dict[str, Path] = {}
    passed_over = []
    for given in paths:
        files = [Path(given)]
        if os.path.isdir(given):
            inside = [
                file
                for file in sorted(Path(given).rglob("*"))
                if not file.is_dir() and not is_hidden(file.relative_to(given))
            ]
            files = [f for f in inside if f.suffix.lower() == ".pl" or is_zip(f)]
            if others := [str(f) for f in inside if f.suffix.lower() == ".pro"]:
                advice = "name a .pro file with --program, or use `pybridge grade`"
                passed_over.append(f"passed over {listed(others)}: {advice}")
            if not files:
                cause = "; ".join(["holds no .pl file", *passed_over[-1:]])
                raise InputError(cause, source=given)
        elif problem := _unreadable(given):
            raise InputError(problem, source=given)
        for file in files:
            found.setdefault(os.path.abspath(file), file)
    return list(found.values()), passed_over


def _unreadable(path: str) -> str | None:
    try:
        open(path, "rb").close()
    except OSError as error:
        return os_reason(error)
    return None


def _programs_in(file: Program) -> list[Program]:
    """The file as loading shows it, or the programs in a ZIP. Never none."""
    try:
        if problem := _unreadable(file.path):
            raise InputError(problem)
        if is_zip(Path(file.path)):
            return list(_unzipped(file))
        defined, errors, garbled = inspect(file)
    except PrologNotFoundError:
        raise
    except Exception as error:
        return [replace(file, kinds=frozenset(), load_errors=(_failure(error)[1],))]
    broken = garbled or defined is None
    # A syntax error drops a clause, perhaps the very one that we look for.
    kinds = SOLVERS & (defined or frozenset()) or (SOLVERS if broken else frozenset())
    return [replace(file, kinds=kinds, load_errors=errors, broken=broken)]


class _Scratch:
    """A temporary folder that lasts as long as anything refers to this."""

    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp()).resolve()
        weakref.finalize(self, shutil.rmtree, self.path, ignore_errors=True)


def _unzipped(archive: Program) -> Iterator[Program]:
    """For each submission, the likeliest file for each of its puzzles."""
    scratch = _Scratch()
    with find_submissions([archive.path]) as (submissions, _):
        for number, submission in enumerate(submissions):
            within = f"/{submission.name}" if len(submissions) > 1 else ""
            template = replace(archive, name=archive.name + within, keeps=scratch)
            unpacked = submission.unpack(scratch.path / str(number))
            chosen: dict[str, Program] = {}
            for kind, (first, *_) in candidates(unpacked, template, SOLVERS).items():
                kinds = chosen[first.name].kinds if first.name in chosen else ()
                name = f"{template.name}/{first.name}"
                both = frozenset([kind, *kinds])
                chosen[first.name] = replace(first, name=name, kinds=both)
            notes = tuple(unpacked.notes)
            nothing = replace(template, kinds=frozenset(), load_errors=notes)
            yield from chosen.values() or [nothing]


def _attempted(cases: Sequence[Case], programs: list[Program]) -> list[Case]:
    if len(programs) == 1 and programs[0].refusal:
        raise programs[0].refusal
    kinds = {kind for program in programs for kind in program.kinds}
    judged = [case for case in cases if case.kind in SOLVERS]
    if not judged:
        raise InputError("these cases are for our own solvers; try `pybridge grade`")
    if chosen := [case for case in judged if case.kind in (kinds or SOLVERS)]:
        return chosen
    wanted = " or ".join(sorted({str(KINDS[case.kind].predicate) for case in judged}))
    if len(programs) == 1:
        raise InputError(f"{programs[0].name} does not define {wanted}")
    raise InputError(f"none of the programs defines {wanted}")


def run_case(
    case: Case, program: Program | None = None, *, timeout: float | None = None
) -> Result:
    """Run one case. Whatever goes wrong in it stays in its result."""
    start = time.perf_counter()
    verdict, faults = judge(case, program, timeout or time_limit(case, program))
    if program and not program.broken and verdict in ("fail", "timeout"):
        faults += [f"while loading: {error}" for error in program.load_errors]
    name, seconds = program.name if program else None, time.perf_counter() - start
    texts = tuple(map(str, faults))
    return Result(case.name, case.kind, case.tags, name, verdict, seconds, texts)


def judge(
    case: Case, program: Program | None, seconds: float
) -> tuple[Verdict, Faults]:
    """The verdict and its reasons. Raises only if there is no Prolog."""
    try:
        return _judge(case, program, seconds)
    except PrologNotFoundError:
        raise
    except Exception as error:
        verdict, fault = _failure(error)
        # What a program does to Prolog is its misbehaviour. This trouble is ours.
        ours = program and isinstance(error, PrologError)
        return "error" if ours else verdict, [fault]


def time_limit(case: Case, program: Program | None) -> float:
    """The seconds that a case allows."""
    if program is None or case.kind not in _ASSIGNMENT_SECONDS:
        return max(case.timeout or 0, _OUR_SECONDS)
    required, extra = _ASSIGNMENT_SECONDS[case.kind]
    return case.timeout or (extra if EXTRA in case.tags else required)


def _judge(
    case: Case, program: Program | None, seconds: float
) -> tuple[Verdict, Faults]:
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
