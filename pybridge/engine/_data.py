"""Python's other types and tables of them, as the values that Prolog has.

NumPy and pandas are never imported: whoever has their values has done that.
"""

import dataclasses
import datetime
import enum
import itertools
import numbers
import operator
import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from pybridge.core import InputError
from pybridge.engine._terms import String, Term, Var, is_list

BATCH = 5000
_MOST_DIGITS = 100_000

Columns = Sequence[Sequence[Any]]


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
        return _from_numpy(value)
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


def _from_numpy(value: Any) -> Any:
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


def batches(rows: Any) -> Iterator[Columns]:
    """The rows by column, BATCH of them at a time. There is always a first batch."""
    pandas, numpy = sys.modules.get("pandas"), sys.modules.get("numpy")
    if pandas and isinstance(rows, pandas.Series):
        rows = rows.to_frame()
    is_frame = pandas and isinstance(rows, pandas.DataFrame)
    is_array = numpy and isinstance(rows, numpy.ndarray)
    if is_frame or (is_array and (rows.ndim > 1 or rows.dtype.names)):
        if rows.shape[1:2] == (0,):
            raise InputError("the rows have no columns")
        table = rows.iloc if is_frame else rows
        parts = (table[at : at + BATCH] for at in range(0, len(rows) or 1, BATCH))
        return map(_frame_columns if is_frame else _array_columns, parts)
    if isinstance(rows, Iterable) and not isinstance(rows, str | bytes | Mapping):
        return _transposed(iter(rows))
    raise InputError(f"expected rows, not a {type(rows).__name__}")


def _frame_columns(frame: Any) -> Columns:
    return [c.astype(object).where(c.notna(), None).tolist() for _, c in frame.items()]


def _array_columns(array: Any) -> Columns:
    names = array.dtype.names
    columns = [array[name] for name in names] if names else array.swapaxes(0, 1)
    return list(map(_from_numpy, columns))


def _transposed(rows: Iterator[Any]) -> Iterator[Columns]:
    width, done = None, 0
    while batch := list(itertools.islice(rows, BATCH)):
        if not set(map(type, batch)) <= {tuple, list}:
            batch = list(map(_fields, batch))
        width = len(batch[0]) if width is None else width
        if set(map(len, batch)) != {width} or not width:
            index = next(i for i, row in enumerate(batch) if not 0 < len(row) == width)
            cause = f"it has {len(batch[index])} values, and the first row {width}"
            raise bad_row(done + index, batch[index], cause if width else "it is empty")
        yield [list(map(operator.itemgetter(index), batch)) for index in range(width)]
        done += len(batch)
    if not done:
        yield []


def _fields(row: Any) -> Sequence[Any]:
    if hasattr(type(row), "__prolog__"):
        return [row]
    if dataclasses.is_dataclass(row):
        return [getattr(row, field.name) for field in dataclasses.fields(row)]
    if getattr(row, "ndim", 0) > 0 or (is_list(row) and not isinstance(row, bytes)):
        return list(row)
    return [row]


def bad_row(index: int, row: Sequence[Any], cause: object) -> InputError:
    """The error that names a row. They count from 1."""
    shown = repr(tuple(row))
    shown = shown if len(shown) < 80 else f"{shown[:75]}..."
    return InputError(f"row {index + 1}, {shown}: {cause}")
