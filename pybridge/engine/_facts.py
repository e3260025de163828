"""Rows on their way to being facts. prolog/bridge/database.pl is the other half."""

import contextlib
import itertools
from collections.abc import Iterable
from typing import Any

from pybridge.core import InputError, PrologError
from pybridge.engine._data import BATCH, Columns, bad_row, batches
from pybridge.engine._query import Query
from pybridge.engine._session import Session
from pybridge.engine._terms import Term, Var
from pybridge.engine._wire import Rows, encode

DATABASE = "bridge/database"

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
            itertools.chain(batches(rows), [None])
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
                raise bad_row(before + index, row, error) from None
        raise
