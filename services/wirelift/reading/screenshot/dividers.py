"""Find the thin, straight lines among what a painting leaves over."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.tree import Box, Component, Style
from wirelift.reading.pixels import Colors, Mask, blobs, hex_color, runs, window

# In points.
_THICKEST, _SHORTEST, _SHORTEST_UPRIGHT, _SHORTEST_STRETCH = 3, 30, 20, 8
_OTHER_COLOR = 60  # levels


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
        for left, right in _stretches(differences[rows, columns].max(axis=0), unit):
            piece = replace(box, x=box.x + left, width=right - left)
            # A line that falls between two rows of pixels is in both, and paler.
            strengths = np.median(differences[window(piece)], axis=1)
            if strengths.max():
                thickness = round(strengths.sum() / strengths.max())
                top = min(
                    int((strengths > strengths.max() / 2).argmax()), len(strengths) - thickness
                )
                color = np.median(colors[window(piece)][strengths.argmax()], axis=0)
                yield replace(piece, y=box.y + top, height=thickness), hex_color(color)


def _stretches(strengths: np.ndarray, unit: float) -> list[tuple[int, int]]:
    """A line may have a stronger stretch, as under the chosen tab or in a progress bar."""
    strengths = cv2.medianBlur(strengths[None], 9)[0]  # its ends are soft
    is_strong = strengths > (int(strengths.min()) + int(strengths.max())) / 2
    found = runs(is_strong) + runs(~is_strong)
    is_clear = np.ptp(strengths) > _OTHER_COLOR and len(found) <= 3
    is_long = min(end - start for start, end in found) > _SHORTEST_STRETCH * unit
    return found if is_clear and is_long else [(0, len(strengths))]
