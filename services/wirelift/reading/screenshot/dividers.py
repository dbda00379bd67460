"""Find the thin, straight lines among what a painting leaves over."""

from collections.abc import Iterator

import cv2
import numpy as np

from wirelift.core.tree import Box, Component, Style
from wirelift.reading.pixels import Colors, Mask, blobs, hex_color, window

# In points.
_THICKEST, _SHORTEST, _SHORTEST_UPRIGHT = 3, 30, 20


def find_dividers(
    colors: Colors, differences: np.ndarray, marks: Mask, unit: float
) -> list[Component]:
    found = list(_level_lines(colors, differences, marks, _SHORTEST * unit, unit))
    turned = (colors.swapaxes(0, 1), differences.T, np.ascontiguousarray(marks.T))
    for box, color in _level_lines(*turned, _SHORTEST_UPRIGHT * unit, unit):
        found.append((Box(box.y, box.x, box.height, box.width), color))
    return [Component("", "divider", box, style=Style(color)) for box, color in found]


def _level_lines(
    colors: Colors, differences: np.ndarray, marks: Mask, shortest: float, unit: float
) -> Iterator[tuple[Box, str]]:
    long = np.ones([1, round(shortest) | 1], np.uint8)
    for box in blobs(cv2.morphologyEx(marks.view(np.uint8), cv2.MORPH_OPEN, long) > 0, (1, 1)):
        rows, columns = window(box)
        beside = marks[window(box, 2 * unit)[0], columns]
        if box.height > _THICKEST * unit + 1 or beside.sum() > 1.5 * box.area:
            continue
        # A line that falls between two rows of pixels is in both, and paler.
        strengths = np.median(differences[rows, columns], axis=1)
        if strengths.max():
            thickness = round(strengths.sum() / strengths.max())
            row = int(strengths.argmax())
            top = min(int((strengths > strengths.max() / 2).argmax()), len(strengths) - thickness)
            color = np.median(colors[rows.start + row, columns], axis=0)
            yield Box(box.x, box.y + top, box.width, thickness), hex_color(color)
