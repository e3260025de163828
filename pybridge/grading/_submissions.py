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
        inside = item.inside()
        # One student's odd file names must not stop the grading of a class.
        with contextlib.suppress(InputError):
            if len(found := downloaded(inside, item.name)) > 1:
                return found
        paths = [path for each in inside for path in each.files]
        is_heap = sum(map(is_archive, paths)) > 1 and not any(map(is_prolog, paths))
        return (self._class(item, item.name) if is_heap else []) or [self._own(item)]

    def _class(self, item: Item, source: str, alone: bool = False) -> list[Submission]:
        """The members of a class. There are none if the item is one submission."""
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
        if not self._is_class(item, members[:_MOST_GLANCED], has_readme, source, alone):
            return []
        self.passed_over += [each.name for each in inside if is_paperwork(each)]
        return [found for each in members for found in self.member(each)]

    def _is_class(
        self, item: Item, members: list[Item], readme: bool, source: str, alone: bool
    ) -> bool:
        """Rival answers make a class, and a README or a main.pl one submission.

        A folder that is named `alone` is a class unless something says otherwise.
        """
        answers = {each: self._defined(each) for each in members}
        rivals = self._rivals(answers)
        is_presumed = alone and item.is_folder
        is_one = (readme and any(each.programs() for each in members)) or any(
            self._is_nobody(each) and (answers[each] or len(members) == 1)
            for each in members
        )
        if len(rivals) < 2:
            is_one |= _make_one_program(answers) and not self._is_nobody(item)
            return is_presumed and not is_one
        # One student may well hand in several versions of a file.
        are_versions = not is_presumed and all(each.is_program for each in rivals)
        if are_versions and is_one:
            return False
        is_doubtful = len(rivals) == 2 and (is_one or are_versions)
        if is_doubtful and alone:
            cause = f"may be a class of {rivals[0].name} and {rivals[1].name}"
            raise InputError(f"{cause}, or one submission. {_ADVICE}", source=source)
        return not is_doubtful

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


def _make_one_program(answers: dict[Item, set[str]]) -> bool:
    """Whether each member with code is a file that answers, or that an answer loads."""
    codes = [code for each in answers if answers[each] for code in each.programs()]
    loaded = {name.stem for code in codes for name in loaded_names(code)}
    return bool(codes) and all(
        each.is_program and (answers[each] or each.stem in loaded)
        for each in answers
        if has_work(each.files)
    )
