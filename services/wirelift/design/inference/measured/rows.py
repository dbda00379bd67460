"""Rows. One is of even cells, or packed together, or spread over its width."""

from collections.abc import Sequence
from math import remainder
from typing import NamedTuple

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BUTTONS, FIELDS, SCREEN, TOGGLES
from wirelift.design.inference.measured.columns import in_column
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
from wirelift.design.inference.parts import ACROSS, Part, bounds, gaps_between
from wirelift.design.inference.themed import LEAST_FIELD_TEXT
from wirelift.design.inference.wrapping import wrapping_row

# In points.
_WIDEST_SIDEBAR, _TALLEST_LINE, _SHORTEST_PANEL = 340, 160, 56
_LEAST_GAP, _LEAST_BETWEEN_CELLS = 8, 12

_MOST_SHARES = 48  # of one row


class _Across(NamedTuple):
    """A row whose widths are settled. A spacer may come before the elements of its parts."""

    stack: d.Stack
    elements: list[d.Element]
    widths: list[float]


def row(fit: Fitting, part: Part, left: float, right: float) -> d.Element:
    stack, elements, widths = (
        _even_cells(fit, part, left, right)
        or _packed(fit, part, left, right)
        or _spread(fit, part, left, right)
    )
    elements = fit.agreeing(elements, widths)
    if part.type in FIELDS - {"text_area"} and sum(bool(e.text) for e in elements) == 1:
        elements = [
            replace(e, one_line=True, width=d.fill(least=LEAST_FIELD_TEXT)) if e.text else e
            for e in elements
        ]
    element = _with_heights(fit, part, _Across(stack, elements, widths))
    if part.type in BUTTONS | FIELDS | TOGGLES:
        return element
    return wrapping_row(element, widths, right - left - stack.padding.across, fit.measures)


