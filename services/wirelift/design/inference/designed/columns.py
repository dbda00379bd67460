"""Columns and grids."""

import math
from itertools import groupby, pairwise
from statistics import median

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BARS, FIELDS, OVERLAYS, PICTURES, SCREEN, TOGGLES
from wirelift.design import scale
from wirelift.design.inference.designed.intent import (
    WHOLE,
    Frame,
    has_wide_margins,
    is_about_centred,
    is_footer,
    place_down,
    place_of,
    place_of_block,
    places_of_lines,
)
from wirelift.design.inference.designed.sizing import Sizing, Stacked, alike, filling
from wirelift.design.inference.overlaps import BY_HAND
from wirelift.design.inference.parts import ACROSS, Part, gaps_between, group_of, is_writing

_NARROWEST_BLOCK = 320  # points
_TITLED = frozenset({"card", "container", "modal"})
_LONGEST_CAPTION = 20  # letters
_SHORT_FIELD, _WIDEST_CAPTION = 0.35, 0.4  # of a column's width


def column(sizing: Sizing, part: Part, frame: Frame, room: float, holder: str) -> Stacked:
    children = part.children
    is_docking = part.element.dock or any(c.element.dock or c.grows for c in children)
    if is_docking and part.type not in BARS:
        return d.Stack(), [_spanning(sizing, child, frame, room) for child in children]
    block = group_of(children, d.COLUMN)
    is_narrow = block.width < WHOLE * frame.span and sizing.stretches(block, frame)
    is_inset = holder == SCREEN and has_wide_margins(block, frame)
    if frame.is_wide and len(children) > 1 and (is_narrow or is_inset):  # such as a form
        most = max(scale.size(block.width), _NARROWEST_BLOCK)
        inner = sizing.holder(block, Frame.of(block), min(most, room), holder)
        return d.Stack(align=place_of_block(block, frame)), [
            replace(inner, width=d.fill(most=most))
        ]
    align, elements = _aligned(sizing, block, frame, room, holder)
    elements = alike(elements)
    if holder != SCREEN or (part.is_loose and not part.grows):
        elements = _with_quiet_second_lines(elements)
    if part.type in _TITLED:
        elements = _with_a_title(elements)
    elements = _with_captions_in_line(sizing, elements, room)
    has_footer = (part.grows or part.type in (SCREEN, "drawer")) and len(children) > 1
    has_footer = has_footer and is_footer(children[-1], children[-2], part)
    gaps = _gaps(sizing, children[:-1] if has_footer else children, frame, holder)
    stack = d.Stack(gap=min(gaps, default=0), align=align)
    for k, gap in enumerate(gaps, 1):
        if gap > stack.gap:
            elements[k] = replace(elements[k], margin=d.Edges(top=gap - stack.gap))
    if not has_footer:
        return stack, elements
    is_low = place_down(part, children[0].y0, children[-1].y1 - children[0].y0) != d.START
    stack = replace(stack, justify=d.CENTER if is_low else d.START)
    rest = d.Element("", d.GROUP, d.fill(), d.fill(), stack=stack, children=tuple(elements[:-1]))
    return d.Stack(gap=24, align=align, justify=d.BETWEEN), [rest, elements[-1]]


def _spanning(sizing: Sizing, part: Part, frame: Frame, room: float) -> d.Element:
    """Bars and what is between them span the screen, however they were drawn."""
    made = sizing.holder if part.children else sizing.element
    return replace(made(part, frame, room, SCREEN), width=d.fill())


def _aligned(
    sizing: Sizing, block: Part, frame: Frame, room: float, holder: str
) -> tuple[str, list[d.Element]]:
    """The place of most of what doesn't fill. The rest of that get a row each."""
    children, elements = block.children, []
    places = _places(children, frame)
    wide = min(0.8 * max(block.width, WHOLE * frame.span), WHOLE * frame.span)
    narrow = []
    for k, child in enumerate(children):
        if _is_a_section(child, frame):
            element = filling(sizing.holder(child, frame, room, holder))
        else:
            element = sizing.element(child, frame, room, holder)
        is_field = child.type in FIELDS and not frame.is_wide
        if child.is_writing:
            places[child] = _place_of_words(children, k, places, frame, holder)
            element = replace(filling(element), text_align=places[child])
        elif element.width.mode != d.FILL:
            narrow.append(k)
        elif not (child.is_loose or child.type in TOGGLES) and child.width < (
            _SHORT_FIELD * frame.span if is_field else wide
        ):
            element = replace(element, width=d.fill(most=sizing.size(child)[0]))
            narrow.append(k)
        elements.append(element)
    usual = max(d.PLACES, key=[places[children[k]] for k in narrow].count)
    for k in narrow:
        if (place := places[children[k]]) != usual:
            row = d.Stack(d.ROW, justify=place)
            elements[k] = d.Element("", d.GROUP, d.fill(), stack=row, children=(elements[k],))
    return usual, elements


def _is_a_section(part: Part, frame: Frame) -> bool:
    """Its parts were placed on the page, each for itself, and not in a box of their own."""
    if not part.is_loose or part.direction != d.COLUMN or not part.children:
        return False
    return part.width > frame.span / 2 or all(leaf.is_writing for leaf in part.leaves())


def _places(parts: list[Part], frame: Frame) -> dict[Part, str]:
    """A run of like things shares one place, and a run of choices shares its start."""
    places: dict[Part, str] = {}
    for _, like in groupby(parts, key=lambda part: (part.shape, part.element.text_style)):
        own = {part: place_of(part, frame, parts) for part in like}
        if len(own) > 1 and all(part.type in TOGGLES for part in own):
            own = dict.fromkeys(own, d.START)
        elif len(own) > 2 and not any(part.type == "card" for part in own):  # not chat bubbles
            own = dict.fromkeys(own, max(d.PLACES, key=list(own.values()).count))
        places |= own
    return places | places_of_lines(parts, frame, places)


