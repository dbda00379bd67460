"""Tables. A column's cells share their width, padding and alignment, so they stay in line."""

import math
from collections.abc import Sequence
from statistics import mean, median_low

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.design.inference.floats import with_floats
from wirelift.design.inference.measured.fitting import Fitting
from wirelift.design.inference.measured.spacing import CENTRED, NOISE, as_margin
from wirelift.design.inference.parts import Part

_PADDING = 8  # points, on a side of a cell that its contents don't keep to


def table(fit: Fitting, part: Part) -> d.Element:
    columns = zip(*(row.children for row in part.children), strict=True)
    lines = zip(*(_column(fit, cells) for cells in columns), strict=True)
    stack = d.Stack(d.ROW, align=d.CENTER)
    rows = [
        replace(row.element, width=d.fill(), stack=stack, children=cells)
        for row, cells in zip(part.children, lines, strict=True)
    ]
    agreed = zip(fit.agreeing(rows, [part.width] * len(rows)), _heights(part.children), strict=True)
    return replace(part.element, children=tuple(replace(r, height=d.hug(h)) for r, h in agreed))


def _heights(rows: Sequence[Part]) -> list[float]:
    """Rows about as tall take their mean, so that no rounding adds up down the table."""
    usual = median_low(row.height for row in rows)
    alike = {row: row.height for row in rows if abs(row.height - usual) <= NOISE}
    shared = round(mean(alike.values()), 1)
    return [shared if row in alike else row.height for row in rows]


def _column(fit: Fitting, cells: Sequence[Part]) -> list[d.Element]:
    left, right = cells[0].x0, cells[0].x1
    contents = [part for cell in cells for part in cell.children]
    before = max(min((part.x0 for part in contents), default=left) - left, 0)
    after = max(right - max((part.x1 for part in contents), default=right), 0)
    place = _alignment(contents)
    if place == d.CENTER:
        spare = min(before, after) - min(before, after, _PADDING)
        before, after = before - spare, after - spare
    elif place == d.END:
        before = min(before, _PADDING)
    else:
        after = min(after, _PADDING)
    elements = []
    for cell in cells:
        inside = [_content(fit, c, place, left + before, right - after) for c in cell.children]
        children = with_floats(inside, fit.floats(cell, left, right))
        # A cell holds its contents in its middle.
        low = sum(part.y0 + part.y1 - cell.y0 - cell.y1 for part in cell.children)
        low *= abs(low) > CENTRED
        padding = d.Edges(max(low, 0), after, max(-low, 0), before)
        stack = d.Stack(padding=padding, justify=d.CENTER, align=place)
        elements.append(replace(cell.element, height=d.fill(), stack=stack, children=children))
    needed = max(fit.measures.content_widths(element)[0] for element in elements)
    width = d.fill(max(right - left - before - after, 1), min(math.ceil(needed), right - left))
    return [replace(element, width=width) for element in elements]


def _alignment(contents: Sequence[Part]) -> str:
    """By the edge that most of them share."""

    def sharing(place: str) -> int:
        share = d.PLACES.index(place) / 2
        edges = sorted(part.x0 + share * part.width for part in contents)
        return sum(abs(edge - edges[len(edges) // 2]) <= CENTRED / 2 for edge in edges)

    return max(d.PLACES, key=sharing)


def _content(fit: Fitting, part: Part, place: str, left: float, right: float) -> d.Element:
    before, after = part.x0 - left, right - part.x1
    if place == d.CENTER:
        off = (before - after) * (abs(before - after) > CENTRED)
        margin = d.Edges(0, max(-off, 0), 0, max(off, 0))
    else:
        margin = d.Edges(right=as_margin(after)) if place else d.Edges(left=as_margin(before))
    element = replace(fit.alone(part), margin=margin)
    if part.is_text:
        width = d.fill(most=part.width * fit.stretches(part))
        return replace(element, width=width, text_align=place)
    return replace(element, width=d.fill(most=part.width)) if fit.stretches(part) else element
