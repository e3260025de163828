"""`pybridge install`, from a channel made here, and which swipl the bridge takes."""

import contextlib
import functools
import hashlib
import http.server
import io
import json
import shutil
import signal
import subprocess
import sys
import tarfile
import threading

import pytest
from support.command import PYBRIDGE, ROOT, environment, pybridge, run

from pybridge import PrologNotFoundError, install
from pybridge.engine._installation import installation

REAL = installation()["swipl"]
WORKS = f'exec "{REAL}" "$@"'
OLD = "echo 'PLVERSION=\"80402\";'"
BUILT_IN = "/where/the/package/was/built"
ARCHIVE = "swi-prolog-9.2.9-0.tar.bz2"


def program(path, line):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{line}\n")
    path.chmod(0o755)
    return path


def make_channel(folder, line=WORKS, version="9.2.9"):
    """Like the real one, its swipl works only in the folder written into it."""
    index = {"name": "swi-prolog", "version": version, "build": "0", "build_number": 0}
    index |= {"subdir": "noarch", "depends": []}
    path = {"_path": "bin/swipl", "path_type": "hardlink", "file_mode": "text"}
    path["prefix_placeholder"] = BUILT_IN
    files = {
        "info/index.json": json.dumps(index),
        "info/paths.json": json.dumps({"paths_version": 1, "paths": [path]}),
        "bin/swipl": f'#!/bin/sh\n[ -x "{BUILT_IN}/bin/swipl" ] && {line}\n',
    }
    archive = folder / "noarch" / ARCHIVE
    archive.parent.mkdir(parents=True, exist_ok=True)
    with tarfile.open(archive, "w:bz2") as tar:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            member.size, member.mode = len(text.encode()), 0o755
            tar.addfile(member, io.BytesIO(text.encode()))
    index["sha256"] = hashlib.sha256(archive.read_bytes()).hexdigest()
    listing = {"info": {"subdir": "noarch"}, "packages": {ARCHIVE: index}}
    (archive.parent / "repodata.json").write_text(json.dumps(listing))
    return str(folder)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Where swipl will be, for a user who has none."""
    data = tmp_path / "Zoë's data"
    monkeypatch.setenv("XDG_DATA_HOME", str(data))
    monkeypatch.setenv("PATH", f"{tmp_path}/first:{tmp_path}/second")
    python = program(tmp_path / "env" / "python", f'exec "{sys.executable}" "$@"')
    monkeypatch.setattr(sys, "executable", str(python))
    return data / "pybridge" / "swi-prolog" / "bin" / "swipl"


@pytest.fixture
def channel(tmp_path):
    return make_channel(tmp_path / "channel")


@pytest.fixture
def slow(channel):
    """A server of the channel that holds the package back until `go` is set."""

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            if self.path.endswith(ARCHIVE):
                server.downloads += 1
                server.asked.set()
                server.go.wait()
            with contextlib.suppress(ConnectionError):
                super().do_GET()

    handler = functools.partial(Handler, directory=channel)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.downloads = 0
        server.asked, server.go = threading.Event(), threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server
        server.go.set()
        server.shutdown()


def installing(server):
    address = "http://{}:{}/".format(*server.server_address)
    return subprocess.Popen(
        [*PYBRIDGE, "install", "--channel", address],
        env=environment(no_proxy="127.0.0.1", NO_PROXY="127.0.0.1"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )


def stored(installed):
    return {path.name for path in installed.parents[2].iterdir()} - {"install.lock"}


def test_nothing_is_installed_until_asked_and_then_the_bridge_uses_it(
    installed, channel, tmp_path
):
    done = pybridge("query", "true")
    assert "`pybridge install`" in done.stderr and not installed.parents[3].exists()
    done = pybridge("install", "--channel", channel)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{installed}\n", "")
    assert stored(installed) == {"swi-prolog"}
    assert pybridge("query", "X is 6*7").stdout.startswith("X = 42")
    assert install(channel=str(tmp_path / "not needed again")) == installed


def test_a_broken_install_is_replaced_even_beside_another_swipl(
    installed, channel, tmp_path
):
    program(tmp_path / "first" / "swipl", WORKS)
    program(installed, "exit 1")
    seen = []
    install(channel=channel, progress=lambda *counts: seen.append(counts))
    assert seen == [(0, 1), (1, 1)]
    assert installation(installed)["swipl"] == str(installed)
    assert stored(installed) == {"swi-prolog"}


@pytest.mark.parametrize("fault", ["no channel", "too old", "spoiled", "cannot run"])
def test_a_failed_install_gives_one_message_and_no_prolog(installed, tmp_path, fault):
    channel = tmp_path / "channel"
    if fault != "no channel":
        line = "exit 1" if fault == "cannot run" else WORKS
        make_channel(channel, line, "8.4.2" if fault == "too old" else "9.2.9")
    if fault == "spoiled":
        archive = channel / "noarch" / ARCHIVE
        archive.write_bytes(archive.read_bytes()[:100])
    done = pybridge("install", "--channel", channel)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "internal error" not in done.stderr
    assert stored(installed) <= {"swi-prolog"}
    with pytest.raises(PrologNotFoundError):
        installation()


def test_the_missing_extra_and_an_unusable_folder_are_named(installed, monkeypatch):
    monkeypatch.setitem(sys.modules, "rattler", None)
    assert "prolog-puzzles[install]" in pybridge("install").stderr
    monkeypatch.setenv("XDG_DATA_HOME", __file__)
    assert "not a directory" in pybridge("install").stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_install_is_not_taken_for_a_whole_one(
    installed, channel, slow, stop
):
    first = installing(slow)
    assert slow.asked.wait(100)
    first.send_signal(stop)
    first.communicate()
    if stop == signal.SIGINT:
        assert (first.returncode, stored(installed)) == (130, set())
    with pytest.raises(PrologNotFoundError, match="there is no swipl"):
        installation()
    assert install(channel=channel) == installed
    assert stored(installed) == {"swi-prolog"}


def test_installs_at_the_same_time_download_once(installed, slow):
    all_three = [installing(slow) for _ in range(3)]
    assert slow.asked.wait(100)
    slow.go.set()
    assert [each.communicate() for each in all_three] == [(f"{installed}\n", "")] * 3
    assert slow.downloads == 1


def test_the_order_of_the_search(installed, tmp_path):
    order = [tmp_path / name / "swipl" for name in ("env", "first", "second")]
    order.append(installed)
    for swipl in order:
        program(swipl, WORKS)
    for swipl in order:
        assert installation()["swipl"] == str(swipl)
        program(swipl, OLD)
    with pytest.raises(
        PrologNotFoundError, match=r"8\.4\.2, which is too old"
    ) as error:
        installation()
    assert all(str(swipl) in str(error.value) for swipl in order)


def test_path_decides_where_it_has_pythons_folder(installed, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "second" / "python"))
    program(tmp_path / "second" / "swipl", WORKS)
    first = program(tmp_path / "first" / "swipl", WORKS)
    assert installation()["swipl"] == str(first)


def test_a_chosen_swipl_is_never_passed_over(installed, tmp_path):
    program(tmp_path / "first" / "swipl", WORKS)
    other = program(tmp_path / "second" / "swipl-10", WORKS)
    assert installation("swipl-10") == installation(other)
    assert installation(other)["swipl"] == str(other)
    for chosen, cause in [
        (program(tmp_path / "old", OLD), "too old"),
        (program(tmp_path / "fails", "exit 1"), "does not run"),
        (program(tmp_path / "other", "echo hello"), "is not SWI-Prolog"),
        (tmp_path, "there is no program"),
        ("swipl-11", "there is no program 'swipl-11'"),
        ("", "there is no program"),
    ]:
        with pytest.raises(PrologNotFoundError, match=cause):
            installation(chosen)


def test_a_home_set_for_another_prolog_does_not_stop_the_installed_one(
    installed, monkeypatch
):
    program(installed, f'[ -z "$SWI_HOME_DIR" ] && {WORKS}')
    monkeypatch.setenv("SWI_HOME_DIR", "/of/an/old/one")
    assert installation()["swipl"] == str(installed)


def test_run_checks_python_before_it_installs_anything(tmp_path):
    for name in ("run", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    tools = tmp_path / "tools"
    program(tools / "python3", "exit 1")
    for name in ("apt-get", "sudo"):
        program(tools / name, f': >"{tmp_path}/installed"')
    for name in ("cat", "cksum", "dirname", "env", "id"):
        (tools / name).symlink_to(shutil.which(name))
    done = run([tmp_path / "run", "basictest"], PATH=str(tools))
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "run: Python 3.10 or later is needed, as python3\n"
    assert not (tmp_path / "installed").exists()
