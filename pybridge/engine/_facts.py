"""Rows on their way to being facts. prolog/bridge/database.pl is the other half."""

import contextlib
import dataclasses
import itertools
import operator
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from pybridge.core import InputError, PrologError
from pybridge.engine._query import Query
from pybridge.engine._session import Session
from pybridge.engine._terms import Term, Var, from_numpy, is_list
from pybridge.engine._wire import Rows, encode

DATABASE = "bridge/database"
BATCH = 5000

Columns = Sequence[Sequence[Any]]

# With these, a row would be a rule or a directive, or go to another module.
_NOT_FACTS = frozenset([":-", "?-", "=>", "?=>", "==>", "-->", ":", "[|]"])

_keys = itertools.count()


def add_facts(session: Session, name: str, rows: Iterable[Any], replace: bool) -> None:
    """Send the rows in batches, which Prolog keeps aside until the last has come.

    Prolog reads each batch while the next is written. It is free while `rows` is
    asked for more, as that may come from a query.
    """
    if not isinstance(name, str) or name in _NOT_FACTS:
        raise InputError(f"{name!r} cannot be the name of facts")
    key, count, earlier = next(_keys), 0, None
    try:
        for columns, following in itertools.pairwise(
            itertools.chain(_batches(rows), [None])
        ):
            assert columns is not None
            goal = Term("stage_facts", key, Rows(name, columns))
            if following is None:
                indicator = Term("/", name, len(columns) or Var())
                goal = Term("add_facts", *goal.args, indicator, bool(replace))
            with session.process.lock:
                if earlier:
                    earlier.start()
                try:
                    query = _written(session, goal, columns, count)
                finally:
                    if earlier:
                        earlier.step()
                if following is None:
                    query.step()
            earlier, count = query, count + BATCH
    except BaseException:
        with contextlib.suppress(PrologError):
            session.first(DATABASE, Term("drop_facts", key))
        raise


def _written(session: Session, goal: Term, columns: Columns, before: int) -> Query:
    try:
        return Query(session, "first", DATABASE, goal, None)
    except InputError:
        for index, row in enumerate(zip(*columns, strict=True)):
            try:
                encode(row)
            except InputError as error:
                raise _bad_row(before + index, row, error) from None
        raise


def _batches(rows: Any) -> Iterator[Columns]:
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
    return list(map(from_numpy, columns))


def _transposed(rows: Iterator[Any]) -> Iterator[Columns]:
    width, done = None, 0
    while batch := list(itertools.islice(rows, BATCH)):
        if not set(map(type, batch)) <= {tuple, list}:
            batch = list(map(_fields, batch))
        width = len(batch[0]) if width is None else width
        if set(map(len, batch)) != {width} or not width:
            index = next(i for i, row in enumerate(batch) if not 0 < len(row) == width)
            cause = f"it has {len(batch[index])} values, and the first row {width}"
            raise _bad_row(
                done + index, batch[index], cause if width else "it is empty"
            )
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


def _bad_row(index: int, row: Sequence[Any], cause: object) -> InputError:
    """The error that names a row. They count from 1."""
    shown = repr(tuple(row))
    shown = shown if len(shown) < 80 else f"{shown[:75]}..."
    return InputError(f"row {index + 1}, {shown}: {cause}")
