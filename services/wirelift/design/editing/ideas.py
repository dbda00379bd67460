"""Other ways to arrange the same things. Each idea changes one element, or leaves it alone.

An idea moves groups whole, and is tried on every element, so like things change alike.
"""

from collections.abc import Callable
from dataclasses import replace

from wirelift.core import design as d
from wirelift.core.vocabulary import BUTTONS, FIELDS, PICTURES, SCREEN, TOGGLES
from wirelift.design import scale
from wirelift.design.flexbox import Places

Idea = Callable[[d.Element, Places], d.Element]  # it is told where everything was before

# In points.
_THUMBNAIL, _TILE, _SMALLEST_PHOTO = 88, 160, 72
_MOST_LEAVES = 10  # in one item of a list


def _group(key: str, children: list[d.Element], stack: d.Stack) -> d.Element:
    return d.Element(key, d.GROUP, d.fill(), stack=stack, children=tuple(children))


def _flush(element: d.Element) -> d.Element:
    return replace(element, margin=d.Edges())


def _core(element: d.Element) -> d.Element:
    while element.type == d.GROUP and len(element.children) == 1:
        element = element.children[0]
    return element


def _aligned(element: d.Element, place: str) -> d.Element:
    """A block of words, and what stands alone among them."""
    if element.text:
        return replace(
            element, text_align=place, width=d.fill(), margin=d.Edges(top=element.margin.top)
        )
    stack = element.stack
    if element.type != d.GROUP or not element.children or stack.direction == d.GRID:
        return element
    stack = replace(stack, padding=replace(stack.padding, left=0, right=0))
    if stack.direction == d.COLUMN:
        inside = tuple(_aligned(child, place) for child in element.children)
        return replace(element, stack=replace(stack, align=place), children=inside)
    is_packed = stack.justify != d.BETWEEN and all(
        c.width.mode != d.FILL or c.width.most for c in element.children
    )
    return replace(element, stack=replace(stack, justify=place)) if is_packed else element


def _parts_of(item: d.Element) -> tuple[d.Element, list[d.Element]] | None:
    """The picture or icon that an item begins with, and the rest of it."""
    if item.type in BUTTONS | FIELDS | TOGGLES or item.stacked != item.children or item.picture:
        return None
    children = list(_core(item).children if item.type == d.GROUP else item.children)
    if len(children) == 1 and children[0].type == d.GROUP:
        children = list(children[0].children)
    direction = item.stack.direction
    if children and children[0].type == d.GROUP and children[0].stack.direction == direction:
        children[:1] = children[0].children
    if len(children) < 2 or any(child.anchor for child in children):
        return None
    lead, rest = _core(children[0]), children[1:]
    leaves = [e for child in rest for e in child.walk() if not e.children]
    is_item = len(leaves) <= _MOST_LEAVES and any(e.text for e in leaves)
    is_item &= leaves[0].type not in PICTURES
    is_item &= not any(e.type in FIELDS for child in rest for e in child.walk())
    return (
        (lead, rest) if is_item and lead.type in PICTURES | {"icon"} and not lead.children else None
    )


def _restacked(item: d.Element, children: list[d.Element], stack: d.Stack) -> d.Element:
    old = item.stack.padding
    inset = min(max(old.left, 12), scale.PADDING) * bool(item.surface.fill or item.surface.stroke)
    padding = d.Edges(12, 0, 12, 0) if item.surface.sides else d.Edges(inset, inset, inset, inset)
    padding = padding if inset else d.Edges(0, old.right, 0, old.left)
    return replace(
        item, height=d.hug(), stack=replace(stack, padding=padding), children=tuple(children)
    )


def _words_of(item: d.Element, rest: list[d.Element], direction: str) -> d.Element:
    rest = [_aligned(_flush(child), d.START) for child in rest]
    if len(rest) == 1:
        return (
            replace(rest[0], width=d.fill()) if rest[0].text or rest[0].type == d.GROUP else rest[0]
        )
    if direction == d.ROW:
        rest = [
            replace(c, width=d.fill() if not k else d.hug()) if c.text or c.type == d.GROUP else c
            for k, c in enumerate(rest)
        ]
        return _group(f"{item.id}.words", rest, d.Stack(d.ROW, 8, 4, align=d.CENTER, wrap=True))
    return _group(f"{item.id}.words", rest, d.Stack(gap=4))


def _is_beside(lead: d.Element, rest: list[d.Element], places: Places) -> bool:
    a, b = places[lead.id], places.get(rest[0].id)
    return bool(b and b.x >= a.x + a.width - 2)


def _above(item: d.Element, places: Places, width: float) -> d.Element | None:
    if not (found := _parts_of(item)):
        return None
    lead, rest = found
    old = places[lead.id]
    words = _words_of(item, rest, d.ROW if _is_beside(lead, rest, places) else d.COLUMN)
    is_photo = lead.type not in ("icon", "avatar") and (
        not lead.picture or old.width >= _SMALLEST_PHOTO
    )
    if is_photo:
        lead = replace(lead, width=d.fill(), height=d.fixed(scale.size(min(0.7 * width, 176))))
    return _restacked(item, [_flush(lead), words], d.Stack(gap=8))


