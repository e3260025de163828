"""`pybridge tiles` and `move_tiles`: scripts, pipes and a terminal."""

import contextlib
import json
import os
import pty
import re
import select
import signal
import subprocess

import pytest
from support.command import PYBRIDGE, ROOT, environment, pybridge, run

from pybridge.tiles import Game, new_state, turns

ENTRY = ROOT / "prolog" / "tiles.pl"
CASES = sorted((ROOT / "puzzles" / "tiles").glob("*.tiles"))
PROMPTS = {
    "pybridge": [*PYBRIDGE, "tiles"],
    "swipl": ["swipl", "-q", "-f", "none", "-g", "move_tiles", "-t", "halt", ENTRY],
}


@pytest.mark.parametrize("script", CASES, ids=lambda path: path.stem)
def test_swipl_and_python_both_print_the_transcript(script):
    text = script.read_text()
    expected = re.sub(r"(?m)^%.*\n", "", script.with_suffix(".expected").read_text())
    assert Game(seed=7).say(text) + "\n" == expected
    goal = "move_tiles([seed(7)])"
    done = run(["swipl", "-f", "none", "-g", goal, "-t", "halt", ENTRY], stdin=text)
    assert (done.stdout.replace("?? ", "").strip(), done.stderr) == (
        expected.strip(),
        "",
    )


def test_a_pipe_gets_the_transcript():
    text = "Shuffle. Print status. Move 9. Solve."
    done = pybridge("tiles", "--seed", "5", stdin=text)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == Game(seed=5).say(text) + "\n"


def test_a_program_can_converse_through_pipes():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        PROMPTS["pybridge"], env=environment(), bufsize=0, **pipes
    ) as game:
        for said, reply in [
            (b"Move 7.\nWhere\n", b"Moved tiles 7 and 8 right.\n"),
            (b"is 7?\r\n", b"Tile 7 is at 2,3.\n"),
        ]:
            game.stdin.write(said)
            assert select.select([game.stdout], [], [], 60)[0]
            assert game.stdout.readline() == reply
        game.stdin.write(b"Jump. Quit.\n")
        assert game.wait(60) == 2
        assert game.stderr.read().startswith(b"pybridge: <stdin>:4: ")


def test_a_script_in_pieces_plays_as_it_does_whole():
    lines = ["Shuffle 3.\n"] * 6 + ["Undo. Undo. Undo. Undo. Undo. Move 8 % no.\n"]
    lines += ["sideways. Move" + " 7" * 60_000 + "\n", "up. Print\n", "status"]
    pieces = [(line, "piece") for line in lines] + [("", "script")]
    whole, in_pieces = (
        [(turn.text, str(turn.error)) for turn in turns(new_state(seed=1), texts)]
        for texts in ([("".join(lines), "script")], pieces)
    )
    assert in_pieces == whole


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_misread_sentence_is_reported_with_its_line(tmp_path, encoding, line_end):
    lines = ["# Café", "Move 7.", "", "Move 8", "sideways.", "Where\xa0is 7?"]
    (tmp_path / "a.tiles").write_bytes(line_end.join(lines).encode(encoding))
    done = pybridge("tiles", "a.tiles", cwd=tmp_path)
    assert done.returncode == 2
    assert done.stdout == "Moved tiles 7 and 8 right.\nTile 7 is at 2,3.\n"
    assert done.stderr.startswith('pybridge: a.tiles:5: I do not understand "sideways"')
    assert done.stderr.count("\n") == 1


def test_a_sentence_past_a_limit_is_refused_and_the_next_one_runs():
    done = pybridge("tiles", "-", stdin="\nMove" + " 7" * 60_000 + ". Where is 7?")
    assert (done.returncode, done.stdout) == (2, "Tile 7 is at 1,3.\n")
    assert "<stdin>:2: " in done.stderr
    assert "limit of 100,000 characters" in done.stderr


