"""Prolog's terms as Python's values, and their text."""

import contextlib
import datetime
import enum
import itertools
import math
import numbers
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from pybridge.core import InputError, publish

_MOST_DIGITS = 100_000
_fresh = itertools.count(1)

# Each is a piece of the result, or a tuple of a value to unfold and its context.
Parts = Iterable[Any]


class String(str):
    """A Prolog string. A plain `str` is an atom."""

    __slots__ = ()

    def __new__(cls, text: object = "") -> "String":
        return str.__new__(cls, text)

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"


class Dict(dict[Any, Any]):
    """A Prolog dict that has a tag. One without a tag is a plain `dict`."""

    def __init__(self, tag: Any, entries: Any = (), /, **named: Any) -> None:
        super().__init__(entries, **named)
        self.tag = tag

    def __repr__(self) -> str:
        return f"Dict({self.tag!r}, {super().__repr__()})"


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
        return Term, (self.name,), unfolded(self.args, 0, _as_steps)

    def __setstate__(self, steps: list[list[Any]]) -> None:
        made: list[Any] = []
        for kind, detail in steps:
            if kind:
                start = len(made) - detail
                parts = made[start:]
                made[start:] = [kind(*parts) if kind in (Term, Dict) else kind(parts)]
            else:
                made.append(detail)
        _set_args(self, made.pop())

    def __repr__(self) -> str:
        return "".join(unfolded(self, 0, _as_python))

    def __str__(self) -> str:
        pieces = unfolded(self, 1200, _as_prolog)
        return "".join(  # Symbols that meet must stay apart.
            f" {piece}" if before[-1] in _SYMBOLS and piece[0] in _SYMBOLS else piece
            for before, piece in itertools.pairwise([" ", *pieces])
        )


publish("pybridge", [String, Dict, Var, Term])
_set_name, _set_args = vars(Term)["name"].__set__, vars(Term)["args"].__set__


def is_list(value: object) -> bool:
    """Whether Prolog sees a list in it."""
    return isinstance(value, Sequence) and not isinstance(value, str)


def plain(value: Any) -> Any:
    """The value, one step nearer to a type that Prolog has.

    Slow modules are not imported: whoever has their values has done that.
    """
    if hasattr(type(value), "__prolog__"):
        return value.__prolog__()
    if isinstance(value, enum.Enum) and value.name:
        return value.name
    if (pandas := sys.modules.get("pandas")) and (
        value is pandas.NA or value is pandas.NaT
    ):
        return None
    if (numpy := sys.modules.get("numpy")) and isinstance(
        value, numpy.generic | numpy.ndarray
    ):
        return from_numpy(value)
    if isinstance(value, datetime.datetime):
        return _date_and_time(value)
    if isinstance(value, datetime.date):
        return Term("date", value.year, value.month, value.day)
    if (decimal := sys.modules.get("decimal")) and isinstance(value, decimal.Decimal):
        from fractions import Fraction

        if not value.is_finite() or abs(value.adjusted()) > _MOST_DIGITS:
            raise InputError(f"Prolog has no rational for the Decimal {value}")
        return Fraction(value)
    return _as_base_type(value)


def _as_base_type(value: Any) -> Any:
    if isinstance(value, String):
        return String(value)
    if isinstance(value, str | os.PathLike):
        return str.__str__(os.fsdecode(value))
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Rational | Mapping):
        return value
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, Term):
        return Term(value.name, *value.args)
    if isinstance(value, Var):
        return Var(value.name)
    if is_list(value):
        return list(value)
    raise InputError(f"Prolog has no term for a {type(value).__name__}")


def from_numpy(value: Any) -> Any:
    """An array or a scalar as Python's own values."""
    kind = value.dtype.kind
    if kind == "m":
        raise InputError("Prolog has no term for a timedelta64")
    if kind == "M" and not value.dtype.name.endswith(("[Y]", "[M]", "[W]", "[D]")):
        value = value.astype("datetime64[us]")  # Finer ones would become integers.
    if kind == "f":
        value = value.astype(float)  # A long double would stay what it is.
    return value.tolist()


