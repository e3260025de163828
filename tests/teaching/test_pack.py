"""The checkout as a SWI-Prolog pack, and the static checks of its Prolog."""

import re
import shutil

from support.command import ROOT, run

import pybridge

SWIPL = ["swipl", "-q", "-f", "none", "--on-error=status", "-t", "halt"]


def test_the_libraries_load_after_pack_install(tmp_path):
    places = ("HOME", "XDG_DATA_HOME", "XDG_DATA_DIRS", "XDG_CONFIG_HOME")
    home = dict.fromkeys(places, str(tmp_path))
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT / "prolog", checkout / "prolog")
    shutil.copy(ROOT / "pack.pl", checkout)
    install = """
        use_module(library(prolog_pack)),
        set_setting(prolog_pack:server, ''),  % No word to the pack server.
        pack_install('.', [interactive(false)])"""
    done = run([*SWIPL, "-g", install], cwd=checkout, **home)
    assert done.returncode == 0, done.stderr
    use = """
        forall(member(Name, [nurikabe, nurikabe_assist, hexiom, tiles]),
               use_module(library(Name))),
        basictest(4)"""
    done = run([*SWIPL, "-g", use], cwd=tmp_path, **home)
    assert (done.stdout, done.stderr) == ("no solution\n", "")


def test_the_pack_has_the_version_of_the_package():
    versions = re.findall(r"version\('(.*)'\)", (ROOT / "pack.pl").read_text())
    assert versions == [pybridge.__version__]


FAULTY = """\
:- module(faulty, [bare/0, odd/0]).
:- use_module(library(pairs)).

%!  odd is erroneous.
odd :- sum_list([], _).

bare :- format("~w~w", [one]).
"""


def test_check_prolog_finds_each_kind_of_fault(tmp_path):
    (tmp_path / "faulty.pl").write_text(FAULTY)
    done = run([ROOT / ".ci" / "check-prolog", "faulty.pl"], cwd=tmp_path)
    assert done.returncode == 1
    for words in (
        "library(pairs) needs a list",
        "Invalid mode",
        "sum_list/2",
        "bare/0 has no %! line",
        "Template requires 2 arguments",
    ):
        assert words in done.stderr
