"""The cases in puzzles/, as `pybridge regress` runs them."""

import pytest

from pybridge.regression import find_cases, run_case, select

CASES = find_cases()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    result = run_case(case)
    assert result.verdict == "pass", "\n".join(result.faults)


def test_required_nurikabe_cases_are_the_assignments_and_some_that_are_not_square():
    required = select(CASES, ["required"], parts=["nurikabe"])
    names = [case.name.removeprefix("nurikabe/") for case in required]
    assert names[:7] == [f"basictest{number}" for number in range(1, 8)]
    assert names[7:] == ["tall-3x4", "wide-5x3", "wide-6x2"]
