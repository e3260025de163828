"""Who handed in what. docs/grading.md states the rules."""

import contextlib
import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path, PurePath

from pybridge.core import InputError, listed, one_line
from pybridge.grading._assignment import Assignment
from pybridge.grading._files import (
    Item,
    has_work,
    is_archive,
    is_prolog,
    is_readme,
    is_zip,
)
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
_HEAP = re.compile(
    r"(?<![a-z])(class|late|submissions|students|hand.?ins)(?![a-z])", re.I
)
_OR_ONE = (
    "or one submission. For a class, unpack it and name its members, as in FOLDER/*. "
    "For one submission, name a folder that holds only a ZIP of it"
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

    def within(self, given: str) -> list[Submission]:
        """The members of a class, or if the path is not plainly one, its one."""
        item = Item.on_disk(given, self._without)
        return self._class(item, given) or [self._own(item)]

    def _member(self, item: Item) -> list[Submission]:
        """One submission, unless it is itself a download or only a heap of archives."""
        inside = item.inside()
        # One student's odd file names must not stop the grading of a class.
        with contextlib.suppress(InputError):
            if len(found := downloaded(inside, item.name)) > 1:
                return found
        paths = [path for each in inside for path in each.files]
        is_heap = sum(map(is_archive, paths)) > 1 and not any(map(is_prolog, paths))
        return (self._class(item, item.name) if is_heap else []) or [self._own(item)]

    def _class(self, item: Item, source: str, alone: bool = False) -> list[Submission]:
        """The members of a class. There are none if the item is one submission.

        Rival answers make a class. So does a folder that is named `alone`, unless
        it shows signs of being one program.
        """
        inside = item.inside()
        if found := downloaded(inside, source):
            return found
        if not (members := [each for each in inside if not is_paperwork(each)]):
            if alone and item.is_folder:
                raise InputError("holds no submission", source=source)
            return []
        has_readme = any(is_readme(PurePath(each.name)) for each in inside)
        is_wrapper = len(members) == 1 and members[0].is_folder and not has_readme
        if is_wrapper and (found := self._class(members[0], source)):
            return found
        answers = {each: self._defined(each) for each in members[:_MOST_GLANCED]}
        rivals = self._rivals(answers)
        is_one, is_presumed = self._is_one(item, answers), alone and item.is_folder
        if has_readme and not is_one:
            work = [each for each in answers if each.programs()]
            is_one = bool(work)
            # The README may be the teacher's, beside each student's folder.
            if is_presumed and len(rivals) < 2 and all(each.is_folder for each in work):
                rivals = [each for each in work if not self._is_nobody(each)]
        # One student may well hand in several versions of a file.
        are_versions = not is_presumed and all(each.is_program for each in rivals)
        if len(rivals) < 2 or (is_one and are_versions):
            is_class = is_presumed and not is_one
        else:
            is_class = len(rivals) > 2 or not (is_one or are_versions)
            if alone and not is_class:
                cause = f"may be a class of {rivals[0].name} and {rivals[1].name}"
                raise InputError(f"{cause}, {_OR_ONE}", source=source)
        if not is_class:
            return []
        self.passed_over += [each.name for each in inside if is_paperwork(each)]
        return [found for each in members for found in self._member(each)]

    def _is_one(self, item: Item, answers: dict[Item, set[str]]) -> bool:
        """Whether the members are named for the work, or make one program together."""
        named = (m for m in answers if self._is_nobody(m) and not _HEAP.search(m.name))
        if any(answers[each] or len(answers) == 1 for each in named):
            return True
        loose = {each.stem: answers[each] for each in answers if each.is_program}
        for each in answers:
            if own := each.is_program and answers[each]:
                helpers = loaded_names(*each.programs())
                if any(own.isdisjoint(loose.get(name.stem, own)) for name in helpers):
                    return True
        is_heap = self._is_nobody(item) or _HEAP.search(item.name)
        if is_heap or any(each.is_folder or each.is_archive for each in answers):
            return False
        names = [name for own in loose.values() for name in own]
        are_parts = all(loose.values()) and 0 < len(names) == len({*names})
        return len(loose) == 1 or are_parts

    def _rivals(self, answers: dict[Item, set[str]]) -> list[Item]:
        """The members that each seem to be someone's answer to the same question."""
        named = [each for each in answers if not self._is_nobody(each)]
        if named and all(each.is_archive for each in answers):
            return list(answers)  # A student may have handed in hw3.zip.
        counts = Counter(name for each in named for name in answers[each])
        commonest = max(counts, key=counts.__getitem__, default="")
        return [
            each
            for each in named
            if commonest in answers[each] or any(map(is_archive, each.files))
        ]

    def _is_nobody(self, item: Item) -> bool:
        return bool(self._nobody.fullmatch(item.stem))

    def _defined(self, item: Item) -> set[str]:
        return {name for code in item.programs() for name in heads(code) & self._names}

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
        busy = {
            person(s) for each in found if has_work(each.files) for s in each.students
        }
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
            e for e in found if has_work(e.files) or not partners.issuperset(e.students)
        ]
