"""`Prolog`: anyone's program, in a worker and a database of its own."""

import contextlib
import itertools
import os
import warnings
from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Any, TypeVar

from pybridge.core import (
    InputError,
    PrologError,
    PrologWarning,
    TimeLimitError,
    os_reason,
)
from pybridge.engine._predicates import Predicate
from pybridge.engine._process import ANSWER_LIMIT
from pybridge.engine._protocol import Query, check_limits
from pybridge.engine._session import Session
from pybridge.engine._terms import String, Term, quoted
from pybridge.engine._wire import Encoder, decode

if TYPE_CHECKING:
    from typing_extensions import Self

F = TypeVar("F", bound=Callable[..., Any])
Path = str | os.PathLike[str]

_NO_INPUTS = Encoder()
_BYTES_EACH = 16  # Even an empty answer counts, lest endless ones fill the memory.


class Answer(dict[str, Any]):
    """The value of each of a goal's variables, by its name.

    `constraints` are the goals that are pending on those left unbound.
    """

    constraints: tuple[Term, ...] = ()


class Prolog:
    """A Prolog process with a database of its own, into which `files` are loaded.

    A goal is text. Keyword arguments give values to its variables, as data.
    `timeout` is in seconds, after which the goal is stopped with TimeLimitError.
    Any thread may call; goals take turns.
    """

    def __init__(self, *files: Path) -> None:
        self._files = [existing(file) for file in files]
        self._predicates: dict[tuple[str, int], Predicate] = {}
        self._closed = False
        self._start()

    def __enter__(self) -> "Self":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def consult(self, path: Path, *, timeout: float | None = None) -> None:
        """Load a file, as consult/1 does. Its first error raises PrologError."""
        self._load(Term("consult_file", existing(path)), timeout)

    def load(self, text: str, *, timeout: float | None = None) -> None:
        """Load the text of a program. Its clauses join those already there."""
        if not isinstance(text, str):
            raise InputError(f"a program is text, not a {type(text).__name__}")
        # The same text has the same name, so loading it again doubles nothing.
        name = f"<text {hash(text) % (1 << 64):x}>"
        self._load(Term("load_text", name, String(text)), timeout)

    def query(
        self,
        goal: str,
        /,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        **inputs: Any,
    ) -> Generator[Answer, None, None]:
        """The answers, each sought only when it is asked for."""
        check_limits(limit, timeout)
        text, encoder = _query(goal, inputs)
        asked = f"'each'({text})"
        values = self._session.each(asked, encoder, limit, timeout)
        return _converted(values, lambda value: _answer(*value))

    def once(
        self, goal: str, /, *, timeout: float | None = None, **inputs: Any
    ) -> Answer | None:
        """The first answer, or None if the goal fails."""
        check_limits(None, timeout)
        text, encoder = _query(goal, inputs)
        asked = f"'first'({text})"
        value = self._session.first(asked, encoder, timeout)
        return _answer(*value) if value else None

    def all(
        self,
        goal: str,
        /,
        *,
        limit: int | None = None,
        timeout: float | None = None,
        **inputs: Any,
    ) -> list[Answer]:
        """The answers as a list, fetched in bulk."""
        check_limits(limit, timeout)
        text, encoder = _query(goal, inputs)
        asked = f"'batch'({text},{Encoder().text(limit)})"
        found: list[Answer] = []
        if limit == 0:
            return found
        session = self._session
        with session.lock:
            query = session.open(asked, encoder, timeout)
            try:
                while query.open or not query.size:
                    value = session.step(query, ahead=True)
                    found += _answers(value) if value else []
                    if query.size + _BYTES_EACH * len(found) > ANSWER_LIMIT:
                        raise PrologError("the answers are past the limit of 256 MiB")
            except TimeLimitError as error:
                raise TimeLimitError(str(error), found + _late(query)) from None
            finally:
                session.abandon(query)
        return found

    def output(
        self, goal: str, /, *, timeout: float | None = None, **inputs: Any
    ) -> str:
        """What the goal prints on its way to its first answer, or to failure."""
        check_limits(None, timeout)
        text, encoder = _query(goal, inputs)
        asked = f"'ran'({text})"
        with self._session.capturing() as pieces:
            self._session.first(asked, encoder, timeout)
        return "".join(pieces)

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
        self._closed = True
        self._session.end("this Prolog is closed")

    def _start(self) -> None:
        session = Session(self._predicates)
        with session.lock:  # No other thread may see the database half loaded.
            self._session = session
            try:
                for predicate in self._predicates.values():
                    self._define(predicate)
                for file in self._files:
                    self.consult(file)
            except BaseException:
                session.end("the database is lost until reset()")
                raise

    def _define(self, predicate: Predicate) -> None:
        goal = Term("register", predicate.name, predicate.inputs, predicate.outputs)
        encoder = Encoder()
        self._session.first(encoder.text(goal), encoder, None)

    def _load(self, goal: Term, timeout: float | None) -> None:
        check_limits(None, timeout)
        encoder = Encoder()
        complaints = self._session.first(encoder.text(goal), encoder, timeout)
        if complaints is None:
            raise PrologError("the program could not be loaded")
        errors = []
        for kind, file, line, text, term in (c.args for c in complaints):
            source = "<text>" if str(file).startswith("<text ") else file
            if kind != "warning":
                self._session.raise_python_error(term)
                place = f"{source}:{line}: " if source else ""
                errors.append((place + text, term, source, line))
            elif not errors or errors[-1][2:] != (source, line):  # Not its echo.
                warnings.warn_explicit(
                    str(text), PrologWarning, source or "<text>", line or 0
                )
        if errors:
            message = "\n".join(error[0] for error in errors)
            _, term, source, line = errors[0]
            raise PrologError(message, term=term, source=source, line=line)


