"""`pybridge install`."""

import click

from pybridge.cli._output import echo
from pybridge.cli._progress import Progress
from pybridge.engine import install


@click.command("install")
@click.option(
    "--channel",
    default="conda-forge",
    metavar="URL",
    help="Take the packages from this mirror of conda-forge, which may be a folder.",
)
def command(channel: str) -> None:
    """Install SWI-Prolog for this user, without root.

    Downloads conda-forge's build, about 50 MB, into ~/.local/share/pybridge or
    $XDG_DATA_HOME/pybridge, unless it is there already. Prints the path of its
    swipl. The bridge uses it when it finds no other that is new enough.
    """
    with Progress() as bar:
        bar.label = "installing SWI-Prolog"

        def show(done: int, total: int) -> None:
            bar.done, bar.total = done, total

        swipl = install(channel=channel, progress=show)
    echo(str(swipl))
