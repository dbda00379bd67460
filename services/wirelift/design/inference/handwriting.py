"""How large a screen's writing is. A page is often drawn no larger than a phone, by the same hand.

A drawing is read at the size at which its writing is a phone sketch's. So the same distances
mean close, in line and apart in every sketch.
"""

from statistics import median

from wirelift.core.tree import Component
from wirelift.core.vocabulary import BUTTONS, TEXTS

USUAL_LINE, _USUAL_CONTROL = 40, 60  # points high, in sketches of phones
_CLEARLY_LARGER, _LARGEST = 1.2, 4  # times as large


def line_height(words: Component) -> float:
    lines = words.text.count("\n") + 1
    # Writing that runs over several lines may have been read as one.
    return min(words.box.height / lines, 2.2 * words.box.width * lines / max(len(words.text), 1))


def hand_size(screen: Component) -> float:
    """How many times larger its writing and its controls are than usual; at least 1."""
    sizes = []
    for part in screen.walk():
        if part.style:  # its sizes were measured, and mean what they say
            return 1
        if part.type in TEXTS and (part.text or part.ink):
            sizes.append(line_height(part) / USUAL_LINE)
        elif part.type in BUTTONS | {"text_input", "dropdown"}:
            sizes.append(part.box.height / _USUAL_CONTROL)
    size = median(sizes) if len(sizes) > 1 else 1
    return min(size, _LARGEST) if size >= _CLEARLY_LARGER else 1
