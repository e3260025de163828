"""Sliding-tile cases: a script, and the transcript that it must print."""

import difflib
from dataclasses import dataclass
from pathlib import Path

from pybridge.core import InputError, read_text
from pybridge.regression._model import Check, Expected, Fault, Faults
from pybridge.tiles import play


@dataclass(frozen=True)
class TilesCheck(Check):
    """A script and its transcript. The assignment fixes no replies for others."""

    script: str
    source: str
    expected: Expected

    def on_our_solver(self, timeout: float) -> Faults:
        """Run our own interpreter."""
        seed = self.expected.seed
        played = list(play(self.script, source=self.source, seed=seed, timeout=timeout))
        misread = [Fault(str(i)) for i in played if isinstance(i, InputError)]
        printed = "".join(i.text for i in played if not isinstance(i, InputError))
        changes = difflib.unified_diff(
            _lines(self.expected.text),
            _lines(printed),
            fromfile="expected",
            tofile="printed",
            lineterm="",
        )
        difference = "\n".join(changes)
        if difference:
            return [*misread, Fault("the transcript differs:", difference)]
        return misread


def read_check(path: Path, expected: Expected) -> TilesCheck:
    """From the two files of a case."""
    return TilesCheck(read_text(path), str(path), expected)


def _lines(text: str) -> list[str]:
    return [line.rstrip() for line in text.split("\n") if line.strip()]
