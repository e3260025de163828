"""Results for machines: JUnit XML and JSON."""

import json
from collections.abc import Sequence
from xml.etree import ElementTree

from pybridge.core.svg import legal
from pybridge.regression._model import EXTRA, REQUIRED, Result

_JUNIT_TAGS = {
    "fail": "failure",
    "timeout": "failure",
    "error": "error",
    "skip": "skipped",
}


def by_program(results: Sequence[Result]) -> dict[str | None, list[Result]]:
    """The results under each program's name, which is None for our own solvers."""
    groups: dict[str | None, list[Result]] = {}
    for result in results:
        groups.setdefault(result.program, []).append(result)
    return groups


def score(results: Sequence[Result], tag: str) -> tuple[int, int]:
    """How many cases with this tag passed, and how many were not skipped."""
    verdicts = [result.verdict for result in results if tag in result.tags]
    return verdicts.count("pass"), len(verdicts) - verdicts.count("skip")


def as_json(results: Sequence[Result]) -> str:
    """The document that docs/regression.md describes."""
    programs = [
        {
            "program": name,
            **{
                tag: dict(zip(("passed", "total"), score(group, tag), strict=True))
                for tag in (REQUIRED, EXTRA)
            },
            "cases": [_case_json(result) for result in group],
        }
        for name, group in by_program(results).items()
    ]
    passed = not any(result.failed for result in results)
    return json.dumps({"version": 1, "passed": passed, "programs": programs}, indent=2)


def _case_json(result: Result) -> object:
    return {
        "name": result.name,
        "puzzle": result.puzzle,
        "tags": sorted(result.tags),
        "verdict": result.verdict,
        "seconds": round(result.seconds, 3),
        "faults": result.faults,
    }


def as_junit(results: Sequence[Result]) -> str:
    """One test suite for each program."""
    root = ElementTree.Element("testsuites", _totals(results))
    del root.attrib["skipped"]  # Jenkins's schema allows it only on a <testsuite>.
    for program, group in by_program(results).items():
        name = legal(program or "pybridge")
        suite = ElementTree.SubElement(root, "testsuite", _totals(group), name=name)
        suite.extend([_junit_case(result, name) for result in group])
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{document}\n'


def _junit_case(result: Result, suite: str) -> ElementTree.Element:
    case = ElementTree.Element(
        "testcase",
        classname=suite,
        name=legal(result.name),
        time=f"{result.seconds:.3f}",
    )
    if tag := _JUNIT_TAGS.get(result.verdict):
        text = legal("\n".join(result.faults))
        ElementTree.SubElement(case, tag, message=text.partition("\n")[0]).text = text
    return case


def _totals(results: Sequence[Result]) -> dict[str, str]:
    tags = [_JUNIT_TAGS.get(result.verdict) for result in results]
    return {
        "tests": str(len(results)),
        "failures": str(tags.count("failure")),
        "errors": str(tags.count("error")),
        "skipped": str(tags.count("skipped")),
        "time": f"{sum(result.seconds for result in results):.3f}",
    }
