"""The page of `explain --html`, used in headless Chromium."""

from dataclasses import replace

import pytest
from support.browser import CHROMIUM, open_tab

from pybridge import nurikabe

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no chromium on PATH")

TWOFOLD = nurikabe.Puzzle(4, 4, [(1, 1, 2), (3, 1, 2), (4, 4, 5)])


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with open_tab(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.fixture
def visit(tab, tmp_path):
    def visit(puzzle, **screen):
        explanation = nurikabe.explain(puzzle)
        page = tmp_path / "steps.html"
        page.write_text(explanation.html(), encoding="utf-8")
        tab.open(page, **screen)
        return explanation

    yield visit
    assert tab.reported("Runtime.exceptionThrown") == []
    fetched = [e["request"]["url"] for e in tab.reported("Network.requestWillBeSent")]
    assert [url.split(":")[0] for url in fetched] == ["file"]


def text(tab, name):
    return tab.value(f"document.getElementById({name!r}).innerText")


def squares(tab, selector):
    found = tab.value(
        f"[...document.querySelectorAll({selector!r})]"
        ".map((r) => [r.x.baseVal.value, r.y.baseVal.value])"
    )
    return {(x // 32 + 1, y // 32 + 1) for x, y in found}


@pytest.mark.parametrize("width", [1100, 320])
def test_next_goes_through_every_step(tab, visit, width):
    explanation, walls = visit(TWOFOLD, width=width), set()
    for step in explanation.steps:
        assert text(tab, "ending") == ""
        tab.click("#next")
        assert squares(tab, ".current") == step.walls | step.rooms
        assert squares(tab, ".wall.cell:not(.supposed)") >= walls
        if step.trial:
            assert text(tab, "trial").split("\n") == [s.text for s in step.trial]
        else:
            assert text(tab, "text") == step.text
        walls |= step.walls
    assert squares(tab, ".wall.cell") == walls
    assert text(tab, "ending") == explanation.end.text


def test_keys_and_buttons_stop_at_the_ends(tab, visit):
    last = len(visit(TWOFOLD).steps)
    for action, target, place in [
        (tab.press, "ArrowLeft", 0),
        (tab.press, "ArrowRight", 1),
        (tab.click, "#last", last),
        (tab.press, "ArrowRight", last),
        (tab.click, "#previous", last - 1),
        (tab.press, "Home", 0),
        (tab.press, "End", last),
        (tab.click, "#slider", last // 2),
        (tab.press, "ArrowLeft", last // 2 - 1),
        (tab.click, "#first", 0),
    ]:
        action(target)
        assert text(tab, "place").startswith(f"Step {place} of {last}")
    assert squares(tab, ".wall.cell") == set()


@pytest.mark.parametrize("side", [9, 41])
def test_a_phone_needs_no_sideways_scrolling(tab, visit, side):
    ones = [(x, y, 1) for x in range(2, side, 2) for y in (2, 4, 6, 8)]
    visit(nurikabe.Puzzle(side, 9, ones), width=360, height=640)
    tab.press("End")
    assert tab.value("document.documentElement.scrollWidth") <= 360
    for selector in ("#next", "#text", ".current"):
        box = tab.box(selector)
        assert box["left"] >= 0 and box["right"] <= 360 and box["bottom"] <= 640


def test_a_name_stays_text(tab, visit):
    name = "</script><b>Tom & @@data's</b>"
    visit(replace(TWOFOLD, name=name))
    assert tab.value("document.querySelector('h1').innerText") == name
    assert text(tab, "place").startswith("Step 0")


def test_wrong_marks_are_shown(tab, visit):
    explanation = visit(replace(TWOFOLD, walls=[(1, 2)]))
    assert squares(tab, ".wall.cell") == squares(tab, ".trouble") == {(1, 2)}
    assert text(tab, "ending") == explanation.end.text
