"""Account for what a painting leaves over: fit pictures to it, and find lines and other marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.geometry import bounds, iou, share_inside
from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import CHOICES, PICTURES, TEXTS
from wirelift.reading.pixels import blobs, largest_patch, window, within, xyxy_of
from wirelift.reading.screenshot.dividers import find_dividers
from wirelift.reading.screenshot.footprints import outwards, widened
from wirelift.reading.screenshot.painting import VISIBLE, Painting
from wirelift.reading.screenshot.panels import DRAWN_WHOLE
from wirelift.reading.screenshot.silhouettes import silhouette

# In points.
_LEAST_MARK, _LARGEST_ICON, _LARGEST_TILE, _USUAL_CROP = 3, 40, 100, 6
_JOINED_GAPS, _THICK = (8, 3), 9
_FAINT_MARK, _FAINT_SPECK, _DEEPEST_SHADE = 24, 14, 70  # levels
# Shares of a box.
_PAINTED_ALREADY, _SPARSE, _SAME_THING, _INSIDE = 0.03, 0.08, 0.62, 0.7
_SAME_AVATAR, _LEAST_CROP_FIT, _MOSTLY = 0.35, 0.8, 0.85
_TILE_PADDING, _FAINT_MARGIN = 0.12, 0.3  # of a side


class Leftovers:
    """In `parts`, what has no style is to be shown by its own pixels."""

    def __init__(self, painting: Painting, parts: Sequence[Component]) -> None:
        self._unit = unit = painting.unit
        self._is_shaded = painting.is_shaded
        self._differences = painting.differences(part.box for part in parts if part.text)
        self._mask = painting.marks(self._differences)
        shown = [p for p in parts if p.style is None and p.type in DRAWN_WHOLE | PICTURES]
        self.parts = [
            replace(part, style=part.style or Style())
            for part in parts
            if part.style or part.type not in DRAWN_WHOLE | PICTURES
        ]
        shown = self._without_the_painted([p for p in shown if p.type != "divider"], parts)
        lines = find_dividers(painting.colors, self._differences, self._mask, unit)
        inside = share_inside(xyxy_of(lines), xyxy_of(shown)).max(axis=1, initial=0)
        for line in (line for line, share in zip(lines, inside, strict=True) if share < _INSIDE):
            if not self._is_shade(line.box, _FAINT_MARK + 4):
                self.parts.append(line)
            self._mask[window(line.box, unit + 0.5)] = False
        self._is_claimed = np.zeros(self._mask.shape, bool)
        for part in (*shown, *(part for part in parts if part.text)):
            self._is_claimed[window(part.box)] |= part.type != "background_image"
        # From the smallest, so that a picture doesn't grow over the icon beside it.
        fitted = [self._fitted(part) for part in sorted(shown, key=lambda part: part.box.area)]
        self.parts += filter(None, fitted)

    def _without_the_painted(
        self, shown: list[Component], parts: Sequence[Component]
    ) -> list[Component]:
        """The detector takes gradients and tiles for pictures. The painting has those already."""
        kept = []
        for part in shown:
            own = self._differences[place := window(part.box)] > VISIBLE / 2
            if part.type in PICTURES and part.box.area > (_LARGEST_TILE * self._unit) ** 2:
                for box in (other.box for other in shown if other.box.area < part.box.area / 4):
                    own[
                        window(replace(box, x=box.x - place[1].start, y=box.y - place[0].start))
                    ] = 0
                if own.mean() < _PAINTED_ALREADY:
                    continue
            kept.append(part)
        return kept

    def _fitted(self, part: Component) -> Component | None:
        """None if it has no marks: it was painted, or the detector imagined it."""
        box = part.box
        if part.type == "status_bar":
            self._mask[window(box)] = False
            return part
        is_large = max(box.width, box.height) > _LARGEST_TILE * self._unit
        if not (marked := self._bounds(box if self._is_on_a_picture(part) else self._grown(part))):
            is_pale = (self._differences[window(box)] > VISIBLE / 2).mean() > 0.5
            return part if is_large and is_pale and part.type in PICTURES else None
        if part.type in PICTURES:
            if panel := self._panel_under(part, marked, is_large):
                self.parts.remove(panel)
                assert panel.style
                part = replace(part, box=panel.box, style=replace(panel.style, gradient=None))
            else:
                part = self._cropped(replace(part, box=marked))
        else:
            part = replace(part, box=marked)
        self._mask[window(part.box, self._unit)] = False
        if part.type in CHOICES:  # its box includes its caption
            words = xyxy_of([other for other in self.parts if other.text])
            captions = words[share_inside(words, np.array([box.xyxy]))[:, 0] > _INSIDE]
            return replace(part, box=Box.from_xyxy(*bounds(np.vstack([marked.xyxy, captions]))))
        return part

    def _is_on_a_picture(self, part: Component) -> bool:
        outer, inner = (self._mask[window(part.box, k * self._unit)] for k in (5, 2))
        return bool(
            part.type not in PICTURES
            and outer.sum() - inner.sum() > 0.7 * (outer.size - inner.size)
        )

    def _grown(self, part: Component) -> Box:
        """A detected box often crops its picture, so follow the marks that cross its edges."""
        box, is_picture = part.box, part.type in PICTURES
        reach = round(_USUAL_CROP * self._unit + 0.2 * min(box.width, box.height))
        steps = []
        for marks, claimed in zip(
            outwards(self._mask, box, reach), outwards(self._is_claimed, box, reach), strict=True
        ):
            own = np.count_nonzero(marks & ~claimed if is_picture else marks, axis=1)
            goes_on = own > (0.05 * marks.shape[1] if is_picture else 0)
            if not is_picture:  # it would take some of the others' letters along
                goes_on &= ~(
                    claimed.any(axis=1) & ~claimed.all(axis=1)
                    if part.type not in TEXTS
                    else claimed.any(axis=1)
                )
            steps.append(int(np.append(goes_on, False).argmin()))
        return widened(box, steps)

    def _bounds(self, box: Box) -> Box | None:
        rows, columns = window(box)
        x, y, width, height = cv2.boundingRect(self._mask[rows, columns].view(np.uint8))
        return (
            Box(columns.start + x, rows.start + y, width, height)
            if min(width, height) > 1
            else None
        )

    def _panel_under(self, picture: Component, marked: Box, is_large: bool) -> Component | None:
        """A photo's own plain background, which must stay part of it. A tile's is not."""
        panels = [p for p in self.parts if p.score is None and p.style and p.style.fill]
        overlaps = iou(xyxy_of([picture]), xyxy_of(panels))[0]
        if overlaps.max(initial=0) < (_SAME_THING if is_large else _SAME_AVATAR):
            return None
        panel = panels[int(overlaps.argmax())]
        clearance = (np.subtract(marked.xyxy, panel.box.xyxy) * (1, 1, -1, -1)).min()
        is_to_the_edge = clearance < _TILE_PADDING * min(panel.box.width, panel.box.height)
        return panel if clearance >= -2 * self._unit and (is_large or is_to_the_edge) else None

    def _cropped(self, picture: Component) -> Component:
        """With the shape that it was cropped to. Its own background may be very faint."""
        box = picture.box
        for level, margin in ((VISIBLE, 0), (VISIBLE / 2, _FAINT_MARGIN * box.height)):
            rows, columns = window(box, margin)
            if not (marked := self._differences[rows, columns] > level).any():
                continue
            patch, inner = largest_patch(marked)
            place = replace(inner, x=inner.x + columns.start, y=inner.y + rows.start)
            shape = silhouette(patch, place, self._mask.shape)
            is_cut_out = not margin or (inner.x and inner.y and inner.right < marked.shape[1])
            if (
                shape
                and is_cut_out
                and min(shape.fits) > _LEAST_CROP_FIT
                and shape.box.area > 0.9 * box.area
            ):
                return replace(picture, box=shape.box, style=Style(radius=shape.radius))
        return picture

    def _is_shade(self, box: Box, deepest: float) -> bool:
        """Its marks are faint and hug a surface, so they are what is left of a shadow."""
        own = self._mask[place := window(box)]
        is_faint = np.count_nonzero(self._differences[place][own] < deepest) >= 0.75 * own.sum()
        return bool(is_faint and self._is_shaded[place][own].sum() >= _MOSTLY * own.sum())

    def marks(self) -> list[Component]:
        """Each leftover, the largest first, with the type that its shape suggests."""
        return sorted(self._marks(), key=lambda part: -part.box.area)

    def _blobs(self) -> Iterator[Box]:
        """A photo is parted from the thin marks that would stretch its box over half the screen."""
        unit, gaps = self._unit, (_JOINED_GAPS[0] * self._unit, _JOINED_GAPS[1] * self._unit)
        for box in blobs(self._mask, gaps):
            if min(box.width, box.height) > _LARGEST_TILE * unit and (core := self._core(box)):
                yield core
                rest = self._mask[place := window(box)].copy()
                rest[window(within(core, place))] = False
                yield from (replace(b, x=b.x + box.x, y=b.y + box.y) for b in blobs(rest, gaps))
            else:
                yield box

    def _core(self, box: Box) -> Box | None:
        """Around a blob's thick parts, if they are most of its marks and much less than its box."""
        own, side = self._mask[window(box)].view(np.uint8), round(_THICK * self._unit) | 1
        thick = cv2.morphologyEx(own, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
        x, y, width, height = cv2.boundingRect(thick)
        is_core = thick.sum() > _MOSTLY * own.sum() and width * height < _INSIDE * box.area
        return Box(box.x + x, box.y + y, width, height) if is_core else None

    def _marks(self) -> Iterator[Component]:
        unit = self._unit
        for box in self._blobs():
            short, longest = sorted((box.width / unit, box.height / unit))
            own = self._mask[window(box)]
            contrast = self._differences[window(box)][own].max(initial=0)
            is_thin = short < 2 or own.mean() < _SPARSE
            if longest < _LEAST_MARK or contrast < (
                _FAINT_MARK if is_thin or longest < 8 else _FAINT_SPECK
            ):
                continue
            if self._is_shade(box, _DEEPEST_SHADE):
                continue
            if longest <= _LARGEST_ICON:
                yield Component("", "icon" if longest < 1.5 * short else "image", box)
            else:
                yield self._cropped(Component("", "image", box))
