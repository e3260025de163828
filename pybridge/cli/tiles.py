"""`pybridge tiles`: a prompt on a terminal, and otherwise a script."""

import contextlib
import io
import sys
from collections.abc import Iterable

import click

from pybridge import InputError
from pybridge.cli._output import Status, in_colour, report
from pybridge.core import read_pieces, read_text
from pybridge.tiles._board import Board
from pybridge.tiles._pictures import terminal
from pybridge.tiles._script import play, play_pieces
from pybridge.tiles._talk import Reply, State, advance, new_state


@click.command("tiles")
@click.argument("script", required=False)
@click.option("--seed", type=int, metavar="N", help="Shuffle the same way each time.")
def command(script: str | None, seed: int | None) -> Status:
    """Play the sliding-tile puzzle in English.

    Obeys the sentences in the file SCRIPT, or on standard input. At the prompt,
    "Help." lists them. A sentence in a script that does not parse is reported
    with its line, the rest still run, and the exit status is 2.
    """
    if script is not None and script != "-":
        return _run(play(read_text(script), source=script, seed=seed, timeout=None))
    if sys.stdin is None:
        raise InputError("standard input is closed")
    if script is None and sys.stdin.isatty():
        _converse(new_state(Board(), seed))
        return Status.DONE
    pieces = read_pieces(sys.stdin.fileno(), "<stdin>")
    return _run(play_pieces(pieces, source="<stdin>", seed=seed))


def _run(played: Iterable[Reply | InputError]) -> Status:
    status = Status.DONE
    for reply in played:
        if isinstance(reply, InputError):
            report(reply)
            status = Status.BAD_INPUT
        else:
            _show(reply)
    return status


def _converse(state: State) -> None:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401  (gives input() line editing and history)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    advance(state, "")  # If Prolog is missing, say so before anything is typed.
    click.echo('Sliding tiles. Try "Print status.", "Shuffle." or "Help."', err=True)
    unfinished = ""
    playing = True
    while playing:
        try:
            playing, unfinished = _exchange(state, unfinished)
        except KeyboardInterrupt:
            click.echo('\nCancelled. To leave, say "Quit."')
            unfinished = ""


def _exchange(state: State, unfinished: str) -> tuple[bool, str]:
    """Obey one typed line. Gives whether to go on, and what is still unfinished."""
    try:
        text, mode = unfinished + input(".. " if unfinished else "?? "), "terminal"
    except EOFError:
        click.echo()
        text, mode = unfinished, "script"
    said, unfinished = advance(state, text + "\n", mode=mode)
    for reply in said:
        _show(reply)
    leaving = mode == "script" or any(reply.kind == "goodbye" for reply in said)
    return not leaving, unfinished


def _show(reply: Reply) -> None:
    if reply.kind == "status" and in_colour():
        click.echo(terminal(Board(reply.detail), colour=True))
    else:
        click.echo(reply.text, nl=False)
