"""Reports and steps as plain data, in the shape that ``--json`` prints."""

from typing import Any

from pybridge.nurikabe._checking import Report
from pybridge.nurikabe._json import cells_json, puzzle_json, solution_json
from pybridge.nurikabe._puzzle import Puzzle
from pybridge.nurikabe._steps import Step


def step_json(step: Step) -> dict[str, Any]:
    """The rule, the sentence and the cells decided."""
    return {
        "rule": step.rule,
        "text": step.text,
        "walls": cells_json(step.walls),
        "rooms": cells_json(step.rooms),
    }


def report_json(report: Report | None) -> dict[str, Any]:
    """What is unknown or does not apply is None or empty, as is all of no report."""
    if report is None:
        return report_json(Report(Puzzle(1, 1, []))) | {"puzzle": None}
    common = report.common
    return {
        "puzzle": puzzle_json(report.puzzle),
        "verdict": report.verdict or None,
        "difficulty": report.difficulty,
        "solutions": [solution_json(solution) for solution in report.solutions],
        "common": common
        and {"walls": cells_json(common.walls), "rooms": cells_json(common.rooms)},
        "ambiguous": cells_json(report.ambiguous),
        "completable": report.completable,
        "wrong": cells_json(report.wrong),
        "broken_rules": [
            {
                "rule": broken.rule,
                "text": broken.text,
                "cells": cells_json(broken.cells),
            }
            for broken in report.broken_rules
        ],
        "sentences": list(report.sentences),
    }
