"""The marks of a box itself: its fill and its shadow, its picture, and its outline."""

from collections.abc import Iterator

from wirelift.core.looks import BOTTOM, LEFT, TOP
from wirelift.core.tree import Box, Style
from wirelift.exports.absolute.layers import Mark, Rect
from wirelift.exports.absolute.photos import covering


def surface_marks(box: Box, style: Style, picture: bytes) -> Iterator[Mark]:
    width = style.stroke_width if style.stroke else 0
    around = "" if style.sides or not width else style.stroke
    radius = min(style.radius, box.width / 2, box.height / 2)
    if style.fill or around or style.gradient or style.shadow:
        outline = (around, width) if around else ("", 0)
        yield Rect(box, style.fill, *outline, radius, style.gradient, style.shadow)
    if picture:
        yield covering(box, picture, radius)
    for side in style.sides if width else ():
        yield Rect(_edge(box, side, width), style.stroke, radius=min(radius, width / 2))


def _edge(box: Box, side: str, width: float) -> Box:
    if side in (TOP, BOTTOM):
        return Box(box.x, box.y if side == TOP else box.bottom - width, box.width, width)
    return Box(box.x if side == LEFT else box.right - width, box.y, width, box.height)
