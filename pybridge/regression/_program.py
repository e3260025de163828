"""Someone else's Prolog program: what it defines, and what a call of it does."""

import contextlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pybridge.core import InputError, TimeLimitError, os_reason
from pybridge.engine.isolated import (
    IsolatedWorker,
    MisbehaviourError,
    Run,
    StackOverflowError,
    isolated,
)

__all__ = [
    "Answer",
    "MisbehaviourError",
    "Program",
    "StackOverflowError",
    "find_programs",
    "inspect",
]

_PREDICATES = {"nurikabe": ("solve", 3), "hexiom": ("solver", 10)}
_MOST_ERRORS = 5
_NEITHER = "defines neither solve/3 nor solver/10"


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
    complaints; if it is `broken`, they fail every case without a run. `helpers`
    are the paths of files to load before it.
    """

    name: str
    path: str
    stagger: str
    load_seconds: float
    kinds: frozenset[str] = frozenset(_PREDICATES)
    load_errors: tuple[str, ...] = ()
    broken: bool = False
    helpers: tuple[str, ...] = ()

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
        name, _ = _PREDICATES[kind]
        with isolated() as worker:
            _load(worker, self)
            worker.new_output()
            yield _answers(worker, worker.call(name, list(arguments), timeout))

    @contextlib.contextmanager
    def converse(self, name: str, timeout: float) -> Iterator["Conversation"]:
        """Start the goal `name`, and give it `timeout` seconds to want its input."""
        with isolated() as worker:
            _load(worker, self)
            worker.new_output()
            yield Conversation(worker, worker.call(name, [], timeout))


class Conversation:
    """A program that reads standard input. `greeting` is what it printed first."""

    def __init__(self, worker: IsolatedWorker, run: Run) -> None:
        self._worker = worker
        self._run = run
        self.greeting = self._listen()

    @property
    def waiting(self) -> bool:
        """Whether it wants more input. If not, its goal has succeeded or failed."""
        return self._run.waiting

    def say(self, text: str | None, timeout: float) -> str:
        """What it prints until it has read the text and wants more, or has ended.

        None is the end of the input.
        """
        if not self.waiting:
            raise MisbehaviourError("the program has stopped reading its input")
        self._run.give(text, timeout)
        return self._listen()

    def _listen(self) -> str:
        self._run.advance()
        return self._worker.new_output()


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
    kinds = frozenset(kind for kind in _PREDICATES if _PREDICATES[kind] in defined)
    # A syntax error drops a clause, perhaps the very one that we look for.
    broken = any(kind == "syntax" for kind, *_ in errors)
    return replace(
        program,
        kinds=kinds or (program.kinds if broken else kinds),
        load_errors=tuple(_located(error, program) for error in errors[:_MOST_ERRORS]),
        broken=broken,
    )


def _is_hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def _located(error: list[Any], program: Program) -> str:
    _kind, file, line, text = error
    name = program.name if file in (None, program.path) else file
    return str(InputError(text, source=name, line=line))


def _load(
    worker: IsolatedWorker,
    program: Program,
    wanted: Iterable[tuple[str, int]] = _PREDICATES.values(),
) -> tuple[list[tuple[str, int]], list[list[Any]]]:
    """Which of the `wanted` predicates the program defines, and its errors."""
    run = worker.load([*program.helpers, program.path], wanted, program.load_seconds)
    try:
        loaded = _next_answer(run)
    except (MisbehaviourError, TimeLimitError) as error:
        raise type(error)(f"while loading, {error}") from None
    if loaded is None:
        raise MisbehaviourError("the program could not be loaded")
    defined, errors = loaded
    return [(name, arity) for name, arity in defined], errors


def _answers(worker: IsolatedWorker, run: Run) -> Iterator[Answer]:
    while (arguments := _next_answer(run)) is not None:
        yield Answer(worker.new_output(), arguments)
    yield Answer(worker.new_output(), None)


def _next_answer(run: Run) -> list[Any] | None:
    answer = run.advance()
    # At a plain end of file, most programs would loop and be reported as merely slow.
    if run.waiting:
        raise MisbehaviourError("the program read standard input")
    return answer
