"""The bridge in odd places and on incomplete machines."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from support.command import ROOT, pybridge, python, run

import pybridge as package

TEST_2 = "2X2X\n`X`X\nXXXX\n2`X1\n"


@pytest.fixture
def no_prolog(tmp_path):
    """The variables by which no SWI-Prolog is found."""
    if Path(sys.executable).with_name("swipl").exists():
        pytest.skip("there is a swipl beside Python")
    return {"PATH": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}


def copy_checkout(home):
    """With only the Prolog that basictest needs, which is soon compiled."""
    shutil.copytree(ROOT / "pybridge", home / "pybridge")
    unused = (
        "hexiom*",
        "tiles*",
        "proof*",
        "grading",
        "explain",
        "setting",
        "cases.pl",
    )
    shutil.copytree(
        ROOT / "prolog", home / "prolog", ignore=shutil.ignore_patterns(*unused)
    )


def test_import_starts_nothing_and_needs_no_prolog(no_prolog):
    program = """
import subprocess, sys
subprocess.Popen = None
import pybridge
from pybridge import hexiom, nurikabe, tiles
print("pyswip" in sys.modules)
try:
    pybridge.basictest(1)
except pybridge.PrologNotFoundError as error:
    print(error)
"""
    imported, message = python(program, **no_prolog).stdout.splitlines()
    assert imported == "False"
    assert "apt install swi-prolog-nox" in message


@pytest.mark.parametrize(
    "command", ["basictest 1", "regress", "nurikabe solve nurikabe/3/2/2j1"]
)
def test_commands_without_prolog_give_one_message(command, no_prolog):
    done = pybridge(*command.split(), **no_prolog)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.count("\n") == 1
    assert "Install SWI-Prolog" in done.stderr


def test_an_old_prolog_is_named(tmp_path, no_prolog):
    swipl = tmp_path / "swipl"
    swipl.write_text("#!/bin/sh\necho 'PLVERSION=\"70600\";'\n")
    swipl.chmod(0o755)
    assert "too old" in pybridge("basictest", 1, **no_prolog).stderr


def test_c_locale_and_an_awkward_install_path(tmp_path):
    home = tmp_path / "o'brien's café"
    copy_checkout(home)
    done = pybridge("basictest", 2, cwd=home, PYTHONPATH=str(home), LC_ALL="C")
    assert done.stdout == TEST_2, done.stderr
    manual = (ROOT / "docs" / "puzzles-in-python.md").read_text("utf-8")
    [recipe] = re.findall(r"```python\n(from pyswip .*?)```", manual, re.DOTALL)
    done = python(recipe, cwd=home, PYTHONPATH=str(home), LC_ALL="C.UTF-8")
    assert (done.stdout.count("\n"), done.stderr) == (9, "")


def test_the_users_init_file_is_not_loaded(tmp_path):
    (tmp_path / "swi-prolog").mkdir()
    (tmp_path / "swi-prolog" / "init.pl").write_text(":- halt(7).\n")
    assert pybridge("basictest", 2, XDG_CONFIG_HOME=str(tmp_path)).stdout == TEST_2


def test_prolog_file():
    assert package.prolog_file("hexiom") == ROOT / "prolog" / "hexiom.pl"
    with pytest.raises(package.InputError, match="nurikabe, hexiom, tiles"):
        package.prolog_file("sudoku")


def test_the_cache_is_safe_to_lose_or_spoil_and_follows_the_sources(tmp_path):
    copy_checkout(tmp_path)
    cache = tmp_path / "cache"

    def printed(cache=cache):
        settings = {"PYTHONPATH": str(tmp_path), "XDG_CACHE_HOME": str(cache)}
        return pybridge("basictest", 2, cwd=tmp_path, **settings).stdout

    assert printed() == TEST_2
    compiled = list(cache.rglob("*.qlf"))
    assert len(compiled) > 5 and not list((tmp_path / "prolog").rglob("*.qlf"))
    for file in compiled:
        file.write_bytes(file.read_bytes()[:-200])
    assert printed() == TEST_2
    calls = tmp_path / "prolog" / "nurikabe" / "calls.pl"
    calls.write_text(calls.read_text().replace("basictest(Number))", "write(Number))"))
    assert printed() == "2"
    assert printed(cache=calls) == "2"  # A file, so no cache can be made in it.


def test_the_debug_load_is_not_taken_from_the_cache():
    package.basictest(1)
    with package.Prolog(ROOT / "prolog" / "puzzles_debug.pl") as prolog:
        assert prolog.once("current_prolog_flag(puzzles_inline, false)") == {}


@pytest.mark.parametrize("what", ["speed", "start", "pool", "leaks"])
def test_the_benchmark_runs(what):
    done = run([sys.executable, ROOT / "benchmarks/bridge.py", what, "--scale=0.001"])
    assert done.returncode == 0, done.stderr
    assert re.search(r"\d (ms|s|MiB)", done.stdout)
