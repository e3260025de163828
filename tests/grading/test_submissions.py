"""Whose work is whose, and how it is unpacked. No program runs here."""

import io
import os
import zipfile

import pytest
from support.students import write, zipped

from pybridge import InputError, grade

SOLVER = "solve(_, _, _)."
WORK = {"nurikabe.pl": SOLVER, "README": ""}
ZIP = zipped(WORK)


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def listing(path, **options):
    return grade(path, None, list=True, **options)


def students(path, **options):
    teams = {}
    for each in listing(path, **options):
        teams.setdefault(each.submission, []).append(each.student)
    return sorted("+".join(team) for team in teams.values())


def unpacked(tmp_path, data):
    [each] = listing(write(tmp_path, {"ann.zip": data}) / "ann.zip")
    return list(each.files), list(each.notes)


METADATA = """---
submission_1:
  :submitters:
  - :name: Ann Ng
    :sid: '007'
    :email: ang@example.edu
  - :name: No
    :email: no@example.edu
  :created_at: 2024-03-11 10:00:47.000000000 Z
"""
CLASSES = [
    ({"ann_bob.zip": ZIP, "cy (1).ZIP": ZIP, "README.txt": ""}, ["ann+bob", "cy"]),
    ({"ann.zip": b"torn", "bob.rar": b"", "cy.pdf": b"", "7.zip": ZIP}, "7 ann bob cy"),
    (under("ann", WORK) | under("bob", WORK) | {"marks.csv": ""}, "ann bob"),
    ({"ann.pl": SOLVER, "bob.pro": SOLVER, "cy.pl": SOLVER}, "ann bob cy"),
    (under("download/week3", {"ann_hw3.zip": ZIP, "main.zip": ZIP}), "ann main"),
    (under("mon", {"a.zip": ZIP, "b.zip": ZIP}) | {"tue/c.zip": ZIP}, "a b tue"),
    ({"ann/nuri.zip": ZIP, "bob/nuri.zip": ZIP, "cy/hw3.zip": ZIP}, "ann bob cy"),
    (
        {
            "Ann Ng_101_assignsubmission_file_/ang_bo.zip": ZIP,
            "Cy Po_102_assignsubmission_file_/nurikabe.pl": SOLVER,
        },
        ["Ann Ng", "Cy Po"],
    ),
    (
        {
            "HW 3_ann_attempt_2007-09-20-23-10-11.txt": "receipt",
            "HW 3_ann_attempt_2007-09-20-23-10-11_ann_cy.zip": ZIP,
            "HW 3_cy_attempt_2007-09-21-08-00-00.txt": "nothing attached",
        },
        ["ann+cy"],  # The export knows cy, who has no program of their own.
    ),
    (
        {
            "ngann_LATE_1234_5678_ann_bob.zip": ZIP,
            "pocy_1235_5679_nurikabe.pl": SOLVER,
            "pocy_1235_5680_README.txt": "",
        },
        ["ngann", "pocy"],
    ),
    (
        {
            "Ann Ng_101_assignsubmission_file/final_version.zip": ZIP,
            "Ann Ng_101_assignsubmission_onlinetext/onlinetext.html": "Sorry!",
            "Participant_102_assignsubmission_file_/a.pl": SOLVER,
            "Participant_103_assignsubmission_file_/a.pl": SOLVER,
        },
        ["Ann Ng", "Participant_102", "Participant_103"],
    ),
    (
        {
            "ngann_1234_5678_ann_bob-1.zip": ZIP,  # Canvas numbers a second upload.
            "po_cy_late_1235_5679_Archive.zip": ZIP,
            "wudi_LATE_1236_link.html": "",
            "LATE_anon_x7Kq2_5680_a.pl": SOLVER,
        },
        ["anon_x7Kq2", "ngann", "po_cy", "wudi"],
    ),
    (
        {
            "HW_3_ann_ng_attempt_2007-09-20-23-10-11_a.pl": SOLVER,
            "HW_3_ann_ng_attempt_2007-09-20-23-10-11.txt": "Name: Ann Ng (ann_ng)\n",
            "HW_3_bo_attempt_2007-09-20-23-10-11.txt": "Name: Bo (Robert) Ng (bo)\n",
        },
        ["ann_ng", "bo"],
    ),
    ({"12-34 - Ann Ng - Sep 20, 2007 1159 PM - hw3.zip": ZIP}, ["Ann Ng"]),
    (
        {"12-34 - Ann Ng-Po - 20 September 2007 2359/a.pl": "", "index.html": ""},
        ["Ann Ng-Po"],
    ),
    (
        under(
            "x_export", {"submission_1/a.pl": "", "submission_metadata.yml": METADATA}
        ),
        ["Ann Ng+No"],
    ),
    (
        {f"TP 3_{u}_Tentative_2024-03-11-10-00-40_a.pl": "" for u in ("a_ng", "b_ng")},
        "a_ng b_ng",
    ),
    ({"ng_7_31_1_intro.pl": "", "team_3_8_32_last_try.zip": ZIP}, "ng team_3"),
    ({"ng_4711_88001_20240311_a.pl": "", "po_4712_88002_a.pl": ""}, "ng po"),
    ({"wu_57_901_20240311_a.pl": "", "po_58_902_a.pl": ""}, "po wu"),
    ({"L_bo_attempt_2024-03-11-10-00-47_hw_2024-03-10-09-00-00.pl": ""}, "bo"),
    ({"ann_lab2.zip": ZIP, "bob_nurikabe_2.zip": ZIP}, "ann bob"),
    ({"team_1.zip": ZIP, "team_2.zip": ZIP, "12_34.zip": ZIP}, "12+34 team_1 team_2"),
    ({"ann_ng.pl": SOLVER, "bo_wu.pl": SOLVER, "cy.pl": SOLVER}, "ann_ng bo_wu cy"),
]


