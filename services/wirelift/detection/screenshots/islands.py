"""What stands on a plain backdrop: large rectangles, and the small marks around them."""

from typing import NamedTuple

import cv2
import numpy as np

from wirelift.core.tree import Box
from wirelift.detection.sizing import Pixels

_EDGE_CONTRAST = 7  # levels from one pixel to the next; a shadow or a gradient has fewer
_CORNER_CONTRAST = 60  # of a device that fills the image, with what shows around its corners
_LEAST_RIM_SHARE = 0.7  # of the image's rim that is backdrop; a device may run off one side
_LEAST_SIDE_PIXELS = 100
_LEAST_FILL = 0.93  # of a rectangle's box
# Of the image's short side.
_THICKEST_LINE = 0.025  # an arrow between two artboards, or a device's side button
_WORD_GAP = 0.03
_LEAST_MARK_PIXELS = 6


class Islands(NamedTuple):
    rectangles: list[Box]
    corner_radii: list[float]
    marks: list[Box]  # a line of words is one


def find_islands(pixels: Pixels) -> Islands:
    """Nothing, unless one backdrop surrounds everything."""
    if (backdrop := _backdrop(pixels)) is None:
        return Islands([], [], [])
    short = min(backdrop.shape)
    line = np.ones([round(_THICKEST_LINE * short) | 1] * 2, np.uint8)
    rest = (~backdrop).view(np.uint8)
    solid = cv2.morphologyEx(rest, cv2.MORPH_OPEN, line)
    rectangles, radii = [], []
    for x, y, width, height, area in cv2.connectedComponentsWithStats(solid)[2][1:].tolist():
        if min(width, height) >= _LEAST_SIDE_PIXELS and area > _LEAST_FILL * width * height:
            # An edge marks the pixel on each side of it, and the outer one is backdrop.
            rectangles.append(Box(x + 1, y + 1, width - 2, height - 2))
            corner = np.diagonal(solid[y : y + height, x : x + width]).argmax()
            radii.append(float(corner / (1 - 0.5**0.5)))
            rest[y : y + height, x : x + width] = 0
    if not rectangles:
        return Islands([], [], [])
    gap = np.ones((1, round(_WORD_GAP * short) | 1), np.uint8)
    stats = cv2.connectedComponentsWithStats(cv2.morphologyEx(rest, cv2.MORPH_CLOSE, gap))[2]
    marks = [Box(*row[:4]) for row in stats[1:].tolist() if min(row[2:4]) >= _LEAST_MARK_PIXELS]
    return Islands(rectangles, radii, marks)


def _backdrop(pixels: Pixels) -> np.ndarray | None:
    """The smooth region that has most of the image's rim, or else just its four corners."""
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]].astype(int)
    height, width, _ = pixels.shape
    inset = min(height, width) // 40
    sides = pixels[[inset, -1 - inset, *[height // 2] * 2], [*[width // 4] * 2, inset, -1 - inset]]
    is_apart = np.abs(sides - corners[0]).max(axis=1) > _CORNER_CONTRAST
    if np.ptp(corners, axis=0).max() <= _EDGE_CONTRAST and is_apart.all():
        colour = corners[0].tolist()
        framed = cv2.copyMakeBorder(pixels, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=colour)
        backdrop = _smooth_surround(framed)
        return None if backdrop is None else backdrop[2:-2, 2:-2]
    return _smooth_surround(pixels)


def _smooth_surround(pixels: np.ndarray) -> np.ndarray | None:
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    red, green, blue = cv2.split(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, cross))
    is_smooth = cv2.max(cv2.max(red, green), blue) <= _EDGE_CONTRAST
    _, regions = cv2.connectedComponents(is_smooth.view(np.uint8), connectivity=4)
    rim = np.concatenate([regions[0], regions[-1], regions[:, 0], regions[:, -1]])
    counts = np.bincount(rim[rim > 0].astype(int), minlength=1)
    return regions == counts.argmax() if counts.max() > _LEAST_RIM_SHARE * len(rim) else None
