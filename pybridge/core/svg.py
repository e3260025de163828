"""The parts of SVG pictures, sheets of several, and a list that shows as one."""

import html
import math
import re
from collections.abc import Iterable
from typing import Any, TypeVar

T = TypeVar("T")

INK = "#1f2430"
PAPER = "#ffffff"

_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_GAP = 20
_CAPTION_SIZE = 14
_CAPTION_HEIGHT = 24
_LETTER_WIDTH = 0.6 * _CAPTION_SIZE
_MOST_IN_GALLERY = 12


class Gallery(list[T]):
    """A list of boards, of which a notebook draws the first few."""

    def _repr_svg_(self) -> str | None:
        first: list[Any] = self[:_MOST_IN_GALLERY]
        if not first or not all(hasattr(board, "_repr_svg_") for board in first):
            return None
        pictures = [
            (f"{place} of {len(self):,}" if len(self) > 1 else "", board._repr_svg_())
            for place, board in enumerate(first, 1)
        ]
        return sheet(pictures, max_width=800)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)  # What is stored must not depend on this class.


def legal(text: str) -> str:
    """Text without the characters that XML has no way to write."""
    forbidden = r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]"
    return re.sub(forbidden, "\ufffd", text)


def escaped(text: str) -> str:
    """A user's text, fit to stand in SVG or HTML."""
    return html.escape(legal(text))


def label(text: object, x: float, y: float, size: float, weight: int = 600) -> str:
    """A number or a sign, centred on a point."""
    # Renderers disagree about dominant-baseline, so the baseline is placed by hand.
    return (
        f'<text x="{x:g}" y="{y + 0.35 * size:g}" font-size="{size:g}" fill="{INK}" '
        f'font-weight="{weight}" text-anchor="middle">{text}</text>'
    )


def group(x: float, y: float, parts: Iterable[str], kind: str = "") -> str:
    """Parts that are drawn with a point as their origin. `kind` is their class."""
    named = kind and f' class="{kind}"'
    return f'<g transform="translate({x:.9g} {y:.9g})"{named}>{"".join(parts)}</g>'


def picture(width: float, height: float, parts: Iterable[str], title: str = "") -> str:
    """A whole SVG document, on white paper so that it also shows on a dark page."""
    width, height = math.ceil(width), math.ceil(height)
    heading = title and f"<title>{escaped(title)}</title>"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="{_FONT}" role="img">{heading}'
        f'<rect width="{width}" height="{height}" fill="{PAPER}"/>'
        f"{''.join(parts)}</svg>"
    )


def sheet(pictures: Iterable[tuple[str, str]], *, max_width: float = 1200) -> str:
    """Lay out ``(caption, picture)`` pairs in rows. A caption may be empty."""
    placed = []
    x = y = right = bottom = float(_GAP)
    for caption, drawing in pictures:
        width, height = map(int, re.findall(r'(\d+) (\d+)" font-family', drawing)[0])
        caption = caption if len(caption) <= 80 else caption[:79] + "…"
        span = max(width, len(caption) * _LETTER_WIDTH)
        if x > _GAP and x + span + _GAP > max_width:
            x, y = _GAP, bottom
        top = y + _CAPTION_HEIGHT if caption else y
        if caption:
            place = f'x="{x:.9g}" y="{y + _CAPTION_SIZE:.9g}"'
            style = f'font-size="{_CAPTION_SIZE}" fill="{INK}"'
            placed.append(f"<text {place} {style}>{escaped(caption)}</text>")
        placed.append(group(x, top, [drawing]))
        x += span + _GAP
        right, bottom = max(right, x), max(bottom, top + height + _GAP)
    return picture(right, bottom, placed)
