"""Fit the detector's pictures, icons and toggles to the marks that they really have."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wirelift.core.geometry import bounds, iou, share_inside, shared_areas, xyxy_of
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import CHOICES, PICTURES, TEXTS
from wirelift.reading.pixels import blobs, window, within
from wirelift.reading.screenshot.footprints import outwards, widened
from wirelift.reading.screenshot.residue import FAINT, Residue

_LARGEST_TILE, _USUAL_CROP, _MARK_SIDES = 100, 6, (7, 36)  # points
# Shares of a box.
_PAINTED_ALREADY, _PALE_PICTURE, _INSIDE = 0.03, 0.5, 0.7
_SAME_PICTURE, _SAME_AVATAR = 0.62, 0.35
# Shares of a side.
_LARGEST_CROP, _GOES_ON, _TILE_PADDING = 0.2, 0.05, 0.12


def without_the_painted(shown: Sequence[Component], residue: Residue) -> list[Component]:
    """The detector takes gradients for pictures, and the painting has those already."""

    def is_painted(picture: Component) -> bool:
        own = residue.differences[place := window(picture.box)] > FAINT
        for other in (other for other in shown if other.box.area < picture.box.area / 4):
            own[window(within(other.box, place))] = False
        return bool(own.sum() < _PAINTED_ALREADY * own.size)

    large = (_LARGEST_TILE * residue.unit) ** 2
    return [p for p in shown if not (p.type in PICTURES and p.box.area > large and is_painted(p))]


def fitted(
    shown: Sequence[Component], styled: Sequence[Component], residue: Residue
) -> list[Component]:
    """Both kinds. One that has no marks is left out: it was painted, or it was imagined."""
    fitting = _Fitting(shown, styled, residue)
    # From the smallest, so that a picture doesn't grow over the icon beside it.
    found = [fitting.fitted(part) for part in sorted(shown, key=lambda part: part.box.area)]
    return [*fitting.styled, *filter(None, found)]


class _Fitting:
    def __init__(
        self, shown: Sequence[Component], styled: Sequence[Component], residue: Residue
    ) -> None:
        self.styled, self._residue, self._unit = list(styled), residue, residue.unit
        words = [part for part in styled if part.text]
        self._words, self._is_claimed = xyxy_of(words), np.zeros(residue.marks.shape, bool)
        for part in (*shown, *words):
            self._is_claimed[window(part.box)] |= part.type != "background_image"

    def fitted(self, part: Component) -> Component | None:
        box, residue = part.box, self._residue
        if part.type == "status_bar":
            residue.take(box)
            return part
        is_large = max(box.width, box.height) > _LARGEST_TILE * self._unit
        if not (marked := residue.bounds(self._grown(part))):
            is_pale = (residue.differences[window(box)] > FAINT).sum() > _PALE_PICTURE * box.area
            return part if is_large and is_pale and part.type in PICTURES else None
        if part.type in CHOICES:
            return self._choice(part, marked)
        if part.type not in PICTURES:
            part = replace(part, box=marked)
        elif (panel := self._panel_under(box, marked, is_large)) and panel.style:
            self.styled.remove(panel)
            part = replace(part, box=panel.box, style=replace(panel.style, gradient=None))
        else:
            part = residue.cropped(replace(part, box=marked))
        residue.take(part.box)
        return part

    def _choice(self, part: Component, marked: Box) -> Component | None:
        """Its one mark, with its caption if that is one text after it. Several marks are icons."""
        low, high = (side * self._unit for side in _MARK_SIDES)
        found = blobs(self._residue.marks[window(marked)], (2 * self._unit, 2 * self._unit))
        marks = [box for box in found if low <= box.height <= high and box.width < 1.4 * box.height]
        if len(marks) != 1:
            return None
        mark = replace(marks[0], x=marks[0].x + marked.x, y=marks[0].y + marked.y)
        self._residue.take(mark)
        captions = self._words[share_inside(self._words, xyxy_of([part]))[:, 0] > _INSIDE]
        whole = bounds(np.vstack([mark.xyxy, captions]))
        touched = np.count_nonzero(shared_areas(self._words, whole[None]))
        is_captioned = len(captions) == touched == 1 and captions[0, 0] > mark.centre[0]
        return replace(part, box=Box.from_xyxy(*whole) if is_captioned else mark)

    def _grown(self, part: Component) -> Box:
        """A detected box often crops its picture, so follow the marks that cross its edges."""
        box, marks = part.box, self._residue.marks
        if part.type not in PICTURES and self._is_on_a_picture(box):
            return box
        reach = round(_USUAL_CROP * self._unit + _LARGEST_CROP * min(box.width, box.height))
        steps = []
        for marked, claimed in zip(
            outwards(marks, box, reach), outwards(self._is_claimed, box, reach), strict=True
        ):
            if part.type in PICTURES:
                goes_on = (marked & ~claimed).sum(axis=1) > _GOES_ON * marked.shape[1]
            else:  # it mustn't take its neighbours' letters along, but an icon may be in a picture
                is_within = claimed.all(axis=1) & (part.type not in TEXTS)
                goes_on = marked.any(axis=1) & (is_within | ~claimed.any(axis=1))
            steps.append(int(np.append(goes_on, False).argmin()))
        return widened(box, steps)

    def _is_on_a_picture(self, box: Box) -> bool:
        outer, inner = (self._residue.marks[window(box, k * self._unit)] for k in (5, 2))
        return bool(outer.sum() - inner.sum() > _INSIDE * (outer.size - inner.size))

    def _panel_under(self, picture: Box, marked: Box, is_large: bool) -> Component | None:
        """A photo's own plain background, which must stay part of it. A tile's is not."""
        panels = [p for p in self.styled if p.score is None and p.style and p.style.fill]
        overlaps = iou(np.array([picture.xyxy]), xyxy_of(panels))[0]
        if overlaps.max(initial=0) < (_SAME_PICTURE if is_large else _SAME_AVATAR):
            return None
        panel = panels[int(overlaps.argmax())]
        clearance = (np.subtract(marked.xyxy, panel.box.xyxy) * (1, 1, -1, -1)).min()
        is_to_the_edge = clearance < _TILE_PADDING * min(panel.box.width, panel.box.height)
        return panel if clearance >= -2 * self._unit and (is_large or is_to_the_edge) else None
