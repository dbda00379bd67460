"""Which boxes of a screen to read: the detector's, each once, and captions that it missed."""

from dataclasses import replace

import numpy as np

from wirelift.core.nesting import flatten
from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import CONTROLS, TEXTS
from wirelift.reading.pixels import blobs, label_marks, window, within
from wirelift.reading.sketch.ink import INKED

_LEAST_OWN_INK = 0.4  # of a text's ink, that no icon or likelier text has taken
_SCREEN_MARGIN = 0.1  # of its shorter side: its texts may reach past its frame
_LEAST_LEADING = 0.6  # of a text's height: beside a lower icon, it has several lines
_USUAL_LINE = 0.4  # a quantile of texts' heights, since some have several lines
# In heights of the screen's other texts.
_LETTER_HEIGHTS, _CAPTION_HEIGHTS, _WORD_GAP = (0.15, 1.6), (0.35, 1.8), 0.8


def texts_to_read(screen: Component, ink: np.ndarray) -> tuple[list[Component], list[Component]]:
    """The detected texts that have ink of their own, and marks that may be captions."""
    place = window(screen.box, _SCREEN_MARGIN * min(screen.box.width, screen.box.height))
    all_ink, unclaimed = ink[place], ink[place].copy()
    for mark in screen.walk():
        if mark.type in ("icon", "image") and not mark.children:
            inset = 0.05 * min(mark.box.width, mark.box.height)
            unclaimed[window(within(mark.box, place), -inset)] = 0
    texts = []
    for text in sorted(flatten(screen), key=lambda part: -(part.score or 0)):
        own = window(within(text.box, place))
        if text.type in TEXTS and unclaimed[own].sum() > _LEAST_OWN_INK * all_ink[own].sum():
            texts.append(replace(text, box=_after_icons(text.box, screen)))
            unclaimed[own] = 0

    line, captions = line_height(screen), []
    for control in screen.walk():
        if control.type in CONTROLS and not any(c.type in TEXTS for c in control.children):
            rows, columns = window(within(control.box, place))
            left, top = place[1].start + columns.start, place[0].start + rows.start
            for box in _rows_of_letters(unclaimed[rows, columns], line):
                captions.append(Component("", "text", replace(box, x=left + box.x, y=top + box.y)))
            unclaimed[rows, columns] = 0
    return texts, captions


def _after_icons(box: Box, screen: Component) -> Box:
    """An icon that a line's box takes in at its start would be read as a letter."""
    for icon in (part.box for part in screen.walk() if part.type == "icon"):
        is_level = box.y < icon.centre[1] < box.bottom and icon.height > _LEAST_LEADING * box.height
        if is_level and abs(icon.x - box.x) < icon.width and box.x < icon.right < box.centre[0]:
            return replace(box, x=icon.right, width=box.right - icon.right)
    return box


def line_height(screen: Component) -> float:
    heights = [part.box.height for part in screen.walk() if part.type in TEXTS]
    return float(np.quantile(heights, _USUAL_LINE)) if heights else screen.box.width / 14


def is_caption(mark: Component) -> bool:
    """An undetected mark is a text only if it reads as one."""
    return len(set(filter(str.isalnum, mark.text.casefold()))) >= 2


def _rows_of_letters(ink: np.ndarray, line: float) -> list[Box]:
    if not ink.size:
        return []
    labels, stats = label_marks(ink > INKED)
    wide, high = stats[:, 2] / line, stats[:, 3] / line
    is_letter = (high > _LETTER_HEIGHTS[0]) & (high < _LETTER_HEIGHTS[1]) & (wide < 8 * high)
    is_letter[0] = False
    return [
        box
        for box in blobs(is_letter[labels], (line * _WORD_GAP, 1))
        if _CAPTION_HEIGHTS[0] < box.height / line < _CAPTION_HEIGHTS[1]
        and box.width > 1.3 * box.height
    ]
