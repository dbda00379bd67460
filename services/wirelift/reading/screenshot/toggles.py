"""Tell whether a checkbox, a radio button or a switch is on, and find tick boxes among icons."""

from dataclasses import replace

import cv2
import numpy as np

from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import CHOICES
from wirelift.reading.pixels import Colors, distance, hex_color, rim, usual_color, window

# In levels.
_MARKED, _FAINTLY_MARKED, _VIVID, _PAPER = 40, 20, 50, 235
_TICK_BOX_SIDES = (11, 26)  # points
# Shares of a mark's square.
_ACCENTED, _DOTTED, _FILLED = 0.26, 0.3, 0.6
_ROUND_CORNER = 0.25  # of its side, across and down together: a disc is 0.29 from its corner


def with_state(toggle: Component, colors: Colors, unit: float, may_retype: bool) -> Component:
    """One that is on shows an accent colour, or else has a dot or a tick in its middle.

    `may_retype` lets its shape say whether it is a checkbox or a radio button.
    """
    crop = colors[window(toggle.box, unit)]
    if not crop.size:
        return replace(toggle, style=Style())
    behind = usual_color(rim(crop))[0]
    x, y, width, height = cv2.boundingRect(
        (distance(crop, behind) > _FAINTLY_MARKED).view(np.uint8)
    )
    if not (side := min(width, height)):
        return replace(toggle, style=Style())
    mark = crop[y : y + height, x : x + width]
    marked = mark[distance(mark, behind) > _MARKED]
    accent = marked[np.ptp(marked, axis=1) > _VIVID]
    is_on = len(accent) > _ACCENTED * side**2
    if toggle.type in CHOICES and side > 6 and max(width, height) < 1.3 * side:
        middle = mark[height // 3 : -(height // 3), width // 3 : -(width // 3)]
        dot = middle[(distance(middle, behind) > _MARKED) & (middle.min(axis=2) < _PAPER)]
        is_filled = (marked.min(axis=1) < _PAPER).sum() > _FILLED * side**2
        is_on = len(dot) > _DOTTED * middle.size / 3 or bool(is_filled)
        accent = marked
        ys, xs = np.nonzero(distance(mark, behind) > _FAINTLY_MARKED)
        if may_retype:
            is_round = (xs + ys).min() > _ROUND_CORNER * side - 1
            toggle = replace(toggle, type="radio_button" if is_round else "checkbox")
    style = Style(color=hex_color(usual_color(accent)[0]) if is_on else "")
    return replace(toggle, checked=is_on, style=style)


def is_tick_box(box: Box, colors: Colors, words_xyxy: np.ndarray, unit: float) -> bool:
    """A small, empty square, with words after it. Android's own square has none."""
    low, high = (side * unit for side in _TICK_BOX_SIDES)
    if not (low <= box.width <= high and abs(box.width - box.height) < 2 * unit):
        return False
    x0, y0, _, y1 = words_xyxy.T
    if not ((x0 > box.right) & (y0 < box.centre[1]) & (y1 > box.centre[1])).any():
        return False
    crop = colors[window(box)]
    depth = max(round(0.25 * min(crop.shape[:2])), 1)
    inside = crop[depth:-depth, depth:-depth]
    if not inside.size or distance(inside, inside[0, 0]).max() > _FAINTLY_MARKED:
        return False
    is_line = distance(crop, inside[0, 0]) > _FAINTLY_MARKED
    sides = (np.rot90(is_line, turns)[:depth, depth:-depth] for turns in range(4))
    is_hollow = distance(inside[0, 0], usual_color(rim(colors[window(box, 2 * unit)]))[0]) < _MARKED
    return bool(is_hollow) and all(side.all(axis=1).any() for side in sides)
