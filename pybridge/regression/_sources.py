"""Finds the file of a submission that provides each part of an assignment.

A glance at the text says which files are worth loading, and loading decides.
"""

import contextlib
import functools
import os
import re
import shutil
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from pathlib import Path, PurePath, PurePosixPath
from typing import NamedTuple

from pybridge.core import one_line
from pybridge.kinds import KINDS
from pybridge.regression._program import Inspection, Program, inspect

_MOST_LOADED = 8  # Files tried for one part.
_MOST_KEPT = 3
_MOST_READ = 1 << 20

_NAMES = {k.name: k.predicate.split("/")[0] for k in KINDS.values() if k.predicate}
_COMMENT = re.compile(r"%.*|/\*[\s\S]*?(?:\*/|\Z)")
_HEAD = re.compile(r"(?:\A|\.\s)\s*([a-z]\w*)(?=\(|\s*(?::-|-->|\.))")
_QUOTED = r"""'[^'\n]*'|"[^"\n]*"|\w+(?:[/.]\w+)*"""
_LOAD = re.compile(
    r"(?:(?:consult|ensure_loaded|use_module|include|load_files|reexport)\(|:-(?=\s*\[))"
    rf"\s*(\[[^\]]{{0,999}}\]|{_QUOTED})"
)
_SET_ASIDE = re.compile(r"(?<![a-z])(old|backup|bak|copy|orig|draft|start|test)", re.I)
_NURIKABE = re.compile(r"nurikabe|basictest|`|type\(\s*\w+\s*,\s*\w+\s*,", re.I)


class Unpacked(NamedTuple):
    """A submission's files, below `folder`. That is ours unless `in_place`."""

    folder: Path
    paths: list[Path]
    notes: list[str]
    in_place: bool = False


def is_prolog(path: PurePath) -> bool:
    """Whether it is named as Prolog, even if Notepad has added its .txt."""
    return bool(re.search(r"\.(pl|pro|prolog)(\.txt)?$", path.name, re.I))


def original_stem(path: PurePath) -> str:
    """Less the -1 that Canvas adds to a name that has been uploaded before."""
    return re.sub(r"(?<=.)-\d\d?$", "", path.stem)


def parts_in(source: bytes) -> set[str]:
    """The parts for whose predicate the source seems to have a clause."""
    heads = _heads(_code(source))
    return {part for part, name in _NAMES.items() if name in heads}


def loaded_names(source: bytes) -> list[PurePosixPath]:
    """The files that the source seems to load, as it spells them."""
    lists = _LOAD.findall(_code(source))
    names = (name.strip("'\"") for text in lists for name in re.findall(_QUOTED, text))
    return [PurePosixPath(name.replace("\\\\", "\\")) for name in names if name]


def _code(source: bytes) -> str:
    # Only ASCII matters here, which this finds in any encoding.
    text = source.replace(b"\0", b"").decode("ascii", errors="ignore")
    return _COMMENT.sub("", text)


def _heads(code: str) -> set[str]:
    return {*_HEAD.findall(code), *re.findall(r"(?m)^[a-z]\w*", code)}


@dataclass
class _Source:
    text: bytes
    loads: list[Path]

    @functools.cached_property
    def code(self) -> str:
        return _code(self.text)

    @functools.cached_property
    def heads(self) -> set[str]:
        return _heads(self.code)