def _date_and_time(moment: datetime.datetime) -> Term:
    """date/9. A time without a zone is local, as it is to Python."""
    zoned = moment
    if moment.utcoffset() is None:
        try:
            zoned = datetime.datetime(*moment.timetuple()[:6], fold=moment.fold)
            zoned = zoned.astimezone()
        except (OverflowError, ValueError, OSError):  # The ends of the calendar.
            zoned = moment.replace(tzinfo=datetime.timezone.utc)
    west = -round((zoned.utcoffset() or datetime.timedelta()).total_seconds())
    summer = "-" if moment.dst() is None else str(bool(moment.dst())).lower()
    seconds = moment.second + moment.microsecond / 1e6
    start = moment.year, moment.month, moment.day, moment.hour, moment.minute
    return Term("date", *start, seconds, west, moment.tzname() or "-", summer)


def quoted(text: str, quote: str) -> str:
    """Text between quotes, on one line, as Prolog reads it."""
    escaped = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    if not escaped.isprintable():
        escaped = re.sub("[\0-\x1f\x7f]", lambda c: f"\\x{ord(c[0]):x}\\", escaped)
    return quote + escaped + quote


def _number_text(number: float) -> str:
    if isinstance(number, int):
        # Python refuses to write more than some thousands of decimal digits.
        return str(number) if number.bit_length() < 2000 else hex(number)
    if not math.isfinite(number):
        return "1.5NaN" if math.isnan(number) else f"{math.copysign(1, number)}Inf"
    text = repr(number)
    return text if "." in text else text.replace("e", ".0e")


CONSTANT_TEXT: dict[type, Callable[[Any], str]] = {
    int: _number_text,
    float: _number_text,
    bool: {False: "@(false)", True: "@(true)"}.__getitem__,
    type(None): lambda _: "@(none)",
}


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


def unfolded(
    value: Any, context: Any, layout: Callable[[Any, Any], str | Parts]
) -> list[Any]:
    """The pieces of a value of any depth. `layout` gives its text, or its parts."""
    pieces = []
    inside: dict[int, tuple[Any, Iterator[Any]]] = {}
    parts: Iterator[Any] = iter([(value, context)])
    while True:
        for part in parts:
            if type(part) is tuple:
                value, context = part
                if id(value) in inside:
                    raise InputError("a value that contains itself has no term")
                if not isinstance(part := layout(value, context), str):
                    inside[id(value)] = value, parts
                    parts = iter(part)
                    break
            pieces.append(part)
        else:
            if not inside:
                return pieces
            _, (_, parts) = inside.popitem()


def listed(start: str, values: Iterable[Any], context: Any, end: str) -> Parts:
    """Arguments or elements, between their brackets."""
    yield start
    for index, value in enumerate(values):
        if index:
            yield ", "
        yield value, context
    yield end


def _as_steps(value: Any, _context: int) -> Parts:
    """In postfix order: [None, a flat value], or [a type, its number of parts]."""
    kind = type(value)
    if kind is Term:
        parts = [value.name, *value.args]
    elif kind is Dict:
        parts = [value.tag, dict(value)]
    elif kind is dict:
        parts = value.items()
    elif kind in (list, tuple) and not {*map(type, value)} <= {str, *CONSTANT_TEXT}:
        parts = value
    else:
        return [[None, value]]
    return [*((part, 0) for part in parts), [kind, len(parts)]]


def _as_python(value: Any, _context: int) -> str | Parts:
    if isinstance(value, Term):
        return listed("Term(", (value.name, *value.args), 0, ")")
    return listed("[", value, 0, "]") if isinstance(value, list) else repr(value)


def _operators(priority: int, left: int, right: int, names: str) -> dict[str, Any]:
    """Each name with its priority, and the highest that its operands may have."""
    return dict.fromkeys(names.split(), (priority, priority - left, priority - right))


