"""How each course site lays out its download of a class's work."""

import contextlib
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import PurePosixPath

from pybridge.core import InputError, listed, one_line
from pybridge.grading._files import File, Item, Tree, is_archive, is_prolog

_PAPERWORK = re.compile(
    r"read[ _-]?me.*|.*\.(csv|xlsx?|ods|html?|xml|json|ya?ml)", re.I
)
_GRADESCOPE = "submission_metadata.yml"
_RECEIPT = PurePosixPath(".txt")  # Blackboard's, for each attempt.
_CANVAS_END = r"_(?:(?P<number>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
_NO_DASH = r"(?:(?! - ).)*"
# The name of each file or folder at the top of a download.
_LAYOUTS = {
    "Moodle": r"(?P<who>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)",
    "Blackboard": r"(?P<who>.+?_.+?)_[^_\d]+_(?P<when>\d{4}(?:-\d\d){5})_?(?P<file>.*)",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<who>.+?) - "
    rf"(?P<when>(?={_NO_DASH}\d{{4}})\S+ {_NO_DASH})(?: - (?P<file>.+))?",
    "Canvas": r"(?:(?P<who>[\w-]+?)_)??(?P<late>(?i:late)_)?"
    rf"(?P<id>anon_[^_]{{5}}|(?<=_)\d+){_CANVAS_END}",
}
# A Canvas group's name may itself end in a number, as in team_3.
_CANVAS_GROUP = rf"(?P<who>[\w-]+?_\d{{1,3}})_(?P<id>\d+){_CANVAS_END}"
_TIMES = (
    "%Y-%m-%d-%H-%M-%S",
    "%b %d, %Y %I%M %p",
    "%d %B, %Y %I%M %p",
    "%d %B %Y %H%M",
    "%d %b %Y %H%M",
)


@dataclass(frozen=True)
class Student:
    """Whoever handed in. `id` is theirs on the `site`; `aliases` help a roster."""

    name: str
    site: str = ""
    id: str = ""
    aliases: tuple[str, ...] = ()


# The student as a roster has them, if there is one and it has just one such.
Lookup = Callable[[Student], Student | None]


@dataclass(frozen=True)
class Submission:
    """The files of one student or team. `name` is as it was handed in.

    `partners` are those of the students whom only the name of a ZIP gives.
    """

    name: str
    students: tuple[Student, ...]
    files: Tree
    notes: tuple[str, ...] = ()
    partners: tuple[Student, ...] = ()

    @property
    def has_program(self) -> bool:
        """Whether any of its files may hold Prolog."""
        return any(is_prolog(path) or is_archive(path) for path in self.files)


def site_of(name: str) -> str | None:
    """The site that gives such a name to a file or folder."""
    return next((s for s in _LAYOUTS if re.fullmatch(_LAYOUTS[s], name)), None)


def is_paperwork(item: Item) -> bool:
    """Whether, beside the work of a class, it is the course site's or the teacher's."""
    is_named = bool(_PAPERWORK.fullmatch(item.name))
    return is_named and not (item.is_folder or site_of(item.name))


def downloaded(items: list[Item], source: str) -> list[Submission]:
    """The submissions in a site's download. There are none if it is no download."""
    work = [item for item in items if not is_paperwork(item)]
    if facts := [
        item for item in items if item.name == _GRADESCOPE and not item.is_folder
    ]:
        return _from_gradescope(facts[0], work, source)
    by_site = defaultdict(list)
    for item in work:
        by_site[site_of(item.name)].append(item.name)
    if not any(by_site):
        is_wrapped = len(work) == 1 and work[0].is_folder
        return downloaded(work[0].inside, source) if is_wrapped else []
    if len(by_site) > 1:
        seen = (f"{listed(by_site[s], 2)} as {s or 'no site'} would" for s in by_site)
        cause = f"fits no one layout, as it names {', but '.join(seen)}"
        raise InputError(f"{cause}; put each kind in its own folder", source=source)
    [(site, names)] = by_site.items()
    readings = [_reading(_LAYOUTS[str(site)], name) for name in names]
    if site == "Canvas":
        readings = _as_canvas_means(names, readings, source)
    uploads = [_upload(str(site), *each) for each in zip(work, readings, strict=True)]
    if site == "Blackboard":
        uploads = _with_user_names(uploads)
    by_student: dict[object, dict[str, list[Submission]]] = defaultdict(dict)
    for upload, said in zip(uploads, readings, strict=True):
        by_student[upload.students].setdefault(said["when"], []).append(upload)
    return [_last_attempt(attempts, source) for attempts in by_student.values()]


def _reading(layout: str, name: str) -> dict[str, str]:
    """What the name says. It is empty if the name does not fit."""
    found = re.fullmatch(layout, name)
    return defaultdict(str, found.groupdict("") if found else {})


