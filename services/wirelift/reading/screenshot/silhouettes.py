"""Tell whether a patch of pixels is a rectangle, a pill or a disc, even if partly covered."""

import math
from typing import NamedTuple

import numpy as np

from wirelift.core.tree import Box
from wirelift.reading.pixels import Mask

_USUAL_DEPTH = 0.3  # of the commonest depth's count: a side may be there, and not a bump on it
_SLACK = 1.6  # pixels
_INSET_TO_RADIUS = 1 / (2 - math.sqrt(2))


class Silhouette(NamedTuple):
    """Sides are in the order left, top, right, bottom, and corners clockwise from the top left."""

    box: Box
    radii: tuple[float | None, ...]  # None for a corner that the image's edge cuts off
    fits: tuple[float, ...]  # the share of each side that is where a rounded rectangle's would be

    @property
    def radius(self) -> float:
        """A corner that is covered looks rounder than it is, and a ragged one sharper."""
        radii = sorted(radius for radius in self.radii if radius is not None) or [0]
        half = min(self.box.width, self.box.height) / 2
        radius = radii[len(radii) > 2]
        return half if radius > 0.8 * half else radius


def silhouette(own: Mask, place: Box, image_hw: tuple[int, ...]) -> Silhouette | None:
    """`own` is a connected patch, cropped to `place`, which is its box in the image."""
    is_cut = (place.x < 1, place.y < 1, place.right >= image_hw[1], place.bottom >= image_hw[0])
    turned = np.ascontiguousarray(own.T)
    depths = [rows.argmax(axis=1) for rows in (own, turned, own[:, ::-1], turned[:, ::-1])]
    insets = [0 if cut else _side_depth(depth) for depth, cut in zip(depths, is_cut, strict=True)]
    box = Box.from_xyxy(*np.add(place.xyxy, np.multiply(insets, (1, 1, -1, -1))))
    if min(box.width, box.height) < 2:
        return None
    spans = (slice(insets[1], len(own) - insets[3]), slice(insets[0], len(turned) - insets[2]))
    left, top, _, bottom = sides = [depths[k][spans[k % 2]] - insets[k] for k in range(4)]
    corners = ((top, 0, 1), (top[::-1], 1, 2), (bottom[::-1], 2, 3), (bottom, 3, 0))
    radii = tuple(None if is_cut[a] or is_cut[b] else _radius(depth) for depth, a, b in corners)
    usual, half = Silhouette(box, radii, ()).radius, min(len(left), len(top)) / 2
    own_radii = [min(r, half) if r is not None and r < 1.3 * half else usual for r in radii]
    ends = ((0, 3), (0, 1), (1, 2), (3, 2))
    fits = (
        1.0 if cut else _fit(depth, own_radii[a], own_radii[b])
        for depth, cut, (a, b) in zip(sides, is_cut, ends, strict=True)
    )
    return Silhouette(box, radii, tuple(fits))


def _side_depth(depths: np.ndarray) -> int:
    counts = np.bincount(depths)
    return int((counts >= _USUAL_DEPTH * counts.max()).argmax())


def _radius(depths: np.ndarray) -> float:
    return float((np.arange(len(depths)) + depths.clip(min=0)).min() * _INSET_TO_RADIUS)


def _fit(depths: np.ndarray, first: float, last: float) -> float:
    """The steep half of each corner is left to the next side."""
    along = np.arange(len(depths)) + 0.5
    expected, is_judged = np.zeros(len(depths)), np.ones(len(depths), bool)
    for radius, distance in ((first, along), (last, along[::-1])):
        expected += radius - np.sqrt(radius**2 - (radius - distance).clip(min=0) ** 2)
        is_judged &= distance > 0.3 * radius
    slack = _SLACK + 0.15 * expected
    return float((np.abs(depths - expected) <= slack)[is_judged].mean())
