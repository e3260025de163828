"""Times our Hexiom solver beside CaDiCaL and CP-SAT, in CPU seconds on one thread.

Every solution is checked, and the solvers must agree on which boards have one.

    python benchmarks/hexiom.py LEVELS/level*.txt
    python benchmarks/hexiom.py --random 40
    python benchmarks/hexiom.py --boundary 12 --peers cadical cadical-plain
    python benchmarks/hexiom.py --boundary 12 --half-full --peers cadical --each
    python benchmarks/hexiom.py --sparse 30 --peers
    python benchmarks/hexiom.py puzzles/hexiom/*.hexiom --turned --each
"""

from __future__ import annotations

import argparse
import functools
import os
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from hexiom_boards import (
    MOTIONS,
    Board,
    boundary_boards,
    patterned_boards,
    random_boards,
    sparse_boards,
)
from hexiom_peers import Result, cadical, cp_sat

from pybridge import InputError, hexiom

STRATEGIES = ["backtracking", "symmetric", "annealing", "sweep", "clusters"]
PEERS = {
    "cadical": cadical,
    "cadical-plain": functools.partial(cadical, handshakes=False),
    "cp-sat": cp_sat,
}
WARM_UP = Board("", (0, 2, 0, 0, 0, 0, 0), dict.fromkeys([(0, 0), (1, 0), (0, 1)]))

Solver = Callable[[Board, float], Result]


class Prolog:
    """One swipl that times solver/10, or only some of its strategies."""

    def __init__(self, swipl: str, without: list[str]) -> None:
        kept = ",".join(name for name in STRATEGIES if name not in without)
        self.strategies = f"[{kept}]" if without else "all"
        timer = Path(__file__).with_name("hexiom_timer.pl")
        self.process = subprocess.Popen(
            [swipl, "-q", "-f", "none", "-g", "serve", "-t", "halt", timer],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def solve(self, board: Board, timeout: float) -> Result:
        rows = board.rows()
        grid = [[board.cells.get(cell, 7) for cell in row] for row in rows]
        request = f"board({self.strategies},{list(board.counts)},{grid},{timeout})."
        print(request.replace("None", "_"), file=self.process.stdin, flush=True)
        seconds, answer = self.process.stdout.readline().split()
        if not answer.isdigit():
            return Result(float(seconds), answer == "none")
        cells = (cell for row in rows for cell in row)
        tiles = {c for c, digit in zip(cells, answer, strict=True) if digit != "7"}
        return Result(float(seconds), True, tiles)

    def peak_memory(self) -> str:
        status = Path(f"/proc/{self.process.pid}/status")
        peak = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text())
        return f"{int(peak[1]) / 1024:.0f} MB" if peak else "unknown"


def run(board: Board, solvers: dict[str, Solver], timeout: float) -> list[Result]:
    results = [solve(board, timeout) for solve in solvers.values()]
    for name, result in zip(solvers, results, strict=True):
        if result.tiles is not None and not board.is_solved_by(result.tiles):
            sys.exit(f"{board.name}: the solution of {name} is wrong")
    if len({result.tiles is None for result in results if result.decided}) > 1:
        sys.exit(f"{board.name}: the solvers disagree on whether it has a solution")
    in_time = (r.decided and r.seconds <= timeout for r in results)
    return [
        result if decided else Result(min(result.seconds, timeout), False)
        for result, decided in zip(results, in_time, strict=True)
    ]


def print_row(heading: str, *cells: str) -> None:
    print(f"{heading:44}", *(f"{cell:>14}" for cell in cells), flush=True)


def verdict(results: list[Result]) -> str:
    verdicts = {"none" if r.tiles is None else "solved" for r in results if r.decided}
    return "".join(verdicts) or "undecided"


def print_board(board: Board, results: list[Result]) -> None:
    times = (f"{r.seconds:.3f}" if r.decided else "-" for r in results)
    print_row(f"{board.name} ({verdict(results)})", *times)


def print_summary(name: str, table: list[list[Result]]) -> None:
    print_row(f"-- {name}")
    columns = list(zip(*table, strict=True))
    totals = [sum(result.seconds for result in column) for column in columns]
    print_row("decided", *(f"{sum(r.decided for r in c)} of {len(c)}" for c in columns))
    print_row("slowest", *(f"{max(r.seconds for r in c):.3f}" for c in columns))
    print_row("in all", *(f"{total:.3f}" for total in totals))
    print_row("times ours", *(f"{total / totals[0]:.1f}" for total in totals))


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    option = parser.add_argument
    option("files", nargs="*", type=Path, help="level files or solver(...) terms")
    option("--random", type=int, default=0, metavar="N", help="add N random boards")
    option("--patterned", type=int, default=0, metavar="N", help="or symmetric ones")
    option("--boundary", type=int, default=0, metavar="N", help="or N hard pairs")
    option("--half-full", action="store_true", help="only such pairs, without locks")
    option("--sparse", type=int, default=0, metavar="N", help="or N large, sparse ones")
    option("--seed", type=int, default=1, help="of the random boards")
    option("--turned", action="store_true", help="try all 12 turns and reflections")
    option("--timeout", type=float, default=20, help="seconds for each board")
    option("--peers", nargs="*", choices=PEERS, default=list(PEERS))
    option("--without", nargs="+", choices=STRATEGIES[1:], default=[], help="of ours")
    option("--swipl", default=os.environ.get("SWIPL", "swipl"))
    option("--each", action="store_true", help="print a line for each board")
    given = parser.parse_args()
    made = max(given.random, given.patterned, given.boundary, given.sparse)
    if not given.files and made < 1:
        parser.error("give files, or --random N")
    return given


def main() -> None:
    given = arguments()
    try:
        boards = [Board.from_puzzle(f.stem, hexiom.read(f)) for f in given.files]
    except InputError as error:
        sys.exit(str(error))
    boards += random_boards(given.random, given.seed)
    boards += patterned_boards(given.patterned, given.seed)
    boards += sparse_boards(given.sparse, given.seed)
    prolog = Prolog(given.swipl, given.without)
    with prolog.process:
        boards += boundary_boards(
            given.boundary,
            given.seed,
            lambda board: prolog.solve(board, given.timeout).tiles is not None,
            half_full=given.half_full,
        )
        if given.turned:
            boards = [board.turned(motion) for board in boards for motion in MOTIONS]
        solvers = {"ours": prolog.solve} | {name: PEERS[name] for name in given.peers}
        run(WARM_UP, solvers, given.timeout)
        print_row("CPU seconds", *solvers)
        table = []
        for board in boards:
            table.append(run(board, solvers, given.timeout))
            if given.each:
                print_board(board, table[-1])
        for name in sorted(set(map(verdict, table)), reverse=True):
            print_summary(name, [row for row in table if verdict(row) == name])
        print_row("peak memory", prolog.peak_memory())


if __name__ == "__main__":
    main()
