"""Private: the regression suite. Cases, comparison and reports.

`find_cases` lists cases and `run_case` runs one; `plan` runs many on many programs.
"""

from pybridge.regression._cases import find_cases, select
from pybridge.regression._model import EXTRA, REQUIRED, Case, Result
from pybridge.regression._reports import as_json, as_junit, by_program, score
from pybridge.regression._running import Plan, plan, regress, run_case

__all__ = [
    "EXTRA",
    "REQUIRED",
    "Case",
    "Plan",
    "Result",
    "as_json",
    "as_junit",
    "by_program",
    "find_cases",
    "plan",
    "regress",
    "run_case",
    "score",
    "select",
]
