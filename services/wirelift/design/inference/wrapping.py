"""Decide what a row or a grid does with less room, or longer words, than it was made with."""

import math
from collections.abc import Sequence

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design.flexbox import Measures, Placed

_PANEL_FROM, _SIDEBAR_FROM, _NARROWEST_PANEL, _LINE_GAPS = 200, 120, 300, (4, 24)  # points
# Of its width, before a panel goes to a line of its own, and before a grid loses a column.
_PANEL_SHRINKS_TO, _CELL_SHRINKS_TO = 0.65, 0.78
_MOST_GIVEN_UP = 2  # points
_TIGHT = 0.6  # the share of a row that its longest words take


def wrapping_row(
    row: d.Element, widths: Sequence[float], room: float, measures: Measures
) -> d.Element:
    """`widths` are its stacked children's, and `room` is inside its padding."""
    children = list(row.stacked)
    if len(children) < 2:
        return row
    lows = [measures.outer_widths(child)[0] for child in children]
    gaps = row.stack.gap * (len(children) - 1)
    panels = [k for k, child in enumerate(children) if _is_panel(child, widths[k])]
    if len(panels) > 1:
        for k in panels:
            wanted = math.ceil(max(lows[k], min(_PANEL_SHRINKS_TO * widths[k], _NARROWEST_PANEL)))
            least = children[k].width.least or min(wanted, math.floor(widths[k]) - 1)
            children[k] = replace(children[k], width=replace(children[k].width, least=least))
    else:
        worded = [c for c in children if any(e.text and not e.one_line for e in c.walk())]
        is_tight = sum(lows) + gaps > _TIGHT * room and (len(worded) > 1 or len(children) > 3)
        is_tight |= sum(lows) + gaps > _NARROWEST_PANEL
        if not is_tight and sum(child.width.mode == d.HUG for child in worded) < 3:
            return row
    # A row that is full to the point mustn't wrap as it stands, so its gaps give up a little.
    over = sum(_needed(child, measures) for child in children) + gaps - room
    less = max(math.ceil(over / (len(children) - 1) - 0.01), 0)
    if less > min(_MOST_GIVEN_UP, row.stack.gap):
        return row
    stacked, line_gap = iter(children), min(max(row.stack.gap, _LINE_GAPS[0]), _LINE_GAPS[1])
    return replace(
        row,
        stack=replace(row.stack, gap=row.stack.gap - less, wrap=True, line_gap=line_gap),
        children=tuple(child if child.anchor else next(stacked) for child in row.children),
    )


def _is_panel(element: d.Element, width: float) -> bool:
    if element.width.mode != d.FILL:
        return False
    boxes = (e for e in element.walk() if e.type != d.GROUP and not e.text)
    is_sidebar = element.width.least >= _SIDEBAR_FROM
    return is_sidebar or (width >= _PANEL_FROM and any(e.width.mode == d.FILL for e in boxes))


def _needed(element: d.Element, measures: Measures) -> float:
    """The room that it must have, to stay on a line."""
    low, high = measures.outer_widths(element)
    if element.width.mode != d.FILL:
        return high
    return element.width.least + element.margin.across if element.width.least else low


def unbroken(placed: Placed) -> d.Element:
    """A row that rounding has left a point short mustn't wrap at the size that it was made for."""
    element, children = placed.element, tuple(map(unbroken, placed.children))
    if element.stack.wrap and len(placed.rows) > 1:
        element = replace(element, stack=replace(element.stack, wrap=False, line_gap=0))
    is_same = all(a is b for a, b in zip(children, element.children, strict=True))
    return element if is_same else replace(element, children=children)


def least_column(
    cells: Sequence[d.Element], columns: int, gap: float, room: float, measures: Measures
) -> float:
    """A width at which the grid has `columns` as it stands, and fewer before its words are cut."""
    cell, one_more = ((room + gap) / count - gap for count in (columns, columns + 1))
    words = max(measures.outer_widths(child)[0] for child in cells)
    wanted = math.ceil(max(_CELL_SHRINKS_TO * cell, one_more + 1, words))
    return max(min(wanted, math.floor(cell)), 1)
