"""Values on their way to and from Prolog. prolog/bridge/terms.pl has the format."""

import functools
import json
import numbers
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from json.encoder import encode_basestring as _atom
from typing import Any, NamedTuple

from pybridge.core import InputError
from pybridge.engine._errors import garbled
from pybridge.engine._terms import CONSTANT_TEXT, Dict, String, Term, Var, plain, quoted

_DEEPEST = 50  # Far within the stacks of Prolog's reader and of Python.
_MANY = 8


class Rows(NamedTuple):
    """A list of terms of that name, or else of lists, with a part from each column."""

    name: str | None
    columns: Sequence[Sequence[Any]]


_SIMPLE: dict[type, Callable[[Any], str]] = {
    **CONSTANT_TEXT,
    str: _atom,
    String: functools.partial(quoted, quote="`"),
}
_PLAIN_READER = json.JSONDecoder(strict=False)
# Prolog's escapes, which differ between its versions.
_ESCAPE = re.compile(r"\\(?:x(\w+)\\|U(\w{8})|([0-7]+)\\|(.))")
_LETTERS = {"a": "\a", "v": "\v", "e": "\x1b", "'": "'", "`": "`"}


def encode(value: Any) -> bytes:
    """The value as the `Term,Links` of a request."""
    encoder = Encoder()
    return encoder.with_links(encoder.text(value))


def utf8(text: str) -> bytes:
    """Part of a request. A lone surrogate cannot be sent."""
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(f"cannot pass the text to Prolog: {error.reason}") from None


class Encoder:
    """Writes the values of one request, which share their variables.

    It uses no syntax that a program's flags or operators could change.
    """

    def __init__(self) -> None:
        self._variables: dict[Var, str] = {}
        self._unwritten: list[tuple[str, Any]] = []
        self._links: list[str] = []
        self._linked: dict[int, tuple[str, Any]] = {}
        self._inside: set[int] = set()

    def variables(self) -> str:
        """A list with a Name=Variable for each Var so far."""
        if not (self._variables or self._unwritten):
            return "[]"
        self._write_links()
        pairs = [f"=('{name}',{text})" for name, text in self._variables.items()]
        return f"[{','.join(pairs)}]"

    def with_links(self, term: str) -> bytes:
        """The text `Term,Links`, in which Links are all that `text` has left out."""
        self._write_links()
        return utf8(f"{term},[{','.join(self._links)}]")

    def text(self, value: Any, depth: int = 0) -> str:
        """The value, with a variable for each part that only a link can give."""
        kind = type(value)
        if simple := _SIMPLE.get(kind):
            return simple(value)
        if kind is Var:
            return self._variables.setdefault(value, f"_V{len(self._variables)}")
        if depth > _DEEPEST:
            return self._link(value, "term", value)
        if kind is Term:
            if value.name == "$blob" and len(value.args) == 1:
                return self._link(value, "blob", value.args[0])
            arguments = [self.text(argument, depth + 1) for argument in value.args]
            return f"{_functor(value.name)}({','.join(arguments)})"
        if id(value) in self._inside:
            raise InputError("a value that contains itself has no term")
        self._inside.add(id(value))
        text = self._container(value, depth + 1)
        self._inside.remove(id(value))
        return text

    def _container(self, value: Any, depth: int) -> str:
        kind = type(value)
        if kind is list or kind is tuple:
            if len(value) >= _MANY and (rows := _as_rows(value)):
                return self._rows(rows, depth)
            return f"[{','.join(self._texts(value, depth))}]"
        if kind is Rows:
            return self._rows(value, depth)
        simpler = value if kind is dict else plain(value)
        if isinstance(simpler, Mapping):
            pairs = [Term("-", _key(key), part) for key, part in simpler.items()]
            parts = [pairs, simpler.tag] if isinstance(simpler, Dict) else [pairs]
            return self._link(value, "dict", parts)
        if isinstance(simpler, numbers.Rational) and not isinstance(simpler, int):
            ratio = [int(simpler.numerator), int(simpler.denominator)]
            return self._link(value, "rational", ratio)
        return self.text(simpler, depth)

    def _rows(self, rows: Rows, depth: int) -> str:
        start = "[" if rows.name is None else f"{_functor(rows.name)}("
        end = "]" if rows.name is None else ")"
        columns = [self._texts(column, depth + 1) for column in rows.columns]
        inner = f"{end},{start}".join(map(",".join, zip(*columns, strict=True)))
        return f"[{start}{inner}{end}]" if columns else "[]"

    def _texts(self, values: Sequence[Any], depth: int) -> Iterable[str]:
        """Many values of one type are left to Python's own loops, which are faster."""
        kinds = set(map(type, values)) if len(values) >= _MANY else None
        if kinds == {str}:
            return map(_atom, values)
        if kinds == {int} and max(max(values), -min(values)).bit_length() < 2000:
            return map(repr, values)
        return [self.text(value, depth) for value in values]

    def _link(self, value: Any, kind: str, parts: Any) -> str:
        """A variable in place of the value, which Prolog makes from its parts."""
        if id(value) not in self._linked:
            name = f"_L{len(self._linked)}"
            self._linked[id(value)] = name, value  # So that it keeps its id.
            self._unwritten.append((f"{kind}({name}", parts))
        return self._linked[id(value)][0]

    def _write_links(self) -> None:
        while self._unwritten:
            start, parts = self._unwritten.pop()
            self._links.append(f"{start},{self.text(parts)})")


