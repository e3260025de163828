"""What release 0.1.0 wrote, in the folder of that name, still opens. Never redo it."""

import pickle
import re
from pathlib import Path

from support.command import python

import pybridge
from pybridge import hexiom, nurikabe

STORED = Path(__file__).with_name("0.1.0")
PUZZLE = nurikabe.Puzzle(3, 2, [(1, 1, 2), (3, 2, 1)])
SOLUTION = nurikabe.Solution(PUZZLE, [(2, 1), (3, 1), (2, 2)])


def test_pickles():
    kept = pickle.loads((STORED / "values.pickle").read_bytes())
    assert (kept["puzzle"], kept["puzzle"].name) == (PUZZLE, "small")
    assert kept["solutions"] == list(kept["outcome"].solutions) == [SOLUTION]
    assert kept["layout"] == hexiom.Solution(kept["level"], [[1, 2, 1]])
    assert (kept["report"].verdict, kept["report"].ok) == ("unique", False)
    assert kept["report"].broken_rules[0].rule == "wrong_size"
    assert "<html" in kept["explanation"].html()
    assert kept["game"].board == kept["board"] == ((1, 2, 3), (0, 4, 6), (7, 5, 8))
    kept["game"].say("Undo. Shuffle 5.")
    assert kept["game"].board == ((1, 0, 2), (4, 5, 3), (7, 8, 6))

    assert all(isinstance(error, pybridge.PybridgeError) for error in kept["errors"])
    misread, _, late, *_ = kept["errors"]
    assert str(misread) == "line 1: the clue at 3,1 is outside the 2x2 board"
    assert (str(late), late.solutions) == ("late", [SOLUTION])


def test_pickled_grades_open_before_anything_is_imported():
    program = "import pickle; print(pickle.load(open('grades.pickle', 'rb')))"
    said = python(program, cwd=STORED).stdout
    assert "Grade(student='ann', submission='ann.pl', marks={'nurikabe': 0.0}" in said


def test_json_and_seeds():
    assert nurikabe.read(STORED / "results.json") == PUZZLE
    seeded = nurikabe.generate(5, 5, difficulty="easy", seed=1)
    assert seeded == nurikabe.read(STORED / "seed1.txt")


def test_regression_cases():
    assert [result.verdict for result in pybridge.regress(STORED)] == ["pass"] * 3


def test_new_pickles_name_nothing_private():
    kept = pickle.loads((STORED / "values.pickle").read_bytes())
    del kept["outcome"], kept["errors"][3:]  # The engine has tests of its own.
    data = pickle.dumps([kept, hexiom.check(kept["level"]), nurikabe.repair(PUZZLE)])
    assert re.findall(rb"pybridge[\w.]*\._\w+", data) == []
    game = pickle.loads(data)[0]["game"]
    assert game.say("Undo. Shuffle 5.") == kept["game"].say("Undo. Shuffle 5.")
    assert game.board == kept["game"].board


def test_classes_are_found_in_modules_that_are_gone():
    program = """
import pickle
old = "nurikabe._drafting.Repair hexiom._checking.Fault hexiom._puzzle.RowError"
for module, name in (place.rsplit(".", 1) for place in old.split()):
    print(pickle.loads(f"cpybridge.{module}\\n{name}\\n.".encode()).__module__)
"""
    assert python(program).stdout == "pybridge.nurikabe\npybridge.hexiom\npybridge\n"
