"""The page of `explain --html`, used in headless Chromium."""

from dataclasses import replace

import pytest
from support.browser import browser as browser, page as page

from pybridge import nurikabe

TWOFOLD = nurikabe.Puzzle(4, 4, [(1, 1, 2), (3, 1, 2), (4, 4, 5)])


@pytest.fixture
def visit(page, tmp_path):
    file, fetched = tmp_path / "steps.html", []

    def visit(puzzle, width=1100, height=760):
        explanation = nurikabe.explain(puzzle)
        file.write_text(explanation.html(), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": height})
        page.goto(file.as_uri())
        return explanation

    page.on("request", lambda request: fetched.append(request.url))
    yield visit
    assert fetched == [file.as_uri()]


def text(page, name):
    return page.inner_text(f"#{name}")


def squares(page, selector):
    found = page.evaluate(
        f"[...document.querySelectorAll({selector!r})]"
        ".map((r) => [r.x.baseVal.value, r.y.baseVal.value])"
    )
    return {(x // 32 + 1, y // 32 + 1) for x, y in found}


@pytest.mark.parametrize("width", [1100, 320])
def test_next_goes_through_every_step(page, visit, width):
    explanation, walls = visit(TWOFOLD, width=width), set()
    for step in explanation.steps:
        assert text(page, "ending") == ""
        page.click("#next")
        assert squares(page, ".current") == step.walls | step.rooms
        assert squares(page, ".wall.cell:not(.supposed)") >= walls
        if step.trial:
            assert text(page, "trial").split("\n") == [s.text for s in step.trial]
        else:
            assert text(page, "text") == step.text
        walls |= step.walls
    assert squares(page, ".wall.cell") == walls
    assert text(page, "ending") == explanation.end.text


def test_keys_and_buttons_stop_at_the_ends(page, visit):
    last = len(visit(TWOFOLD).steps)
    for action, target, place in [
        (page.keyboard.press, "ArrowLeft", 0),
        (page.keyboard.press, "ArrowRight", 1),
        (page.click, "#last", last),
        (page.keyboard.press, "ArrowRight", last),
        (page.click, "#previous", last - 1),
        (page.keyboard.press, "Home", 0),
        (page.keyboard.press, "End", last),
        (page.click, "#slider", last // 2),
        (page.keyboard.press, "ArrowLeft", last // 2 - 1),
        (page.click, "#first", 0),
    ]:
        action(target)
        assert text(page, "place").startswith(f"Step {place} of {last}")
    assert squares(page, ".wall.cell") == set()


@pytest.mark.parametrize("side", [9, 41])
def test_a_phone_needs_no_sideways_scrolling(page, visit, side):
    ones = [(x, y, 1) for x in range(2, side, 2) for y in (2, 4, 6, 8)]
    visit(nurikabe.Puzzle(side, 9, ones), width=360, height=640)
    page.keyboard.press("End")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for selector in ("#next", "#text", ".current"):
        box = page.eval_on_selector(selector, "e => e.getBoundingClientRect().toJSON()")
        assert box["left"] >= 0 and box["right"] <= 360 and box["bottom"] <= 640


def test_a_name_stays_text(page, visit):
    name = "</script><b>Tom & @@data's</b>"
    visit(replace(TWOFOLD, name=name))
    assert page.inner_text("h1") == name
    assert text(page, "place").startswith("Step 0")


def test_wrong_marks_are_shown(page, visit):
    explanation = visit(replace(TWOFOLD, walls=[(1, 2)]))
    assert squares(page, ".wall.cell") == squares(page, ".trouble") == {(1, 2)}
    assert text(page, "ending") == explanation.end.text
