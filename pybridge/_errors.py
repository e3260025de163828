"""Where stored pickles look for the errors."""

from pybridge.core import (
    InputError,
    PrologError,
    PrologNotFoundError,
    PybridgeError,
    TimeLimitError,
)

__all__ = [
    "InputError",
    "PrologError",
    "PrologNotFoundError",
    "PybridgeError",
    "TimeLimitError",
]
