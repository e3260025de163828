"""Folders and ZIPs as one kind of tree, whose files are read only when wanted."""

import contextlib
import io
import os
import re
import stat
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePath, PurePosixPath

from pybridge.core import InputError, listed, one_line, os_reason
from pybridge.regression import Files

MOST_BYTES = 64 << 20
MOST_FILES = 2000
RECORDS = ".grading"  # Marks a folder of results, which may lie among the work.

_MOST_NESTED = 3  # ZIPs within ZIPs.
_OTHER_ARCHIVES = (".rar", ".7z", ".tar", ".gz", ".tgz", ".bz2", ".xz")
_PASSWORD_FLAG, _UTF8_FLAG = 1, 1 << 11


@dataclass(frozen=True)
class File:
    """A file on disk or in a ZIP. With a `problem`, it cannot be read."""

    size: int = 0
    opened: Callable[[], bytes] = bytes
    problem: str = ""
    on_disk: Path | None = None

    def read(self) -> bytes:
        """Its contents, or an InputError."""
        if self.problem:
            raise InputError(self.problem)
        _check_size(self.size)
        try:
            return self.opened()
        except OSError as error:
            raise InputError(os_reason(error)) from None
        except Exception as error:  # Each way to compress has errors of its own.
            raise InputError(f"damaged in the ZIP: {error}") from None

    def glance(self) -> bytes:
        """Its contents if it is small and sound, and otherwise nothing."""
        with contextlib.suppress(InputError):
            return self.read() if self.size < 1 << 20 else b""
        return b""


Tree = dict[PurePosixPath, File]


@dataclass(eq=False)
class Item:
    """A folder with the `files` below it, or a file that is its own only one."""

    name: str
    files: Tree
    is_folder: bool = False

    @classmethod
    def on_disk(cls, given: str, without: Collection[Path | None] = ()) -> "Item":
        """What a path names, less earlier results and the paths `without`."""
        name = Path(os.path.abspath(given)).name
        try:
            path = Path(given).resolve(strict=True)
            if path.is_dir():
                return cls(name, _folder_tree(path, without), True)
            return cls(name, {PurePosixPath(name): disk_file(path)})
        except OSError as error:
            raise InputError(os_reason(error), source=given) from None

    @property
    def stem(self) -> str:
        """Its name, less a file's extension."""
        extension = r"(\.tar|\.pl)?\.\w{1,6}$"
        return self.name if self.is_folder else re.sub(extension, "", self.name)

    @property
    def is_program(self) -> bool:
        """Whether it is a loose Prolog file."""
        return not self.is_folder and is_prolog(PurePath(self.name))

    @property
    def is_archive(self) -> bool:
        """Whether it is an archive of any kind."""
        return not self.is_folder and is_archive(PurePath(self.name))

    def programs(self) -> list[bytes]:
        """A glance at each of its Prolog files that is in no ZIP."""
        return [file.glance() for path, file in self.files.items() if is_prolog(path)]

    def inside(self) -> list["Item"]:
        """What is at the top of a folder or ZIP. If that is broken, grading says so."""
        tree = self.files if self.is_folder else {}
        if not self.is_folder and is_zip(PurePath(self.name)):
            with contextlib.suppress(InputError):
                tree = _zip_tree(*self.files.values())
        found: dict[tuple[str, bool], Tree] = defaultdict(dict)
        for path, file in tree.items():
            first, *rest = path.parts
            found[first, bool(rest)][PurePosixPath(*rest or [first])] = file
        return [Item(name, files, folder) for (name, folder), files in found.items()]


def has_work(files: Tree) -> bool:
    """Whether any of the files may hold Prolog."""
    return any(is_prolog(path) or is_archive(path) for path in files)


def is_zip(path: PurePath) -> bool:
    """Whether it is named as a ZIP."""
    return path.suffix.lower() == ".zip"


def is_archive(path: PurePath) -> bool:
    """Whether it is named as a ZIP, or as an archive that we do not open."""
    return is_zip(path) or path.suffix.lower() in _OTHER_ARCHIVES


def is_prolog(path: PurePath) -> bool:
    """Whether it is named as Prolog, even if Notepad has added its .txt."""
    return bool(re.search(r"\.(pl|pro|prolog)(\.txt)?$", path.name, re.I))


def is_readme(path: PurePath) -> bool:
    """Whether it is named as a README."""
    return bool(re.search(r"read[ _-]?me", path.name, re.I))


def is_hidden(path: PurePath) -> bool:
    """Whether it is something that a system or a tool left behind."""
    litter = ("__macosx", "thumbs.db", "desktop.ini")
    return any(part[0] == "." or part.lower() in litter for part in path.parts)


