"""What a Playwright page shows."""

import os

from support.command import ROOT

AXE = ROOT / "tests/play/node_modules/axe-core/axe.min.js"

OUT_OF_SIGHT = """async (selector) => {
  const elements = [...document.querySelectorAll(selector)];
  const seen = await new Promise((resolve) => {
    const observer = new IntersectionObserver(resolve);
    elements.forEach((element) => observer.observe(element));
  });
  const covered = ({ target, boundingClientRect: { x, y, width, height } }) =>
    !target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  // Not 1, as a box may end on half a pixel.
  return seen
    .filter((entry) => entry.intersectionRatio < 0.9 || covered(entry))
    .map(({ target }) => target.dataset.cell ?? target.outerHTML.slice(0, 80));
}"""


def cells(page, selector):
    """The (x, y) of the board's cells that match."""
    names = page.eval_on_selector_all(
        f"[data-cell]{selector}", "all => all.map((cell) => cell.dataset.cell)"
    )
    return {tuple(map(int, name.split(","))) for name in names}


def out_of_sight(page, selector):
    """Those of the elements that are cut off or covered."""
    assert page.query_selector(selector)
    return page.evaluate(OUT_OF_SIGHT, selector)


def inaccessible(page):
    """What axe-core objects to. Outside CI, nothing if it is not installed."""
    if not (AXE.exists() or os.environ.get("REQUIRE_AXE")):
        return []
    if not page.evaluate("'axe' in window"):
        script = {"expression": AXE.read_text("utf-8")}  # Quicker than page.evaluate.
        page.context.new_cdp_session(page).send("Runtime.evaluate", script)
    found = page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]
    return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]
