"""The `pybridge` command, which is also `python -m pybridge`."""

import sys
from typing import NoReturn

# The commands that always need a worker, and what it can load in the meantime.
_EARLY = {
    ("basictest",): "bridge/nurikabe_calls",
    ("nurikabe", "solve"): "bridge/nurikabe_calls",
    ("nurikabe", "check"): "bridge/nurikabe_assist_calls",
    ("nurikabe", "hint"): "bridge/nurikabe_assist_calls",
    ("hexiom", "solve"): "bridge/hexiom_calls",
    ("tiles",): "bridge/tiles_calls",
}


def main() -> NoReturn:
    """Start Prolog first, so that it gets ready while the command is imported."""
    for words, file in _EARLY.items():
        if tuple(sys.argv[1 : 1 + len(words)]) == words:
            from pybridge.engine import warm_up

            warm_up(file)
    from pybridge import cli

    cli.main()


if __name__ == "__main__":
    main()
