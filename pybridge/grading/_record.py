"""The folder of results, which grows from run to run and loses nothing.

RECORDS holds the title, the seed, record.json with each row of the grade book, and a
file for each attempt at a part. The grade book is made from those, except for the two
columns that the teacher owns.
"""

import contextlib
import dataclasses
import fcntl
import itertools
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pybridge.core import InputError, listed, os_reason, write_whole
from pybridge.grading._assignment import Assignment
from pybridge.grading._files import RECORDS
from pybridge.grading._marking import Attempt
from pybridge.grading._sheets import as_cell, number_in, plain, read_sheet, sheet_text
from pybridge.grading._sites import Lookup, Student

GRADEBOOK = "gradebook.csv"
FEEDBACK = "feedback"
OWN_COLUMNS = ("student", "submission", "extra", "total", "notes", "adjust", "comment")


@dataclass
class Row:
    """A student's line in the grade book.

    `earned` is the total of the marks that are known, or None if it is not graded.
    `attempts` names the stored attempt at each part. `work` and `settings` are
    digests of the files and of the cases. `shared` says that it is a partner's work.
    `remarks` are those `notes` that go on the student's page, as they name nobody.
    """

    student: Student
    submission: str
    notes: list[str]
    marks: dict[str, float | None] = field(default_factory=dict)
    extra: float = 0.0
    earned: float | None = None
    attempts: dict[str, str] = field(default_factory=dict)
    work: str = ""
    settings: str = ""
    shared: bool = False
    label: str = ""
    page: str = ""
    adjust: float | None = None
    comment: str = ""
    remarks: list[str] = field(default_factory=list)

    @property
    def total(self) -> float | None:
        """While a mark is empty there is none, until the teacher adjusts it."""
        if self.adjust is None and (self.earned is None or None in self.marks.values()):
            return None
        return round((self.earned or 0) + (self.adjust or 0), 2)


