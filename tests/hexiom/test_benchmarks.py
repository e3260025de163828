"""The benchmarks still run."""

import sys

import pytest
from support.command import ROOT, run


def benchmark(script, *arguments):
    done = run([sys.executable, str(ROOT / "benchmarks" / script), *arguments])
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_race():
    pytest.importorskip("pysat")
    pytest.importorskip("ortools")
    boards = (ROOT / "puzzles" / "hexiom").glob("edge3-locks*.hexiom")
    table = benchmark("hexiom.py", *map(str, boards))
    assert table.count("1 of 1") == 8


def test_generated_boards():
    kinds = "--random", "1", "--sparse", "2", "--boundary", "1"
    table = benchmark("hexiom.py", *kinds, "--timeout", "0.05", "--each", "--peers")
    assert table.count("edge 5") == 2
    assert "(0, 0, 100, 0, 0, 0, 0)" in table


def test_assist():
    pytest.importorskip("pysat")
    assert "\n| 3 | " in benchmark("hexiom_assist.py", "3", "--count", "1")
