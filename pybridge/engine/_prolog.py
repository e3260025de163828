"""`Prolog`: anyone's program, in a worker and a database of its own."""

import contextlib
import os
import warnings
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from pybridge.core import (
    PROLOG,
    InputError,
    PrologError,
    PrologWarning,
    TimeLimitError,
    os_reason,
    publish,
    read_text,
)
from pybridge.engine._answers import Answer, Goal, answers, asked, one_answer
from pybridge.engine._errors import LimitError, garbled, source_name
from pybridge.engine._facts import DATABASE, add_facts
from pybridge.engine._predicates import Calls, Predicate
from pybridge.engine._process import Settings
from pybridge.engine._proof import Proof, proof_of
from pybridge.engine._query import Query, check_limits
from pybridge.engine._session import Session
from pybridge.engine._terms import String, Term

if TYPE_CHECKING:
    from typing_extensions import Self

F = TypeVar("F", bound=Callable[..., Any])
Path = str | os.PathLike[str]

LOST = ": the database is lost until reset()"

_QUERIES, _TOPLEVEL = "bridge/queries", "bridge/toplevel"
_BYTES_EACH = 16  # Even an empty answer counts, lest endless ones fill the memory.


class Prolog:
    """A Prolog process with a database of its own, into which `files` are loaded.

    A goal is text or a Term. Keyword arguments give values to its variables, as
    data, and `input` is the text that it reads in place of standard input.
    `timeout` is in seconds, after which the goal is stopped with TimeLimitError.
    Any thread may call; goals take turns.

    A `confined` one is for code that you do not trust: the kernel keeps it from
    your files, the network and other processes. `swipl` chooses the SWI-Prolog.
    """

    def __init__(
        self, *files: Path, confined: bool = False, swipl: Path | None = None
    ) -> None:
        self._open(files, confined=confined, swipl=swipl, advice=LOST)

    def _open(
        self,
        files: Iterable[Path],
        *,
        timeout: float | None = None,
        modules: Iterable[str] = (),
        **settings: Any,
    ) -> None:
        """`timeout` is for loading each file. The rest are as in `Settings`."""
        self._files, self._loading_seconds = tuple(map(existing, files)), timeout
        if settings.get("confined"):
            settings |= {"guest": True, "reads_standard_input": False}
        self._settings = Settings(
            (_TOPLEVEL, _QUERIES, DATABASE, *modules), readable=self._files, **settings
        )
        self._predicates: dict[tuple[str, int], Predicate] = {}
        self._closed = False
        self._start()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def consult(self, path: Path, *, timeout: float | None = None) -> None:
        """Load a file, as consult/1 does. Its first error raises PrologError."""
        file = existing(path)
        if self._settings.confined and file not in self._files:
            self._load(Term("consult_text", file, String(read_text(file))), timeout)
        else:
            self._load(Term("consult_file", file), timeout)

    def load(
        self, text: str, name: str | None = None, *, timeout: float | None = None
    ) -> None:
        """Load the text of a program. Its clauses join those already there.

        They replace those of an earlier text of the same `name`.
        """
        if not isinstance(text, str):
            raise InputError(f"a program is text, not a {type(text).__name__}")
        if name is None:  # The same text has the same name, so it counts once.
            name = f"<text {hash(text) % (1 << 64):x}>"
        elif not (isinstance(name, str) and name):
            raise InputError(f"the name of a program is text, not {name!r}")
        self._load(Term("load_text", name, String(text)), timeout)

    def facts(self, name: str, rows: Iterable[Any], replace: bool = False) -> None:
        """Add a fact for each row, or none at all if a row is bad.

        A row is a sequence, a dataclass or a single value. `rows` may also be a
        NumPy array or a pandas DataFrame. `replace` removes the earlier facts.
        """
        add_facts(self._session, name, rows, replace)

    def query(
        self,
        goal: Goal,
        /,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        **inputs: Any,
    ) -> Generator[Answer, None, None]:
        """The answers, each sought only when it is asked for."""
        each = asked("each", goal, inputs)
        return self._session.each(_QUERIES, each, limit, timeout, one_answer)

    def once(
        self, goal: Goal, /, *, timeout: float | None = None, **inputs: Any
    ) -> Answer | None:
        """The first answer, or None if the goal fails."""
        each = asked("each", goal, inputs)
        value = self._session.first(_QUERIES, each, timeout)
        return None if value is None else one_answer(value)

    def all(
        self,
        goal: Goal,
        /,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        **inputs: Any,
    ) -> list[Answer]:
        """The answers as a list, fetched in bulk."""
        check_limits(limit, timeout)
        session, batch = self._session, asked("batch", goal, inputs, limit)
        query = Query(session, "all", _QUERIES, batch, timeout)
        found: list[Answer] = []
        most = session.process.answer_limit
        with session.process.lock, contextlib.closing(query):
            try:
                while limit != 0 and not query.ended:
                    found += answers(query.step(ahead=True) or [[]])
                    if query.size + _BYTES_EACH * len(found) > most:
                        cause = f"the answers are past the limit of {most >> 20} MiB"
                        raise LimitError(cause)
            except TimeLimitError as error:
                late = (a for value in query.late_values() for a in answers(value))
                error.solutions = [*found, *late]
                raise
        return found

    def output(
        self, goal: Goal, /, *, timeout: float | None = None, **inputs: Any
    ) -> str:
        """What the goal prints on its way to its first answer, or to failure."""
        session = self._session
        with session.process.lock, session.stdout.capturing() as printed:
            session.first(_QUERIES, asked("ran", goal, inputs), timeout)
        return "".join(printed)

    def explain(
        self, goal: Goal, /, *, timeout: float | None = None, **inputs: Any
    ) -> Proof:
        """Run the goal as `once` does, and say why it holds or why it fails."""
        proved = asked("proved", goal, inputs, f"{PROLOG}/proof")
        return proof_of(self._session.first(_QUERIES, proved, timeout))

    def register(
        self,
        function: F,
        name: str | None = None,
        *,
        inputs: int | None = None,
        outputs: int = 1,
    ) -> F:
        """Define a predicate that calls `function`, and return the function.

        The predicate's first arguments are the function's `inputs`, by default its
        required parameters. The result is unified with the last argument, or a
        tuple with the last `outputs`. With no outputs, the result's truth decides.
        A generator gives one solution for each value.
        """
        predicate = Predicate(function, name, inputs, outputs)
        self._define(predicate)
        self._predicates[predicate.indicator] = predicate
        return function

    def reset(self) -> None:
        """Start afresh, with the constructor's files and the registered functions."""
        if self._closed:
            raise PrologError("this Prolog is closed")
        self._session.end("the query ended with reset()")
        self._start()

    def close(self) -> None:
        """End the process, and any goal that is running."""
        if not self._closed:
            self._closed = True
            self._session.end("this Prolog is closed")

    def _start(self) -> None:
        session = Session(self._settings)
        session.wait_for_start()
        with session.process.lock:  # No other thread may see the database half loaded.
            self._session = session
            try:
                session.first(_TOPLEVEL, Term("prepare"))
                for predicate in self._predicates.values():
                    self._define(predicate)
                for file in self._files:
                    self.consult(file, timeout=self._loading_seconds)
            except BaseException:
                session.end(f"the files did not load{self._settings.advice}")
                raise

    def _define(self, predicate: Predicate) -> None:
        session = self._session
        goal = Term("register", predicate.name, predicate.inputs, predicate.outputs)
        session.first(DATABASE, goal)
        session.calls = session.calls or Calls(self._predicates)

    def _load(self, goal: Term, timeout: float | None) -> None:
        session = self._session
        complaints = session.first(DATABASE, goal, timeout)
        if not isinstance(complaints, list):
            raise PrologError("the program could not be loaded")
        errors: list[PrologError] = []
        for complaint in complaints:
            match complaint:
                case Term(_, (kind, file, int() | None as line, str(text), term)):
                    source = source_name(file)
                case _:
                    raise garbled("a message without its text")
            if kind != "warning":
                if session.calls:
                    session.calls.raise_original(term)
                message = f"{source}:{line}: {text}" if source else str(text)
                errors.append(PrologError(message, term=term, source=source, line=line))
            # A directive that raises an error is also warned of.
            elif not errors or (errors[-1].source, errors[-1].line) != (source, line):
                place = source or "<text>", line or 0
                warnings.warn_explicit(str(text), PrologWarning, *place)
        if errors:
            errors[0].args = ("\n".join(map(str, errors)),)
            raise errors[0]


