"""The scale at which the detector sees an image. Training and parsing both use these."""

import math

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from wirelift.core.vocabulary import SKETCH

Pixels = NDArray[np.uint8]  # height, width, RGB
Region = tuple[float, float, float, float]  # x0, y0, x1, y1

# A phone screen is seen at this width, whatever its density: about one pixel for each point.
PHONE_WIDTH = 400
SKETCH_AREA = 400 * 680
PAGE_AREA, SCREEN_AREA = 832 * 624, 400 * 640  # for the sketch detector
PHONE_POINTS = (350, 440)  # the narrowest and the widest


def view_scale(size_wh: tuple[float, float] | np.ndarray, area: float) -> float:
    """A photo says nothing of the size that was meant, so a sketch is seen at a fixed area."""
    return math.sqrt(area / (size_wh[0] * size_wh[1]))


def working_scale(size_wh: tuple[int, int], kind: str, seen_width: float) -> float:
    return view_scale(size_wh, SKETCH_AREA) if kind == SKETCH else seen_width / size_wh[0]


def resample(image: Image.Image, size_wh: tuple[int, int], region: Region | None = None) -> Pixels:
    # Bicubic keeps a 1× image about as sharp as a 3× one that was shrunk to the same size.
    return np.asarray(image.resize(size_wh, Image.Resampling.BICUBIC, region, reducing_gap=1.4))


def working_width(points: float) -> int:
    """The width at which the detector sees a screen that is so many points across."""
    is_phone = PHONE_POINTS[0] <= points <= PHONE_POINTS[1]
    return PHONE_WIDTH if is_phone else max(round(points), 1)
