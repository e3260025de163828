"""Grades a class, keeping each result as it comes so that a later run can go on."""

import hashlib
import math
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from pybridge.core import (
    PROLOG,
    InputError,
    PrologNotFoundError,
    PybridgeError,
    checked_integer,
    fresh_seed,
    listed,
    one_line,
    shown,
    write_whole,
)
from pybridge.engine import cancelled_by, check_limits
from pybridge.grading._assignment import Assignment
from pybridge.grading._files import is_readme, unpacked
from pybridge.grading._folder import FolderAssignment
from pybridge.grading._marking import Marker
from pybridge.grading._pages import gradescope_json, pages
from pybridge.grading._puzzles import Puzzles
from pybridge.grading._record import FEEDBACK, Record, Row
from pybridge.grading._roster import UPLOAD, Roster
from pybridge.grading._scoring import score
from pybridge.grading._sites import Submission
from pybridge.grading._submissions import Finder
from pybridge.regression import LOAD_SECONDS, check_confinement

EXTRA_SECONDS = 5.0

_MOST_JOBS_UNASKED = 8
_NOT_YET = "not graded yet: run the same command again"

Where = str | os.PathLike[str]
Paths = Where | Iterable[Where]
# Told how many submissions are graded, and the name of the last.
Listener = Callable[[int, str], None]


@dataclass(frozen=True)
class Grade:
    """One student's row of the grade book.

    `marks` has a number from 0 to 100 for each part, or None where the teacher must
    decide. `total` includes `extra` and `adjust`, which are in points. `seed` repeats
    the run. Only a mere list of submissions has `files`.
    """

    student: str
    submission: str
    marks: dict[str, float | None] = field(default_factory=dict)
    extra: float = 0
    total: float | None = None
    notes: tuple[str, ...] = ()
    feedback: Path | None = None
    seed: int | None = None
    adjust: float | None = None
    comment: str = ""
    files: tuple[str, ...] = ()


def grade(
    submissions: Paths,
    out: Where | None,
    *,
    parts: str | Iterable[str] = (),
    seed: int | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    extra_time: float = EXTRA_SECONDS,
    assignment: Where | None = None,
    roster: Where | None = None,
    column: str | None = None,
    gradescope: Where | None = None,
    unconfined: bool = False,
    list: bool = False,
) -> "list[Grade]":
    """A Grade for each of these students, as `pybridge grade` adds them to `out`.

    The keywords are that command's options. After KeyboardInterrupt, a second call
    with the same `out` goes on from where the first stopped.
    """
    grading = Grading(submissions, out, assignment, roster, column, gradescope)
    if list:
        return grading.listing()
    grading.prepare(parts, seed, timeout, extra_time, unconfined)
    grades = grading.run(jobs, lambda *_: None)
    if grading.unwritten:
        raise grading.unwritten[0]
    return grades


def words(given: Paths | None, what: str) -> list[str]:
    """One string or path, or several, as a list."""
    if given is None:
        return []
    items: list[Any] = [given]
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        items = list(given)
    if not all(isinstance(item, str | os.PathLike) for item in items):
        raise InputError(f"{what} must be text or a list of it, not {shown(given)}")
    return [os.fspath(item) for item in items]


def read_assignment(folder: Where | None) -> Assignment:
    """The one in a folder, or else our own."""
    if folder is None:
        return Puzzles()
    return FolderAssignment(*words([folder], "assignment"))


