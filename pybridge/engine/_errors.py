"""The ways in which a goal or a worker comes to grief, each a type of its own."""

import re
from typing import Any

from pybridge.core import PrologError, PybridgeError, TimeLimitError


class _Private(PybridgeError):
    """It is pickled as the public error that it is a kind of."""

    def __reduce__(self) -> tuple[Any, ...]:
        public = next(c for c in type(self).__mro__ if c.__module__ == "pybridge")
        return public, self.args, vars(self)


class GoalError(_Private, PrologError):
    """An exception left the goal. `summary` is its message on one line."""

    summary = ""


class WorkerEndedError(_Private, PrologError):
    """The process ended. `status` is that of halt/1, or minus a signal."""

    status = 0


class LimitError(_Private, PrologError):
    """The program printed, wrote or answered more than it may."""


class IdleError(_Private, TimeLimitError):
    """Under a limit of CPU time, the program slept or waited for too long."""


class StartError(_Private, PrologError):
    """The machine could not start a worker. No program is to blame."""


class ConfinementError(_Private):
    """This system cannot confine a program."""


def garbled(cause: object) -> PrologError:
    """The error for a message that no sound worker sends."""
    return PrologError(f"Prolog's reply is garbled: {cause}")


def source_name(file: Any) -> str | None:
    """A file as errors name it. Each text that has no name of its own is <text>."""
    return re.sub(r"^<text \w+>$", "<text>", file) if isinstance(file, str) else None


def goal_error(description: Any) -> PrologError:
    """The error for what described_exception/2 gives."""
    match description:
        case [term, str(message), str(summary), list(frames)]:
            pass
        case _:
            return garbled("an error without its message")
    error = GoalError(term=term)
    for frame in frames:
        match frame:
            case [goal, str(file), int(line)]:
                error.backtrace += (f"{goal} at {source_name(file)}:{line}",)
                if not error.source:
                    error.source, error.line = source_name(file), line
            case [goal, *_]:
                error.backtrace += (str(goal),)
    if error.source:
        frames = ["In:", *(f"  {frame}" for frame in error.backtrace)]
        message = "\n".join([f"{error.source}:{error.line}: {message}", *frames])
    error.args, error.summary = (str(message),), str(summary)
    return error
