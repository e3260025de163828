"""A course site's sheet of students, and the same sheet with marks to upload."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pybridge.core import InputError, listed
from pybridge.grading._sheets import as_cell, number_in, read_sheet, sheet_text
from pybridge.grading._sites import Student

UPLOAD = "upload.csv"

_OF_100 = ", so marks are out of 100"

# Headings, as `_key` gives them.
_FIRST = r"(first|given)name|vorname|prénom"
_LAST = r"(last|family)name|surname|nachname|nom"
_NAME = r"(student|full|vollständiger)?(name|student)|nomcomplet"
_ID = r".*(username|login|mail|id|idnumber|studentnumber)(address|adresse)?"
_PLAIN_ID = r"(user|student|net)?(id|login)|username|e?mail(address)?"

_PARTICIPANT = r"\D{5,}\d+"  # Moodle's word for one, and a number.

# The heading of a column that takes marks. The site "" is a plain list.
_MARKS = {
    "Canvas": r"(?P<title>.+?) *\(\d+\)$",
    "Brightspace": r"(?P<title>.+) Points Grade(.*Max ?Points: ?(?P<points>[\d.,]+))?",
    # A calculated column says "up to 100", and cannot be uploaded.
    "Blackboard": r"(?P<title>.+?) *\[[^\]:]+:\s*(?P<points>[\d.,]+)[^\]]*\] *\|",
    "": r"(?P<title>.+)",
}

_Rows = list[list[str]]


class _Column(NamedTuple):
    """A column for marks, and the points that it is out of, if the sheet says."""

    place: int
    title: str
    points: float | None


class _Sheet(NamedTuple):
    """`above` the students stand the heading, if any, and Canvas's row of points."""

    site: str
    above: _Rows
    students: _Rows
    columns: list[_Column]


def _key(text: str) -> str:
    """A name or id, whatever a site or a spreadsheet did to its case and signs."""
    text = unicodedata.normalize("NFKC", text).casefold()
    return re.sub(r"(?<=\d)\.0$|[\W_]+", "", text).lstrip("0")


def _sheet(rows: _Rows) -> _Sheet:
    """The heading may stand below a title. A plain list needs none."""
    width = max((i for row in rows for i, cell in enumerate(row, 1) if cell), default=0)
    rows = [(row + [""] * width)[:width] for row in rows]
    for read in (_by_heading, _moodle, _headed_list):
        for index, heading in enumerate(rows[:5]):
            if sheet := read(heading, rows[index + 1 :]):
                return sheet
    return _Sheet("", [], rows, [])


def _headed(site: str, above: _Rows, students: _Rows) -> _Sheet:
    columns = []
    for place, cell in enumerate(above[0]):
        if found := re.match(_MARKS[site], cell, re.I):
            points = above[-1][place] if above[1:] else found.groupdict().get("points")
            columns.append(_Column(place, found["title"], number_in(points or "")))
    return _Sheet(site, above, students, columns)


def _by_heading(heading: list[str], rows: _Rows) -> _Sheet | None:
    keys = list(map(_key, heading))
    if keys[0] in ("student", "lastname") and {"id", "section"} <= {*keys}:
        place = keys.index("id")
        above = [heading, *(row for row in rows[:2] if not row[place])]
        if "possible" not in above[-1][0].lower():
            above.append(["Points Possible", *[""] * (len(heading) - 1)])
        return _headed("Canvas", above, [row for row in rows if row[place]])
    if "endoflineindicator" in keys:
        return _headed("Brightspace", [heading], rows)
    if any(re.search(r"\|\s*\d+$", cell) for cell in heading):
        return _headed("Blackboard", [heading], rows)
    return None


