"""`pybridge query`."""

import contextlib
import sys
import warnings
from typing import Any

import click

from pybridge import InputError, PrologWarning
from pybridge.cli import _options
from pybridge.cli._output import Status, echo, lost_output, report
from pybridge.engine import TopLevel, json_text


@click.command("query")
@click.argument("words", metavar="[FILE.pl]... GOAL", nargs=-1, required=True)
@_options.limit("Stop after N answers.")
@_options.timeout("Give up after S seconds on the goal, or on loading a file.")
@click.option("--explain", is_flag=True, help="Show why the goal holds, or why not.")
@click.option(
    "--confined",
    is_flag=True,
    help="Keep the program from your files, the network and other processes.",
)
@_options.as_json
def command(
    words: tuple[str, ...],
    limit: int | None,
    timeout: float | None,
    explain: bool,
    confined: bool,
    as_json: bool,
) -> Status:
    """Load Prolog files, and print the answers to a goal.

    The status is 1 if there is none. Unless confined, the files run with your rights.
    """
    *files, goal = words
    if goal.endswith(".pl") and " " not in goal:
        raise InputError(f"{goal} looks like a file: give a goal after it")
    # With --json, standard output holds nothing else.
    printing = contextlib.redirect_stdout(sys.stderr if as_json else sys.stdout)
    with printing, warnings.catch_warnings():
        warnings.simplefilter("always", PrologWarning)
        warnings.showwarning = _show_warning
        prolog = TopLevel(*files, confined=confined, timeout=timeout)
    with prolog:
        if explain:
            with printing:
                proof = prolog.explain(goal, timeout=timeout)
            echo(proof.to_json() if as_json else str(proof))
            return Status.DONE if proof.holds else Status.NEGATIVE
        show = _print_json if as_json else _print_text
        return Status.DONE if show(prolog, goal, limit, timeout) else Status.NEGATIVE


def _show_warning(*warning: Any, **_: Any) -> None:
    text, _kind, file, line, *_rest = warning
    report(f"warning: {file}:{line}: {text}")


def _print_text(
    prolog: TopLevel, goal: str, limit: int | None, timeout: float | None
) -> int:
    count = 0
    for text, last in prolog.shown(goal, "text", limit, timeout):
        count += 1
        finished = last or count == limit
        echo(f"{text}." if finished else f"{text} ;")
        if finished or lost_output():
            return count
    echo("false.")
    return count


def _print_json(
    prolog: TopLevel, goal: str, limit: int | None, timeout: float | None
) -> int:
    """One array, with an answer on each line. It is whole even after an error."""
    answers = prolog.query(goal, limit=limit, timeout=timeout)
    count = 0
    echo("[", nl=False)
    try:
        while not lost_output():
            with contextlib.redirect_stdout(sys.stderr):
                answer = next(answers, None)
            if answer is None:
                break
            pending: dict[str, Any] = {"$undefined": True} if answer.undefined else {}
            if answer.constraints:
                pending["$constraints"] = answer.constraints
            line = json_text(answer | pending)
            echo(f"{',' if count else ''}\n{line}", nl=False)
            count += 1
    finally:
        echo("\n]" if count else "]")
    return count
