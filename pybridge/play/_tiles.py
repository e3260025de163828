"""The page's one question about the sliding tiles."""

from typing import Any

from pybridge import tiles
from pybridge.core import Entry, InputError
from pybridge.play._questions import Request


def entries(text: str, source: str | None) -> list[Entry[tiles.Board, Any]]:
    """A text is one board to start from."""
    try:
        return [Entry(source or "", tiles.Board(text))]
    except InputError as error:
        return [Entry(source or "", error=InputError(error.cause, source=source))]


def for_page(board: tiles.Board) -> object:
    return board


def _say(request: Request) -> object:
    return tiles.take_turn(request.get("state"), request.get("said"))


QUESTIONS = {"say": _say}
