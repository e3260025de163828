"""The four commands, and the values that Python gives for them."""

import json
import os
import pickle
import pty
import re
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest
from support.command import PYBRIDGE, environment, pybridge

from pybridge import InputError, TimeLimitError, nurikabe

# The assignment's examples 2, 3 and 4.
UNIQUE = "solve(4,4,[type(1,1,2),type(3,1,2),type(1,4,2),type(4,4,1)])"
TWOFOLD = "solve(4,4,[type(1,1,2),type(3,1,2),type(4,4,5)])"
HOPELESS = "solve(4,4,[type(1,1,2),type(1,4,2),type(4,1,2),type(4,4,4)])"
SOLVED = "2X2X\n`X`X\nXXXX\n2`X1\n"
BROKEN = "2X2X\nXX`X\nXXXX\n2`X1\n"
MISMARKED = "2 X 2 +\n. . . .\n. . . .\n2 . . 1\n"
# Ten thousand ambiguous cells.
ENDLESS = "solve(100,100,[type(1,1,?),type(100,100,?)])"


def run(*words, stdin=""):
    done = pybridge("nurikabe", *words, stdin=stdin)
    assert "Traceback" not in done.stderr
    return done


def test_check_unique():
    done = run("check", UNIQUE)
    assert done.returncode == 0
    assert done.stdout.startswith("The puzzle has exactly one solution.\nIt is easy")


def test_check_several(tmp_path):
    done = run("check", TWOFOLD, "--svg", tmp_path / "two.svg")
    assert done.returncode == 1
    assert "The two shown differ at 4,3 and 1,4." in done.stdout
    assert "2X2`\n`XXX\nXX`X\n```5" in done.stdout
    assert "2X2`\n`XXX\nXX``\nX``5" in done.stdout
    assert done.stdout.endswith("2 X 2 +\n+ X X X\nX X + .\n. + + 5\n")
    assert len(ElementTree.parse(tmp_path / "two.svg").findall(".//{*}svg")) == 3


def test_check_json_of_a_batch():
    done = run("check", UNIQUE, HOPELESS, "-", "missing", "--json", stdin=BROKEN)
    unique, hopeless, broken, missing = json.loads(done.stdout)["results"]
    assert done.returncode == 2
    assert (unique["verdict"], unique["difficulty"]) == ("unique", "easy")
    assert unique["solutions"][0]["rows"] == SOLVED.split()
    assert (hopeless["verdict"], hopeless["common"]) == ("none", None)
    assert (broken["completable"], broken["wrong"]) == (False, [[1, 2]])
    assert [(rule["rule"], rule["cells"]) for rule in broken["broken_rules"]] == [
        ("pool", [[1, 2], [2, 2], [1, 3], [2, 3]]),
        ("wrong_size", [[1, 1]]),
    ]
    assert (missing["puzzle"], missing["complete"]) == (None, False)
    assert list(missing) == list(unique)
    assert list(unique)[3:7] == ["puzzle", "verdict", "difficulty", "rating"]
    assert list(broken["broken_rules"][0]) == ["rule", "text", "cells"]


@pytest.mark.parametrize(
    ("command", "board", "status", "words"),
    [
        ("check", SOLVED, 0, "The board is finished and breaks no rule."),
        ("check", BROKEN, 1, "form a 2x2 block"),
        ("check", MISMARKED, 1, "the one at 4,1 is wrong"),
        ("hint", SOLVED, 0, "The puzzle is solved.\n"),
        ("hint", MISMARKED, 1, "the one at 4,1 is wrong. 4,1 is a wall: it borders"),
        ("hint", HOPELESS, 1, "no solution"),
        ("hint", TWOFOLD, 0, "2,1 is a wall: it touches both the 2 at 1,1 and the 2"),
        ("explain", HOPELESS, 1, "\nThere is no solution: "),
        ("explain", TWOFOLD, 0, "several solutions, which differ at 4,3 and 1,4.\n"),
    ],
)
def test_boards(command, board, status, words):
    done = run(command, "-", stdin=board)
    assert (done.returncode, done.stderr) == (status, "")
    assert words in done.stdout


def test_explain_json_and_html(tmp_path):
    done = run("explain", UNIQUE, "--json", "--html", tmp_path / "steps.html")
    document = json.loads(done.stdout)
    assert document["steps"][0] == {
        "rule": "complete_island",
        "text": "4,3 and 3,4 are walls: they border the 1 at 4,4, which is complete.",
        "walls": [[4, 3], [3, 4]],
        "rooms": [],
        "evidence": [[4, 4]],
        "trial": [],
    }
    assert (document["complete"], document["end"]["rule"]) == (True, "solved")
    page = nurikabe.explain(nurikabe.parse(UNIQUE)).html()
    assert (tmp_path / "steps.html").read_text(encoding="utf-8") == page


def test_generated_puzzles_are_read_back():
    made = run("generate", "6x5", "--count", "2", "--difficulty", "hard")
    seed = int(made.stderr.split("--seed ")[1])
    second = nurikabe.generate(6, 5, difficulty="hard", seed=seed + 1)
    assert made.stdout.endswith(f"\n\n% 6x5 hard, seed {seed + 1}\n{second}\n")
    checked = run("check", "-", stdin=made.stdout)
    assert (checked.returncode, checked.stdout.count("It is hard")) == (0, 2)


