"""Work as it is handed in: whose it is, where one submission ends, and unpacking."""

import contextlib
import io
import itertools
import os
import re
import stat
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePath, PurePosixPath

from pybridge.core import InputError, listed, one_line, os_reason
from pybridge.regression._sources import (
    Unpacked,
    is_prolog,
    loaded_names,
    original_stem,
    parts_in,
)

MOST_BYTES = 64 << 20
MOST_FILES = 2000
RECORDS = ".grading"  # Marks a folder of results, which may lie among the work.

_MOST_GLANCED = 200  # Prolog files read to tell a class from a submission.
_MOST_NESTED = 3  # ZIPs within ZIPs.
_TOO_LARGE = f"larger than the limit of {MOST_BYTES >> 20} MiB unpacked"
_TOO_MANY = f"more files than the limit of {MOST_FILES:,}"
_README = re.compile(r"read[ _-]?me", re.I)
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
# Beside the work in a class, these are the course site's or the teacher's.
_PAPERWORK = re.compile(r"(read[ _-]?me.*|.*\.(csv|xlsx?|ods|html?|xml|json))", re.I)
_CLASS_NAME = re.compile(r"(class|submissions|hand-?ins|students|export)[\W\d_]*", re.I)
# A name made of these words tells of the work, and not of who did it.
_WORK_NAME = re.compile(
    r"(?:[\W_]|\d|nurikabe|hexiom|tiles?|sliding|puzzles?|solver?|solution|submission"
    r"|prolog|code|src|source|lib|main|helpers?|utils?|tests?|docs?|examples?|old|new"
    r"|backup|final|my|part|assignment|homework|project|program|archive|hw|pa(?=\d)"
    r"|version|copy|files?|fixed|updated?|v(?=\d))*",
    re.I,
)
_NO_NAME = re.compile(r"\s*|(hw|pa)\d+|(assignment|homework|project)\d*", re.I)
_CANVAS_FILE = r"_(?:\d{3,}_|(?=(?:text|link)\.html$))(?P<file>.+)"
# How course sites rename an upload. The key is the same for one person's files.
_SITE_NAMES = [
    re.compile(pattern)
    for pattern in (
        # Moodle, marking blind and not
        r"(?P<key>(?P<who>Participant_\d+))_assignsubmission_[a-z]+_?(?P<file>.*)",
        r"(?P<key>(?P<who>.+)_\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",
        # Blackboard
        r"(?P<key>.+_(?P<who>[^_]+)_attempt_[\d-]{19})_?(?P<file>.*)",
        # Canvas, marking blind and not
        r"(?:LATE_)?(?P<key>(?P<who>anon_[^_]{5}))" + _CANVAS_FILE,
        r"(?P<key>(?P<who>[^_]+(?:_[^_\d]+)??)_(?i:late_)?\d{3,})" + _CANVAS_FILE,
        # Brightspace
        r"(?P<key>\d+-\d+ - (?P<who>.+?) - .+? [AP]M)(?: - )?(?P<file>.*)",
    )
]


@dataclass(frozen=True)
class _File:
    """A file on disk or in a ZIP. With a `problem`, it cannot be read."""

    size: int
    read: Callable[[], bytes]
    on_disk: Path | None = None
    problem: str = ""


_Tree = dict[PurePosixPath, _File]
_HERE = PurePosixPath()


@dataclass(frozen=True)
class Submission:
    """The files of one student or pair. `name` is as it was handed in.

    `senders` are named by the folder or course site that it came in.
    """

    name: str
    students: tuple[str, ...]
    senders: tuple[str, ...]
    files: _Tree

    def unpack(self, folder: Path) -> Unpacked:
        """Copy it below `folder`, with a note of whatever stands in the way."""
        try:
            files = _with_zips_opened(self.files, _MOST_NESTED)
        except InputError as error:
            return Unpacked(folder, [], [f"not unpacked: {error}"])
        notes = _missing(files)
        if len(files) == 1 and (alone := next(iter(files.values())).on_disk):
            # It stays where it is, since it may load files that lie beside it.
            return Unpacked(alone.parent, [alone], notes, in_place=True)
        paths, left_out = [], []
        for name, file in files.items():
            try:
                data = _contents(file)
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(data)
                paths.append(folder / name)
            except (InputError, OSError) as error:
                cause = os_reason(error) if isinstance(error, OSError) else error
                left_out.append(one_line(f"{name} ({cause})"))
        if left_out:
            notes.insert(0, f"left out {listed(left_out)}")
        return Unpacked(folder, paths, notes)