class Grading:
    """One run: who handed in what, and then `prepare` and `run`.

    `warnings` are for the teacher. `unjudged` are the submissions that the machine
    kept from being graded, and `unwritten` the files that could not be written.
    """

    def __init__(
        self,
        submissions: Paths,
        out: Where | None,
        assignment: Where | None,
        roster: Where | None,
        column: str | None,
        gradescope: Where | None,
    ) -> None:
        if not (paths := words(submissions, "submissions")):
            raise InputError("there are no submissions")
        self.assignment = read_assignment(assignment)
        self._roster = None
        if roster is not None:
            sheet = Path(*words([roster], "roster"))
            self._roster = Roster(sheet, self.assignment.title, column)
        elif column:
            raise InputError("a column can be named only with a roster")
        self._gradescope = gradescope
        self._out = None if out is None else Path(*words([out], "out"))
        self._lookup = self._roster.lookup if self._roster else lambda _: None
        teachers = (Path(path).resolve() for path in (out, roster) if path)
        finder = Finder(self.assignment, self._lookup, teachers)
        if gradescope and len(paths) > 1:
            raise InputError("Gradescope's results are for one submission")
        self.submissions = [finder.one(*paths)] if gradescope else finder.find(paths)
        if not self.submissions:
            raise InputError("holds no submission", source=listed(paths))
        passed_over = listed(finder.passed_over)
        self.warnings = (
            [f"taken for no submission: {passed_over}"] if passed_over else []
        )
        self.unjudged: dict[str, str] = {}
        self.unwritten: list[InputError] = []
        self.all_passed = False

    def listing(self) -> list[Grade]:
        """Each student with their files, and no marks."""
        grades = []
        for each in self.submissions:
            files, notes = unpacked(each.files)
            names = tuple(one_line(str(path)) for path in files)
            blank = Grade("", each.name, notes=(*each.notes, *notes), files=names)
            grades += [replace(blank, student=one.name) for one in each.students]
        return sorted(grades, key=lambda grade: grade.student.casefold())

    def prepare(
        self,
        parts: str | Iterable[str],
        seed: int | None,
        timeout: float | None,
        extra_time: float,
        unconfined: bool,
    ) -> None:
        """Refuse whatever is wrong with the settings or the assignment."""
        self._chosen = self.assignment.chosen(words(parts, "parts"))
        if not isinstance(extra_time, int | float) or not 0 <= extra_time < math.inf:
            raise InputError(f"extra_time must be in seconds, not {shown(extra_time)}")
        check_limits(None, timeout)
        self._limits = timeout, float(extra_time)
        if not unconfined:
            check_confinement()
        if self._out is None:
            raise InputError("out must name a folder")
        self.record = Record(self._out, self._lookup)
        seed = self.record.seed if seed is None else checked_integer(seed, "the seed")
        self.seed = fresh_seed() if seed is None else seed
        load_seconds = max(LOAD_SECONDS, timeout or 0)
        self.assignment.prepare(self.seed, not unconfined, load_seconds)
        self.warnings += self.assignment.warnings
        self._settings = _digest(self.assignment.digest, self.seed)
        self._method = _digest(self._settings, self._limits, unconfined, _grader())

    def run(self, jobs: int | None, listener: Listener) -> list[Grade]:
        """Grade. Whatever stops it, the results so far are written."""
        jobs = _usual_jobs() if jobs is None else checked_integer(jobs, "jobs", 1)
        graded = [_rows(each, [_NOT_YET]) for each in self.submissions]
        stopped = threading.Event()
        with self.record.opened(self.seed, self.assignment):
            pool = ThreadPoolExecutor(jobs)
            try:
                listener(0, "")
                futures = {
                    pool.submit(self._graded, each, stopped): index
                    for index, each in enumerate(self.submissions)
                }
                for done, future in enumerate(as_completed(futures), 1):
                    graded[futures[future]] = future.result()
                    listener(done, self.submissions[futures[future]].name)
            finally:
                stopped.set()
                pool.shutdown(cancel_futures=True)
                rows = self._record([row for rows in graded for row in rows])
        required = {part.name for part in self.assignment.parts if part.weight}
        self.all_passed = all(
            row.marks.get(name) == 100
            for row in rows
            for name in required & {*row.attempts}
        )
        return list(map(self._grade, rows))

    def _graded(self, submission: Submission, stopped: threading.Event) -> list[Row]:
        """Nobody is left out, whatever goes wrong."""
        try:
            with cancelled_by(stopped):
                return self._marked(submission, stopped)
        except PrologNotFoundError:
            raise
        except Exception as error:
            if stopped.is_set():
                return _rows(submission, [_NOT_YET])
            is_foreseen = isinstance(error, PybridgeError | OSError)
            cause = one_line(str(error) if is_foreseen else repr(error))
            self.unjudged[submission.name] = cause
            return _rows(submission, [f"RUN AGAIN: {cause}"])

    def _marked(self, submission: Submission, stopped: threading.Event) -> list[Row]:
        """Each part is marked, unless the same work was marked in the same way."""
        files, notes = unpacked(submission.files)
        if files and self.assignment.wants_readme and not any(map(is_readme, files)):
            notes.append("no README")
        work = _digest(*files, *files.values())
        # To grade one part again must not cost the same work its other marks.
        names = self.record.attempts_at(work) if self._chosen else {}
        with Marker(files, self.assignment) as marker:
            for part in self.assignment.parts:
                if self._chosen and part.name not in self._chosen:
                    continue
                name = names[part.name] = _digest(work, part.name, self._method)
                if not ((kept := self.record.attempt(name)) and kept.lasting):
                    attempt = marker.attempt(part, *self._limits)
                    if stopped.is_set():  # What was cut short is no verdict.
                        return _rows(submission, [_NOT_YET])
                    self.record.store(name, attempt)
        return _rows(submission, notes, work=work, attempts=names)

    def _record(self, rows: list[Row]) -> list[Row]:
        """Write the grade book, and then as many of the other files as can be."""
        score(rows, self.assignment, self.record, is_whole=not self._chosen)
        rows = self.record.update(rows, self._settings)
        self.warnings += self.record.warnings
        for path, text in self._files(rows):
            try:
                write_whole(path, text)
            except InputError as error:
                self.unwritten.append(error)
        return rows

    def _files(self, rows: list[Row]) -> Iterator[tuple[Where, str]]:
        record, upload = self.record, self.record.folder / UPLOAD
        if self._roster:
            totals = [(row.student, row.total) for row in record.rows]
            sheet, remarks = self._roster.filled(totals)
            self.warnings += remarks
            yield upload, sheet
        elif upload.exists():
            self.warnings.append(f"{UPLOAD} is from an earlier run; --roster renews it")
        if self._gradescope and rows[0].earned is not None and not self.unjudged:
            yield self._gradescope, gradescope_json(record, rows[0], self.assignment)
        yield from pages(record, self.assignment, self.warnings)

    def _grade(self, row: Row) -> Grade:
        page = self.record.folder / FEEDBACK / f"{row.page}.html"
        scores = row.marks, row.extra, row.total, tuple(row.notes)
        rest = page, self.seed, row.adjust, row.comment
        return Grade(row.label, row.submission, *scores, *rest)


def _rows(submission: Submission, remarks: list[str], **graded: Any) -> list[Row]:
    """A row for each of its students."""
    return [
        Row(
            student,
            submission.name,
            [*submission.notes, *remarks],
            shared=student in submission.partners,
            remarks=remarks,
            **graded,
        )
        for student in submission.students
    ]


def _usual_jobs() -> int:
    usable = getattr(os, "sched_getaffinity", lambda _: range(os.cpu_count() or 1))
    return min(len(usable(0)), _MOST_JOBS_UNASKED)


def _digest(*items: object) -> str:
    digest = hashlib.sha256()
    for item in items:
        data = item if isinstance(item, bytes) else repr(item).encode()
        digest.update(b"%d:%b" % (len(data), data))
    return digest.hexdigest()[:32]


def _grader() -> str:
    """A digest of the code that judges, so that a new release marks anew."""
    here = Path(__file__).parent
    code = *here.glob("*.py"), *here.with_name("regression").glob("*.py")
    files = sorted([*code, *(PROLOG / "grading").glob("*.pl")])
    return _digest(*(file.read_bytes() for file in files))
