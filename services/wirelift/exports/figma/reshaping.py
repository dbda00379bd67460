"""Rewrite a screen with only what Figma has, so that each element can be one layer."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from wirelift.core import design as d
from wirelift.design.flexbox import Placed, lay_out
from wirelift.exports.figma.margins import without_margins


def reshaped(screen: d.Element, text_styles: Mapping[str, d.TextStyle]) -> Placed:
    plain = without_margins(lay_out(screen.changed(_split), text_styles))
    return lay_out(_with_fixed_bars(lay_out(plain, text_styles)), text_styles)


def _split(element: d.Element) -> d.Element:
    """A text layer has no box to paint, and each child of a grid takes a cell."""
    outer = replace(element, stack=d.Stack(padding=element.stack.padding))
    has_a_box = element.surface != d.Surface() or element.picture or outer.stack != d.Stack()
    hugs_only_across = element.width.mode == d.HUG and element.height.mode != d.HUG
    if element.text and (has_a_box or hugs_only_across):
        words = replace(
            element,
            width=d.fill(),
            height=d.hug(),
            margin=d.Edges(),
            stack=d.Stack(),
            surface=d.Surface(),
            picture="",
            ratio=0,
            anchor=None,
            dock="",
            link="",
        )
        return replace(outer, id=f"{element.id}.box", type="container", text="", children=(words,))
    if element.stack.direction == d.GRID and element.stacked != element.children:
        stack = replace(element.stack, padding=d.Edges())
        cells = d.Element(
            f"{element.id}.cells",
            d.GROUP,
            d.fill(),
            d.fill(),
            stack=stack,
            children=element.stacked,
        )
        return replace(outer, children=(cells, *(c for c in element.children if c.anchor)))
    return element


def _with_fixed_bars(screen: Placed) -> d.Element:
    """Figma holds a layer still while the rest scrolls only if it ignores auto layout."""
    element, stack = screen.element, screen.element.stack
    stacked = [child for child in screen.children if not child.element.anchor]
    top = list(takewhile(lambda child: child.element.dock == d.TOP, stacked))
    bottom = list(takewhile(lambda child: child.element.dock == d.BOTTOM, reversed(stacked)))
    if stack.direction != d.COLUMN or stack.justify or not 0 < len(top + bottom) < len(stacked):
        return element
    over = [c.box for c in screen.children if c.element.anchor and not c.element.anchor.behind]
    if any(box.y < bar.box.bottom and bar.y < box.bottom for bar in top + bottom for box in over):
        return element  # a fixed layer would come in front of what floats over it
    bars = {bar.element.id: _floating(bar, screen) for bar in top + bottom}
    padding = replace(
        stack.padding,
        top=stack.padding.top + sum(bar.height + stack.gap for bar in top),
        bottom=stack.padding.bottom + sum(bar.height + stack.gap for bar in bottom),
    )
    children = tuple(bars.get(child.id, child) for child in element.children)
    return replace(element, stack=replace(stack, padding=padding), children=children)


def _floating(bar: Placed, screen: Placed) -> d.Element:
    element = bar.element
    right, below = screen.width - bar.box.right, screen.height - bar.box.bottom
    return replace(
        element,
        height=d.fixed(bar.height) if element.height.mode == d.FILL else element.height,
        margin=d.Edges(bar.y, right, below, bar.x),
        anchor=d.Anchor(down=d.END if element.dock == d.BOTTOM else d.START),
    )
