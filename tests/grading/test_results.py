"""The grade book grows and loses nothing, and a roster gets its marks."""

import contextlib
import csv
import io
from unittest import mock

import pytest
from support.students import book, write

from pybridge import InputError, grade
from pybridge.grading import _class, _record
from pybridge.grading._assignment import Part
from pybridge.grading._marking import Attempt
from pybridge.grading._roster import Roster
from pybridge.grading._sites import Student

TASK = {
    "assignment.toml": """title = "Lists"
[[part]]
name = "p"
weight = 1
goals = ["p"]
[[part]]
name = "q"
weight = 1
goals = ["q"]
""",
    "reference.pl": "p. q.",
}


class QuickMarker(contextlib.nullcontext):
    """Runs no Prolog: a part is right if some file has its name."""

    def __init__(self, files, *_):
        super().__init__(self)
        self.text = b"".join(files.values()).decode()

    def attempt(self, part, *_):
        return Attempt("a.pl", [], [], 100 * (part.name in self.text))


@pytest.fixture
def graded(tmp_path, monkeypatch):
    """Grades files into one folder, and gives its grade book."""
    task = write(tmp_path / "task", TASK)
    parts = [Part(name, name, 1, 0, frozenset()) for name in "pq"]
    monkeypatch.setattr(_class.FolderAssignment, "_parts", lambda *_: parts)
    monkeypatch.setattr(_class, "Marker", QuickMarker)

    def run(files, **options):
        paths = [write(tmp_path / "class", files) / name for name in files]
        grade(paths, tmp_path / "out", assignment=task, unconfined=True, **options)
        return book(tmp_path / "out")

    return run


def save(path, rows, encoding="utf-8", **dialect):
    with open(path, "w", newline="", encoding=encoding) as file:
        writer = csv.DictWriter(file, list(next(iter(rows.values()))), **dialect)
        writer.writeheader()
        writer.writerows(reversed(rows.values()))


def totals(rows):
    return {name: row["total"] for name, row in rows.items()}


def test_the_record_grows_and_keeps_the_teachers_columns(graded, tmp_path):
    out = tmp_path / "out"
    rows = graded({"007.pl": "p. q.", "zo\u00e9.pl": "p."})
    rows["007"] |= {"student": "7", "adjust": "-2,5", "comment": "=late; but fine"}
    rows["zo\u00e9"] |= {"adjust": "+5", "total": "50,0"}
    save(out / "gradebook.csv", rows, "cp1252", delimiter=";")

    rows = graded({"cy.pl": "q."})
    assert totals(rows) == {"007": "97.5", "cy": "50", "zo\u00e9": "55"}
    assert rows["007"]["comment"] == "'=late; but fine"
    assert not list(out.glob("gradebook-*"))

    rows["cy"]["q"] = "99"
    save(out / "gradebook.csv", rows)
    edited = (out / "gradebook.csv").read_bytes()
    rows = graded({"zo\u00e9.pl": "p. q."}, parts=["p", "q"])
    assert totals(rows) == {"007": "97.5", "cy": "50", "zo\u00e9": "105"}
    assert (out / "gradebook-edited-1.csv").read_bytes() == edited
    assert graded({"cy.pl": "q."}, parts="p") == rows

    rows["cy"]["adjust"] = "lots"
    save(out / "gradebook.csv", rows)
    with pytest.raises(InputError, match="adjust for cy must be points"):
        graded({"cy.pl": "q."})


def test_the_rows_of_an_older_release_stay(graded, tmp_path):
    old = "student,submission,p,extra,total,notes\r\n"
    old += "ann,ann.zip,80,5,85,ok\r\nbob,bob.pl,0,0,0,\r\n"
    write(
        tmp_path / "out",
        {"gradebook.csv": old, ".grading/seed": "7\n", "feedback/ann.html": "hers"},
    )
    rows = graded({"bob.pl": "p. q."})
    assert totals(rows) == {"ann": "85", "bob": "100"}
    assert (rows["ann"]["p"], rows["ann"]["notes"]) == ("80", "ok")
    assert (tmp_path / "out/feedback/ann.html").read_text() == "hers"
    assert not list((tmp_path / "out").glob("gradebook-*"))


