"""An explanation as a web page: _page.html, filled in."""

from __future__ import annotations

import html
import json
from collections.abc import Iterable
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

from pybridge.core.svg import legal
from pybridge.nurikabe._puzzle import Puzzle, cells_json, puzzle_json

if TYPE_CHECKING:
    from pybridge.nurikabe._steps import Step


class _Page(Template):
    delimiter = "@@"  # JavaScript has its own use for the dollar.


def page(puzzle: Puzzle, steps: Iterable[Step], end: Step) -> str:
    """The page for these steps, which shows `end` beside the last."""
    shown = puzzle_json(puzzle)
    # JavaScript would round a huge clue.
    shown["clues"] = [[x, y, str(size or "?")] for x, y, size in puzzle.clues]
    data = {"puzzle": shown, "steps": list(map(_drawn, steps)), "end": _drawn(end)}
    template = Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
    title = puzzle.name or f"Nurikabe, {puzzle.width}x{puzzle.height}"
    return _Page(template).substitute(
        title=html.escape(legal(title)),
        # With no "<" left, nothing in a name can end the script.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _drawn(step: Step) -> dict[str, Any]:
    return {
        "rule": step.rule,
        "text": step.text,
        "walls": cells_json(step.walls),
        "rooms": cells_json(step.rooms),
        "evidence": cells_json(step.evidence),
        "trial": list(map(_drawn, step.trial)),
    }
