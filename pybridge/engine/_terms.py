"""The Prolog terms that have no type of their own in Python."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from pybridge.core import InputError

_fresh = itertools.count(1)
_CONSTANTS = {True: "true", False: "false", None: "none"}


class String(str):
    """A Prolog string. A plain `str` is an atom."""

    __slots__ = ()

    def __new__(cls, text: object = "") -> "String":
        return str.__new__(cls, text)

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"


class _Frozen:
    __slots__ = ()

    def __setattr__(self, name: str, _value: object = None) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")

    __delattr__ = __setattr__


class Var(_Frozen):
    """A Prolog variable. Those of one name are equal; `Var()` is a new one."""

    __slots__ = __match_args__ = ("name",)
    name: str

    def __init__(self, name: str | None = None) -> None:
        if name is None or name == "_":
            name = f"_G{next(_fresh)}"
        elif not (isinstance(name, str) and re.fullmatch("[A-Z_][A-Za-z0-9_]*", name)):
            raise InputError(f"{name!r} is not the name of a Prolog variable")
        object.__setattr__(self, "name", name)

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, Var) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return Var, (self.name,)

    def __repr__(self) -> str:
        return f"Var({self.name!r})"

    def __str__(self) -> str:
        return self.name


class Term(_Frozen):
    """A compound term. `str()` gives text that Prolog reads back.

    It matches `case Term("point", (x, y))`.
    """

    __slots__ = ("args", "name")
    __match_args__ = ("name", "args")
    name: str
    args: tuple[Any, ...]

    def __init__(self, name: str, *args: Any) -> None:
        if not isinstance(name, str):
            raise InputError(f"the name of a Term is text, not {name!r}")
        _set_name(self, name)
        _set_args(self, args)

    # None of these recurses, as a term may be deeper than Python's stack.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Term):
            return NotImplemented
        if self.name != other.name:
            return False
        # An outline tells where it ends, so neither can be the start of the other.
        pairs = zip(_outline(self), _outline(other), strict=True)
        return all(ours is theirs or ours == theirs for ours, theirs in pairs)

    def __hash__(self) -> int:
        return hash(tuple(_outline(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, (self.name, *self.args)

    def __repr__(self) -> str:
        return _written(self, _as_python)

    def __str__(self) -> str:
        return _written(self, _as_prolog)


_set_name, _set_args = vars(Term)["name"].__set__, vars(Term)["args"].__set__


def is_list(value: object) -> bool:
    """Whether Prolog sees a list in it."""
    return isinstance(value, Sequence) and not isinstance(value, str)


def quoted(text: str, quote: str) -> str:
    """Text between quotes, on one line, as Prolog reads it."""
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    if not escaped.isprintable():
        escaped = re.sub("[\0-\x1f\x7f]", lambda c: f"\\x{ord(c[0]):x}\\", escaped)
    return quote + escaped + quote


def number_text(number: float) -> str:
    """An integer or a float as Prolog reads it."""
    if isinstance(number, int):
        # Python refuses to write more than some thousands of decimal digits.
        return str(number) if number.bit_length() < 2000 else hex(number)
    if not math.isfinite(number):
        return "1.5NaN" if math.isnan(number) else f"{math.copysign(1, number)}Inf"
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")


def _outline(term: Term) -> Iterator[Any]:
    """The parts in prefix order, each container as its kind and size."""
    waiting: list[Any] = [term]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Term):
            yield part.name, len(part.args)
            waiting += part.args
        elif isinstance(part, str | int):
            yield part
        elif is_list(part):
            yield list, len(part)
            waiting += part
        elif isinstance(part, Mapping):
            keys = sorted(part, key=repr)
            yield dict, tuple(keys)
            waiting += [part[key] for key in keys]
        else:
            yield part


# What comes before a value's parts, the parts each with its prefix, and the end.
_Layout = tuple[str, list[tuple[str, Any]], str]


def _written(term: Term, layout: Callable[[Any], _Layout | str]) -> str:
    pieces = []
    waiting: list[tuple[str, Any]] = [("", term)]
    while waiting:
        prefix, part = waiting.pop()
        pieces.append(prefix)
        if part is _Frozen:  # No value: the prefix was a closing bracket.
            continue
        laid = layout(part)
        start, parts, end = (laid, [], "") if isinstance(laid, str) else laid
        pieces.append(start)
        waiting += [(end, _Frozen), *reversed(parts)]
    return "".join(pieces)


def _listed(parts: Sequence[Any]) -> list[tuple[str, Any]]:
    return [(", " if index else "", part) for index, part in enumerate(parts)]


def _as_python(value: Any) -> _Layout | str:
    if isinstance(value, Term):
        return "Term(", _listed((value.name, *value.args)), ")"
    return ("[", _listed(value), "]") if isinstance(value, list) else repr(value)


def _as_prolog(value: Any) -> _Layout | str:
    if isinstance(value, Term):
        symbolic = re.fullmatch(r"(?!/\*)[-+*/\\^<>=~:?@#&]+", value.name)
        name = value.name if symbolic else _atom(value.name)
        return f"{name}(", _listed(value.args), ")"
    if isinstance(value, str):
        return quoted(value, '"') if isinstance(value, String) else _atom(value)
    if value is None or isinstance(value, bool):
        return f"@({_CONSTANTS[value]})"
    if isinstance(value, int | float):
        return number_text(float(value) if isinstance(value, float) else int(value))
    if is_list(value):
        return "[", _listed(value), "]"
    if isinstance(value, Mapping):
        pairs = _listed(list(value.items()))
        return "_{", [(f"{c}{_as_prolog(k)}: ", v) for c, (k, v) in pairs], "}"
    if hasattr(value, "denominator"):
        return f"{value.numerator}r{value.denominator}"
    return str(value)


def _atom(name: str) -> str:
    return name if re.fullmatch("[a-z][A-Za-z0-9_]*", name) else quoted(name, "'")
