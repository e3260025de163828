"""A script: the sentences of one whole game."""

from collections.abc import Iterable, Iterator

from pybridge.core import InputError, TimeLimitError
from pybridge.tiles._board import Board
from pybridge.tiles._talk import Reply, advance, new_state, replies


def play(
    text: str, *, source: str | None, seed: int | None, timeout: float | None
) -> Iterator[Reply | InputError]:
    """Each reply in turn, or an error for a sentence that does not parse."""
    try:
        yield from _located(replies(new_state(Board(), seed), text, timeout), source, 0)
    except TimeLimitError as error:
        raise TimeLimitError(str(error)) from None  # There are no "solutions".


def play_pieces(
    pieces: Iterable[tuple[str, bool]], *, source: str, seed: int | None
) -> Iterator[Reply | InputError]:
    """As `play`, for whole lines that come in pieces, each saying if it is the last."""
    state = new_state(Board(), seed)
    unfinished, lines_done = "", 0
    for piece, is_last in pieces:
        text = unfinished + piece
        if is_last:
            yield from _located(replies(state, text, None), source, lines_done)
            return
        said, unfinished = advance(state, text, mode="piece")
        yield from _located(said, source, lines_done)
        if any(reply.kind == "goodbye" for reply in said):
            return
        lines_done += text.count("\n") - unfinished.count("\n")


def _located(
    said: Iterable[Reply], source: str | None, lines_before: int
) -> Iterator[Reply | InputError]:
    for reply in said:
        if reply.kind == "misread":
            line = lines_before + reply.detail
            yield InputError(reply.text.strip(), source=source, line=line)
        else:
            yield reply


def transcript(
    text: str,
    *,
    source: str | None = None,
    seed: int | None = None,
    timeout: float | None = None,
) -> str:
    """What `pybridge tiles SCRIPT` prints on standard output, when that is a pipe.

    A sentence that does not parse adds nothing: its message is for standard error.
    """
    played = play(text, source=source, seed=seed, timeout=timeout)
    return "".join(reply.text for reply in played if isinstance(reply, Reply))