_INFIX: dict[str, tuple[int, int, int]] = {
    **_operators(1200, 1, 1, ":- --> =>"),
    **_operators(1100, 1, 0, ";"),
    **_operators(1050, 1, 0, "-> *->"),
    **_operators(1000, 1, 0, ","),
    **_operators(700, 1, 1, r"= \= == \== =@= \=@= =.. is < > =< >= =:= =\="),
    **_operators(700, 1, 1, "@< @> @=< @>="),
    **_operators(500, 0, 1, r"+ - /\ \/"),
    **_operators(400, 0, 1, "* / // mod rem div rdiv << >>"),
    **_operators(200, 1, 1, "**"),
    **_operators(200, 1, 0, "^ :"),
}
_PREFIX = {"-": 200, "+": 200, "\\": 200, "\\+": 900}
_WORD = re.compile("[a-z][A-Za-z0-9_]*")
_SPACED = re.compile("[a-z]+|:-|-->|=>")
_OPERATOR = re.compile(
    "is|mod|rem|div|rdiv|xor|divmod|tdiv|as|table|tnot|dynamic|discontiguous|public"
    "|initialization|meta_predicate|module_transparent|multifile|volatile"
    r"|thread_local|thread_initialization|[^\w\s]+"
)
_SYMBOLS = frozenset("+-*/\\^<>=~:.?@#&$")
_ARGUMENT = 999


def _as_prolog(value: Any, priority: int) -> str | Parts:
    """`priority` is the highest that it may have, negated for an operand."""
    kind = type(value)
    if kind is Term:
        return _compound(value, priority)
    if kind is str:
        text = _atom(value)
        return f"({text})" if priority < 0 and _OPERATOR.fullmatch(value) else text
    if kind is list:
        return listed("[", value, _ARGUMENT, "]")
    if write := CONSTANT_TEXT.get(kind):
        return write(value)
    if kind is String:
        return quoted(value, '"')
    if kind is not Var:
        with contextlib.suppress(InputError):  # Even so, str() should show it.
            if (simpler := plain(value)) is not value:
                return [(simpler, priority)]
            if isinstance(value, Mapping):
                return _entries(value)
            return f"{value.numerator}r{value.denominator}"
    return str(value) or repr(value)


def _atom(name: str) -> str:
    return name if _WORD.fullmatch(name) else quoted(name, "'")


def _compound(term: Term, priority: int) -> Parts:
    """With the standard operators, which read the same in any program."""
    name, arguments = term.name, term.args
    parts: Parts
    if len(arguments) == 2 and name in _INFIX:
        own, left, right = _INFIX[name]
        sign = f" {name} " if _SPACED.fullmatch(name) else name.replace(",", ", ")
        parts = [(arguments[0], -left), sign, (arguments[1], -right)]
    elif len(arguments) == 1 and name in _PREFIX and _is_word(arguments[0]):
        own, parts = _PREFIX[name], [name, (arguments[0], _ARGUMENT)]
    elif len(arguments) == 2 and name == "[|]":
        return _cells(term)
    else:
        symbolic = re.fullmatch(r"(?!/\*)[-+*/\\^<>=~:?@#&]+", name)
        return listed(
            f"{name if symbolic else _atom(name)}(", arguments, _ARGUMENT, ")"
        )
    return parts if own <= abs(priority) else ["(", *parts, ")"]


def _cells(rest: Any) -> Parts:
    heads = []
    while isinstance(rest, Term) and (rest.name, len(rest.args)) == ("[|]", 2):
        head, rest = rest.args
        heads.append(head)
    return [*listed("[", heads, _ARGUMENT, "|"), (rest, _ARGUMENT), "]"]


def _entries(entries: Mapping[Any, Any]) -> Parts:
    yield (entries.tag, _ARGUMENT) if isinstance(entries, Dict) else "_"
    yield "{"
    for index, (key, value) in enumerate(entries.items()):
        yield from [", "] * bool(index)
        yield from ((key, _ARGUMENT), ": ", (value, 599))
    yield "}"


def _is_word(value: Any) -> bool:
    """Whether it begins with a letter, and so may follow a prefix operator."""
    if isinstance(value, Term):
        value = value.name
    word = type(value) is str and _WORD.fullmatch(value)
    return isinstance(value, Var) or bool(word and not _OPERATOR.fullmatch(value))