def _as_rows(values: Sequence[Any]) -> Rows | None:
    """The values by column, which is several times as fast, if they have one shape."""
    kinds, name = set(map(type, values)), None
    if kinds == {Term}:
        name, *others = {term.name for term in values}
        if others or name == "$blob":
            return None
        values = [term.args for term in values]
    elif not kinds <= {list, tuple}:
        return None
    width, *widths = set(map(len, values))
    if widths or not 0 < width <= len(values):
        return None
    return Rows(name, [[row[index] for row in values] for index in range(width)])


@functools.lru_cache(maxsize=256)
def _functor(name: str) -> str:
    return quoted(name, "'")


def _key(key: object) -> object:
    if isinstance(key, str):
        return str.__str__(key)
    if type(key) is int and abs(key) < 1 << 56:
        return key
    raise InputError(f"a key of a Prolog dict is text or a small integer, not {key!r}")


def decode(body: bytes) -> Any:
    """The value in a message, which may be hostile."""
    try:
        text = body.decode("utf-8", "surrogatepass")
        if "\\" in text:
            text = _ESCAPE.sub(_as_json, text)
        reader = _reader() if "{" in text else _PLAIN_READER
        return reader.raw_decode(text)[0].pop()
    except MemoryError:
        raise
    except Exception as error:
        raise garbled(error) from None


def _as_json(escape: re.Match[str]) -> str:
    hexadecimal, octal, letter = escape[1] or escape[2], escape[3], escape[4]
    if letter:
        return _atom(_LETTERS[letter])[1:-1] if letter in _LETTERS else escape[0]
    return _atom(chr(int(octal, 8) if octal else int(hexadecimal, 16)))[1:-1]


def _reader() -> json.JSONDecoder:
    fresh: dict[int, Var] = defaultdict(Var)
    deep: dict[int, Any] = {}
    makers: dict[str, Callable[[Any], Any]] = {
        **_MAKERS,
        "v": lambda label: Var(label) if isinstance(label, str) else fresh[label],
        "k": lambda numbered: deep.update([numbered]),
        "l": deep.pop,
    }

    def made(pairs: list[tuple[str, Any]]) -> Any:
        [(key, value)] = pairs
        return Term(*value) if key == "t" else makers[key](value)

    return json.JSONDecoder(object_pairs_hook=made, strict=False)


def _fraction(parts: list[int]) -> Any:
    from fractions import Fraction

    return Fraction(parts[0], parts[1])


def _dict(parts: list[Any]) -> Mapping[Any, Any]:
    entries = zip(parts[1::2], parts[2::2], strict=True)
    return dict(entries) if isinstance(parts[0], Var) else Dict(parts[0], entries)


def _partial_list(parts: list[Any]) -> Any:
    return functools.reduce(lambda tail, head: Term("[|]", head, tail), parts[::-1])


_MAKERS: dict[str, Callable[[Any], Any]] = {
    "s": String,
    "f": float,
    "i": lambda digits: int(digits, 16),
    "r": _fraction,
    "d": _dict,
    "p": _partial_list,
    "c": (False, True, None).__getitem__,
}
