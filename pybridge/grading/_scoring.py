"""From each submission's attempts to the marks and notes of the grade book."""

from collections import defaultdict
from dataclasses import replace

from pybridge.grading._assignment import Assignment
from pybridge.grading._marking import Attempt
from pybridge.grading._record import Record, Row


def score(rows: list[Row], task: Assignment, record: Record, *, is_whole: bool) -> None:
    """Fill in the rows. Unless the run `is_whole`, only the parts run count."""
    _note_rivals(rows)
    # Their cases would fill the memory in a large class.
    every = [
        {
            part: replace(a, cases=[], extra=[])
            for part, a in record.attempts(row).items()
        }
        for row in rows
    ]
    anyone = {part for own in every for part in own if own[part].file} | {*record.parts}
    for row, attempts in zip(rows, every, strict=True):
        if not attempts:
            continue
        own = [part for part in attempts if attempts[part].file]
        names = task.counted(own, anyone) if is_whole else list(attempts)
        weights = {part.name: part.weight for part in task.parts if part.name in names}
        points = sum(weights[name] * (attempts[name].mark or 0) for name in weights)
        extra = task.extra(attempts[name].credit for name in weights)
        row.marks = {
            name: _rounded(attempts[name].mark) if name in weights else 0
            for name in task.part_names
            if name in weights or (is_whole and name in anyone)
        }
        row.extra = round(extra, 1)
        row.earned = round(points / (sum(weights.values()) or 1) + extra, 1)
        told = weights or attempts  # Where no part counts, the student is told why.
        row.attempts = {name: row.attempts[name] for name in told}
        row.notes += _notes({name: attempts[name] for name in told})


def _note_rivals(rows: list[Row]) -> None:
    """A student whom two submissions name has two rows. The teacher must choose."""
    by_student = defaultdict(list)
    for row in rows:
        by_student[row.student.name.casefold(), row.student.id].append(row)
    for own in by_student.values():
        for row in own:
            row.notes += [f"also named by {r.submission}" for r in own if r is not row]


def _notes(attempts: dict[str, Attempt]) -> list[str]:
    """Parts of which the same is said share one note."""
    parts = defaultdict(list)
    for name, attempt in attempts.items():
        parts[", ".join(filter(None, [attempt.file, *attempt.notes]))].append(name)
    return [f"{', '.join(names)}: {said}" for said, names in parts.items()]


def _rounded(mark: float | None) -> float | None:
    """Only a mark that is full says so."""
    return mark if mark is None or mark == 100 else min(round(mark, 1), 99.9)
