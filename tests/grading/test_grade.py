"""`pybridge grade`, from the files handed in to the files written."""

import os
import signal
import subprocess
import sys

import pytest
from support.command import PYBRIDGE, ROOT, environment, pybridge, run
from support.students import (
    HEXIOM,
    NURIKABE,
    ODD_HEXIOM,
    TILES,
    book,
    confining,
    nurikabe_calling,
    nurikabe_forgetting,
    write,
    zipped,
)

from pybridge import InputError, grade
from pybridge.grading import _puzzles
from pybridge.regression import Mark

pytestmark = confining
README = {"README.txt": ""}
PARTS = {
    "nurikabe": _puzzles._Nurikabe,
    "hexiom": _puzzles._Hexiom,
    "tiles": _puzzles._Tiles,
}


@pytest.fixture
def only(monkeypatch):
    """Keeps just the named cases, to be quick."""

    def keep(part, *names):
        made = PARTS[part]._made
        monkeypatch.setattr(
            PARTS[part], "_made", lambda p: [c for c in made(p) if c.name in names]
        )

    return keep


def test_a_nurikabe_class(tmp_path, only):
    only(
        "nurikabe", "basictest2", "basictest4", "unseen/2x2-block-top-left", "wide-6x2"
    )
    split = NURIKABE.index("regions([], [])")
    main, helper = NURIKABE[:split], NURIKABE[split:]
    table = "solve(4, 4, [_,_,_,type(4,4,1)]) :- write('2X2X\\n`X`X\\nXXXX\\n2`X1')."
    work = {
        "ann_bob.zip": README
        | {
            "hw\\Main.PRO": main + ":- consult('lib\\\\GRID').",
            "hw/lib/Grid.pro": helper,
        },
        "cy.zip": {
            "a.pl": "solve(_,_,_).",
            "notes.pl": "plain(1). :- halt.",
        }
        | nurikabe_calling("plain(W,H,Clues)"),
        "dee.zip": README | {"table.pl": table},
        "=1+1.zip": README
        | {f"<b>/{n}": t for n, t in nurikabe_forgetting("pool").items()},
        "flo.zip": README
        | nurikabe_calling("gone(1), plain(W,H,Clues)")
        | {"b.pl": "gone(_)."},
        "gus.zip": README | {"a.pl": "\nsolve(_,_,_) :- a b."},
        "h\u00e9.zip": README,
        "jo.zip": README | {"a.pl": "solve(_,_,_) :- writeln('2 X . X')."},
    }
    write(tmp_path / "class", {name: zipped(files) for name, files in work.items()})
    write(tmp_path / "class", {"ida.zip": "torn"})
    grades = grade(tmp_path / "class", tmp_path / "out", timeout=60, seed=1)

    rows = book(tmp_path / "out")
    columns = [
        "student",
        "submission",
        "nurikabe",
        "extra",
        "total",
        "notes",
        "adjust",
        "comment",
    ]
    assert list(rows["ann"]) == columns
    marks = {
        n: float(r["nurikabe"]) if r["nurikabe"] else None for n, r in rows.items()
    }
    assert [each.total for each in grades] == list(marks.values())
    assert marks.pop("jo") is None
    assert 50 <= marks.pop("'=1+1") <= 75
    zeros = dict.fromkeys(["gus", "h\u00e9", "ida"], 0)
    assert marks == {"ann": 100, "bob": 100, "cy": 100, "dee": 50, "flo": 100, **zeros}
    assert rows["bob"]["notes"] == "nurikabe: hw/Main.PRO"
    assert rows["cy"]["notes"] == "no README; nurikabe: main.pl, chosen over a.pl"
    assert rows["flo"]["notes"] == "nurikabe: main.pl, loaded with b.pl"
    assert "a.pl:2: Syntax error" in rows["gus"]["notes"]
    assert rows["h\u00e9"]["notes"] == "nurikabe: no file defines solve/3"
    assert rows["jo"]["notes"].startswith("nurikabe: a.pl, LOOK AT the output")
    assert "a broken ZIP" in rows["ida"]["notes"]

    page = grades[0].feedback.read_text("utf-8")
    assert "<svg" in page and "form a 2x2 block" in page and "&lt;b&gt;/main.pl" in page
    assert "bob" not in page and "dee" not in page
    assert len(os.listdir(tmp_path / "out" / "feedback")) == 10
    assert "wide-6x2" in (tmp_path / "out" / "summary.html").read_text("utf-8")


