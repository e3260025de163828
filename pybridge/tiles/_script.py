"""A script: the sentences of one whole game."""

from collections.abc import Iterator

from pybridge._errors import InputError, TimeLimitError
from pybridge.tiles._board import Board
from pybridge.tiles._talk import Reply, new_state, replies


def play(
    text: str, *, source: str | None, seed: int | None, timeout: float | None
) -> Iterator[Reply | InputError]:
    """Each reply in turn, or an error for a sentence that does not parse."""
    try:
        for reply in replies(new_state(Board(), seed), text, timeout):
            if reply.kind == "misread":
                yield InputError(reply.text.strip(), source=source, line=reply.detail)
            else:
                yield reply
    except TimeLimitError as error:
        raise TimeLimitError(str(error)) from None  # There are no "solutions".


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
