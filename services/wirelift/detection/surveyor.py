"""A first glance at an image: is it a sketch, and if not, roughly how large are its parts drawn?

A file's size in pixels can't say the second: 1170 across may be a phone or a desktop window.
"""

import math
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from wirelift.core.vocabulary import SCREENSHOT, SKETCH
from wirelift.detection.sizing import PHONE_WIDTH, Pixels, resample
from wirelift.models.runtime import Session
from wirelift.models.store import read_model

GLIMPSE_SIZE = (224, 320)  # width, height
_MOST_GLIMPSES = 4
_PATCH_SIDE, _PATCHES_ACROSS = 64, 3
CLOSE_UP_SIDE = _PATCH_SIDE * _PATCHES_ACROSS
_CLOSE_UP_AREA = 700_000  # pixels of the whole image, at which a pen's wobble still shows
# A camera's grain leaves few pixels equal to their neighbours, which settles close calls.
_GRAIN_WEIGHT = 3  # logits, from a glimpse that is all flat to one that is all grain


class Survey(NamedTuple):
    kind: str
    points: float  # roughly how many it is across, if it is a screenshot


def glimpse(image: Image.Image, position: float) -> Pixels:
    """The image's whole width, from `position` (0 to 1) down it. A short image is repeated."""
    width, height = GLIMPSE_SIZE
    seen = min(image.width * height / width, image.height)
    top = (image.height - seen) * position
    region = (0, top, image.width, min(top + seen, image.height))
    strip = resample(image, (width, max(round(seen * width / image.width), 1)), region)
    return np.resize(strip, (height, width, 3))


def close_up(image: Image.Image) -> Pixels:
    """The busiest patches, side by side. In a glimpse, small writing looks like small print."""
    scale = min(math.sqrt(_CLOSE_UP_AREA / (image.width * image.height)), 1)
    columns, rows = (max(round(side * scale / _PATCH_SIDE), 1) for side in image.size)
    # A rough copy will do to choose by. Only the chosen patches are worth resampling well.
    rough = image.resize((columns * _PATCH_SIDE, rows * _PATCH_SIDE), Image.Resampling.NEAREST)
    grey = cv2.blur(np.asarray(rough.convert("L")), (2, 2))
    edges = cv2.convertScaleAbs(cv2.Laplacian(grey, cv2.CV_16S))
    busyness = edges.reshape(rows, _PATCH_SIDE, columns, _PATCH_SIDE).sum(axis=(1, 3))
    busiest = np.resize(np.argsort(busyness, axis=None, kind="stable")[::-1], [_PATCHES_ACROSS] * 2)
    xs, ys = np.linspace(0, image.width, columns + 1), np.linspace(0, image.height, rows + 1)

    def patch(number: int) -> Pixels:
        row, column = divmod(number, columns)
        region = xs[column], ys[row], xs[column + 1], ys[row + 1]
        return resample(image, (_PATCH_SIDE, _PATCH_SIDE), region)

    return np.vstack([np.hstack(list(map(patch, numbers))) for numbers in busiest.tolist()])


class Surveyor:
    def __init__(self, threads: int | None = None) -> None:
        self._session = Session(read_model("surveyor").graphs["surveyor.onnx"], threads)

    def survey(self, image: Image.Image) -> Survey:
        needed = image.height / image.width * GLIMPSE_SIZE[0] / GLIMPSE_SIZE[1]
        positions = np.linspace(0, 1, min(math.ceil(needed - 0.05) or 1, _MOST_GLIMPSES))
        glimpses = np.stack([glimpse(image, position) for position in positions])
        (surveys,) = self._session.run(glimpses=glimpses, close_ups=close_up(image)[None])
        sketch_logit, log_width = surveys.mean(axis=0)
        grain = (glimpses[:, 1:, 1:] != glimpses[:, :-1, :-1]).any(axis=3).mean()
        kind = SKETCH if sketch_logit + _GRAIN_WEIGHT * (grain - 0.5) > 0 else SCREENSHOT
        return Survey(kind, PHONE_WIDTH * math.exp(log_width))
