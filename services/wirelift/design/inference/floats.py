"""Hold what floats to the nearest edges of its parent."""

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design.inference.parts import Part, Xyxy

_WIDE = 0.6  # of its parent's width, from which it holds to both edges
_WHOLE = 0.9  # of its parent's height


def anchored(element: d.Element, part: Part, frame: Xyxy, centred_within: float) -> d.Element:
    """`element` has the size that it would keep."""
    left, top = part.x0 - frame[0], part.y0 - frame[1]
    right, bottom = frame[2] - part.x1, frame[3] - part.y1
    width, height, across, down = element.width, element.height, d.START, d.START
    if part.width >= _WIDE * (frame[2] - frame[0]) and width.mode != d.FIXED:
        width = d.fill()
    elif abs(left - right) <= centred_within:
        across, left, right = d.CENTER, 0, 0
    else:
        across, left, right = (d.END, 0, right) if right < left else (d.START, left, 0)
    if part.height >= _WHOLE * (frame[3] - frame[1]) and not part.is_text:
        height = d.fill()
    elif part.type == "modal" and abs(top - bottom) <= centred_within:
        down, top, bottom = d.CENTER, 0, 0
    else:
        down, top, bottom = (d.END, 0, bottom) if bottom < top / 3 else (d.START, top, 0)
    if element.width.mode == d.FILL and width is element.width:
        width = d.fixed(part.width)
    return replace(
        element,
        width=width,
        height=height,
        margin=d.Edges(top, right, bottom, left),
        anchor=d.Anchor(across, down, part.is_behind),
    )


def with_floats(stacked: list[d.Element], floats: list[d.Element]) -> tuple[d.Element, ...]:
    behind = [element for element in floats if element.anchor and element.anchor.behind]
    return (*behind, *stacked, *(e for e in floats if e.anchor and not e.anchor.behind))