def test_another_assignment_never_replaces_a_row(graded, tmp_path):
    graded({"ann.pl": "p."})
    write(
        tmp_path / "task",
        {"assignment.toml": TASK["assignment.toml"].replace("Lists", "Trees")},
    )
    with pytest.raises(InputError, match="holds the marks of 'Lists'"):
        graded({"ann.pl": "q."})


def test_namesakes_keep_their_own_rows(graded):
    graded({"Ann Ng_1_assignsubmission_file_a.pl": "p."})
    rows = graded({"Ann Ng_2_assignsubmission_file_a.pl": "p. q."})
    assert totals(rows) == {"Ann Ng_1": "50", "Ann Ng_2": "100"}


@pytest.mark.parametrize("writes", [1, 3, 4])
def test_a_full_disk_leaves_a_whole_grade_book(graded, tmp_path, writes):
    before, write_whole, left = (
        graded({"ann.pl": "p."}),
        _record.write_whole,
        iter(range(writes)),
    )

    def failing(path, text):
        if next(left, None) is None:
            raise InputError("cannot write: no space left on device")
        write_whole(path, text)

    with mock.patch.object(_record, "write_whole", failing), pytest.raises(InputError):
        graded({"bob.pl": "q."})
    assert book(tmp_path / "out") == before
    assert totals(graded({"bob.pl": "q."})) == {"ann": "50", "bob": "50"}


def test_a_roster_is_filled_in(graded, tmp_path):
    roster = write(tmp_path, {"names.txt": "Ann Ng,ang\nBo Wu,bo\n"}) / "names.txt"
    graded({"Ann Ng.pl": "q.", "cy.pl": "p."}, roster=roster)
    assert list(graded({"ang_hw1.pl": "p. q."}, roster=roster)) == ["Ann Ng", "cy"]
    assert (tmp_path / "out/upload.csv").read_text() == "Ann Ng,ang,100\nBo Wu,bo,\n"
    summary = (tmp_path / "out/summary.html").read_text()
    assert "handed in nothing: Bo Wu" in summary and "or several: cy" in summary


# ruff: noqa: E501
# Each sheet has MARK where the mark belongs, and then whose it is and what it is.
SHEETS = {
    "canvas": (
        """Student,ID,SIS Login ID,Section,Quiz (7),Lists (8),Current Score
    Points Possible,,,,5.00,20.00,(read only)
"Ng, Ann",12,ang,A,4.00,MARK,80
"Ng, Ann",13,ang2,A,3.00,,60
""",
        Student("ngann", "Canvas", "12"),
        "17",
    ),
    "moodle": (
        """ID,Vollst\u00e4ndiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung,\u00c4nderbar,Zuletzt
Teilnehmer/in12,Ann Ng,ang@example.edu,Abgegeben,MARK,"10,00",Ja,-
Teilnehmer/in13,Bo Wu,bo@example.edu,Keine Abgabe,,"10,00",Ja,-
""",
        Student("Teilnehmerin_12", "Moodle", "12"),
        "8.5",
    ),
    "moodle-groups": (
        """Identifier,Full name,Email address,Group,Grade,Maximum Grade,Grade can be changed,Last
Participant 1,Ann Ng,ang@example.edu,Team A,MARK,100.00,Yes,-
Participant 2,Bo Wu,bo@example.edu,Team B,,100.00,Yes,-
Participant 3,Cy Po,cy@example.edu,Team A,MARK,100.00,Yes,-
""",
        Student("Team A", "Moodle", "2"),
        "85",
    ),
    "brightspace": (
        """OrgDefinedId,Last Name,First Name,HW 3 Points Grade <Numeric MaxPoints:40>,End-of-Line Indicator
#0012,Ng,Ann,MARK,#
#0013,Wu,Bo,,#
""",
        Student("Ann Ng", "Brightspace", "991"),
        "34",
    ),
    "blackboard": (
        """Last Name,First Name,Username,Student ID,Total [Total Pts: up to 9 Score] |1,Lists [Total Pts: 50 Score] |2
Ng,Ann,ang,12,3,MARK
Wu,Bo,bo,13,3,
""",
        Student("ang", "Blackboard"),
        "42.5",
    ),
    "list": (
        "Name,Email,Lists\nA. Ng,ang@example.edu,MARK\nAnn Ng,other@example.edu,\n",
        Student("Ann Ng", "Gradescope", "ang@example.edu", ("ang@example.edu",)),
        "85",
    ),
}


