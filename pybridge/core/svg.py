"""SVG elements in which text always stays text, and sheets of several pictures."""

from __future__ import annotations

import re
from collections.abc import Iterable

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
INK = "#1f2430"
PAPER = "#ffffff"

_GAP = 20
_CAPTION_SIZE = 14
_CAPTION_HEIGHT = 24
_LETTER_WIDTH = 0.6 * _CAPTION_SIZE
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"}
)


class Markup(str):
    """Finished SVG. Any other string is escaped on its way into an element."""


def escape(text: str) -> str:
    """Text that is safe in XML or HTML, as content or as an attribute."""
    forbidden = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
    return re.sub(forbidden, "\ufffd", text).translate(_ENTITIES)


def number(value: float) -> str:
    """A coordinate, to two decimals at most."""
    return f"{value:.2f}".rstrip("0").rstrip(".")


def element(tag: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """One element. ``font_size=`` is font-size, ``class_=`` class; None is left out."""
    opening = tag
    for key, value in attributes.items():
        if value is not None:
            shown = escape(value) if isinstance(value, str) else number(value)
            opening += f' {key.rstrip("_").replace("_", "-")}="{shown}"'
    content = "".join(c if isinstance(c, Markup) else escape(c) for c in children)
    return Markup(f"<{opening}>{content}</{tag}>" if content else f"<{opening}/>")


def label(text: str, x: float, y: float, size: float, **style: str | float) -> Markup:
    """Text centred on a point."""
    # Renderers disagree about dominant-baseline, so the baseline is placed by hand.
    return element(
        "text",
        text,
        x=x,
        y=y + 0.35 * size,
        font_size=size,
        text_anchor="middle",
        **style,
    )


def picture(width: float, height: float, *children: str, title: str = "") -> Markup:
    """A whole SVG document, on white paper so that it also shows on a dark page."""
    return element(
        "svg",
        element("title", title) if title else "",
        element("rect", width=width, height=height, fill=PAPER),
        *children,
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {number(width)} {number(height)}",
        font_family=FONT,
        role="img",
    )


def sheet(pictures: Iterable[tuple[str, str]], *, max_width: float = 1200) -> Markup:
    """Lay out ``(caption, picture)`` pairs in rows. A caption may be empty."""
    placed = []
    x = y = right = bottom = float(_GAP)
    for caption, drawing in pictures:
        width, height = _size(drawing)
        caption = caption if len(caption) <= 80 else caption[:79] + "…"
        span = max(width, len(caption) * _LETTER_WIDTH)
        if x > _GAP and x + span + _GAP > max_width:
            x, y = _GAP, bottom
        top = y + _CAPTION_HEIGHT if caption else y
        if caption:
            style = {"font_size": _CAPTION_SIZE, "x": x, "y": y + _CAPTION_SIZE}
            placed.append(element("text", caption, fill=INK, **style))
        move = f"translate({number(x)} {number(top)})"
        placed.append(element("g", Markup(drawing), transform=move))
        x += span + _GAP
        right, bottom = max(right, x), max(bottom, top + height + _GAP)
    return picture(right, bottom, *placed)


def _size(drawing: str) -> tuple[float, float]:
    found = re.match(r'<svg [^>]*viewBox="0 0 ([\d.]+) ([\d.]+)"', drawing)
    if found is None:
        raise ValueError("a sheet takes only drawings made by picture()")
    return float(found[1]), float(found[2])
