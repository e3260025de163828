"""The page of `explain --html`, used in headless Chromium."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support.browser import browser as browser, page as page
from support.pages import cells, inaccessible, out_of_sight

from pybridge import nurikabe

TWOFOLD = nurikabe.Puzzle(4, 4, [(1, 1, 2), (3, 1, 2), (4, 4, 5)])
ENDS_ON_A_PROBE = nurikabe.Puzzle(5, 5, [(3, 5, 6), (3, 3, 4), (3, 1, 4)])


@pytest.fixture
def visit(page, tmp_path):
    file, fetched = tmp_path / "steps.html", set()

    def visit(puzzle, width=1100, height=760):
        explanation = nurikabe.explain(puzzle)
        file.write_text(explanation.html(), encoding="utf-8")
        page.set_viewport_size({"width": width, "height": height})
        page.goto(file.as_uri())
        return explanation

    page.on("request", lambda request: fetched.add(request.url))
    yield visit
    assert fetched == {file.as_uri()}


def ones(width, height):
    """A large puzzle that is quick to explain, with steps all over the board."""
    clues = [(x, y, 1) for x in range(2, width, 2) for y in range(2, height, 2)]
    return nurikabe.Puzzle(width, height, clues)


def test_next_goes_through_every_step_and_each_part_of_a_probe(page, visit):
    explanation, walls = visit(TWOFOLD), set()
    assert any(step.trial for step in explanation.steps)
    for step in explanation.steps:
        supposed = set()
        for part in step.trial:
            page.keyboard.press("ArrowRight")
            supposed |= part.walls | part.rooms
            assert page.inner_text("#text") == part.text
            assert cells(page, ".supposed") == supposed
            accent = ".trouble" if part.rule == "contradiction" else ".reason"
            assert cells(page, accent) == part.evidence
        page.keyboard.press("ArrowRight")
        walls |= step.walls
        assert cells(page, ".decided") == step.walls | step.rooms
        assert (cells(page, ".wall"), cells(page, ".supposed")) == (walls, set())
    page.click("#next")
    assert page.inner_text("#text") == explanation.end.text
    for colour in ("wall", "room", "decided", "reason", "supposed", "trouble", "open"):
        assert page.inner_text(f".legend li:has(.{colour})")
    assert inaccessible(page) == []


def test_the_ending_shows_what_was_proved_and_the_place_is_kept(page, visit):
    explanation = visit(ENDS_ON_A_PROBE)
    assert explanation.steps[-1].trial
    page.click("#next")
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    page.reload()
    assert (5, 2) in cells(page, ".room")
    assert cells(page, ".wall") == {c for s in explanation.steps for c in s.walls}
    assert cells(page, ".open") == explanation.end.evidence
    page.go_back()
    page.wait_for_selector("#place:has-text('Step 1 of')")


def test_a_phone_shows_each_cell_that_is_named_and_the_numbers(page, visit):
    visit(replace(ones(31, 21), walls=[(1, 1), (31, 21)]), width=390, height=660)
    for key in ("ArrowRight", "ArrowRight", "End", "ArrowLeft"):
        page.keyboard.press(key)
        assert out_of_sight(page, ".grid .decided, .grid .reason, .named, #text") == []
        expect(page.locator(".ruler").first).to_have_css("font-size", "11px")
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.keyboard.press("Home")
    assert out_of_sight(page, "[data-cell='31,1']")
    for _ in range(8):
        page.keyboard.press("Shift+ArrowRight")
    assert out_of_sight(page, "[data-cell='31,1'], .rows span:first-child") == []


def test_the_board_fills_a_desktop_and_leaves_room_on_a_phone(page, visit):
    visit(TWOFOLD, width=568, height=320)
    assert out_of_sight(page, ".grid, #next, #text") == []
    page.set_viewport_size({"width": 1920, "height": 1080})
    page.wait_for_function("document.querySelector('.grid').offsetHeight > 500")


def test_a_name_stays_text_and_wrong_marks_are_shown(page, visit):
    name = "</script><b>Tom & $data's</b>"
    explanation = visit(replace(TWOFOLD, name=name, walls=[(1, 2)]))
    assert page.inner_text("h1") == name
    assert cells(page, ".wall") == cells(page, ".trouble") == {(1, 2)}
    assert page.inner_text("#text") == explanation.end.text
