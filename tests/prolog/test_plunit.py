"""Runs each plunit file in this folder in a swipl of its own."""

from pathlib import Path

import pytest
from support.command import run

from pybridge import prolog_file

SWIPL = ["swipl", "-f", "none", "--on-error=status", "--on-warning=status"]


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*.plt")), ids=lambda file: file.stem
)
def test_plunit(file):
    goal = "current_prolog_flag(argv, [File]), load_files(File, []), run_tests"
    done = run([*SWIPL, "-g", goal, "-t", "halt", "--", file])
    assert done.returncode == 0, done.stdout + done.stderr
    assert "passed" in done.stdout + done.stderr


def test_entry_files_load_together_in_silence():
    files = map(prolog_file, ["nurikabe", "hexiom", "tiles", "nurikabe_assist"])
    done = run([*SWIPL, "-q", "-g", "halt", *files])
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
