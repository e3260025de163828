"""Values as JSON and in pickles. Both must still open in later releases."""

import json
import sys
from collections.abc import Iterable
from typing import Any

# Modules that are gone. Stored pickles look in them for their package's classes.
_GONE = {
    "pybridge": (
        "_bulk",
        "_errors",
        "regression.grading",
        "regression.grading._results",
    ),
    "pybridge.hexiom": ("_checking",),
    "pybridge.nurikabe": ("_checking", "_drafting", "_rules", "_steps"),
    "pybridge.tiles": ("_talk",),
}


def publish(package: str, values: Iterable[object]) -> None:
    """Have pickles find the classes among `values` in their public package."""
    for value in values:
        if isinstance(value, type):
            value.__module__ = package
    for module in _GONE.get(package, ()):
        sys.modules[f"{package}.{module}"] = sys.modules[package]


def to_json(value: object) -> str:
    """The value as JSON. Our own values may stand anywhere in it."""
    return json.dumps(value, default=json_fields)


def json_fields(value: Any) -> Any:
    """A set of cells in reading order, or a value's `__json__()`, or its fields."""
    if isinstance(value, frozenset):
        return sorted(value, key=lambda cell: cell[::-1])
    return value.__json__() if hasattr(value, "__json__") else dict(vars(value))
