"""Who handed in what. docs/grading.md states the rules."""

import contextlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from pybridge.core import InputError, listed, one_line
from pybridge.grading._assignment import Assignment
from pybridge.grading._files import Item, is_archive, is_prolog, is_readme, is_zip
from pybridge.grading._sites import (
    Lookup,
    Student,
    Submission,
    downloaded,
    is_paperwork,
    site_of,
)
from pybridge.grading._sources import heads, loaded_names, original_stem

# These, with any numbers, name work or a heap of it, and never a student.
_NOBODY = (
    "main|code|src|lib|solutions?|solver?|submissions?|program|prolog|final|old|backup|"
    "my|part|assignment|homework|project|archive|tests?|examples?|helpers?|utils?|"
    r"class|students|late|(?:hw|pa|lab|ex|v)(?=\d)"
)
_ADVICE = (
    "For a class, unpack it and name its members, as in FOLDER/*. For one submission, "
    "name a folder that holds only a ZIP of it"
)
_MOST_GLANCED = 200  # Items read to tell a class from a submission.


class Finder:
    """Finds an assignment's submissions. `passed_over` are files that are none.

    The `teachers` own files and folders may lie among them.
    """

    def __init__(
        self,
        assignment: Assignment,
        lookup: Lookup = lambda _: None,
        teachers: Iterable[Path] = (),
    ) -> None:
        self.passed_over: list[str] = []
        self._names, self._lookup = assignment.names, lookup
        self._without = {*teachers, assignment.folder}
        folder = [assignment.folder.name] if assignment.folder else []
        words = "|".join([*map(re.escape, [*folder, *assignment.part_names]), _NOBODY])
        self._nobody = re.compile(rf"[\W\d_]*(?:(?:{words})[\W\d_]*){{1,4}}", re.I)

    def find(self, paths: Sequence[str]) -> list[Submission]:
        """The submissions among the paths, each of which may be a class."""
        unique = {os.path.abspath(path): path for path in paths}.values()
        found, renamed = [], []
        for given in unique:
            item = Item.on_disk(given, self._without)
            if site_of(item.name):  # The shell has named a site's files one by one.
                renamed.append(item)
            elif len(unique) > 1 and is_paperwork(item):
                self.passed_over.append(item.name)
            else:
                members = self._class(item, given, alone=len(unique) == 1)
                found += members or [self._own(item)]
        return self._with_partners(found + downloaded(renamed, listed(paths)))

    def one(self, given: str) -> Submission:
        """The path as one submission, whatever it holds."""
        return self._own(Item.on_disk(given, self._without))

    def member(self, item: Item) -> list[Submission]:
        """One submission, unless it is itself a download or only a heap of archives."""
        # One student's odd file names must not stop the grading of a class.
        with contextlib.suppress(InputError):
            if len(found := downloaded(item.inside, item.name)) > 1:
                return found
        paths = [path for each in item.inside for path in each.files]
        is_heap = sum(map(is_archive, paths)) > 1 and not any(map(is_prolog, paths))
        return (self._class(item, item.name) if is_heap else []) or [self._own(item)]

    def _class(self, item: Item, source: str, alone: bool = False) -> list[Submission]:
        """The members of a class. There are none if the item is one submission.

        A folder that is named `alone` is a class unless something says otherwise.
        """
        if found := downloaded(item.inside, source):
            return found
        members = [each for each in item.inside if not is_paperwork(each)]
        papers = [each.name for each in item.inside if is_paperwork(each)]
        is_likely = alone and item.is_folder
        if is_likely and not members:
            raise InputError("holds no submission", source=source)
        has_readme = any(is_readme(PurePosixPath(name)) for name in papers)
        is_wrapper = len(members) == 1 and members[0].is_folder and not has_readme
        if is_wrapper and (found := self._class(members[0], source)):
            return found
        rivals = self._rivals(members)
        programs = [
            each
            for each in members
            if each.is_program or (not is_likely and any(map(is_prolog, each.files)))
        ]
        is_one = bool(has_readme and programs) or self._is_one(item, members)
        # One student may well hand in several versions of a file.
        are_versions = not is_likely and all(each.is_program for each in rivals)
        if len(rivals) < 2:
            is_class = is_likely and not is_one
        elif len(rivals) > 2:
            is_class = not (is_one and are_versions)
        else:
            is_class = not (is_one or are_versions)
            is_packed = any(each.is_archive for each in rivals)
            if not is_class and (is_likely or is_packed or (alone and not is_one)):
                cause = f"may be a class of {rivals[0].name} and {rivals[1].name}"
                raise InputError(
                    f"{cause}, or one submission. {_ADVICE}", source=source
                )
        if not is_class:
            return []
        self.passed_over += papers
        return [found for each in members for found in self.member(each)]

    def _rivals(self, members: list[Item]) -> list[Item]:
        """The members that each seem to be someone's answer."""
        named = [each for each in members if not self._is_nobody(each)]
        if named and all(each.is_archive for each in members):
            return members  # A student may have handed in hw3.zip.
        defined = [(each, self._defined(each)) for each in named[:_MOST_GLANCED]]
        counts = Counter(name for _, names in defined for name in names)
        commonest = max(counts, key=counts.__getitem__, default="")
        return [
            each
            for each, names in defined
            if commonest in names or any(map(is_archive, each.files))
        ]

    def _is_one(self, item: Item, members: list[Item]) -> bool:
        """Whether the members are named for the work, or make one program together."""
        if any(
            self._defined(m) or not members[1:] for m in members if self._is_nobody(m)
        ):
            return True
        loose = [each for each in members[:_MOST_GLANCED] if each.is_program]
        defined = {each.stem: self._defined(each) for each in loose}
        for each in loose:
            own, [file] = defined[each.stem], each.files.values()
            helpers = (defined.get(n.stem, own) for n in loaded_names(file.glance()))
            if own and any(map(own.isdisjoint, helpers)):
                return True
        if self._is_nobody(item) or any(
            each.is_folder or each.is_archive for each in members
        ):
            return False
        names = [name for own in defined.values() for name in own]
        are_parts = (
            bool(loose) and all(defined.values()) and len(names) == len({*names})
        )
        return len(loose) == 1 or are_parts

    def _is_nobody(self, item: Item) -> bool:
        return bool(self._nobody.fullmatch(item.stem))

    def _defined(self, item: Item) -> set[str]:
        sources = (
            file.glance() for path, file in item.files.items() if is_prolog(path)
        )
        return {name for source in sources for name in heads(source) & self._names}

    def _own(self, item: Item) -> Submission:
        """`user1_user2` is a pair's, unless it is a loose program's name.

        A roster that knows the students overrules that either way.
        """
        stem = re.sub(r"\s*\(\d+\)$", "", one_line(item.stem))  # A browser's copy.
        names = self._people(stem)
        readings = [[stem], ["_".join(names)], names]
        known = (r for r in readings if all(self._lookup(Student(n)) for n in r))
        students = map(Student, next(known, [stem] if item.is_program else names))
        return Submission(one_line(item.name), tuple(students), item.files)

    def _people(self, stem: str) -> list[str]:
        """The names in `user1_user2`, less a `_hw3`. In `team_3` there is only one."""
        joint = "_" if stem.replace("_", "").isdigit() else r"_(?!\d+(?:_|$))"
        words = [word.strip() for word in re.split(joint, stem)]
        names = [word for word in words if word and not self._nobody.fullmatch(word)]
        return list(dict.fromkeys(names)) or [stem]

    def _with_partners(self, found: list[Submission]) -> list[Submission]:
        """A partner in the name of a student's own ZIP shares it, if known.

        Whoever handed in a program is marked on that one.
        """

        def person(student: Student) -> Student:
            return self._lookup(student) or student

        senders = {s.name.casefold(): s for each in found for s in each.students}
        busy = {person(s) for each in found if each.has_program for s in each.students}
        for index, each in enumerate(found):
            zips = [
                path for path in each.files if is_zip(path) and path.name != each.name
            ]
            names = self._people(original_stem(zips[0])) if len(zips) == 1 else []
            if len(names) != 2 or len(each.students) != 1:
                continue
            known = (
                senders.get(n.casefold()) or self._lookup(Student(n)) for n in names
            )
            if free := tuple(s for s in known if s and person(s) not in busy):
                found[index] = replace(
                    each, students=each.students + free, partners=free
                )
            else:
                note = f"{zips[0].name} may name a partner, who is not marked for it"
                found[index] = replace(each, notes=(*each.notes, one_line(note)))
        partners = {partner for each in found for partner in each.partners}
        return [
            e for e in found if e.has_program or not partners.issuperset(e.students)
        ]
