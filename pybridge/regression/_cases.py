"""Finds regression cases and reads their files. docs/regression.md has the format."""

import fnmatch
import glob
import math
import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pybridge.core import PUZZLES, InputError, read_text
from pybridge.kinds import KINDS, package_of
from pybridge.regression import _hexiom, _nurikabe, _tiles
from pybridge.regression._model import (
    EXTRA,
    REQUIRED,
    Case,
    Check,
    Expected,
    Fault,
    Faults,
    Unreadable,
)

_EXPECTED = ".expected"
_USUAL = "nurikabe"  # Of a file with any other extension.
_READERS: dict[str, Callable[[Path, Expected], Check]] = {
    "nurikabe": _nurikabe.read_check,
    "hexiom": _hexiom.read_check,
    "tiles": _tiles.read_check,
}
_HOW_TO_ADD = f"a case is an input file beside one of the same name in {_EXPECTED}"


def find_cases(paths: Sequence[str | os.PathLike[str]] = ()) -> list[Case]:
    """The cases in the given folders and files, or else the shipped ones."""
    cases: list[Case] = []
    for given in [os.fspath(path) for path in paths] or [str(PUZZLES)]:
        path = Path(given)
        if os.path.isdir(path):
            found = list(_folder_cases(path))
            prefix = f"{path.as_posix()}/"
        else:
            found = _file_cases(path)
            prefix = f"{path.parent.as_posix()}/".removeprefix("./")
        if not found:
            raise InputError(f"no cases found: {_HOW_TO_ADD}", source=given)
        if len(paths) > 1:
            found = [replace(case, name=prefix + case.name) for case in found]
        cases += found
    return list(_with_distinct_names(cases))


def select(
    cases: list[Case],
    tags: Sequence[str] = (),
    names: Sequence[str] = (),
    parts: Sequence[str] = (),
) -> list[Case]:
    """The cases with one of the tags, of the names and of the puzzles, where given."""
    chosen = cases
    for wanted, fits, complaint, known in (
        (parts, _is_of, "is of the part", {c.kind for c in cases}),
        (tags, _has_tag, "has the tag", {w for c in cases for w in (c.kind, *c.tags)}),
        (names, _has_name, "is named", set()),
    ):
        for word in wanted:
            if not any(fits(case, word) for case in cases):
                advice = f": try {', '.join(sorted(known))}" if known else ""
                raise InputError(f"no case {complaint} {word}{advice}")
        if wanted:
            chosen = [c for c in chosen if any(fits(c, word) for word in wanted)]
    if not chosen:
        raise InputError("no case meets all of those choices at once")
    return chosen


def _is_of(case: Case, part: str) -> bool:
    return part.casefold() == case.kind.casefold()


def _has_tag(case: Case, tag: str) -> bool:
    return tag.lower() in case.tags or _is_of(case, tag)


def _has_name(case: Case, pattern: str) -> bool:
    """The pattern matches the whole name, or the name from one of its slashes."""
    patterns = pattern, f"*/{pattern}", glob.escape(pattern)  # A goal may have a list.
    return any(fnmatch.fnmatchcase(case.name, each) for each in patterns)


def _with_distinct_names(cases: list[Case]) -> Iterator[Case]:
    seen: dict[str, int] = {}
    for case in cases:
        seen[case.name] = count = seen.get(case.name, 0) + 1
        yield case if count == 1 else replace(case, name=f"{case.name} ({count})")


def _folder_cases(folder: Path) -> Iterator[Case]:
    groups: dict[str, list[Path]] = {}
    for file in folder.rglob("*"):
        relative = file.relative_to(folder)
        if not any(part.startswith(".") for part in relative.parts):
            groups.setdefault(relative.with_suffix("").as_posix(), []).append(file)
    for name in sorted(groups, key=_natural_order):
        files = sorted(file for file in groups[name] if not file.is_dir())
        if any(_is_expected(file) or _kind(file) for file in files):
            yield _case(name, files)


