"""Hints and explanations. The reasoning and the sentences are Prolog's."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Any

from pybridge import engine
from pybridge.engine import Term
from pybridge.nurikabe._puzzle import Cell, Puzzle, Solution, as_puzzle
from pybridge.nurikabe._solving import arguments

CALLS = "bridge/nurikabe_assist_calls"
DEAD_ENDS = ("no_solution", "mistake")
ENDINGS = ("solved", "ambiguous", *DEAD_ENDS)


@dataclass(frozen=True)
class Step:
    """One deduction: the cells that `rule` decides, and a sentence that says why.

    `evidence` holds the other cells that the sentence speaks of. The `trial` of
    a probe is its assumption, what followed, and the contradiction.
    """

    rule: str
    text: str
    walls: frozenset[Cell] = frozenset()
    rooms: frozenset[Cell] = frozenset()
    evidence: frozenset[Cell] = frozenset()
    trial: tuple["Step", ...] = ()

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Explanation:
    """A puzzle worked through. ``str()`` lists the steps.

    The rule of `end` tells why they stop: "solved", "ambiguous", "no_solution",
    or "mistake" if the puzzle's marks cannot be completed.
    """

    puzzle: Puzzle
    steps: tuple[Step, ...]
    end: Step

    def __str__(self) -> str:
        lines = [numbered(n, step) for n, step in enumerate(self.steps, 1)]
        return "\n".join([*lines, self.end.text])

    def html(self) -> str:
        """One self-contained page that steps through the board."""
        from pybridge.nurikabe._page import page

        return page(self.puzzle, self.steps, self.end)


def hint(board: Puzzle | Solution, *, timeout: float | None = None) -> Step:
    """The simplest next deduction from the board's marks.

    If there is none, the step's rule is one of those of `Explanation.end`.
    Raises TimeLimitError after `timeout` seconds.
    """
    given = arguments(as_puzzle(board))
    return _step(engine.call(CALLS, "hint", *given, timeout=timeout))


def explain(board: Puzzle | Solution, *, timeout: float | None = None) -> Explanation:
    """The solution as steps, each by the simplest rule that applies.

    An ambiguous puzzle is explained as far as it is determined.
    Raises TimeLimitError after `timeout` seconds.
    """
    puzzle = as_puzzle(board)
    *steps, end = each_step(puzzle, timeout)
    return Explanation(puzzle, tuple(steps), end)


def each_step(puzzle: Puzzle, timeout: float | None) -> Generator[Step, None, None]:
    """Each step as it is found, and last one of the ENDINGS."""
    given = arguments(puzzle)
    return engine.stream(CALLS, "step", *given, convert=_step, timeout=timeout)


def numbered(number: int, step: Step) -> str:
    """A step in a list. A probe has a line for each of its clauses."""
    return f"{number:3}. " + step.text.replace("; ", ";\n       ")


def cell_set(pairs: Iterable[Term]) -> frozenset[Cell]:
    """The cells of a Prolog list of X-Y."""
    return frozenset((pair.args[0], pair.args[1]) for pair in pairs)


def _step(term: Any) -> Step:
    rule, text, walls, rooms, evidence, trial = term.args
    cells = cell_set(walls), cell_set(rooms), cell_set(evidence)
    return Step(rule, text, *cells, tuple(map(_step, trial)))
