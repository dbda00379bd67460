"""A field that is only a line looks like a line that stands for text, until its words are read."""

from collections.abc import Sequence

import cv2
import numpy as np

from wirelift.core.geometry import bounds, share_inside, xyxy_of
from wirelift.core.tree import Box, Component
from wirelift.reading.pixels import Mask, largest_patch, window
from wirelift.reading.sketch.ink import INKED

# In heights of the words.
_FARTHEST_LABEL, _FOOT, _OVERHANG, _MOST_WAVER, _THICKEST = 2, 0.4, 0.2, 0.12, 0.4
_LONGEST_UNDERLINE = 1.3  # times the width of its words
_GRAIN = 0.05  # of a box's height: specks this small are the paper's
_MOST_OF_THE_INK = 0.85
_LEAST_PIXELS = 20  # high: smaller writing blurs into a line
_SAME_FIELD = 0.5  # the share of a line's field that lies in one that was detected
_LEAST_SPAN = 0.6  # of its box's width


def with_blanks(
    texts: Sequence[Component], fields: Sequence[Box], ink: np.ndarray
) -> list[Component]:
    """A straight line after words, or under them, is a field, unless one of `fields` is there.

    `texts` are all of one screen's.
    """
    written = [text.box for text in texts if text.text or text.doubtful]

    def told(text: Component) -> Component:
        if text.text or text.doubtful:
            return text
        strokes = ink[window(text.box, 1)] > INKED
        for words in written if strokes.any() else ():
            if (box := _field(words, text.box)) and _is_straight(strokes, words.height):
                return Component("", "text_input", box, text.score, doubtful=True)
        return text

    found = list(map(told, texts))
    known = np.array([box.xyxy for box in fields]).reshape(-1, 4)
    is_known = (share_inside(xyxy_of(found), known) > _SAME_FIELD).any(axis=1)
    return [x for x, it in zip(found, is_known, strict=True) if not (it and x.type == "text_input")]


def is_bare_line(box: Box, ink: np.ndarray) -> bool:
    """Whether nearly all of the box's ink lies along one straight line, however broken."""
    own = ink[window(box)]
    if min(own.shape) < _LEAST_PIXELS:
        return False
    smooth = cv2.GaussianBlur(own, (0, 0), _GRAIN * box.height)
    ys, xs = np.nonzero(smooth > smooth.max() / 2)
    if len(np.unique(xs)) < _LEAST_SPAN * own.shape[1]:
        return False
    off = np.abs(ys - np.polyval(np.polyfit(xs, ys, 1), xs))
    return bool(np.quantile(off, _MOST_OF_THE_INK) < _MOST_WAVER * box.height)


def _field(words: Box, line: Box) -> Box | None:
    """A line that stands for text is level with the middle of its neighbours, not their foot."""
    unit = words.height
    if line.width < unit or not -_FOOT < (line.centre[1] - words.bottom) / unit < 1.5 * _FOOT:
        return None
    if -_FOOT < (line.x - words.right) / unit < _FARTHEST_LABEL:
        return Box.from_xyxy(line.x, min(words.y, line.y), line.right, line.bottom)
    is_on_it = max(line.x - words.x, words.right - line.right) < _OVERHANG * unit
    if is_on_it and line.width > _LONGEST_UNDERLINE * words.width:
        return Box.from_xyxy(*bounds(np.array([words.xyxy, line.xyxy])))
    return None


def _is_straight(strokes: Mask, unit: float) -> bool:
    stroke, box = largest_patch(strokes)
    if box.width < max(_LEAST_SPAN * strokes.shape[1], 4):
        return False
    xs, thickness = np.arange(stroke.shape[1]), stroke.sum(axis=0)
    middles = np.arange(len(stroke)) @ stroke / thickness
    waver = np.ptp(np.quantile(middles - np.polyval(np.polyfit(xs, middles, 2), xs), (0.1, 0.9)))
    return bool(waver < _MOST_WAVER * unit and np.median(thickness) < _THICKEST * unit)
