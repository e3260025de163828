"""Checks of the arguments that callers pass, and a seed for those who pass none."""

import operator
import os
from collections.abc import Mapping, Set
from itertools import islice
from typing import Any

from pybridge.core._english import shown
from pybridge.core._errors import InputError


def as_integer(value: Any) -> int | None:
    """A plain int for any kind of integer, NumPy's included, but not for a bool."""
    try:
        return None if value is None or type(value) is bool else operator.index(value)
    except TypeError:
        return None


def as_list(value: Any, most: int) -> list[Any]:
    """The first items of anything list-like. Text, a set or a dict has none."""
    try:
        unordered = isinstance(value, str | bytes | Mapping | Set)
        return [] if unordered else list(islice(value, most))
    except TypeError:
        return []


def checked_integer(value: object, what: str, least: int | None = None) -> int:
    """As `as_integer`, but anything else is an InputError that begins with `what`."""
    number = as_integer(value)
    if number is None or (least is not None and number < least):
        wanted = "an integer" if least is None else f"a whole number from {least}"
        raise InputError(f"{what} must be {wanted}, not {shown(value)}")
    return number


def fresh_seed() -> int:
    """A seed that is short enough to copy, and leaves `random` alone."""
    return int.from_bytes(os.urandom(4), "big") % 1_000_000