@pytest.mark.parametrize(
    ("size", "cause"), [("ten", "such as 10x10"), ("100x100", "at most 900 cells")]
)
def test_generate_refuses(size, cause):
    done = run("generate", size)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@pytest.mark.parametrize("command", ["check", "explain", "hint"])
def test_time_limit_is_marked(command):
    done = run(command, ENDLESS, "--timeout", "0.2", "--json")
    assert (done.returncode, json.loads(done.stdout)["complete"]) == (3, False)
    assert "time limit" in done.stderr


@pytest.mark.parametrize("name", ["check", "check_draft", "repair", "hint", "explain"])
def test_python_calls(name):
    call = getattr(nurikabe, name)
    result = call(nurikabe.parse(TWOFOLD))
    assert {pickle.loads(pickle.dumps(result))} == {result}
    with pytest.raises(InputError, match="expected a Puzzle"):
        call(TWOFOLD)
    with pytest.raises(TimeLimitError):
        call(nurikabe.parse(ENDLESS), timeout=0.01)


def test_a_solution_can_be_checked():
    [solution] = nurikabe.solve(nurikabe.parse(UNIQUE))
    report = nurikabe.check(solution)
    assert report.ok and report.completable and report.solutions == (solution,)


def test_a_draft_with_millions_of_solutions():
    report = nurikabe.check(
        nurikabe.Puzzle(8, 8, [(1, 1, None), (8, 8, None)]), quick=True
    )
    assert (report.verdict, len(report.ambiguous)) == ("several", 62)


def test_a_step_that_needed_search_says_so():
    puzzle = nurikabe.Puzzle(5, 4, [(5, 3, 8), (2, 4, 4)])
    searched = [s for s in nurikabe.explain(puzzle).steps if s.rule == "search"]
    assert searched and all("search" in step.text for step in searched)


def test_a_probe_never_counts_its_own_walls_as_space():
    clues = [(2, 1, 4), (8, 1, 1), (3, 3, 2), (6, 3, 2), (3, 6, 6), (8, 6, 5)]
    clues += [(2, 7, 3), (5, 9, 9), (7, 9, 2)]
    counted = 0
    for step in nurikabe.explain(nurikabe.Puzzle(9, 9, clues)).steps:
        walls = set()
        for consequence in step.trial:
            if consequence.rule == "bottleneck":
                assert not consequence.evidence & walls, step.text
                counted += 1
            walls |= consequence.walls
    assert counted


def named(text):
    return {(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", text)}


def test_the_two_solutions_shown_differ_where_check_says():
    report = nurikabe.check(nurikabe.Puzzle(3, 3, [(1, 1, None)]))
    one, other = report.solutions
    assert one.walls ^ other.walls < report.ambiguous
    assert named(str(report).split("differ at")[1].split(".")[0]) == (
        one.walls ^ other.walls
    )


def test_check_says_that_common_cells_leave_the_marks_out():
    proviso = "of the clues alone, without the marks"
    assert proviso in run("check", "-", stdin="2.2.\n....\n...X\n...5\n").stdout
    assert proviso not in run("check", TWOFOLD).stdout


def test_a_hint_is_applied_drawn_and_given_as_json(tmp_path):
    done = run("hint", UNIQUE, "--apply", "--svg", tmp_path / "hint.svg")
    assert done.stdout == "2 . 2 .\n. . . .\n. . . X\n2 . X 1\n"
    assert "4,3 and 3,4 are walls" in done.stderr
    assert (
        ElementTree.parse(tmp_path / "hint.svg").find(".//*[@class='highlight']").attrib
    )
    document = json.loads(run("hint", UNIQUE, "--cell", "1,2", "--json").stdout)
    assert [step["walls"] for step in document["before"]] == [[[2, 1]]]
    assert document["step"]["rooms"] == document["applied"]["rooms"] == [[1, 2]]
    done = run("hint", UNIQUE, "--cell", "5,1")
    assert done.returncode == 2 and "5,1 is outside" in done.stderr


def test_a_terminal_gets_numbered_boards_and_whole_words():
    reader, writer = pty.openpty()
    words = [*PYBRIDGE, "nurikabe", "hint", "solve(11,1,[type(1,1,1),type(11,1,9)])"]
    variables = environment(COLUMNS="30", NO_COLOR="1")
    subprocess.run(words, stdout=writer, env=variables, check=True, timeout=120)
    lines = os.read(reader, 4096).decode().splitlines()
    os.close(reader)
    os.close(writer)
    assert lines[:2] == [
        "2,1 is a wall: it borders the",
        "1 at 1,1, which is complete.",
    ]
    assert lines[3:5] == [" " * 21 + " 1 1", "    1 2 3 4 5 6 7 8 9 0 1"]
    assert lines[6].startswith("1 │ 1▒▒ .")


def test_a_long_list_of_cells_has_brackets():
    step = nurikabe.hint(nurikabe.Puzzle(3, 2, [(2, 1, 1)]))
    assert step.text.startswith("(1,1), (3,1) and (2,2) are walls")


def test_generate_takes_ranges_and_gives_json():
    words = "5x5 --seed 4 --symmetry half-turn --clues 3-6 --rating 20-39 --json"
    [result] = json.loads(run("generate", *words.split()).stdout)["results"]
    asked = {"symmetry": "half-turn", "clues": (3, 6), "rating": (20, 39)}
    puzzle = nurikabe.generate(5, 5, seed=4, **asked)
    assert result["puzzle"]["clues"] == [clue._asdict() for clue in puzzle.clues]
