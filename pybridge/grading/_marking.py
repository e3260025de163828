"""Marks one submission: which of its files does each part, and how each case went."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from pybridge.core import counted, listed, one_line
from pybridge.grading._assignment import Assignment, Part, Trial, share
from pybridge.grading._sources import Sources, names_of
from pybridge.regression import Fault, Files, Mark, Runner

_MOST_LOADED = 8  # Files looked at for one part.
_MOST_TRIED = 3


@dataclass
class Attempt:
    """A submission's result in one part, as it is stored.

    `file` is empty if the part is not attempted. `mark` is from 0 to 100, or None if
    the teacher must decide it. `lasting` says that no clock on the wall had a say.
    """

    file: str
    notes: list[str]
    errors: list[str]
    mark: float | None = 0
    credit: float = 0
    lasting: bool = True
    cases: list[dict[str, Any]] = field(default_factory=list)
    extra: list[dict[str, Any]] = field(default_factory=list)


class Marker(contextlib.AbstractContextManager["Marker"]):
    """Marks the `files` of one submission. Given a `main` file, it tries no other."""

    def __init__(
        self, files: Files, assignment: Assignment, main: PurePosixPath | None = None
    ) -> None:
        self._sources = sources = Sources(files, assignment.program, main)
        self._runners: dict[tuple[PurePosixPath, ...], Runner] = {}
        parts = assignment.parts
        self._glanced = {p: sources.providing(names_of(p.asked), p.name) for p in parts}
        seen = {part.name for part in parts if self._glanced[part]}
        self._likely = {
            part: [p for p in paths if part.may_be(sources.text(p), seen - {part.name})]
            for part, paths in self._glanced.items()
        }

    def __exit__(self, *_exception: object) -> None:
        for runner in self._runners.values():
            runner.close()

    def programs(self, part: Part) -> Iterator[Runner]:
        """The files that attempt the part, the likeliest first."""
        paths = self._likely[part]
        # The glance misses some clauses, such as those whose head is an operator's.
        if not self._glanced[part]:
            paths = self._sources.any_file()
        covered: set[PurePosixPath] = set()
        for path in paths[:_MOST_LOADED]:
            if path not in covered:
                runner = self._runner(path)
                if part.asked & runner.loaded.defined:
                    covered.update(self._sources.with_loaded([path]))
                # What did not load may have lost the very clause that we look for.
                if path in covered or (self._glanced[part] and runner.loaded.errors):
                    yield runner

    def errors(self) -> list[str]:
        """What went wrong in loading, for a submission that attempts nothing."""
        paths = self._sources.any_file()
        return [error for path in paths for error in self._runner(path).loaded.errors]

    def attempt(self, part: Part, timeout: float | None, extra_time: float) -> Attempt:
        """Where there is a choice of files, the one that does best counts."""
        trials: dict[Runner, Trial] = {}
        for runner in self._choices(part):
            trials[runner] = part.try_out(runner, timeout)
            if share(trials[runner].marks) == 1:
                break
        if trials:
            # A file that may be right in a form unknown to us beats one that is wrong.
            best = max(
                trials, key=lambda r: (share(trials[r].marks), trials[r].is_unclear)
            )
            attempt = self._described(part, best, trials[best], extra_time)
        else:
            errors = [] if any(self._likely.values()) else self.errors()
            note = f"no file defines {listed(sorted(part.asked))}"
            attempt = Attempt("", [note, *errors[:1]], errors)
        attempt.lasting = not any(runner.waited for runner in self._runners.values())
        return attempt

    def _described(
        self, part: Part, runner: Runner, trial: Trial, extra_time: float
    ) -> Attempt:
        credit = part.extra_credit(runner, trial, extra_time)
        program, loaded = runner.program, runner.loaded
        notes = list(trial.notes)
        if helpers := list(map(str, program.paths[:-1])):
            notes.append(f"loaded with {listed(helpers)}")
        covered = self._sources.with_loaded(program.paths)
        if others := [str(path) for path in self._likely[part] if path not in covered]:
            notes.append(f"chosen over {listed(others)}")
        if loaded.defined and (lacking := part.asked - loaded.defined):
            notes.append(f"lacks {listed(sorted(lacking))}")
        return Attempt(
            program.name,
            list(map(one_line, [*notes, *loaded.errors[:1], *_remarks(trial)])),
            list(loaded.errors),
            None if trial.is_unclear else 100 * share(trial.marks),
            credit,
            cases=[_stored(mark, program.stagger) for mark in trial.marks],
            extra=[_stored(mark, program.stagger) for mark in trial.extra],
        )

    def _choices(self, part: Part) -> Iterator[Runner]:
        """Files that nothing consults are a last resort, as they may be drafts."""
        main = None
        for runner in islice(self.programs(part), _MOST_TRIED):
            main = main or runner.program.paths[-1]
            yield runner
        if main and (
            helpers := self._sources.unloaded_helpers(main, names_of(part.asked))
        ):
            yield self._runner(*helpers, main)

    def _runner(self, *paths: PurePosixPath) -> Runner:
        if paths not in self._runners:
            self._runners[paths] = Runner(self._sources.program(*paths))
        for other in self._runners.keys() - {paths}:  # One process at a time.
            self._runners[other].close()
        return self._runners[paths]


def _remarks(trial: Trial) -> Iterator[str]:
    marks = trial.marks + trial.extra
    if unclear := [mark.case.name for mark in marks if mark.verdict == "unclear"]:
        yield f"LOOK AT the output in {listed(unclear)}"
    if late := sum(mark.verdict == "timeout" for mark in trial.marks):
        yield f"ran out of time in {counted(late, 'case')}"
    faults = (fault for mark in marks for fault in mark.faults)
    if used := sorted({fault.forbidden for fault in faults if fault.forbidden}):
        yield f"uses {listed(used)}"


def _stored(mark: Mark, stagger: str) -> dict[str, Any]:
    case, verdict, faults = mark
    posed = (
        case.check.posed(stagger) if verdict in ("fail", "timeout", "unclear") else []
    )
    reasons = [reason for fault in faults for reason in fault.reasons]
    return {
        "name": case.name,
        "verdict": verdict,
        "gist": [*reasons, *(fault.heading.rstrip(":") for fault in faults), ""][0],
        "posed": list(map(_drawn, posed)),
        "faults": list(map(_drawn, faults)),
    }


def _drawn(fault: Fault) -> dict[str, Any]:
    return {
        "heading": fault.heading,
        "shown": fault.shown,
        "reasons": list(fault.reasons),
        "picture": fault.picture() if fault.picture else "",
    }
