"""A screenshot's details: enough of its look that an export resembles it.

What is flat becomes a fill, and what reads becomes text. All else stays a picture of itself.
"""

from dataclasses import replace

import numpy as np

from wirelift.core.geometry import bounds, iou, share_inside
from wirelift.core.limits import MAX_TIDIED_COMPONENTS
from wirelift.core.nesting import flatten, nest
from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import CONTROLS, LEAVES, PICTURES, TOGGLES
from wirelift.reading.pixels import (
    Colors,
    distance,
    hex_color,
    rgb_of,
    usual_color,
    window,
    within,
)
from wirelift.reading.screenshot.leftovers import Leftovers
from wirelift.reading.screenshot.pictures import with_pictures
from wirelift.reading.screenshot.surfaces import find_surfaces
from wirelift.reading.screenshot.words import Words
from wirelift.reading.text.reader import Reader

_SAME_THING = 0.62
_SAME_FILL = 10
_MOSTLY_FLAT = 0.55
_SHOWN_AS_THEY_ARE = (PICTURES | LEAVES | TOGGLES | {"slider", "status_bar"}) - {"background_image"}


class ScreenshotDetails:
    def __init__(self, colors: Colors, unit: float, screen: Component, reader: Reader) -> None:
        """`unit` is the number of pixels in a point."""
        self._colors, self._unit, self._screen = colors, unit, screen
        self._words = Words(colors, unit, screen, reader)

    def detailed(self) -> Component:
        screen, found = self._screen, flatten(self._screen)
        most = max(MAX_TIDIED_COMPONENTS, 3 * len(found))  # noise could add no end of marks
        parts = self._words.in_parts(found)
        parts = self._with_surfaces(parts, screen.box)[:most]
        screen = self._filled(replace(screen, children=nest(parts)), None)
        leftovers = Leftovers(self._colors, screen, self._unit)
        parts = [*leftovers.parts, *self._words.in_marks(leftovers.marks())][:most]
        return with_pictures(replace(screen, children=nest(parts)), self._colors, self._unit)

    def _with_surfaces(self, parts: list[Component], whole: Box) -> list[Component]:
        """A panel gives its look to the component in its place, or else becomes a container."""
        xyxy = np.array([part.box.xyxy for part in parts]).reshape(-1, 4)
        is_picture = np.array([p.type in _SHOWN_AS_THEY_ARE and not p.text for p in parts], bool)
        is_free = np.array([p.type not in _SHOWN_AS_THEY_ARE | PICTURES for p in parts], bool)
        is_tight = np.array([p.type in CONTROLS | LEAVES for p in parts], bool)
        parts = list(parts)
        for surface in find_surfaces(self._colors, self._unit):
            box = np.array([surface.box.xyxy])
            if not surface.stands_out or surface.box.area > 0.97 * whole.area:
                continue
            overlaps, inside = iou(box, xyxy)[0] * is_free, share_inside(box, xyxy)[0]
            if overlaps.max(initial=0) > _SAME_THING:
                best = int(overlaps.argmax())
                style, fitted = surface.style, surface.box
                if not style.stroke and style.radius < fitted.height / 4:
                    # Compression breaks a flat colour up, and the panel may be only a piece of it.
                    whole_of = Box.from_xyxy(*bounds(np.vstack([box, xyxy[best]])))
                    fitted = self._snapped(whole_of, rgb_of(style.fill))
                parts[best] = replace(parts[best], box=fitted, style=style)
                is_free[best] = False
            elif not ((is_picture | is_tight) & (inside > 0.7)).any():
                parts.append(Component("", "container", surface.box, style=surface.style))
        return parts

    def _filled(self, part: Component, behind: np.ndarray | None) -> Component:
        """Give a fill to each holder whose own pixels are mostly of one colour."""
        if part.style is None and part.type not in _SHOWN_AS_THEY_ARE:
            own = self._own_pixels(part)
            color, share = usual_color(own) if len(own) else (behind, 1.0)
            if behind is None:
                part = replace(part, style=Style(hex_color(np.asarray(color))))
            elif color is not None and share > _MOSTLY_FLAT and part.type != "background_image":
                part = replace(part, style=Style())
                if (contrast := np.abs(color - behind).max()) > 3:
                    # A pale bar on a white page must not take the page for its own fill.
                    box = self._snapped(part.box, color, min(contrast / 2, _SAME_FILL))
                    part = replace(part, style=Style(hex_color(color)), box=box)
        fill = rgb_of(part.style.fill) if part.style and part.style.fill else behind
        return replace(part, children=tuple(self._filled(child, fill) for child in part.children))

    def _snapped(self, box: Box, fill: np.ndarray, tolerance: float = _SAME_FILL) -> Box:
        """Move each edge to where the fill really ends, if that is near."""
        reach = min(10 * self._unit, box.width / 3, box.height / 3)
        rows, columns = window(box, reach)
        is_fill = distance(self._colors[rows, columns], fill) <= tolerance
        edges = []
        for axis, start, (low, high) in (
            (0, columns.start, box.xyxy[::2]),
            (1, rows.start, box.xyxy[1::2]),
        ):
            filled = start + np.flatnonzero(is_fill.mean(axis=axis) > 0.45)
            ends = (filled[0], filled[-1] + 1) if len(filled) else (low, high)
            edges.append(
                [
                    new if abs(new - old) <= reach + 1 else old
                    for new, old in zip(ends, (low, high), strict=True)
                ]
            )
        return Box.from_xyxy(edges[0][0], edges[1][0], edges[0][1], edges[1][1])

    def _own_pixels(self, part: Component) -> np.ndarray:
        rows, columns = window(part.box)
        colors = self._colors[rows, columns]
        is_own = np.ones(colors.shape[:2], bool)
        for box in (child.box for child in part.children):
            is_own[window(within(box, (rows, columns)), 1)] = False
        stride = max(round(self._unit), 1)
        return colors[::stride, ::stride][is_own[::stride, ::stride]]
