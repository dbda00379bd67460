"""Part a line's ink from its background."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from wirelift.core.geometry import shared_sides, sizes_of
from wirelift.core.tree import Box
from wirelift.reading.pixels import Colors, distance, rim, usual_color, window, within
from wirelift.reading.text.lines import INKED, as_ink, find_lines, own_ink, words_in

_LEAST_CONTRAST = 20
_FLAT, _SMOOTH, _CALM = 6, 10, 22  # how far most of a line's rim may be from its background
_MOSTLY = 0.85
_LETTER_GAP = 0.22  # of a line's height; a wider gap is between words
_PALE, _PALEST = 0.7, 0.15  # of the contrast of the line's strongest word
_OVERHANG = 0.8  # in heights: two lines are rival readings unless each passes the other by this
_WIDE_LINE = 1.3  # in its heights: a narrower one is a single sign, however it is built


class Cut(NamedTuple):
    """A line, with one pixel around its marks."""

    x: int
    y: int
    ink: np.ndarray  # from 0 to 1
    strength: np.ndarray  # its difference from the background, in grey levels
    is_on_smooth: bool

    @property
    def box(self) -> Box:
        """Around the marks."""
        return Box(self.x + 1, self.y + 1, self.ink.shape[1] - 2, len(self.ink) - 2)

    def marks(self, least_gap: float = 0) -> list[tuple[int, int]]:
        """The first and end columns of each stretch of ink that has no gap as wide as that."""
        return words_in(self.ink.max(axis=0) > INKED, least_gap)

    def part(self, box: Box) -> "Cut":
        """`box` is around some of the marks, in the cut's own pixels."""
        rows, columns = place = window(box, 1)
        x, y = self.x + columns.start, self.y + rows.start
        return Cut(x, y, self.ink[place], self.strength[place], self.is_on_smooth)

    def between(self, start: int, end: int) -> "Cut | None":
        """The marks in those columns, if there are any."""
        left, top, width, height = cv2.boundingRect((self.ink[:, start:end] > INKED).view(np.uint8))
        return self.part(Box(start + left, top, width, height)) if width else None