def _beside(item: d.Element, places: Places, is_last: bool = False) -> d.Element | None:
    if not (found := _parts_of(item)):
        return None
    lead, rest = found
    words = _words_of(item, rest, d.ROW if _is_beside(lead, rest, places) else d.COLUMN)
    if places[lead.id].width > _THUMBNAIL:
        side = _THUMBNAIL if places[item.id].width < scale.WIDE_FROM else 2 * _THUMBNAIL
        lead = replace(lead, width=d.fixed(side), height=d.fixed(side))
    children = [words, _flush(lead)] if is_last else [_flush(lead), words]
    return _restacked(item, children, d.Stack(d.ROW, 12, align=d.CENTER))


def _as_cell(item: d.Element) -> d.Element:
    height = d.fill() if item.children else item.height
    return replace(_flush(item), width=d.fill(), height=height)


def _as_a_tile(item: d.Element) -> d.Element | None:
    """A card of a few words is one already."""
    leaves = [element for element in item.walk() if not element.children]
    if item.type != "card" or len(leaves) > 3 or not all(leaf.text for leaf in leaves):
        return None
    return _restacked(item, [_aligned(_flush(leaf), d.START) for leaf in leaves], d.Stack(gap=4))


def as_a_grid(element: d.Element, places: Places) -> d.Element:
    """A list becomes tiles, each with its picture above its words."""
    items = element.children
    if element.stack.direction != d.COLUMN or len(items) < 2 or element.type == SCREEN:
        return element
    room = places[element.id].width - element.stack.padding.across
    columns = min(int(room / (_TILE if room < scale.WIDE_FROM else 1.5 * _TILE) + 0.1), len(items))
    if columns < 2 or len({(item.type, item.repeat) for item in items}) > 1:
        return element
    tiles = [
        item
        if item.type in PICTURES | BUTTONS
        else item.repeat and (_above(item, places, room / columns) or _as_a_tile(item))
        for item in items
    ]
    cells = [_as_cell(tile) for tile in tiles if isinstance(tile, d.Element)]
    if len(cells) < len(items):
        return element
    stack = d.Stack(
        d.GRID, 12, 12 + 4 * (items[0].type == d.GROUP), element.stack.padding, columns=columns
    )
    return replace(element, stack=stack, children=tuple(cells))


def as_a_list(element: d.Element, places: Places) -> d.Element:
    """Tiles become a list, each with its picture beside its words."""
    items = element.children
    is_tiled = element.stack.direction == d.GRID or (
        element.stack.direction == d.ROW and len(items) > 1 and all(item.repeat for item in items)
    )
    if not is_tiled or element.stacked != items:
        return element
    room = places[element.id].width - element.stack.padding.across
    rows = [row for item in items if (row := _beside(item, places))]
    if len(rows) < len(items):
        return element
    rows = [
        replace(_flush(row), width=d.fill(), height=d.hug() if row.children else row.height)
        for row in rows
    ]
    stack = d.Stack(gap=12, padding=element.stack.padding)
    if room >= 1.5 * scale.WIDE_FROM and len(items) > 2:
        stack = replace(stack, direction=d.GRID, gap=24, line_gap=16, columns=2)
    return replace(
        element,
        width=d.fill(element.width.value or 1),
        height=d.hug(),
        stack=stack,
        children=tuple(rows),
    )


def _pictured(element: d.Element, places: Places) -> tuple[d.Element, list[d.Element]] | None:
    """The parts of a wide item whose picture is what it is about, and not a lone avatar."""
    is_wide = places[element.id].width > 1.5 * _TILE
    found = (
        _parts_of(element)
        if is_wide and element.type != SCREEN and element.height.mode != d.FILL
        else None
    )
    if not found or found[0].type == "icon":
        return None
    return found if element.repeat or places[found[0].id].width > _THUMBNAIL else None


def picture_turned(element: d.Element, places: Places) -> d.Element:
    """A picture above its words goes beside them, and one beside them goes above."""
    if not (found := _pictured(element, places)):
        return element
    if not _is_beside(*found, places):
        return _beside(element, places) or element
    is_large = not found[0].picture or places[found[0].id].width >= _SMALLEST_PHOTO
    return (is_large and _above(element, places, places[element.id].width)) or element


def picture_last(element: d.Element, places: Places) -> d.Element:
    return (_pictured(element, places) and _beside(element, places, is_last=True)) or element


def switches_first(element: d.Element, places: Places) -> d.Element:
    children = element.children
    if element.stack.direction != d.ROW or len(children) < 2 or children[-1].type not in TOGGLES:
        return element
    if element.stacked != children or any(child.type in TOGGLES for child in children[:-1]):
        return element
    rest = [
        replace(c, width=d.fill()) if c is children[-2] and (c.text or c.type == d.GROUP) else c
        for c in children[:-1]
    ]
    stack = replace(element.stack, gap=scale.PADDING, justify=d.START, align=d.CENTER)
    return replace(element, stack=stack, children=tuple(map(_flush, (children[-1], *rest))))


