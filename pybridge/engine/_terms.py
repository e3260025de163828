"""Prolog terms as tagged JSON. prolog/bridge/terms.pl is the other half."""

import json
from typing import Any

from pybridge._errors import InputError


class Term:
    """A compound term, or an atom when it has no arguments."""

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
        return _ENCODER.encode(value).encode("utf-8", errors="replace")
    except ValueError as error:
        raise InputError(f"cannot pass the value to Prolog: {error}") from None


def decode(line: bytes) -> Any:
    """The value of one line of JSON."""
    return _DECODER.decode(line.decode("utf-8", errors="replace"))


def _tagged(value: Any) -> dict[str, Any]:
    if not isinstance(value, Term):
        raise ValueError(f"it holds a {type(value).__name__}")
    return {"name": value.name, "args": value.args}


_ENCODER = json.JSONEncoder(
    default=_tagged, ensure_ascii=False, allow_nan=False, separators=(",", ":")
)
_DECODER = json.JSONDecoder(
    object_hook=lambda tagged: Term(tagged["name"], *tagged["args"])
)
