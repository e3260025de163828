"""The Nurikabe benchmarks run, on tiny inputs."""

import sys

import pytest
from support.command import ROOT, run

CASE = ROOT / "puzzles" / "nurikabe" / "basictest3.nurikabe"


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["published", CASE, "--turned", "--against", ROOT], "8 of 8"),
        (["each", CASE, "--alone"], "| basictest3 | 4x4 | 2 |"),
        (["sparse", "6", "--count", "2", "--alone"], "2 of 2"),
        (["listing", CASE, "--count", "0", "--alone"], "1 of 1"),
        (["agree", "--count", "1", "--against", ROOT], "of 1 boards"),
        (["streaming", "--counts", "3"], "| 3 |"),
        (["scaling", "--kinds", "small", "--sides", "6"], "| small | 6x6 |"),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_benchmark_runs(arguments, shown):
    done = run([sys.executable, ROOT / "benchmarks" / "nurikabe.py", *arguments])
    assert shown in done.stdout, done.stderr
