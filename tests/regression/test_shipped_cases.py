"""The cases in puzzles/, as `pybridge regress` runs them."""

import pytest

from pybridge.regression import find_cases, run_case, select

CASES = find_cases()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    result = run_case(case)
    assert result.verdict == "pass", "\n".join(result.faults)


def test_required_nurikabe_cases_are_the_assignments_first_seven():
    required = select(CASES, ["required"], ["nurikabe/*"])
    assert [case.name for case in required] == [
        f"nurikabe/basictest{number}" for number in range(1, 8)
    ]
