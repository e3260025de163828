"""An explanation as one web page, made of the files here, which `play` also uses."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any

from pybridge.core import to_json
from pybridge.core.svg import escaped
from pybridge.nurikabe._puzzle import Puzzle

# Each module comes after those that it imports. They end up sharing one scope.
_SCRIPTS = "../../core/page/dom.js", "board.js", "steps.js", "explain.js"
_STYLES = "../../core/page/look.css", "board.css"


def page(puzzle: Puzzle, steps: Sequence[object], end: object) -> str:
    """The page that walks through an explanation's steps."""

    def joined(*names: str) -> str:
        return "\n".join((Path(__file__).parent / n).read_text("utf-8") for n in names)

    data = to_json({"puzzle": page_puzzle(puzzle), "steps": steps, "end": end})
    title = puzzle.name or f"Nurikabe, {puzzle.width}x{puzzle.height}"
    return Template(joined("explain.html")).substitute(
        title=escaped(title),
        styles=joined(*_STYLES),
        scripts=re.sub(r"(?m)^import [^;]*;\n", "", joined(*_SCRIPTS)),
        # With no "<" left, nothing in a name can end the script.
        data=data.replace("<", "\\u003c"),
    )


def page_puzzle(puzzle: Puzzle) -> dict[str, Any]:
    """The Puzzle of board.js. Sizes are text, as JavaScript would round a huge one."""
    marks = dict.fromkeys(puzzle.walls, "X") | dict.fromkeys(puzzle.rooms, "+")
    columns, rows = range(1, puzzle.width + 1), range(1, puzzle.height + 1)
    return {
        "name": puzzle.name,
        "width": puzzle.width,
        "height": puzzle.height,
        "clues": [[x, y, str(size or "?")] for x, y, size in puzzle.clues],
        "marks": "".join(marks.get((x, y), ".") for y in rows for x in columns),
    }
