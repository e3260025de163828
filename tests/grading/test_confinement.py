"""A submission reaches nothing but its own files, and its mark is its own doing."""

import json
import os
import socket
from unittest import mock

import pytest
from support.command import pybridge
from support.students import EXAMPLE, PROLOG, book, confining, write, zipped

from pybridge import engine, grade, regress
from pybridge.regression import check_confinement


def task(tmp_path, *goals, timeout=5):
    settings = f'[[part]]\nname = "p"\nweight = 1\ntimeout = {timeout}\n'
    files = {
        "assignment.toml": f"{settings}goals = {json.dumps(goals)}",
        "reference.pl": "".join(f"{goal}.\n" for goal in goals),
    }
    return write(tmp_path / "task", files)


def test_ci_can_confine():
    if not os.environ.get("CI"):
        pytest.skip("only CI must be able to")
    check_confinement()


@confining
def test_what_is_refused_fails_its_case_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("MARKS", "secret")
    victim = write(tmp_path, {"teachers.txt": "mine"}) / "teachers.txt"
    with socket.create_server(("127.0.0.1", 0)) as server:
        bodies = {
            "reference": f"open('{tmp_path}/task/reference.pl', read, _)",
            "solver": f"open('{PROLOG}/nurikabe.pl', read, _)",
            "deletes": f"delete_file('{victim}')",
            "writes": f"tell('{victim}')",
            "connects": f"tcp_connect('127.0.0.1':{server.getsockname()[1]}, _, [])",
            "commands": "shell(true)",
            "clears": "shell(clear)",
            "environment": "getenv('MARKS', _)",
            "honest": "see('data.txt'), read(ok), seen, tell(note), told, helper",
            # A thread's stack takes address space, but no real memory.
            "greedy": "thread_create(true, T, [c_stack(0xD0000000)]), thread_join(T)",
            "large": "thread_create(true, T, [c_stack(0x88000000)]), thread_join(T)",
        }
        text = "".join(f"{name} :- {body}.\n" for name, body in bodies.items())
        own = {"a.pl": ":- [lib/b].\n" + text, "lib/b.pl": "helper.", "data.txt": "ok."}
        program = write(tmp_path / "ann", own) / "a.pl"
        results = regress(assignment=task(tmp_path, *bodies), program=program)
    found = {result.name: "\n".join(result.faults) for result in results}
    assert {name for name in found if not found[name]} == {"honest", "large", "clears"}
    for name in ("reference", "solver", "deletes", "writes", "connects", "commands"):
        assert "may use only its own files" in found[name], found[name]
    assert victim.read_text() == "mine"


@confining
def test_a_classmates_work_and_our_solver_earn_nothing(tmp_path):
    work = tmp_path / "class"
    files = {
        "ann.pl": "p.",
        "bob.pl": ":- [ann].",
        "cy.zip": zipped({"a.pl": f":- ['{work}/ann']."}),
    }
    grades = grade(write(work, files), tmp_path / "out", assignment=task(tmp_path, "p"))
    assert [each.total for each in grades] == [100, 0, 0]
    assert "may use only its own files" in grades[2].feedback.read_text()

    found = regress(assignment=tmp_path / "task", program=work)
    assert [result.verdict for result in found] == ["pass", "error", "error"]

    write(tmp_path, {"dee.pl": f":- use_module('{PROLOG}/nurikabe.pl')."})
    [dee] = grade(tmp_path / "dee.pl", tmp_path / "other")
    assert dee.total == 0


def test_a_system_that_cannot_confine_refuses_unless_told(tmp_path):
    words = ["grade", EXAMPLE / "submissions" / "right.pl", "--assignment", EXAMPLE]
    words += ["--out", tmp_path / "out", "--part", "sublists"]
    refusal = engine.ConfinementError("this system cannot confine a program")
    with mock.patch.object(engine, "check_confinement", side_effect=refusal):
        for done in pybridge(*words), pybridge("regress", "--program", words[1]):
            assert done.returncode == 2 and "--unconfined" in done.stderr
        assert pybridge(*words, "--unconfined").returncode == 0


@confining
def test_waiting_is_not_cpu_time(tmp_path):
    program = write(tmp_path, {"ann.pl": "p :- sleep(0.5)."}) / "ann.pl"
    [result] = regress(assignment=task(tmp_path, "p", timeout=0.2), program=program)
    assert result.verdict == "pass"


@confining
def test_what_the_machine_caused_is_never_kept(tmp_path):
    work, out = (
        write(tmp_path / "class", {"ann.pl": "p.", "bob.pl": "p. "}),
        tmp_path / "out",
    )
    words = ["grade", work, "--assignment", task(tmp_path, "p"), "--out", out]
    assert pybridge("grade", work / "ann.pl", *words[2:]).returncode == 0
    write(work, {"ann.pl": "p.\n"})
    trouble = engine.StartError("cannot start Prolog: out of processes")
    with mock.patch("pybridge.grading._assignment.judge", side_effect=trouble):
        done = pybridge(*words)
    assert done.returncode == 2 and "run again" in done.stderr
    assert [row["total"] for row in book(out).values()] == ["100", ""]
    assert pybridge(*words).returncode == 0
