"""Someone at the page of `pybridge play`, with a keyboard and a mouse or a finger."""

import math
import time

from playwright.sync_api import expect

expect.set_options(timeout=60_000)

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 664}

# Counts the questions whose answers the page has yet to act on, but for the verdicts.
COUNTING = """{
  const plain = fetch;
  window.asking = 0;
  window.fetch = async (url, options) => {
    if (!/open|new|shuffle|solve|say|hint/.test(url)) return plain(url, options);
    asking++;
    try {
      const response = await plain(url, options);
      const answer = await response.json();
      return Object.assign(response, { json: async () => answer });
    } finally {
      setTimeout(() => asking--);
    }
  };
}"""
PLACES = """() => [...document.querySelectorAll(
  "nav a, .controls :is(button, input), .stage, .messages"
)].map((element) => JSON.stringify(element.getBoundingClientRect()))"""


class User:
    """On a phone, every click is a tap."""

    def __init__(self, page, address, screen=DESKTOP):
        self.page = page
        self._session = page.context.new_cdp_session(page)
        self._last = (0, 0), 0
        page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        page.add_init_script(COUNTING)
        page.emulate_media(reduced_motion="reduce")
        page.set_viewport_size(screen)
        page.goto(address)
        page.wait_for_selector(".stage")

    @property
    def touches(self):
        return self.page.viewport_size == PHONE

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def cell(self, x, y):
        return self.page.locator(f"[data-cell='{x},{y}']")

    def field(self, label):
        return self.page.get_by_role("main").get_by_label(label, exact=True)

    def point(self, target):
        """The middle of something, scrolled into sight."""
        return target.evaluate(
            """async (element) => {
              // A board that has just appeared finds its size in the next frame.
              await new Promise((go) => requestAnimationFrame(() => setTimeout(go)));
              element.scrollIntoView({ block: "nearest", inline: "nearest" });
              const { x, y, width, height } = element.getBoundingClientRect();
              return [x + width / 2, y + height / 2];
            }"""
        )

    def click(self, target, times=1):
        """Clicks a locator or a point. Only `times` makes a double click."""
        x, y = point = target if isinstance(target, list) else self.point(target)
        if math.dist(point, self._last[0]) <= (30 if self.touches else 5):
            time.sleep(max(0, self._last[1] + 0.55 - time.time()))
        # Stating the time keeps two clicks close together on a busy machine.
        began = time.time()
        for count in range(1, times + 1):
            at = began + 0.001 * count
            if self.touches:
                self._touch("touchStart", [point], at)
                self._touch("touchEnd", [], at)
                continue
            event = {"x": x, "y": y, "button": "left", "clickCount": count}
            for kind in ("mousePressed", "mouseReleased"):
                event |= {"type": kind, "timestamp": at}
                self._session.send("Input.dispatchMouseEvent", event)
        self._last = point, time.time()

    def drag(self, start, end):
        way = [
            [a + (b - a) * step / 4 for a, b in zip(start, end, strict=True)]
            for step in range(1, 5)
        ]
        time.sleep(max(0, self._last[1] + 0.55 - time.time()))
        if self.touches:
            self._touch("touchStart", [start], time.time())
            for point in way:
                self._touch("touchMove", [point], time.time())
            self._touch("touchEnd", [], time.time() + 0.2)  # At rest, so no fling.
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
        self._last = start, time.time()

    def _touch(self, kind, points, at):
        points = [{"x": x, "y": y} for x, y in points]
        event = {"type": kind, "touchPoints": points, "timestamp": at}
        self._session.send("Input.dispatchTouchEvent", event)

    def press(self, name, times=1):
        self.click(self.button(name), times)

    def keys(self, names):
        for name in names.split():
            self.page.keyboard.press(name)

    def tab(self, title):
        link = self.page.get_by_role("link", name=title, exact=True)
        self.click(link)
        expect(link).to_have_attribute("aria-current", "page")

    def paste(self, text):
        """Pastes on the page, and waits until it has opened the puzzle."""
        self.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        with self.page.expect_response("**/api/open?*"):
            self.keys("Control+v")
        self.wait()

    def wait(self):
        """Until the page has done what it was asked to."""
        while self.page.evaluate("asking"):
            self.page.wait_for_timeout(20)

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector(".stage")

    def sees(self, text, where=".messages"):
        expect(self.page.locator(where)).to_contain_text(text, use_inner_text=True)

    def places(self):
        """Where the controls and the stage are."""
        return self.page.evaluate(PLACES)

    def work(self):
        """What the tab shows of the user's own work."""
        return self.page.evaluate(
            """() => {
              const all = (selector) => [...document.querySelectorAll(selector)];
              return [
                ...all(".top h2").map((heading) => heading.textContent),
                ...all(".controls span + input").map((field) => field.value),
                ...all(".grid .clue, .marking :is(.wall, .room), .hexagon, .slider > *")
                  .map((cell) => cell.ariaLabel.replace(/(: .*?),.*/, "$1")),
              ];
            }"""
        )
