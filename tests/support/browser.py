"""Fixtures for pages: Playwright, with the Chromium that the system has.

Import `browser` and `page` into a test module, or into a folder's conftest.py.
"""

import shutil
from urllib.parse import urlsplit

import pytest

# The headless shell opens a page in half the time that the whole browser takes.
PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser"
CHROMIUM = next(filter(None, map(shutil.which, PROGRAMS)), None)
ARGUMENTS = [
    "--disable-gpu",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
    # Each new window would load pages of Chromium's own and a spare process: slow.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"
    ",SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="module")
def browser():
    # Not for the whole session: Playwright's event loop is in the way of asyncio.run.
    if not CHROMIUM:
        pytest.skip("no chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=ARGUMENTS)


@pytest.fixture
def page(browser):
    """A new page. The test fails if a script throws, or asks another computer."""
    faults = []

    def watch(request):
        if urlsplit(request.url).hostname not in (None, "localhost", "127.0.0.1"):
            faults.append(f"asked for {request.url}")

    screen = {"width": 1100, "height": 760}
    with browser.new_context(viewport=screen, has_touch=True) as context:
        context.on("request", watch)
        page = context.new_page()
        page.on("pageerror", faults.append)
        yield page
    assert faults == []