@pytest.mark.parametrize(("files", "expected"), CLASSES)
@pytest.mark.parametrize("as_zip", [False, True])
def test_a_class(tmp_path, files, expected, as_zip):
    name = "fall.zip" if as_zip else "fall"
    write(tmp_path, {name: zipped(files)} if as_zip else under(name, files))
    wanted = expected.split() if isinstance(expected, str) else expected
    assert students(tmp_path / name) == wanted


@pytest.mark.parametrize(
    ("name", "files", "expected"),
    [
        ("cs101-submissions", {"a.pl": SOLVER, "b.pl": "move_tiles."}, "a b"),
        ("fall", {"README": "", "a/x.pl": SOLVER, "b/x.pl": "", "c/x.pl": ""}, "a b c"),
        ("fall", {"ann.pl": SOLVER, "late/bob.pl": SOLVER}, "ann late"),
    ],
)
def test_a_class_without_rival_answers(tmp_path, name, files, expected):
    write(tmp_path, under(name, files))
    assert students(tmp_path / name) == expected.split()


@pytest.mark.parametrize(
    "files",
    [
        WORK | {"nurikabe_old.pl": SOLVER, "backup.zip": ZIP},
        {"README.txt": "", "mine.pl": SOLVER, "mine_old.pl": "a."},
        {"part1/code.pl": "move_tiles.", "part2/hexiom.pl": "solver(_)."},
        under("part1", WORK) | under("part2", WORK),
        {"mine.pl": ":- [grid].\n" + SOLVER, "grid.pl": "cell(1)."},
        under("My Prolog code", WORK) | {"__MACOSX/._x.pl": ""},
        {"hw3.zip": ZIP},
        {"family.pl": SOLVER},
        {"p.pl": SOLVER, "q.pl": "move_tiles."},
    ],
)
@pytest.mark.parametrize("as_zip", [False, True])
def test_one_submission(tmp_path, files, as_zip):
    name = "ann_bob.zip" if as_zip else "ann_bob"
    write(tmp_path, {name: zipped(files)} if as_zip else under(name, files))
    assert students(tmp_path / name) == ["ann+bob"]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ng_1_2_a.pl": "", "ann.zip": ZIP}, "fits no one layout"),
        ({"marks.csv": "", "index.html": ""}, "holds no submission"),
        ({"ng_1_2_a.pl": "", "Cy_3_assignsubmission_file/a.pl": ""}, "as Moodle would"),
        ({"hw_2024_03_ann.zip": ZIP, "hw_2024_03_bob.zip": ZIP}, "share an id"),
        ({"README": "", "ann.pl": SOLVER, "bob.pl": SOLVER}, "may be a class"),
        (under("ann", WORK) | under("bob", WORK) | {"README": ""}, "may be a class"),
        ({"README": "", "ann/a.pl": SOLVER, "bob/b.pl": "a."}, "may be a class"),
        ({"submission_metadata.yml": "- 1", "submission_1/a.pl": ""}, "not as Grade"),
        ({"submission_metadata.yml": METADATA, "submission_2/a.pl": ""}, "nobody for"),
    ],
)
def test_what_fits_no_layout_or_two_is_refused(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        listing(write(tmp_path, files))


def test_a_lone_zip_with_two_answers_is_refused(tmp_path):
    write(tmp_path, {"two.zip": zipped({"ann.pl": SOLVER, "bo.pl": SOLVER})})
    with pytest.raises(InputError, match="may be a class"):
        listing(tmp_path / "two.zip")


def test_a_program_that_loads_a_classmates_is_still_its_own_submission(tmp_path):
    write(tmp_path, {"ann.pl": SOLVER, "bob.pl": ":- [ann]."})
    assert [each.files for each in listing(tmp_path)] == [("ann.pl",), ("bob.pl",)]


@pytest.mark.parametrize(
    ("name", "early", "late"),
    [
        ("HW_ann_attempt_{}_{}", "2024-03-09-23-00-00", "2024-03-10-08-00-00"),
        ("1-2 - Ann Ng - {}/{}", "Sep 9, 2024 1126 AM", "Sep 9, 2024 126 PM"),
    ],
)
def test_the_last_attempt_counts(tmp_path, name, early, late):
    write(tmp_path, {name.format(early, "z.pl"): "", name.format(late, "a.pl"): ""})
    [each] = listing(tmp_path)
    assert (each.files, each.notes) == (("a.pl",), ("the last of 2 attempts",))


def test_a_partner_gets_a_row_only_if_known_and_without_work(tmp_path):
    own = {"ng_1_11_ang_bo.zip": ZIP, "po_LATE_2_12_cpo_ang.zip": ZIP}
    write(tmp_path, under("class", own))
    assert students(tmp_path / "class") == ["ng", "po"]
    assert listing(tmp_path / "class")[1].notes[0] == "late"
    sheet = "Student,ID,SIS Login ID,Section\nNg,1,ang,A\nPo,2,cpo,A\nBo Wu,3,bo,A\n"
    roster = write(tmp_path, {"roster.csv": sheet}) / "roster.csv"
    assert students(tmp_path / "class", roster=roster) == ["Bo Wu+ng", "po"]


def test_names_from_macos_are_read_as_utf8(tmp_path):
    data = zipped({"JoseXX Ng_1_assignsubmission_file/a.pl": ""})
    write(tmp_path, {"class.zip": data.replace(b"eXX", "e\u0301".encode())})
    assert students(tmp_path / "class.zip") == ["Jos\u00e9 Ng"]


def test_an_export_in_a_folder_is_still_a_class(tmp_path):
    versions = dict.fromkeys(["naive.pl", "quick.pl", "probing.pl", "README"], SOLVER)
    export = zipped({"ann.zip": ZIP, "bob.zip": ZIP})
    write(tmp_path, {"monday.zip": export, "cy.zip": zipped(versions)})
    assert students(tmp_path) == ["ann", "bob", "cy"]
    assert students(tmp_path / "cy.zip") == ["cy"]


def test_earlier_results_are_no_submission_but_an_empty_folder_is(tmp_path):
    results = {"out/.grading/seed": "1", "out/feedback/ann.html": ""}
    write(tmp_path, {"ann.zip": ZIP, "bob.zip": ZIP} | results)
    (tmp_path / "cy").mkdir()
    assert students(tmp_path) == ["ann", "bob", "cy"]


def test_every_name_stays_below_the_folder(tmp_path):
    names = ["../../up.pl", "/root.pl", "C:\\hw\\win.pl", "__MACOSX/._a", "ReadMe.md"]
    files, notes = unpacked(tmp_path, zipped(dict.fromkeys(names, "")))
    assert (sorted(files), notes) == (
        ["ReadMe.md", "hw/win.pl", "root.pl", "up.pl"],
        [],
    )
    assert sorted(os.listdir(tmp_path)) == ["ann.zip"]


def test_no_link_is_followed(tmp_path):
    write(tmp_path, {"elsewhere/secret.pl": SOLVER, "bob/README": ""})
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        link = zipfile.ZipInfo("a.pl")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, str(tmp_path / "elsewhere/secret.pl"))
    expected = [], ["left out a.pl (a link)"]
    assert unpacked(tmp_path, data.getvalue()) == expected

    (tmp_path / "bob/a.pl").symlink_to(tmp_path / "elsewhere/secret.pl")
    (tmp_path / "bob/src").symlink_to(tmp_path / "elsewhere")
    [bob] = listing(tmp_path / "bob")
    assert (bob.files, bob.notes) == (
        ("README",),
        ("left out a.pl (a link), src (a link)",),
    )


def large():
    return zipped({"big": bytes(33 << 20)})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: zipped(dict.fromkeys(map(str, range(2001)), "")), "limit of 2,000"),
        (lambda: zipped(WORK | dict.fromkeys(["v1.zip", "v2.zip"], large())), "64 MiB"),
        (lambda: ZIP[:-30], "a broken ZIP"),
        (lambda: b"", "a broken ZIP"),
    ],
)
def test_what_is_refused_is_not_unpacked(tmp_path, make, cause):
    files, [note] = unpacked(tmp_path, make())
    assert files == [] and cause in note
