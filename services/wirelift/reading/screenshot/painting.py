"""Paint the surfaces that were found, to see where the screenshot still differs from them."""

from collections.abc import Iterable

import cv2
import numpy as np

from wirelift.core.tree import Box, Style
from wirelift.reading.pixels import Colors, Mask, distance, window, within
from wirelift.reading.screenshot.fills import fill_at, painted_fill
from wirelift.reading.screenshot.footprints import outwards, rounded_rectangle
from wirelift.reading.screenshot.shadows import paint_shadow

# In levels of one channel.
VISIBLE, _PLAIN, _GLARING, _SHARP_STEP, _SAME_FILL = 9, 20, 48, 5, 2
_SOFT_PICTURE = 24  # points: a soft difference that is narrower is a shadow or a glow
_SURROUNDED = 0.7  # of a side
_USUAL_SHADOW = 10  # points
_SOFT_EDGE = 1.5  # points, on each side of a surface's edge


class Painting:
    def __init__(self, colors: Colors, steps: Colors, backdrop: Style, unit: float) -> None:
        self.colors, self.unit = colors, unit
        whole = Box(0, 0, colors.shape[1], len(colors))
        self.painted = painted_fill(backdrop, whole, colors.shape)
        self._is_open = np.ones(colors.shape[:2], bool)
        self.is_shaded = np.zeros(colors.shape[:2], bool)  # where a shadow may have been missed
        is_smooth = cv2.inRange(steps, (0, 0, 0), (_SHARP_STEP,) * 3)
        self.is_sharp = cv2.erode(is_smooth, np.ones((3, 3), np.uint8)) == 0

    def would_change(self, box: Box, style: Style) -> bool:
        """Whether its fill differs from what is painted there already."""
        shares = np.array([(x, y) for x in (0.2, 0.5, 0.8) for y in (0.2, 0.5, 0.8)])
        points = shares * (box.width, box.height) + (box.x, box.y)
        xs, ys = points.astype(int).T
        apart = distance(self.painted[ys, xs], fill_at(points, style, box))
        return bool(np.median(apart) > _SAME_FILL * (1 + bool(style.gradient)))

    def is_surrounded(self, box: Box) -> bool:
        """Whether something that isn't painted, such as a photo, lies on three sides of it."""
        reach = round(2 * _SOFT_EDGE * self.unit) + 1
        strips = zip(*(outwards(x, box, reach) for x in (self.colors, self.painted)), strict=True)
        shares = [(distance(a[-1], b[-1]) > _PLAIN).mean() for a, b in strips if a.size]
        return len([share for share in shares if share > _SURROUNDED]) >= 3

    def add(self, box: Box, style: Style) -> None:
        """An outline isn't painted, but passed over with the rest of the surface's edge."""
        if style.shadow:
            paint_shadow(self.painted, box, style.radius, style.shadow)
        if style.fill:
            reach = _USUAL_SHADOW * self.unit
            self.is_shaded[window(box, reach)] = True
            self.is_shaded[window(box, -max(style.radius / 3, 4 * self.unit))] = False
            place = window(box)
            crop = self.painted[place]
            inside = rounded_rectangle(within(box, place), style.radius, (0, 0), crop.shape)
            fill = painted_fill(style, within(box, place), crop.shape)
            cv2.copyTo(fill, inside.view(np.uint8), crop)
        soft = _SOFT_EDGE * self.unit
        self._set_open(box, (soft,) * 4, style.radius / 2, False)
        height, width = self._is_open.shape
        is_cut = (box.x < 1, box.y < 1, box.right > width - 1, box.bottom > height - 1)
        insets = [0 if cut else -soft - style.stroke_width for cut in is_cut]
        self._set_open(box, insets, 1.15 * style.radius, True)

    def _set_open(self, box: Box, margins: Iterable[float], radius: float, is_open: bool) -> None:
        area = Box.from_xyxy(*(box.xyxy + np.array(list(margins)) * (-1, -1, 1, 1)))
        if min(area.width, area.height) >= 1:
            rows, columns = window(area)
            crop = self._is_open[rows, columns]
            inside = rounded_rectangle(area, radius, (rows.start, columns.start), crop.shape)
            crop[:] = crop | inside if is_open else crop & ~inside

    def differences(self, words: Iterable[Box]) -> np.ndarray:
        """How far each pixel is from its paint, leaving out `words` and the surfaces' edges."""
        apart = distance(self.colors, self.painted) * self._is_open
        for box in words:
            apart[window(box, 1.5 * self.unit)] = 0
        return apart

    def marks(self, differences: np.ndarray) -> Mask:
        """The differences that are things of their own: sharp, strong or wide ones."""
        side = round(_SOFT_PICTURE * self.unit) | 1
        plain = (differences > _PLAIN).view(np.uint8)
        wide = cv2.morphologyEx(plain, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
        return (differences > VISIBLE) & self.is_sharp | (differences > _GLARING) | (wide > 0)
