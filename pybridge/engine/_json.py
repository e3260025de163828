"""Prolog's values as JSON, in the form that docs/python.md describes."""

import json
import math
from decimal import Decimal
from typing import Any

from pybridge.engine._terms import Parts, Term, Var, listed, unfolded


def json_text(value: Any, deepest: float = math.inf) -> str:
    """One line of JSON. Arrays and objects nested beyond `deepest` become "..."."""
    # Not json.dumps, which has limits on both depth and digits.
    return "".join(unfolded(value, deepest, _as_json))


def _as_json(value: Any, levels: float) -> str | Parts:
    if isinstance(value, Term):
        value = {"functor": value.name, "args": value.args}
    elif isinstance(value, Var):
        value = {"var": value.name}
    elif isinstance(value, float) and not math.isfinite(value):
        value = {"float": str(value)}
    elif value is None or isinstance(value, int | float | str):
        return str(Decimal(value)) if type(value) is int else json.dumps(value)
    elif hasattr(value, "denominator"):
        value = {"numerator": value.numerator, "denominator": value.denominator}
    if not levels:
        return '"..."'
    if isinstance(value, dict):
        return _members(value, levels - 1)
    return listed("[", value, levels - 1, "]")


def _members(entries: dict[Any, Any], levels: float) -> Parts:
    yield "{"
    for index, (key, value) in enumerate(entries.items()):
        yield f"{', ' if index else ''}{json.dumps(str(key))}: "
        yield value, levels
    yield "}"
