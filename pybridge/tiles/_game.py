"""A game: the call into Prolog, and the state that Python keeps between two calls."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from pybridge.core import InputError, checked_integer, clean
from pybridge.engine import String, Term, stream
from pybridge.tiles._board import Board, BoardLike, digits

_USUAL_HISTORY = 4


class Reply(NamedTuple):
    """One thing that the puzzle says. Its text ends with a line end."""

    kind: str
    text: str
    detail: Any  # The digits of the board of a "status"; the line of a "misread".


class Turn(NamedTuple):
    """The replies to one sentence, and the digits of the board after it."""

    replies: list[Reply]
    board: str
    error: InputError | None  # For a sentence that does not parse.

    @property
    def text(self) -> str:
        return "".join(reply.text for reply in self.replies)


@dataclass
class State:
    """All there is to a game. Boards are digits, and `history` ends with the latest."""

    start: str
    board: str
    chance: tuple[str, int]  # ("seed", N) until the first call, then ("random", N).
    history: list[str] = field(default_factory=list)
    unfinished: str = ""  # The start of a sentence that the next text goes on with.


class Game:
    """A board that obeys English sentences, and remembers what to undo.

    The same `seed` gives the same shuffles, here and in swipl. `board` is the
    starting board, in any form that `Board` takes; by default it is solved.
    Games are independent of each other, and can be copied and pickled.
    """

    def __init__(
        self, *, seed: int | None = None, board: BoardLike | None = None
    ) -> None:
        self._state = new_state(board, seed)

    @property
    def board(self) -> Board:
        """Where the tiles are now."""
        return Board(self._state.board)

    @property
    def solved(self) -> bool:
        """Whether every tile is at home."""
        return self.board == Board()

    def say(self, text: str, *, timeout: float | None = None) -> str:
        """Obey the sentences of `text`, and give the reply, without a last line end.

        A mistake raises nothing: the reply explains it. After `timeout` seconds,
        TimeLimitError is raised and none of `text` has any effect.
        """
        said = turns(self._state, [(text, "script")], timeout=timeout)
        return "".join(turn.text for turn in said).removesuffix("\n")

    def __getstate__(self) -> dict[str, Any]:
        """Plain data that is shared with no game, for a copy or a pickle."""
        return asdict(self._state)

    def __setstate__(self, stored: dict[str, Any]) -> None:
        self._state = stored.get("_state") or State(**stored)  # Older ones have it.

    def __repr__(self) -> str:
        return f"<Game at {self.board!r}>"

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


def new_state(board: BoardLike | None = None, seed: int | None = None) -> State:
    """A game that starts from `board`, or else from the solved board."""
    start = digits(Board() if board is None else Board(board))
    if seed is None:
        # The shared generator is the caller's, who may have seeded it.
        seed = random.SystemRandom().getrandbits(31)
    return State(start, start, ("seed", checked_integer(seed, "the seed")))


def turns(
    state: State,
    texts: Iterable[tuple[str, str]],
    *,
    source: str | None = None,
    timeout: float | None = None,
) -> Iterator[Turn]:
    """Obey each (text, mode), until "Quit." The modes are those of tiles/calls.pl.

    `state` changes only once a text has been answered in full, so Ctrl-C or a time
    limit leaves the game as it was before that text.
    """
    lines_done = 0
    for piece, mode in texts:
        text, leaving = state.unfinished + clean(piece), False
        for said, board in _obeyed(state, text, mode, timeout):
            last, error = said[-1], None
            if last.kind == "misread":
                line = lines_done + last.detail
                error = InputError(last.text.strip(), source=source, line=line)
            leaving = last.kind == "goodbye"
            yield Turn(said, board, error)
        if leaving:
            return
        lines_done += text.count("\n") - state.unfinished.count("\n")


def play(
    text: str, *, source: str | None, seed: int | None, timeout: float | None
) -> Iterator[Turn | InputError]:
    """Each turn of a whole script, or its error if the sentence does not parse."""
    script = [(text, "script")]
    for turn in turns(new_state(seed=seed), script, source=source, timeout=timeout):
        yield turn.error or turn


def _obeyed(
    state: State, text: str, mode: str, timeout: float | None
) -> Iterator[tuple[list[Reply], str]]:
    # Sending only the latest boards keeps a call as quick in a long game as in a
    # new one. Prolog's answer depends on nothing but the call, so if an Undo wants
    # more of them, the call is simply made again.
    wanted = _USUAL_HISTORY
    while True:
        sent = state.history[-wanted:]
        kept = len(state.history) - len(sent)
        events: Iterable[Term] = _events(state, sent, text, mode, timeout)
        if kept or mode == "terminal":  # Show nothing that may yet be taken back.
            events = list(events)
        if not kept or not any(map(_lacks_history, events)):
            break
        wanted *= 16
    for event in events:
        if event.name == "said":
            yield _replies(event), event.args[1]
        else:
            board, history, chance, unfinished = event.args
            state.board, state.unfinished = str(board), str(unfinished)
            state.history[kept:] = map(str, history[::-1])
            state.chance = (chance.name, chance.args[0])


def _events(
    state: State, history: list[str], text: str, mode: str, timeout: float | None
) -> Iterator[Term]:
    # A lone surrogate would be encoded as "?", which ends a sentence.
    text = re.sub("[\ud800-\udfff]", "\ufffd", text)
    game = Term("state", state.start, state.board, history[::-1], Term(*state.chance))
    arguments = (String(text), mode, game)
    return stream("tiles/calls", "talk", *arguments, timeout=timeout)


def _replies(event: Term) -> list[Reply]:
    return [Reply(*reply) for reply in event.args[0]] if event.name == "said" else []


def _lacks_history(event: Term) -> bool:
    return any(reply.kind == "nothing_to_undo" for reply in _replies(event))
