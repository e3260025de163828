"""Private: who handed in what, an assignment's parts, their marks, and the results.

docs/grading.md is its manual. `_class.py` has the steps of a run.
"""

from pybridge.grading._class import EXTRA_SECONDS, Grade, Grading, grade
from pybridge.grading._regress import Plan, regress

__all__ = ["EXTRA_SECONDS", "Grade", "Grading", "Plan", "grade", "regress"]
