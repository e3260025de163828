"""Reads Prolog text as data. Nothing here is ever consulted or called.

A term is a number, a str (a Prolog string), a List, a Variable or a Compound; an
atom is a Compound without arguments. Errors carry a line but no source, which the
caller knows.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pybridge.core import InputError

_MAX_DEPTH = 100
_MAX_DIGITS = 30
_MAX_ITEMS = 50_000  # Each with its comma. The largest board has fewer tokens.


@dataclass
class Variable:
    """A variable. Each one named ``_`` is distinct from all others."""

    name: str
    line: int

    def __repr__(self) -> str:
        return f"the variable {describe(self)}"


@dataclass
class Compound:
    """``name(args...)``, an operator with its operands, or an atom."""

    name: str
    args: tuple[Value, ...]
    line: int

    def __repr__(self) -> str:
        return describe(self)


class List(list["Value"]):
    """A list that knows the line on which it starts."""

    def __init__(self, items: Iterable[Value], line: int) -> None:
        super().__init__(items)
        self.line = line

    def __repr__(self) -> str:
        return describe(self)  # In full, shared parts could fill the memory.


Value = int | float | str | List | Variable | Compound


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

    Reading goes on after a broken clause, but one that is too long raises
    InputError. The last full stop is optional.
    """
    for tokens in _sentences(text):
        line = tokens[0].line
        try:
            term = _term(tokens, 1200, 0)
            _expect(tokens, "", "a full stop")
            yield _clause(term, line)
        except InputError as error:
            yield error


def describe(term: Value, depth: int = 2) -> str:
    """A short spelling of the term, for a message or a label."""
    if isinstance(term, Variable):
        return term.name[:40]
    if isinstance(term, Compound):
        arguments = f"({_describe_all(term.args, depth)})" if term.args else ""
        name = term.name[:40]
        return (name if name.isprintable() else repr(name)) + arguments
    if isinstance(term, list):
        return f"[{_describe_all(term, depth)}]"
    return repr(term[:40] if isinstance(term, str) else term)


def _describe_all(terms: Sequence[Value], depth: int) -> str:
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
    return Clause(head, _substituted(goals, bindings, line), line)


def _conjuncts(term: Value) -> Iterator[Value]:
    match term:
        case Compound(",", (_, _) as goals) | Compound("time" | "once", (_,) as goals):
            for goal in goals:
                yield from _conjuncts(goal)
        case _:
            yield term


def _substituted(
    goals: list[Value], bindings: dict[str, Value], line: int
) -> list[Value]:
    """Apply the bindings. Their values are shared, so that no term blows up."""
    done: dict[str, Value] = {}

    def applied(term: Value, depth: int) -> Value:
        if depth > _MAX_DEPTH:
            cause = "a term contains itself or is nested too deeply"
            raise InputError(cause, line=line)
        match term:
            case Variable(name) if name in bindings:
                if name not in done:
                    done[name] = applied(bindings[name], depth + 1)
                return done[name]
            case Compound(name, args, at):
                return Compound(name, tuple(applied(a, depth + 1) for a in args), at)
            case List():
                return List((applied(item, depth + 1) for item in term), term.line)
        return term

    return [applied(goal, 0) for goal in goals] if bindings else goals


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

# Only their priorities matter here, so all operators group to the right.
_INFIX = {":-": 1200, "-->": 1200, ";": 1100, "->": 1050, ",": 1000}
_INFIX |= dict.fromkeys(["=", "\\=", "==", "\\==", "is", "=.."], 700)
_INFIX |= dict.fromkeys(["<", ">", "=<", ">=", "=:=", "=\\="], 700)
_INFIX |= dict.fromkeys(["+", "-", "*", "/", "//", "mod", ":", "^"], 500)
_PREFIX = {":-": 1199, "?-": 1199, "\\+": 900, "-": 200, "+": 200}
_ARGUMENT = 999


def _sentences(text: str) -> Iterator[deque[_Token]]:
    """The tokens of each clause. The last is its end, and has no text."""
    tokens, line = deque[_Token](), 1
    for found in re.finditer(_TOKEN, text):
        if found.lastgroup == "layout":
            line += found[0].count("\n")
        elif found.lastgroup == "end":
            yield tokens + deque([_Token("a full stop", "", line)])
            tokens.clear()
        elif len(tokens) < 2 * _MAX_ITEMS:
            tokens.append(_Token(found.lastgroup or "", found[0], line))
        else:
            cause = f"gave up reading here: a term has over {_MAX_ITEMS:,} items"
            raise InputError(cause, line=line)
    if tokens:
        yield tokens + deque([_Token("the end of the text", "", tokens[-1].line)])


def _term(tokens: deque[_Token], limit: int, depth: int) -> Value:
    """Take a term whose operators have no higher priority than `limit`."""
    line, left = tokens[0].line, _operand(tokens, depth)
    while _INFIX.get(tokens[0].text, limit + 1) <= limit:
        name, depth = tokens.popleft().text, depth + 1
        left = Compound(name, (left, _term(tokens, _INFIX[name], depth)), line)
    return left


def _operand(tokens: deque[_Token], depth: int) -> Value:
    kind, text, line = token = tokens.popleft()
    if depth > _MAX_DEPTH:
        raise InputError(f"the term is nested over {_MAX_DEPTH} deep", line=line)
    if text == "(":
        inner = _term(tokens, 1200, depth + 1)
        _expect(tokens, ")", "')'")
        return inner
    if text == "[":
        return List(_sequence(tokens, "]", depth), line)
    if kind == "number":
        if len(text) > _MAX_DIGITS:
            raise InputError(f"a number has over {_MAX_DIGITS} digits", line=line)
        whole, _, fraction = text.partition(".")  # A spreadsheet saves 2 as 2.0.
        return float(text) if fraction.strip("0") else int(whole)
    if kind not in ("word", "quoted", "symbol"):
        raise _unexpected(token, "a term")
    if text[0] == '"':
        return text[1:-1]
    if text[0] == "_" or text[0].isupper():
        return Variable(text, line)
    if text in _PREFIX and tokens[0].text not in (",", ")", "]", ""):
        operand = _term(tokens, _PREFIX[text], depth + 1)
        if text == "-" and isinstance(operand, int | float):
            return -operand
        return Compound(text, (operand,), line)
    name = text[1:-1].replace("''", "'") if kind == "quoted" else text
    if tokens[0].text != "(":
        return Compound(name, (), line)
    tokens.popleft()
    return Compound(name, tuple(_sequence(tokens, ")", depth)), line)


def _sequence(tokens: deque[_Token], closer: str, depth: int) -> list[Value]:
    items = [] if tokens[0].text == closer else [_term(tokens, _ARGUMENT, depth + 1)]
    while tokens[0].text == ",":
        tokens.popleft()
        items.append(_term(tokens, _ARGUMENT, depth + 1))
    _expect(tokens, closer, f"',' or '{closer}'")
    return items


def _expect(tokens: deque[_Token], text: str, wanted: str) -> None:
    if (token := tokens.popleft()).text != text:
        raise _unexpected(token, wanted)


def _unexpected(token: _Token, wanted: str) -> InputError:
    found = repr(token.text[:40]) if token.text else token.kind
    cause = f"syntax error: expected {wanted} but found {found}"
    if token.kind == "unclosed":
        cause = "the /* comment is never closed"
    return InputError(cause, line=token.line)
