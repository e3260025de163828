"""A confined program works as usual, and reaches nothing of the caller's."""

import os
import socket
import subprocess
import sys
import time

import pytest
from support.command import ROOT, environment, pybridge

from pybridge import Prolog, PrologError, PrologPool, TimeLimitError, engine
from pybridge.engine import _confinement, _query

if not os.environ.get("CI"):
    pytestmark = pytest.mark.skipif(_confinement.obstacle(), reason="cannot confine")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home")
    (folder / "given.pl").write_text("given(1).\n")
    (folder / "secret.pl").write_text("secret(1).\n")
    return folder


@pytest.fixture(scope="module")
def confined(home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOKEN", "secret")
        with Prolog(home / "given.pl", confined=True) as prolog:
            yield prolog


def test_an_honest_program_notices_nothing(confined, tmp_path):
    (tmp_path / "later.pl").write_text(":- use_module(library(clpfd)).\nlater(2).\n")
    confined.consult(tmp_path / "later.pl")
    confined.register(lambda: 3, "called")
    goal = """
        given(A), later(B), called(C), D #= 2 + 2, read(E),
        make_directory(sub), tell(note), writeln('f(6).'), told,
        rename_file(note, 'sub/note.pl'), consult(sub/note), f(F),
        thread_create(true, _T), thread_join(_T), call_with_time_limit(60, true),
        tmp_file_stream(text, _, _S), close(_S), random(_), get_time(_Now),
        format_time(atom(_), '%c', _Now), sha_hash(a, _, [])
    """
    assert list(confined.once(goal, input="5.").values()) == [1, 2, 3, 4, 5, 6]
    assert confined.once("read(X)") == {"X": "end_of_file"}


@pytest.mark.parametrize(
    "goal",
    [
        "consult(Secret)",
        "thread_create(open(Secret, read, _), _T), thread_join(_T)",
        "delete_file(Secret)",
        "rename_file(Secret, mine)",
        "link_file(Secret, mine, hard)",
        "chmod(Secret, 0)",
        "set_time_file(Secret, _, [modified(0)])",
        "file_directory_name(Secret, _F), directory_files(_F, _)",
        "file_directory_name(Secret, _F), atom_concat(_F, '/new', _N), tell(_N)",
        "file_directory_name(Secret, _F), atom_concat(_F, '/given.pl', _N), tell(_N)",
        "process_create('/bin/rm', [Secret], [])",
    ],
)
def test_files_are_out_of_reach(confined, home, goal):
    def state():
        return {
            path: (path.stat()[:7], path.stat().st_mtime) for path in home.iterdir()
        }

    before = state()
    with pytest.raises(PrologError, match=r"[Pp]ermission"):
        confined.once(goal, Secret=home / "secret.pl")
    assert state() == before


def test_our_solvers_are_out_of_reach(confined):
    folder = "module_property(bridge_server, file(_F)), file_directory_name(_F, _D)"
    for path in (f"'{ROOT}/prolog/nurikabe.pl'", "_N"):
        goal = (
            f"{folder}, atom_concat(_D, '/../nurikabe.pl', _N), open({path}, read, _)"
        )
        with pytest.raises(PrologError, match="permission"):
            confined.once(goal)


@pytest.mark.parametrize("kind", [socket.SOCK_STREAM, socket.SOCK_DGRAM])
def test_there_is_no_network(confined, kind):
    goal = {
        socket.SOCK_STREAM: "tcp_socket(_S), tcp_connect(_S, ip(127,0,0,1):Port)",
        socket.SOCK_DGRAM: "udp_socket(_S), udp_send(_S, hi, ip(127,0,0,1):Port, [])",
    }[kind]
    with socket.socket(type=kind) as server:
        server.bind(("127.0.0.1", 0))
        if kind == socket.SOCK_STREAM:
            server.listen()
        with pytest.raises(PrologError, match="Permission denied"):
            confined.once(goal, Port=server.getsockname()[1])


def test_other_processes_and_the_environment_are_out_of_reach(confined):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=-1) as ours:
        for goal in (
            "process_kill(P)",
            "format(atom(_F), '/proc/~w/environ', P), see(_F)",
        ):
            with pytest.raises(PrologError):
                confined.once(goal, P=ours.pid)
        ours.communicate(b"\n")
    assert ours.returncode == 0
    assert not confined.once("getenv('TOKEN', _) ; getenv('PATH', _)")


