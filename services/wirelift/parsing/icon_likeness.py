"""Check that a library's icon looks like the one in a screenshot, before it takes its place."""

from functools import lru_cache

import cv2
import numpy as np

from wirelift.core.artwork import SIDE, Artwork
from wirelift.core.tree import Box, Component
from wirelift.icon_search.ink import fit, render

_RENDERED = 96  # pixels
_BLUR = 2.0  # pixels, of the 42 that a drawing is fitted to
_LEAST_LIKENESS = 0.8  # the correlation of the two, once blurred


@lru_cache(maxsize=512)
def _drawn(artwork: Artwork) -> tuple[np.ndarray, Box] | None:
    """Its ink, fitted to a small square and blurred, and its box on its own square."""
    ink = 255 - render(artwork, _RENDERED).min(axis=2)
    if (fitted := fit(ink)) is None:
        return None
    margin = (len(ink) - _RENDERED) // 2
    x, y, width, height = cv2.boundingRect((ink > 127).view(np.uint8))
    return cv2.GaussianBlur(fitted, (0, 0), _BLUR).ravel(), Box(
        x - margin, y - margin, width, height
    ).scaled(SIDE / _RENDERED)


def square_for(artwork: Artwork, icon: Component) -> Box | None:
    """Where the artwork's square lies when it covers the traced icon. None if they are unlike."""
    ours, theirs = _drawn(artwork), _drawn(icon.ink)
    if not (ours and theirs and np.corrcoef(ours[0], theirs[0])[0, 1] > _LEAST_LIKENESS):
        return None
    inked, box = ours[1], icon.box
    scale = max(box.width, box.height) / max(inked.width, inked.height, 1)
    x, y = np.subtract(box.centre, np.multiply(inked.centre, scale)).tolist()
    return Box.from_xyxy(x, y, x + SIDE * scale, y + SIDE * scale)
