"""Trace ink to vector outlines, so that what wasn't recognised can stay as it was drawn."""

import cv2
import numpy as np

from wirelift.core.artwork import CURRENT_COLOR, SIDE, Artwork, Shape

_FAINTEST_INK = 0.15
_EDGE_SHARE = 0.4  # of a firm stroke's ink: where its edge is
# A small crop is enlarged, so that edges are found between its pixels.
_WANTED_SHORT_SIDE, _MOST_ENLARGEMENT, _LONGEST_SIDE = 160, 4, 1600
# These are in the pixels of the enlarged crop.
_BLUR, _TOLERANCE, _LEAST_AREA = 1.0, 1.0, 10
_MOST_VERTICES = 2_000
_STEPS = 100  # to each unit of the square: a path's numbers have two decimals


def trace(ink: np.ndarray) -> Artwork:
    """`ink` is from 0 to 1, and cropped to a component's box. The result is `Component.ink`."""
    inked = ink[ink > _FAINTEST_INK]
    if not len(inked):
        return ()
    height, width = ink.shape
    zoom = np.clip(_WANTED_SHORT_SIDE / min(width, height), 1, _MOST_ENLARGEMENT)
    zoom = min(zoom, _LONGEST_SIDE / max(width, height))
    size = np.maximum(np.round(np.array([width, height]) * zoom), 1).astype(int)
    way = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    fine = cv2.resize(ink.astype(np.float32), size.tolist(), interpolation=way)
    if zoom > 1:
        fine = cv2.GaussianBlur(fine, (0, 0), _BLUR)
    edge = _EDGE_SHARE * float(np.quantile(inked, 0.8)) * min(zoom, 1)
    polygons, tolerance = _outlines(fine > edge)
    steps_per_pixel = SIDE * _STEPS / size.max()
    path = "".join(
        _path((polygon + (size.max() - size) / 2) * steps_per_pixel, tolerance * steps_per_pixel)
        for polygon in polygons
    )
    return (Shape(path, fill=CURRENT_COLOR, even_odd=True),) if path else ()


def _outlines(mask: np.ndarray) -> tuple[list[np.ndarray], float]:
    """The polygons around the marks and their holes, and how far they may be from the truth."""
    # A contour runs through the middles of its pixels. Doubling them brings it near their edges.
    doubled = mask.view(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
    found, _ = cv2.findContours(doubled, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    contours = [c for c in found if cv2.contourArea(c) >= 4 * _LEAST_AREA]
    contours = sorted(contours, key=cv2.contourArea, reverse=True)[: _MOST_VERTICES // 4]
    tolerance = _TOLERANCE
    while True:
        polygons = [cv2.approxPolyDP(c, 2 * tolerance, True)[:, 0] for c in contours]
        if sum(map(len, polygons)) <= _MOST_VERTICES:
            break
        tolerance *= 1.5
    # A thin, straight stroke is simplified to a line, which would fill nothing.
    kept = (
        polygon if len(polygon) > 3 else cv2.boxPoints(cv2.minAreaRect(contour))
        for polygon, contour in zip(polygons, contours, strict=True)
    )
    return [(polygon + 0.5) / 2 for polygon in kept], tolerance


def _path(vertices: np.ndarray, tolerance: float) -> str:
    """Each vertex is rounded by the widest curve that passes within `tolerance` of it."""
    after = np.roll(vertices, -1, axis=0) - vertices
    lengths = np.maximum(np.hypot(*after.T), 1e-6)[:, None]
    onward = after / lengths
    inward = np.roll(onward, 1, axis=0)
    reach = 4 * tolerance / np.maximum(np.hypot(*(onward - inward).T), 1e-6)[:, None]
    starts = vertices - inward * np.minimum(reach, np.roll(lengths, 1, axis=0) / 2)
    ends = vertices + onward * np.minimum(reach, lengths / 2)
    starts, vertices, ends = (points.round().astype(int) for points in (starts, vertices, ends))
    lines = starts - np.roll(ends, 1, axis=0)
    curves = np.c_[vertices - starts, ends - starts]
    steps = "".join(
        ("l" + _numbers(line) if any(line) else "") + "q" + _numbers(curve)
        for line, curve in zip(lines.tolist(), curves.tolist(), strict=True)
    )
    return f"M{_numbers(ends[-1].tolist())}{steps}z"


def _numbers(steps: list[int]) -> str:
    return " ".join(f"{step / _STEPS:g}" for step in steps).replace(" -", "-")
