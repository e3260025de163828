"""Calls of the project's own predicates, on warm workers that keep no state."""

import contextlib
import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from pybridge.core import InputError, PrologError, PybridgeError
from pybridge.engine._errors import GoalError
from pybridge.engine._process import Settings
from pybridge.engine._query import check_limits
from pybridge.engine._session import Session
from pybridge.engine._terms import Term

T = TypeVar("T")

_MOST_IDLE = max(4, os.cpu_count() or 1)
_BLAMES_ARGUMENT = ("instantiation_error", "type_error", "domain_error")

# A deque needs no lock. A lock could deadlock: the garbage collector may return
# an abandoned iterator's worker at any moment, in any thread.
_idle: deque[Session] = deque()


def call(file: str, predicate: str, *args: Any, timeout: float | None = None) -> Any:
    """The first Result of `predicate(*args, Result)`, or None if it fails.

    `file` names a module file under prolog/, without its extension.
    """
    with _borrowed(file) as session:
        return session.first(file, Term(predicate, *args), timeout)


def stream(
    file: str,
    predicate: str,
    *args: Any,
    convert: Callable[[Any], T] = lambda result: result,
    limit: int | None = None,
    timeout: float | None = None,
) -> Generator[T, None, None]:
    """Each Result of `predicate(*args, Result)`, found when it is asked for.

    `timeout` bounds the seconds spent on finding all of them. Loading, and the
    caller's own time between results, do not count.
    """
    check_limits(limit, timeout)

    def results() -> Generator[T, None, None]:
        goal, last = Term(predicate, *args), []
        with _borrowed(file) as session:
            each = session.each(file, goal, limit, timeout, convert)
            with contextlib.closing(each):
                for result in each:
                    if session.is_free:
                        last.append(result)
                    else:
                        yield result
        # The worker is free before the last result, which may never be passed.
        yield from last

    return results()


def warm_up(file: str) -> None:
    """Start a worker for the next call, and have it load `file`, without waiting."""
    with contextlib.suppress(PybridgeError):  # That call will report it.
        _idle.append(_new_session(file))


@contextlib.contextmanager
def _borrowed(file: str) -> Iterator[Session]:
    """A worker that waits for the next call afterwards, if it can."""
    session = _take_idle() or _new_session(file)
    try:
        yield session
    except GoalError as error:
        match error.term:
            # As refuse/3 throws it, with a sentence that is meant for the user.
            case Term("error", (Term("domain_error"), Term("context", (_, str(why))))):
                raise InputError(why) from None
            case Term("error", (Term(name) | str(name), _)) if name in _BLAMES_ARGUMENT:
                raise InputError(error.summary) from None
        session.process.stop()  # Who knows what is half done in it?
        raise PrologError(error.summary, term=error.term) from None
    finally:
        if session.is_free and len(_idle) < _MOST_IDLE:
            _idle.append(session)
        else:
            session.process.stop()


def _new_session(file: str) -> Session:
    return Session(Settings(modules=(file,), stateless=True))


def _take_idle() -> Session | None:
    with contextlib.suppress(IndexError):
        while True:
            session = _idle.pop()
            if session.answers():
                return session
    return None
