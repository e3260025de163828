"""The assignment's form: solver(A,B,C,D,E,F,G,Xsize,Ysize,Puzzle), read as data."""

import functools
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pybridge.core import Found, InputError, attempt
from pybridge.core.term_reader import (
    Clause,
    Compound,
    Value,
    Variable,
    as_number,
    describe,
    read_clauses,
)
from pybridge.hexiom._puzzle import MAX_SIDE, STAGGERS, Puzzle, RowError

# Goals beside the solver's that cannot change the puzzle, whatever they are given.
_HARMLESS = {"print_hexiom", "print", "write", "writeln", "writeq", "format", "forall"}

# Foreign comments, and the titles and printed answers that stand around a term.
_NOT_CODE = r"""(?mx) ^[ \t]* (?: (?:\#|//).* | (?=.*[\d.+]\ +[\d.+])[\d.+ ]+$
    | [^\W\d_]{3,} (?:\ \w+)* :? [ ]*$ (?!\s*(?:[,.)\]=]|:-)) )"""


def read_terms(text: str, stagger: str) -> Iterator[Found]:
    """The puzzle of each solver goal, or its error."""
    text = re.sub(_NOT_CODE, "", text)
    lines = functools.cache(lambda: text.split("\n"))
    for clause in read_clauses(text):
        if isinstance(clause, InputError):
            yield Found(clause.line or 1, "", clause)
            continue
        for goal in clause.goals:
            if not (isinstance(goal, Compound) and goal.name == "solver"):
                continue
            found = attempt(goal.line, "", _puzzle, goal, clause, stagger)
            if isinstance(error := found.result, RowError):
                onward = lines()[clause.line - 1 : clause.line + 4 * MAX_SIDE]
                below = _row_offset("\n".join(onward), error.row)
                error.line = goal.line if below is None else clause.line + below
            yield found


def _puzzle(goal: Compound, clause: Clause, stagger: str) -> Puzzle:
    if len(goal.args) not in (10, 11):
        raise InputError(
            "solver takes seven counts, Xsize, Ysize and the grid, "
            f"which are 10 arguments, not {len(goal.args)}"
        )
    *counts, xsize, ysize, grid = goal.args[:10]
    if goal.args[10:]:
        stagger = _stagger_option(goal.args[10]) or stagger
    puzzle = Puzzle(map(as_number, counts), _rows(grid), stagger)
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
    if not isinstance(grid, list):
        return as_number(grid)
    return [
        [None if isinstance(c, Variable) else as_number(c) for c in row[: MAX_SIDE + 1]]
        if isinstance(row, list)
        else as_number(row)
        for row in grid[: MAX_SIDE + 1]
    ]


def _require_free_wildcards(grid: Any, clause: Clause) -> None:
    """A Puzzle's wildcards are independent, so a term that ties them is refused."""
    named: set[str] = set()
    for cell in (cell for row in grid for cell in row if _is_named(cell)):
        if cell.name in named:
            raise _only_in_prolog(f"has {describe(cell)} in two cells", cell.line)
        named.add(cell.name)
    for goal in clause.goals:
        if isinstance(goal, Compound) and goal.name not in _HARMLESS:
            for part in goal.args:
                if isinstance(part, Variable) and part.name in named:
                    raise _only_in_prolog(f"asks for {describe(goal)}", goal.line)


def _is_named(term: Value) -> bool:
    return isinstance(term, Variable) and term.name != "_"


def _only_in_prolog(deed: str, line: int) -> InputError:
    return InputError(f"a query that {deed} can only be run in swipl", line=line)


def _row_offset(text: str, row: int) -> int | None:
    """How many lines into a clause its grid's row starts, if it is written out."""
    clause = re.split(r"\.(?:\s|$)", re.sub("%.*", "", text), maxsplit=1)[0]
    grid = re.search(r"\[(?=\s*\[)", clause)
    brackets = re.compile(r"\[").finditer(clause, grid.end()) if grid else iter(())
    start = next(islice(brackets, row - 1, None), None)
    return clause.count("\n", 0, start.start()) if start else None
