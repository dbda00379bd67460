"""Cut a grey photo into what the handwriting networks see. Training does it with the same code."""

import math
from typing import NamedTuple

import cv2
import numpy as np

STRIP_HEIGHT, WRITING_HEIGHT = 48, 36  # pixels: of a line's crop, and of the line in it
STEP = 4  # pixels of a strip for each of the recogniser's outputs
BLOCK_SIDE = 128  # pixels: a whole text is stretched to this square, to find its lines
_END_MARGIN = 0.3  # line heights, at each end of a strip
_BLOCK_MARGIN = 0.12  # of the text's size, on each side
_NARROWEST, _WIDEST = 32, 1600  # pixels
_LEAST_CONTRAST = 10  # grey levels, so that bare paper's grain isn't raised to ink


class Area(NamedTuple):
    """A rectangle about its centre, in the photo's pixels, turned clockwise by `angle` radians."""

    x: float
    y: float
    width: float
    height: float
    angle: float = 0.0

    @classmethod
    def from_xyxy(cls, left: float, top: float, right: float, bottom: float) -> "Area":
        size = max(right - left, 1), max(bottom - top, 1)
        return cls((left + right) / 2, (top + bottom) / 2, *size)

    def to_photo(self, width: int, height: int, slant: float = 0) -> np.ndarray:
        """The affine map from this area, drawn at `width` × `height`, to the photo."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        across, down = self.width / width, self.height / height
        a, b = cos * across, (slant * cos - sin) * down
        c, d = sin * across, (slant * sin + cos) * down
        x, y = self.x - (a * width + b * height) / 2, self.y - (c * width + d * height) / 2
        return np.array([[a, b, x], [c, d, y]])


def around_line(line: Area) -> Area:
    return line._replace(
        width=line.width + 2 * _END_MARGIN * line.height,
        height=line.height * STRIP_HEIGHT / WRITING_HEIGHT,
    )


def around_block(text: Area) -> Area:
    grown = 1 + 2 * _BLOCK_MARGIN
    return text._replace(width=text.width * grown, height=text.height * grown)


def strip_width(line: Area, stretch: float = 1) -> int:
    area = around_line(line)
    width = min(max(STRIP_HEIGHT * area.width / area.height * stretch, _NARROWEST), _WIDEST)
    return round(width / STEP) * STEP


def line_strip(grey: np.ndarray, line: Area, stretch: float = 1, slant: float = 0) -> np.ndarray:
    return as_ink(cut(grey, around_line(line), strip_width(line, stretch), STRIP_HEIGHT, slant))


def text_block(grey: np.ndarray, text: Area) -> np.ndarray:
    return as_ink(cut(grey, around_block(text), BLOCK_SIDE, BLOCK_SIDE))


def cut(grey: np.ndarray, area: Area, width: int, height: int, slant: float = 0) -> np.ndarray:
    # A warp skips pixels where it shrinks, and with them thin strokes: warp large, then average.
    across, down = math.ceil(area.width / width / 1.3), math.ceil(area.height / height / 1.3)
    size = width * across, height * down
    matrix = area.to_photo(*size, slant)
    matrix[:, 2] += matrix[:, :2].sum(axis=1) / 2 - 0.5  # OpenCV counts from pixels' centres
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    large = cv2.warpAffine(grey, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA)


def as_ink(crop: np.ndarray) -> np.ndarray:
    """About 0 for the paper and 1 for a firm stroke, whichever of the two is darker."""
    levels = np.sort(crop[::2, ::2], axis=None)
    darkest, paper, lightest = (float(levels[int(len(levels) * q)]) for q in (0.015, 0.5, 0.985))
    if lightest - paper > 1.3 * (paper - darkest):
        contrast = -max(lightest - paper, _LEAST_CONTRAST)
    else:
        contrast = max(paper - darkest, _LEAST_CONTRAST)
    return ((paper - crop.astype(np.float32)) / contrast).clip(-0.5, 1.5)
