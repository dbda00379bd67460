"""Where a screenshot differs from its painting. What is accounted for is taken out of it."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.geometry import areas, share_inside, xyxy_of
from wirelift.core.tree import Box, Component, Style
from wirelift.reading.pixels import largest_patch, window, within
from wirelift.reading.screenshot.painting import VISIBLE, Painting
from wirelift.reading.screenshot.silhouettes import silhouette

FAINT = VISIBLE / 2  # levels
# Shares.
_INSIDE, _FAINT_OF_A_SHADE, _NEAR_OF_A_SHADE = 0.75, 0.75, 0.85
_LEAST_CROP_FIT, _MOST_OF_A_PICTURE = 0.8, 0.9
_PANEL_RIM = 0.15  # of a panel's short side: the picture behind it may show at its corners
_LARGEST_RIMMED_SIDE = 80  # pixels; a larger panel's rim is no wider
_FAINT_MARGIN = 0.3  # of a picture's height: how far its own pale background may reach


def lifted_panels(parts: Sequence[Component]) -> np.ndarray:
    """The panels that are more than a flat patch of a photo: detected, or with words."""
    panels = [part for part in parts if part.style and part.style.fill and part.type != "divider"]
    words = xyxy_of([part for part in parts if part.text])
    has_words = (share_inside(words, xyxy_of(panels)) > _INSIDE).any(axis=0)
    return xyxy_of([p for p, worded in zip(panels, has_words, strict=True) if worded or p.score])


def are_in_pictures(xyxy: np.ndarray, pictures: np.ndarray, panels: np.ndarray) -> np.ndarray:
    """Which boxes lie in a picture itself, and not on a panel in front of it."""
    holders = np.where(share_inside(xyxy, panels) > _INSIDE, areas(panels), np.inf)
    smallest = holders.min(axis=1, initial=np.inf)
    is_in_front = smallest[:, None] < _MOST_OF_A_PICTURE * areas(pictures)
    is_within = (share_inside(xyxy, pictures) > _INSIDE) & (areas(xyxy)[:, None] < areas(pictures))
    return (is_within & ~is_in_front).any(axis=1)


class Residue:
    def __init__(self, painting: Painting, parts: Sequence[Component]) -> None:
        self.unit, self._is_shaded = painting.unit, painting.is_shaded
        self.differences = painting.differences(part.box for part in parts if part.text)
        self.marks = painting.marks(self.differences)
        self.panels = lifted_panels(parts)

    def take(self, box: Box) -> None:
        """All but what is on a panel in front of it."""
        place = window(box, self.unit + 0.5)
        is_spared = np.zeros_like(self.marks[place])
        is_in_front = areas(self.panels) < _MOST_OF_A_PICTURE * box.area
        is_in_front &= share_inside(self.panels, np.array([box.xyxy]))[:, 0] > 0
        for xyxy in self.panels[is_in_front]:
            panel = Box.from_xyxy(*xyxy)
            rim = _PANEL_RIM * min(panel.width, panel.height, _LARGEST_RIMMED_SIDE)
            is_spared[window(within(panel, place), -rim)] = True
        self.marks[place] &= is_spared

    def bounds(self, box: Box) -> Box | None:
        """Of the marks in it."""
        rows, columns = window(box)
        x, y, width, height = cv2.boundingRect(self.marks[rows, columns].view(np.uint8))
        found = Box(columns.start + x, rows.start + y, width, height)
        return found if min(width, height) > 1 else None

    def is_shade(self, box: Box, deepest: float) -> bool:
        """Its marks are faint and hug a surface, so they are what is left of a shadow."""
        own = self.marks[place := window(box)]
        faint, near = (
            (self.differences[place][own] < deepest).sum(),
            self._is_shaded[place][own].sum(),
        )
        return bool(min(faint / _FAINT_OF_A_SHADE, near / _NEAR_OF_A_SHADE) >= own.sum())

    def cropped(self, picture: Component) -> Component:
        """With the shape that it was cropped to. Its own background may be very faint."""
        box = picture.box
        for level, margin in ((VISIBLE, 0), (FAINT, _FAINT_MARGIN * box.height)):
            rows, columns = window(box, margin)
            if not (marked := self.differences[rows, columns] > level).any():
                continue
            patch, inner = largest_patch(marked)
            if margin and not (inner.x and inner.y and inner.right < marked.shape[1]):
                continue
            place = replace(inner, x=inner.x + columns.start, y=inner.y + rows.start)
            shape = silhouette(patch, place, self.marks.shape)
            is_all = shape and shape.box.area > _MOST_OF_A_PICTURE * box.area
            if shape and is_all and min(shape.fits) > _LEAST_CROP_FIT:
                return replace(picture, box=shape.box, style=Style(radius=shape.radius))
        return picture