def cut_calm(colors: Colors, box: Box) -> list[Cut]:
    """The lines in a box that is tight around their marks; none if its background is busy."""
    rows, columns = window(box, 1)
    # Compression smears colour far more than lightness.
    grey: np.ndarray = cv2.cvtColor(colors[rows, columns], cv2.COLOR_RGB2GRAY)
    around = np.sort(rim(grey), kind="stable")
    if np.ptp(around[int((1 - _MOSTLY) * len(around)) : int(_MOSTLY * len(around)) + 1]) > _FLAT:
        background = _blend_between(grey[:1], grey[-1:], len(grey))
    else:
        background = np.full_like(grey, around[len(around) // 2])
    strength: np.ndarray = cv2.absdiff(grey, background)
    noise = np.sort(rim(strength))[int(_MOSTLY * len(around))]
    if noise > _CALM or strength.max() < _LEAST_CONTRAST:
        return []
    whole = Cut(columns.start, rows.start, _evenly_inked(strength), strength, noise <= _SMOOTH)
    return list(_lines_of(whole))


def cut_busy(colors: Colors, box: Box, is_icon: np.ndarray, unit: float) -> list[Cut]:
    """The lines in a detected box, which may be loose or short, and on a photo."""
    beside = 30 * unit + 0.25 * box.width
    place = window(Box(box.x - beside, box.y, box.width + 2 * beside, box.height), 6 * unit)
    crop, inner = colors[place], window(within(box, place))
    if not crop[inner].size:
        return []
    strength = _against_background(crop, inner) * ~is_icon[place]
    if strength[inner].max() < _LEAST_CONTRAST:
        return []
    ink = as_ink(strength, strength[inner])
    ink[:, :] *= (ink > INKED).mean(axis=1, keepdims=True) < 0.9  # a rule, or another panel
    whole = Cut(place[1].start, place[0].start, own_ink(ink, inner), strength, is_on_smooth=False)
    return [whole.part(line) for line in find_lines(whole.ink)]


def clear_of(cut: Cut, others_xyxy: np.ndarray) -> Cut | None:
    """Without the end of a line beside it, which would otherwise be read twice."""
    box, start, end = cut.box, 0, cut.ink.shape[1]
    across, down = shared_sides(others_xyxy, np.array(box.xyxy)).T
    is_touched = (across > 0) & (down > box.height / 2)
    shorter = np.minimum(sizes_of(others_xyxy)[:, 0], box.width)
    is_touched &= across < shorter - _OVERHANG * box.height
    for left, _, right, _ in others_xyxy[is_touched]:
        if left > box.x:
            end = min(end, round(left) - cut.x - 1)
        else:
            start = max(start, round(right) - cut.x + 1)
    return cut.between(start, end) if is_touched.any() and start < end else cut


def _lines_of(cut: Cut) -> Iterator[Cut]:
    """Closely set lines can touch, and so have been taken for one."""
    if not (whole := cut.between(0, cut.ink.shape[1])):
        return
    height, width = whole.ink.shape
    lines = find_lines(whole.ink) if width > _WIDE_LINE * height and _has_valley(whole.ink) else []
    are_stacked = len(lines) > 1 and all(line.width > 2 * line.height for line in lines)
    if are_stacked and min(line.height for line in lines) > 0.6 * max(x.height for x in lines):
        yield from map(whole.part, lines)
    else:
        yield whole


def _has_valley(ink: np.ndarray) -> bool:
    rows = ink.sum(axis=1)
    return bool(rows[len(rows) // 4 : -len(rows) // 4].min(initial=np.inf) < 0.04 * rows.max())


def _blend_between(above: np.ndarray, below: np.ndarray, height: int) -> np.ndarray:
    """A gradient or a blurred photo, from the rows above and below a line."""
    ends = [
        cv2.medianBlur(np.ascontiguousarray(row), 2 * min(height, 30) + 1) for row in (above, below)
    ]
    share = np.linspace(0, 1, height, dtype=np.float32)[:, None]
    return (ends[0] * (1 - share) + ends[1] * share + 0.5).astype(np.uint8)


def _evenly_inked(strength: np.ndarray) -> np.ndarray:
    """A pale word beside a dark one is made as dark."""
    peaks, ink = strength.max(axis=0), as_ink(strength, strength)
    strongest = int(peaks.max())
    is_inked = peaks > max(_PALEST * strongest, _LEAST_CONTRAST)
    for start, end in words_in(is_inked, _LETTER_GAP * len(strength)):
        if peaks[start:end].max() < _PALE * strongest:
            own = np.s_[:, max(start - 1, 0) : end + 1]
            ink[own] = as_ink(strength[own], strength[own])
    return ink


def _against_background(crop: Colors, inner: tuple[slice, slice]) -> np.ndarray:
    background, share = usual_color(crop[inner], 12)
    if share > 0.35:
        # Heavy capitals can cover more of their box than the background does.
        rows, columns = (slice(max(side.start - 2, 0), side.stop + 2) for side in inner)
        around, share_around = usual_color(rim(crop[rows, columns]), 12)
        return distance(crop, around if share_around > 0.6 else background)
    # On a photo or a gradient, letters are what is thinner than their surroundings.
    grey = cv2.cvtColor(crop, cv2.COLOR_RGB2GRAY)
    kernel = np.ones([min(max(crop[inner].shape[0] // 3, 5), 25) | 1] * 2, np.uint8)
    is_light = grey[inner].mean() > np.median(grey[inner])
    return cv2.morphologyEx(grey, cv2.MORPH_TOPHAT if is_light else cv2.MORPH_BLACKHAT, kernel)
