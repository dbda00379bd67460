"""Where screens go when several share a page."""

from collections.abc import Sequence

from wirelift.exports.layers import Layer

_GAP = 48
_WIDEST = 2400


def places(screens: Sequence[Layer]) -> tuple[list[tuple[float, float]], tuple[float, float]]:
    """Each screen's corner, and the page's size. A lone screen is the page."""
    margin = _GAP / 2 if len(screens) > 1 else 0
    corners, x, y, width, height = [], margin, margin, 1.0, 1.0
    for screen in screens:
        if x > margin and x + screen.box.width > _WIDEST:
            x, y = margin, height + margin
        corners.append((x, y))
        width = max(width, x + screen.box.width + margin)
        height = max(height, y + screen.box.height + margin)
        x += screen.box.width + _GAP
    return corners, (width, height)
