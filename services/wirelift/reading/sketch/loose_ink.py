"""Find the ink in a screen that belongs to none of its parts, so that it isn't thrown away."""

from collections.abc import Sequence

import cv2
import numpy as np

from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import CONTROLS, LEAVES, PICTURES
from wirelift.reading.pixels import Mask, blobs, label_marks, window, within
from wirelift.reading.sketch.ink import INKED
from wirelift.reading.sketch.text_boxes import line_height

# Lengths are in heights of a line of the screen's writing.
_RULE_LENGTH = 2.5  # a straight stroke this long is an outline, a divider or the paper's ruling
_PART_MARGIN, _OUTLINE_WIDTH = 0.15, 0.4
_GAP_WH = (0.7, 0.2)  # between strokes of one mark
_LEAST_SIDE, _WIDEST_SPACING = 0.45, 0.65  # of a mark's box, and between its strokes
_TALLEST_LINE = 1.7
_LINE_SHAPE = 1.6  # the least width of writing, over its height
_LEAST_WINDING = 1.25  # its strokes' length over its width and height: 1 for a line or a corner
_MOST_CLAIMED = 0.25  # of a stroke's ink: with more, it is a piece of something that was found
_CLEAR_MARGIN, _MOST_INK_AROUND = 0.3, 0.2  # the second is a share of the mark's own ink
_FIRM = 0.65  # a mark's darkest ink; stains and the next page's ink are fainter


def loose_marks(screen: Component, others: Sequence[Box], page_ink: np.ndarray) -> list[Component]:
    """Texts and icons, which keep their strokes unless they are read. `others` have own ink."""
    place, line = window(screen.box), line_height(screen)
    ink = page_ink[place]
    strokes = _without_rules(ink > INKED, line)
    labels, stats = label_marks(strokes)
    claimed = np.bincount(
        labels[_claimed(screen, others, place, ink.shape, line)], minlength=len(stats)
    )
    is_loose = claimed <= _MOST_CLAIMED * stats[:, 4]
    is_loose[0] = False
    loose, marks = is_loose[labels], []
    for box in blobs(loose, (line * _GAP_WH[0], line * _GAP_WH[1])):
        if _is_drawn(loose[window(box)], ink[window(box)], line) and _is_alone(box, ink, line):
            moved = Box(box.x + place[1].start, box.y + place[0].start, box.width, box.height)
            marks.append(Component("", _type_of(box, line), moved))
    return marks


def _is_drawn(own: Mask, ink: np.ndarray, line: float) -> bool:
    """Not a speck, a stain, or a stray piece of an outline or an arrow."""
    outlines = cv2.findContours(own.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    length = sum(cv2.arcLength(outline, True) for outline in outlines) / 2
    return (
        min(own.shape) > _LEAST_SIDE * line
        and length > max(_LEAST_WINDING * sum(own.shape), own.size / (_WIDEST_SPACING * line))
        and bool(np.quantile(ink[own], 0.9) > _FIRM)
    )


def _is_alone(box: Box, ink: np.ndarray, line: float) -> bool:
    """With paper all around it, which a desk's grain, a binding and a table's rules don't have."""
    around, own = ink[window(box, _CLEAR_MARGIN * line)] > INKED, ink[window(box, 1)] > INKED
    return bool(around.sum() - own.sum() <= _MOST_INK_AROUND * own.sum())


def _without_rules(inked: Mask, line: float) -> Mask:
    length = max(round(_RULE_LENGTH * line), 3)
    thick = cv2.dilate(inked.view(np.uint8), np.ones((3, 3), np.uint8))
    across, down = (
        cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        for shape in ((1, length), (length, 1))
    )
    return np.asarray(inked & (across == 0) & (down == 0))


def _claimed(
    screen: Component,
    others: Sequence[Box],
    place: tuple[slice, slice],
    shape: tuple[int, ...],
    line: float,
) -> Mask:
    """All of a part that holds nothing, and the outline of one that does."""
    claimed = np.zeros(shape, np.uint8)
    filled = [*others, *(c.box for c in screen.walk() if c.type in LEAVES | PICTURES | CONTROLS)]
    for box in filled:
        claimed[window(within(box, place), _PART_MARGIN * line)] = 1
    for part in screen.walk():
        x0, y0, x1, y1 = map(round, within(part.box, place).xyxy)
        if part.box not in filled:
            cv2.rectangle(claimed, (x0, y0), (x1, y1), 1, max(round(2 * _OUTLINE_WIDTH * line), 1))
    return claimed > 0


def _type_of(box: Box, line: float) -> str:
    is_line = box.height < _TALLEST_LINE * line and box.width > _LINE_SHAPE * box.height
    return "text" if is_line else "icon"
