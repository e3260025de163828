"""Goals as prolog/bridge/queries.pl takes them, and the answers that it gives."""

import itertools
from typing import Any

from pybridge.core import InputError, publish
from pybridge.engine._errors import garbled
from pybridge.engine._terms import Term, quoted
from pybridge.engine._wire import Encoder, utf8

Goal = str | Term


class Answer(dict[str, Any]):
    """Answer(bindings=(), /)\n--\n
    The value of each of a goal's variables, by its name. Even `{}` is true.

    `constraints` are the goals that are still pending. An `undefined` answer is
    neither true nor false under the well-founded semantics. It is false in an `if`,
    and equals no plain success.
    """

    constraints: tuple[Any, ...] = ()
    undefined = False

    def __bool__(self) -> bool:
        return not self.undefined

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, dict):
            return NotImplemented
        alike = self.undefined == getattr(other, "undefined", False)
        return alike and dict.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        bindings = super().__repr__()
        return f"undefined({bindings})" if self.undefined else bindings


def asked(predicate: str, goal: Goal, inputs: dict[str, Any], *more: Any) -> bytes:
    """`predicate(Query, *more)` as it is sent, for the goal with its inputs."""
    text = inputs.pop("input", None)  # No variable has such a name.
    if text is not None and not isinstance(text, str):
        raise InputError(f"input is text, not a {type(text).__name__}")
    reads = "@(none)" if text is None else quoted(text, "`")
    if isinstance(goal, str):
        if not (goal := goal.lstrip().removeprefix("?-")) or goal.isspace():
            raise InputError("the goal is empty")
        written = quoted(goal, "`")
        if not (inputs or more):  # The commonest call needs no encoder.
            return utf8(f"{predicate}(query({written},[],[],{reads})),[]")
    elif not isinstance(goal, Term):
        raise InputError(f"a goal is text or a Term, not a {type(goal).__name__}")
    encoder = Encoder()
    write = encoder.text
    if isinstance(goal, Term):
        written = write(goal)
    given = []
    for name, value in inputs.items():
        given.append(f"=({write(name)},{write(value)})")
    arguments = f"query({written},[{','.join(given)}],{encoder.variables()},{reads})"
    for value in more:
        arguments += f",{write(value)}"
    return encoder.with_links(f"{predicate}({arguments})")


def answers(value: Any) -> list[Answer]:
    """The answers in a value [Names|Rows]."""
    try:
        names, *rows = value
        found = list(map(Answer, map(zip, itertools.repeat(names), rows)))
        count = len(names)
        if rows and max(map(len, rows)) > count:
            for answer, row in zip(found, rows, strict=True):
                if len(row) > count:
                    answer.undefined = bool(row[count])
                    answer.constraints = tuple(row[count + 1 :])
    except (TypeError, ValueError, LookupError) as error:
        raise garbled(error) from None
    return found


def one_answer(value: Any) -> Answer:
    """The answer in a value [Names, Row]."""
    try:
        names, row = value
        if len(row) == len(names):
            return Answer(zip(names, row))  # noqa: B905 (a keyword costs as much again)
    except (TypeError, ValueError) as error:
        raise garbled(error) from None
    return answers(value)[0]


publish("pybridge", [Answer])