class Sources:
    """The Prolog files of a submission, and which of them loads which."""

    def __init__(self, unpacked: Unpacked) -> None:
        self._unpacked = unpacked
        self._read: dict[Path, _Source] = {}
        self.files = list(filter(is_prolog, unpacked.paths)) or [
            path
            for path in unpacked.paths
            if path.suffix.lower() in ("", ".txt", ".p")
            and not re.search(r"read.?me", path.name, re.I)
        ]

    def __getitem__(self, path: Path) -> _Source:
        if path not in self._read:
            text = b""
            with contextlib.suppress(OSError), path.open("rb") as file:
                text = file.read(_MOST_READ)
            found = (self._find(name, path.parent) for name in loaded_names(text))
            self._read[path] = _Source(text, list(filter(None, found)))
        return self._read[path]

    def with_loaded(self, paths: Iterable[Path]) -> list[Path]:
        """The files, and all that they load."""
        reached = list(paths)
        for path in reached:
            reached += [p for p in dict.fromkeys(self[path].loads) if p not in reached]
        return reached

    def unloaded_helpers(self, main: Path) -> list[Path]:
        """Files that define what `main` calls, and that one consults by hand."""
        helpers: list[Path] = []
        for _ in range(_MOST_LOADED):
            loaded = self.with_loaded([main, *helpers])
            called = {w for p in loaded for w in re.findall(r"\w+", self[p].code)}
            missing = called.difference(*(self[path].heads for path in loaded))
            others = [
                path
                for path in self.files
                if path not in loaded
                and self[path].heads & missing
                and not self[path].heads & self[main].heads & set(_NAMES.values())
                and not _SET_ASIDE.search(self.name(path))
            ]
            if not others:
                break
            helpers.append(max(others, key=lambda p: len(self[p].heads & missing)))
        return helpers

    def name(self, path: Path) -> str:
        """Its name within the submission."""
        return one_line(os.path.relpath(path, self._unpacked.folder))

    def _find(self, name: PurePosixPath, folder: Path) -> Path | None:
        written = Path(os.path.normpath(folder / name))
        spellings = written, Path(f"{written}.pl")
        if exact := next(filter(os.path.isfile, spellings), None):
            return exact
        # Windows ignores letter case, takes \ for /, and may be set up for .pro.
        wanted = str(name).lower().replace("\\", "/").rpartition("/")[2]
        alike = [p for p in self.files if wanted in (p.name.lower(), p.stem.lower())]
        stem = wanted.removesuffix(".pl")
        alike = alike or [p for p in self.files if original_stem(p).lower() == stem]
        ours = written.is_relative_to(self._unpacked.folder)
        if not alike or self._unpacked.in_place or not ours:
            return None
        original = min(alike, key=lambda path: path.parent != written.parent)
        with contextlib.suppress(OSError):
            written.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, spellings[not is_prolog(written)])
        return original


def candidates(
    unpacked: Unpacked, template: Program, parts: Collection[str]
) -> dict[str, list[Program]]:
    """For each of the parts that is attempted, its programs, the likeliest first.

    The last may be the first again, with files that it seems to need as `helpers`.
    """
    sources = Sources(unpacked)

    @functools.cache
    def loaded(path: Path) -> tuple[Program, Inspection]:
        program = replace(template, name=sources.name(path), path=str(path))
        return program, inspect(program)

    found = {}
    for part in [part for part in _NAMES if part in parts]:
        programs: list[Program] = []
        covered: set[Path] = set()
        for path in _likeliest(sources, part)[:_MOST_LOADED]:
            if path in covered or len(programs) == _MOST_KEPT:
                continue
            program, (defined, errors, garbled) = loaded(path)
            # What did not load may have lost the very clause that we look for.
            if part in (defined or ()) or defined is None or garbled:
                # A directive may start move_tiles, which then reads while loading.
                started = part == "tiles" and "read standard input" in "".join(errors)
                broken = part not in (defined or ()) and not started
                program = replace(
                    program,
                    kinds=frozenset([part]),
                    load_errors=() if started else errors,
                    broken=broken,
                )
                programs.append(program)
                covered.update(() if broken else sources.with_loaded([path]))
        if programs:
            programs.sort(key=lambda program: program.broken)
            helpers = tuple(map(str, sources.unloaded_helpers(Path(programs[0].path))))
            helped = [replace(programs[0], helpers=helpers)] if helpers else []
            found[part] = programs + helped
    return found


def _likeliest(sources: Sources, part: str) -> list[Path]:
    """The files that seem to provide the part, themselves or by what they load."""
    all_heads = {head for path in sources.files for head in sources[path].heads}
    does_more = bool(all_heads & {_NAMES["hexiom"], _NAMES["tiles"]}) or any(
        "hexiom" in sources.name(path).lower() for path in sources.files
    )

    def provides(path: Path) -> bool:
        reached = sources.with_loaded([path])
        if not any(_NAMES[part] in sources[each].heads for each in reached):
            return False
        # The other assignment's programs often have a helper called solve.
        evidence = (sources.name(each) + sources[each].code for each in reached)
        if part == "nurikabe" and does_more:
            return any(map(_NURIKABE.search, evidence))
        return True

    def unlikeliness(path: Path) -> tuple[object, ...]:
        name = sources.name(path)
        is_helper = any(path in sources[other].loads for other in found)
        is_named = path.stem.lower() == part
        return bool(_SET_ASIDE.search(name)), not is_named, is_helper, len(name), name

    found = list(filter(provides, sources.files))
    return sorted(found, key=unlikeliness)