def _missing(files: _Tree) -> list[str]:
    notes = []
    if others := [p.name for p in files if p.suffix.lower() in _OTHER_ARCHIVES]:
        notes.append(one_line(f"not unpacked, as it is no ZIP: {listed(others)}"))
    if not any(_README.search(path.name) for path in files):
        notes.append("no README")
    return notes


def is_zip(path: PurePath) -> bool:
    """Whether it is named as a ZIP."""
    return path.suffix.lower() == ".zip"


def is_hidden(path: PurePath) -> bool:
    """Whether it is something that a system or a tool left behind."""
    litter = ("__macosx", "thumbs.db", "desktop.ini")
    return any(part[0] == "." or part.lower() in litter for part in path.parts)


@contextlib.contextmanager
def find_submissions(
    paths: Sequence[str],
) -> Iterator[tuple[list[Submission], list[str]]]:
    """The submissions among the paths, and the names of the files that are none."""
    found: list[Submission] = []
    passed_over: list[str] = []
    with contextlib.ExitStack() as open_zips:
        for given in {os.path.abspath(path): path for path in paths}.values():
            path = Path(os.path.abspath(given))
            try:
                alone = {PurePosixPath(path.name): _disk_file(path.resolve(True))}
            except OSError as error:
                raise InputError(os_reason(error), source=given) from None
            if path.is_dir():
                files = _folder_tree(path)
                if not files and len(paths) == 1:
                    raise InputError("holds no submission", source=given)
            elif is_zip(path):
                files = _class_zip_tree(path, open_zips)
            else:
                files = {}
            doubtful = len(paths) == 1 if path.is_dir() else _is_named_class(path)
            if members := _as_class(files, doubtful, path.stem, passed_over):
                for member in members:
                    found += _exported(member, open_zips, passed_over) or [member]
            else:
                own = files if path.is_dir() else alone
                found.append(_submission(path.name, own, is_file=not path.is_dir()))
        yield _told_apart(found), passed_over


# Reading folders and ZIPs


def _disk_file(path: Path) -> _File:
    status = path.lstat()
    if stat.S_ISREG(status.st_mode):
        return _File(status.st_size, path.read_bytes, path)
    problem = "a link" if stat.S_ISLNK(status.st_mode) else "not a plain file"
    return _File(0, bytes, problem=problem)


def _folder_tree(top: Path) -> _Tree:
    files = {}

    def unreadable(error: OSError) -> None:
        name = PurePosixPath(Path(error.filename).relative_to(top), "files")
        files[name] = _File(0, bytes, problem=os_reason(error))

    for folder, subfolders, names in os.walk(top, onerror=unreadable):
        here = Path(folder)
        if RECORDS in subfolders:
            if here != top:
                subfolders.clear()
                continue
            subfolders[:] = [name for name in subfolders if name != "feedback"]
        subfolders[:] = [name for name in subfolders if not is_hidden(PurePath(name))]
        links = [name for name in subfolders if (here / name).is_symlink()]
        own = {n: _disk_file(here / n) for n in names + links if not is_hidden(Path(n))}
        if here.parent == top and not (own or subfolders):  # Handed in empty.
            own = {"everything": _File(0, bytes, problem="the folder is empty")}
        files |= {PurePosixPath(here.relative_to(top), n): own[n] for n in own}
    return dict(sorted(files.items()))


def _zip_tree(archive: zipfile.ZipFile) -> _Tree:
    files: _Tree = {}
    for item in archive.infolist():
        steps = re.split(r"[/\\]", item.filename)
        # Without these steps, no name leads out of the folder that it is put in.
        kept = [step for step in steps if not re.fullmatch(r"\.{0,2}|\w:", step)]
        name = PurePosixPath(*kept)
        if not steps[-1] or not kept or is_hidden(name):
            continue
        problem = "a link" if stat.S_ISLNK(item.external_attr >> 16) else ""
        problem = "it needs a password" if item.flag_bits & 1 else problem
        if name not in files or kept == steps:
            read = partial(archive.read, item)
            files[name] = _File(item.file_size, read, problem=problem)
    return dict(sorted(files.items()))


