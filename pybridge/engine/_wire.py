"""Values on their way to and from Prolog. prolog/bridge/terms.pl has the format."""

import functools
import json
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence
from json.encoder import encode_basestring as _atom
from operator import attrgetter, itemgetter
from typing import Any

from pybridge.core import InputError, PrologError
from pybridge.engine._terms import String, Term, Var, is_list, number_text, quoted

_DEEPEST = 50  # Far within the stacks of both Python and Prolog's reader.
_MANY = 16
_CONSTANTS = (False, True, None)
_CONSTANT_TEXTS = {False: "@(false)", True: "@(true)", None: "@(none)"}
_SIMPLE = {int, float, str, String, bool, type(None)}
_BLOB = "$blob"
_read_shape = json.JSONDecoder().raw_decode


class Encoder:
    """Writes the values of one request, in which equal Vars are one variable."""

    def __init__(self) -> None:
        self.variables: dict[Var, str] = {}
        self._links: list[str] = []
        self._deep: list[Any] = []
        self._written: list[str] = []
        self._linked: dict[int, str] = {}
        self._inside: set[int] = set()

    def text(self, value: Any, depth: int = 0) -> str:
        """The value as Prolog text, which `links` completes."""
        kind = type(value)
        if kind is str:
            return _atom(value)
        if kind is int or kind is float:
            return number_text(value)
        if kind in _SIMPLE:
            return self._simple(value)
        if kind is list or kind is Term or isinstance(value, Mapping) or is_list(value):
            return self._container(value, depth + 1)
        return self._simple(value)

    def links(self) -> str:
        """The list of all that `text` left for later."""
        if not (self._deep or self._links):
            return "[]"
        while len(self._written) < len(self._deep):  # Both grow on the way.
            value = self._deep[len(self._written)]
            self._written.append(f"term({self._linked[id(value)]},{self.text(value)})")
        return f"[{','.join(self._written + self._links)}]"

    def _link(self, kind: str, *parts: str) -> str:
        name = f"_L{len(self._links)}"
        self._links.append(f"{kind}({name},{','.join(parts)})")
        return name

    def _simple(self, value: Any) -> str:
        if value is None or isinstance(value, bool):
            return _CONSTANT_TEXTS[value]
        if isinstance(value, String):
            return quoted(value, "`")
        if isinstance(value, Var):
            return self.variables.setdefault(value, f"_V{len(self.variables)}")
        if isinstance(value, str | os.PathLike):
            return _atom(os.fsdecode(value))
        if isinstance(value, numbers.Integral):
            return number_text(int(value))
        if isinstance(value, numbers.Rational):
            parts = int(value.numerator), int(value.denominator)
            return self._link("rational", *map(number_text, parts))
        if isinstance(value, numbers.Real):
            return number_text(float(value))
        raise InputError(f"Prolog has no term for a {type(value).__name__}")

    def _container(self, value: Any, depth: int) -> str:
        key = id(value)
        if key in self._inside:
            raise InputError("a value that contains itself cannot go to Prolog")
        if depth > _DEEPEST:
            if key not in self._linked:
                self._linked[key] = f"_D{len(self._deep)}"
                self._deep.append(value)
            return self._linked[key]
        self._inside.add(key)
        if isinstance(value, Term):
            parts = ",".join([self.text(part, depth) for part in value.args])
            if value.name == _BLOB and len(value.args) == 1:
                text = self._link("blob", parts)
            else:
                text = f"{_functor(value.name)}({parts})"
        elif isinstance(value, Mapping):
            pairs = [f"-({_key(k)},{self.text(v, depth)})" for k, v in value.items()]
            text = self._link("dict", f"[{','.join(pairs)}]")
        else:
            text = f"[{','.join(self._texts(value, depth))}]"
        self._inside.remove(key)
        return text

    def _texts(self, values: Sequence[Any], depth: int) -> Iterable[str]:
        if len(values) >= _MANY and (table := _table(values, 3)):
            template, columns = table
            return map(template.__mod__, zip(*columns, strict=True))
        return [self.text(value, depth) for value in values]


def _table(values: Sequence[Any], depth: int) -> tuple[str, list[Any]] | None:
    """A %-template and its columns, if the values are simple and of one shape.

    Facts come so, and are then written by Python's own loops, several times as fast.
    """
    kinds = set(map(type, values))
    if kinds == {int}:
        small = max(max(values), -min(values)).bit_length() < 2000
        return ("%d", [values]) if small else None
    if kinds == {str}:
        return "%s", [map(_atom, values)]
    if kinds <= _SIMPLE:
        return "%s", [map(Encoder().text, values)]
    start, end = "[", "]"
    if kinds == {Term}:
        name, *others = set(map(attrgetter("name"), values))
        if others or name == _BLOB:
            return None
        start, end = _functor(name).replace("%", "%%") + "(", ")"
        values = list(map(attrgetter("args"), values))
    elif not kinds <= {list, tuple}:
        return None
    width, *others = set(map(len, values))
    if others or not depth or not 0 < width < _MANY:
        return None
    templates, columns = [], []
    for index in range(width):
        if not (table := _table(list(map(itemgetter(index), values)), depth - 1)):
            return None
        templates.append(table[0])
        columns += table[1]
    return start + ",".join(templates) + end, columns


@functools.lru_cache(maxsize=256)
def _functor(name: str) -> str:
    return quoted(name, "'")


def _key(key: object) -> str:
    if isinstance(key, str):
        return _atom(key)
    if type(key) is int and abs(key) < 1 << 56:
        return str(key)
    raise InputError(f"a key of a Prolog dict is text or a small integer, not {key!r}")


def decode(body: bytes, sent: Sequence[Var] = ()) -> Any:
    """The value in a message. `sent` are the variables that went with the request."""
    try:
        text = body.decode("utf-8", "surrogatepass")
        shape, start = _read_shape(text)
        return _built(shape, text[start + 1 :], sent)
    except (ValueError, LookupError, TypeError, StopIteration) as error:
        raise PrologError(f"Prolog's reply is garbled: {error}") from None


def _built(shape: list[Any], text: str, sent: Sequence[Var]) -> Any:
    stack: list[Any] = []
    push = stack.append
    fresh: dict[int, Var] = {}
    start = 0
    parts = iter(shape)
    for part in parts:
        tag, value = part & 15, part >> 4
        if not tag:
            push(value)
        elif tag <= 4:
            piece, start = text[start:value], value
            push(piece if tag == 1 else _FROM_TEXT[tag](piece))
        elif tag <= 8:
            first = len(stack) - value
            inner = stack[first:]
            stack[first:] = (inner if tag == 5 else _FROM_PARTS[tag](inner),)
        elif tag == 11:
            push(next(parts))
        elif tag == 10:
            push(_CONSTANTS[value])
        elif value < 0:
            push(sent[-1 - value])
        else:
            push(fresh.get(value) or fresh.setdefault(value, Var()))
    return stack.pop()


def _fraction(parts: list[int]) -> Any:
    from fractions import Fraction

    return Fraction(parts[0], parts[1])


_FROM_TEXT: dict[int, Any] = {2: String, 3: float, 4: lambda text: int(text, 16)}
_FROM_PARTS: dict[int, Any] = {
    6: lambda parts: Term(*parts),
    7: lambda parts: dict(zip(parts[::2], parts[1::2], strict=True)),
    8: _fraction,
}
