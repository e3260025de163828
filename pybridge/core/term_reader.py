"""Reads Prolog text as data. Nothing here is ever consulted or called.

A term is an int, a float, a str (a Prolog string), a list, a Variable or a
Compound; an atom is a Compound without arguments. Errors carry a line but no
source, which the caller knows.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any, NamedTuple, Union

from pybridge.core._errors import InputError

_MAX_DEPTH = 100
_MAX_DIGITS = 30
_MAX_ITEMS = 50_000  # Five times the cells of the largest board.
_MAX_SKIPPED = 200_000  # Twice the tokens of the largest board.


class Variable(NamedTuple):
    """A variable. Each one named ``_`` is distinct from all others."""

    name: str
    line: int


class Compound(NamedTuple):
    """``name(args...)``, an operator with its operands, or an atom."""

    name: str
    args: tuple[Value, ...]
    line: int


Value = Union[int, float, str, list["Value"], Variable, Compound]  # noqa: UP007


class Clause(NamedTuple):
    """``Head :- Goals.``, or with no head a directive, a query or a fact.

    Each ``Variable = Term`` among the goals has been applied to the others and
    dropped, and ``time(Goal)`` and ``once(Goal)`` are reduced to their goals.
    """

    head: Value | None
    goals: list[Value]
    line: int


def read_clauses(text: str) -> Iterator[Clause | InputError]:
    """Each clause of the text, or the reason why it cannot be read.

    Reading goes on after a broken clause. The last full stop is optional.
    """
    parser = _Parser(text)
    while parser.next.kind != "eof":
        line = parser.next.line
        try:
            yield _clause(parser.sentence(), line)
        except InputError as error:
            yield error
            if isinstance(error, _TooLongError):
                return
            if not parser.skip_sentence():
                yield InputError("gave up reading: the term goes on and on", line=line)
                return
        parser.take()


def describe(term: Value, depth: int = 2) -> str:
    """A short spelling of the term, for a message or a label."""
    if isinstance(term, Variable):
        return term.name[:40]
    if isinstance(term, Compound):
        arguments = f"({_describe_all(term.args, depth)})" if term.args else ""
        name = term.name[:40]
        return (name if name.isprintable() else repr(name)) + arguments
    if isinstance(term, list):
        return f"[{_describe_all(tuple(term), depth)}]"
    return repr(term[:40] if isinstance(term, str) else term)


def as_number(term: Value) -> Any:
    """The whole number that the term is, or else something to show in a message."""
    if isinstance(term, int | float) and not term % 1:
        return int(term)
    return _Spelling("the variable " * isinstance(term, Variable) + describe(term))


class _Spelling(str):
    def __repr__(self) -> str:
        return str(self)


def _describe_all(terms: tuple[Value, ...], depth: int) -> str:
    shown = [describe(term, depth - 1) for term in terms[: 4 if depth else 0]]
    return ",".join(shown + ["..."] * (len(shown) < len(terms)))


def _clause(term: Value, line: int) -> Clause:
    head = None
    if isinstance(term, Compound) and term.name in (":-", "?-") and term.args:
        head = term.args[0] if len(term.args) == 2 else None
        term = term.args[-1]
    bindings: dict[str, Value] = {}
    goals = []
    for goal in _conjuncts(term):
        match goal:
            case Compound("=", (Variable(name), value)) if name not in bindings:
                if name != "_":
                    bindings[name] = value
            case _:
                goals.append(goal)
    if bindings:
        done: dict[str, Value] = {}
        goals = [_substitute(goal, bindings, done, line, 0) for goal in goals]
    return Clause(head, goals, line)


def _conjuncts(term: Value) -> Iterator[Value]:
    match term:
        case Compound(",", (_, _) as goals) | Compound("time" | "once", (_,) as goals):
            for goal in goals:
                yield from _conjuncts(goal)
        case _:
            yield term


def _substitute(
    term: Value,
    bindings: dict[str, Value],
    done: dict[str, Value],
    line: int,
    depth: int,
) -> Value:
    """Apply the bindings. Values are shared through `done`, so no term blows up."""
    if depth > _MAX_DEPTH:
        raise InputError("a term contains itself or is nested too deeply", line=line)

    def inner(part: Value) -> Value:
        return _substitute(part, bindings, done, line, depth + 1)

    if isinstance(term, Variable) and term.name in bindings:
        if term.name not in done:
            done[term.name] = inner(bindings[term.name])
        return done[term.name]
    if isinstance(term, Compound):
        return term._replace(args=tuple(map(inner, term.args)))
    return list(map(inner, term)) if isinstance(term, list) else term


class _TooLongError(InputError):
    """Even to skip the rest of such a term would be slow."""


class _Token(NamedTuple):
    kind: str
    text: str
    line: int


_TOKEN = r"""(?sx)
    (?P<layout>   \s+ | %[^\n]* | /\*.*?\*/ )
  | (?P<unclosed> /\*.* )
  | (?P<end>      \.(?=\s|%|/\*|\Z) )
  | (?P<number>   [0-9]+ (?:\.[0-9]+)? )
  | (?P<word>     [^\W0-9]\w* )
  | (?P<quoted>   '(?:[^'\\\n]|\\[^\n]|''){0,1000}' | "(?:[^"\\\n]|\\[^\n]){0,1000}" )
  | (?P<symbol>   [-+*/\\^<>=~:.?@#&$]+ | [!;] )
  | (?P<other>    . )
"""

# Priority, then the highest priorities of the left and of the right operand.
_INFIX = {
    name: (priority, priority - (kind[0] == "x"), priority - (kind[2] == "x"))
    for priority, kind, names in (
        (1200, "xfx", ":- -->"),
        (1100, "xfy", ";"),
        (1050, "xfy", "->"),
        (1000, "xfy", ","),
        (700, "xfx", r"= \= == \== is < > =< >= =:= =\= =.."),
        (500, "yfx", "+ -"),
        (400, "yfx", "* / // mod"),
        (200, "xfy", ": ^"),
    )
    for name in names.split()
}
_PREFIX = {":-": 1199, "?-": 1199, "\\+": 900, "-": 200, "+": 200}
_ARGUMENT = 999


def _tokens(text: str) -> Iterator[_Token]:
    line = last = 1
    for found in re.finditer(_TOKEN, text):
        if found.lastgroup == "layout":
            line += found[0].count("\n")
        else:
            last = line
            yield _Token(found.lastgroup or "", found[0], line)
    while True:
        yield _Token("eof", "", last)


class _Parser:
    """An operator-precedence parser with one token of look-ahead."""

    def __init__(self, text: str) -> None:
        self._tokens = _tokens(text)
        self.next = next(self._tokens)

    def take(self) -> _Token:
        taken, self.next = self.next, next(self._tokens)
        return taken

    def sentence(self) -> Value:
        """One term, up to but not including its full stop."""
        term = self._term(1200, 0)
        if self.next.kind not in ("end", "eof"):
            raise self._expected("a full stop")
        return term

    def skip_sentence(self) -> bool:
        """Go on to the full stop. False if it is further than any puzzle's."""
        for _ in range(_MAX_SKIPPED):
            if self.next.kind in ("end", "eof"):
                return True
            self.take()
        return False

    def _term(self, limit: int, depth: int) -> Value:
        line = self.next.line
        left, left_priority = self._operand(depth), 0
        while self.next.text in _INFIX:
            priority, left_limit, right_limit = _INFIX[self.next.text]
            if priority > limit or left_priority > left_limit:
                break
            name, depth = self.take().text, depth + 1
            left = Compound(name, (left, self._term(right_limit, depth)), line)
            left_priority = priority
        return left

    def _operand(self, depth: int) -> Value:
        kind, text, line = self.next
        if depth > _MAX_DEPTH:
            raise InputError(f"the term is nested over {_MAX_DEPTH} deep", line=line)
        if kind not in ("number", "word", "quoted", "symbol") and text not in (
            "(",
            "[",
        ):
            raise self._expected("a term")
        self.take()
        if kind == "number":
            if len(text) > _MAX_DIGITS:
                raise InputError(f"a number has over {_MAX_DIGITS} digits", line=line)
            return float(text) if "." in text else int(text)
        if text == "(":
            inner = self._term(1200, depth + 1)
            self._close(")", "')'")
            return inner
        if text == "[":
            return self._sequence("]", depth)
        if text[0] == '"':
            return text[1:-1]
        if text[0] == "_" or text[0].isupper():
            return Variable(text, line)
        if text in _PREFIX and self.next.text not in (",", ")", "]", ".", ""):
            operand = self._term(_PREFIX[text], depth + 1)
            if text == "-" and isinstance(operand, (int, float)):
                return -operand
            return Compound(text, (operand,), line)
        name = text[1:-1].replace("''", "'") if kind == "quoted" else text
        if self.next.text != "(":
            return Compound(name, (), line)
        self.take()
        return Compound(name, tuple(self._sequence(")", depth)), line)

    def _sequence(self, closer: str, depth: int) -> list[Value]:
        items = []
        if self.next.text != closer:
            items.append(self._term(_ARGUMENT, depth + 1))
            while self.next.text == ",":
                if len(items) == _MAX_ITEMS:
                    cause = (
                        f"gave up reading here: a list has over {_MAX_ITEMS:,} items"
                    )
                    raise _TooLongError(cause, line=self.next.line)
                self.take()
                items.append(self._term(_ARGUMENT, depth + 1))
        self._close(closer, f"',' or '{closer}'")
        return items

    def _close(self, closer: str, wanted: str) -> None:
        if self.next.text != closer:
            raise self._expected(wanted)
        self.take()

    def _expected(self, wanted: str) -> InputError:
        kind, text, line = self.next
        if kind == "unclosed":
            return InputError("the /* comment is never closed", line=line)
        found = {"eof": "the end of the text", "end": "a full stop"}.get(kind)
        return InputError(
            f"syntax error: expected {wanted} but found {found or repr(text[:40])}",
            line=line,
        )
