"""A short number or word is about as large as an icon, and the detector can take it for one."""

import re
from dataclasses import replace

import numpy as np

from wirelift.core.tree import Box, Component
from wirelift.reading.handwriting.reader import HandwritingReader

# Icons often read as one figure or two letters: a magnifier is a "9", and a person an "8".
_UNLIKE_AN_ICON = re.compile(r".*\d.*\d.*|[^\W\d]{3,}")
_LEVEL = 0.4  # of a number's height


def with_icons_read(
    screen: Component, grey: np.ndarray, zoom: float, reader: HandwritingReader
) -> Component:
    """`grey` is `zoom` times as large as the boxes."""
    icons = (part.box for part in screen.walk() if part.type == "icon")
    readings = {box: reader.sure_reading(grey, box.scaled(zoom)) for box in icons}
    written = {box for box, text in readings.items() if _UNLIKE_AN_ICON.fullmatch(text)}
    numbers = [box for box in written if readings[box].isdigit()]
    written |= {
        box
        for box, text in readings.items()
        if text.isdigit() and any(_is_level(box, number) for number in numbers)
    }

    def typed(part: Component) -> Component:
        return replace(part, type="text") if part.type == "icon" and part.box in written else part

    return screen.changed(typed)


def _is_level(box: Box, number: Box) -> bool:
    return max(abs(box.y - number.y), abs(box.bottom - number.bottom)) < _LEVEL * number.height
