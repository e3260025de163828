"""Nurikabe, Hexiom and sliding tiles in pure Prolog, and any Prolog from Python.

The public interface is `__all__` here and in `nurikabe`, `hexiom` and `tiles`.
Every other module is private. Importing starts nothing: SWI-Prolog is first
needed by the first call into Prolog.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pybridge.core import (
    InputError,
    PrologError,
    PrologNotFoundError,
    PrologWarning,
    PybridgeError,
    TimeLimitError,
    prolog_file,
)

__version__ = "0.1.0"

__all__ = [
    "Answer",
    "AsyncProlog",
    "Dict",
    "InputError",
    "Outcome",
    "Prolog",
    "PrologError",
    "PrologNotFoundError",
    "PrologPool",
    "PrologWarning",
    "Proof",
    "PybridgeError",
    "String",
    "Term",
    "TimeLimitError",
    "Var",
    "basictest",
    "grade",
    "hexiom",
    "install",
    "nurikabe",
    "prolog_file",
    "regress",
    "tiles",
]

if TYPE_CHECKING:
    from pybridge import hexiom, nurikabe, tiles
    from pybridge.engine import (
        Answer,
        AsyncProlog,
        Dict,
        Outcome,
        Prolog,
        PrologPool,
        Proof,
        String,
        Term,
        Var,
        install,
    )
    from pybridge.grading import grade, regress
    from pybridge.notebook import load_ipython_extension as load_ipython_extension
    from pybridge.nurikabe import basictest
else:
    # Loaded on first use, so that a command pays only for its own puzzle.
    _PUZZLES = ("hexiom", "nurikabe", "tiles")
    _HOMES = dict.fromkeys(__all__, "engine") | {
        "basictest": "nurikabe",
        "grade": "grading",
        "Grade": "grading",  # For stored pickles.
        "regress": "grading",
        "load_ipython_extension": "notebook",
    }

    def __getattr__(name: str) -> Any:
        if name in _PUZZLES:
            return import_module(f"pybridge.{name}")
        if name in _HOMES:
            return getattr(import_module(f"pybridge.{_HOMES[name]}"), name)
        raise AttributeError(f"module 'pybridge' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