def _place_of_words(
    parts: list[Part], index: int, places: dict[Part, str], frame: Frame, holder: str
) -> str:
    """A field's caption starts where the field does, and a long line follows the one above."""
    part, above, below = parts[index], parts[:index][-1:], parts[index + 1 : index + 2]
    if len(parts) == 1 and part.type != "paragraph" and is_about_centred(part, frame):
        return d.CENTER
    if part.type == "heading":
        return places[part]
    if holder == "drawer":
        return d.START
    if below and below[0].type in FIELDS and len(part.element.text) < _LONGEST_CAPTION:
        return d.START
    follows = above and above[0].is_writing and part.width > WHOLE * frame.span
    return places[above[0] if follows else part]


def _gaps(sizing: Sizing, parts: list[Part], frame: Frame, holder: str) -> list[float]:
    is_on_the_screen = holder in OVERLAYS | {SCREEN}
    most = (64 if frame.is_wide else 48) if is_on_the_screen else 24

    def gap(above: Part, below: Part) -> float:
        drawn = below.y0 - above.y1
        is_caption = above.is_writing and above.type != "heading" and below.type in FIELDS
        if above.type == below.type == "list_item":
            return 0
        if is_caption and drawn < 2 * BY_HAND.close * sizing.hand:
            return 8
        are_lines = above.is_writing and below.is_writing
        if holder in BARS or (are_lines and drawn < BY_HAND.edge * sizing.hand):
            return 8 if holder == "drawer" else 4
        are_boxes = is_on_the_screen and not (above.is_writing or below.is_writing)
        # A section that begins with words needs room above them, however tightly it was drawn.
        begins_a_section = below.is_writing and not above.is_writing and frame.is_wide
        least = 24 if begins_a_section and is_on_the_screen else 12 if are_boxes else 8
        return scale.space(drawn * sizing.gap_share, least, most)

    gaps = [gap(*pair) for pair in pairwise(parts)]
    if gaps and (BY_HAND.are_equal(gaps) or len({part.shape for part in parts}) == 1):
        return [sorted(gaps)[len(gaps) // 2]] * len(gaps)
    return gaps


def _with_captions_in_line(sizing: Sizing, rows: list[d.Element], room: float) -> list[d.Element]:
    """Captions beside their fields are all as wide as the widest."""
    form = [k for k, row in enumerate(rows) if _is_captioned_field(row)]
    if len(form) > 1:
        widest = max(sizing.measures.outer_widths(rows[k].children[0])[1] for k in form)
        width = d.fixed(min(math.ceil(widest / 8) * 8, scale.size(_WIDEST_CAPTION * room)))
        for k in form:
            caption, *rest = rows[k].children
            children = (replace(caption, width=width), *rest)
            rows[k] = replace(rows[k], stack=replace(rows[k].stack, gap=12), children=children)
    return rows


def _is_captioned_field(row: d.Element) -> bool:
    if row.stack.direction != d.ROW or row.type != d.GROUP or len(row.children) < 2:
        return False
    return is_writing(row.children[0]) and any(e.type in FIELDS for e in row.children[1].walk())


def _with_a_title(elements: list[d.Element]) -> list[d.Element]:
    """A panel's first few words name it, unless they name a field."""
    first, *rest = elements
    is_short = first.text_style == "body" and len(first.text) <= _LONGEST_CAPTION
    if not rest or not is_short or first.filler or rest[0].type in FIELDS:
        return elements
    is_one_of_many = sum(element.text_style == "body" for element in rest) == len(rest)
    return elements if is_one_of_many else [replace(first, text_style="label"), *rest]


def _with_quiet_second_lines(elements: list[d.Element]) -> list[d.Element]:
    """Words under a name say less than it does, and so do those under an icon."""
    first, *rest = elements
    is_under_icon = first.type == "icon" and len(rest) == 1
    is_under_name = first.text and len(rest) < 3 and all(e.text for e in rest)
    if not (is_under_icon or is_under_name):
        return elements

    def quiet(line: d.Element) -> d.Element:
        color = "muted" if is_under_name and line.color == "text" else line.color
        return replace(line, text_style="small", color=color) if line.text_style == "body" else line

    return [first, *map(quiet, rest)]


def grid(sizing: Sizing, part: Part, frame: Frame, room: float, holder: str) -> Stacked:
    columns = part.columns
    gap = scale.space(median(gaps_between(part.children[:columns], ACROSS)), 12, sizing.margin)
    width = max((room - gap * (columns - 1)) / columns, 1)
    cells = []
    for child in part.children:
        made = sizing.holder if child.children else sizing.element
        cell = made(child, Frame.of(child), width, holder)
        if child.is_loose:
            cell = _with_pictures_filling(cell, child)
        elif cell.children:
            cell = replace(cell, height=d.fill(least=cell.height.least))
        cells.append(replace(cell, width=d.fill()))
    if not any(cell.children for cell in cells):
        height = sorted((cell.height for cell in cells), key=lambda h: h.value)[len(cells) // 2]
        cells = [replace(cell, height=height) for cell in cells]
    return d.Stack(d.GRID, gap, gap, columns=columns), alike(cells)


def _with_pictures_filling(cell: d.Element, part: Part) -> d.Element:
    """In a grid, a picture over its caption is as wide as its cell."""
    pictures = (leaf for leaf in part.leaves() if leaf.type in PICTURES | {"card"})
    wide = {leaf.element.id for leaf in pictures if leaf.width > WHOLE * part.width}
    return cell.changed(lambda e: replace(e, width=d.fill()) if e.id in wide else e)
