"""The scale at which the detector sees an image. Training and parsing both use these."""

import math
from typing import NamedTuple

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
_LEAST_SIDE = 2  # pixels, of a box in a view
PHONE_POINTS = (350, 440)  # the narrowest and the widest


def view_scale(size_wh: tuple[float, float] | np.ndarray, area: float) -> float:
    """A photo says nothing of the size that was meant, so a sketch is seen at a fixed area."""
    return math.sqrt(area / (size_wh[0] * size_wh[1]))


def working_scale(size_wh: tuple[int, int], kind: str, seen_width: float) -> float:
    return view_scale(size_wh, SKETCH_AREA) if kind == SKETCH else seen_width / size_wh[0]


def resample(image: Image.Image, size_wh: tuple[int, int], region: Region | None = None) -> Pixels:
    # Bicubic keeps a 1× image about as sharp as a 3× one that was shrunk to the same size.
    return np.asarray(image.resize(size_wh, Image.Resampling.BICUBIC, region, reducing_gap=1.4))


class View(NamedTuple):
    """A region of an image, as a network sees it."""

    pixels: Pixels
    corner: np.ndarray  # in the image
    pixel_wh: np.ndarray  # in the image's pixels

    @classmethod
    def of(cls, image: Image.Image, region: Region, scale: float) -> "View":
        extent = np.subtract(region[2:], region[:2])
        size = np.maximum((extent * scale).round(), 1).astype(int)
        return cls(resample(image, (size[0], size[1]), region), np.array(region[:2]), extent / size)

    def shown(self, xyxy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The boxes that it shows, cut to it and in the image's pixels; and which those are."""
        cut = xyxy.clip(0, self.pixels.shape[1::-1] * 2)
        is_shown = (cut[:, 2:] - cut[:, :2]).min(axis=1) >= _LEAST_SIDE
        return cut[is_shown] * np.tile(self.pixel_wh, 2) + np.tile(self.corner, 2), is_shown


def working_width(points: float) -> int:
    """The width at which the detector sees a screen that is so many points across."""
    is_phone = PHONE_POINTS[0] <= points <= PHONE_POINTS[1]
    return PHONE_WIDTH if is_phone else max(round(points), 1)
