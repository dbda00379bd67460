"""Find the marks on a screen that could be letters. Edges show them in any pair of colours."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from wirelift.reading.pixels import Colors, Mask

LOWEST_LINE = 5  # in points
_TALLEST, _TALLEST_HAIRLINE = 110, 14  # in points
_EDGE = 18  # grey levels between neighbouring pixels
_MOST_MARKS = 30_000
_THINNEST = 1 / 18  # a letter's strokes with their edges, as a share of its height
_CONVEX, _SOLID = 0.97, 0.86  # shares of its convex hull that an outline encloses
_LONG_FRAME = 1.25  # in its own heights; no letter with a convex outline is as wide
_PADDED = 1.35  # a frame's height, in heights of what it holds


class Marks(NamedTuple):
    xyxy: np.ndarray  # around each one's ink
    grounds: np.ndarray  # marks with the same number lie on one unbroken background


def edges_of(colors: Colors) -> Mask:
    """An edge lies on the pixel right of, or below, the step that makes it."""
    grey = cv2.cvtColor(colors, cv2.COLOR_RGB2GRAY)
    return cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > _EDGE


def find_marks(edges: Mask, unit: float) -> Marks:
    """A badge with a figure looks like a large letter with its counter, so both are marks."""
    outlines, tree = cv2.findContours(edges.view(np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    # Its levels are by turns the outlines of edges and of the holes in them.
    parents = tree[0, :, 3].tolist() if outlines else []
    children: dict[int, list[int]] = {}
    for number, parent in enumerate(parents):
        children.setdefault(parent, []).append(number)
    found: list[tuple[int, int, int, int, int]] = []
    waiting = children.get(-1, [])
    while waiting and len(found) < _MOST_MARKS:
        outline = outlines[number := waiting.pop()]
        x, y, width, height = cv2.boundingRect(outline)
        held = [mark for hole in children.get(number, ()) for mark in children.get(hole, ())]
        tallest = max((cv2.boundingRect(outlines[mark])[3] for mark in held), default=0)
        if tallest > LOWEST_LINE * unit:
            waiting += held
            if _is_frame(outline, [outlines[mark] for mark in held], height > _PADDED * tallest):
                continue
        if min(width, height) > 1 and not _is_too_tall(outline, height, unit):
            found.append((x, y, x + width - 1, y + height - 1, parents[number]))
    table = np.array(found, int).reshape(-1, 5)
    return Marks(table[:, :4], table[:, 4])


def _is_too_tall(outline: np.ndarray, height: int, unit: float) -> bool:
    """For a letter of its thickness. A faint border breaks up into such pieces."""
    if height <= _TALLEST_HAIRLINE * unit + 1:
        return False
    thickness = 2 * cv2.contourArea(outline) / cv2.arcLength(outline, closed=True) + 1
    return height > _TALLEST * unit or thickness < _THINNEST * height


def _is_frame(outline: np.ndarray, held: Sequence[np.ndarray], is_padded: bool) -> bool:
    """A thick letter holds outlines too, but only those of its counters, which are convex."""
    _, _, width, height = cv2.boundingRect(outline)
    has_letters = is_padded and any(_solidity(mark) < _SOLID for mark in held)
    if _solidity(outline) < _CONVEX:  # a tab, a speech bubble, or cells of a table
        return has_letters and len(held) > 2
    return has_letters or width > _LONG_FRAME * height


def _solidity(outline: np.ndarray) -> float:
    return cv2.contourArea(outline) / max(cv2.contourArea(cv2.convexHull(outline)), 1)
