"""The benchmark runs, on the least input."""

import sys

import pytest
from support.command import ROOT, run


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("explain solved.txt", "| all | 1 |"),
        ("hint solved.txt", "| one cell | 1 |"),
        ("set draft.txt", "| repair | 1 |"),
        ("generate 4 --count 1 --symmetry half-turn", "| 4x4 hard | 1 |"),
        ("check --side 2", "| 4x4, 1 ? | several |"),
    ],
)
def test_benchmark(words, shown, tmp_path):
    pytest.importorskip("clingo")
    (tmp_path / "solved.txt").write_text("2 . 2 .\n. . . .\n. . . .\n2 . . 1\n")
    (tmp_path / "draft.txt").write_text("2 . 2 .\n. . . .\n. . . .\n. . . 5\n")
    script = ROOT / "benchmarks" / "assist.py"
    done = run([sys.executable, script, *words.split()], cwd=tmp_path)
    assert done.returncode == 0 and shown in done.stdout, done.stdout + done.stderr
