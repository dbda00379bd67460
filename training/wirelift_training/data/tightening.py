"""Shrink view or DOM bounds to what is visible, which is the product's convention."""

from dataclasses import replace

import cv2
import numpy as np

from wirelift.detection.sizing import Pixels
from wirelift_training.data.examples import Label

_SAME_COLOUR = 14
_OTHER_COLOUR = 22


def tighten(pixels: Pixels, label: Label) -> Label | None:
    """Return None when nothing is visible; keep the bounds when the surroundings aren't plain."""
    x0, y0, x1, y1 = (max(round(value), 0) for value in label.xyxy)
    inside = pixels[y0:y1, x0:x1]
    if min(inside.shape[:2]) < 4:
        return None
    around = pixels[max(y0 - 2, 0) : y1 + 2, max(x0 - 2, 0) : x1 + 2]
    rim = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]])
    backdrop = np.median(rim, axis=0)
    if np.mean(np.abs(rim - backdrop).max(axis=1) < _SAME_COLOUR) < 0.6:
        return label
    plain = cv2.inRange(inside, backdrop - _OTHER_COLOUR, backdrop + _OTHER_COLOUR)
    x, y, width, height = cv2.boundingRect(cv2.bitwise_not(plain))
    if min(width, height) < 3:
        return None
    return replace(label, xyxy=(x0 + x - 1, y0 + y - 1, x0 + x + width + 1, y0 + y + height + 1))
