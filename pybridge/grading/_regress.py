"""`regress`: cases run on our own solvers, or on programs, with no marks kept."""

import os
import threading
import warnings
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pybridge.core import InputError, checked_integer, listed, shown
from pybridge.engine import check_limits, in_threads
from pybridge.grading._assignment import Assignment, Part
from pybridge.grading._class import Paths, Where, read_assignment, words
from pybridge.grading._files import Item, is_prolog, is_zip, unpacked
from pybridge.grading._folder import FolderAssignment
from pybridge.grading._marking import Marker
from pybridge.grading._sources import heads, names_of, with_companions
from pybridge.grading._submissions import Finder
from pybridge.regression import (
    LOAD_SECONDS,
    Case,
    Files,
    Program,
    Result,
    Runner,
    check_confinement,
    find_cases,
    run_case,
    select,
)

_LEAST_LOAD_SECONDS = 3.0

# A program's name and files, notes on those, and the file that was named, if one was.
_Source = tuple[str, Files, list[str], PurePosixPath | None]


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
    assignment: Where | None = None,
    seed: int | None = None,
    unconfined: bool = False,
) -> list[Result]:
    """A Result for each case in `paths` or the `assignment`, or each shipped case.

    `program` names Prolog files, ZIPs or folders to test instead of our solvers or
    the reference. The rest is as the options of `pybridge regress`. A case that
    fails raises nothing.
    """
    plan = Plan(**locals())
    for warning in plan.warnings:
        warnings.warn(warning, stacklevel=2)
    return list(plan.results())


class Plan:
    """The `cases` to run on each of the `programs`, where None is our own solvers.

    The arguments are those of `regress`. `warnings` and `notes` are for the user.
    """

    def __init__(
        self,
        paths: Paths | None = None,
        program: Paths | None = None,
        stagger: str = "even",
        timeout: float | None = None,
        jobs: int = 1,
        assignment: Where | None = None,
        seed: int | None = None,
        unconfined: bool = False,
        **choices: str | Iterable[str],
    ) -> None:
        paths, given = words(paths, "paths"), words(program, "program")
        chosen = {key: words(value, key) for key, value in choices.items()}
        if program is not None and not given:
            raise InputError("program names no file")
        if stagger not in ("even", "odd"):
            raise InputError(f"the stagger must be even or odd, not {shown(stagger)}")
        if paths and assignment is not None:
            raise InputError("an assignment has its own cases; did you mean --program?")
        check_limits(None, timeout)
        self._timeout, self._jobs = timeout, checked_integer(jobs, "jobs", 1)
        if (given or assignment is not None) and not unconfined:
            check_confinement()
        task = read_assignment(assignment)
        seed = 1 if seed is None else checked_integer(seed, "the seed")
        seconds = max(timeout, _LEAST_LOAD_SECONDS) if timeout else LOAD_SECONDS
        task.prepare(seed, not unconfined, seconds)
        task.program = replace(task.program, stagger=stagger)
        self.warnings, self.notes = task.warnings, []
        if isinstance(task, FolderAssignment):
            cases = [case for part in task.parts for case in part.cases]
            if not given:
                given, self.notes = [str(task.reference)], list(map(_asks, task.parts))
        else:
            cases = find_cases(paths)
            # The dialogues with a program are not among the cases in files.
            task.parts = [part for part in task.parts if part.name != "tiles"]
        self.cases = select(cases, **chosen)
        self.programs: Sequence[Program | None] = [None]
        if sources := list(_sources(given, task)):
            groups = in_threads(lambda each: _programs(task, *each), sources, jobs)
            self.programs = found = [each for group in groups for each in group]
            self.cases = _attempted(self.cases, found, task)

    def results(self) -> Generator[Result, None, None]:
        """A result for each case, program by program."""
        runners: dict[int, tuple[Program, Runner]] = {}  # Each thread has its own.

        def run(pair: tuple[Case, Program | None]) -> Result:
            case, program = pair
            last, runner = runners.get(threading.get_ident(), (None, None))
            if program and program is not last:
                if runner:
                    runner.close()
                runners[threading.get_ident()] = program, (runner := Runner(program))
            return run_case(case, runner, timeout=self._timeout)

        def size(pair: tuple[Case, Program | None]) -> int:
            return len(str(getattr(pair[0].check, "puzzle", "")))

        pairs = [(case, program) for program in self.programs for case in self.cases]
        try:
            yield from in_threads(run, pairs, self._jobs, size=size)
        finally:
            for _, runner in runners.values():
                runner.close()


def _asks(part: Part) -> str:
    return f"part {part.name} asks for {', '.join(sorted(part.asked))}"


def _sources(paths: Sequence[str], task: Assignment) -> Iterator[_Source]:
    """Each file given, and each Prolog file or ZIP in a folder."""
    files: dict[str, Path] = {}
    for given in (named := list(map(Path, paths))):
        inside = [given]
        if given.is_dir():
            tree = Item.on_disk(str(given), [task.folder]).files
            inside = [given / path for path in tree if is_prolog(path) or is_zip(path)]
        if not inside:
            raise InputError("holds no .pl file", source=str(given))
        files |= {os.path.abspath(file): file for file in inside}
    asked = names_of(task.program.asked)
    for file in files.values():
        if is_zip(file):
            members = Finder(task).within(str(file))
            for each in members:
                name = f"{file}/{each.name}" if members[1:] else str(file)
                yield name, *unpacked(each.files), None
            continue
        main, own = PurePosixPath(file.name), {}
        for path, text in with_companions(file, data=file in named).items():
            # Another of the programs is a classmate's, and no helper.
            is_listed = os.path.abspath(file.parent / path) in files
            if path == main or not (is_listed and heads(text) & asked):
                own[path] = text
        yield str(file), own, [], main


def _programs(
    task: Assignment,
    name: str,
    files: Files,
    notes: list[str],
    main: PurePosixPath | None,
) -> list[Program]:
    """For each part the likeliest file, as in grading. There is always one."""
    kinds: dict[Runner, set[str]] = defaultdict(set)
    with Marker(files, task, main) as marker:
        for part in task.parts:
            if runner := next(marker.programs(part), None):
                kinds[runner].add(part.name)
        if not kinds:
            asked = listed(sorted({p for part in task.parts for p in part.asked}), 9)
            cause = "; ".join([f"defines none of {asked}", *notes, *marker.errors()])
            return [Program(name, refusal=InputError(cause, source=name))]
    # What a teacher's assignment asks for and no file has is failed, and not skipped.
    done = set().union(*kinds.values())
    next(iter(kinds.values())).update({*task.counted(done, done)} - done)
    return [
        replace(
            runner.program,
            name=name if main else f"{name}/{runner.program.name}",
            kinds=frozenset(kinds[runner]),
        )
        for runner in kinds
    ]


def _attempted(
    cases: Sequence[Case], programs: list[Program], task: Assignment
) -> list[Case]:
    if len(programs) == 1 and programs[0].refusal:
        raise programs[0].refusal
    asked = {part.name: part.asked for part in task.parts}
    kinds = {kind for program in programs for kind in program.kinds} or asked
    if chosen := [case for case in cases if case.kind in kinds]:
        return chosen
    if not (needs := {need for case in cases for need in asked.get(case.kind, ())}):
        raise InputError("these cases are for our own solvers; try `pybridge grade`")
    who = (
        "no program defines" if programs[1:] else f"{programs[0].name} does not define"
    )
    raise InputError(f"{who} {' or '.join(sorted(needs))}")