def test_a_missing_script(tmp_path):
    done = pybridge("tiles", "none.tiles", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "pybridge: none.tiles: no such file or directory\n"


def test_json_has_each_sentence_and_the_last_board():
    done = pybridge("tiles", "--board", "123 4_6 758", "--json", stdin="5\njump\n8\n")
    document = json.loads(done.stdout)
    first, second, third = document.pop("results")
    assert done.returncode == 2
    solved = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
    assert document == {"version": 1, "complete": True, "board": solved, "solved": True}
    assert first == {
        "reply": "Moved tile 5 up.",
        "error": None,
        "board": [[1, 2, 3], [4, 5, 6], [7, 0, 8]],
        "solved": False,
    }
    assert second["reply"] is None and second["error"].startswith("<stdin>:2: ")
    assert third["solved"]


def test_a_board_from_a_file_and_a_bad_one(tmp_path):
    (tmp_path / "board.csv").write_text("1,2,3\n4,0,6\n7,5,8\n")
    done = pybridge("tiles", "--board", "board.csv", stdin="Hint.", cwd=tmp_path)
    assert done.stdout == "Hint: move 5 up.\n"
    done = pybridge("tiles", "--board", "113 4_6 758")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "pybridge: --board: tile 1 is on the board more than once\n"


def test_a_time_limit():
    done = pybridge("tiles", "--timeout=0.2", "--json", stdin="Shuffle 1000000. " * 99)
    assert (done.returncode, json.loads(done.stdout)["complete"]) == (3, False)


def test_the_benchmark_runs():
    script = ROOT / "benchmarks" / "tiles.pl"
    done = run(["swipl", "-f", "none", "-g", "benchmark(2)", "-t", "halt", script])
    assert (done.returncode, done.stderr) == (0, "")
    assert "Shuffle 2000." in done.stdout


class Terminal:
    """A program on a pseudo-terminal."""

    def __init__(self, process, keyboard):
        self.process = process
        self._keyboard = keyboard
        self._unread = ""

    def wait_for(self, text):
        """All that appears up to `text`."""
        while text not in self._unread:
            assert select.select([self._keyboard], [], [], 30)[0], self._unread
            self._unread += os.read(self._keyboard, 4096).decode()
        before, _, self._unread = self._unread.partition(text)
        return before

    def type(self, keys, *, until):
        self.settle()
        os.write(self._keyboard, keys.encode())
        return self.wait_for(until)

    def press_ctrl_c(self):
        self.settle()
        self.process.send_signal(signal.SIGINT)
        self.wait_for("Cancelled")
        self.wait_for("?? ")

    def settle(self):
        # A line editor shows its prompt just before it is ready for keys.
        select.select([], [], [], 0.1)


@contextlib.contextmanager
def on_terminal(words, **variables):
    keyboard, screen = pty.openpty()
    variables = environment(**{"TERM": "xterm", "NO_COLOR": "", **variables})
    streams = {"stdin": screen, "stdout": screen, "stderr": screen}
    with subprocess.Popen(words, env=variables, **streams) as process:
        try:
            terminal = Terminal(process, keyboard)
            terminal.wait_for("?? ")
            yield terminal
        finally:
            process.kill()
            os.close(keyboard)
            os.close(screen)


@pytest.mark.parametrize("program", PROMPTS)
def test_the_prompt(program):
    with on_terminal(PROMPTS[program]) as terminal:
        assert "Moved tiles 7 and 8 right." in terminal.type("move 7\n", until="?? ")
        assert "Tile 7 is" in terminal.type("where is 7? where\n", until=".. ")
        assert "Tile 8 is at 3,3." in terminal.type("is 8\n", until="?? ")
        assert '"sideways"' in terminal.type("move sideways\n", until="?? ")
        terminal.type("move the\n", until=".. ")
        terminal.press_ctrl_c()
        terminal.type("shuffle 1000000. " * 9 + "\n", until="\n")
        terminal.press_ctrl_c()
        assert "Tile 7 is at 2,3." in terminal.type("where is 7\n", until="?? ")
        terminal.type("where\n", until=".. ")
        terminal.type("\x04", until="ends too soon")
        assert terminal.process.wait(30) == 0


def test_history_colour_and_quit():
    with on_terminal(PROMPTS["pybridge"]) as terminal:
        picture = terminal.type("print status\n", until="?? ")
        assert re.findall(r"48;5;151m +(\d)", picture) == list("12345678")
        terminal.type("move 8\n", until="?? ")
        assert "Moved tile 8 left." in terminal.type("\x1b[A\n", until="?? ")
        terminal.type("quit\n", until="Goodbye.")
        assert terminal.process.wait(30) == 0


@pytest.mark.parametrize("program", PROMPTS)
def test_a_terminal_shows_each_change_and_the_solved_board(program):
    with on_terminal(PROMPTS[program], NO_COLOR="1") as terminal:
        moved = terminal.type("8\n", until="?? ")
        assert "| 7 |   | 8 |" in moved and "solved" not in moved
        assert "|" not in terminal.type("what tile is at 1,1?\n", until="?? ")
        back = terminal.type("slide 8 to the left\n", until="?? ")
        assert "| 7 | 8 |   |" in back and "The board is solved." in back
        terminal.type("exit\n", until="Goodbye.")
        assert terminal.process.wait(30) == 0
