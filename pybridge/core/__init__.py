"""Private: what every other package stands on. Knows neither Prolog nor a puzzle.

`svg` and `term_reader` are imported only by those who need them.
"""

from pybridge.core._arguments import as_integer, checked_integer
from pybridge.core._english import counted, listed, one_line, shown
from pybridge.core._entries import (
    GAVE_UP,
    MOST_BROKEN,
    MOST_COUNTED,
    MOST_LINES,
    Entry,
    PuzzleT,
    SolutionT,
    excess_lines,
    gathered,
    not_one,
)
from pybridge.core._errors import (
    InputError,
    PrologError,
    PrologNotFoundError,
    PrologWarning,
    PybridgeError,
    TimeLimitError,
    keeping_solutions,
    os_reason,
)
from pybridge.core._paths import PROLOG, PUZZLES, prolog_file
from pybridge.core._text import clean, read_pieces, read_stream, read_text
from pybridge.core._writing import check_writable, write_whole

__all__ = [
    "GAVE_UP",
    "MOST_BROKEN",
    "MOST_COUNTED",
    "MOST_LINES",
    "PROLOG",
    "PUZZLES",
    "Entry",
    "InputError",
    "PrologError",
    "PrologNotFoundError",
    "PrologWarning",
    "PuzzleT",
    "PybridgeError",
    "SolutionT",
    "TimeLimitError",
    "as_integer",
    "check_writable",
    "checked_integer",
    "clean",
    "counted",
    "excess_lines",
    "gathered",
    "keeping_solutions",
    "listed",
    "not_one",
    "one_line",
    "os_reason",
    "prolog_file",
    "read_pieces",
    "read_stream",
    "read_text",
    "shown",
    "write_whole",
]
