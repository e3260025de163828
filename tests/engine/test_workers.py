"""The bridge under threads, forks, signals and neglect."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.command import environment, python
from support.processes import PROBES, has_ended, resident_kib

import pybridge
from pybridge import PrologError, String, engine, nurikabe

TEST_3 = (4, 4, [(1, 1, 2), (3, 1, 2), (4, 4, 5)])
PREAMBLE = f"from pybridge import engine; PROBES = {PROBES!r}\n"


def naturals():
    return engine.stream(PROBES, "natural", convert=int)


def next_worker():
    """The pool lends the worker that came back last."""
    return engine.call(PROBES, "process_id")


def start(program):
    return subprocess.Popen(
        [sys.executable, "-uc", PREAMBLE + program],
        stdout=subprocess.PIPE,
        text=True,
        env=environment(),
    )


def test_two_half_read_iterators():
    one, other = nurikabe.solutions(*TEST_3), nurikabe.solutions(*TEST_3)
    found = [next(one), next(other), next(other), next(one)]
    first, second = nurikabe.solve(*TEST_3)
    assert found == [first, first, second, second]


def test_an_abandoned_iterator_gives_its_worker_back():
    worker = next_worker()
    for _ in range(20):
        assert next(naturals()) == 1
    assert next_worker() == worker


def test_eight_threads():
    def walls(width):
        [solution] = nurikabe.solve(width, 1, [(1, 1, 1)])
        return len(solution.walls)

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(walls, range(1, 81))) == list(range(80))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_multiprocessing_pool_leaves_the_parents_stream_alone(method):
    done = python(
        PREAMBLE
        + f"""
import multiprocessing, pybridge
numbers = engine.stream(PROBES, "natural", convert=int)
next(numbers), pybridge.basictest(1)
with multiprocessing.get_context({method!r}).Pool(2) as pool:
    print([len(found) for found in pool.map(pybridge.basictest, [1, 3, 4, 2])])
print(next(numbers), len(pybridge.basictest(3)))
"""
    )
    assert done.stdout == "[1, 2, 0, 1]\n2 2\n", done.stderr


def test_ctrl_c_in_mid_search():
    program = """
import os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
worker = engine.call(PROBES, "process_id")
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    engine.call(PROBES, "hang")
except KeyboardInterrupt:
    print(engine.call(PROBES, "process_id") != worker)
"""
    assert python(PREAMBLE + program).stdout == "True\n"


def test_worker_killed_in_mid_search():
    threading.Timer(0.5, os.kill, [next_worker(), signal.SIGKILL]).start()
    with pytest.raises(PrologError, match="signal 9"):
        engine.call(PROBES, "hang")
    assert len(pybridge.basictest(3)) == 2


def test_worker_killed_while_idle():
    os.kill(next_worker(), signal.SIGKILL)
    assert len(pybridge.basictest(3)) == 2


def test_no_worker_outlives_a_killed_parent():
    with start(
        'print(engine.call(PROBES, "process_id"))\n'
        'numbers = engine.stream(PROBES, "three_then_hang", convert=print)\n'
        "list(numbers)"
    ) as parent:
        worker = int(parent.stdout.readline())
        assert [int(parent.stdout.readline()) for _ in range(3)] == [1, 2, 3]
        parent.kill()
    assert has_ended(worker)


def test_exit_with_an_open_stream():
    done = python(
        PREAMBLE + 'print(engine.call(PROBES, "process_id"))\n'
        'numbers = engine.stream(PROBES, "natural", convert=int); next(numbers)'
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert has_ended(int(done.stdout))


def test_many_calls_leak_nothing():
    def calls(count):
        for number in range(count):
            assert engine.call(PROBES, "echo", String(f"{number:020000}")).endswith(
                str(number)
            )

    calls(100)
    processes = [os.getpid(), next_worker()]
    before = sum(map(resident_kib, processes))
    calls(600)
    # Keeping each call's text would take 12 MB.
    assert sum(map(resident_kib, processes)) - before < 4000
    assert next_worker() == processes[1]
