"""How tall a screenshot's usual text is, measured without reading it."""

from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

_EDGE_CONTRAST = 24  # grey levels between neighbouring pixels
_LETTER_GAP_POINTS = 5
_RULE_POINTS = 48  # an upright edge this long is no letter's
_LEAST_HEIGHT_PIXELS = 4
# Of a run of words, in its own heights.
_LEAST_WIDTH, _COUNTED_WIDTH = 2, 10
_LEAST_STROKES_PER_HEIGHT = 1.1
_MOST_PIXELS = 6_000_000  # of a scrolling page, from its top


class TextHeight(NamedTuple):
    pixels: float  # from the top of a run's tallest letter to the foot of its lowest
    runs: int  # how many runs of words were measured


def text_height(image: Image.Image, rough_density: float) -> TextHeight:
    """Letters are dense upright edges. `rough_density` may be wrong by a factor of two."""
    top = image.crop((0, 0, image.width, min(image.height, _MOST_PIXELS // image.width)))
    grey = np.asarray(top.convert("L"))
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8))
    edges = (steps > _EDGE_CONTRAST).view(np.uint8)
    rule = np.ones((round(_RULE_POINTS * rough_density) | 1, 1), np.uint8)
    edges[cv2.morphologyEx(edges, cv2.MORPH_OPEN, rule) > 0] = 0
    gap = np.ones((1, round(_LETTER_GAP_POINTS * rough_density) | 1), np.uint8)
    _, _, stats, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(edges, cv2.MORPH_CLOSE, gap))
    boxes = stats[1:, :4]
    boxes = boxes[
        (boxes[:, 3] >= _LEAST_HEIGHT_PIXELS) & (boxes[:, 2] >= _LEAST_WIDTH * boxes[:, 3])
    ]
    runs = np.array([box for box in boxes if _has_strokes(grey, *box)]).reshape(-1, 4)
    if not len(runs):
        return TextHeight(0, 0)
    widths, heights = runs[:, 2:].T
    weights = np.minimum(widths / heights, _COUNTED_WIDTH)
    # The mean of the middle half is finer than a median of whole pixels, and as robust.
    middle = np.quantile(
        heights, np.linspace(0.25, 0.7, 10), weights=weights, method="inverted_cdf"
    )
    return TextHeight(float(middle.mean()), len(runs))


def _has_strokes(grey: np.ndarray, x: int, y: int, width: int, height: int) -> bool:
    row = grey[y + height // 2, x : x + width]
    is_light = row > (int(row.min()) + int(row.max())) // 2
    strokes = np.count_nonzero(is_light[1:] != is_light[:-1]) / 2
    return bool(strokes >= _LEAST_STROKES_PER_HEIGHT * width / height)
