"""How each course site lays out its download of a class's work."""

import contextlib
import math
import os
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath

from pybridge.core import InputError, listed, one_line
from pybridge.grading._files import File, Item, Tree, has_work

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


@dataclass
class _Upload:
    """A file or folder at the top of a download, and what its name says."""

    item: Item
    who: str = ""
    id: str = ""
    late: str = ""
    when: str = ""
    number: str = ""  # Canvas's, for the file.
    file: str = ""  # The student's own name for it.

    @classmethod
    def read(cls, item: Item, layout: str) -> "_Upload":
        found = re.fullmatch(layout, item.name)
        return cls(item, **found.groupdict("")) if found else cls(item)

    @property
    def files(self) -> Tree:
        if self.item.is_folder or not self.file:
            return self.item.files
        return {PurePosixPath(self.file): file for file in self.item.files.values()}


def site_of(name: str) -> str:
    """The site that gives such a name to a file or folder, if one does."""
    return next((s for s in _LAYOUTS if re.fullmatch(_LAYOUTS[s], name)), "")


def is_paperwork(item: Item) -> bool:
    """Whether, beside the work of a class, it is the course site's or the teacher's."""
    is_named = bool(_PAPERWORK.fullmatch(item.name))
    return is_named and not (item.is_folder or site_of(item.name))


def downloaded(items: list[Item], source: str) -> list[Submission]:
    """The submissions in a site's download. There are none if it is no download."""
    work = [item for item in items if not is_paperwork(item)]
    for item in items:
        if item.name == _GRADESCOPE and not item.is_folder:
            return _from_gradescope(item, work, source)
    by_site = defaultdict(list)
    for item in work:
        by_site[site_of(item.name)].append(item.name)
    if not any(by_site):
        is_wrapped = len(work) == 1 and work[0].is_folder
        return downloaded(work[0].inside(), source) if is_wrapped else []
    if len(by_site) > 1:
        seen = (f"{listed(by_site[s], 2)} as {s or 'no site'} would" for s in by_site)
        cause = f"fits no one layout, as it names {', but '.join(seen)}"
        raise InputError(f"{cause}; put each kind in its own folder", source=source)
    [site] = by_site
    uploads = [_Upload.read(item, _LAYOUTS[site]) for item in work]
    if site == "Canvas":
        uploads = _as_canvas_means(uploads, source)
    if site == "Blackboard":
        _cut_titles(uploads)
    by_student = defaultdict(list)
    for each in uploads:
        is_blind = site == "Moodle" and each.id and " " not in each.who
        name = f"{each.who}_{each.id}" if is_blind else each.who or each.id
        by_student[Student(one_line(name), site, each.id)].append(each)
    return [_last_attempt(*each, source) for each in by_student.items()]


def _as_canvas_means(uploads: list[_Upload], source: str) -> list[_Upload]:
    """A group's name may end in a number, and hw_2024_03_ann.zip is not Canvas's."""
    pairs = [(each, _Upload.read(each.item, _CANVAS_GROUP)) for each in uploads]
    usual = max(int(each.number or 0) * (not group.id) for each, group in pairs)

    def unlikeness(reading: _Upload) -> float:
        """The files of one download have numbers alike, and larger ones than users."""
        number = int(reading.number or 0) + 1
        return abs(math.log(number / usual)) if usual else -number

    meant = [
        min(each, group, key=unlikeness)
        if group.number
        else group
        if group.id
        else each
        for each, group in pairs
    ]
    first: dict[object, _Upload] = {}
    for each in meant:
        other = first.setdefault(each.id, each)
        if other.who == each.who:
            other = first.setdefault((each.id, each.number or each.item), each)
        if other is not each:
            cause = f"{other.item.name} and {each.item.name} look like Canvas's"
            advice = "but share an id; name each for its student"
            raise InputError(f"{cause}, {advice}", source=source)
    return meant


def _cut_titles(uploads: list[_Upload]) -> None:
    """Blackboard writes TITLE_USER, and either may have a `_` of its own."""
    both = [each.who for each in uploads]
    title = os.path.commonprefix(both).rpartition("_")[0]  # noqa: RUF071 (no paths)
    users = {name: name.removeprefix(f"{title}_") for name in both}
    for each in uploads:
        receipt = each.files.get(_RECEIPT, File()).glance().decode(errors="replace")
        user = re.match(r".*\((.+)\)", receipt)
        if user and each.who.endswith(f"_{user[1]}"):
            users[each.who] = user[1]
    for each in uploads:
        each.who = users[each.who]


def _last_attempt(student: Student, uploads: list[_Upload], source: str) -> Submission:
    """All that was uploaded at the last time that has a program."""
    serious = [each for each in uploads if has_work(each.files)] or uploads
    last, notes = serious[0], ["late"] * any(each.late for each in uploads)
    if (count := len({each.when for each in serious})) > 1:
        last = max(serious, key=lambda each: _time(each, source))
        notes.append(f"the last of {count} attempts")
    together = [each.files for each in uploads if each.when == last.when]
    files = {path: tree[path] for tree in together for path in tree if path != _RECEIPT}
    return Submission(one_line(last.item.name), (student,), files, tuple(notes))


def _time(upload: _Upload, source: str) -> datetime:
    spaced = re.sub(r" (\d{3})(?=$| [AP]M)", r" 0\1", upload.when)  # 926 PM is 09:26.
    for form in _TIMES:
        with contextlib.suppress(ValueError):
            return datetime.strptime(spaced, form)
    cause = f"cannot tell from its date whether {upload.item.name} is the last attempt"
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