def _moodle(heading: list[str], rows: _Rows) -> _Sheet | None:
    """Its headings are translated, so it is known by its shape.

    Each row starts "Participant 7", and the grade stands before the maximum grade.
    """
    students = [row for row in rows if re.fullmatch(_PARTICIPANT, row[0])]
    words = {row[0].rstrip("0123456789") for row in students}
    strays = len(rows) - len(students)  # A spreadsheet may have added a total.
    if len(words) != 1 or strays > 1 or re.fullmatch(_PARTICIPANT, heading[0]):
        return None
    for place in reversed(range(2, len(heading) - 2)):
        [points, *others] = {number_in(row[place]) for row in students}
        if points and not others and re.search(r"[^\W\d]", heading[place]):
            column = _Column(place - 1, heading[place - 1], points)
            return _Sheet("Moodle", [heading], students, [column])
    return None


def _headed_list(heading: list[str], rows: _Rows) -> _Sheet | None:
    known = "|".join([_FIRST, _LAST, _NAME, _PLAIN_ID])
    is_heading = any(re.fullmatch(known, _key(cell)) for cell in heading)
    return _headed("", [heading], rows) if is_heading else None


def _known_as(sheet: _Sheet, row: list[str]) -> dict[str, list[str]]:
    """A student's names, ids and groups, and their number on the site."""

    def under(pattern: str) -> list[str]:
        pairs = zip(sheet.above[0] if sheet.above else [], row, strict=False)
        return [
            cell for top, cell in pairs if cell and re.fullmatch(pattern, _key(top))
        ]

    ids = [cell.lstrip("#") for cell in under(_ID)]
    names = [*under(_NAME), " ".join(under(_FIRST) + under(_LAST))]
    groups, number = [], ""
    if sheet.site == "Canvas":
        number = under("id")[0]
    elif sheet.site == "Blackboard":
        ids += row[2:3]  # Its user name, under a heading in any language.
    elif sheet.site == "Moodle":
        number = re.sub(r"\D", "", row[0])
        ids = [cell for cell in row if "@" in cell] + ids[1:]
        names += [row[1]] if ids else []  # Marked blind, it has neither.
        # One of these is the group, under a heading in any language.
        groups = [c for c in row[1 : sheet.columns[0].place] if c not in names + ids]
    elif not sheet.above:  # In "Ng, Ann" neither cell is a name by itself.
        parts = [cell for cell in row if cell.istitle() and " " not in cell]
        ids = [cell for cell in row if cell not in parts]
        names = [" ".join(parts), ", ".join(filter(None, row))][:: 1 if ids else -1]
    ids += [cell.partition("@")[0] for cell in ids if "@" in cell]
    names += [turn for name in names for turn in _turned(name)]
    return {"name": names, "id": ids, "group": groups, "number": [number]}


def _turned(name: str) -> list[str]:
    """Ann Ng for "Ng, Ann", and Ng Ann for "Ann Ng"."""
    if "," in name:
        return [" ".join(reversed(name.split(",", 1)))]
    words = name.split()
    return [" ".join(words[n:] + words[:n]) for n in range(1, len(words))]