class Record:
    """The results in a folder. `warnings` are for the teacher."""

    def __init__(self, folder: Path, lookup: Lookup) -> None:
        self.folder = folder
        self._lookup = lookup
        self.rows: list[Row] = []
        self.warnings: list[str] = []
        self._written: list[dict[str, str]] = []  # The rows as they were last written.
        self._book = folder / GRADEBOOK
        self._file = folder / RECORDS / "record.json"
        self._seed = folder / RECORDS / "seed"
        if self._book.exists() and not self._file.parent.exists():
            raise self._refusal(f"holds a {GRADEBOOK} that grading did not write")

    @property
    def seed(self) -> int | None:
        """That of the last run."""
        with contextlib.suppress(OSError, ValueError):
            return int(self._seed.read_text())
        return None

    @property
    def parts(self) -> list[str]:
        """The columns of marks."""
        return list(dict.fromkeys(part for row in self.rows for part in row.marks))

    @contextlib.contextmanager
    def opened(self, seed: int, assignment: Assignment) -> Iterator[None]:
        """Read the results so far, and keep any other run out of the folder."""
        with contextlib.ExitStack() as stack:
            try:
                self._file.parent.mkdir(parents=True, exist_ok=True)
                (self.folder / FEEDBACK).mkdir(exist_ok=True)
                lock = stack.enter_context(self._file.with_name("lock").open("w"))
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise self._refusal("another run is grading into it") from None
            except OSError as error:
                cause = f"cannot make a folder here: {os_reason(error)}"
                raise self._refusal(cause) from None
            self._read()
            if self.parts and not {*self.parts} & {*assignment.part_names}:
                raise self._refusal(f"holds the marks of {listed(self.parts)}")
            file = self._file.with_name("title")
            old = file.read_text("utf-8") if self.rows and file.exists() else None
            if old not in (None, assignment.title):
                advice = "give the assignment that title again if it is the same"
                raise self._refusal(
                    f"holds the marks of {old!r}; {advice}", ", or else"
                )
            write_whole(file, assignment.title)
            write_whole(self._seed, f"{seed}\n")
            yield

    def _refusal(self, cause: str, joint: str = ";") -> InputError:
        return InputError(
            f"{cause}{joint} name another folder", source=str(self.folder)
        )

    def attempt(self, name: str) -> Attempt | None:
        """The one stored under that name."""
        with contextlib.suppress(OSError, ValueError, TypeError):
            return Attempt(
                **json.loads(self._file.with_name(f"{name}.json").read_bytes())
            )
        return None

    def attempts_at(self, work: str) -> dict[str, str]:
        """The names of the attempts that earlier runs kept for this work, by part."""
        return {
            p: name
            for r in self.rows
            if r.work == work
            for p, name in r.attempts.items()
        }

    def attempts(self, row: Row) -> dict[str, Attempt]:
        """Those of a row, by part."""
        stored = {part: self.attempt(name) for part, name in row.attempts.items()}
        return {part: attempt for part, attempt in stored.items() if attempt}

    def store(self, name: str, attempt: Attempt) -> None:
        """Keep an attempt. Any thread may call this."""
        write_whole(self._file.with_name(f"{name}.json"), json.dumps(vars(attempt)))

    def _earlier(self, rows: Sequence[Row]) -> list[list[Row]]:
        """For each of these new rows, the ones of the same student so far."""
        by_name, by_id = defaultdict(list), defaultdict(list)
        on_roster = defaultdict(list)
        for old in self.rows:
            by_name[old.student.name.casefold()].append(old)
            by_id[old.student.site, old.student.id].append(old)
            on_roster[self._lookup(old.student)].append(old)
        namesakes = Counter(s.name.casefold() for s in {row.student for row in rows})

        def same(new: Row) -> list[Row]:
            name, key = new.student.name.casefold(), (new.student.site, new.student.id)
            if new.student.id and by_id[key]:
                return by_id[key]
            if (person := self._lookup(new.student)) and on_roster[person]:
                return on_roster[person]
            alike = [old for old in by_name[name] if not (old.student.id and key[1])]
            if namesakes[name] > 1 or len({old.student.id for old in alike}) > 1:
                return [old for old in alike if old.submission == new.submission]
            return alike

        return list(map(same, rows))

    def update(self, rows: Sequence[Row], settings: str) -> list[Row]:
        """Let the rows replace those of their students, and write the grade book.

        Gives the rows that now stand for these students.
        """
        self._keep_other_edits()
        standing = []
        gone: set[int] = set()
        for new, olds in zip(rows, self._earlier(rows), strict=True):
            new.settings = settings
            olds = [old for old in olds if id(old) not in gone]
            olds.sort(key=lambda old: old.submission != new.submission)
            has_own = bool(olds and olds[0].earned and not olds[0].shared)
            if olds and (new.earned is None or (new.shared and has_own)):
                new = olds[0]
            elif olds:
                # An older release gave a pair one page.
                new.page = olds[0].page if olds[0].attempts else ""
                new.adjust, new.comment = olds[0].adjust, olds[0].comment
                new.student = new.student if new.student.id else olds[0].student
            # Of a student's several rows, one with the teacher's entries stays.
            unused = [old for old in olds[1:] if old.adjust is None and not old.comment]
            gone.update(map(id, olds[:1] + unused))
            standing.append(new)
        self.rows = [row for row in self.rows if id(row) not in gone] + standing
        self._name_rows()
        if stale := [r.label for r in self.rows if r.settings not in ("", settings)]:
            cause = "was graded before the assignment or the seed changed"
            self.warnings.append(f"the work of {listed(stale)} {cause}")
        stored = {"version": 1, "rows": list(map(dataclasses.asdict, self.rows))}
        write_whole(self._file, json.dumps(stored))
        write_whole(self._book, sheet_text(self._table()))
        return sorted(standing, key=lambda row: row.label.casefold())

    def _name_rows(self) -> None:
        """Namesakes are told apart by their ids. A row keeps its page."""
        students = {(r.student.name, r.student.id) for r in self.rows}
        namesakes = Counter(name for name, _ in students)
        taken = {row.page.casefold() for row in self.rows}
        for row in self.rows:
            name, number = row.student.name, row.student.id
            row.label = f"{name}_{number}" if number and namesakes[name] > 1 else name
            if not row.page:
                stem = _page_stem(row.label)
                pages = (f"{stem}.{n}" if n > 1 else stem for n in itertools.count(1))
                row.page = next(p for p in pages if p.casefold() not in taken)
                taken.add(row.page.casefold())
        self.rows.sort(key=lambda row: (row.label.casefold(), row.submission))

    def _table(self) -> list[list[str]]:
        parts = self.parts
        return [[*OWN_COLUMNS[:2], *parts, *OWN_COLUMNS[2:]]] + [
            [
                row.label,
                row.submission,
                *(as_cell(row.marks.get(part)) for part in parts),
                as_cell(None if row.earned is None else row.extra),
                as_cell(row.total),
                "; ".join(row.notes),
                as_cell(row.adjust),
                row.comment,
            ]
            for row in self.rows
        ]

    # Reading

    def _read(self) -> None:
        try:
            for row in json.loads(self._file.read_bytes())["rows"]:
                known = row["student"] | {"aliases": tuple(row["student"]["aliases"])}
                self.rows.append(Row(**row | {"student": Student(**known)}))
        except FileNotFoundError:
            self.rows = list(map(self._adopted, self._lines()))
        except (OSError, ValueError, KeyError, TypeError):
            cause = f"cannot be read; without it, grading goes on from {GRADEBOOK}"
            raise InputError(cause, source=str(self._file)) from None
        heading, *table = self._table()
        self._written = [dict(zip(heading, line, strict=True)) for line in table]
        self._take_edits()

    def _lines(self) -> list[dict[str, str]]:
        """The grade book as it is now, with each cell under its heading."""
        if not self._book.exists():
            return []
        table = [list(map(plain, line)) for line in read_sheet(self._book)]
        for index, heading in enumerate(table):
            keys = [c.lower() if c.lower() in OWN_COLUMNS else c for c in heading]
            if "student" in keys:
                lines = (
                    itertools.zip_longest(keys, line, fillvalue="") for line in table
                )
                return list(map(dict, lines))[index + 1 :]
        raise InputError("has no column `student`", source=str(self._book))

    def _adopted(self, line: dict[str, str]) -> Row:
        """A row of a grade book that has no record.json, as older releases left it."""
        cells = defaultdict(str, line)
        keys = list(line)
        last = keys.index("extra") if "extra" in keys else 0
        parts = [key for key in keys[:last] if key not in OWN_COLUMNS]
        total, adjust = number_in(cells["total"]), number_in(cells["adjust"])
        stems = map(_page_stem, [cells["student"], Path(cells["submission"]).stem])
        pages = (s for s in stems if (self.folder / FEEDBACK / f"{s}.html").exists())
        return Row(
            Student(cells["student"]),
            cells["submission"],
            [cells["notes"]] if cells["notes"] else [],
            {part: number_in(cells[part]) for part in parts},
            number_in(cells["extra"]) or 0,
            None if total is None else total - (adjust or 0),
            label=cells["student"],
            page=next(pages, ""),
            adjust=adjust,
            comment=cells["comment"],
        )

    def _take_edits(self) -> bool:
        """Take `adjust` and `comment`. Gives whether the file has no other edit."""
        if not self._book.exists():
            return True
        places = defaultdict(list)
        for place, line in enumerate(self._written):
            for key in _keys(line):
                places[key].append(place)
        lines = self._lines()
        is_unedited = len(lines) == len(self.rows)
        for line in lines:
            # A spreadsheet may have changed one of its two names.
            known = [places[key][0] for key in _keys(line) if len(places[key]) == 1]
            is_unedited &= bool(known) and _agree(line, self._written[known[0]])
            for row in (self.rows[place] for place in known[:1]):
                row.adjust = self._adjust(line) if "adjust" in line else row.adjust
                row.comment = line.get("comment", row.comment)
        return is_unedited

    def _adjust(self, line: dict[str, str]) -> float | None:
        if (cell := line["adjust"]) and number_in(cell) is None:
            cause = f"must be points, such as -5, and not {cell!r}"
            source = str(self._book)
            raise InputError(f"adjust for {line['student']} {cause}", source=source)
        return number_in(cell)

    def _keep_other_edits(self) -> None:
        """The teacher may have been at the grade book while the run went on."""
        with contextlib.suppress(InputError):
            if self._take_edits():
                return
        copies = (self.folder / f"gradebook-edited-{n}.csv" for n in itertools.count(1))
        copy = next(path for path in copies if not path.exists())
        write_whole(copy, self._book.read_bytes())
        edits = "had edits outside adjust and comment"
        self.warnings.append(f"{GRADEBOOK} {edits}, and is kept as {copy.name}")


def _page_stem(name: str) -> str:
    return re.sub(r"[^\w-]+", "-", name)[:60].strip("-") or "unnamed"


def _value(cell: str) -> Any:
    """A spreadsheet may write a number in another way."""
    return plain(cell) if number_in(cell) is None else number_in(cell)


def _keys(line: dict[str, str]) -> list[tuple[Any, Any]]:
    student, submission = _value(line["student"]), _value(line.get("submission", ""))
    return [(student, submission), (student, None), (None, submission)]


def _agree(line: dict[str, str], written: dict[str, str]) -> bool:
    return all(
        _value(line.get(key, "")) == _value(written.get(key, ""))
        for key in {*line, *written} - {"adjust", "comment"}
    )
