"""A page that holds little is set a size larger, as a landing page is, so that it isn't bare."""

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design import scale

_SPACE_GROWTH = 1.3  # which takes each space from 8 to 64 to the next


def enlarged(element: d.Element) -> d.Element:
    stack = element.stack
    return replace(
        element,
        width=_sizing(element.width),
        height=_sizing(element.height),
        margin=_edges(element.margin),
        stack=replace(
            stack,
            gap=_space(stack.gap),
            line_gap=_space(stack.line_gap),
            padding=_edges(stack.padding),
        ),
        text_style=scale.LARGER_STYLES.get(element.text_style, element.text_style),
        children=tuple(map(enlarged, element.children)),
    )


def _size(points: float) -> float:
    """A multiple of 4, unless it is a hairline."""
    return 4 * round(points * scale.ENLARGEMENT / 4) if points > 4 else points


def _space(points: float) -> float:
    return scale.space(points * _SPACE_GROWTH) if points in scale.SPACES[:-1] else _size(points)


def _sizing(sizing: d.Sizing) -> d.Sizing:
    value = _size(sizing.value) if sizing.mode == d.FIXED else sizing.value
    return d.Sizing(sizing.mode, value, _size(sizing.least), _size(sizing.most))


def _edges(edges: d.Edges) -> d.Edges:
    return d.Edges(*map(_space, vars(edges).values()))
