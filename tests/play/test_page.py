"""The page of `pybridge play`, used in headless Chromium."""

import json
import signal

import pytest
from playwright.sync_api import expect
from support.browser import browser as browser, page as page
from support.pages import cells, inaccessible, out_of_sight

from pybridge import nurikabe

expect.set_options(timeout=60_000)

# Its one solution is  2X2X / `X`X / XXXX / 2`X1,  from the assignment.
SMALL = "solve(4,4,[type(1,1,2),type(3,1,2),type(1,4,2),type(4,4,1)])"
WALLS = {(2, 1), (4, 1), (2, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3), (3, 4)}
LEVEL = "2\n 1 .\n. +2 .\n . 1"


@pytest.fixture(autouse=True)
def visit(page, server):
    page.goto(server.address)
    page.wait_for_selector(".grid")


def at(x, y):
    return f"[data-cell='{x},{y}'] >> nth=0"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def keys(page, names):
    for name in names.split():
        page.keyboard.press(name)


def open_text(page, text):
    press(page, "Open…")
    page.fill("textarea", text)
    press(page, "Open")
    page.wait_for_selector("dialog", state="detached")


def middle(page, cell):
    box = page.locator(at(*cell)).bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, start, end):
    page.mouse.move(**middle(page, start))
    page.mouse.down()
    page.mouse.move(**middle(page, end))
    page.mouse.up()


def touch(page, *way):
    session = page.context.new_cdp_session(page)
    events = [("touchMove", [middle(page, cell)]) for cell in way]
    for kind, points in [("touchStart", events[0][1]), *events[1:], ("touchEnd", [])]:
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def says(page, text, where="#verdict"):
    expect(page.locator(where)).to_contain_text(text)


def test_a_game_by_mouse_and_touch(page):
    page.set_viewport_size({"width": 360, "height": 640})
    open_text(page, SMALL)
    drag(page, (1, 3), (4, 3))
    touch(page, (1, 2), (2, 2))
    says(page, "2x2")
    assert cells(page, ".trouble") >= {(1, 2), (2, 2), (1, 3), (2, 3)}
    assert inaccessible(page) == []
    press(page, "Check")
    says(page, "1,2", "#reply")
    press(page, "Undo")
    assert cells(page, ".wall") == {(x, 3) for x in range(1, 5)}
    assert cells(page, ".trouble") == set()
    press(page, "Ask about a cell")
    page.click(at(2, 1))
    says(page, "2,1 is a wall", "#text")
    press(page, "Close")
    press(page, "Redo")
    page.click(at(1, 2))
    page.click(at(3, 2), button="right")
    page.get_by_label("Room", exact=True).check()
    page.click(at(2, 4))
    assert cells(page, ".room") == {(1, 2), (3, 2), (2, 4)}
    page.get_by_label("Wall", exact=True).check()
    for cell in WALLS - cells(page, ".wall"):
        touch(page, cell)
    says(page, "Solved")
    assert out_of_sight(page, ".grid, nav a, #verdict strong") == []


def test_a_game_by_keyboard_with_help(page):
    page.emulate_media(color_scheme="dark")
    open_text(page, SMALL)
    keys(page, "n")
    says(page, "Look", "#reply")
    keys(page, "h")
    expect(page.locator(".grid .decided").first).to_be_visible()
    hinted = cells(page, ".decided.wall")
    assert hinted and hinted <= WALLS and cells(page, ".reason")
    assert inaccessible(page) == []
    keys(page, "Enter e")
    says(page, "Step 0", "#place")
    keys(page, "End")
    assert cells(page, ".wall") == WALLS
    keys(page, "Escape")
    assert cells(page, ".wall") == hinted
    keys(page, "Control+z ArrowRight Space Shift+ArrowDown Shift+ArrowDown ArrowLeft x")
    keys(page, "Shift+ArrowRight Shift+ArrowRight ArrowDown x ArrowUp Shift+ArrowRight")
    keys(page, "Shift+ArrowUp Shift+ArrowUp")
    says(page, "Solved")


