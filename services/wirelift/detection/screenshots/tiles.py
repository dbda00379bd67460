"""Detect in a screenshot, in overlapping tiles if it scrolls or is very wide."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from wirelift.core.geometry import bounds
from wirelift.core.vocabulary import SCREEN, SCREENSHOT
from wirelift.detection.detections import Detections
from wirelift.detection.detector import Detector
from wirelift.detection.suppression import drop_duplicates, families

_MOST_ENLARGEMENT = 3
# In working pixels.
_WIDEST_SEEN = 5120
# The longest that is seen whole, and a tile's length. The detector weighs only so many regions.
_ACROSS, _DOWN = (2000, 1600), (1100, 800)
_OVERLAP = 240
_EDGE = 6  # a box this near to where a tile ends was cut there


def detect_screenshot(detector: Detector, image: Image.Image, working_width: int) -> Detections:
    scale = min(min(working_width, _WIDEST_SEEN) / image.width, _MOST_ENLARGEMENT)
    columns, rows = (
        [
            (start / scale, min(end / scale, side))
            for start, end in tile_spans(side * scale, *limits)
        ]
        for side, limits in ((image.width, _ACROSS), (image.height, _DOWN))
    )

    def column(left: float, right: float) -> Detections:
        tiles = [detector.look(image, (left, a, right, b), scale, SCREENSHOT) for a, b in rows]
        return _transposed(join_tiles(tiles, rows, _EDGE / scale))

    found = _transposed(join_tiles([column(*span) for span in columns], columns, _EDGE / scale))
    return drop_duplicates(found[found.types != SCREEN])


def _transposed(found: Detections) -> Detections:
    return replace(found, xyxy=found.xyxy[:, [1, 0, 3, 2]])


def tile_spans(length: float, longest_whole: float, tile: float) -> list[tuple[float, float]]:
    if length <= longest_whole:
        return [(0, length)]
    count = math.ceil((length - _OVERLAP) / (tile - _OVERLAP))
    step = (length - _OVERLAP) / count
    return [(k * step, (k + 1) * step + _OVERLAP) for k in range(count)]


def join_tiles(
    tiles: list[Detections], spans: list[tuple[float, float]], edge: float
) -> Detections:
    """Keep each thing from the tile that sees it best, and mend what no tile sees whole."""
    whole, pieces = [], []
    for index, (found, (top, bottom)) in enumerate(zip(tiles, spans, strict=True)):
        y0, y1 = found.xyxy[:, 1], found.xyxy[:, 3]
        keep, cut = np.ones(len(found), bool), np.zeros(len(found), bool)
        # Near the middle of an overlap both tiles keep a box, so that neither can lose it.
        if index > 0:
            previous_bottom = spans[index - 1][1]
            keep &= (y0 + y1 > top + previous_bottom - 4 * edge) | (y1 > previous_bottom - edge)
            cut |= y0 < top + edge
        if index + 1 < len(spans):
            next_top = spans[index + 1][0]
            keep &= (y0 + y1 < next_top + bottom + 4 * edge) | (y0 < next_top + edge)
            cut |= y1 > bottom - edge
        whole.append(found[keep & ~cut])
        pieces.append(found[keep & cut])
    return Detections.join([*whole, _mend(Detections.join(pieces), edge)])


def _mend(pieces: Detections, edge: float) -> Detections:
    """Join pieces of one family that stand in one column and overlap."""
    pieces = pieces[np.argsort(pieces.xyxy[:, 1], kind="stable")]
    xyxy, scores, family = pieces.xyxy.copy(), pieces.scores.copy(), families(pieces.types)
    kept: list[int] = []
    for row, (x0, y0, x1, y1) in enumerate(pieces.xyxy):
        for above in kept:
            left, _, right, bottom = xyxy[above]
            in_line = min(x1, right) - max(x0, left) > 0.8 * (max(x1, right) - min(x0, left))
            if family[above] == family[row] and in_line and y0 < bottom < y1 + edge:
                xyxy[above] = bounds(xyxy[[above, row]])
                scores[above] = max(scores[above], scores[row])
                break
        else:
            kept.append(row)
    return replace(pieces, xyxy=xyxy, scores=scores)[np.array(kept, int)]
