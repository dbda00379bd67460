"""Measured distances to gaps, margins and padding. All are in points."""

from collections.abc import Sequence
from itertools import accumulate

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design.inference.parts import Part

NOISE = 1  # a margin this small is left out
CENTRED = 3  # between the room on one side and on the other
WIDEST_MARGIN, WIDEST_GAP, USUAL_PADDING = 56, 32, 16


def is_centred(part: Part, left: float, right: float) -> bool:
    return abs(2 * part.middle - left - right) <= CENTRED


def as_margin(points: float) -> float:
    return round(points) if points > NOISE else 0


def with_margin(element: d.Element, top: float = 0, left: float = 0) -> d.Element:
    if not (top or left):
        return element
    old = element.margin
    return replace(element, margin=replace(old, top=old.top + top, left=old.left + left))


def spacing(starts: Sequence[float], sizes: Sequence[float]) -> tuple[float, list[float], float]:
    """The gap, each one's margin beyond it, and where the last ends. No error adds up."""
    first, later = starts[0], starts[1:]
    if not later:
        return 0, [0], first + sizes[0]
    even = max(round((starts[-1] - first - sum(sizes[:-1])) / len(later)), 0)
    *places, end = accumulate((size + even for size in sizes), initial=first)
    if all(abs(a - b) <= NOISE + 0.5 for a, b in zip(places, starts, strict=True)):
        return even, [0] * len(starts), end - even
    gap = max(round(min(start - starts[k] - sizes[k] for k, start in enumerate(later))), 0)
    margins, end = [0.0], first + sizes[0]
    for start, size in zip(later, sizes[1:], strict=True):
        margins.append(as_margin(start - end - gap))
        end += gap + margins[-1] + size
    return gap, margins, end


def end_padding(part: Part, before: float, after: float) -> float:
    """Words end raggedly, so only a box shows where the padding begins."""
    last = max((leaf for c in part.children for leaf in c.leaves()), key=lambda leaf: leaf.x1)
    is_flush = not last.is_text or last.x0 > part.x0 + part.width / 2
    if is_flush and after <= before + WIDEST_GAP:
        return after
    return 0 if part.is_loose else min(after - (after > 1), before, 2 * USUAL_PADDING)


def closing(part: Part, padding: d.Edges, content_end: float) -> tuple[d.Edges, d.Sizing]:
    """Room below the content is padding, if it is like that above. More makes a least height."""
    below = max(round(part.y1 - content_end), 0)
    if part.is_loose and not part.grows:
        return padding, d.hug()
    if below <= padding.top + USUAL_PADDING:
        return replace(padding, bottom=below), d.hug()
    return replace(padding, bottom=USUAL_PADDING), d.hug(part.height)
