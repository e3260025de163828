"""Prolog terms as tagged JSON. prolog/bridge/terms.pl is the other half."""

import json
from typing import Any

from pybridge.core import InputError


class String(str):
    """A Prolog string. A plain `str` is an atom."""


class Var:
    """A Prolog variable."""


class Term:
    """A compound term."""

    __slots__ = ("args", "name")

    def __init__(self, name: str, *args: Any) -> None:
        self.name = name
        self.args = args

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Term):
            return NotImplemented
        return (self.name, self.args) == (other.name, other.args)

    def __repr__(self) -> str:
        return f"Term({', '.join(map(repr, (self.name, *self.args)))})"


def encode(value: Any) -> bytes:
    """One line of JSON, without its line end."""
    try:
        return _ENCODER.encode(_tagged(value)).encode("utf-8", errors="replace")
    except ValueError as error:
        raise InputError(f"cannot pass the value to Prolog: {error}") from None


def decode(line: bytes) -> Any:
    """The value of one line of JSON."""
    return _DECODER.decode(line.decode("utf-8", errors="replace"))


def _tagged(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_tagged(item) for item in value]
    if isinstance(value, Term):
        return {"name": value.name, "args": _tagged(value.args)}
    if isinstance(value, String):
        return {"string": value}
    return None if isinstance(value, Var) else value


def _untagged(tagged: dict[str, Any]) -> Term | None:
    term = Term(tagged["name"], *tagged["args"])
    return None if term == Term("@", "none") else term


_ENCODER = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))
_DECODER = json.JSONDecoder(object_hook=_untagged)