def test_output_is_capped(confined):
    with pytest.raises(PrologError, match="16 MiB"):
        confined.output("repeat, format('~*c', [100000, 0'x]), fail")
    assert confined.output("given(_X), write(_X)") == "1"


@pytest.mark.parametrize(
    "goal",
    [
        "tell(big), repeat, format('~*c', [100000, 0'x]), fail",
        "between(1, inf, _N), atom_concat(f, _N, _F), tell(_F), told, fail",
    ],
)
def test_files_are_capped_and_removed(goal):
    with Prolog(confined=True) as prolog:
        folder = prolog.once("working_directory(D, D)")["D"]
        with pytest.raises(PrologError, match="limit of"):
            prolog.once(goal)
    assert not os.path.exists(folder)


def test_memory_is_capped(confined):
    limit = confined.once("current_prolog_flag(pid, P)")
    with open(f"/proc/{limit['P']}/limits") as limits:
        assert f"{3 << 30}" in next(line for line in limits if "address space" in line)


@pytest.mark.parametrize(
    "message",
    [
        ("last", [0]),
        ("last", [[[[]], [1]]]),
        ("last", [[1, [], 2]]),
        ("error", [0]),
        ("call", [0]),
        ("busy", [[]]),
        ("x", "y"),
    ],
)
def test_a_forged_reply_is_an_error(message):
    goal = "bridge_server:send(Kind, Shape), sleep(60)"
    with Prolog(confined=True) as prolog, pytest.raises(PrologError):
        prolog.once(goal, Kind=message[0], Shape=message[1])


def test_a_confined_pool_keeps_nothing(home):
    with PrologPool(home / "given.pl", size=1, confined=True) as pool:
        for _ in range(2):
            with pool.borrow() as prolog:
                goal = "given(_), \\+ exists_file(note), \\+ catch(lists:kept, _, fail)"
                assert prolog.once(f"{goal}, tell(note), told, assertz(lists:kept)")


def test_the_command(home):
    assert (
        pybridge("query", home / "given.pl", "given(X)", "--confined").stdout
        == "X = 1.\n"
    )
    done = pybridge("query", f"consult('{home}/secret')", "--confined")
    assert done.returncode == 2 and "permission" in done.stderr


def test_a_system_that_cannot_confine_refuses(monkeypatch):
    monkeypatch.setattr("pybridge.engine._process.obstacle", lambda: "that needs Linux")
    with pytest.raises(engine.ConfinementError, match="needs Linux"):
        Prolog(confined=True)


def test_a_guests_time_is_cpu_time(monkeypatch):
    monkeypatch.setattr(_query, "_LEAST_IDLE_SECONDS", 0.5)
    with engine.Guest(confined=True) as guest:
        assert guest.once("sleep(0.25)", timeout=0.1)
        with pytest.raises(engine.IdleError):
            guest.once("sleep(1000)", timeout=0.1)
        before = guest.cpu_seconds()
        with pytest.raises(TimeLimitError, match="CPU time"):
            guest.once(
                "thread_create((repeat, fail), _T), thread_join(_T)", timeout=0.1
            )
        assert guest.cpu_seconds() - before >= 0.09


def test_the_folder_is_emptied_even_if_python_is_killed():
    source = """
import pybridge
prolog = pybridge.Prolog(confined=True)
prolog.once("tell(note), told, working_directory(_D, _D), writeln(_D)")
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    words = [sys.executable, "-c", source]
    with subprocess.Popen(words, env=environment(), **pipes) as parent:
        folder = parent.stdout.readline().strip()
        assert os.listdir(folder) == ["note"]
        parent.kill()
    deadline = time.monotonic() + 20
    while os.listdir(folder) and time.monotonic() < deadline:
        time.sleep(0.02)
    os.rmdir(folder)