def _upload(site: str, item: Item, said: dict[str, str]) -> Submission:
    """One file or folder of a download, under the student's own name for it."""
    who, files = one_line(said["who"] or said["id"]), item.files
    if site == "Moodle" and said["id"] and " " not in who:  # Marked blind.
        who = f"{who}_{said['id']}"
    if said["file"] and not item.is_folder:
        files = {PurePosixPath(said["file"]): file for file in files.values()}
    students, notes = (Student(who, site, said["id"]),), ("late",) * bool(said["late"])
    return Submission(one_line(item.name), students, files, notes)


def _as_canvas_means(
    names: list[str], readings: list[dict[str, str]], source: str
) -> list[dict[str, str]]:
    """A group's name may end in a number, and hw_2024_03_ann.zip is not Canvas's."""
    pairs = [
        (r, _reading(_CANVAS_GROUP, n)) for r, n in zip(readings, names, strict=True)
    ]
    usual = next(
        (int(r["number"]) for r, group in pairs if r["number"] and not group), 0
    )

    def unlikeness(said: dict[str, str]) -> float:
        """The files of one download have numbers alike, and larger ones than users."""
        number = int(said["number"] or 0) + 1
        return abs(math.log(number / (usual + 1))) if usual else -number

    meant = [
        min(plain, group, key=unlikeness) if group.get("number") else group or plain
        for plain, group in pairs
    ]
    first: dict[object, int] = {}
    for index, said in enumerate(meant):
        other = first.setdefault(said["id"], index)
        if meant[other]["who"] == said["who"]:
            other = first.setdefault((said["id"], said["number"] or index), index)
        if other != index:
            cause = f"{names[other]} and {names[index]} look like Canvas's"
            advice = "but share an id; name each for its student"
            raise InputError(f"{cause}, {advice}", source=source)
    return meant


def _with_user_names(uploads: list[Submission]) -> list[Submission]:
    """Blackboard writes TITLE_USER, and either may have a `_` of its own."""
    both = [upload.students[0].name for upload in uploads]
    title = os.path.commonprefix(both).rpartition("_")[0]  # noqa: RUF071 (no paths)
    users = {name: name.removeprefix(f"{title}_") for name in both}
    for name, upload in zip(both, uploads, strict=True):
        receipt = upload.files.pop(_RECEIPT, File()).glance().decode(errors="replace")
        if (user := re.match(r".*\((.+)\)", receipt)) and name.endswith(f"_{user[1]}"):
            users[name] = user[1]
    return [
        replace(upload, students=(Student(users[name], "Blackboard"),))
        for name, upload in zip(both, uploads, strict=True)
    ]


def _last_attempt(uploads: dict[str, list[Submission]], source: str) -> Submission:
    """Of one student's uploads by time, the last that have a program."""
    attempts = {}
    for when, own in uploads.items():
        files = {path: file for upload in own for path, file in upload.files.items()}
        attempts[when] = replace(max(own, key=lambda u: u.has_program), files=files)
    serious = [when for when in attempts if attempts[when].has_program] or [*attempts]
    if len(serious) == 1:
        return attempts[serious[0]]
    last = max(serious, key=lambda when: _time(when, attempts[when], source))
    return replace(attempts[last], notes=(f"the last of {len(serious)} attempts",))


def _time(when: str, attempt: Submission, source: str) -> datetime:
    spaced = re.sub(r" (\d{3})(?=$| [AP]M)", r" 0\1", when)  # 926 PM is 09:26.
    for form in _TIMES:
        with contextlib.suppress(ValueError):
            return datetime.strptime(spaced, form)
    cause = f"cannot tell whether {attempt.name} is the last attempt, from {when!r}"
    raise InputError(f"{cause}; remove the earlier attempts", source=source)


def _from_gradescope(facts: Item, work: list[Item], source: str) -> list[Submission]:
    """The folders are only numbered, and a YAML file says whose they are."""
    import yaml

    [file] = facts.files.values()
    try:
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # All is plain text.
        metadata = yaml.load(file.read(), loader)
        teams = {
            name: tuple(map(_submitter, metadata[name][":submitters"]))
            for name in metadata
        }
    except (InputError, yaml.YAMLError, AttributeError, KeyError, TypeError):
        cause = f"{_GRADESCOPE} is not as Gradescope writes it; download it again"
        raise InputError(cause, source=source) from None
    if strays := [item.name for item in work if not teams.get(item.name)]:
        cause = f"{_GRADESCOPE} names nobody for {listed(strays)}; move it elsewhere"
        raise InputError(cause, source=source)
    return [Submission(item.name, teams[item.name], item.files) for item in work]


def _submitter(facts: dict[str, str]) -> Student:
    email, number = facts.get(":email", ""), facts.get(":sid", "")
    aliases = tuple(filter(None, [email, number, email.partition("@")[0]]))
    name = one_line(facts.get(":name") or email or number)
    return Student(name, "Gradescope", one_line(email or number), aliases)