def pairs_turned(element: d.Element, places: Places) -> d.Element:
    """Two buttons or a captioned field, from one under the other to side by side, or back."""
    if len(element.children) != 2 or element.type != d.GROUP or element.stacked != element.children:
        return element
    first, second = map(_core, element.children)
    are_buttons = all(
        e.type in BUTTONS and any(c.text for c in e.children) for e in (first, second)
    )
    if not (are_buttons or (first.labels and first.labels == second.id)):
        return element
    first, second = (replace(_flush(e), width=d.fill()) for e in (first, second))
    if element.stack.direction == d.ROW:
        stack = d.Stack(gap=12 if are_buttons else 8, padding=element.stack.padding)
    else:
        stack = d.Stack(d.ROW, 12, padding=element.stack.padding, align=d.CENTER)
        second = second if are_buttons else replace(second, width=d.fill(2))
    return replace(
        element, width=d.fill(element.width.value or 1), stack=stack, children=(first, second)
    )


def _is_roomy_body(element: d.Element, places: Places) -> bool:
    """The column that a screen's content is in, with much of its height to spare."""
    is_body = element.type == SCREEN or element.height.mode == d.FILL
    if not is_body or element.stack.direction != d.COLUMN or any(c.dock for c in element.children):
        return False
    used = sum(places[child.id].height + element.stack.gap for child in element.stacked)
    return element.stack.justify == d.START and used < 0.7 * places[element.id].height


def action_at_the_foot(element: d.Element, places: Places) -> d.Element:
    """The last button goes to the bottom of the screen, at its full width."""
    if len(element.stacked) < 2 or element.stacked != element.children:
        return element
    *rest, last = element.children
    button = _core(last)
    if button.type not in BUTTONS or not any(child.text for child in button.children):
        return element
    if not _is_roomy_body(element, places) or places[element.id].width >= scale.WIDE_FROM:
        return element
    stack, padding = element.stack, replace(element.stack.padding, bottom=scale.PADDING)
    above = _group(f"{element.id}.above", rest, d.Stack(gap=stack.gap, align=stack.align))
    side = max(scale.PADDING - padding.left, 0)
    button = replace(button, width=d.fill(), margin=d.Edges(0, side, 0, side))
    return replace(
        element, stack=replace(stack, justify=d.BETWEEN, padding=padding), children=(above, button)
    )


def in_the_middle(element: d.Element, places: Places) -> d.Element:
    if not _is_roomy_body(element, places) or any(e.repeat for e in element.walk()):
        return element
    padding = replace(element.stack.padding, top=scale.PADDING, bottom=scale.PADDING)
    return replace(element, stack=replace(element.stack, justify=d.CENTER, padding=padding))


def _words_at(place: str) -> Idea:
    def idea(element: d.Element, places: Places) -> d.Element:
        """Only headings and what stands alone. A list's words and a field's caption stay."""
        is_form = any(child.labels for child in element.children)
        if element.stack.direction != d.COLUMN or not element.children or is_form or element.repeat:
            return element
        if places[element.id].width < 1.5 * _TILE:
            return element

        def stands_alone(child: d.Element) -> bool:
            core = _core(child)
            return not child.anchor and (
                bool(core.text)
                or (
                    core.type in BUTTONS | PICTURES | {"icon"}
                    and (core.width.mode != d.FILL or bool(core.width.most))
                )
            )

        children = (
            replace(_aligned(_core(c), place), margin=d.Edges(top=c.margin.top))
            if stands_alone(c)
            else c
            for c in element.children
        )
        if not any(map(stands_alone, element.children)):
            return element
        return replace(element, stack=replace(element.stack, align=place), children=tuple(children))

    return idea


centred, flush_left = _words_at(d.CENTER), _words_at(d.START)


def _spaced(steps: int) -> Idea:
    def idea(element: d.Element, places: Places) -> d.Element:
        stack = element.stack
        if stack.direction == d.ROW or stack.gap < 8 or element.repeat:
            return element

        def stepped(gap: float) -> float:
            index = scale.SPACES.index(int(scale.space(gap))) + steps
            return scale.SPACES[min(max(index, 1), len(scale.SPACES) - 1)]

        gaps = (
            {"line_gap": stepped(stack.line_gap)}
            if stack.direction
            else {"gap": stepped(stack.gap)}
        )
        return replace(element, stack=replace(stack, **gaps))  # type: ignore[arg-type]

    return idea


airy, compact = _spaced(2), _spaced(-1)

# The first kind changes what a screen is, and the second only how it is set.
BOLD_IDEAS: tuple[Idea, ...] = (
    as_a_grid,
    as_a_list,
    picture_turned,
    picture_last,
    pairs_turned,
    switches_first,
    action_at_the_foot,
)
MILD_IDEAS: tuple[Idea, ...] = (centred, flush_left, in_the_middle, airy, compact)
