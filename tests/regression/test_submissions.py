"""Whose work is whose, and how it is unpacked. No program runs here."""

import io
import os
import zipfile

import pytest
from support.students import write, zipped

from pybridge.regression._sources import Sources
from pybridge.regression._submissions import find_submissions

SOLVER = "solve(_, _, _)."
WORK = {"nurikabe.pl": SOLVER, "README": ""}
ZIP = zipped(WORK)


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def students(path):
    with find_submissions([str(path)]) as (found, _):
        return sorted("+".join(each.students) for each in found)


def unpacked(tmp_path, data):
    write(tmp_path, {"ann.zip": data})
    with find_submissions([str(tmp_path / "ann.zip")]) as ([submission], _):
        result = submission.unpack(tmp_path / "deep" / "out")
    return [str(path.relative_to(result.folder)) for path in result.paths], result.notes


CLASSES = [
    ({"ann_bob.zip": ZIP, "cy (1).ZIP": ZIP, "README.txt": ""}, ["ann+bob", "cy"]),
    ({"ann.zip": b"torn", "bob.rar": b"", "cy.pdf": b"", "7.zip": ZIP}, "7 ann bob cy"),
    (under("ann", WORK) | under("bob", WORK) | {"marks.csv": ""}, "ann bob"),
    ({"ann.pl": SOLVER, "bob.pro": SOLVER, "cy.pl": SOLVER}, "ann bob cy"),
    (under("download/week3", {"ann_hw3.zip": ZIP, "main.zip": ZIP}), "ann main"),
    (under("mon", {"a.zip": ZIP, "b.zip": ZIP}) | {"tue/c.zip": ZIP}, "a b c"),
    ({"ann/nuri.zip": ZIP, "bob/nuri.zip": ZIP, "cy/hw3.zip": ZIP}, "ann bob cy"),
    (
        {
            "Ann Ng_101_assignsubmission_file_/ang_bo.zip": ZIP,
            "Cy Po_102_assignsubmission_file_/nurikabe.pl": SOLVER,
        },
        ["Cy Po", "ang+bo"],
    ),
    (
        {
            "HW 3_ann_attempt_2007-09-20-23-10-11.txt": "receipt",
            "HW 3_ann_attempt_2007-09-20-23-10-11_ann_bob.zip": ZIP,
            "HW 3_cy_attempt_2007-09-21-08-00-00.txt": "nothing attached",
        },
        ["ann+bob", "cy"],
    ),
    (
        {
            "ngann_LATE_1234_5678_ann_bob.zip": ZIP,
            "pocy_1235_5679_nurikabe.pl": SOLVER,
            "pocy_1235_5680_README.txt": "",
        },
        ["ann+bob", "pocy"],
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
        ["ann+bob", "anon_x7Kq2", "po_cy", "wudi"],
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
]


@pytest.mark.parametrize(("files", "expected"), CLASSES)
@pytest.mark.parametrize("as_zip", [False, True])
def test_a_class(tmp_path, files, expected, as_zip):
    name = "fall.zip" if as_zip else "fall"
    write(tmp_path, {name: zipped(files)} if as_zip else under(name, files))
    wanted = expected.split() if isinstance(expected, str) else expected
    assert students(tmp_path / name) == wanted


@pytest.mark.parametrize(
    "files",
    [
        WORK | {"nurikabe_old.pl": SOLVER, "backup.zip": ZIP},
        {"README.txt": "", "mine.pl": SOLVER, "first_try.pl": SOLVER},
        {"part1/code.pl": "move_tiles.", "part2/hexiom.pl": "solver(_)."},
        under("part1", WORK) | under("part2", WORK),
        {"mine.pl": ":- [grid].\n" + SOLVER, "grid.pl": "cell(1)."},
        under("Prolog thing", WORK) | {"__MACOSX/._x.pl": ""},
        {"hw3.zip": ZIP},
    ],
)
@pytest.mark.parametrize("as_zip", [False, True])
def test_one_submission(tmp_path, files, as_zip):
    name = "ann_bob.zip" if as_zip else "ann_bob"
    write(tmp_path, {name: zipped(files)} if as_zip else under(name, files))
    assert students(tmp_path / name) == ["ann+bob"]


def test_a_helper_that_canvas_renumbered_is_found_by_its_name(tmp_path):
    write(tmp_path, {"ng_123_456_main.pl": ":- [grid].", "ng_123_457_grid-2.pl": "a."})
    out = tmp_path / "out"
    with find_submissions([str(tmp_path)]) as ([submission], _):
        Sources(submission.unpack(out)).with_loaded([out / "main.pl"])
    assert (out / "grid.pl").read_text() == "a."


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
    assert sorted(os.listdir(tmp_path)) == ["ann.zip", "deep"]


def test_no_link_is_followed(tmp_path):
    write(tmp_path, {"elsewhere/secret.pl": SOLVER, "bob/README": ""})
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        link = zipfile.ZipInfo("a.pl")
        link.external_attr = 0o120777 << 16
        archive.writestr(link, str(tmp_path / "elsewhere/secret.pl"))
    expected = [], ["left out a.pl (a link)", "no README"]
    assert unpacked(tmp_path, data.getvalue()) == expected

    (tmp_path / "bob/a.pl").symlink_to(tmp_path / "elsewhere/secret.pl")
    (tmp_path / "bob/src").symlink_to(tmp_path / "elsewhere")
    with find_submissions([str(tmp_path / "bob")]) as ([submission], _):
        result = submission.unpack(tmp_path / "out")
    assert os.listdir(tmp_path / "out") == ["README"]
    assert result.notes == ["left out a.pl (a link), src (a link)"]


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
    assert not (tmp_path / "deep").exists()
