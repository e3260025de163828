"""Results for machines: JUnit XML and JSON."""

import json
from collections.abc import Sequence
from xml.etree import ElementTree

from pybridge.regression._model import EXTRA, REQUIRED, Result, Verdict

_JUNIT_TAGS = {
    Verdict.FAIL: "failure",
    Verdict.TIMEOUT: "failure",
    Verdict.ERROR: "error",
    Verdict.SKIP: "skipped",
}


def by_program(results: Sequence[Result]) -> dict[str | None, list[Result]]:
    """The results under each program's name, which is None for our own solvers."""
    groups: dict[str | None, list[Result]] = {}
    for result in results:
        name = result.program.name if result.program else None
        groups.setdefault(name, []).append(result)
    return groups


def score(results: Sequence[Result], tag: str) -> tuple[int, int]:
    """How many cases with this tag passed, and how many were not skipped."""
    verdicts = [result.verdict for result in results if tag in result.case.tags]
    return verdicts.count(Verdict.PASS), len(verdicts) - verdicts.count(Verdict.SKIP)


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
        "name": result.case.name,
        "puzzle": result.case.kind,
        "tags": sorted(result.case.tags),
        "verdict": result.verdict.value,
        "seconds": round(result.seconds, 3),
        "faults": result.faults,
    }


def as_junit(results: Sequence[Result]) -> str:
    """One test suite for each program."""
    root = ElementTree.Element("testsuites", _totals(results))
    for program, group in by_program(results).items():
        name = _legal(program or "pybridge")
        suite = ElementTree.SubElement(root, "testsuite", _totals(group), name=name)
        suite.extend([_junit_case(result, name) for result in group])
    ElementTree.indent(root)
    document = ElementTree.tostring(root, encoding="unicode")
    return f'<?xml version="1.0" encoding="utf-8"?>\n{document}\n'


def _junit_case(result: Result, suite: str) -> ElementTree.Element:
    case = ElementTree.Element(
        "testcase",
        classname=suite,
        name=_legal(result.case.name),
        time=f"{result.seconds:.3f}",
    )
    if tag := _JUNIT_TAGS.get(result.verdict):
        text = _legal("\n".join(result.faults))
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


def _legal(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(c if c.isprintable() or c == "\n" else "\ufffd" for c in text)
