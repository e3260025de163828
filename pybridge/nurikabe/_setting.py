"""A setter's tools: checks a puzzle or a draft, repairs it, or makes a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pybridge import engine
from pybridge.core import (
    InputError,
    TimeLimitError,
    as_list,
    checked_integer,
    fresh_seed,
    shown,
)
from pybridge.engine import Term
from pybridge.nurikabe._explain import BrokenRule, broken_rule, cell_set
from pybridge.nurikabe._puzzle import (
    Cell,
    Clue,
    Puzzle,
    Solution,
    as_puzzle,
    board_size,
    unmarked,
)
from pybridge.nurikabe._solving import arguments

MOST_COUNTED = 100
DIFFICULTIES = ("easy", "medium", "hard")
SYMMETRIES = ("half-turn", "mirror")

_CALLS = "nurikabe/setting/calls"
# The keys of a report's JSON, in their order.
_REPORTED = (
    *("puzzle", "verdict", "difficulty", "rating", "solutions", "count", "counted_all"),
    *("common", "ambiguous", "open_clues", "edits"),
    *("completable", "wrong", "broken_rules", "sentences"),
)


@dataclass(frozen=True)
class Edit:
    """One clue changed: `action` is "add", "remove", "resize" or "move"."""

    action: str
    old: Clue | None
    new: Clue | None
    text: str

    def applied(self, puzzle: Puzzle) -> Puzzle:
        """The clues of the puzzle after this edit, without its marks."""
        if self.old and self.old not in puzzle.clues:
            raise InputError(f"the puzzle has no clue {tuple(self.old)}")
        clues = [c for c in (*puzzle.clues, self.new) if c and c != self.old]
        return Puzzle(puzzle.width, puzzle.height, clues, name=puzzle.name)

    def __str__(self) -> str:
        return self.text

    def __json__(self) -> dict[str, Any]:
        old, new = (clue and clue._asdict() for clue in (self.old, self.new))
        return vars(self) | {"old": old, "new": new}


@dataclass(frozen=True)
class Rating:
    """A `score` from 1 to 100, and the steps of the explanation that it rests on.

    `techniques` pairs each rule that is used with its number of steps. The
    hardest probe has `depth` steps between assumption and contradiction.
    """

    score: int
    techniques: tuple[tuple[str, int], ...]
    depth: int

    def __json__(self) -> dict[str, Any]:
        return vars(self) | {"techniques": dict(self.techniques)}


@dataclass(frozen=True)
class OpenClue:
    """The `sizes` that the ``?`` at `cell` can have: all of them if `complete`."""

    cell: Cell
    sizes: tuple[int, ...]
    complete: bool


@dataclass(frozen=True)
class Report:
    """What `check` found. ``str()`` gives its sentences.

    About the clues alone: `verdict` is "none", "unique" or "several";
    `solutions` has up to two; `difficulty` is "easy", "medium" or "hard" for a
    unique puzzle; `ambiguous` holds the cells on which solutions differ.

    About the marks: `completable` is None if there are none, or the puzzle has
    no solution; `wrong` holds the marks that no solution has; `broken_rules`
    lists what is wrong with a finished board.

    Unless the check was quick or time ran out, a unique puzzle has a `rating`.
    An ambiguous one has `count` solutions, or more unless `counted_all`; its
    `open_clues`; and some `edits`, each of which would make it unique.
    """

    puzzle: Puzzle
    verdict: str = ""
    solutions: tuple[Solution, ...] = ()
    difficulty: str | None = None
    ambiguous: frozenset[Cell] = frozenset()
    completable: bool | None = None
    wrong: frozenset[Cell] = frozenset()
    broken_rules: tuple[BrokenRule, ...] = ()
    sentences: tuple[str, ...] = ()
    rating: Rating | None = None
    count: int | None = None
    counted_all: bool = False
    open_clues: tuple[OpenClue, ...] = ()
    edits: tuple[Edit, ...] = ()

    @property
    def ok(self) -> bool:
        """Whether there is exactly one solution, and every mark agrees with it."""
        return self.verdict == "unique" and self.completable is not False

    @property
    def common(self) -> Puzzle | None:
        """The board with the cells marked that are the same in all solutions."""
        if self.verdict != "unique" and not self.ambiguous:
            return None
        full = as_puzzle(self.solutions[0])
        walls, rooms = full.walls - self.ambiguous, full.rooms - self.ambiguous
        return replace(full, walls=walls, rooms=rooms)

    def __str__(self) -> str:
        return "\n".join(self.sentences)

    def __json__(self) -> dict[str, Any]:
        fields = {key: getattr(self, key) for key in _REPORTED}
        return fields | {"verdict": self.verdict or None, "common": _marks(self.common)}


@dataclass(frozen=True)
class Draft:
    """What `check_draft` found. ``str()`` says it.

    If the clues fit together, `forced` is the board with the cells marked that
    are the same whatever clues are added. Otherwise `clash` holds clues that
    cannot stand together, none of which can be spared. `smallest` tells
    whether it was proved that no fewer clash.
    """

    puzzle: Puzzle
    text: str
    forced: Puzzle | None = None
    clash: tuple[Clue, ...] = ()
    smallest: bool | None = None

    def __str__(self) -> str:
        return self.text

    def __json__(self) -> dict[str, Any]:
        return {
            "puzzle": self.puzzle,
            "forced": _marks(self.forced),
            "clash": [clue._asdict() for clue in self.clash],
            "smallest": self.smallest,
            "sentences": [self.text] if self.text else [],
        }


@dataclass(frozen=True)
class Repair:
    """A `puzzle` with one solution, and the `edits` that made it from a draft."""

    puzzle: Puzzle
    edits: tuple[Edit, ...]


def check(
    board: Puzzle | Solution,
    *,
    timeout: float | None = None,
    limit: int = MOST_COUNTED,
    quick: bool = False,
) -> Report:
    """Whether the puzzle has no solution, one or several, and if its marks fit.

    Solutions are counted up to `limit`. A `quick` check has no rating, count,
    open clues or edits. Raises TimeLimitError after `timeout` seconds, unless
    only those were left to find.
    """
    report, late = check_in_time(as_puzzle(board), timeout, limit, quick=quick)
    if late:
        raise late
    return report


def check_in_time(
    puzzle: Puzzle, timeout: float | None, limit: int, *, quick: bool
) -> tuple[Report, TimeLimitError | None]:
    """As much of the report as time allows, and the error if that is too little."""
    limit = checked_integer(limit, "the limit", least=1)
    report, enough = Report(puzzle), False
    given = *arguments(puzzle), "quick" if quick else limit
    findings = engine.stream(_CALLS, "check", *given, convert=tuple, timeout=timeout)
    try:
        for finding, text in findings:
            if finding == "more":
                enough = True
                continue
            report = replace(report, **_changes(report, finding, str(text)))
            if text:
                report = replace(report, sentences=(*report.sentences, str(text)))
    except TimeLimitError as error:
        if not enough:
            return report, TimeLimitError(str(error), report.solutions)
        lack = "a rating" if report.verdict == "unique" else "more advice"
        note = f"There was no time for {lack}."
        report = replace(report, sentences=(*report.sentences, note))
    return report, None


def _changes(report: Report, finding: Any, text: str) -> dict[str, Any]:
    """The fields of the report that one finding of nurikabe_check/5 sets."""
    match finding.name, *finding.args:
        case "broken", rule, cells:
            broken = broken_rule(rule, cells, text)
            return {"broken_rules": (*report.broken_rules, broken)}
        case "solution", rows:
            return {"solutions": (*report.solutions, _solution(report.puzzle, rows))}
        case "solutions", "several":
            return {"verdict": "several"}
        case "solutions", verdict:
            count = len(report.solutions)
            return {"verdict": verdict, "count": count, "counted_all": True}
        case "count", count, every:
            return {"count": count, "counted_all": every == "true"}
        case "rating", score, counts, depth:
            return {"rating": Rating(score, tuple(c.args for c in counts), depth)}
        case "sizes", cell, sizes, every:
            clue = OpenClue(cell.args, tuple(sizes), every == "true")
            return {"open_clues": (*report.open_clues, clue)}
        case "edits", edits:
            return {"edits": tuple(map(_edit, edits))}
        case "difficulty", difficulty:
            return {"difficulty": difficulty}
        case "ambiguous", cells:
            return {"ambiguous": cell_set(cells)}
        case "marks", "completable":
            return {"completable": True}
        case _:
            return {"completable": False, "wrong": cell_set(finding.args[0].args[0])}


def _solution(puzzle: Puzzle, rows: list[list[object]]) -> Solution:
    walls = (
        (x, y)
        for y, row in enumerate(rows, 1)
        for x, square in enumerate(row, 1)
        if square == "wall"
    )
    return Solution(unmarked(puzzle), walls)


def check_draft(board: Puzzle | Solution, *, timeout: float | None = None) -> Draft:
    """The cells that the clues force if more are to come, or those that clash.

    Marks are ignored. Raises TimeLimitError after `timeout` seconds.
    """
    puzzle = as_puzzle(board)
    found, text = engine.call(_CALLS, "draft", *arguments(puzzle), timeout=timeout)
    if found.name == "forced":
        walls, rooms = map(cell_set, found.args)
        return Draft(puzzle, str(text), replace(puzzle, walls=walls, rooms=rooms))
    clues, smallest = found.args
    return Draft(puzzle, str(text), None, tuple(map(_clue, clues)), smallest == "true")


def repair(
    board: Puzzle | Solution, *, seed: int = 1, timeout: float | None = None
) -> Repair:
    """A unique puzzle that is a few edits from this one. Marks are dropped.

    Another seed may give other edits. Raises InputError if none are found, and
    TimeLimitError after `timeout` seconds.
    """
    draft = as_puzzle(board)
    given = *arguments(draft), checked_integer(seed, "the seed")
    clues, edits = engine.call(_CALLS, "repair", *given, timeout=timeout)
    puzzle = Puzzle(draft.width, draft.height, map(_clue, clues), name=draft.name)
    return Repair(puzzle, tuple(map(_edit, edits)))


def _edit(pair: Term) -> Edit:
    """The edit for Prolog's ``edit(Action, Old, New)-Text``."""
    edit, text = pair.args
    action, *clues = edit.args
    old, new = (None if clue == "none" else _clue(clue) for clue in clues)
    return Edit(action, old, new, str(text))