class TopLevel(Prolog):
    """A `Prolog` for the project's own tools, which choose its settings."""

    def __init__(self, *files: Path, **settings: Any) -> None:
        self._open(files, **settings)

    def call(self, module: str, predicate: str, *args: Any) -> Any:
        """The first Result of a module's `predicate(*args, Result)`, or None."""
        return self._session.first(module, Term(predicate, *args))

    def shown(
        self,
        goal: str,
        form: Literal["text", "table"],
        limit: int | None = None,
        timeout: float | None = None,
    ) -> Generator[tuple[Any, bool], None, None]:
        """Each answer as shown/3 words it, and whether it is known to be the last."""
        shown = asked("shown", goal, {}, form)
        return self._session.each(_QUERIES, shown, limit, timeout, _with_last)


def _with_last(value: Any) -> tuple[Any, bool]:
    match value:
        case [words, bool(last)]:
            return words, last
    raise garbled("an answer without its text")


def existing(path: Path) -> str:
    """The absolute path of a readable file. As in swipl, .pl may be left out."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    given = os.fsdecode(path)
    file = os.path.expanduser(given)
    if not os.path.isfile(file) and os.path.isfile(f"{file}.pl"):
        file += ".pl"
    try:
        open(file, "rb").close()
    except OSError as error:
        raise InputError(os_reason(error), source=given) from None
    except ValueError:
        raise InputError(f"{given!r} cannot be the name of a file") from None
    return os.path.abspath(file)


publish("pybridge", [Prolog])