def _natural_order(name: str) -> list[tuple[str, float]]:
    """Puts case2 before case10."""
    parts = re.findall(r"(\D*)(\d*)", name)
    return [(text, int(digits) if digits else -math.inf) for text, digits in parts]


def _file_cases(file: Path) -> list[Case]:
    text = read_text(file)
    alike = file.parent.glob(f"{glob.escape(file.stem)}*")
    beside = sorted(each for each in alike if each.stem == file.stem and each.is_file())
    if _is_expected(file):
        return [_case(file.stem, beside)]
    answers = list(filter(_is_expected, beside))
    if answers or _kind(file) not in (None, _USUAL):
        return [_case(file.stem, [file, *answers])]
    return _nurikabe.collection_cases(text, str(file), missing=file.stem + _EXPECTED)


def _case(name: str, files: list[Path]) -> Case:
    """The case of files that differ only in their extension."""
    others = [file for file in files if not _is_expected(file)]
    inputs = [file for file in others if _kind(file)] or others
    kind = (_kind(inputs[0]) if inputs else None) or _USUAL
    answers = next(filter(_is_expected, files), files[0].with_suffix(_EXPECTED))
    expected = Expected(str(answers), "")
    try:
        if len(inputs) != 1:
            listed = ", ".join(file.name for file in inputs) or "none"
            cause = f"needs one input file of the same name, but has {listed}"
            raise InputError(cause, source=str(answers))
        expected = _read_expected(answers)
        check = _READERS.get(kind, _SameText)(inputs[0], expected)
    except InputError as error:
        check = Unreadable(error)
    return Case(name, kind, check, expected.tags, expected.timeout)


def _kind(file: Path) -> str | None:
    kind = file.suffix[1:].lower()
    return kind if kind in KINDS else None


def _is_expected(file: Path) -> bool:
    return file.suffix.lower() == _EXPECTED


@dataclass(frozen=True)
class _SameText(Check):
    """For a puzzle with no check of its own: the solutions as text, in any order."""

    path: Path
    expected: Expected

    def on_our_solver(self, timeout: float) -> Faults:
        package = package_of(str(_kind(self.path)))
        entry = package.entries(read_text(self.path), str(self.path))[0]
        if entry.error:
            raise entry.error
        wanted = sorted(self.expected.text.strip("\n").split("\n\n"))
        search = package.solutions(entry.puzzle, limit=len(wanted) + 1, timeout=timeout)
        found = sorted(map(str, search)) or ["no solution"]
        return [] if found == wanted else [Fault("found instead:", "\n\n".join(found))]


def _read_expected(path: Path) -> Expected:
    """Settings in leading % lines, and then the answer."""
    lines = read_text(path).split("\n")
    settings = {}
    for index, line in enumerate(lines):
        if line.strip() and not line.lstrip().startswith("%"):
            break
        lines[index] = ""
        key, colon, value = line.strip("% \t").partition(":")
        key, value = key.strip().lower(), value.strip()
        if colon and key in _SETTINGS:
            convert, wanted = _SETTINGS[key]
            try:
                settings[key] = convert(value)
            except ValueError:
                cause = f"{key} must be {wanted}, not {value!r}"
                raise InputError(cause, source=str(path), line=index + 1) from None
    return Expected(str(path), "\n".join(lines), **settings)


def _tags(value: str) -> frozenset[str]:
    tags = frozenset(re.findall(r"[^\s,;]+", value.lower()))
    return tags if EXTRA in tags else tags | {REQUIRED}


def _seconds(value: str) -> float:
    seconds = float(value.removesuffix("s"))
    if not 0 < seconds < math.inf:
        raise ValueError
    return seconds


def _stagger(value: str) -> str:
    if value.lower() not in ("even", "odd"):
        raise ValueError
    return value.lower()


_SETTINGS: dict[str, tuple[Callable[[str], Any], str]] = {
    "tags": (_tags, "words"),
    "timeout": (_seconds, "a number of seconds above 0"),
    "seed": (int, "a whole number"),
    "stagger": (_stagger, "even or odd"),
}
