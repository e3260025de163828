"""Someone else's Prolog program: what it defines, and what a call of it does."""

import contextlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from pybridge.core import InputError, TimeLimitError
from pybridge.engine.isolated import (
    IsolatedWorker,
    MisbehaviourError,
    Run,
    isolated,
)
from pybridge.kinds import KINDS

# The puzzles whose answers can be compared; move_tiles needs a conversation.
SOLVERS = frozenset(["nurikabe", "hexiom"])

_PREDICATES = {name: kind.predicate for name, kind in KINDS.items() if kind.predicate}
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
    kinds: frozenset[str] = SOLVERS
    load_errors: tuple[str, ...] = ()
    broken: bool = False
    helpers: tuple[str, ...] = ()
    keeps: object = None  # Whatever keeps its files in existence.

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
        name = _PREDICATES[kind].partition("/")[0]
        with isolated() as worker:
            _loaded(_load(worker, self))
            worker.new_output()
            yield _answers(worker, worker.call(name, list(arguments), timeout))

    @contextlib.contextmanager
    def converse(self, name: str, timeout: float) -> Iterator["Conversation"]:
        """Start the goal `name`, unless a directive of the program already has."""
        with isolated() as worker:
            yield Conversation(worker, _load(worker, self), name, timeout)


class Conversation:
    """A program that reads standard input, with `timeout` seconds for each reply."""

    def __init__(
        self, worker: IsolatedWorker, loading: Run, name: str, timeout: float
    ) -> None:
        self._worker, self._name, self._timeout = worker, name, timeout
        self._run = loading
        loading.advance()
        if not self.waiting:
            self.start()

    @property
    def waiting(self) -> bool:
        """Whether it wants more input. If not, its goal has succeeded or failed."""
        return self._run.waiting

    def start(self) -> None:
        """Call the goal, which runs until it wants input."""
        self._run = self._worker.call(self._name, [], self._timeout)
        self._run.advance()

    def say(self, text: str) -> str:
        """What it prints until it has read the text and wants more, or has ended."""
        if not self.waiting:
            raise MisbehaviourError(f"{self._name} is not reading its input")
        self._worker.new_output()
        self._run.give(text, self._timeout)
        self._run.advance()
        return self._worker.new_output()


class Inspection(NamedTuple):
    """What loading showed. `defined` is None if it did not come to an end."""

    defined: frozenset[str] | None
    errors: tuple[str, ...]
    has_syntax_error: bool = False


def inspect(program: Program) -> Inspection:
    """Load the program once, to learn which puzzles' predicates it defines."""
    try:
        with isolated() as worker:
            defined, errors = _loaded(_load(worker, program))
    except (MisbehaviourError, TimeLimitError) as error:
        return Inspection(None, (str(error),))
    found = {f"{name}/{arity}" for name, arity in defined}
    return Inspection(
        frozenset(kind for kind in _PREDICATES if _PREDICATES[kind] in found),
        tuple(_located(error, program) for error in errors[:_MOST_ERRORS]),
        any(kind == "syntax" for kind, *_ in errors),
    )


def _located(error: list[Any], program: Program) -> str:
    _kind, file, line, text = error
    name = program.name if file in (None, program.path) else file
    return str(InputError(text, source=name, line=line))


def _load(worker: IsolatedWorker, program: Program) -> Run:
    indicators = (predicate.split("/") for predicate in _PREDICATES.values())
    wanted = [(name, int(arity)) for name, arity in indicators]
    return worker.load([*program.helpers, program.path], wanted, program.load_seconds)


def _loaded(loading: Run) -> list[Any]:
    """The predicates that the program defines, and its errors."""
    try:
        loaded = _next_answer(loading)
    except (MisbehaviourError, TimeLimitError) as error:
        raise type(error)(f"while loading, {error}") from None
    if loaded is None:
        raise MisbehaviourError("the program could not be loaded")
    return loaded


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