def shown_answers(
    prolog: Prolog, goal: str, *, limit: int | None, timeout: float | None
) -> Generator[tuple[str, bool], None, None]:
    """Each answer in the top level's words, and whether it is known to be the last."""
    text, encoder = _query(goal, {})
    asked = f"'shown'({text})"
    return _converted(prolog._session.each(asked, encoder, limit, timeout), tuple)


def _converted(
    values: Generator[Any, None, None], convert: Callable[[Any], Any]
) -> Generator[Any, None, None]:
    with contextlib.closing(values):
        yield from map(convert, values)


def _query(goal: str, inputs: dict[str, Any]) -> tuple[str, Encoder]:
    """The Query of prolog/bridge/queries.pl, and the encoder of its inputs."""
    if not isinstance(goal, str):
        raise InputError(f"a goal is text, not a {type(goal).__name__}")
    if not (goal := goal.lstrip().removeprefix("?-")) or goal.isspace():
        raise InputError("the goal is empty")
    if not inputs:
        return f"'query'({quoted(goal, '`')},[],[])", _NO_INPUTS
    encoder = Encoder()
    text = encoder.text
    given = ",".join([f"[{text(name)},{text(inputs[name])}]" for name in inputs])
    encoder.links()  # It meets the variables of the deepest parts.
    sent = ",".join(encoder.variables.values())
    return f"'query'({quoted(goal, '`')},[{given}],[{sent}])", encoder


def _answer(names: list[str], row: list[Any]) -> Answer:
    answer = Answer(zip(names, row))  # noqa: B905 (a keyword costs as much again)
    if len(row) > len(names):
        answer.constraints = tuple(row[len(names) :])
    return answer


def _answers(value: list[Any]) -> list[Answer]:
    names, *rows = value
    if max(map(len, rows), default=0) > len(names):
        return [_answer(names, row) for row in rows]
    return list(map(Answer, map(zip, itertools.repeat(names), rows)))


def _late(query: Query) -> list[Answer]:
    """The answers that came while the goal was being stopped."""
    messages = (message.partition(b" ") for message in query.unread)
    return [
        answer
        for kind, _, body in messages
        if kind in (b"more", b"last")
        for answer in _answers(decode(body, query.sent))
    ]


def existing(path: Path) -> str:
    """The absolute path of a readable file. As in swipl, .pl may be left out."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"expected a path, not {type(path).__name__}")
    given = os.fsdecode(path)
    file = os.path.abspath(os.path.expanduser(given))
    if not os.path.isfile(file) and os.path.isfile(f"{file}.pl"):
        file += ".pl"
    try:
        open(file, "rb").close()
    except OSError as error:
        raise InputError(os_reason(error), source=given) from None
    except ValueError:
        raise InputError(f"{given!r} cannot be the name of a file") from None
    return file
