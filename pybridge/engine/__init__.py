"""Private: runs Prolog predicates in worker processes. Knows no puzzle.

docs/bridge.md explains why pyswip is never imported in the caller's process.
"""

from pybridge.engine._bulk import Outcome, in_threads, solve_each
from pybridge.engine._calls import call, check_limits, stream
from pybridge.engine._process import WorkerEndedError, cancelled_by
from pybridge.engine._terms import String, Term, Var

__all__ = [
    "Outcome",
    "String",
    "Term",
    "Var",
    "WorkerEndedError",
    "call",
    "cancelled_by",
    "check_limits",
    "in_threads",
    "solve_each",
    "stream",
]
