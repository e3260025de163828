"""Finds the file of a submission that provides each part of an assignment.

A glance at the text says which files are worth loading, and loading decides.
"""

import contextlib
import functools
import posixpath
import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path, PurePath, PurePosixPath

from pybridge.core import InputError, one_line, os_reason
from pybridge.grading._files import disk_file, is_hidden, is_prolog, is_readme
from pybridge.regression import Files, Program

_MOST_HELPERS = 8
_MOST_READ = 1 << 20

_COMMENT = re.compile(r"%.*|/\*[\s\S]*?(?:\*/|\Z)")
_HEAD = re.compile(r"(?:\A|\.\s)\s*([a-z]\w*)(?=\(|\s*(?::-|-->|\.))")
_QUOTED = r"""'[^'\n]*'|"[^"\n]*"|\w+(?:[/.]\w+)*"""
_LOAD = re.compile(
    r"(?:(?:consult|ensure_loaded|use_module|include|load_files|reexport)\(|:-(?=\s*\[))"
    rf"\s*(\[[^\]]{{0,999}}\]|{_QUOTED})"
)
# Names of drafts and of old copies.
_SET_ASIDE = re.compile(r"(?<![a-z])(old|backup|bak|copy|orig|draft|start|test)", re.I)


def original_stem(path: PurePath) -> str:
    """Less the -1 that Canvas adds to a name that has been uploaded before."""
    return re.sub(r"(?<=.)-\d\d?$", "", path.stem)


@functools.lru_cache(maxsize=256)
def _code(source: bytes) -> str:
    # Only ASCII matters here, which this finds in any encoding.
    text = source[:_MOST_READ].replace(b"\0", b"").decode("ascii", errors="ignore")
    return _COMMENT.sub("", text)


@functools.lru_cache(maxsize=256)
def heads(source: bytes) -> frozenset[str]:
    """The names for which the source seems to have a clause."""
    code = _code(source)
    return frozenset([*_HEAD.findall(code), *re.findall(r"(?m)^[a-z]\w*", code)])


def names_of(predicates: Iterable[str]) -> set[str]:
    """Without their arities, which a glance does not show."""
    return {predicate.rpartition("/")[0] for predicate in predicates}


def loaded_names(source: bytes) -> list[PurePosixPath]:
    """The files that the source seems to load, as it spells them."""
    lists = _LOAD.findall(_code(source))
    names = (name.strip("'\"") for text in lists for name in re.findall(_QUOTED, text))
    return [PurePosixPath(name.replace("\\\\", "\\")) for name in names if name]


def with_companions(path: Path, *, data: bool = True) -> Files:
    """A file on disk, and those at or below its folder that it loads.

    With `data`, that includes any whose name it has in quotes.
    """
    folder, files = path.parent, {}
    try:
        files[PurePosixPath(path.name)] = disk_file(path.resolve(strict=True)).read()
    except (OSError, InputError) as error:
        cause = os_reason(error) if isinstance(error, OSError) else str(error)
        raise InputError(cause, source=str(path)) from None
    for name in (reached := list(files)):
        quoted = re.findall(r"""['"]([\w./ -]+\.\w+)['"]""", _code(files[name]))
        for wanted in [*map(str, loaded_names(files[name])), *(quoted if data else ())]:
            for spelling in (wanted, f"{wanted}.pl"):
                other = PurePosixPath(posixpath.normpath(name.parent / spelling))
                if other not in files and _is_inside(other) and not is_hidden(other):
                    with contextlib.suppress(OSError, InputError):
                        files[other] = disk_file(folder / other).read()
                        reached.append(other)
    return files


def _is_inside(path: PurePosixPath) -> bool:
    return not path.is_absolute() and ".." not in path.parts


