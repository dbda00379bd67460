"""Give each surface to the component in its place, or else to a new container."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from wirelift.core.geometry import bounds, iou, share_inside, xyxy_of
from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import BUTTONS, CHOICES, FIELDS, LEAVES, PICTURES, TEXTS, TOGGLES
from wirelift.reading.screenshot.painting import Painting
from wirelift.reading.screenshot.surfaces import Surface

# These are shown by their own pixels, or by a control that an export draws.
DRAWN_WHOLE = TOGGLES | LEAVES | {"slider", "status_bar"}
_SAME_THING, _SAME_CONTROL = 0.62, 0.45  # shares of the union
_INSIDE, _PARTLY_INSIDE = 0.7, 0.3
# In points.
_LEAST_ROUNDING, _LARGEST_MARK = 3, 26
_LEAST_TILE = 24  # a smaller disc or square with a glyph in it is all one icon


class Panels:
    def __init__(self, parts: Iterable[Component], painting: Painting) -> None:
        self.parts, self._painting = list(parts), painting
        self._xyxy = xyxy_of(self.parts)
        self._is_word = np.array([bool(part.text) for part in self.parts], bool)
        self._is_whole = self._are(DRAWN_WHOLE)
        self._is_choice = self._are(CHOICES)
        self._is_control = self._are(BUTTONS | FIELDS)
        self._is_free = ~self._are(DRAWN_WHOLE | PICTURES)

    def _are(self, types: frozenset[str]) -> np.ndarray:
        return np.array([part.type in types for part in self.parts], bool)

    def add(self, surface: Surface) -> None:
        """The largest first."""
        box, style = surface.box, surface.style
        xyxy = np.array([box.xyxy])
        if self._joins_its_choice(box):
            return
        overlaps = iou(xyxy, self._xyxy)[0]
        holds_words = bool((share_inside(self._xyxy[self._is_word], xyxy) > 0.9).any())
        around = np.flatnonzero(self._is_whole & (share_inside(xyxy, self._xyxy)[0] > _INSIDE))
        if not all(self._gives_way(self.parts[k], box, overlaps[k], holds_words) for k in around):
            return
        enough = np.where(self._is_control, _SAME_CONTROL, _SAME_THING)
        margins = (overlaps - enough) * self._is_free * ~(self._is_control & surface.has_members)
        best = int(margins.argmax()) if margins.max(initial=0) > 0 else None
        if not self._painting.would_change(box, style):
            if surface.is_member:
                style = replace(style, fill="", gradient=None, radius=0)
            elif not (
                self._has_edges(style) or (holds_words and self._painting.is_surrounded(box))
            ):
                return
        self._painting.add(box, style)
        if best is None:
            self.parts.append(Component("", "container", box, style=style))
        else:
            self.parts[best] = replace(self.parts[best], box=box, style=style)
            self._is_free[best] = False

    def _joins_its_choice(self, box: Box) -> bool:
        """A checkbox's detected box often has only part of its mark, and then grows to hold it."""
        if max(box.width, box.height) > _LARGEST_MARK * self._painting.unit:
            return False
        shares = share_inside(np.array([box.xyxy]), self._xyxy)[0] * self._is_choice
        if shares.max(initial=0) < _PARTLY_INSIDE:
            return False
        k = int(shares.argmax())
        self._xyxy[k] = bounds(np.array([self._xyxy[k], box.xyxy]))
        self.parts[k] = replace(self.parts[k], box=Box.from_xyxy(*self._xyxy[k]))
        return True

    def _gives_way(self, part: Component, box: Box, overlap: float, holds_words: bool) -> bool:
        """To a surface in it: an icon that is a tile, or a badge that was taken for its text."""
        if part.type == "icon":
            return holds_words or min(box.width, box.height) >= _LEAST_TILE * self._painting.unit
        if part.type == "status_bar":
            return box.width > 0.9 * part.box.width
        if part.type == "slider":  # without a knob it is a progress bar
            return overlap > 0.2 and box.height > 0.55 * part.box.height
        return part.type in TEXTS and not part.text and overlap > 0.5

    def _has_edges(self, style: Style) -> bool:
        """A stretch of the page between two rules has none of its own."""
        is_outlined = style.stroke and len(style.sides) not in (1, 2)
        is_rounded = style.radius > _LEAST_ROUNDING * self._painting.unit
        return bool(is_outlined or style.shadow or is_rounded)
