"""Find the surfaces that are too small or too noisy to be smooth regions: badges, bars and dots."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.tree import Box
from wirelift.reading.pixels import Mask, distance, label_marks, largest_patch, window
from wirelift.reading.screenshot.fills import NEAR, fill_at, fitted_fill, samples_of
from wirelift.reading.screenshot.painting import VISIBLE, Painting
from wirelift.reading.screenshot.silhouettes import silhouette
from wirelift.reading.screenshot.surfaces import Surface

_LEAST_SIDE, _SMALL_SIDE = 3.5, 22  # points
_MOST_SOLIDS = 1_000
_LEAST_OF_ITS_BOX, _MOST_IN_WORDS = 0.4, 0.7  # shares, for a patch to be tried at all
_LEAST_FIT, _LEAST_SHARP, _LEAST_CONVEX = 0.85, 0.7, 0.93
_LEAST_FILLED = 0.62  # of its pixels have its fill, and the rest may be a glyph or a figure
_OUTLINED = 1.5  # times its fill's contrast
_SMALL_NOISE = 0.15  # of its contrast: compression mixes a small thing's colour with others


def find_solids(painting: Painting, words: Sequence[Box]) -> Iterator[Surface]:
    """Each patch that differs from the painting, and has a regular shape and one fill.

    Paint each before taking the next: one may lie on another, as on a progress bar.
    """
    tried: set[bytes] = set()
    first = list(_solids(painting, words, tried))
    yield from first
    if first:
        yield from list(_solids(painting, words, tried))


def _solids(painting: Painting, words: Sequence[Box], tried: set[bytes]) -> Iterator[Surface]:
    differences = painting.differences([])
    labels, stats = label_marks(differences > VISIBLE)
    wide, high, area = stats[:, 2:].T
    is_word = np.zeros(differences.shape, bool)
    for box in words:
        is_word[window(box)] = True
    in_words = np.bincount(labels[is_word], minlength=len(stats))
    is_likely = np.minimum(wide, high) >= _LEAST_SIDE * painting.unit
    is_likely &= (area > _LEAST_OF_ITS_BOX * wide * high) & (in_words < _MOST_IN_WORDS * area)
    for label in sorted(np.flatnonzero(is_likely[1:]) + 1, key=lambda k: -area[k])[:_MOST_SOLIDS]:
        if (key := stats[label].tobytes()) in tried:
            continue
        tried.add(key)
        # With a margin, since it may lie on the edge of a surface, where differences are ignored.
        place = window(Box(*stats[label, :4].tolist()), 2 * painting.unit)
        own = (labels[place] == label) & ~is_word[place]
        apart = distance(painting.colors[place], painting.painted[place])
        # Of a bar in two colours, the commoner or the stronger may be a solid.
        usual, strong = np.quantile(apart[own], (0.5, 0.9)).tolist()
        for contrast in (usual, strong)[: 1 + (strong > 2 * usual)]:
            if solid := _solid(painting, place, apart, is_word[place], contrast):
                yield solid
                break


def _solid(
    painting: Painting,
    place: tuple[slice, slice],
    apart: np.ndarray,
    is_word: Mask,
    contrast: float,
) -> Surface | None:
    patch, inner = largest_patch((apart > contrast / 2) | is_word)
    box = replace(inner, x=inner.x + place[1].start, y=inner.y + place[0].start)
    shape = silhouette(patch, box, painting.colors.shape)
    if not shape or min(shape.fits) < _LEAST_FIT:
        return None
    side, is_free = min(shape.box.width, shape.box.height), ~is_word[window(inner)]
    is_deep = cv2.erode(patch.view(np.uint8), np.ones((3, 3)), borderValue=0) > 0
    core = is_deep & is_free
    if side < _LEAST_SIDE * painting.unit or not core.any():
        return None
    # A shadow has no sharp edge, a tick box has an outline, and a bold letter is notched.
    if np.median(apart[window(inner)][patch & ~is_deep]) > _OUTLINED * contrast:
        return None
    if painting.is_sharp[window(box)][patch & ~is_deep].mean() < _LEAST_SHARP:
        return None
    outlines, _ = cv2.findContours(patch.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if cv2.contourArea(outlines[0]) < _LEAST_CONVEX * cv2.contourArea(cv2.convexHull(outlines[0])):
        return None
    near = max(_SMALL_NOISE * contrast * (side < _SMALL_SIDE * painting.unit), NEAR)
    points, colors = samples = samples_of(painting.colors, core, box)
    if not (fill := fitted_fill(samples, shape.box, near)):
        return None
    share = (distance(colors, fill_at(points, fill, shape.box)) <= near).mean()
    room = np.count_nonzero(is_free[1:-1, 1:-1]) - (4 - np.pi) * max(shape.radius - 1, 0) ** 2
    is_filled = share * np.count_nonzero(core) > room * (
        _LEAST_FILLED if inner.width > 0.9 * inner.height else _LEAST_FIT
    )
    return Surface(shape.box, replace(fill, radius=shape.radius)) if is_filled else None
