"""The entry files in plain swipl. pybridge.testing collects the .plt files."""

from support.command import run

from pybridge import prolog_file

SWIPL = ["swipl", "-f", "none", "--on-error=status", "--on-warning=status"]


def test_entry_files_load_together_in_silence():
    files = map(prolog_file, ["nurikabe", "hexiom", "tiles", "nurikabe_assist"])
    done = run([*SWIPL, "-q", "-g", "halt", *files])
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