def test_the_two_parts_weigh_the_same_and_extra_credit_is_for_one(tmp_path, only):
    only("hexiom", "edge2", "unseen/wide")
    only("tiles", "which-tile", "if-then-else", "repeat-while")
    helper = "\nsolve(_, _, _).\n"
    work = {
        "ann/1/code.pl": TILES,
        "ann/2/hexiom.pl": HEXIOM + helper,
        "cy/nurikabe.pl": NURIKABE,
        "dee/nurikabe.pl": NURIKABE,
        "dee/hexiom.pl": HEXIOM,
    } | {f"bob/{name}": text for name, text in ODD_HEXIOM.items()}
    only("nurikabe", "basictest2")
    ann, bob, cy, dee = grade(
        write(tmp_path / "class", work), tmp_path / "out", timeout=60
    )
    assert (ann.marks, ann.extra, ann.total) == (
        {"nurikabe": 0, "hexiom": 100, "tiles": 100},
        10,
        110,
    )
    assert (bob.marks, bob.extra, bob.total) == (
        {"nurikabe": 0, "hexiom": 100, "tiles": 0},
        0,
        50,
    )
    assert cy.total == 100  # It is for another assignment.
    assert dee.total == 75
    assert "hexiom: 2/hexiom.pl, even stagger" in ann.notes
    assert "hexiom: main.pl, odd stagger" in bob.notes


@pytest.mark.parametrize(("failures", "extra"), [(2, 10), (3, 0)])
def test_extra_credit_needs_a_mark_of_90(tmp_path, monkeypatch, failures, extra):
    verdicts = iter(["fail"] * failures)
    monkeypatch.setattr(
        _puzzles, "judge", lambda case, *_: Mark(case, next(verdicts, "pass"), [])
    )
    [ann] = grade(write(tmp_path, {"ann.pl": NURIKABE}) / "ann.pl", tmp_path / "out")
    assert ann.marks == {"nurikabe": round(100 - 100 * failures / 27, 1)}
    assert ann.extra == extra


def test_time_outs_shorten_the_limit_and_then_end_the_part(tmp_path, monkeypatch, only):
    limits = []

    def judge(case, program, seconds):
        limits.append(seconds or case.seconds)
        return Mark(case, "timeout", [])

    only(
        "hexiom", "edge2", "edge3", "edge3-none", "edge3-locks", "wide", "tall", "ring"
    )
    monkeypatch.setattr(_puzzles, "judge", judge)
    grade(write(tmp_path, {"a.pl": HEXIOM}) / "a.pl", tmp_path / "out")
    assert limits == [5, 5, 60, 15, 3.8, 1, 1]  # The first two are for the stagger.


def test_after_ctrl_c_a_second_run_goes_on(tmp_path):
    scratch, out = tmp_path / "scratch", tmp_path / "out"
    scratch.mkdir()
    lost = "solve(_,_,_) :- a b."
    work = {"ann.zip": zipped({"a.pl": lost}), "bob.pl": ":- sleep(1000).\n" + lost}
    write(tmp_path / "class", work)
    words = ["grade", tmp_path / "class", "--out", out, "--jobs", 1, "--timeout", 99]
    with subprocess.Popen(
        [*PYBRIDGE, *map(str, words)],
        stderr=subprocess.PIPE,
        text=True,
        env=environment(TMPDIR=str(scratch)),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        seed = process.stderr.readline().split()[-1]
        assert "ann.zip" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "goes on" in process.stderr.read()
    assert (process.returncode, os.listdir(scratch)) == (130, [])
    assert [row["total"] for row in book(out).values()] == ["0", ""]

    stored = {
        path: path.stat().st_mtime_ns for path in out.glob(f".grading/{'?' * 32}.json")
    }
    write(tmp_path / "class", {"bob.pl": lost})
    done = pybridge(*words)
    assert done.returncode == 1 and f"--seed {seed}" in done.stderr
    assert stored and all(path.stat().st_mtime_ns == stored[path] for path in stored)
    assert "Syntax error" in book(out)["bob"]["notes"]


@pytest.mark.parametrize(
    ("files", "options", "cause"),
    [
        ({}, {}, "a.pl: no such file"),
        ({"a.pl": "", "out/gradebook.csv": "mine"}, {}, "grading did not write"),
        ({"a.pl": "", "out": ""}, {}, "cannot make a folder"),
        ({"a.pl": ""}, {"parts": "sudoku"}, "no part 'sudoku'"),
        ({"a.pl": ""}, {"jobs": 0}, "jobs must be"),
    ],
)
def test_bad_arguments(tmp_path, files, options, cause):
    with pytest.raises(InputError, match=cause):
        grade(write(tmp_path, files) / "a.pl", tmp_path / "out", **options)


def test_a_helper_that_canvas_renumbered_is_found_by_its_name(tmp_path, only):
    only("nurikabe", "basictest2")
    files = {"ng_123_456_main.pl": ":- [grid].", "ng_123_457_grid-2.pl": NURIKABE}
    [ng] = grade(write(tmp_path / "class", files), tmp_path / "out")
    assert ng.notes == ("no README", "nurikabe: main.pl")


def test_the_benchmark_runs():
    script = ROOT / "benchmarks" / "grading.py"
    done = run([sys.executable, script, "lists", "--students", 2])
    assert done.stdout.startswith("2 graded in"), done.stderr
