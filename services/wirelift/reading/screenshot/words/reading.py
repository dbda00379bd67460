"""Turn a screen's lines into texts, and keep what can't be read."""

from collections import defaultdict
from dataclasses import replace
from itertools import compress

import numpy as np

from wirelift.core.geometry import bounds, shared_areas, xyxy_of
from wirelift.core.tree import Box, Component
from wirelift.reading.pixels import Colors, Mask, window
from wirelift.reading.screenshot.words.expectations import NO_OWNER, Expectations, in_any
from wirelift.reading.screenshot.words.finding import LineFinder
from wirelift.reading.screenshot.words.lettering import measured
from wirelift.reading.screenshot.words.marks import edges_of
from wirelift.reading.screenshot.words.paragraphs import paragraphs
from wirelift.reading.screenshot.words.transcribing import Line, boxes_of
from wirelift.reading.text.recogniser import PrintRecogniser
from wirelift.reading.text.scripts import in_own_scripts

_BADGE_EDGES = 0.15  # of an icon's edges, that are left beside its words


def with_words(
    screen: Component, colors: Colors, unit: float, recogniser: PrintRecogniser
) -> list[Component]:
    """All of the screen's parts, flat. `unit` is the number of pixels in a point.

    What is read has `text` and a style. A text with neither is to stay a picture of itself.
    """
    expected, edges = Expectations(screen, len(colors), unit), edges_of(colors)
    lines = LineFinder(colors, edges, unit, expected, recogniser).lines()
    is_read = expected.believed(lines)
    read, unread = list(compress(lines, is_read)), list(compress(lines, ~is_read))
    return [
        *_others_beside(read, expected, edges),
        *_as_texts(read, unread, expected, colors),
        *_as_pixels(read, unread, expected),
    ]


def _others_beside(read: list[Line], expected: Expectations, edges: Mask) -> list[Component]:
    """The parts that aren't texts. An icon that was read is its words, or their badge."""
    left, boxes, parts = edges.copy(), boxes_of(read), []
    for line in read:
        left[window(line.cut.box, 2)] = False
    for part in expected.others:
        if part.type not in ("icon", "image") or not in_any(boxes, xyxy_of([part])).any():
            parts.append(part)
        elif left[window(part.box)].sum() > _BADGE_EDGES * edges[window(part.box)].sum():
            parts.append(replace(part, type="container") if part.type == "icon" else part)
    return parts


def _as_texts(
    read: list[Line], unread: list[Line], expected: Expectations, colors: Colors
) -> list[Component]:
    spelled, by_owner = in_own_scripts([line.transcript.text for line in read]), defaultdict(list)
    for line, text, owner in zip(read, spelled, expected.owners(read), strict=True):
        by_owner[owner].append(measured(line.cut, text, line.transcript.columns, colors))
    everything, texts = boxes_of(read + unread), []
    for owner, lines in by_owner.items():
        texts += paragraphs(lines, None if owner == NO_OWNER else expected.texts[owner], everything)
    return texts


def _as_pixels(read: list[Line], unread: list[Line], expected: Expectations) -> list[Component]:
    """Each detected text of which nothing was read, the rest of the others, and any writing."""
    is_touched = (shared_areas(expected.text_boxes, boxes_of(read)) > 0).any(axis=1)
    is_kept = ~is_touched & ~in_any(expected.text_boxes, expected.icons)
    wholes, pieces = expected.text_boxes.copy(), []
    is_in_picture = in_any(boxes_of(unread), expected.pictures)
    for line, owner, on_picture in zip(unread, expected.owners(unread), is_in_picture, strict=True):
        height, width = line.cut.ink.shape  # with the soft edges of its strokes
        box = Box(line.cut.x, line.cut.y, width, height)
        if owner != NO_OWNER and is_kept[owner]:
            wholes[owner] = bounds(np.array([wholes[owner], box.xyxy]))
        elif line.is_icon and owner != NO_OWNER and not on_picture:
            pieces.append(Component("", "icon", box))
        elif not line.is_icon and (owner != NO_OWNER or line.is_unread_writing):
            pieces.append(Component("", "text", box))
    grown = (replace(t, box=Box.from_xyxy(*b)) for t, b in zip(expected.texts, wholes, strict=True))
    return [*compress(grown, is_kept), *pieces]
