"""Private: grades a class. Apart from the rest, since it needs all three puzzles."""

from pybridge.regression.grading._class import EXTRA_SECONDS, grade, grade_aloud
from pybridge.regression.grading._results import Grade, Results

__all__ = ["EXTRA_SECONDS", "Grade", "Results", "grade", "grade_aloud"]
