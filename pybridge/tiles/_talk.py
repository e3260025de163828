"""The call into Prolog, and the state that Python keeps between two calls."""

import operator
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pybridge.core import InputError, clean
from pybridge.engine import String, Term, stream
from pybridge.tiles._board import Board, digits

_USUAL_HISTORY = 4


class Reply(NamedTuple):
    """One thing that the puzzle says. Its text ends with a line end."""

    kind: str
    text: str
    detail: Any  # The digits of the board of a "status"; the line of a "misread".


@dataclass
class State:
    """All there is to a game. Boards are digits, and `history` ends with the latest."""

    start: str
    board: str
    chance: tuple[str, int]  # ("seed", N) until the first call, then ("random", N).
    history: list[str] = field(default_factory=list)


def new_state(board: Board, seed: int | None) -> State:
    """A game that starts from `board`."""
    if seed is None:
        # The shared generator is the caller's, who may have seeded it.
        seed = random.SystemRandom().getrandbits(31)
    try:
        return State(digits(board), digits(board), ("seed", operator.index(seed)))
    except TypeError:
        raise InputError(f"seed must be a whole number, not {seed!r}") from None


def replies(state: State, text: str, timeout: float | None) -> Iterator[Reply]:
    """The replies to a script, each as soon as it is known. `state` stays as it is."""
    for event in _events(state, state.history, text, "script", timeout):
        yield from _said(event)


def advance(
    state: State, text: str, *, mode: str = "script", timeout: float | None = None
) -> tuple[list[Reply], str]:
    """Obey `text`. Gives the replies, and an unfinished sentence unless a "script".

    `state` changes only once Prolog has answered in full, so Ctrl-C or a time
    limit leaves the game as it was.
    """
    # Sending only the latest boards keeps a call as quick in a long game as in a
    # new one. Prolog's answer depends on nothing but the call, so if an Undo wants
    # more of them, the call is simply made again.
    wanted = _USUAL_HISTORY
    while True:
        sent = state.history[-wanted:]
        kept = len(state.history) - len(sent)
        *events, done = _events(state, sent, text, mode, timeout)
        said = [reply for event in events for reply in _said(event)]
        if not kept or all(reply.kind != "nothing_to_undo" for reply in said):
            break
        wanted *= 16
    state.board, history, chance, unfinished = done.args
    state.history[kept:] = history[::-1]
    state.chance = (chance.name, chance.args[0])
    return said, unfinished


def _events(
    state: State, history: list[str], text: str, mode: str, timeout: float | None
) -> Iterator[Term]:
    # A lone surrogate would be encoded as "?", which ends a sentence.
    text = re.sub("[\ud800-\udfff]", "\ufffd", clean(text))
    game = Term("state", state.start, state.board, history[::-1], Term(*state.chance))
    arguments = (String(text), mode, game)
    return stream("bridge/tiles_calls", "talk", *arguments, timeout=timeout)


def _said(event: Term) -> list[Reply]:
    return [Reply(*reply) for reply in event.args[0]] if event.name == "said" else []
