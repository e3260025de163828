"""Private: runs Prolog in worker processes. Knows no puzzle.

docs/contributing.md explains the parts, and why pyswip is never imported in the
caller's process.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pybridge.engine._calls import call, stream, warm_up
from pybridge.engine._process import cancelled_by
from pybridge.engine._protocol import check_limits
from pybridge.engine._terms import String, Term, Var

__all__ = [
    "AsyncProlog",
    "Outcome",
    "Prolog",
    "String",
    "Term",
    "Threads",
    "Var",
    "call",
    "cancelled_by",
    "check_limits",
    "in_threads",
    "shown_answers",
    "solve_each",
    "stream",
    "warm_up",
]

if TYPE_CHECKING:
    from pybridge.engine._asynchronous import AsyncProlog, Threads
    from pybridge.engine._bulk import Outcome, in_threads, solve_each
    from pybridge.engine._prolog import Prolog, shown_answers
else:
    # Loaded on first use: one call of a puzzle needs none of them.
    _HOMES = {
        **dict.fromkeys(["AsyncProlog", "Threads"], "_asynchronous"),
        **dict.fromkeys(["Outcome", "in_threads", "solve_each"], "_bulk"),
        **dict.fromkeys(["Prolog", "shown_answers"], "_prolog"),
    }

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
