"""`pybridge nurikabe generate`."""

import re

import click

from pybridge import InputError, nurikabe
from pybridge.cli import _options
from pybridge.cli._output import on_terminal, report
from pybridge.cli._progress import Progress
from pybridge.nurikabe._generating import DIFFICULTIES, fresh_seed


@click.command("generate")
@click.argument("size", metavar="WIDTHxHEIGHT")
@click.option("--seed", type=int, metavar="N", help="The same seed, the same puzzle.")
@click.option(
    "--difficulty",
    type=click.Choice(DIFFICULTIES, case_sensitive=False),
    default="medium",
    show_default=True,
    help="Easy needs local rules, medium connectivity or reach, hard probing.",
)
@click.option(
    "--count",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="Make N puzzles, with consecutive seeds.",
)
@_options.timeout()
def command(
    size: str, seed: int | None, difficulty: str, count: int, timeout: float | None
) -> None:
    """Make a puzzle that has exactly one solution.

    It is printed as a grid that the other commands read, under its seed.
    """
    sides = re.fullmatch(r"\s*(\d{1,9})\s*[xX*\u00d7]\s*(\d{1,9})\s*", size)
    if sides is None:
        raise InputError(f"a size is WIDTHxHEIGHT, such as 10x10, not {size!r}")
    width, height = map(int, sides.groups())
    first = fresh_seed() if seed is None else seed
    with Progress(count) as progress:
        for number in range(first, first + count):
            puzzle = nurikabe.generate(
                width, height, difficulty=difficulty, seed=number, timeout=timeout
            )
            gap = "\n" if progress.done else ""
            progress.echo(f"{gap}% {puzzle.name}\n{puzzle}")
            progress.done += 1
    if seed is None and not on_terminal():
        report(f"made with --seed {first}")
