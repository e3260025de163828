"""Finds regression cases and reads their files. docs/regression.md has the format."""

import fnmatch
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pybridge.core import PUZZLES, InputError, read_text
from pybridge.regression._expected import read_expected
from pybridge.regression._hexiom import HexiomCheck
from pybridge.regression._model import Case, Check
from pybridge.regression._nurikabe import NurikabeCheck, collection_cases
from pybridge.regression._tiles import TilesCheck

_EXPECTED = ".expected"
_KINDS = {".nurikabe": "nurikabe", ".hexiom": "hexiom", ".tiles": "tiles"}
_HOW_TO_ADD = f"a case is an input file beside one of the same name in {_EXPECTED}"


def find_cases(paths: Sequence[str] = ()) -> list[Case]:
    """The cases in the given folders and files, or else the shipped ones."""
    cases: list[Case] = []
    for given in paths or [str(PUZZLES)]:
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


def select(cases: list[Case], tags: Sequence[str], names: Sequence[str]) -> list[Case]:
    """The cases that have one of the tags and one of the names, where given."""
    for tag in tags:
        if not any(_has_tag(case, tag) for case in cases):
            known = {word for case in cases for word in (case.kind, *case.tags)}
            raise InputError(f"no case has the tag {tag}: try {_listed(known)}")
    for name in names:
        if not any(_has_name(case, name) for case in cases):
            raise InputError(f"no case is named {name}")
    chosen = [
        case
        for case in cases
        if (not tags or any(_has_tag(case, tag) for tag in tags))
        and (not names or any(_has_name(case, name) for name in names))
    ]
    if not chosen:
        raise InputError("no case has both such a tag and such a name")
    return chosen


def _listed(words: Iterable[str]) -> str:
    return ", ".join(sorted(words))


def _has_tag(case: Case, tag: str) -> bool:
    return tag.lower() in (case.kind, *case.tags)


def _has_name(case: Case, pattern: str) -> bool:
    """The pattern matches the whole name, or the name from one of its slashes."""
    return any(fnmatch.fnmatchcase(case.name, p) for p in (pattern, f"*/{pattern}"))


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
        if any(file.suffix in (_EXPECTED, *_KINDS) for file in files):
            yield _case(name, files)


def _natural_order(name: str) -> list[tuple[str, float]]:
    """Puts case2 before case10."""
    parts = re.findall(r"(\D*)(\d*)", name)
    return [(text, int(digits) if digits else -math.inf) for text, digits in parts]


def _file_cases(file: Path) -> list[Case]:
    text = read_text(file)
    expected = file.with_suffix(_EXPECTED)
    if file == expected:
        beside = [other for other in file.parent.iterdir() if other.stem == file.stem]
        return [_case(file.stem, sorted(filter(Path.is_file, beside)))]
    if expected.exists() or file.suffix in (".hexiom", ".tiles"):
        return [_case(file.stem, [file, *filter(Path.exists, [expected])])]
    return collection_cases(text, str(file), missing=expected.name)


def _case(name: str, files: list[Path]) -> Case:
    """The case of files that differ only in their extension."""
    others = [file for file in files if file.suffix != _EXPECTED]
    inputs = [file for file in others if file.suffix in _KINDS] or others
    kind = _KINDS.get(inputs[0].suffix, "nurikabe") if inputs else "nurikabe"
    case = Case(name, kind, InputError("not read"))
    try:
        if len(inputs) != 1:
            listed = _listed(file.name for file in inputs) or "none"
            cause = f"needs one input file of the same name, but has {listed}"
            raise InputError(cause, source=str(files[0].with_suffix(_EXPECTED)))
        expected = read_expected(inputs[0].with_suffix(_EXPECTED))
        case = replace(case, tags=expected.tags, timeout=expected.timeout)
        check: Check
        if kind == "nurikabe":
            check = NurikabeCheck.read(inputs[0], expected)
        elif kind == "hexiom":
            check = HexiomCheck.read(inputs[0], expected)
        else:
            check = TilesCheck.read(inputs[0], expected)
    except InputError as error:
        return replace(case, check=error)
    return replace(case, check=check)