class Sources:
    """The Prolog files of a submission, and which of them loads which.

    Its programs are run as the `template` says. Given a `main` file, no other is one.
    """

    def __init__(
        self, files: Files, template: Program, main: PurePosixPath | None = None
    ) -> None:
        self._files, self._template = {**files, **template.files}, template
        self._paths = list(filter(is_prolog, files)) or [
            path
            for path in files
            if path.suffix.lower() in ("", ".txt", ".p") and not is_readme(path)
        ]
        own = [path for path in self._paths if path not in template.files]
        self._mains = [main] if main else own
        self._paths = own + list(filter(is_prolog, template.files))
        self._loads: dict[PurePosixPath, list[PurePosixPath]] = {}
        for path in dict.fromkeys(self._paths + self._mains):
            found = (
                self._find(n, path.parent) for n in loaded_names(self._files[path])
            )
            self._loads[path] = list(filter(None, found))

    def program(self, *paths: PurePosixPath) -> Program:
        """The program that is loaded from these files, the main one last."""
        name = one_line(str(paths[-1]))
        return replace(self._template, name=name, files=self._files, paths=paths)

    def providing(self, names: Collection[str], title: str) -> list[PurePosixPath]:
        """The files that seem to define any of the names, the likeliest first."""
        found = [path for path in self._mains if self._heads([path]) & {*names}]

        def unlikeliness(path: PurePosixPath) -> tuple[object, ...]:
            set_aside = bool(_SET_ASIDE.search(str(path)))
            lacks = len({*names} - self._heads([path]))
            is_helper = any(path in self._loads[other] for other in found)
            is_named = path.stem.lower() == title.lower()
            return set_aside, lacks, not is_named, is_helper, len(str(path)), path

        return sorted(found, key=unlikeliness)

    def any_file(self) -> list[PurePosixPath]:
        """The largest Prolog file, if there is one."""
        return sorted(self._mains, key=lambda path: len(self._files[path]))[-1:]

    def with_loaded(self, paths: Iterable[PurePosixPath]) -> list[PurePosixPath]:
        """The files, and all that they load."""
        reached = list(paths)
        for path in reached:
            loads = dict.fromkeys(self._loads.get(path, ()))
            reached += [each for each in loads if each not in reached]
        return reached

    def text(self, path: PurePosixPath) -> str:
        """The names and the code of a file and of all that it loads."""
        return "".join(f"{p} {_code(self._files[p])}" for p in self.with_loaded([path]))

    def unloaded_helpers(
        self, main: PurePosixPath, asked: Collection[str]
    ) -> list[PurePosixPath]:
        """Files that define what `main` lacks, and that one consults by hand."""
        helpers: list[PurePosixPath] = []
        own = self._heads([main]) & {*asked}
        others = [
            path
            for path in self._paths
            if not self._heads([path]) & own and not _SET_ASIDE.search(str(path))
        ]
        while len(helpers) < _MOST_HELPERS:
            loaded = [main, *helpers]
            called = re.findall(r"\w+", " ".join(map(self.text, loaded)))
            missing = {*called, *asked} - self._heads(loaded)
            offers = {path: len(self._heads([path]) & missing) for path in others}
            if not any(offers.values()):
                break
            helpers.append(max(offers, key=offers.__getitem__))
        return helpers

    def _heads(self, paths: Iterable[PurePosixPath]) -> set[str]:
        return {name for p in self.with_loaded(paths) for name in heads(self._files[p])}

    def _find(self, name: PurePosixPath, folder: PurePosixPath) -> PurePosixPath | None:
        """The file that a load means. If need be, it gets that name as well."""
        written = PurePosixPath(posixpath.normpath(folder / name))
        spellings = written, PurePosixPath(f"{written}.pl")
        if exact := next((each for each in spellings if each in self._files), None):
            return exact
        # Windows ignores letter case, takes \ for /, and may be set up for .pro.
        wanted = str(name).lower().replace("\\", "/").rpartition("/")[2]
        alike = [p for p in self._paths if wanted in (p.name.lower(), p.stem.lower())]
        stem = wanted.removesuffix(".pl")
        alike = alike or [p for p in self._paths if original_stem(p).lower() == stem]
        is_blocked = any(parent in self._files for parent in written.parents)
        if not alike or is_blocked or not _is_inside(written):
            return None
        original = min(alike, key=lambda path: path.parent != written.parent)
        self._files[spellings[not is_prolog(written)]] = self._files[original]
        return original
