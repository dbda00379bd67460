"""Frames that were drawn about as tall stand for one device, so they get one height."""

from collections import defaultdict
from collections.abc import Sequence

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design.flexbox import lay_out

_ONE_DEVICE = 1.35  # times the median height; a taller frame is a page that scrolls


def with_shared_heights(design: d.Design, are_drawn: Sequence[bool]) -> d.Design:
    screens, by_width = list(design.screens), defaultdict(list)
    for index, screen in enumerate(screens):
        if are_drawn[index]:
            by_width[screen.width.value].append(index)
    for indices in (found for found in by_width.values() if len(found) > 1):
        heights = {k: lay_out(screens[k], design.text_styles).height for k in indices}
        middle = sorted(heights.values())[len(heights) // 2]
        shared = max(height for height in heights.values() if height <= _ONE_DEVICE * middle)
        for k in indices:
            if heights[k] <= shared:
                screens[k] = replace(screens[k], height=d.fixed(shared))
    return replace(design, screens=tuple(screens))