def _class_zip_tree(path: Path, open_zips: contextlib.ExitStack) -> _Tree:
    """The files of a ZIP if it is a class, which is then kept open."""
    # If it is broken, unpacking it as one submission will say so.
    with contextlib.suppress(Exception), contextlib.ExitStack() as opened:
        files = _zip_tree(opened.enter_context(zipfile.ZipFile(path)))
        if _as_class(files, _is_named_class(path), path.stem, []):
            open_zips.push(opened.pop_all())
            return files
    return {}


def _contents(file: _File) -> bytes:
    if file.problem:
        raise InputError(file.problem)
    try:
        return file.read()
    except OSError as error:
        raise InputError(os_reason(error)) from None
    except Exception as error:  # Each way to compress has errors of its own.
        raise InputError(f"damaged in the ZIP: {error}") from None


def _with_zips_opened(files: _Tree, depth: int) -> _Tree:
    """Each ZIP as a folder. The limits are checked before anything is inflated."""
    _check_limits(files)
    opened = dict(files)
    for name in filter(is_zip, files if depth else ()):
        try:
            data = io.BytesIO(_contents(opened.pop(name)))
            inner = _zip_tree(zipfile.ZipFile(data))
        except Exception as error:  # A damaged ZIP raises many kinds.
            problem = str(error) if isinstance(error, InputError) else "a broken ZIP"
            if len(files) == 1:
                raise InputError(problem) from None
            opened[name] = _File(0, bytes, problem=problem)
            continue
        folder = name if len(files) > 1 else _HERE
        _check_limits(opened | {folder / path: inner[path] for path in inner})
        for path, file in _with_zips_opened(inner, depth - 1).items():
            opened[folder / path] = file
    _check_limits(opened)
    return opened


def _check_limits(files: _Tree) -> None:
    if len(files) > MOST_FILES:
        raise InputError(_TOO_MANY)
    if sum(file.size for file in files.values()) > MOST_BYTES:
        raise InputError(_TOO_LARGE)


# Telling a class from a submission


def _as_class(
    files: _Tree, doubtful: bool, name: str, passed_over: list[str]
) -> list[Submission]:
    """The submissions in a class, or none if the files are a single submission.

    `doubtful` says to take them for a class unless something speaks against it.
    """
    children = _children(files)
    if len(children) == 1 and _is_folder(only := next(iter(children)), files):
        inner = children[only]
        wraps_class = doubtful and bool(_CLASS_NAME.fullmatch(only))
        if members := _as_class(inner, wraps_class, only, passed_over):
            return members
        if not ((doubtful and _CLASS_NAME.fullmatch(name)) or _site_name(only)):
            return []
    elif not _is_class(files, children, doubtful):
        return []
    uploads: dict[str, dict[str, _Tree]] = {}
    members = []
    for child, tree in children.items():
        is_file = not _is_folder(child, files)
        if site := _site_name(child):
            uploads.setdefault(site["key"], {})[child] = tree
        elif is_file and _PAPERWORK.fullmatch(child):
            passed_over.append(child)
        else:
            many = sum(is_zip(path) for path in tree) > 1
            section = _as_class(tree, False, child, passed_over) if many else []
            members += section or [_submission(child, tree, is_file=is_file)]
    return members + list(map(_uploaded, uploads.values()))


def _exported(
    member: Submission, open_zips: contextlib.ExitStack, passed_over: list[str]
) -> list[Submission]:
    """The submissions in a member of a class, if it is itself a site's export."""
    paths = [file.on_disk for file in member.files.values()]
    if len(paths) != 1 or not paths[0] or not is_zip(paths[0]):
        return []
    files = _class_zip_tree(paths[0], open_zips)
    if any(map(_site_name, _children(files))) or not any(map(is_prolog, files)):
        return _as_class(files, _is_named_class(paths[0]), paths[0].stem, passed_over)
    return []


def _is_named_class(path: Path) -> bool:
    return bool(_CLASS_NAME.fullmatch(path.stem))


def _children(files: _Tree) -> dict[str, _Tree]:
    """The files within each subfolder, and each other file as a tree of its own."""
    children: dict[str, _Tree] = {}
    for path, file in files.items():
        first, *rest = path.parts
        children.setdefault(first, {})[PurePosixPath(*rest or [first])] = file
    return children


def _is_folder(name: str, files: _Tree) -> bool:
    return PurePosixPath(name) not in files


