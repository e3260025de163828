"""`pybridge tiles`: a prompt on a terminal, and otherwise a script."""

import contextlib
import io
import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import click

from pybridge import InputError, TimeLimitError, tiles
from pybridge.cli import _options
from pybridge.cli._output import (
    Status,
    echo,
    echo_json,
    gravest,
    in_colour,
    lost_output,
    report,
)
from pybridge.core import read_pieces, read_text


@click.command("tiles")
@click.argument("script", required=False)
@click.option(
    "--board",
    metavar="BOARD",
    help='Start from this board, such as "123 4_6 758", or the one in this file.',
)
@_options.seed("Shuffle the same way each time.")
@_options.timeout("Give up on a script, or on a typed line, after S seconds.")
@_options.as_json
def command(
    script: str | None,
    board: str | None,
    seed: int | None,
    timeout: float | None,
    as_json: bool,
) -> Status:
    """Play the sliding-tile puzzle in English.

    Obeys the sentences in the file SCRIPT, or on standard input. At the prompt,
    "Help." lists them. A sentence in a script that does not parse is reported
    with its line, the rest still run, and the exit status is 2.
    """
    state = _first_state(board, seed)
    if script is not None and script != "-":
        source, texts = script, iter([(read_text(script), "script")])
    elif sys.stdin is None:
        raise InputError("standard input is closed")
    elif script is None and sys.stdin.isatty() and not as_json:
        _converse(state, timeout)
        return Status.DONE
    else:
        source = "<stdin>"
        pieces = read_pieces(sys.stdin.fileno(), source)
        texts = ((text, "script" if last else "piece") for text, last in pieces)
    turns = tiles.turns(state, texts, source=source, timeout=timeout)
    return _run(turns, state.start, as_json)


def _first_state(board: str | None, seed: int | None) -> tiles.State:
    try:
        if board and os.path.isfile(board):
            board = read_text(board)
        return tiles.new_state(board, seed)
    except InputError as error:
        raise InputError(str(error), source="--board") from None


def _run(turns: Iterable[tiles.Turn], board: str, as_json: bool) -> Status:
    statuses, results = set(), []
    try:
        for turn in turns:
            board = turn.board
            if turn.error:
                report(turn.error)
                statuses.add(Status.BAD_INPUT)
            if as_json:
                reply = None if turn.error else turn.text.removesuffix("\n")
                error = turn.error and str(turn.error)
                results.append({"reply": reply, "error": error, **_position(board)})
            elif not turn.error:
                _show(turn)
            if lost_output():
                return gravest(statuses) or Status.CLOSED_PIPE
    except TimeLimitError as late:
        report(late)
        statuses.add(Status.TIME_LIMIT)
    if as_json:
        complete = Status.TIME_LIMIT not in statuses
        echo_json(complete=complete, **_position(board), results=results)
    return gravest(statuses)


def _position(digits: str) -> dict[str, Any]:
    board = tiles.Board(digits)
    return {"board": board, "solved": board == tiles.Board()}


def _converse(state: tiles.State, timeout: float | None) -> None:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  (gives input() line editing and history)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    _show(*tiles.turns(state, [("", "greeting")]))
    while True:
        try:
            for turn in tiles.turns(state, _typed(state), timeout=timeout):
                _show(turn)
            return
        except KeyboardInterrupt:
            echo('\nCancelled. To leave, say "Quit."')
        except TimeLimitError as error:
            report(error)
        state.unfinished = ""


def _typed(state: tiles.State) -> Iterator[tuple[str, str]]:
    with contextlib.suppress(EOFError):
        while True:
            yield input(".. " if state.unfinished else "?? ") + "\n", "terminal"
    echo("")
    yield "", "script"


def _show(turn: tiles.Turn) -> None:
    for reply in turn.replies:
        if reply.kind == "status" and in_colour():
            echo(tiles.terminal(tiles.Board(reply.detail), colour=True))
        else:
            echo(reply.text, nl=False)
