"""Someone else's Prolog program: what it defines, and what a call of it does."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pybridge.core import InputError, PybridgeError, TimeLimitError, os_reason
from pybridge.engine import Term, WorkerEndedError
from pybridge.engine.isolated import IsolatedWorker, cause_of_end, isolated

_CALLS = "bridge/program"
_PREDICATES = {"nurikabe": ("solve", 3), "hexiom": ("solver", 10)}
_MOST_ERRORS = 5
_NEITHER = "defines neither solve/3 nor solver/10"


class MisbehaviourError(PybridgeError):
    """The program did something other than answer."""


class StackOverflowError(MisbehaviourError):
    """An endless recursion that filled the stacks before the time ran out."""


@dataclass(frozen=True)
class Answer:
    """What a call printed on its way to success or failure.

    `arguments` are the goal's, as it bound them, or None if it failed.
    """

    output: str
    arguments: list[Any] | None


@dataclass(frozen=True)
class Program:
    """A Prolog file, with what loading it showed.

    `kinds` are the puzzles that it attempts. `load_errors` are Prolog's
    complaints; if it is `broken`, they fail every case without a run.
    """

    name: str
    path: str
    stagger: str
    load_seconds: float
    kinds: frozenset[str] = frozenset(_PREDICATES)
    load_errors: tuple[str, ...] = ()
    broken: bool = False

    @property
    def refusal(self) -> InputError | None:
        """The error of a file that is no answer to either assignment."""
        if self.kinds:
            return None
        return InputError("; ".join([_NEITHER, *self.load_errors]), source=self.name)

    @contextlib.contextmanager
    def call(
        self, kind: str, arguments: Iterable[Any], timeout: float
    ) -> Iterator[Iterator[Answer]]:
        """The answers of one goal on backtracking, in a process of its own.

        The last is its failure. They may raise MisbehaviourError or TimeLimitError.
        """
        with isolated() as worker:
            _load(worker, self)
            worker.new_output()
            goal = _PREDICATES[kind][0], list(arguments)
            events = worker.results(_CALLS, "run_program", *goal, timeout=timeout)
            yield (Answer(worker.new_output(), v) for v in _values(events, timeout))


def find_programs(paths: Iterable[str]) -> list[tuple[str, str]]:
    """The name and path of each file given, and of each .pl file in a folder."""
    found: dict[str, str] = {}
    for given in paths:
        files = [Path(given)]
        if os.path.isdir(given):
            files = [
                file
                for file in sorted(Path(given).rglob("*.[pP][lL]"))
                if file.is_file() and not _is_hidden(file.relative_to(given))
            ]
            if not files:
                raise InputError("holds no .pl file", source=given)
        for file in files:
            try:
                file.open("rb").close()
            except OSError as error:
                raise InputError(os_reason(error), source=str(file)) from None
            found.setdefault(os.path.abspath(file), str(file))
    return [(name, path) for path, name in found.items()]


def inspect(program: Program) -> Program:
    """Load the program once, to learn what it defines and whether it loads."""
    try:
        with isolated() as worker:
            defined, errors = _load(worker, program)
    except (MisbehaviourError, TimeLimitError) as error:
        return replace(program, load_errors=(str(error),), broken=True)
    signatures = [indicator.args for indicator in defined]
    kinds = frozenset(kind for kind in _PREDICATES if _PREDICATES[kind] in signatures)
    # A syntax error drops a clause, perhaps the very one that we look for.
    broken = any(error.args[0] == "syntax" for error in errors)
    return replace(
        program,
        kinds=kinds or (program.kinds if broken else kinds),
        load_errors=tuple(_located(error, program) for error in errors[:_MOST_ERRORS]),
        broken=broken,
    )


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _located(error: Term, program: Program) -> str:
    _kind, file, line, text = error.args
    name = program.name if file in (None, program.path) else file
    return str(InputError(text, source=name, line=line))


def _load(worker: IsolatedWorker, program: Program) -> list[Any]:
    wanted = [Term("/", name, arity) for name, arity in _PREDICATES.values()]
    seconds = program.load_seconds
    events = worker.results(
        _CALLS, "load_program", program.path, wanted, timeout=seconds
    )
    try:
        loaded = next(_values(events, seconds))
    except (MisbehaviourError, TimeLimitError) as error:
        raise type(error)(f"while loading, {error}") from None
    if loaded is None:
        raise MisbehaviourError("the program could not be loaded")
    return loaded


def _values(events: Iterator[Any], timeout: float) -> Iterator[list[Any] | None]:
    """The value of each event of prolog/bridge/program.pl, and None for failure."""
    try:
        for event in events:
            if event == "failed":
                yield None
                return
            if event == "read_input":
                raise MisbehaviourError("the program read standard input")
            if event.name == "raised":
                text = event.args[0][:500]
                overflowed = text.startswith("stack overflow")
                kind = StackOverflowError if overflowed else MisbehaviourError
                raise kind(f"the program raised: {text}")
            yield event.args[0]
    except TimeoutError:
        raise TimeLimitError(f"the time limit of {timeout:g} s ran out") from None
    except WorkerEndedError as error:
        raise MisbehaviourError(f"the program {cause_of_end(error)}") from None
