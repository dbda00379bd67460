"""A first glance at an image: is it a sketch, and if not, how large are its parts drawn?

A file's size in pixels can't say the second: 1170 across may be a phone or a desktop window.
"""

import math
from typing import NamedTuple

import numpy as np
from PIL import Image

from wirelift.components.vocabulary import SCREENSHOT, SKETCH
from wirelift.detection.sizing import PHONE_WIDTH, Pixels, resample
from wirelift.models.runtime import Session
from wirelift.models.store import read_model

GLIMPSE_SIZE = (224, 320)  # width, height
_MOST_GLIMPSES = 4
_WIDEST_PHONE_CROP = 470
# Estimates snap to these, so that a slightly different file is still seen at the same size.
_WORKING_WIDTHS = (PHONE_WIDTH, 1024, 1440, 1920)


class Survey(NamedTuple):
    kind: str
    working_width: int  # at which to show it to the detector, if it is a screenshot


def glimpse(image: Image.Image, position: float) -> Pixels:
    """The image's whole width, from `position` (0 to 1) down it. A short image is repeated."""
    width, height = GLIMPSE_SIZE
    seen = min(image.width * height / width, image.height)
    top = (image.height - seen) * position
    region = (0, top, image.width, min(top + seen, image.height))
    strip = resample(image, (width, max(round(seen * width / image.width), 1)), region)
    return np.resize(strip, (height, width, 3))


class Surveyor:
    def __init__(self, threads: int | None = None) -> None:
        self._session = Session(read_model("surveyor").graphs["surveyor.onnx"], threads)

    def survey(self, image: Image.Image) -> Survey:
        needed = image.height / image.width * GLIMPSE_SIZE[0] / GLIMPSE_SIZE[1]
        positions = np.linspace(0, 1, min(math.ceil(needed - 0.05) or 1, _MOST_GLIMPSES))
        glimpses = np.stack([glimpse(image, position) for position in positions])
        sketch_logit, log_width = self._session.run(glimpses=glimpses)[0].mean(axis=0)
        # A wide image is seldom a phone, and a desktop page loses its text at a phone's width.
        is_wide = image.width > image.height and log_width > math.log(
            _WIDEST_PHONE_CROP / PHONE_WIDTH
        )
        widths = _WORKING_WIDTHS[1:] if is_wide else _WORKING_WIDTHS
        width = min(widths, key=lambda w: abs(math.log(w / PHONE_WIDTH) - log_width))
        return Survey(
            SKETCH if sketch_logit > 0 else SCREENSHOT, min(width, max(image.width, PHONE_WIDTH))
        )
