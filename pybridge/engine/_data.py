"""Python's other types, as the values that Prolog has.

NumPy and pandas are never imported: whoever has their values has done that.
"""

import datetime
import enum
import numbers
import os
import sys
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from pybridge.core import InputError
from pybridge.engine._terms import String, Term, Var, is_list

_MOST_DIGITS = 100_000


def plain(value: Any) -> Any:
    """The value, one step nearer to a type that the wire knows."""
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
    if isinstance(value, Decimal):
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