def _is_class(files: _Tree, children: dict[str, _Tree], doubtful: bool) -> bool:
    if any(map(_site_name, children)):
        return True
    personal = {n: t for n, t in children.items() if not _is_work(_stem(n, files))}
    packed = [
        name
        for name, tree in personal.items()
        if any(map(is_zip, tree))
        or (_is_folder(name, files) and any(_README.search(p.name) for p in tree))
    ]
    loose = [path for path in files if is_prolog(path)]
    zips = [path for path in files if is_zip(path)]
    if len(packed) > 1 or (doubtful and zips and not loose and packed):
        return True
    if not loose:
        return len(zips) > 1 and (doubtful or bool(packed))
    texts = {path: _if_small(files[path]) for path in loose[:_MOST_GLANCED]}
    solvers = {
        (path.parts[0], part) for path in texts for part in parts_in(texts[path])
    }
    rivals = Counter(part for child, part in solvers if child in personal)
    has_readme = any(_README.search(name) for name in children)
    # One person may well hand in a second version under some other name.
    signs = max(rivals.values(), default=0) + doubtful - has_readme
    if signs > 2 and (doubtful or not has_readme):
        return True
    loaded = {name.stem for text in texts.values() for name in loaded_names(text)}
    tops = {path.parts[0] for path in loose}
    belong_together = not tops <= personal.keys() or any(
        p.stem in loaded for p in loose
    )
    several = len(tops | set(packed)) > 1
    return doubtful and several and not (belong_together or (has_readme and not packed))


def _if_small(file: _File) -> bytes:
    with contextlib.suppress(InputError):
        return _contents(file) if file.size < 1 << 17 else b""
    return b""


# Whose it is


def _site_name(name: str) -> re.Match[str] | None:
    return next(filter(None, (site.fullmatch(name) for site in _SITE_NAMES)), None)


def _stem(name: str, files: _Tree) -> str:
    return name if _is_folder(name, files) else PurePosixPath(name).stem


def _is_work(stem: str) -> bool:
    """A number alone may be a student's."""
    return bool(_WORK_NAME.fullmatch(stem)) and not re.fullmatch(r"[\d_]+", stem)


def _uploaded(uploads: dict[str, _Tree]) -> Submission:
    """One person's files and folders, which a course site has put side by side."""
    own: _Tree = {}
    sender = ""
    for name, tree in uploads.items():
        site, file = _site_name(name), tree.get(PurePosixPath(name))
        if not (site and file):
            own |= tree
        elif site["file"] == ".txt":  # Blackboard's receipt knows a user with a _.
            user = re.search(rb"Name: .*\((.+)\)", _if_small(file))
            sender = user[1].decode(errors="replace") if user else ""
        else:
            own[PurePosixPath(site["file"])] = replace(file, on_disk=None)
    main = max(
        uploads,
        key=lambda name: [any(map(f, uploads[name])) for f in (is_zip, is_prolog)],
    )
    return _submission(main, own, is_file=False, sender=sender)


def _submission(
    name: str, files: _Tree, *, is_file: bool, sender: str = ""
) -> Submission:
    stem = re.sub(r"(\.tar|\.pl)?\.\w+$", "", name) if is_file else name
    site = _site_name(name)
    students = senders = (one_line(sender or site["who"]),) if site else _students(stem)
    zips = [path for path in files if is_zip(path)]
    # The assignments put the names on the ZIP, which a site puts in a folder.
    if len(zips) == 1 and not any(map(is_prolog, files)) and not _is_work(zips[0].stem):
        students = _students(original_stem(zips[0]) if site else zips[0].stem)
    return Submission(one_line(name), students, senders, files)


def _students(stem: str) -> tuple[str, ...]:
    """The names in `user1_user2`, less a `_hw3` or the ` (1)` of a second copy."""
    words = re.sub(r"\s*\(\d+\)$", "", one_line(stem)).split("_")
    names = [word.strip() for word in words if not _NO_NAME.fullmatch(word)]
    return tuple(dict.fromkeys(names)) or (one_line(stem),)


def _told_apart(submissions: list[Submission]) -> list[Submission]:
    """Where several people gave their ZIPs one name, each counts for its sender."""
    counts = Counter(submission.students for submission in submissions)
    taken: set[str] = set()
    distinct = []
    for each in submissions:
        names = (f"{each.name} ({number})" for number in itertools.count(2))
        name = next(n for n in itertools.chain([each.name], names) if n not in taken)
        taken.add(name)
        students = each.senders if counts[each.students] > 1 else each.students
        distinct.append(replace(each, name=name, students=students))
    return distinct