def _clue(term: Term) -> Clue:
    x, y, size = term.args
    return Clue(x, y, None if size == "?" else size)


def _marks(board: Puzzle | None) -> object:
    return board and {"walls": board.walls, "rooms": board.rooms}


class _Default(str):
    """A difficulty that nobody asked for, and that a rating may overrule."""


_MEDIUM = _Default("medium")


def generate(
    width: int,
    height: int,
    *,
    difficulty: str = _MEDIUM,
    seed: int | None = None,
    timeout: float | None = None,
    symmetry: str | None = None,
    clues: Sequence[int] | None = None,
    rating: Sequence[int] | None = None,
) -> Puzzle:
    """A puzzle with exactly one solution that is "easy", "medium" or "hard".

    The places of its clues may have the `symmetry` "half-turn" or "mirror".
    `clues` and `rating` are each (least, most). A rating chooses the difficulty,
    unless one is given.

    The same seed gives the same puzzle. The puzzle's name ends with its seed,
    which is chosen if none is given. Raises InputError if the request cannot be
    met, and TimeLimitError after `timeout` seconds.
    """
    if type(width) is not int or type(height) is not int:
        width, height = board_size(width, height)
    if difficulty not in DIFFICULTIES:
        raise InputError(f"the difficulty is easy, medium or hard, not {difficulty!r}")
    if symmetry not in (None, *SYMMETRIES):
        raise InputError(f"the symmetry is half-turn or mirror, not {symmetry!r}")
    seed = fresh_seed() if seed is None else checked_integer(seed, "the seed")
    options: dict[str, tuple[object, str]] = {}  # For Prolog, and for the name.
    if rating is None or difficulty is not _MEDIUM:
        options["difficulty"] = str(difficulty), difficulty
    if symmetry:
        options["symmetry"] = symmetry.replace("-", "_"), symmetry
    for key, bounds in (("clues", clues), ("rating", rating)):
        if bounds is not None:
            least, most = _range(bounds, key)
            options[key] = Term("-", least, most), f"{key} {least}-{most}"
    options["seed"] = seed, f"seed {seed}"
    terms = [Term(key, value) for key, (value, _) in options.items()]
    result = engine.call(_CALLS, "generate", width, height, terms, timeout=timeout)
    name = f"{width}x{height} " + ", ".join(words for _, words in options.values())
    return Puzzle(width, height, [c.args for c in result], name=name)


def _range(bounds: object, what: str) -> list[int]:
    if len(pair := as_list(bounds, 3)) != 2:
        raise InputError(f"{what} must be (least, most), not {shown(bounds)}")
    return [checked_integer(bound, f"a bound of {what}") for bound in pair]
