"""Nurikabe: values, file forms, pictures, and the calls into Prolog.

Cells are (x, y), with x the column, y the row and (1, 1) the top left.
"""

from pybridge.core import publish
from pybridge.nurikabe._booklet import (
    MOST_PUZZLES as MOST_PUZZLES,
    PAPERS as PAPERS,
    Booklet as Booklet,
    booklet,
)
from pybridge.nurikabe._explain import (
    DEAD_ENDS as DEAD_ENDS,
    ENDINGS as ENDINGS,
    BrokenRule,
    Explanation,
    Step,
    broken_rules as broken_rules,
    each_step as each_step,
    explain,
    hint,
    judge_marks as judge_marks,
    numbered as numbered,
)
from pybridge.nurikabe._forms import (
    FORMS as FORMS,
    FORMS_WITHOUT_MARKS as FORMS_WITHOUT_MARKS,
    entries as entries,
    parse,
    read,
    read_all,
    read_solution as read_solution,
    title_line as title_line,
    to_text,
)
from pybridge.nurikabe._page import page_puzzle as page_puzzle
from pybridge.nurikabe._puzzle import (
    Cell as Cell,
    Clue,
    Puzzle,
    Solution,
    svg,
    terminal as terminal,
)
from pybridge.nurikabe._setting import (
    DIFFICULTIES as DIFFICULTIES,
    MOST_COUNTED as MOST_COUNTED,
    SYMMETRIES as SYMMETRIES,
    Draft,
    Edit,
    OpenClue,
    Rating,
    Repair,
    Report,
    check,
    check_draft,
    check_in_time as check_in_time,
    generate,
    repair,
)
from pybridge.nurikabe._solving import (
    arguments as arguments,
    basictest as basictest,
    search as search,
    solutions,
    solve,
    solve_many,
)

# The names imported `as` themselves are only for our other packages.
__all__ = [
    "BrokenRule",
    "Clue",
    "Draft",
    "Edit",
    "Explanation",
    "OpenClue",
    "Puzzle",
    "Rating",
    "Repair",
    "Report",
    "Solution",
    "Step",
    "booklet",
    "check",
    "check_draft",
    "explain",
    "generate",
    "hint",
    "parse",
    "read",
    "read_all",
    "repair",
    "solutions",
    "solve",
    "solve_many",
    "svg",
    "to_text",
]
publish(__name__, map(globals().get, __all__))
