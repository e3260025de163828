"""A student's program is judged as it runs in swipl, and can harm only itself."""

import contextlib
import os
import subprocess
import sys
import time

import pytest
from support.command import environment

from pybridge import Var
from pybridge.engine.isolated import MisbehaviourError, isolated

SOLVE = "solve(_, _, X) :- ( X = [1] ; X = [2] ), write(X), nl.\n"


@pytest.fixture
def program(tmp_path):
    """Gives a worker that has loaded the source, with no syntax error."""
    with contextlib.ExitStack() as workers:

        def load(source):
            path = tmp_path / "student.pl"
            path.write_text(source)
            worker = workers.enter_context(isolated())
            wanted = [("solve", 3), ("solver", 10)]
            defined, errors = worker.load([str(path)], wanted, 60).advance()
            assert defined == [["solve", 3]] * ("solve" in source)
            assert "syntax" not in [kind for kind, *_ in errors]
            return worker

        yield load


def answers(worker):
    run = worker.call("solve", [1, 1, Var()], 60)
    return [(worker.new_output(), bound[2]) for bound in iter(run.advance, None)]


@pytest.mark.parametrize(
    "habits",
    [
        """forall([], _).  compound_name_arguments(_, _, _) :- fail.
        append(_, _, _) :- fail.  member(_, _) :- fail.  memberchk(_, _) :- fail.
        is_list(_) :- fail.  ignore(_) :- fail.  format(_, _, _) :- fail.
        b_setval(_, _) :- fail.  string_length(_, 0).  nb_current(_, _) :- fail.
        apply:maplist(_, _, _) :- fail.  lists:member(_, _) :- fail.""",
        """message_hook(_, _, _).  portray(_) :- write(junk).
        prolog:message(_) --> [junk].  goal_expansion(_, fail).
        term_expansion(_, []).""",
        """:- set_prolog_flag(double_quotes, atom),
           set_prolog_flag(occurs_check, error),
           set_prolog_flag(iso, true), set_prolog_flag(unknown, fail),
           set_prolog_flag(autoload, false), set_prolog_flag(var_prefix, true).
        :- char_conversion(a, b), set_prolog_flag(char_conversion, true).""",
        ":- op(700, xfx, [ask, result]), op(0, xfx, =), op(0, fy, -), op(0, xfy, :).",
        """:- forall(stream_property(S, file_name(_)),
                     ( stream_property(S, output) -> close(S) ; true )).
        :- forall(nb_current(K, _), nb_delete(K)), retractall(message_hook(_, _, _)).
        :- tell(note), write(hidden), told.""",
    ],
    ids=["predicates", "hooks", "flags", "operators", "tidying"],
)
def test_whatever_else_a_program_defines(program, habits):
    student = program(SOLVE + habits + "\n")
    assert answers(student) == [("[1]\n", [1]), ("[2]\n", [2])]


@pytest.mark.parametrize(
    "body",
    [
        "abolish(bridge_server:send/3)",
        "retractall(bridge_server:pipe(_, _, _))",
        "bridge_server:pipe(write, S), write(S, 'last [')",
        "X = f(X), throw(X)",
        "throw(error(_, _))",
        "current_prolog_flag(pid, P), process_kill(P, segv), sleep(60)",
    ],
)
def test_a_program_that_breaks_its_worker(program, body):
    with pytest.raises(MisbehaviourError):
        answers(program(f"solve(_, _, _) :- {body}."))


def test_helper_files_are_found_beside_the_program(program, tmp_path):
    (tmp_path / "early.pl").write_text("one([1]).")
    (tmp_path / "late.pl").write_text("two([2]).")
    student = program(":- [early].\nsolve(_,_,X) :- consult(late), (one(X) ; two(X)).")
    assert [bound for _, bound in answers(student)] == [[1], [2]]


@pytest.mark.parametrize(
    "reading",
    [
        "read(T), T \\== end_of_file",
        "read_line_to_string(user_input, S), S \\== end_of_file, term_string(T, S)",
        "peek_char(C), C \\== end_of_file, get0(A), skip(10), char_code(T, A)",
    ],
)
def test_a_conversation(program, reading):
    student = program(
        f"go :- write('> '), ( {reading} -> print(T), nl, go ; write(bye) )."
    )
    run = student.call("go", [], 60)

    def reply(text):
        run.give(text, 60)
        run.advance()
        return student.new_output(), run.waiting

    assert reply("") == ("> ", True)
    assert reply("a.\n") == ("a\n> ", True)
    assert reply("b." + " " * 1021 + "\nc.\n") == ("b\n> c\n> ", True)
    assert reply(None) == ("bye", False)


def test_the_folder_goes_even_if_python_is_killed(tmp_path):
    source = """
import time
from pybridge.engine.isolated import isolated
with isolated() as worker:
    worker.call("true", [], 60).advance()
    print(worker.folder, flush=True)
    time.sleep(60)
"""
    words = [sys.executable, "-c", source]
    settings = {"env": environment(TMPDIR=str(tmp_path)), "text": True}
    with subprocess.Popen(words, stdout=subprocess.PIPE, **settings) as parent:
        folder = parent.stdout.readline().strip()
        assert os.path.isdir(folder)
        parent.terminate()
    deadline = time.monotonic() + 20
    while os.path.exists(folder) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert not os.path.exists(folder)
