"""The examples in the README and the manual do what they show."""

import doctest
import re
import shlex

import pytest
from support.command import PYBRIDGE, ROOT, run

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
# Lets a shell find the command whether or not the package is installed.
FUNCTION = f'pybridge() {{ {shlex.join(PYBRIDGE)} "$@"; }}\n'

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    pattern = rf"^```{language}\n(.*?)^```$"
    return re.findall(pattern, page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.fixture
def folder(tmp_path):
    for name in ("prolog", "puzzles"):
        (tmp_path / name).symlink_to(ROOT / name)
    return tmp_path


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if ">>> " in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_python_examples(page, folder, monkeypatch):
    monkeypatch.chdir(folder)
    for block in blocks(page, "prolog"):
        if named := re.match(r"% (\w+\.pl)\n", block):
            (folder / named[1]).write_text(block)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


@pytest.mark.parametrize(
    "example",
    [
        example
        for page in (README, ROOT / "docs" / "command-line.md")
        for block in blocks(page, "console")
        for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]
    ],
    ids=lambda example: example.splitlines()[0],
)
def test_console_examples(example, folder):
    command, *lines = example.splitlines()
    typed = [line.removeprefix("?- ") + "\n" for line in lines if line[:3] == "?- "]
    shown = "\n".join(line for line in lines if line[:3] != "?- ")
    done = run(["sh", "-c", FUNCTION + command], stdin="".join(typed), cwd=folder)
    assert done.stdout.strip() == shown, done.stderr


def test_the_readmes_walk_through(folder):
    [script] = [block for block in blocks(README, "sh") if "./run" not in block]
    done = run(["sh", "-ec", FUNCTION + script], cwd=folder)
    assert done.returncode == 0, done.stderr
    assert (folder / "steps.html").exists() and (folder / "solution.svg").exists()


@each_page
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
