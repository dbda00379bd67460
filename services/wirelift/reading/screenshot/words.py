"""Decide which of a screenshot's parts are read, and what becomes of those that can't be."""

from dataclasses import replace

from wirelift.core.tree import Box, Component
from wirelift.core.vocabulary import CHOICES, TEXTS
from wirelift.reading.pixels import Colors
from wirelift.reading.screenshot.lettering import Lettering
from wirelift.reading.text.reader import Reader

_LEAST_SCORE, _SURE_SCORE = 0.9, 0.94
_MARK_WIDTH = 0.9  # of its control's height
_MOST_MARKS_READ = 150


class Words:
    """What is read has `text` and a style. What has neither stays a picture of itself."""

    def __init__(self, colors: Colors, unit: float, screen: Component, reader: Reader) -> None:
        """`unit` is the number of pixels in a point."""
        self._unit = unit
        icons = [part.box for part in screen.walk() if part.type in ("icon", "status_bar")]
        marks = [mark for part in screen.walk() if (mark := _mark_of(part))]
        self._lettering = Lettering(colors, unit, reader, icons + marks)

    def in_parts(self, found: list[Component]) -> list[Component]:
        """The detector's parts, with each text replaced by what was read in it."""
        parts = [part for part in found if part.type not in TEXTS]
        for part in sorted(found, key=lambda p: -(p.score or 0)):
            if part.type in TEXTS:
                blocks = self._lettering.read(part, _LEAST_SCORE)
                parts += [part] if blocks is None else blocks
        return parts

    def in_marks(self, marks: list[Component]) -> list[Component]:
        """Some leftovers are text that the detector missed."""
        parts = []
        for number, mark in enumerate(marks):
            box, blocks = mark.box, None
            is_likely = 5 < box.height / self._unit < 90 and box.width > box.height
            if mark.type == "image" and is_likely and number < _MOST_MARKS_READ:
                blocks = self._lettering.read(replace(mark, type="text"), _SURE_SCORE)
            parts += [mark] if blocks is None else blocks
        return parts


def _mark_of(part: Component) -> Box | None:
    """The box or the dot before a caption, which would otherwise be read as its first letter."""
    starts = [child.box.x - part.box.x for child in part.children if child.type in TEXTS]
    if part.type not in CHOICES or not starts or min(starts) < part.box.height / 2:
        return None
    return replace(part.box, width=min(*starts, _MARK_WIDTH * part.box.height))
