"""What the Nurikabe commands share for reading a SOURCE."""

import click

from pybridge.cli._sources import read_source
from pybridge.nurikabe import Puzzle
from pybridge.nurikabe._reading import FORMS, one_puzzle

form_option = click.option(
    "--from",
    "form",
    type=click.Choice(FORMS, case_sensitive=False),
    help="The form of the input, where detection cannot tell.",
)


def read_one(source: str, form: str | None) -> Puzzle:
    """The puzzle of a SOURCE that has to hold exactly one."""
    text, name = read_source(source)
    return one_puzzle(text, name, form=form)
