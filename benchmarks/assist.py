"""Speed and soundness of Nurikabe's check, explain and generate.

    python benchmarks/assist.py explain COLLECTION.json
    python benchmarks/assist.py generate 10 --count 34 --like COLLECTION.json
    python benchmarks/assist.py generate 20 --count 5
    python benchmarks/assist.py check

Times are CPU seconds of a warm call, Python's and Prolog's together. `generate`
needs clingo, which confirms each puzzle. The exit status is 1 if an answer is wrong.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TypeVar

from pybridge import TimeLimitError, engine, nurikabe
from pybridge.core import read_text
from pybridge.nurikabe import Explanation, Puzzle, Solution
from pybridge.nurikabe._reading import entries

T = TypeVar("T")

HERE = Path(__file__).resolve().parent
DIFFICULTIES = ("easy", "medium", "hard")
SIZE_BANDS = {"1": (1, 1), "2": (2, 2), "3": (3, 3), "4": (4, 4), "5-6": (5, 6)}
SIZE_BANDS |= {"7-9": (7, 9), "10+": (10, 10_000)}


def timed(action: Callable[[], T]) -> tuple[T, float]:
    """Calls made one after another share a worker, so its clock can be read."""

    def clock() -> float:
        worker = engine.call(str(HERE / "assist_timer"), "cpu_seconds")
        return float(worker) + time.process_time()

    nurikabe.hint(Puzzle(1, 2, [(1, 1, 1)]))  # Loads the Prolog.
    start = clock()
    result = action()
    return result, clock() - start


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def agrees(explanation: Explanation, answer: Solution) -> bool:
    """Whether each cell without a clue is decided once, and as published."""
    walls = [cell for step in explanation.steps for cell in step.walls]
    rooms = [cell for step in explanation.steps for cell in step.rooms]
    rooms += [(x, y) for x, y, _ in explanation.puzzle.clues]
    if explanation.end.rule == "ambiguous":
        return answer.walls.issuperset(walls) and answer.rooms.issuperset(rooms)
    return (sorted(walls), sorted(rooms)) == (
        sorted(answer.walls),
        sorted(answer.rooms),
    )


def needed(explanation: Explanation) -> str:
    """The difficulty, read off the steps."""
    rules = {step.rule for step in explanation.steps}
    medium = {"unreachable", "exact_fit", "wall_link", "no_wall_access"}
    medium |= {"bottleneck", "only_route"}
    if rules & {"probe", "search"}:
        return "hard"
    return "medium" if rules & medium else "easy"


def explain(options: argparse.Namespace) -> list[str]:
    wrong, unsolved, late = [], [], []
    bands: dict[str, list[tuple[float, Explanation]]] = {}
    found = entries(read_text(options.collection), options.collection)
    for entry in found[options.start :: options.every]:
        puzzle, answer = entry.puzzle, entry.answer
        assert puzzle and answer, f"{entry.label} needs a puzzle and its answer"
        try:
            report = nurikabe.check(puzzle, timeout=options.timeout)
        except TimeLimitError:
            unsolved.append(entry.label)
            continue
        try:
            result, seconds = timed(
                partial(nurikabe.explain, puzzle, timeout=20 * options.timeout)
            )
        except TimeLimitError:
            late.append(entry.label)
            continue
        graded = report.difficulty in (None, needed(result))
        if not (agrees(result, answer) and graded):
            wrong.append(entry.label)
        names = [
            "all",
            "up to 400 cells" if len(answer.rooms | answer.walls) <= 400 else "larger",
        ]
        names += ["10x10"] * ((puzzle.width, puzzle.height) == (10, 10))
        for name in names:
            bands.setdefault(name, []).append((seconds, result))
    heading("Boards", "Puzzles", "Median", "Slowest", *DIFFICULTIES, "With search")
    for name, results in sorted(bands.items()):
        times = [seconds for seconds, _ in results]
        grades = Counter(needed(result) for _, result in results)
        searched = sum(any(s.rule == "search" for s in r.steps) for _, r in results)
        spread = f"{statistics.median(times):.3f} s", f"{max(times):.1f} s"
        row(name, len(results), *spread, *(grades[d] for d in DIFFICULTIES), searched)
    slowest = sorted(bands["all"], key=lambda pair: -pair[0])[:5]
    print("\nslowest:", *(f"{r.puzzle.name} ({s:.1f} s)" for s, r in slowest))
    print(
        "ambiguous:",
        *(r.puzzle.name for _, r in bands["all"] if r.end.rule != "solved"),
    )
    print("not finished by the solver:", *unsolved)
    return wrong + [f"{label} (too slow)" for label in late]


def clingo_solutions(puzzle: Puzzle, model: str) -> int:
    """How many solutions the baseline finds, when asked for two."""
    import clingo

    control = clingo.Control(["2", "--warn=none"])
    control.load(model)
    facts = [f"cell((1..{puzzle.width},1..{puzzle.height}))."]
    facts += [f"clue(({x},{y}),{size})." for x, y, size in puzzle.clues]
    control.add("base", [], "".join(facts))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        return sum(1 for _ in models)


def style(puzzles: Iterable[Puzzle]) -> list[str]:
    """Clues per 100 cells, the median largest clue, and the share of each size."""
    puzzles = list(puzzles)
    each = [[clue.size for clue in p.clues if clue.size] for p in puzzles]
    sizes = [size for one in each for size in one]
    cells = sum(puzzle.width * puzzle.height for puzzle in puzzles)
    shares = (
        f"{sum(least <= size <= most for size in sizes) / len(sizes):.0%}"
        for least, most in SIZE_BANDS.values()
    )
    density, mean = 100 * len(sizes) / cells, statistics.mean(sizes)
    largest = statistics.median(map(max, each))
    return [f"{density:.1f}", f"{mean:.1f}", f"{largest:g}", *shares]


def generate(options: argparse.Namespace) -> list[str]:
    wrong, made = [], {}
    heading("Puzzles", "Count", "Mean", "Slowest", "Unique by clingo")
    for difficulty in options.difficulty or DIFFICULTIES:
        make = partial(
            nurikabe.generate, options.side, options.side, difficulty=difficulty
        )
        runs = [timed(partial(make, seed=n)) for n in range(1, options.count + 1)]
        puzzles, times = zip(*runs, strict=True)
        unique = [p for p in puzzles if clingo_solutions(p, options.model) == 1]
        for puzzle in puzzles:
            if puzzle not in unique or needed(nurikabe.explain(puzzle)) != difficulty:
                wrong.append(puzzle.name)
        name = f"{options.side}x{options.side} {difficulty}"
        made[name] = puzzles
        spread = f"{statistics.mean(times):.2f} s", f"{max(times):.1f} s"
        row(name, len(puzzles), *spread, len(unique))
    heading("Puzzles", "Clues per 100 cells", "Mean clue", "Largest", *SIZE_BANDS)
    if options.like:
        published = nurikabe.read_all(options.like)
        tens = [p for p in published if (p.width, p.height) == (10, 10)]
        row(f"published 10x10 ({len(tens)})", *style(tens))
    for name, puzzles in made.items():
        row(name, *style(puzzles))
    return wrong


def check(options: argparse.Namespace) -> list[str]:
    """Drafts with many solutions."""
    spaced = [(x, y, None) for x in range(2, 21, 4) for y in range(2, 21, 4)]
    fours = [(x, y, 4) for x in range(2, 21, 3) for y in range(2, 21, 3)]
    made = nurikabe.generate(15, 15, seed=1).clues
    hidden = [(x, y, size if n % 2 else None) for n, (x, y, size) in enumerate(made)]
    drafts = {
        "15x15, generated, every other clue ?": Puzzle(15, 15, hidden),
        "10x10, one 50": Puzzle(10, 10, [(5, 5, 50)]),
        "10x10, two ?": Puzzle(10, 10, [(1, 1, None), (10, 10, None)]),
        "20x20, 25 ?": Puzzle(20, 20, spaced),
        "20x20, 49 4s": Puzzle(20, 20, fours),
    }
    heading("Draft", "Verdict", "Ambiguous cells", "Time")
    for name, puzzle in drafts.items():
        try:
            report, seconds = timed(
                partial(nurikabe.check, puzzle, timeout=options.timeout)
            )
            row(name, report.verdict, len(report.ambiguous), f"{seconds:.2f} s")
        except TimeLimitError:
            row(name, "", "", f"over {options.timeout:g} s")
    return []


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--timeout", type=float, default=10, help="for the solver")
    commands = parser.add_subparsers(required=True)
    explaining, generating, _ = parsers = [
        commands.add_parser(run.__name__) for run in (explain, generate, check)
    ]
    for each, run in zip(parsers, (explain, generate, check), strict=True):
        each.set_defaults(run=run)
    explaining.add_argument("collection")
    explaining.add_argument("--start", type=int, default=0, help="skip so many")
    explaining.add_argument("--every", type=int, default=1, help="take every Nth")
    generating.add_argument("side", type=int)
    generating.add_argument("--count", type=int, default=34, help="of each difficulty")
    generating.add_argument("--difficulty", action="append", choices=DIFFICULTIES)
    generating.add_argument("--like", metavar="COLLECTION", help="compare with it")
    generating.add_argument("--model", default=str(HERE / "nurikabe.lp"))
    options = parser.parse_args()
    if wrong := options.run(options):
        sys.exit(f"wrong: {', '.join(wrong)}")


if __name__ == "__main__":
    main()