def cells(text):
    rows = csv.reader(io.StringIO(text.lstrip("\ufeff")))
    return [[cell.strip() for cell in row] for row in rows]


def filled(tmp_path, data, students, column=None):
    roster = Roster(write(tmp_path, {"a.csv": data}) / "a.csv", "Lists", column)
    sheet, remarks = roster.filled((student, 85) for student in students)
    return cells(sheet), remarks


@pytest.mark.parametrize("site", SHEETS)
@pytest.mark.parametrize(
    ("separator", "encoding", "above"),
    [(",", "utf-8", []), (";", "cp1252", [["Spring term"], []]), ("\t", "utf-16", [])],
)
def test_each_sites_sheet_however_it_is_saved(
    tmp_path, site, separator, encoding, above
):
    sheet, student, mark = SHEETS[site]
    saved = io.StringIO()
    rows = [*above, *cells(sheet.replace("MARK", "")), ["", ""]]
    csv.writer(saved, delimiter=separator).writerows(rows)
    found, [remark] = filled(tmp_path, saved.getvalue().encode(encoding), [student])
    assert found == cells(sheet.replace("MARK", mark))
    assert remark.startswith("handed in nothing")


def test_a_match_is_never_guessed(tmp_path):
    sheet = SHEETS["canvas"][0].replace("MARK", "")
    strangers = [Student("Ann Ng"), Student("Ann"), Student("ngann", "Canvas", "99")]
    found, remarks = filled(tmp_path, sheet, strangers)
    assert found == cells(sheet) and remarks[0].endswith("Ann Ng, Ann, ngann")


def test_another_assignments_column_is_taken_only_if_named(tmp_path):
    sheet = SHEETS["canvas"][0].replace("MARK", "").replace("Lists", "Exam")
    found, _ = filled(tmp_path, sheet, [Student("ang")])
    assert [row[-1] for row in found] == ["Lists", "100", "85", ""]
    assert [row[:-1] for row in found] == cells(sheet)
    assert filled(tmp_path, sheet, [Student("ang")], "quiz")[0][2][4] == "4.25"
    with pytest.raises(InputError, match=r"one of: Quiz \(7\), Exam \(8\)"):
        filled(tmp_path, sheet, [], "Test")


def test_an_id_saved_as_a_decimal_is_no_other_students(tmp_path):
    sheet = SHEETS["canvas"][0].replace("MARK", "").replace(",12,", ",12.0,")
    for number, mark in ("12", "17"), ("120", ""):
        found, _ = filled(tmp_path, sheet, [Student("ngann", "Canvas", number)])
        assert found[2][5] == mark


@pytest.mark.parametrize(
    "sheet",
    [
        SHEETS["moodle-groups"][0].replace("MARK,100.00", "MARK,n/a", 1),
        "Login,Name,Room,Year,Term,Tutor\nannng1,Ann Ng,R,2,A,T\nbowuu7,Bo,R,2,A,T\nchrispo3,Cy,R,2,A,T",
    ],
    ids=["damaged", "a list"],
)
def test_what_only_resembles_moodles_sheet_loses_no_cell(tmp_path, sheet):
    found, _ = filled(tmp_path, sheet, [Student("Ann Ng")])
    assert [row[:-1] for row in found] == cells(sheet) and found[1][-1] == "85"