class Roster:
    """The sheet in a file, whose column `column`, or else `title`, gets the marks."""

    def __init__(self, path: Path, title: str, column: str | None) -> None:
        self._sheet = sheet = _sheet(read_sheet(path))
        if not sheet.students:
            raise InputError("lists no student", source=str(path))
        self._students = []
        self._places: dict[tuple[str, str], set[int]] = defaultdict(set)
        for place, row in enumerate(sheet.students):
            known = _known_as(sheet, row)
            name = next(filter(None, known["name"] + known["id"]), row[0])
            [number], ids = known["number"], tuple(known["id"])
            self._students.append(Student(name, sheet.site, number, ids))
            for kind, words in known.items():
                for key in filter(None, map(_key, words)):
                    self._places[kind, key].add(place)
        if not self._places:
            cause = "has no column of names, user names, e-mail addresses or ids"
            raise InputError(cause, source=str(path))
        self._remarks = []
        if not sheet.site and len(sheet.columns) > 3:
            self._remarks = [f"the roster is no site's sheet that we know{_OF_100}"]
        self._column = self._chosen(title, column, str(path)) or self._added(title)

    def lookup(self, student: Student) -> Student | None:
        """The student as the roster has them, if it has just one such."""
        places = self._matches(student)
        return self._students[places[0]] if len(places) == 1 else None

    def filled(
        self, totals: Iterable[tuple[Student, float | None]]
    ) -> tuple[str, list[str]]:
        """The sheet with these marks out of 100, and what to tell the teacher."""
        sheet, column = self._sheet, self._column
        claims: dict[int, set[float | None]] = defaultdict(set)
        lists: dict[str, list[str]] = defaultdict(list)
        for student, total in totals:
            for place in (places := self._matches(student)):
                claims[place].add(total)
            if not places:
                what = "work that matches nobody on the roster, or several"
                lists[what].append(student.name)
        rows = [list(row) for row in sheet.students]
        for place, row in enumerate(rows):
            name, is_moodle = self._students[place].name, sheet.site == "Moodle"
            [total, *others] = claims[place] or [None]
            if is_moodle and any(cell.endswith(" late") for cell in row):
                lists["late"].append(name)
            if not claims[place]:
                lists["handed in nothing"].append(name)
            elif others or total is None:
                why = "with several marks" if others else "with no total yet"
                lists[f"left out of {UPLOAD}, {why}"].append(name)
            else:
                if is_moodle and total > 100:
                    lists["cut to the maximum, as Moodle demands"].append(name)
                    total = 100
                points = max(total, 0) * (column.points or 100) / 100
                row[column.place] = as_cell(points)
        told = [f"{what}: {', '.join(who)}" for what, who in lists.items()]
        if sheet.site and not column.points:
            told.append(f"the roster gives {column.title} no points{_OF_100}")
        return sheet_text(sheet.above + rows), told + self._remarks

    def _chosen(self, title: str, name: str | None, source: str) -> _Column | None:
        """A column that holds other marks is never taken unless it is named."""
        site, above, students, columns = self._sheet
        if site == "Moodle":
            return columns[0]
        wanted, headings = _key(name or title), {c: above[0][c.place] for c in columns}
        found = [c for c in columns if wanted in (_key(c.title), _key(headings[c]))]
        if len(found) > 1 or (name and not found):
            known = listed(list(headings.values()), 20)
            cause = f"has no one column {name or title!r}; give --column one of"
            raise InputError(f"{cause}: {known}", source=source)
        if not found:
            is_sole = site and len(columns) == 1
            alike = [c for c in columns if is_sole or wanted in _key(c.title)]
            found = [c for c in alike if not any(row[c.place] for row in students)]
        return found[0] if len(found) == 1 else None

    def _added(self, title: str) -> _Column:
        """A new column, which is the last but for Brightspace's own."""
        site, above, students, columns = self._sheet
        place = len(students[0]) - (site == "Brightspace")
        for row in above + students:
            row.insert(place, "")
        if above:
            above[-1][place] = "100"
            above[0][place] = title
        if site == "Brightspace":
            above[0][place] += " Points Grade <Numeric MaxPoints:100>"
        if site and columns:
            advice = "--column names one of the roster's"
            self._remarks.append(f"{UPLOAD} has a new column; {advice}")
        return _Column(place, title, 100)

    def _matches(self, student: Student) -> list[int]:
        """The student's row, or a group's rows. A match is never guessed."""

        def found(kind: str, words: Sequence[str]) -> set[int]:
            return {p for w in words for p in self._places.get((kind, _key(w)), ())}

        name = student.name.removesuffix(f"_{student.id}")
        if student.site == "Moodle" and (group := found("group", [name])):
            return sorted(group)
        if student.id and student.site == self._sheet.site in ("Canvas", "Moodle"):
            places = found("number", [student.id])
        else:
            places = found("id", student.aliases[:1]) or found("id", student.aliases)
            places = places or found("id", [name]) or found("name", [name])
        return list(places) if len(places) == 1 else []
