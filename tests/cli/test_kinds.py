"""The list of puzzles."""

from support.command import python

FOURTH = """
from pybridge.core.entries import Entry

def entries(text, source):
    return [Entry(source, int(text))]

def solutions(puzzle, *, limit, timeout):
    return iter([n for n in range(2, puzzle) if puzzle % n == 0][:limit])

def terminal(board, *, colour):
    return str(board)
"""


def test_a_fourth_puzzle_is_a_package_and_a_line(tmp_path):
    (tmp_path / "factors.py").write_text(FOURTH)
    for name, answer in (("right", "3\n\n2\n"), ("wrong", "2\n")):
        (tmp_path / f"{name}.factors").write_text("6")
        (tmp_path / f"{name}.expected").write_text(answer)
    program = """
import pybridge
from pybridge.kinds import KINDS
pybridge.__path__.append(".")
KINDS.append("factors")
print([result.verdict for result in pybridge.regress(".")])
"""
    done = python(program, cwd=tmp_path)
    assert done.stdout == "['pass', 'fail']\n", done.stderr
