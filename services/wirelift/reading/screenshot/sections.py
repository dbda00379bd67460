"""Read a very tall screenshot a section at a time, so that memory doesn't grow with its height."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from PIL import Image

from wirelift.core.nesting import flatten, nest
from wirelift.core.pages import moved_down
from wirelift.core.tree import Box, Component
from wirelift.reading.pixels import Colors

MOST_PIXELS_AT_ONCE = 24_000_000


def in_sections(
    screen: Component, pixels: Image.Image, read: Callable[[Component, Colors], Component]
) -> Component:
    """`read` adds the details to a screen, from the pixels that its boxes are in."""
    most_rows = MOST_PIXELS_AT_ONCE // pixels.width
    if pixels.height <= most_rows:
        return read(screen, np.asarray(pixels))
    found, sections = flatten(screen), []
    for top, bottom in pairwise(_cuts(found, pixels.height, most_rows)):
        box = Box(0, 0, pixels.width, bottom - top)
        section = replace(screen, box=box, children=nest(list(_within(found, top, bottom))))
        colors = np.asarray(pixels.crop((0, top, pixels.width, bottom)))
        sections.append(moved_down(read(section, colors), top))
    # A section with a backdrop of its own stays, as a container.
    whole = replace(sections[0], box=screen.box)
    children = tuple(replace(section, type="container", score=None) for section in sections)
    return replace(whole, children=children).keeping(lambda child: child.style != whole.style)


def _cuts(parts: list[Component], height: int, most_rows: int) -> Iterator[int]:
    """Each goes through the fewest parts that it can, in the second half of its section."""
    crossings = np.zeros(height, int)
    for part in parts:
        crossings[max(int(part.box.y), 0) : int(part.box.bottom) + 1] += 1
    yield (cut := 0)
    while height - cut > most_rows:
        # The last section must not be a sliver.
        first, last = cut + most_rows // 2, min(cut + most_rows, height - most_rows // 4)
        fewest = first + np.flatnonzero(crossings[first:last] == crossings[first:last].min())
        # Boxes are often a little small, so take the middle of the widest gap.
        gap = max(np.split(fewest, np.flatnonzero(np.diff(fewest) > 1) + 1), key=len)
        yield (cut := int(gap[len(gap) // 2]))
    yield height


def _within(parts: list[Component], top: int, bottom: int) -> Iterator[Component]:
    for part in parts:
        y0, y1 = max(part.box.y, top), min(part.box.bottom, bottom)
        if y1 - y0 >= 1:
            yield replace(part, box=Box.from_xyxy(part.box.x, y0 - top, part.box.right, y1 - top))
