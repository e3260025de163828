"""Private: runs Prolog in worker processes. Knows no puzzle.

docs/contributing.md explains the parts, and why pyswip is never imported in the
caller's process.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pybridge.engine._calls import call as call, stream as stream, warm_up as warm_up
from pybridge.engine._errors import (
    ConfinementError as ConfinementError,
    GoalError as GoalError,
    IdleError as IdleError,
    StartError as StartError,
)
from pybridge.engine._process import (
    cancelled_by as cancelled_by,
    check_confinement as check_confinement,
)
from pybridge.engine._query import check_limits as check_limits
from pybridge.engine._terms import (
    Dict as Dict,
    String as String,
    Term as Term,
    Var as Var,
)

if TYPE_CHECKING:
    from pybridge.engine._answers import Answer as Answer
    from pybridge.engine._asynchronous import (
        AsyncProlog as AsyncProlog,
        Threads as Threads,
    )
    from pybridge.engine._bulk import (
        Outcome as Outcome,
        in_threads as in_threads,
        solve_each as solve_each,
    )
    from pybridge.engine._guest import Guest as Guest, Run as Run
    from pybridge.engine._installer import install as install
    from pybridge.engine._json import json_text as json_text
    from pybridge.engine._pool import PrologPool as PrologPool
    from pybridge.engine._prolog import Prolog as Prolog, TopLevel as TopLevel
    from pybridge.engine._proof import Proof as Proof
else:
    # Loaded on first use: one call of a puzzle needs none of them.
    _HOMES = {
        "_answers": ["Answer"],
        "_asynchronous": ["AsyncProlog", "Threads"],
        "_bulk": ["Outcome", "in_threads", "solve_each"],
        "_guest": ["Guest", "Run"],
        "_installer": ["install"],
        "_json": ["json_text"],
        "_pool": ["PrologPool"],
        "_prolog": ["Prolog", "TopLevel"],
        "_proof": ["Proof"],
    }

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
