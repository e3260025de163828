"""The server of `pybridge play` and its guards, without a browser."""

import asyncio
import json
import signal
import threading
import time
from http.client import HTTPConnection

import aiohttp
import pytest
from support.command import ROOT, pybridge

from pybridge import InputError, nurikabe, play
from pybridge.play import _nurikabe, _server

TINY = {"name": "", "width": 3, "height": 2, "clues": [[1, 1, "2"], [3, 2, "1"]]}
TINY["marks"] = "......"


def ask(server, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    data = json.dumps(body) if isinstance(body, dict) else body
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request("GET" if body is None else "POST", path, data, headers)
    response = connection.getresponse()
    answer = response.read()
    connection.close()
    is_json = "json" in response.headers["Content-Type"]
    return response.status, json.loads(answer) if is_json else answer


def test_it_listens_on_loopback_and_names_a_port_in_use(server):
    assert server.address == f"http://127.0.0.1:{server.port}/"
    done = pybridge("play", "--no-browser", "--port", server.port)
    assert (done.returncode, done.stdout) == (2, "")
    assert "already in use" in done.stderr


def test_a_source_that_cannot_be_read_starts_no_server():
    done = pybridge("play", "solve(2,2,[type(3,3,1)])", "--no-browser", "--port=0")
    assert (done.returncode, done.stdout) == (2, "")
    assert "outside" in done.stderr


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:PORT", "Origin": "http://localhost:PORT"}, 200),
        # Behind a forwarded port.
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]", "Origin": "http://[::1]"}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:PORT"}, 403),
        ({"Host": "localhost:9000.puzzles.example"}, 403),
        ({"Host": "puzzles.example:PORT"}, 403),
        ({"Host": "127.0.0.1.example:PORT"}, 403),
        ({"Origin": "http://puzzles.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_page_may_ask(server, headers, status):
    headers = {k: v.replace("PORT", str(server.port)) for k, v in headers.items()}
    assert ask(server, "/", **headers)[0] == status
    assert ask(server, "/api/open", b"1 .", **headers)[0] == status


def test_a_request_cannot_name_a_file(server, tmp_path):
    for path in ("/play/_server.py", "/play/page/../_server.py", "/play/page/"):
        assert ask(server, path)[0] == 404
    (file := tmp_path / "puzzle.txt").write_text("1 .")
    assert ask(server, f"/api/open?name={file}", str(file).encode())[0] == 400


def test_text_is_never_run(server, tmp_path):
    goal = f"tell('{tmp_path}/ran'), told"
    ask(server, "/api/open", f":- {goal}.\nsolve(1,1,[]), {goal}.".encode())
    said = {"state": None, "said": f'"), {goal}, ("'}
    assert ask(server, "/api/tiles/say", said)[0] == 200
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("path", "body", "word"),
    [
        ("nurikabe/rules", b"[1", "JSON"),
        ("nurikabe/rules", b"[" * 100_000, "JSON"),
        ("nurikabe/rules", {}, "puzzle"),
        ("nurikabe/rules", {"puzzle": TINY | {"marks": "X"}}, "marks"),
        ("nurikabe/rules", {"puzzle": TINY | {"marks": "X....."}}, "both"),
        ("nurikabe/rules", {"puzzle": TINY | {"clues": [[1, 1, "x"]]}}, "clue"),
        ("nurikabe/rules", {"puzzle": TINY | {"width": 10**9}}, "100x100"),
        ("nurikabe/hint", {"puzzle": TINY, "cell": [9, 9]}, "outside"),
        ("nurikabe/export", {"puzzle": TINY, "form": "exe"}, "form"),
        ("nurikabe/advice", {"puzzle": TINY, "seconds": None}, "seconds"),
        ("hexiom/new", {"edge": 99}, "edge"),
        ("tiles/say", {"state": 3, "said": "undo"}, "state"),
        ("open", b"", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_its_cause(server, path, body, word):
    status, answer = ask(server, f"/api/{path}", body)
    assert status == 400 and word in answer["error"]


def test_a_request_that_is_dropped_halfway_leaves_no_traceback(server):
    for pause in (0, 0.01, 0.1):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request("POST", "/api/open", b"1", {"Content-Length": "9"})
        time.sleep(pause)
        connection.close()
    ask(server, "/api/alive")
    errors = server.stop()
    server.start()
    assert "Traceback" not in errors


def test_size_is_bounded(server):
    status, answer = ask(server, "/api/open", b"", Content_Length=str(2**24 + 1))
    assert status == 413 and "16 MiB" in answer["error"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_from_its_bytes(server, encoding):
    saved = "# Café\r\n2;;\r\n;;1\r\n".encode(encoding)
    [entry] = ask(server, "/api/open?kind=nurikabe", saved)[1]["puzzles"]
    assert entry["puzzle"] == TINY | {"name": "Café"}


@pytest.mark.parametrize("likely", ["nurikabe", "hexiom", "tiles"])
def test_each_puzzle_finds_its_own_tab(likely):
    for kind in ("nurikabe", "hexiom"):
        for file in (ROOT / "puzzles" / kind).glob(f"*.{kind}"):
            assert play.opened(file.read_text("utf-8"), None, likely)["kind"] == kind


@pytest.mark.parametrize("tab", ["nurikabe", "hexiom", "tiles", ""])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3\n4 5 6\n7 7 0", "tile 7 is on the board more than once"),
        ("123406759", "'9' is not a tile"),
        ("1,2,3\n4,,6\n7,5", "row 3 of the board has 2 tiles"),
        ("2\n 1 .\n. 9 .\n . 1", "'9' is not a cell"),
        ("3\n. . 1\n. 2 . .\n. . . .\n. . . .\n. . 1", "edge 3 needs 5 cells"),
        ("solver(0,2,1,0,0,0,0, 3,1, [[_,_]])", "Xsize is 3"),
        ("solve(2,2,[type(3,3,1)])", "outside the 2x2 board"),
        ("1 . . .\n. . 2\n. . . .", "row 2 has 3 cells, but row 1 has 4"),
        ("1 . . .\n. . 2 . .\n. . . .\n. . . 3", "row 2 has 5 cells"),
        ("https://puzz.link/p?nurikabe/300/2/2j1", "100x100"),
    ],
)
def test_a_faulty_text_gets_the_cause_for_its_own_puzzle(text, cause, tab):
    with pytest.raises(InputError, match=cause):
        play.opened(text, None, tab)


def test_the_tab_decides_between_two_readings_that_make_sense():
    for tab in ("nurikabe", "hexiom"):
        assert play.opened("1\n0", None, tab)["kind"] == tab
        assert play.opened("123406758", None, tab)["kind"] == "tiles"


def test_every_export_reads_back(server):
    def exported(form):
        return ask(server, "/api/nurikabe/export", {"puzzle": TINY, "form": form})[1]

    puzzle = nurikabe.Puzzle(3, 2, [(1, 1, 2), (3, 2, 1)])
    for form in ("url", "prolog", "grid"):
        assert nurikabe.parse(exported(form).decode(), form=form) == puzzle
    assert exported("svg").decode().strip() == nurikabe.svg(puzzle).strip()
    assert exported("pdf").startswith(b"%PDF")


def test_work_is_bounded_and_stops_when_dropped_or_late(monkeypatch):
    started, stopped = threading.Semaphore(0), threading.Semaphore(0)

    def endless():
        started.release()
        try:
            for _ in nurikabe.solutions(nurikabe.Puzzle(30, 30, [(1, 1, None)])):
                pass
        finally:
            stopped.release()

    async def scenario(listener):
        port = listener.getsockname()[1]
        runner = await _server.started(listener, None)
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session:

            async def status():
                async with session.post("/api/nurikabe/endless", json={}) as response:
                    return response.status

            first = asyncio.create_task(status())
            assert await asyncio.to_thread(started.acquire, timeout=60)
            others = [asyncio.create_task(status()) for _ in range(2)]
            [refused], [queued] = await asyncio.wait(
                others, return_when="FIRST_COMPLETED"
            )
            assert refused.result() == 503 and not started.acquire(timeout=0.1)
            for task in (first, queued):
                task.cancel()
                await asyncio.wait([task])
            assert await asyncio.to_thread(stopped.acquire, timeout=60)
            monkeypatch.setattr(_server, "SECONDS", 0.2)
            while (late := await status()) == 503:
                await asyncio.sleep(0.05)
            assert late == 504
        await runner.cleanup()

    monkeypatch.setattr(_nurikabe, "QUESTIONS", [endless])
    monkeypatch.setattr(_server, "WORKERS", 1)
    monkeypatch.setattr(_server, "MOST_WAITING", 2)
    with play.listening(0) as listener:
        asyncio.run(scenario(listener))


def test_ctrl_c_ends_it_in_the_middle_of_a_question(server):
    connection = HTTPConnection("127.0.0.1", server.port)
    wanted = {"width": 30, "height": 30, "difficulty": "hard"}
    connection.request("POST", "/api/nurikabe/new", json.dumps(wanted))
    time.sleep(0.3)
    assert "Traceback" not in server.stop(signal.SIGINT)
    assert server.process.returncode == 130
    connection.close()
    server.start()