def disk_file(path: Path) -> File:
    """A link is never followed: it might lead to the teacher's own files."""
    status = path.lstat()
    if stat.S_ISREG(status.st_mode):
        return File(status.st_size, path.read_bytes, on_disk=path)
    return File(problem="a link" if path.is_symlink() else "not a plain file")


def _folder_tree(top: Path, without: Collection[Path | None]) -> Tree:
    files: Tree = {}

    def unreadable(error: OSError) -> None:
        name = PurePosixPath(Path(error.filename).relative_to(top), "files")
        files[name] = File(problem=os_reason(error))

    for folder, subfolders, names in os.walk(top, onerror=unreadable):
        here = Path(folder)
        if here != top and (RECORDS in subfolders or here in without):
            subfolders.clear()
            continue
        if RECORDS in subfolders:
            subfolders[:] = [name for name in subfolders if name != "feedback"]
        subfolders[:] = [name for name in subfolders if not is_hidden(PurePath(name))]
        links = [name for name in subfolders if (here / name).is_symlink()]
        paths = (here / name for name in names + links if not is_hidden(Path(name)))
        own = {path.name: disk_file(path) for path in paths if path not in without}
        if here.parent == top and not (own or subfolders):  # Handed in empty.
            own = {"everything": File(problem="the folder is empty")}
        files |= {_composed(here.relative_to(top) / n): own[n] for n in own}
    return dict(sorted(files.items()))


def _zip_tree(file: File) -> Tree:
    """The files of a ZIP, which stays open for as long as they are kept."""
    try:
        archive = zipfile.ZipFile(file.on_disk or io.BytesIO(file.read()))
    except InputError:
        raise
    except Exception:  # A damaged ZIP raises many kinds.
        raise InputError("a broken ZIP") from None
    files: Tree = {}
    for item in archive.infolist():
        steps = re.split(r"[/\\]", _name_in_zip(item))
        # Without these steps, no name leads out of the folder that it is put in.
        kept = [step for step in steps if not re.fullmatch(r"\.{0,2}|\w:", step)]
        name = _composed(PurePosixPath(*kept))
        if not steps[-1] or not kept or is_hidden(name):
            continue
        problem = "a link" if stat.S_ISLNK(item.external_attr >> 16) else ""
        problem = "it needs a password" if item.flag_bits & _PASSWORD_FLAG else problem
        if name not in files or kept == steps:
            files[name] = File(item.file_size, partial(archive.read, item), problem)
    return dict(sorted(files.items()))


def _name_in_zip(item: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8, but does not set the flag that says so."""
    if not item.flag_bits & _UTF8_FLAG:
        with contextlib.suppress(UnicodeError):
            return item.filename.encode("cp437").decode("utf-8")
    return item.filename


def _composed(path: PurePath) -> PurePosixPath:
    """macOS also parts an accent from its letter."""
    text = os.fsencode(path).decode("utf-8", errors="replace")
    return PurePosixPath(unicodedata.normalize("NFC", text))


def unpacked(tree: Tree) -> tuple[Files, list[str]]:
    """The contents of a submission, and a note of whatever stood in the way."""
    try:
        tree = _with_zips_opened(dict(tree))
    except InputError as error:
        return {}, [f"not unpacked: {error}"]
    folders = {folder for name in tree for folder in name.parents}
    files, left_out = {}, []
    for name, file in tree.items():
        try:
            if name in folders or max(len(part.encode()) for part in name.parts) > 255:
                raise InputError("no file can have that name")
            if name.suffix.lower() in _OTHER_ARCHIVES:
                raise InputError("it is no ZIP")
            files[name] = file.read()
        except InputError as error:
            left_out.append(one_line(f"{name} ({error})"))
    return files, [f"left out {listed(left_out)}"] if left_out else []


def _with_zips_opened(tree: Tree) -> Tree:
    """Each ZIP as a folder. The limits are checked before anything is inflated."""
    _check_limits(tree)
    for _ in range(_MOST_NESTED):
        for name in list(filter(is_zip, tree)):
            try:
                inner = _zip_tree(tree.pop(name))
                folder = name if tree else PurePosixPath()
                tree |= {folder / path: inner[path] for path in inner}
            except InputError as error:
                tree[name] = File(problem=str(error))
            _check_limits(tree)
    return tree


def _check_limits(tree: Tree) -> None:
    if len(tree) > MOST_FILES:
        raise InputError(f"more files than the limit of {MOST_FILES:,}")
    _check_size(sum(file.size for file in tree.values()))


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise InputError(f"larger than the limit of {MOST_BYTES >> 20} MiB unpacked")
