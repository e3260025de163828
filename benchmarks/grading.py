"""Times `pybridge.grade` on a class of plain programs, for each assignment.

Of every ten submissions one has a syntax error, two swap the width and the height,
one loops for ever, and six are right.
"""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import pybridge

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from support import students

ENDLESS = "repeat, fail"
CLASSES = {
    "nurikabe": [
        ["solve(_, _, _) :- a b."],
        *[[students.nurikabe_calling("plain(H, W, Clues)")]] * 2,
        [students.nurikabe_calling(ENDLESS)],
        *[[students.NURIKABE]] * 6,
    ],
    "tiles-and-hexiom": [
        ["solver(_) :- a b.", "move_tiles :- a b."],
        *[[students.hexiom_calling("call(Plain, H, W, Grid)"), students.TILES]] * 2,
        [students.hexiom_calling(ENDLESS), f"move_tiles :- {ENDLESS}."],
        *[[students.HEXIOM, students.TILES]] * 6,
    ],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment", choices=CLASSES)
    parser.add_argument("--students", type=int, default=100)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--extra-time", type=float, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(options.students):
            sources = CLASSES[options.assignment][number % 10]
            # Identical work would be marked only once.
            files = {f"{n}.pl": f"% {number}\n{text}" for n, text in enumerate(sources)}
            students.write(Path(scratch), {f"s{number}.zip": students.zipped(files)})
        start = time.perf_counter()
        grades = pybridge.grade(
            scratch,
            Path(scratch, "out"),
            seed=1,
            jobs=options.jobs,
            extra_time=options.extra_time,
        )
    full = sum(grade.total >= 100 for grade in grades)
    seconds = time.perf_counter() - start
    print(f"{len(grades)} graded in {seconds:.0f} s, {full} with full marks")


if __name__ == "__main__":
    main()
