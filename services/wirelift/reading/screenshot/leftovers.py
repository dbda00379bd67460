"""Account for all that a painting leaves over: lines, the detector's pictures, and other marks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.geometry import xyxy_of
from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import PICTURES
from wirelift.reading.pixels import blobs, window, within
from wirelift.reading.screenshot.dividers import find_dividers
from wirelift.reading.screenshot.fitting import fitted, without_the_painted
from wirelift.reading.screenshot.painting import Painting
from wirelift.reading.screenshot.panels import DRAWN_WHOLE
from wirelift.reading.screenshot.residue import Residue, are_in_pictures

# In points.
_THINNEST, _LEAST_MARK, _SPECK, _LARGEST_ICON, _LEAST_PHOTO = 2, 3, 8, 40, 100
_JOINED_ACROSS, _JOINED_DOWN, _THICK = 8, 3, 9
# In levels.
_FAINTEST_MARK, _FAINTEST_SPECK, _DEEPEST_SHADED_LINE, _DEEPEST_SHADE = 14, 24, 28, 70
# Of a blob.
_SPARSE, _MOST_MARKS, _LITTLE_ROOM = 0.08, 0.85, 0.7


def with_leftovers(parts: Sequence[Component], painting: Painting) -> list[Component]:
    """What then has no style, or is a picture, is to be shown by its own pixels."""
    residue = Residue(painting, parts)
    is_shown = [part.style is None and part.type in DRAWN_WHOLE | PICTURES for part in parts]
    shown = [p for p, own in zip(parts, is_shown, strict=True) if own and p.type != "divider"]
    shown = without_the_painted(shown, residue)
    styled = [
        replace(part, style=part.style or Style())
        for part, own in zip(parts, is_shown, strict=True)
        if not own
    ]
    lines = find_dividers(painting.colors, residue.differences, residue.marks, residue.unit)
    is_drawn = are_in_pictures(xyxy_of(lines), xyxy_of(shown), residue.panels)
    for line in (line for line, drawn in zip(lines, is_drawn, strict=True) if not drawn):
        styled += [] if residue.is_shade(line.box, _DEEPEST_SHADED_LINE) else [line]
        residue.take(line.box)
    known = fitted(shown, styled, residue)
    marks = sorted(_marks(residue), key=lambda part: -part.box.area)
    return _without_details_of_pictures([*known, *marks], residue.panels)


def _marks(residue: Residue) -> Iterator[Component]:
    """Each with the type that its shape suggests."""
    for box in _blobs(residue):
        short, longest = sorted((box.width / residue.unit, box.height / residue.unit))
        own = residue.marks[window(box)]
        is_slight = short < _THINNEST or longest < _SPECK or own.mean() < _SPARSE
        faintest = _FAINTEST_SPECK if is_slight else _FAINTEST_MARK
        is_seen = residue.differences[window(box)][own].max(initial=0) >= faintest
        if longest < _LEAST_MARK or not is_seen or residue.is_shade(box, _DEEPEST_SHADE):
            continue
        if longest <= _LARGEST_ICON:
            yield Component("", "icon" if longest < 1.5 * short else "image", box)
        else:
            yield residue.cropped(Component("", "image", box))


def _blobs(residue: Residue) -> Iterator[Box]:
    """A photo is parted from the thin marks that would stretch its box over half the screen."""
    unit = residue.unit
    gaps = (_JOINED_ACROSS * unit, _JOINED_DOWN * unit)
    for box in blobs(residue.marks, gaps):
        if min(box.width, box.height) > _LEAST_PHOTO * unit and (core := _core(residue, box)):
            yield core
            rest = residue.marks[place := window(box)].copy()
            rest[window(within(core, place))] = False
            yield from (replace(b, x=b.x + box.x, y=b.y + box.y) for b in blobs(rest, gaps))
        else:
            yield box


def _core(residue: Residue, box: Box) -> Box | None:
    """Around a blob's thick parts, if they are most of its marks and much less than its box."""
    own, side = residue.marks[window(box)].view(np.uint8), round(_THICK * residue.unit) | 1
    thick = cv2.morphologyEx(own, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    x, y, width, height = cv2.boundingRect(thick)
    is_core = thick.sum() > _MOST_MARKS * own.sum() and width * height < _LITTLE_ROOM * box.area
    return Box(box.x + x, box.y + y, width, height) if is_core else None


def _without_details_of_pictures(parts: list[Component], panels: np.ndarray) -> list[Component]:
    """A photo has flat patches, straight lines and loose specks of its own."""
    pictures = xyxy_of([part for part in parts if part.type in PICTURES])
    is_within = are_in_pictures(xyxy_of(parts), pictures, panels)
    return [
        part
        for part, inside in zip(parts, is_within, strict=True)
        if not (inside and part.score is None and part.type in ("container", "divider", "image"))
    ]
