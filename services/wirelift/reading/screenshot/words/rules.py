"""Find the rules that strike out or underline some of a line's words."""

from typing import NamedTuple

import cv2
import numpy as np

from wirelift.reading.pixels import label_marks
from wirelift.reading.text.lines import INKED

_SHORTEST = 1.6  # in heights of the line
_THICKEST = 0.2
_STRIKE_LEVELS, _HIGHEST_UNDERLINE = (0.3, 0.72), 0.7  # shares of the way down the line
_LEAST_CROSSED = 0.25  # of a strike's columns, which have ink both above and below it
_MOST_TOUCHED = 0.2  # of an underline's columns; serifs that run together are touched in more
_UNEVEN = 0.6  # of its usual strength; letters that only touch are paler where they meet


class Rule(NamedTuple):
    rows: slice
    columns: slice
    is_strike: bool


def find_rules(ink: np.ndarray) -> list[Rule]:
    height, length = len(ink), round(_SHORTEST * len(ink)) | 1
    inked = (ink > INKED * 0.75).view(np.uint8)
    kernel = np.ones((1, length), np.uint8)
    bars = cv2.morphologyEx(inked, cv2.MORPH_OPEN, kernel, borderValue=0)
    if not bars.any():
        return []
    rules = []
    for x, y, width, thickness, _ in label_marks(bars > 0)[1][1:].tolist():
        rows, columns = slice(y, y + thickness), slice(x, x + width)
        along = ink[rows, columns].max(axis=0)[1:-1]
        if thickness > _THICKEST * height + 1 or along.min() < _UNEVEN * np.median(along):
            continue
        level = (y + thickness / 2) / height
        above, below = inked[: max(y - 1, 0), columns], inked[rows.stop + 1 :, columns]
        if _STRIKE_LEVELS[0] < level < _STRIKE_LEVELS[1]:
            if (above.any(axis=0) & below.any(axis=0)).mean() > _LEAST_CROSSED:
                rules.append(Rule(rows, columns, is_strike=True))
        elif level > _HIGHEST_UNDERLINE and inked[y - 1, columns].mean() < _MOST_TOUCHED:
            rules.append(Rule(rows, _across_descenders(inked[rows], columns, height), False))
    return rules


def _across_descenders(rows: np.ndarray, columns: slice, height: int) -> slice:
    """Browsers break an underline where a letter hangs through it."""
    gap = np.ones((1, height // 3 | 1), np.uint8)
    joined = cv2.morphologyEx(rows.max(axis=0)[None], cv2.MORPH_CLOSE, gap, borderValue=0)[0]
    before, after = joined[: columns.start][::-1], joined[columns.stop :]
    left, right = (int(np.append(side, 0).argmin()) for side in (before, after))
    return slice(columns.start - left, columns.stop + right)
