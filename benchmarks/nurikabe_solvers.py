"""Our solver and the clingo baseline behind one interface, for nurikabe.py."""

from __future__ import annotations

import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

from nurikabe_boards import Board, Cell

HERE = Path(__file__).parent


@dataclass(frozen=True)
class Result:
    """A run that hit its cap has `count` None and the cap as its `seconds`."""

    seconds: float
    count: int | None
    first_two: tuple[frozenset[Cell], ...] = ()


class Prolog:
    """One swipl, warmed up, that times the solver."""

    def __init__(self, swipl: str) -> None:
        self.process = subprocess.Popen(
            [swipl, "-q", "-g", "serve", "-t", "halt", HERE / "nurikabe_timer.pl"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.solve(Board("warm-up", 3, 3, {(1, 1): 4}), cap=10)

    def solve(self, board: Board, *, cap: float, limit: int = 2) -> Result:
        assert self.process.stdin and self.process.stdout
        print(f"job({board.term()},{limit},{cap}).", file=self.process.stdin)
        self.process.stdin.flush()
        answer = self.process.stdout.readline().split()
        if not answer:
            sys.exit(f"{board.name}: swipl stopped")
        seconds, count, broken, *texts = answer
        if broken != "0" or len(set(texts)) < len(texts):
            sys.exit(f"{board.name}: a solution breaks a rule or is repeated")
        if count == "-1":
            return Result(cap, None)
        walls = (
            frozenset(
                (index % board.width + 1, index // board.width + 1)
                for index, digit in enumerate(text)
                if digit == "1"
            )
            for text in texts
        )
        return Result(float(seconds), int(count), tuple(walls))

    def close(self) -> None:
        self.process.communicate()

    def close_and_weigh(self) -> float:
        """End the process and give its peak resident memory in MB. Linux only."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        self.close()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1000


def clingo(board: Board, *, cap: float, limit: int = 2) -> Result:
    """Ground and solve nurikabe.lp on one thread. It cannot state a `?` clue."""
    from clingo import Control, Model

    facts = f"cell((1..{board.width},1..{board.height}))." + "".join(
        f"clue({cell},{size})." for cell, size in board.clues.items()
    )
    program = (HERE / "nurikabe.lp").read_text() + facts
    models = []

    def keep(model: Model) -> None:
        models.append(model.symbols(shown=True))

    start = time.process_time()
    control = Control([str(limit)])
    control.add("base", [], program)
    control.ground([("base", [])])
    with control.solve(on_model=keep, async_=True) as solving:
        while not solving.wait(0.05):
            if time.process_time() - start > cap:
                solving.cancel()
    seconds = time.process_time() - start
    if seconds > cap:
        return Result(cap, None)
    walls = (
        frozenset(
            (x.number, y.number)
            for x, y in (wall.arguments[0].arguments for wall in model)
        )
        for model in models[:2]
    )
    return Result(seconds, len(models), tuple(walls))
