"""`pybridge play`."""

import threading
import webbrowser

import click

from pybridge.cli._options import read_source
from pybridge.cli._output import echo, report


@click.command("play")
@click.argument("source", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on port N, or on any free one if N is 0.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(source: str | None, port: int | None, no_browser: bool) -> None:
    """Play and set the puzzles in a browser.

    Serves the page to this computer alone, until Ctrl-C. The page opens with the
    puzzle in SOURCE, or else where you left off.
    """
    from pybridge import play  # Here, or `pybridge --help` would load the server.

    opening = None if source is None else play.opened(*read_source(source))
    with play.listening(port) as listener:
        address = "http://{}:{}/".format(*listener.getsockname())
        echo(address)
        report("serving the page; press Ctrl-C to stop")
        if not no_browser:  # A browser that runs in the terminal would never return.
            threading.Thread(
                target=webbrowser.open, args=[address], daemon=True
            ).start()
        play.serve(listener, opening)
