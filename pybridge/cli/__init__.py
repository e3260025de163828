"""Private: the `pybridge` command. Arguments in, text out.

Each command is a module here that defines a click command named `command`, and
is listed below. It lets PybridgeError and Ctrl-C pass: `main` turns them into a
message and an exit status.
"""

import contextlib
import io
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from pybridge import PybridgeError, __version__
from pybridge.cli._output import Status, report, status_of
from pybridge.core import os_reason


class _LazyGroup(click.Group):
    """A group that imports only the command that runs."""

    def __init__(self, name: str, modules: dict[str, str], **settings: Any) -> None:
        super().__init__(name, **settings)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*self._modules, *self.commands]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return super().get_command(ctx, cmd_name)
        module = import_module(f"pybridge.cli.{self._modules[cmd_name]}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        # Caught here, or click would end with status 1, which means "no solution".
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:
            _drop_output()
            ctx.exit(Status.DONE)
        return result


_NURIKABE = {
    name: f"nurikabe_{name}"
    for name in ("solve", "convert", "check", "hint", "explain", "generate")
}

pybridge = _LazyGroup(
    "pybridge",
    {"basictest": "basictest", "regress": "regress", "tiles": "tiles"},
    commands=[
        _LazyGroup("nurikabe", _NURIKABE, help="Solve, study and make Nurikabe."),
        _LazyGroup("hexiom", {"solve": "hexiom_solve"}, help="Solve Hexiom."),
    ],
    help="Nurikabe, Hexiom and sliding tiles, solved in Prolog.",
    epilog="Exit status: 0 done; 1 no solution, not unique, or a case failed; "
    "2 bad input or no SWI-Prolog; 3 time limit; 130 Ctrl-C.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
click.version_option(__version__, message="%(prog)s %(version)s")(pybridge)


def main() -> NoReturn:
    """Run the command line, and exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A title that the terminal cannot show must not stop the work.
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.exit(_run())


def _run() -> int:
    try:
        return int(pybridge.main(prog_name="pybridge", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return Status.BAD_INPUT
    except PybridgeError as error:
        report(error)
        return status_of(error)
    except (click.Abort, KeyboardInterrupt):
        return Status.INTERRUPTED
    except OSError as error:
        report(f"{error.filename or 'cannot write the output'}: {os_reason(error)}")
        _drop_output()
        return Status.BAD_INPUT


def _drop_output() -> None:
    """Keep Python's last flush from failing on an output that is gone."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
