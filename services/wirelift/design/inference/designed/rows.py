"""Rows: of even cells, with a centred title, pushed apart, or packed together."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BARS, BUTTONS, FIELDS, PICTURES
from wirelift.design import scale
from wirelift.design.inference.designed.intent import (
    APART,
    SPREAD,
    Frame,
    are_apart,
    is_centred,
    place_of,
)
from wirelift.design.inference.designed.sizing import NAVIGATION, Sizing, Stacked, alike, filling
from wirelift.design.inference.overlaps import BY_HAND
from wirelift.design.inference.parts import (
    ACROSS,
    Part,
    gaps_between,
    group_of,
    is_writing,
    kind_of,
)

_TALLEST_LINE, _MOST_BALANCED = 130, 64  # points
_SMALL = 0.3  # of a row's width
_SHARES = 12  # of a row, as on a page of twelve columns


def row(sizing: Sizing, part: Part, frame: Frame, room: float, holder: str) -> Stacked:
    children = _tabs(part.children) if part.type in NAVIGATION else part.children
    line = group_of(children, d.ROW)
    is_level = _is_level(line, sizing.hand)
    align = d.CENTER if is_level else d.START
    is_tab_bar = part.type in NAVIGATION and len(children) > 1 and not frame.is_wide
    if is_tab_bar or _are_even(sizing, line, frame, holder):
        return _even_cells(sizing, children, room, holder, align)
    apart = [is_apart or holder == "table" for is_apart in are_apart(children, frame)]
    elements = [
        sizing.element(
            c, _frame_in_row(sizing, c, line, frame), room * c.width / line.width, holder
        )
        for c in children
    ]
    gap, justify = _gap(line, apart, frame), d.START
    fills = [k for k, element in enumerate(elements) if element.width.mode == d.FILL]
    is_item = part.type == "list_item"
    title = None if is_item else _title_of(children, apart, frame, holder)
    is_at_the_ends = apart == [True] and frame.right - line.x1 < APART * frame.span
    if title is not None and fills in ([], [title]):
        elements[title] = _centred_title(sizing, elements, title, gap)
    elif fills and not any(apart) and frame.is_wide and line.width < SPREAD * frame.span:
        justify = place_of(line, frame)
        for k in fills:
            elements[k] = replace(elements[k], width=d.fill(most=sizing.size(children[k])[0]))
    elif is_at_the_ends and not fills and not children[0].is_writing:
        justify = d.BETWEEN
    elif fills or any(apart):
        elements = _with_room_taken(sizing, children, elements, apart, frame)
    elif is_item:
        justify = d.CENTER if sizing.are_items_centred else d.START
    elif not part.is_loose or part.grows:
        justify = place_of(line, frame)
    for k, child in enumerate(children):
        is_panel = child.children and not child.is_loose and elements[k].id == child.element.id
        if is_panel and not is_level and BY_HAND.are_equal([child.height, line.height]):
            elements[k] = replace(elements[k], height=d.fill(least=elements[k].height.least))
    return d.Stack(d.ROW, gap, justify=justify, align=align), alike(elements)


def _tabs(parts: list[Part]) -> list[Part]:
    """Those that happen to be drawn closer together are still a tab each."""

    def is_a_run(part: Part) -> bool:
        is_spaced = min(gaps_between(part.children, ACROSS), default=0) > BY_HAND.edge
        return part.is_loose and part.direction == d.ROW and (is_spaced or not part.has_words)

    return [tab for part in parts for tab in (part.children if is_a_run(part) else [part])]


def _is_level(line: Part, hand: float) -> bool:
    """One line, or one tall thing with small things half-way down its sides."""

    def is_beside(part: Part) -> bool:
        is_midway = abs(part.y0 + part.y1 - line.y0 - line.y1) < 0.4 * line.height
        return is_midway and part.height < 0.6 * line.height

    lower = sorted(line.children, key=lambda part: part.height)[:-1]
    return line.height <= _TALLEST_LINE * hand or all(map(is_beside, lower))


def _frame_in_row(sizing: Sizing, part: Part, line: Part, frame: Frame) -> Frame:
    """A group is judged by its own edges, unless it is only a few things packed together."""
    if not part.is_loose or len(line.children) == 1:
        return frame
    is_packed = part.direction == d.ROW and not sizing.stretches(part, frame)
    return frame if is_packed else Frame.of(part)


def _gap(line: Part, apart: list[bool], frame: Frame) -> float:
    parts = line.children
    near = [gap for gap, far in zip(gaps_between(parts, ACROSS), apart, strict=True) if not far]
    most = scale.PADDING
    if len(parts) == 2 and parts[0].type == "icon":
        most = 12
    elif frame.is_wide:
        most = 32 if all(part.is_writing for part in parts) else 24
    return scale.space(median(near or [12]), 8, most) if apart else 0


def _title_of(parts: Sequence[Part], apart: list[bool], frame: Frame, holder: str) -> int | None:
    """Words in the middle of a bar, with at most one thing on each side."""
    is_a_bar = holder == "toolbar" or len(parts) == 1 or parts[0].type == "icon"
    is_clear = [True, *(far or holder == "toolbar" for far in apart), True]
    for k, part in enumerate(parts if len(parts) <= 3 else ()):
        is_a_title = is_a_bar or part.element.text_style in ("heading", "title")
        is_alone = part.is_writing and is_a_title and is_clear[k] and is_clear[k + 1]
        if is_alone and place_of(part, frame) == d.CENTER:
            return k
    return None


def _centred_title(sizing: Sizing, elements: list[d.Element], index: int, gap: float) -> d.Element:
    """Its margin makes up for one side being wider than the other."""
    before, after = (
        sum(sizing.measures.outer_widths(element)[1] + gap for element in side)
        for side in (elements[:index], elements[index + 1 :])
    )
    more = round(after - before) if abs(after - before) <= _MOST_BALANCED else 0
    margin = d.Edges(0, max(-more, 0), 0, max(more, 0))
    return replace(filling(elements[index]), text_align=d.CENTER, margin=margin)


def _are_even(sizing: Sizing, line: Part, frame: Frame, holder: str) -> bool:
    """Like things that share a line equally."""
    parts = line.children
    kinds = {kind_of(next(part.leaves()).element) for part in parts}
    if len(parts) < 2 or len(kinds) > 1 or line.width <= SPREAD * frame.span:
        return False
    if all(part.type in BUTTONS | FIELDS and part.has_words for part in parts):
        widths = [part.width for part in parts]
        return not frame.is_wide and BY_HAND.are_equal(widths, 1.6 * max(widths))
    if len(parts) == 2 or (frame.is_wide and holder == "toolbar"):
        return False
    pitches = [b.middle - a.middle for a, b in pairwise(parts)]
    is_small = not any(sizing.stretches(part, frame) for part in parts)
    return is_small and is_centred(line, frame) and BY_HAND.are_equal(pitches, 1.5 * max(pitches))


def _even_cells(
    sizing: Sizing, parts: Sequence[Part], room: float, holder: str, align: str
) -> Stacked:
    cells = []
    for part in parts:
        cell = sizing.element(part, Frame.of(part), room / len(parts), holder)
        if part.is_writing:
            cell = _centred(cell)
        elif part.is_loose and cell.stack.direction == d.COLUMN:
            inside = tuple(map(_centred, cell.children))
            cell = replace(cell, stack=replace(cell.stack, align=d.CENTER), children=inside)
        elif not (
            part.type in BUTTONS or (part.has_words and part.type in FIELDS | {"card", "container"})
        ):
            cell = d.Element("", d.GROUP, stack=d.Stack(align=d.CENTER), children=(cell,))
        cells.append(filling(cell))
    gap = 4
    if parts[0].type in BUTTONS | FIELDS | {"card", "container"}:
        gap = 12 if len(parts) < 4 else 8
    is_captioned = any(part.is_loose for part in parts) and holder not in BARS
    return d.Stack(d.ROW, gap, align=d.START if is_captioned else align), alike(cells)


def _centred(element: d.Element) -> d.Element:
    if is_writing(element):
        return replace(element, text_align=d.CENTER)
    is_only_a_row = element.type == d.GROUP and not element.id and len(element.children) == 1
    return element.children[0] if is_only_a_row else element


def _is_small_picture(part: Part, frame: Frame) -> bool:
    return part.type in PICTURES and not part.children and part.width < _SMALL * frame.span


def _with_room_taken(
    sizing: Sizing,
    parts: Sequence[Part],
    elements: list[d.Element],
    apart: list[bool],
    frame: Frame,
) -> list[d.Element]:
    """What comes before a wide gap fills, and what fills has a share by its drawn width."""
    ends_short = (frame.right - parts[-1].x1) - (parts[0].x0 - frame.left) > APART * frame.span
    ends_short = ends_short and (parts[-1].type not in FIELDS or frame.is_wide)
    starts_a_column = frame.is_wide and parts[-1].x0 < frame.left + SPREAD * frame.span
    ends_short = ends_short or (starts_a_column and (parts[-1].is_writing or parts[-1].is_loose))
    ends = [part.x0 for part in parts[1:]] + [frame.right]
    shares: dict[int, float] = {}
    for k, (part, takes) in enumerate(zip(parts, [*apart, ends_short], strict=True)):
        element, fills = elements[k], elements[k].width.mode == d.FILL
        is_box = not (part.is_writing or part.is_loose)
        if (
            takes
            and is_box
            and (not fills or ends[k] - part.x1 > min(2 * APART * frame.span, part.width / 2))
        ):
            width = d.fill(most=sizing.size(part)[0]) if fills else element.width
            elements[k] = d.Element("", d.GROUP, children=(replace(element, width=width),))
        if fills and not takes and frame.is_wide and _is_small_picture(part, frame):
            elements[k] = replace(element, width=d.fixed(sizing.size(part)[0]))
        elif takes or fills:
            shares[k] = (ends[k] if takes else part.x1) - part.x0
    are_equal = not shares or BY_HAND.are_equal(list(shares.values()))
    for k, share in shares.items():
        value = 1 if are_equal else max(round(_SHARES * share / max(frame.span, 1)), 1)
        elements[k] = filling(elements[k], value)
    return elements
