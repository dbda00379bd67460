"""Figma has no margins. They become a parent's padding or gap, or else a frame's own padding."""

from dataclasses import astuple, replace
from itertools import pairwise

from wirelift.core import design as d
from wirelift.core.looks import SIDES
from wirelift.design.flexbox import Placed

MARGIN = "margin"  # the type of a frame that only keeps room around its one child

_ALONG = {d.COLUMN: (d.TOP, d.BOTTOM), d.ROW: (d.LEFT, d.RIGHT)}
_ACROSS = {d.COLUMN: _ALONG[d.ROW], d.ROW: _ALONG[d.COLUMN]}


def without_margins(placed: Placed) -> d.Element:
    """Only what floats keeps its margin. All that shows stays where it was."""
    element = placed.element
    children = [_with_its_share(without_margins(child), child) for child in placed.children]
    stacked = [child for child in children if not child.anchor]
    stack, margins = element.stack, [vars(child.margin).copy() for child in stacked]
    if stacked and (
        stack.direction == d.COLUMN or (stack.direction, len(placed.rows)) == (d.ROW, 1)
    ):
        stack = _with_common_margins(stack, margins, stacked)
    framed = iter([_framed(child, d.Edges(**m)) for child, m in zip(stacked, margins, strict=True)])
    inside = tuple(child if child.anchor else next(framed) for child in children)
    return replace(element, stack=stack, children=inside)


def _with_its_share(element: d.Element, placed: Placed) -> d.Element:
    """A share is of the room beyond its padding, which may have grown."""
    if element.width.mode != d.FILL:
        return element
    share = max(placed.width - element.stack.padding.across, 1)
    return replace(element, width=replace(element.width, value=share))


def _with_common_margins(
    stack: d.Stack, margins: list[dict[str, float]], children: list[d.Element]
) -> d.Stack:
    """What the stack takes over is taken from `margins`."""
    padding, (before, after) = vars(stack.padding).copy(), _ALONG[stack.direction]
    sharers = {before: margins[:1], after: margins[-1:]}
    for side in SIDES:
        common = min(margin[side] for margin in sharers.get(side, margins))
        padding[side] += common
        for margin in sharers.get(side, margins):
            margin[side] -= common
    gaps = [a[after] + b[before] for a, b in pairwise(margins)]
    least = min(gaps, default=0)
    for k, gap in enumerate(gaps):
        # The rest goes to the neighbour that needs no new frame for it.
        has_room = any(margins[k][side] for side in (before, *_ACROSS[stack.direction]))
        goes_back = (has_room or _is_unseen(children[k])) and not _is_unseen(children[k + 1])
        rest = gap - least
        margins[k][after], margins[k + 1][before] = (rest, 0) if goes_back else (0, rest)
    return replace(stack, gap=stack.gap + least, padding=d.Edges(**padding))


def _is_unseen(element: d.Element) -> bool:
    """Nothing would show if its box grew by its margin."""
    is_plain = element.type == d.GROUP and element.surface == d.Surface()
    is_marked = element.picture or element.link or element.ratio or element.text or element.ink
    return is_plain and not is_marked and element.stacked == element.children


def _framed(element: d.Element, margin: d.Edges) -> d.Element:
    bare = replace(element, margin=d.Edges())
    if margin == d.Edges():
        return bare
    width, height = _grown(element.width, margin.across), _grown(element.height, margin.down)
    if _is_unseen(element):
        sides = zip(astuple(element.stack.padding), astuple(margin), strict=True)
        stack = replace(element.stack, padding=d.Edges(*map(sum, sides)))
        return replace(bare, width=width, height=height, stack=stack)
    return d.Element(
        f"{element.id}.{MARGIN}",
        MARGIN,
        d.hug() if width.mode == d.FIXED else width,
        height if height.mode == d.FILL else d.hug(),
        stack=d.Stack(padding=margin),
        children=(replace(bare, width=_inner(bare.width), height=_inner(bare.height), dock=""),),
        dock=element.dock,
    )


def _grown(sizing: d.Sizing, by: float) -> d.Sizing:
    value = sizing.value + by * (sizing.mode == d.FIXED)
    least, most = (limit and limit + by for limit in (sizing.least, sizing.most))
    return d.Sizing(sizing.mode, value, least, most)


def _inner(sizing: d.Sizing) -> d.Sizing:
    """The frame around it has taken over its limits."""
    return d.fill() if sizing.mode == d.FILL else sizing
