"""Columns and grids."""

from statistics import mean

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design.inference.measured.fitting import Fitting
from wirelift.design.inference.measured.spacing import (
    CENTRED,
    NOISE,
    USUAL_PADDING,
    WIDEST_GAP,
    WIDEST_MARGIN,
    as_margin,
    closing,
    end_padding,
    is_centred,
    spacing,
    with_margin,
)
from wirelift.design.inference.measured.tables import table
from wirelift.design.inference.parts import ACROSS, Part, bounds, gaps_between, is_table
from wirelift.design.inference.wrapping import least_column


def column(fit: Fitting, part: Part, left: float, right: float) -> d.Element:
    if is_table(part):
        return table(fit, part)
    children = part.children
    before, after = _side_padding(fit, part, left, right)
    start, end = left + before, right - after
    room = end - start
    boxes = [c for c in children if not (c.is_text or c.is_loose) and c.width < room - 2 * NOISE]
    align = d.CENTER if boxes and all(is_centred(c, start, end) for c in boxes) else d.START
    elements = [in_column(fit, child, start, end, align) for child in children]
    elements = fit.agreeing(elements, [room] * len(elements))
    top = max(children[0].y0, part.y0)
    heights = [fit.measures.height(element, room) for element in elements]
    gap, margins, bottom = spacing([top, *(child.y0 for child in children[1:])], heights)
    placed = (
        with_margin(replace(element, height=d.fill()) if child.grows else element, top=margin)
        for child, element, margin in zip(children, elements, margins, strict=True)
    )
    padding, height = closing(part, d.Edges(top - part.y0, after, 0, before), bottom)
    stack = d.Stack(d.COLUMN, gap, padding=padding, align=align)
    return replace(part.element, stack=stack, height=height, children=tuple(placed))


def _side_padding(fit: Fitting, part: Part, left: float, right: float) -> tuple[float, float]:
    x0, _, x1, _ = bounds(part.children)
    before, after = max(x0 - left, 0), max(right - x1, 0)
    if part.is_loose and len(part.children) == 1:
        return 0, 0
    is_all_centred = all(
        is_centred(c, left, right) and not (c.is_loose or fit.stretches(c)) for c in part.children
    )
    if is_all_centred or before > WIDEST_MARGIN:
        side = 0 if part.is_loose else min(before, after, USUAL_PADDING)
        return side, side
    return before, end_padding(part, before, after)


def in_column(fit: Fitting, part: Part, left: float, right: float, align: str) -> d.Element:
    if part.is_loose:
        return fit.filling(part, left, right)
    if part.is_text:
        return fit.words(part, left, right) or fit.cell(part, left, right)
    before, after = as_margin(part.x0 - left), as_margin(right - part.x1)
    widest = WIDEST_GAP if is_centred(part, left, right) else WIDEST_MARGIN
    if fit.stretches(part) and max(before, after) <= widest:
        return replace(fit.alone(part), margin=d.Edges(0, after, 0, before))
    if align != d.CENTER and before > widest:
        return fit.cell(part, left, right)
    element = fit.alone(part)
    width = d.fill(most=part.width) if fit.stretches(part) else element.width
    return replace(element, width=width, margin=d.Edges(left=0 if align == d.CENTER else before))


def grid(fit: Fitting, part: Part, left: float, right: float) -> d.Element:
    columns, cells = part.columns, part.children
    gap = max(round(mean(gaps_between(cells[:columns], ACROSS))), 0)
    width = max(right - left - gap * (columns - 1), 0) / columns
    elements = [fit.filling(cell, cell.x0, cell.x0 + width) for cell in cells]
    elements = fit.agreeing(elements, [width] * len(cells))
    lines = [range(k, min(k + columns, len(cells))) for k in range(0, len(cells), columns)]
    heights = [max(fit.measures.height(elements[k], width) for k in line) for line in lines]
    tops = [min(cells[k].y0 for k in line) for line in lines]
    for line, height in zip(lines, heights, strict=True):
        for k in line:
            if cells[k].children and cells[k].height >= height - CENTRED:
                elements[k] = replace(elements[k], height=d.fill(least=elements[k].height.least))
    line_gap = (tops[-1] - tops[0] - sum(heights[:-1])) / (len(lines) - 1) if lines[1:] else gap
    least = least_column(elements, columns, gap, right - left, fit.measures)
    stack = d.Stack(d.GRID, gap, max(round(line_gap), 0), columns=columns, least_column=least)
    return replace(part.element, stack=stack, children=tuple(elements))