def _with_heights(fit: Fitting, part: Part, across: _Across) -> d.Element:
    (stack, elements, widths), children = across, part.children
    _, y0, _, y1 = bounds(children)
    y0 = max(y0, part.y0)
    is_level = y1 - y0 < _TALLEST_LINE and (len(children) > 1 or not part.is_loose)
    is_level = is_level and all(abs(c.y0 + c.y1 - y0 - y1) <= CENTRED for c in children)
    is_level |= part.type in FIELDS - {"text_area"} and y1 - y0 < _SHORTEST_PANEL
    tallest = 0.0
    for k, child in enumerate(children, len(elements) - len(children)):
        element, above = elements[k], 0 if is_level else as_margin(child.y0 - y0)
        height = fit.measures.height(element, widths[k] + element.margin.across)
        tallest = max(tallest, above + height)
        if child.children and not child.is_loose and element.id == child.element.id:
            is_full = not above and y1 - child.y1 <= CENTRED and child.height > _SHORTEST_PANEL
            if (part.grows or part.type == SCREEN) and part.y1 - child.y1 <= NOISE:
                element = replace(element, height=d.fill())  # the window gives it its height
            elif is_full and len(children) > 1:
                element = replace(element, height=d.fill(least=element.height.least))
        elements[k] = with_margin(element, top=above)
    top, below = y0 - part.y0, part.y1 - y0 - tallest
    is_in_the_middle = abs(top - below) <= CENTRED * (1 + (part.type in FIELDS))
    if is_level and is_in_the_middle and not part.is_loose:
        inset = max(min(top, below, USUAL_PADDING // 2), 0)
        padding, sizing = replace(stack.padding, top=inset, bottom=inset), d.hug(part.height)
    else:
        padding, sizing = closing(part, replace(stack.padding, top=top), y0 + tallest)
    align = d.CENTER if is_level and (is_in_the_middle or not sizing.least) else d.START
    stack = replace(stack, padding=padding, align=align)
    return replace(part.element, stack=stack, height=sizing, children=tuple(elements))


def _stack(gap: float, before: float, after: float, justify: str = d.START) -> d.Stack:
    return d.Stack(d.ROW, gap, padding=d.Edges(0, after, 0, before), justify=justify)


def _even_cells(fit: Fitting, part: Part, left: float, right: float) -> _Across | None:
    """As in a tab bar: equal shares of the width, each with its content in the middle."""
    children, count = part.children, len(part.children)
    if count < 2 or any(map(fit.stretches, children)):
        return None
    first, last = children[0].middle, children[-1].middle
    pitch = (last - first) / (count - 1)
    side = (right - left - count * pitch) / 2
    gap, side = as_margin(-2 * side), as_margin(side)
    width = (right - left - 2 * side - gap * (count - 1)) / count
    if not (
        all(abs(c.middle - first - k * pitch) <= 2 * NOISE for k, c in enumerate(children))
        and abs(first + last - left - right) <= CENTRED + NOISE
        and max(gap, side) <= WIDEST_GAP
        and max(child.width for child in children) < width
        and min(gaps_between(children, ACROSS)) > _LEAST_BETWEEN_CELLS + gap
    ):
        return None
    cells = [
        in_column(fit, c, c.middle - width / 2, c.middle + width / 2, d.START)
        if c.is_text or c.is_loose
        else fit.cell(c, c.middle - width / 2, c.middle + width / 2)
        for c in children
    ]
    return _Across(_stack(gap, side, side), cells, [width] * count)


def _packed(fit: Fitting, part: Part, left: float, right: float) -> _Across | None:
    """Close together, each at its own width, at the start, the middle or the end."""
    children, gaps = part.children, gaps_between(part.children, ACROSS)
    first, last = children[0], children[-1]
    before, after = max(first.x0 - left, 0), max(right - last.x1, 0)
    is_parted = max(gaps, default=0) > WIDEST_GAP
    is_at_the_ends = len(children) == 2 and is_parted and not first.has_words
    is_at_the_ends = is_at_the_ends and max(before, after) <= WIDEST_MARGIN
    if (gaps and any(map(fit.stretches, children))) or (is_parted and not is_at_the_ends):
        return None
    off_centre = abs((first.ink or first.xyxy)[0] + (last.ink or last.xyxy)[2] - left - right)
    is_in_the_middle = off_centre <= CENTRED + (part.type in BUTTONS) and before > NOISE
    is_all_across = len(children) > 2 and before <= WIDEST_GAP and part.type not in BUTTONS
    is_in_the_middle = is_in_the_middle and part.type not in FIELDS and not is_all_across
    is_at_the_end = before > max(2 * after, USUAL_PADDING) and after <= WIDEST_MARGIN
    # As when a button's icon wasn't found. Its words should still keep to the middle.
    is_near_the_middle = before > WIDEST_MARGIN and abs(before - after) <= min(WIDEST_MARGIN, after)
    if not (is_in_the_middle or is_near_the_middle or is_at_the_end or before <= WIDEST_MARGIN):
        return None
    elements = [fit.alone(child) for child in children]
    widths = [_width(fit, e, child) for e, child in zip(elements, children, strict=True)]
    if is_at_the_ends:
        return _Across(_stack(_LEAST_GAP, before, after, d.BETWEEN), elements, widths)
    if fit.stretches(first):
        if max(before, after) <= WIDEST_GAP and not first.is_text:
            return _Across(_stack(0, before, after), elements, widths)
        elements = [replace(elements[0], width=d.fill(most=first.width))]
    gap, margins, end = spacing([child.x0 for child in children], widths)
    inset = max(min(before, right - end - NOISE, USUAL_PADDING), 0) // 1
    if part.is_loose and not (fit.stretches(first) and before > WIDEST_MARGIN):
        inset = 0
    if is_in_the_middle:
        stack = _stack(gap, inset, inset, d.CENTER)
    elif is_near_the_middle:
        off = round(before - (right - end))
        stack = _stack(gap, max(off, 0), max(-off, 0), d.CENTER)
    elif is_at_the_end:
        stack = _stack(gap, 0, as_margin(after), d.END)
    else:
        stack = _stack(gap, before, inset)
    spaced = [with_margin(e, left=margin) for e, margin in zip(elements, margins, strict=True)]
    return _Across(stack, spaced, widths)


def _spread(fit: Fitting, part: Part, left: float, right: float) -> _Across:
    """Each wide gap is taken by what comes before it, which fills. A centred title takes two."""
    children, gaps = part.children, gaps_between(part.children, ACROSS)
    before, after = max(children[0].x0 - left, 0), max(right - children[-1].x1, 0)
    gap = max(min([g for g in gaps if g <= WIDEST_GAP] or [_LEAST_GAP * bool(gaps)]), 0)
    start = before if before <= WIDEST_MARGIN else 0
    end = end_padding(part, start, after) if after > NOISE else 0
    takes = [g > WIDEST_GAP for g in gaps] + [after - end > NOISE]
    has_title = len(children) in (2, 3) and takes[0] and takes[1] and children[1].is_text
    has_title = has_title and is_centred(children[1], left, right)
    takes[0] = takes[0] and not has_title and not _is_sidebar(children[0], fit.screen)
    stops = [child.x0 - gap for child in children[1:]] + [right - end]
    elements, widths, x = [], [], left + before
    if before > start:
        elements, widths = [d.Element("", d.GROUP, d.fill())], [before - gap]
    for k, (child, stop) in enumerate(zip(children, stops, strict=True)):
        margin = 0 if has_title and k == 1 else as_margin(round(child.x0 - x))
        x += margin
        if takes[k]:
            is_box = not (child.is_text or child.is_loose)
            element = (
                fit.cell(child, x, stop) if is_box else in_column(fit, child, x, stop, d.START)
            )
            width = stop - x - element.margin.across
        elif (element := fit.alone(child)).width.mode == d.FILL:
            width = max(min(child.x1, stop) - x, 1)
        else:
            width = _width(fit, element, child)
            if k == len(gaps) and elements and elements[-1].width.mode == d.FILL:
                widths[-1] += stop - x - width  # it keeps to the end, however wide its type is
        x += element.margin.across + width + gap
        elements.append(with_margin(element, left=margin))
        widths.append(width)
    has_sidebar = bool(gaps) and before == start and _is_sidebar(children[0], fit.screen)
    elements = _with_shares(elements, widths, may_round=not has_sidebar)
    if has_sidebar and any(e.width.value > 1 for e in elements[1:] if e.width.mode == d.FILL):
        # With so small a share it keeps its width, until it has a line to itself.
        elements[0] = replace(elements[0], width=d.fill(least=widths[0]))
    return _Across(_stack(gap, start, end), elements, widths)


def _is_sidebar(part: Part, screen: Part) -> bool:
    is_tall = part.height > 0.6 * screen.height and part.x0 < screen.width / 8
    return is_tall and not part.is_loose and part.width <= min(_WIDEST_SIDEBAR, screen.width / 3)


def _width(fit: Fitting, element: d.Element, part: Part) -> float:
    return part.width if element.width.mode == d.FILL else fit.measures.outer_widths(element)[1]


def _in_low_terms(shares: dict[int, int]) -> dict[int, int]:
    """Such as 2 and 1 for 748 and 375, where that moves no edge."""
    whole = sum(shares.values())
    for count in range(len(shares), _MOST_SHARES + 1):
        step = whole / count
        if all(
            share > step / 2 and abs(remainder(share, step)) <= NOISE for share in shares.values()
        ):
            return {k: round(share / step) for k, share in shares.items()}
    return shares


def _with_shares(
    elements: list[d.Element], widths: Sequence[float], may_round: bool
) -> list[d.Element]:
    """What fills gets its share of the room beyond its own padding."""
    shares = {
        k: max(round(width - element.stack.padding.across), 1)
        for k, (element, width) in enumerate(zip(elements, widths, strict=True))
        if element.width.mode == d.FILL
    }
    if not shares or max(shares.values()) - min(shares.values()) <= NOISE + 1:
        return elements
    shares = _in_low_terms(shares) if may_round else shares
    return [
        replace(e, width=replace(e.width, value=shares[k])) if k in shares else e
        for k, e in enumerate(elements)
    ]
