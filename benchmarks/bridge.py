"""What the Python bridge costs, beside the other bridges that are installed.

    python benchmarks/bridge.py speed    # pip install janus-swi
    python benchmarks/bridge.py start [OTHER/bin/pybridge]
    python benchmarks/bridge.py pool
    python benchmarks/bridge.py leaks

These are waiting times, so they are wall-clock: run it on an idle machine. Each
bridge gets a process of its own, as two cannot embed one SWI-Prolog. `--scale`
shrinks every count.
"""

import argparse
import importlib.util
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

Jobs = dict[str, Callable[[], Any]]

TRIVIAL = "X = 1"
ANSWERS = "between(1, {}, X), Y = [X, abc]"
STORE = "forall(member([_A, _B, _C], L), assertz(fact(_A, _B, _C)))"
CALLS, ANSWER_COUNT, FACTS = 5000, 50_000, 1_000_000
RULES = "adult(P) :- age(P, A), A >= 18.\nspin(N) :- forall(between(1, N, _), true).\n"


def ours(answers: str, facts: list[Any]) -> Jobs:
    from pybridge import Prolog

    prolog = Prolog()
    return {
        "call": lambda: prolog.once(TRIVIAL),
        "answers": lambda: prolog.all(answers),
        "facts": lambda: prolog.facts("fact", facts),
    }


def janus(answers: str, facts: list[Any]) -> Jobs:
    import janus_swi

    return {
        "call": lambda: janus_swi.query_once(TRIVIAL),
        "answers": lambda: list(janus_swi.query(answers)),
        "facts": lambda: janus_swi.query_once(STORE, {"L": facts}),
    }


def pyswip(answers: str, facts: list[Any]) -> Jobs:
    from pyswip import Prolog

    return {
        "call": lambda: list(Prolog.query(TRIVIAL)),
        "answers": lambda: list(Prolog.query(answers)),
        "facts": lambda: list(Prolog.query(pasted(facts))),
    }


def pasted(facts: list[Any]) -> str:
    """The goal for a bridge that takes only text. A list's repr is Prolog too."""
    return STORE.replace(" L)", f" {facts!r})")


BRIDGES = {"pybridge": ours, "janus_swi": janus, "pyswip": pyswip}
COLUMNS = {
    "call": "A trivial call",
    "answers": "Answers in bulk",
    "facts": "Facts of three columns",
}


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure(bridge: str, scale: float) -> dict[str, float]:
    """The median of the calls, and for the rest the best of up to five runs."""
    facts = [[n, f"name{n}", n % 90] for n in range(math.ceil(FACTS * scale))]
    jobs = BRIDGES[bridge](ANSWERS.format(math.ceil(ANSWER_COUNT * scale)), facts)
    figures = {}
    for name, job in jobs.items():
        times: list[float] = []
        while sum(times) < 2 and len(times) < (CALLS * scale if name == "call" else 5):
            times.append(seconds(job))
        figures[name] = statistics.median(times) if name == "call" else min(times)
    return figures


def speed(scale: float) -> None:
    print(f"| Bridge | {' | '.join(COLUMNS.values())} |\n|---|---|---|---|")
    for bridge in filter(importlib.util.find_spec, BRIDGES):
        words = [sys.executable, __file__, "measure", bridge, f"--scale={scale}"]
        figures = json.loads(subprocess.check_output(words).splitlines()[-1])
        cells = [f"{1000 * figures[column]:,.3f} ms" for column in COLUMNS]
        print(f"| {bridge} | {' | '.join(cells)} |", flush=True)


def start(others: list[str], scale: float) -> None:
    """The commands take turns, so that a change of load hits them alike."""
    commands = [[sys.executable, "-m", "pybridge"], *([other] for other in others)]
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(math.ceil(15 * scale)):
        for command, taken in zip(commands, times, strict=True):
            words = [*command, "basictest", "1"]
            taken.append(seconds(lambda w=words: subprocess.check_output(w)))
    for command, taken in zip(commands, times, strict=True):
        median, worst = statistics.median(taken), max(taken)
        print(f"{command[-1]} basictest 1: median {median:.3f} s, worst {worst:.3f} s")


def pool(scale: float) -> None:
    from pybridge import PrologPool

    callers = [(f"caller{number}", 30) for number in range(10)]

    def borrow(pool: PrologPool, goal: str = "adult(caller9)") -> Any:
        with pool.borrow() as prolog:
            prolog.facts("age", callers)
            return prolog.once(goal)

    def rate(size: int, goal: str) -> float:
        count = math.ceil(200 * scale)
        with PrologPool(rules, size=size) as pool, ThreadPoolExecutor(size) as threads:
            work = threads.map(borrow, [pool] * count, [goal] * count)
            return count / seconds(lambda: list(work))

    with tempfile.TemporaryDirectory() as folder:
        rules = Path(folder, "rules.pl")
        ages = (f"age(p{n}, {n % 90}).\n" for n in range(math.ceil(100_000 * scale)))
        rules.write_text(RULES + "".join(ages))
        with PrologPool(rules, size=1) as one:
            pids = os.getpid(), borrow(one, "current_prolog_flag(pid, P)")["P"]
            for part in (0.2, 0.8):
                count = math.ceil(100_000 * scale * part)
                times = sorted(seconds(lambda: borrow(one)) for _ in range(count))
                print(
                    f"{count:,} borrows: median {1000 * times[count // 2]:.2f} ms, "
                    f"worst {1000 * times[-1]:.1f} ms; Python and worker have "
                    + " and ".join(f"{resident_mib(pid):.1f} MiB" for pid in pids)
                )
            steps = round(0.01 * 1e6 / seconds(lambda: borrow(one, "spin(1000000)")))
        gain = rate(2, f"spin({steps})") / rate(1, f"spin({steps})")
        print(f"On goals of 10 ms, two workers do {gain:.2f} times the work of one")


def resident_mib(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024


def leaks(scale: float) -> None:
    from pybridge import Prolog

    def rows() -> Iterator[tuple[int, str, int]]:
        return ((n, f"name{n}", n % 90) for n in range(math.ceil(FACTS * scale)))

    print("| After | Python | Worker | Descriptors |\n|---|---|---|---|")
    with Prolog() as prolog:
        pids = os.getpid(), prolog.all("current_prolog_flag(pid, P)")[0]["P"]
        for what, total, action in [
            ("calls", 100_000, lambda n: prolog.once("Y = X", X=[n, f"atom{n}"])),
            ("loads of facts", 5, lambda _: prolog.facts("f", rows(), replace=True)),
            ("instances", 1000, lambda _: Prolog().close()),
        ]:
            done = 0
            for count in (math.ceil(total * scale * part) for part in (0.2, 1)):
                for number in range(done, count):
                    action(number)
                done = count
                memory = " | ".join(f"{resident_mib(pid):.1f} MiB" for pid in pids)
                print(f"| {count:,} {what} | {memory} | {len(os.listdir('/dev/fd'))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description="What the Python bridge costs.")
    parser.add_argument("what", choices=["speed", "start", "pool", "leaks", "measure"])
    parser.add_argument("names", nargs="*")
    parser.add_argument("--scale", type=float, default=1)
    given = parser.parse_args()
    if given.what == "measure":
        print(json.dumps(measure(given.names[0], given.scale)))
    elif given.what == "start":
        start(given.names, given.scale)
    else:
        {"speed": speed, "pool": pool, "leaks": leaks}[given.what](given.scale)


if __name__ == "__main__":
    main()
