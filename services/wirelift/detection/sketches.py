"""Detect in a photo of a sketch: find the drawn frames, then look closely at each."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from wirelift.components.geometry import areas, bounds, share_inside, shared_sides, sizes_of
from wirelift.components.vocabulary import SCREEN, SKETCH
from wirelift.detection.detections import Detections
from wirelift.detection.detector import Detector
from wirelift.detection.sizing import sketch_scale
from wirelift.detection.suppression import drop_duplicates, merge_overlapping

_SURE, _LIKELY = 0.5, 0.3
_MARGIN = 0.05
# Hands differ in how large they write, so each frame is seen at two sizes.
_ZOOMS = (1.0, 0.7)
_SHARE_IN_FRAME = 0.6
_AT_EDGE, _SLIVER = 0.02, 0.4


class Frame(NamedTuple):
    outline: Detections | None  # None when the drawing has no frame
    contents: Detections


def detect_sketch(detector: Detector, image: Image.Image) -> list[Frame]:
    scale = sketch_scale(*image.size)
    found = detector.look(image, (0, 0, *image.size), scale, SKETCH)
    outlines = drop_duplicates(found[(found.types == SCREEN) & (found.scores >= _SURE)])
    outlines = outlines[~_are_slivers(outlines, image.size)]
    parts = found[found.types != SCREEN]
    if not _hold_the_drawing(outlines, parts):
        return [Frame(None, drop_duplicates(parts))]

    outlines, frames = _with_their_bars(outlines, parts), []
    for index in range(len(outlines)):
        outline = outlines[[index]]
        corners = outline.xyxy.reshape(2, 2)
        margin = (corners[1] - corners[0]).min() * _MARGIN
        x0, y0, x1, y1 = np.clip(corners + np.array([[-margin], [margin]]), 0, image.size).ravel()
        close_scale = sketch_scale(x1 - x0, y1 - y0)
        views = [
            detector.look(image, (x0, y0, x1, y1), close_scale * zoom, SKETCH) for zoom in _ZOOMS
        ]
        views = [view[view.types != SCREEN] for view in views]
        views = [view[_owners(view, outlines) == index] for view in views]
        looks = np.repeat(np.arange(len(views)), [len(view) for view in views])
        contents = drop_duplicates(merge_overlapping(Detections.join(views), looks))
        # A box as large as a frame is found roughly; the bars along its edges are found well.
        extent = bounds(np.vstack([outline.xyxy, contents.xyxy[contents.scores >= _SURE]]))
        frames.append(Frame(replace(outline, xyxy=extent[None]), contents))
    return frames


def _are_slivers(outlines: Detections, size_wh: tuple[int, int]) -> np.ndarray:
    """A small frame that the photo's edge cuts off is a piece of the next page."""
    gaps = np.minimum(outlines.xyxy[:, :2], size_wh - outlines.xyxy[:, 2:]) / size_wh
    sizes = areas(outlines.xyxy)
    return (gaps.min(axis=1) < _AT_EDGE) & (sizes < _SLIVER * sizes.max(initial=0))


def _with_their_bars(outlines: Detections, parts: Detections) -> Detections:
    """A frame is sometimes found without the bar along its top or its bottom."""
    is_bar = np.isin(parts.types, ("toolbar", "bottom_navigation")) & (parts.scores >= _LIKELY)
    xyxy = outlines.xyxy.copy()
    for frame in xyxy:
        bars, (width, height) = parts.xyxy[is_bar], sizes_of(frame)
        across, down = shared_sides(bars, frame).T
        frame[:] = bounds(
            np.vstack([frame, bars[(across > 0.8 * width) & (down > -0.02 * height)]])
        )
    return replace(outlines, xyxy=xyxy)


def _owners(parts: Detections, outlines: Detections) -> np.ndarray:
    """Each part's frame, or -1 for notes in the margin and pieces of the next page."""
    inside = share_inside(parts.xyxy, outlines.xyxy)
    return np.where(inside.max(axis=1) >= _SHARE_IN_FRAME, inside.argmax(axis=1), -1)


def _hold_the_drawing(outlines: Detections, parts: Detections) -> bool:
    """False when most of the drawing lies outside, as when a card was taken for a frame."""
    if not len(outlines):
        return False
    sure = parts[parts.scores >= _SURE]
    outside = sure[_owners(sure, outlines) < 0]
    return (
        len(outside) <= len(sure) / 2 or areas(outside.xyxy).sum() < areas(outlines.xyxy).sum() / 4
    )
