"""Asks Prolog for a new puzzle."""

import os

from pybridge import engine
from pybridge.core import InputError
from pybridge.engine import Term
from pybridge.nurikabe._puzzle import Puzzle, board_size
from pybridge.nurikabe._steps import CALLS

DIFFICULTIES = ("easy", "medium", "hard")


def generate(
    width: int,
    height: int,
    *,
    difficulty: str = "medium",
    seed: int | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """A puzzle with exactly one solution that is "easy", "medium" or "hard".

    The same seed gives the same puzzle. The puzzle's name ends with its seed,
    which is chosen if none is given. Raises InputError if the size or the
    difficulty cannot be met, and TimeLimitError after `timeout` seconds.
    """
    if type(width) is not int or type(height) is not int:
        width, height = board_size(width, height)
    if difficulty not in DIFFICULTIES:
        raise InputError(f"the difficulty is easy, medium or hard, not {difficulty!r}")
    seed = fresh_seed() if seed is None else seed
    if type(seed) is not int:
        raise InputError(f"a seed is a whole number, not {seed!r}")
    given = width, height, difficulty, seed
    result = engine.call(CALLS, "generate", *given, timeout=timeout)
    if isinstance(result, Term):
        raise InputError(result.args[0])
    name = f"{width}x{height} {difficulty}, seed {seed}"
    return Puzzle(width, height, [clue.args for clue in result], name=name)


def fresh_seed() -> int:
    """A seed that is short enough to copy, and leaves `random` alone."""
    return int.from_bytes(os.urandom(4), "big") % 1_000_000
