"""Size a line's ink for the print recogniser. Training shares this."""

from typing import NamedTuple

import cv2
import numpy as np

# The network reads at either height. The lower takes half the time, and is nearly always enough.
LOW, HIGH = 32, 48
STEP = 4  # pixels of a strip, for each of the backbone's outputs
_MARGIN = 4  # pixels before the ink, and at least as many after it
_INK_SHARE = 0.78  # of a strip's height
_WIDEST = 3200


class Strip(NamedTuple):
    ink: np.ndarray
    scale: float  # its columns, for each of the line's

    def step_at(self, column: float) -> float:
        return (column * self.scale + _MARGIN) / STEP

    def column_at(self, step: float) -> float:
        return (step * STEP - _MARGIN) / self.scale


def strip_of(ink: np.ndarray, height: int, squeeze: float) -> Strip:
    """`ink` is from 0 to 1, and is cropped one pixel outside the line's marks."""
    scale = min(_INK_SHARE * height / max(len(ink) - 2, 1), height / len(ink))
    rows = max(round(len(ink) * scale), 1)
    columns = min(max(round(ink.shape[1] * scale * squeeze), 1), _WIDEST)
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    sized = cv2.resize(ink.astype(np.float32), (columns, rows), interpolation=way)
    # A whole number of pairs of steps: few widths occur, so lines can be batched.
    strip = np.zeros((height, -(-(columns + 2 * _MARGIN) // (2 * STEP)) * 2 * STEP), np.float32)
    top = (height - rows) // 2
    strip[top : top + rows, _MARGIN : _MARGIN + columns] = sized.clip(0, 1)
    return Strip(strip, columns / ink.shape[1])
