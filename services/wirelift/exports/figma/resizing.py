"""Choose Hug, Fill or Fixed, so that auto layout gives each layer the box that flexbox gave it.

Auto layout is the poorer of the two. What hugs never shrinks. What fills takes an equal share,
from nothing, and gives a parent that hugs no size. Where that would move things, a size is fixed.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from wirelift.core import design as d
from wirelift.design.flexbox import Measures, Placed

ACROSS, DOWN = 0, 1
Resizing = tuple[d.Sizing, d.Sizing]  # across and down; only the modes and the limits count

# In points.
_SAME = 0.5
_TIGHT = 1.5  # words with less to spare hug, since Figma's own measure of them could wrap them


def _size(placed: Placed, axis: int) -> float:
    return (placed.width, placed.height)[axis]


def _sizing(placed: Placed, axis: int) -> d.Sizing:
    return (placed.element.width, placed.element.height)[axis]


def _padding(placed: Placed, axis: int) -> float:
    padding = placed.element.stack.padding
    return (padding.across, padding.down)[axis]


def _clamped(size: float, sizing: d.Sizing) -> float:
    return max(min(size, sizing.most or math.inf), sizing.least)


def spare_room(parent: Placed, line: Sequence[Placed], axis: int) -> float:
    """Along a line of its children."""
    used = sum(_size(child, axis) for child in line) + parent.element.stack.gap * (len(line) - 1)
    return _size(parent, axis) - _padding(parent, axis) - used


class Resizer:
    def __init__(self, text_styles: Mapping[str, d.TextStyle]) -> None:
        self._measures = Measures(text_styles)

    def children(self, parent: Placed, own: Resizing) -> dict[str, Resizing]:
        """By id. `own` is the parent's."""
        across, down = (self._stacked(parent, axis, own[axis]) for axis in (ACROSS, DOWN))
        floating = {
            child.element.id: (self._floating(child, ACROSS), self._floating(child, DOWN))
            for child in parent.children
            if child.element.anchor
        }
        return floating | {key: (across[key], down[key]) for key in across}

    def _floating(self, child: Placed, axis: int) -> d.Sizing:
        """One that fills is stretched by its constraints."""
        return d.fixed(0) if _sizing(child, axis).mode == d.FILL else self._settled(child, axis)

    def _stacked(self, parent: Placed, axis: int, own: d.Sizing) -> dict[str, d.Sizing]:
        direction, rows, hugs = parent.element.stack.direction, parent.rows, own.mode == d.HUG
        lines = [[child for (child,) in rows]] if direction == d.COLUMN and rows else rows
        chosen: dict[str, d.Sizing] = {}
        for line in lines:
            if (direction, axis) in ((d.COLUMN, DOWN), (d.ROW, ACROSS)):
                filling = {} if hugs else self._sharing(parent, line, axis)
            else:
                filling = self._stretching(parent, line, axis, hugs)
            for child in line:
                key = child.element.id
                chosen[key] = filling.get(key) or self._settled(child, axis)
        return chosen

    def _can_hug(self, placed: Placed, axis: int) -> bool:
        element, sizing = placed.element, _sizing(placed, axis)
        if sizing.mode == d.FIXED or not (element.text or element.stacked):
            return False
        if axis == DOWN:
            content = self._measures.sized(element, placed.width).height
            return not element.ratio and not sizing.most and abs(content - placed.height) < _SAME
        if element.text and not self._can_hug(placed, DOWN):  # words can't hug only across
            return False
        content = max(self._measures.content_widths(element)[1], sizing.least)
        within = _TIGHT if element.text else _SAME
        return element.stack.direction != d.GRID and -_SAME < placed.width - content < within

    def _settled(self, placed: Placed, axis: int) -> d.Sizing:
        """For a layer that isn't to fill."""
        sizing = _sizing(placed, axis)
        return d.hug(sizing.least, sizing.most) if self._can_hug(placed, axis) else d.fixed(0)

    def _would_fill(self, placed: Placed, axis: int) -> bool:
        element, mode = placed.element, _sizing(placed, axis).mode
        if axis == DOWN or mode == d.FIXED or not (element.text or element.stacked):
            return mode == d.FILL
        if mode == d.FILL and (element.stacked or element.one_line):
            return True
        return not self._can_hug(placed, axis)  # it fills, or it was shrunk

    def _sharing(self, parent: Placed, line: Sequence[Placed], axis: int) -> dict[str, d.Sizing]:
        """Those that fill along the line. The largest is the last to give that up."""
        wraps = axis == ACROSS and len(parent.rows) > 1
        fillers = [
            (child, self._on_its_line(child) if wraps else _sizing(child, axis))
            for child in sorted(line, key=lambda c: (not self._can_hug(c, axis), _size(c, axis)))
            if self._would_fill(child, axis)
        ]
        spare = spare_room(parent, line, axis)
        while fillers and not _share_equally(fillers, axis, spare):
            del fillers[0]
        return {child.element.id: replace(sizing, mode=d.FILL) for child, sizing in fillers}

    def _on_its_line(self, child: Placed) -> d.Sizing:
        """A line breaks by the least widths of those that fill."""
        sizing = child.element.width
        word = self._measures.content_widths(child.element)[0]
        least = (sizing.least or word) if sizing.mode == d.FILL else child.width
        return replace(sizing, least=min(least, child.width))

    def _stretching(
        self, parent: Placed, line: Sequence[Placed], axis: int, hugs: bool
    ) -> dict[str, d.Sizing]:
        """Those that fill across the line, or fill a grid's cells."""
        stack = parent.element.stack
        room = _size(parent, axis) - _padding(parent, axis)
        is_hugged = hugs or (axis == DOWN and (len(parent.rows) > 1 or stack.direction == d.GRID))
        if stack.direction == d.GRID and axis == ACROSS:
            room = (room + stack.gap) / columns_of(parent) - stack.gap
        elif is_hugged:
            room = max(_size(child, axis) for child in line)
        fillers = [
            child
            for child in line
            if self._would_fill(child, axis)
            and abs(_clamped(room, _sizing(child, axis)) - _size(child, axis)) < _SAME
        ]
        largest = [child for child in line if _size(child, axis) > room - _SAME]
        filling = {
            child.element.id: replace(_sizing(child, axis), mode=d.FILL) for child in fillers
        }
        if is_hugged and all(child.element.id in filling for child in largest):
            # One of them must give the line its size.
            del filling[max(largest, key=lambda child: self._can_hug(child, axis)).element.id]
        return filling


def columns_of(grid: Placed) -> int:
    stack = grid.element.stack
    if not stack.least_column:
        return stack.columns
    room = grid.width - stack.padding.across + stack.gap
    return max(int(room / (stack.least_column + stack.gap) + 1e-4), 1)


def _share_equally(fillers: Sequence[tuple[Placed, d.Sizing]], axis: int, spare: float) -> bool:
    """Whether one share, within their limits, gives each its size.

    It must hold whether or not a share includes padding, in which Figma's versions differ.
    """
    for counts_padding in (False, True):
        low, high = -math.inf, math.inf
        for child, sizing in fillers:
            size = _size(child, axis)
            share = size - _padding(child, axis) * counts_padding
            low = low if size < sizing.least + _SAME else max(low, share)
            high = high if sizing.most and size > sizing.most - _SAME else min(high, share)
        has_room_left = spare > _SAME and high < math.inf
        if low > high + _SAME or has_room_left or (spare < -_SAME and low > -math.inf):
            return False
    return True
