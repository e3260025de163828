"""The plain solvers, handed in as a student would."""

import json
import shutil

import pytest
from support.command import pybridge

from pybridge import prolog_file


def simple(puzzle):
    return prolog_file(puzzle).with_suffix("") / "simple.pl"


@pytest.mark.parametrize("puzzle", ["nurikabe", "hexiom"])
def test_it_passes_the_required_cases_alone_in_a_folder(puzzle, tmp_path):
    program = shutil.copy(simple(puzzle), tmp_path)
    done = pybridge(
        "regress", "--program", program, "--tag=required", "--timeout=60", "--json"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    [report] = json.loads(done.stdout)["programs"]
    assert report["required"]["passed"] == report["required"]["total"] >= 7


@pytest.mark.parametrize("puzzle", ["nurikabe", "hexiom"])
def test_it_stays_short(puzzle):
    lines = simple(puzzle).read_text().splitlines()
    assert len(lines) < 200
    assert max(map(len, lines)) <= 80
