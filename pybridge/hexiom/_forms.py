"""Reads Hexiom puzzles from text and files: game levels, or solver(...) terms."""

import os
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from pybridge.core import InputError, as_list, read_text
from pybridge.core.entries import (
    Entry,
    all_puzzles,
    at_line,
    attempt,
    limit_lines,
    only_entry,
    read_entries,
    refusal,
)
from pybridge.core.term_reader import (
    Clause,
    Compound,
    List,
    Value,
    Variable,
    describe,
    read_clauses,
)
from pybridge.hexiom._levels import read_levels
from pybridge.hexiom._puzzle import (
    MAX_SIDE,
    STAGGERS,
    Puzzle,
    add_row,
    checked_stagger,
)

_WANTED = "Hexiom level or solver(...) term"

# Goals beside the solver's that cannot change the puzzle, whatever they are given.
_HARMLESS = {"print_hexiom", "print", "write", "writeln", "writeq", "format", "forall"}

# Foreign comments, and the titles and printed answers that stand around a term.
_NOT_CODE = r"""(?mx) ^[ \t]* (?: (?:\#|//).* | (?=.*[\d.+]\ +[\d.+])[\d.+ ]+$
    | [^\W\d_]{3,} (?:\ \w+)* :? [ ]*$ (?!\s*(?:[,.)\]=]|:-)) )"""


def parse(text: str, *, stagger: str = "even") -> Puzzle:
    """The one puzzle in a text: a level of the game, or a ``solver(...)`` term.

    `stagger` is that of a term with no option of its own, and the one in which
    a level is laid out. Raises InputError with the line and the cause.
    """
    return _only(text, None, stagger)


def read(path: str | os.PathLike[str], *, stagger: str = "even") -> Puzzle:
    """The one puzzle in a file, in either form that `parse` knows."""
    return _only(read_text(path), os.fspath(path), stagger)


def read_all(path: str | os.PathLike[str], *, stagger: str = "even") -> list[Puzzle]:
    """Every puzzle in a file, in order. The first broken one raises InputError."""
    return all_puzzles(entries(read_text(path), os.fspath(path), stagger=stagger))


def entries(
    text: str, source: str | None, *, stagger: str = "even", most: int | None = None
) -> list[Entry]:
    """Each puzzle of the text with its label, or its error: at least one entry."""
    reader = partial(_read_any, stagger=checked_stagger(stagger))
    return read_entries(text, source, reader, _WANTED, f"a {_WANTED}", most)


def _only(text: str, source: str | None, stagger: str) -> Puzzle:
    puzzle: Puzzle = only_entry(entries, text, source, stagger=stagger).puzzle
    return puzzle


def _read_any(text: str, stagger: str) -> Iterator[Entry]:
    limit_lines(text)
    bare = re.sub(r"(%|#|(?<!:)//).*", "", text)
    if re.search(r"\bsolver\(|\bsolver +\([\d ]+,", bare):
        return _read_terms(text, stagger)
    if re.search(r"\bsolve ?\( ?\d|nurikabe/\d|pzprv3", bare):
        raise InputError("this is a Nurikabe; use `pybridge nurikabe solve`")
    if re.match(r"\s*(\[\s*)?\{", bare):
        raise InputError(f"we do not read Hexiom as JSON; expected a {_WANTED}")
    return read_levels(text, stagger)


def _read_terms(text: str, stagger: str) -> Iterator[Entry]:
    """The puzzle of each solver(A,B,C,D,E,F,G,Xsize,Ysize,Puzzle), or its error."""
    for clause in read_clauses(re.sub(_NOT_CODE, "", text)):
        if isinstance(clause, InputError):
            yield refusal(clause.line, clause.cause)
            continue
        for goal in clause.goals:
            if isinstance(goal, Compound) and goal.name == "solver":
                yield attempt(goal.line, "", _puzzle, goal, clause, stagger)


def _puzzle(goal: Compound, clause: Clause, stagger: str) -> Puzzle:
    if len(goal.args) not in (10, 11):
        raise InputError(
            "solver takes seven counts, Xsize, Ysize and the grid, "
            f"which are 10 arguments, not {len(goal.args)}"
        )
    arguments: tuple[Any, ...] = goal.args
    *counts, xsize, ysize, grid = arguments[:10]
    if goal.args[10:]:
        stagger = _stagger_option(goal.args[10]) or stagger
    puzzle = Puzzle(counts, _rows(grid), stagger)
    for name, size, noun, found in (
        ("Xsize", xsize, "the rows' length", len(puzzle.grid[0])),
        ("Ysize", ysize, "the number of rows", len(puzzle.grid)),
    ):
        if size != found:
            raise InputError(f"{name} is {describe(size)}, but {noun} is {found}")
    _require_free_wildcards(grid, clause)
    return puzzle


def _stagger_option(options: Value) -> str | None:
    match options:
        case []:
            return None
        case [Compound("stagger", (Compound(name, ()),))] if name in STAGGERS:
            return name
    wanted = "[stagger(even)] or [stagger(odd)]"
    raise InputError(f"the options must be {wanted}, not {describe(options, 3)}")


def _rows(grid: Value) -> Any:
    """The rows with their wildcards, each checked at its own line."""
    rows: list[Any] = []
    for row in grid if isinstance(grid, List) else ():
        cells = [
            None if isinstance(c, Variable) else c for c in as_list(row, MAX_SIDE + 1)
        ]
        with at_line(getattr(row, "line", 0)):
            add_row(rows, cells or row)
    return rows or grid


def _require_free_wildcards(grid: Any, clause: Clause) -> None:
    """A Puzzle's wildcards are independent, so a term that ties them is refused."""
    wildcards: set[object] = set()
    for cell in (cell for row in grid for cell in row if isinstance(cell, Variable)):
        # An equation can put the very same _ in two places.
        if (key := id(cell) if cell.name == "_" else cell.name) in wildcards:
            raise _only_in_prolog(f"has {describe(cell)} in two cells", cell.line)
        wildcards.add(key)
    for goal in clause.goals:
        if not isinstance(goal, Compound) or goal.name in _HARMLESS:
            continue
        if goal.name == "=" or not wildcards.isdisjoint(_names(goal, grid)):
            raise _only_in_prolog(f"asks for {describe(goal)}", goal.line)


def _names(goal: Value, grid: Value) -> Iterator[str]:
    """The names of the goal's variables, other than those inside the whole grid."""
    waiting, seen = [goal], {id(grid)}
    while waiting:
        if id(term := waiting.pop()) not in seen:
            seen.add(id(term))
            waiting += term if isinstance(term, List) else getattr(term, "args", ())
            if isinstance(term, Variable):
                yield term.name


def _only_in_prolog(deed: str, line: int) -> InputError:
    return InputError(f"a query that {deed} can only be run in swipl", line=line)
