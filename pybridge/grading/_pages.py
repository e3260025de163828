"""What people read of the results: feedback, a summary, and Gradescope's JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2

from pybridge.grading._assignment import Assignment, Part
from pybridge.grading._record import FEEDBACK, Record, Row
from pybridge.grading._sheets import as_cell

SUMMARY = "summary.html"

_MOST_FAILED = 12  # Cases in the summary.
_NOT_ATTEMPTED = {"name": "not attempted", "verdict": "fail", "posed": [], "faults": []}


def pages(
    record: Record, assignment: Assignment, warnings: Sequence[str]
) -> Iterator[tuple[Path, str]]:
    """Each student's page and then the summary, with where they belong."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("pages")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    parts = assignment.parts
    titles = {name: name for name in record.parts} | {p.name: p.title for p in parts}
    hints = {part.name: part.hint for part in parts}
    templates.globals.update(assignment=assignment.title, titles=titles, hints=hints)
    templates.filters.update(number=as_cell, alike=_alike)
    tried: Counter[tuple[str, str]] = Counter()
    failed: Counter[tuple[str, str]] = Counter()
    unclear = []
    for row in record.rows:
        if attempts := record.attempts(row):
            page = templates.get_template("feedback.html").render(
                row=row, attempts=attempts
            )
            yield record.folder / FEEDBACK / f"{row.page}.html", page
        for part, attempt in attempts.items():
            cases = attempt.cases
            tried.update((part, case["name"]) for case in cases)
            failed.update((part, c["name"]) for c in cases if c["verdict"] != "pass")
            doubts = [c for c in cases + attempt.extra if c["verdict"] == "unclear"]
            unclear += [(row, case) for case in doubts[:2]]
    summary = templates.get_template("summary.html").render(
        record=record,
        parts=record.parts,
        warnings=warnings,
        totals=[row.total for row in record.rows if row.total is not None],
        most_failed=[(*c, n, tried[c]) for c, n in failed.most_common(_MOST_FAILED)],
        unclear=unclear,
    )
    yield record.folder / SUMMARY, summary


def _alike(cases: list[dict[str, Any]]) -> list[list[dict[str, Any]]]:
    """The cases in groups that went wrong in the very same way."""
    groups: dict[str, list[dict[str, Any]]] = {}
    for case in cases:
        groups.setdefault(repr(case["faults"]), []).append(case)
    return list(groups.values())


def gradescope_json(record: Record, row: Row, assignment: Assignment) -> str:
    """One student's results.json, with each case as a test, out of 100 in all."""
    attempts = record.attempts(row)
    parts = [part for part in assignment.parts if part.name in attempts]
    whole = sum(part.weight for part in parts) or 1
    tests: list[dict[str, Any]] = []
    for part in parts:
        attempt, points = attempts[part.name], 100 * part.weight / whole
        cases = attempt.cases or [_NOT_ATTEMPTED]
        tests += _tests(part, cases, points or part.bonus, is_extra=not points)
        tests += _tests(part, attempt.extra, part.bonus, is_extra=True)
    errors = dict.fromkeys(error for a in attempts.values() for error in a.errors)
    score = row.earned if row.total is None else row.total
    output = "\n".join([*row.notes, *errors])
    return json.dumps({"score": score, "output": output, "tests": tests}, indent=2)


def _tests(
    part: Part, cases: list[dict[str, Any]], points: float, *, is_extra: bool
) -> Iterator[dict[str, Any]]:
    for case in cases:
        passed, worth = case["verdict"] == "pass", round(points / len(cases), 4)
        lines = (
            line
            for fault in case["posed"] + case["faults"]
            for line in (fault["heading"], fault["shown"], *fault["reasons"])
        )
        yield {
            "name": f"{part.title}: {case['name']}",
            "score": worth if passed else 0,
            "max_score": 0 if is_extra else worth,
            "status": "passed" if passed else "failed",
            "output": "\n".join(filter(None, lines)),
        }
