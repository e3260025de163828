"""`pybridge regress` on a folder or collection of the user's."""

import json

import pytest
from support.command import pybridge


def verdicts(done):
    [program] = json.loads(done.stdout)["programs"]
    return {case["name"]: case["verdict"] for case in program["cases"]}


def test_the_table_has_a_verdict_and_a_time_for_each_case(cases):
    done = pybridge("regress", cases)
    rows = [line.split() for line in done.stdout.splitlines()[1:6]]
    assert [row[0] for row in rows] == ["none", "odd", "one", "triangle", "two"]
    assert all(row[2] == "PASS" and float(row[3]) >= 0 for row in rows)
    assert done.stdout.endswith("\n5 passed, 0 failed\n")
    assert (done.returncode, done.stderr) == (0, "")


def test_order_spaces_headings_and_line_ends_do_not_matter(cases):
    text = "test 3 (two solutions)\r\n2X  \r\n`X\r\n\r\n\r\n2`\r\nXX"
    (cases / "two.expected").write_bytes(text.encode("utf-16"))
    (cases / "two.nurikabe").rename(cases / "two.txt")
    assert pybridge("regress", cases / "two.txt").returncode == 0


@pytest.mark.parametrize(
    ("expected", "fault"),
    [
        (
            "2`\nXX\n",
            "extra solution, which is not among the expected:\n    2X\n    `X",
        ),
        ("no solution", "extra solution"),
        ("2`\nXX\n\n2X\n`X\n\n2X\n`X\n", "missing solution:\n    2X\n    `X"),
        ("2`\nXX\n\n2X\n`X\n\n2X\nXX\n", "missing solution, which breaks the rules"),
    ],
)
def test_a_difference_fails_and_is_drawn(cases, expected, fault):
    (cases / "two.expected").write_text(expected)
    done = pybridge("regress", cases / "two.expected")
    assert done.returncode == 1
    assert fault in done.stdout


def test_wrong_hexiom_verdicts_and_transcripts_fail(cases):
    (cases / "odd.expected").write_text("solvable")
    (cases / "triangle.expected").write_text("no solution")
    (cases / "ask.tiles").write_text("Where is 5?")
    (cases / "ask.expected").write_text("Tile 5 is at 1,1.")
    done = pybridge("regress", cases)
    assert "found no solution, but there is one" in done.stdout
    assert "expected no solution, but this one obeys the rules" in done.stdout
    assert "+Tile 5 is at 2,2." in done.stdout
    assert done.stdout.endswith("3 passed, 3 failed\n")


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("two.expected", None, "two.expected: no such file"),
        ("two.nurikabe", None, "two.expected: needs one input file"),
        ("two.expected", "", "two.expected: must hold either boards"),
        ("two.expected", "% c\n2`\nXX\n\n2X\n", "two.expected:5: the board ends"),
        ("two.expected", "% timeout: soon\n", "two.expected:1: timeout must be"),
        ("two.nurikabe", "solve(2,2,[type(3,1,2)]).", "two.nurikabe:1:"),
    ],
)
def test_a_broken_case_is_named_and_the_others_run(cases, file, text, message):
    if text is None:
        (cases / file).unlink()
    else:
        (cases / file).write_text(text)
    done = pybridge("regress", cases, "--name", "two", "--name", "one", "--json")
    assert done.returncode == 2
    assert message in done.stderr
    assert verdicts(done) == {"one": "pass", "two": "error"}


def test_a_broken_case_has_its_message_on_standard_error_alone(cases):
    (cases / "two.expected").unlink()
    done = pybridge("regress", cases, "--name", "two")
    assert done.stdout.splitlines()[1].split()[2] == "ERROR"
    assert "no such file" not in done.stdout
    assert done.stderr.count("no such file") == 1


def test_a_case_with_extensions_in_capitals_is_not_passed_over(cases):
    (cases / "odd.hexiom").rename(cases / "odd.HEXIOM")
    (cases / "odd.expected").unlink()
    (cases / "odd.EXPECTED").write_text("solvable")
    for path in (cases, cases / "odd.HEXIOM", cases / "odd.EXPECTED"):
        assert verdicts(pybridge("regress", path, "--json"))["odd"] == "fail"


def test_no_cases_is_an_error(tmp_path):
    done = pybridge("regress", tmp_path)
    assert done.returncode == 2
    assert "no cases found" in done.stderr


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--tag extra", ["one"]),
        ("--tag tiny --tag hexiom", ["odd", "one", "triangle"]),
        ("--tag required --name *one --jobs 2", ["none"]),
        ("--tag required --part nurikabe", ["none", "two"]),
    ],
)
def test_selection(cases, options, names):
    done = pybridge("regress", cases, "--json", *options.split())
    assert list(verdicts(done)) == names


@pytest.mark.parametrize("option", ["--tag", "--name"])
def test_a_mistyped_selection_is_an_error(cases, option):
    done = pybridge("regress", cases, option, "nosuch")
    assert done.returncode == 2
    assert "nosuch" in done.stderr


def test_a_collection_is_checked_against_its_answers(tmp_path):
    problem = "2 2\n1 -\n- -"
    data = {
        "right": {"problem": problem, "solution": "2 2\n- x\nx x"},
        "wrong": {"problem": problem, "solution": "2 2\n- x\nx -"},
        "short": {"problem": "3 2\n1 -\n- -", "solution": "2 2\n- x\nx x"},
    }
    file = tmp_path / "book.json"
    file.write_text(json.dumps({"data": data}))
    done = pybridge("regress", file, "--json")
    assert list(verdicts(done).values()) == ["pass", "fail", "error"]
    assert done.returncode == 2
