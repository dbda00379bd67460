"""A doodled icon's details: a cutting for the icon encoder, and its own strokes as vectors."""

import math
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from wirelift.core.canvas import untilted_size
from wirelift.core.tree import Box, Component
from wirelift.images.encoding import png_bytes
from wirelift.reading.pixels import label_marks, window
from wirelift.reading.tracing import trace

MARGIN = 0.15  # of the longer side: a detected box often clips its doodle
_SURROUNDINGS = 0.4  # of the longer side: enough to see that a line only passes through
_LARGEST_SIDE = 128  # pixels
_INKED = 0.4


def with_doodle(icon: Component, page_ink: np.ndarray, tilt: float) -> Component:
    """`page_ink` is from 0 to 1, in the box's pixels, and `tilt` is the screen's, in radians."""
    ink, box = _upright(page_ink, icon.box, tilt)
    side = max(box.width, box.height)
    # The power takes the blur off the strokes, which would otherwise run together.
    strokes = _own_strokes(ink, box) ** 1.7
    cutting = Image.fromarray(np.uint8(255 - 255 * ink[window(box, MARGIN * side)]))
    cutting.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    return replace(icon, picture=png_bytes(cutting), ink=trace(strokes[window(box, 0.06 * side)]))


def _upright(page_ink: np.ndarray, box: Box, tilt: float) -> tuple[np.ndarray, Box]:
    """The ink in and around the box with the tilt taken out, and the box's place in it."""
    inner = untilted_size(np.array([box.width, box.height]), tilt)
    margin = math.ceil(_SURROUNDINGS * inner.max())
    size = np.ceil(inner + 2 * margin).astype(int)
    matrix = cv2.getRotationMatrix2D(box.centre, math.degrees(tilt), 1)
    matrix[:, 2] += margin + inner / 2 - box.centre
    return cv2.warpAffine(page_ink, matrix, size.tolist()), Box(margin, margin, *inner)


def _own_strokes(ink: np.ndarray, box: Box) -> np.ndarray:
    """Without ruled lines, outlines and neighbours. A doodle that touches one is kept."""
    inside = window(box)
    ink = np.clip(ink / max(float(np.quantile(ink[inside], 0.97)), 0.3), 0, 1)
    labels, stats = label_marks(ink > _INKED)
    core = window(box, -0.15 * min(box.width, box.height))
    in_box, in_core = (np.bincount(labels[w].ravel(), minlength=len(stats)) for w in (inside, core))
    is_own = (in_box >= 0.5 * stats[:, 4]) | (in_core > 0.25 * in_core[1:].sum())
    is_own[0] = False
    return ink * cv2.dilate(is_own[labels].view(np.uint8), np.ones((3, 3), np.uint8))