def test_marks_never_wait_and_a_stale_answer_is_dropped(page):
    held = []
    page.route("**/api/nurikabe/*", lambda route: held.append(route))
    press(page, "Hint")
    says(page, "Looking for a reason", ".panel")
    with page.expect_event("requestfailed", lambda request: "hint" in request.url):
        page.click(at(1, 1))
    assert cells(page, ".wall") == {(1, 1)}
    press(page, "Explain")
    with page.expect_event("requestfailed", lambda request: "explain" in request.url):
        page.locator(".busy:has-text('Working') button:visible").click()
    says(page, "cancelled", ".messages")
    for route in held:
        route.abort()


def test_work_survives_a_reload_and_the_servers_end(page, server):
    server.stop()
    server.start(SMALL)
    page.reload()
    says(page, "4x4", "h2")
    page.click(at(2, 1))
    server.stop(signal.SIGKILL)
    page.click(at(2, 2))
    expect(page.locator("#gone")).to_be_visible()
    drag(page, (3, 2), (3, 3))
    page.click(at(2, 3))
    server.start(SMALL)
    says(page, "2x2")
    expect(page.locator("#gone")).to_be_hidden()
    page.reload()
    press(page, "Undo")
    assert cells(page, ".wall") == {(2, 1), (2, 2), (3, 2), (3, 3)}
    server.stop()
    server.start()


def test_a_dropped_file_and_its_names_stay_text(page):
    name = "<img src=x onerror=alert(1)>"
    puzzles = [{"name": n, "grid": "1 ."} for n in ("plain", name)]
    dropped = page.evaluate_handle(
        """(bytes) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "two.json"));
          return data;
        }""",
        list(json.dumps(puzzles).encode("utf-16")),
    )
    page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    page.get_by_label("Which one?").select_option(label=name)
    press(page, "Open")
    says(page, name, ".panel h2")


def test_setting(page):
    page.click("text=Set Nurikabe")
    for side in ("Width", "Height"):
        page.get_by_label(side).fill("4")
    page.click(at(1, 1))
    keys(page, "1 2")
    says(page, "12", at(1, 1))
    keys(page, "Delete 2 ArrowRight ArrowRight 2")
    says(page, "No solution")
    press(page, "View as a draft")
    says(page, "fit together")
    assert cells(page, ".wall") >= {(2, 1), (2, 2)}
    page.click(at(4, 1))
    keys(page, "1")
    says(page, "clash")
    assert cells(page, ".trouble") == {(3, 1), (4, 1)}
    keys(page, "Control+z")
    page.get_by_label("Draft").uncheck()
    page.click(at(4, 4))
    press(page, "5")
    says(page, "makes it unique")
    assert cells(page, ".open") == {(4, 3), (1, 4)}
    assert inaccessible(page) == []
    page.locator("#verdict button").first.click()
    says(page, "One solution")
    press(page, "Undo")
    says(page, "makes it unique")
    press(page, "Repair")
    says(page, "rating")
    press(page, "Export…")
    assert nurikabe.check(nurikabe.parse(page.input_value("textarea")), quick=True).ok


def test_hexiom(page):
    open_text(page, LEVEL)
    says(page, "Solved")
    [lock], (first, last) = cells(page, ".locked"), sorted(cells(page, ".value-1"))
    beside = min(cells(page, ".value-7"))
    drag(page, first, lock)
    assert cells(page, ".value-1") == {first, last}
    touch(page, last, beside)
    says(page, "2 tiles are not")
    assert cells(page, ".unsatisfied") == {first, beside}
    assert inaccessible(page) == []
    press(page, "Hint")
    press(page, "Apply")
    says(page, "Solved")
    press(page, "Undo")
    page.click(at(*beside))
    page.focus(at(*last))
    keys(page, "Space")
    says(page, "Solved")
    press(page, "New level…")
    page.get_by_label("edge").fill("2")
    press(page, "Make it")
    says(page, "not satisfied")
    press(page, "New level…")
    expect(page.get_by_label("edge")).to_have_value("2")
    keys(page, "Escape")
    press(page, "Solve")
    says(page, "Solved")


def test_sliding_tiles(page):
    page.click("text=Sliding tiles")
    press(page, "7, at 1,3")
    page.fill("input", "Where is the hole?")
    keys(page, "Enter")
    says(page, "The hole is at 1,3.", "#reply")
    page.reload()
    page.get_by_label("7, at 2,3").focus()
    keys(page, "ArrowLeft ArrowLeft")
    says(page, "Solved")
    assert inaccessible(page) == []
