"""The page's questions about the sliding tiles. The page keeps the game itself."""

from typing import Any

from pybridge.core import InputError
from pybridge.core.entries import Entry
from pybridge.tiles import Board, State, digits, new_state, turns

NAME = "sliding tiles"
for_page = from_page = Board

_MOST_HISTORY = 1000
_MODULUS = 2**31 - 1  # That of prolog/shared/random.pl, whose state is never 0.


def entries(text: str, source: str | None) -> list[Entry]:
    """A text is one board to start from."""
    try:
        return [Entry(source or "", Board(text))]
    except InputError as error:
        return [Entry(source or "", error=InputError(error.cause, source=source))]


def say(state: object, said: str) -> dict[str, Any]:
    """The replies to some sentences, their `kinds`, and the `state` to send next time.

    For a new game `state` is None, or has just the arguments of Game.
    """
    game = _game(state)
    if not isinstance(said, str):
        raise InputError("the sentences must be text")
    played = list(turns(game, [(said, "script")]))
    after = {
        "start": game.start,
        "board": game.board,
        "history": game.history[-_MOST_HISTORY:],
        "random": game.chance[1],
    }
    return {
        "board": Board(game.board),
        "solved": Board(game.board) == Board(),
        "replies": [turn.text.removesuffix("\n") for turn in played],
        "kinds": [reply.kind for turn in played for reply in turn.replies],
        "state": after,
    }


def _game(state: object) -> State:
    if state is None:
        return new_state()
    if isinstance(state, dict) and state.keys() <= {"board", "seed"}:
        return new_state(**state)
    match state:
        case {"start": start, "board": board, "history": [*past], "random": random} if (
            type(random) is int and 0 < random < _MODULUS and len(past) <= _MOST_HISTORY
        ):
            start, board, *past = (digits(Board(b)) for b in (start, board, *past))
            return State(start, board, ("random", random), past)
    raise InputError("that is not the state of a sliding-tile game")


def flaw(puzzle: Board, seconds: int) -> object:
    [turn] = turns(new_state(puzzle), [("Hint.", "script")], timeout=seconds)
    return turn.text.strip() if turn.replies[0].kind == "unreachable" else None


QUESTIONS = [say, flaw]
