"""Hexiom: values, file forms, pictures, and the calls into the Prolog solver.

A grid is a sequence of rows. In it, 0 to 6 is a tile, 7 an empty space, and
None a wildcard.
"""

from pybridge.core import publish
from pybridge.hexiom._assist import (
    Fault,
    Hint,
    Report,
    check,
    check_in_time as check_in_time,
    faults as faults,
    generate,
    hint,
    shuffled as shuffled,
)
from pybridge.hexiom._forms import entries as entries, parse, read, read_all
from pybridge.hexiom._geometry import outline as outline
from pybridge.hexiom._puzzle import (
    Puzzle,
    Solution,
    restagger as restagger,
    svg,
    terminal as terminal,
    to_text,
)
from pybridge.hexiom._solving import (
    search as search,
    solutions,
    solve,
    solve_many,
    with_variables as with_variables,
)

# The names imported `as` themselves are only for our other packages.
__all__ = [
    "Fault",
    "Hint",
    "Puzzle",
    "Report",
    "Solution",
    "check",
    "generate",
    "hint",
    "parse",
    "read",
    "read_all",
    "solutions",
    "solve",
    "solve_many",
    "svg",
    "to_text",
]
publish(__name__, map(globals().get, __all__))
