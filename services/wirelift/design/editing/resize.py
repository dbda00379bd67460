"""Carry a screen to another size. Its stacks reflow, and what can't reflow that far is changed."""

import math
from dataclasses import replace

from wirelift.core import design as d
from wirelift.core.tree import Component
from wirelift.core.vocabulary import BUTTONS, CONTROLS, FIELDS, PICTURES, SCREEN
from wirelift.design import scale
from wirelift.design.editing.rearranged import Rearranged, is_sketched
from wirelift.design.editing.status_bars import with_width
from wirelift.design.flexbox import Measures, Places, lay_out

# Times the old width.
_MUCH_WIDER, _MUCH_NARROWER = 1.25, 0.75
_PICTURE_HEIGHTS = (0.5, 1.6)  # beyond these a picture is cropped, and not scaled
_SQUEEZED = 0.6
# In points.
_READING_WIDTH, _GALLERY_WIDTH, _WIDEST_BUTTON = 600, 1120, 400
_LARGE_PICTURE, _TALL, _NARROWEST_WORDS = 96, 160, 120


def resize(screen: Component, canvas: tuple[float, float]) -> Component:
    """It gets the canvas's width, and grows past its height if its content needs that."""
    rearranged = Rearranged(screen, is_drawn=is_sketched(screen))
    unit = rearranged.density_on(canvas)

    def held(element: d.Element) -> d.Element:
        box = rearranged.pins.get(element.id)
        if not box or element.text:
            return element
        return replace(element, width=d.fixed(box.width), height=d.hug(box.height))

    (element,) = resized(rearranged.design, (canvas[0] / unit, canvas[1] / unit)).screens
    tree = rearranged.tree(element.changed(held) if rearranged.pins else element, canvas)
    shapes = {c.id: c.box.width / c.box.height for c in rearranged.canvas.walk()}

    def fitted(part: Component) -> Component:
        if part.type != "status_bar" or not part.picture:
            return part
        growth = part.box.width / part.box.height / shapes[part.id]
        return replace(part, picture=with_width(part.picture, growth))

    return tree if canvas[0] == rearranged.canvas.box.width else tree.changed(fitted)


def resized(design: d.Design, size: tuple[float, float]) -> d.Design:
    """Each screen for a window of this size, in points."""
    screens = []
    for screen in design.screens:
        before = lay_out(screen, design.text_styles).by_id()
        growth = size[0] / screen.width.value
        changed = replace(screen, width=d.fixed(size[0]), height=d.fixed(size[1]))
        if growth > _MUCH_WIDER:
            changed = _widened(changed, before)
        elif growth < 1:
            changed = _Narrowing(before, Measures(design.text_styles), growth).fitted(
                changed, size[0]
            )
        after = lay_out(changed, design.text_styles).by_id()
        screens.append(_with_pictures_in_proportion(changed, before, after))
    return replace(design, screens=tuple(screens))


def _is_picture(element: d.Element) -> bool:
    return element.type in PICTURES and not element.stacked


def _with_pictures_in_proportion(screen: d.Element, before: Places, after: Places) -> d.Element:
    def scaled(element: d.Element) -> d.Element:
        if not _is_picture(element) or element.height.mode != d.FIXED or element.anchor:
            return element
        old, new = before[element.id], after[element.id]
        growth = min(max(new.width / max(old.width, 1), _PICTURE_HEIGHTS[0]), _PICTURE_HEIGHTS[1])
        is_scaled = old.height >= _LARGE_PICTURE / 2 and abs(growth - 1) > 0.02
        return (
            replace(element, height=d.fixed(round(old.height * growth))) if is_scaled else element
        )

    return screen.changed(scaled)


def _is_gallery(element: d.Element, before: Places) -> bool:
    """A list of cards, or of things with large pictures, which can stand side by side."""
    items = element.stacked
    if len(items) < 2 or element.stack.direction != d.COLUMN or element.type == SCREEN:
        return False
    has_pictures = all(
        any(_is_picture(e) and before[e.id].width >= _LARGE_PICTURE for e in item.walk())
        for item in items
    )
    are_cards = all(item.type == "card" and item.repeat for item in items)
    is_repeated = len({(item.repeat, item.type) for item in items}) == 1
    return are_cards or (has_pictures and is_repeated)


def _widened(screen: d.Element, before: Places) -> d.Element:
    width, old = screen.width.value, before[screen.id]
    galleries = {
        key: placed
        for key, placed in before.items()
        if placed.element.stack.direction == d.GRID or _is_gallery(placed.element, before)
    }
    covered = sum(p.box.area for p in galleries.values() if len(p.children) > 2)
    content: float = _GALLERY_WIDTH if covered > 0.3 * old.box.area else _READING_WIDTH
    content = min(max(content, old.width * (1 if old.width < scale.WIDE_FROM else 1.4)), width)
    growth = content / old.width

    def widened(element: d.Element) -> d.Element:
        placed, stack = before[element.id], element.stack
        if element.id in galleries and element.stacked and not element.anchor:
            gap, cells = stack.gap or scale.PADDING, element.stacked
            room = placed.width * growth - stack.padding.across
            cell = before[cells[0].id].width
            columns = min(
                max(round((room + gap) / (1.15 * cell + gap)), stack.columns, 1), len(cells)
            )
            if columns > 1:
                grid = replace(
                    stack,
                    direction=d.GRID,
                    gap=gap,
                    line_gap=stack.line_gap or gap,
                    columns=columns,
                    least_column=0,
                    align=d.START,
                )
                filling = (
                    c
                    if c.anchor
                    else replace(
                        c,
                        width=d.fill(),
                        margin=d.Edges(),
                        height=d.fill(least=c.height.least) if c.children else c.height,
                    )
                    for c in element.children
                )
                return replace(element, stack=grid, children=tuple(filling))
        if element.width.mode == d.FILL and not element.width.most:
            if _is_picture(element) and placed.width < old.width / 4:
                return replace(element, width=replace(element.width, most=2 * placed.width))
            if element.type in BUTTONS and content > _READING_WIDTH and not element.margin.across:
                return replace(
                    element, width=replace(element.width, most=max(_WIDEST_BUTTON, placed.width))
                )
        return element

    screen, side = screen.changed(widened), math.floor((width - content) / 2)

    def inset(element: d.Element) -> d.Element:
        padding = element.stack.padding
        wider = replace(padding, left=padding.left + side, right=padding.right + side)
        return replace(element, stack=replace(element.stack, padding=wider))

    if screen.stack.direction == d.ROW and old.width >= scale.WIDE_FROM:
        return screen
    if not any(child.dock for child in screen.children):
        return inset(screen)

    def in_the_middle(child: d.Element) -> d.Element:
        if child.anchor:
            return (
                replace(
                    child,
                    width=d.fill(most=max(before[child.id].width, 480)),
                    anchor=replace(child.anchor, across=d.CENTER),
                )
                if child.type == "modal"
                else child
            )
        return child if child.dock == d.TOP else inset(child)

    return replace(screen, children=tuple(map(in_the_middle, screen.children)))


class _Narrowing:
    def __init__(self, before: Places, measures: Measures, growth: float) -> None:
        self._before, self._measures, self._is_much = before, measures, growth < _MUCH_NARROWER

    def fitted(self, screen: d.Element, width: float) -> d.Element:
        size = screen.width
        screen = screen.changed(lambda element: self._compact(element, width))
        return self._within(replace(screen, width=size, height=d.fixed(screen.height.value)), width)

    def _compact(self, element: d.Element, width: float) -> d.Element:
        """Room that was only left over on the larger screen goes."""
        if not self._is_much or (element.type == SCREEN and not element.children):
            return element
        stack, margin, padding = element.stack, element.margin, element.stack.padding
        most = scale.screen_margin(width)
        padding = replace(padding, left=min(padding.left, most), right=min(padding.right, most))
        if not element.anchor:
            margin = d.Edges(
                min(margin.top, 2 * most), min(margin.right, 8), margin.bottom, min(margin.left, 8)
            )
        is_roomy = element.stacked and element.height.least > _TALL and not element.picture
        children = element.children
        if stack.direction == d.ROW:
            children = tuple(c for c in children if c.children or not c.is_plain_group)
            if len(children) < len(element.children) and self._before[element.id].x < most:
                padding = replace(padding, left=most, right=most)
        return replace(
            element,
            height=replace(element.height, least=0) if is_roomy else element.height,
            margin=margin,
            stack=replace(
                stack, padding=padding, gap=min(stack.gap, most if stack.direction else 2 * most)
            ),
            children=children,
        )

    def _within(self, element: d.Element, width: float) -> d.Element:
        if not element.children:
            return element
        room = max(width - element.stack.padding.across, 1)
        element = replace(
            element,
            children=tuple(self._no_wider(child, room, width) for child in element.children),
        )
        if element.stack.direction == d.ROW and element.type not in CONTROLS | FIELDS:
            element = self._wrapped(element, room)
        placed = self._measures.sized(element, width)
        # A child is held open by rows within it that haven't wrapped yet.
        children = (
            self._within(c.element, c.width if c.element.anchor else min(c.width, room))
            for c in placed.children
        )
        return replace(element, children=tuple(children))

    def _no_wider(self, element: d.Element, room: float, whole: float) -> d.Element:
        sizing, margin = element.width, element.margin
        if element.anchor:
            growth = min(whole / max(self._before[element.id].width + margin.across, 1), 1)
            margin = replace(
                margin, left=round(margin.left * growth), right=round(margin.right * growth)
            )
            sizing = (
                replace(sizing, value=sizing.value * growth)
                if sizing.mode == d.FIXED and growth < 1 and sizing.value > _LARGE_PICTURE
                else sizing
            )
            return replace(
                element, width=replace(sizing, least=min(sizing.least, whole)), margin=margin
            )
        room -= margin.across
        is_sidebar = (
            sizing.mode == d.FIXED and element.stacked and sizing.value > max(room / 2, _TALL)
        )
        if is_sidebar or (sizing.mode == d.FIXED and sizing.value > room):
            return replace(element, width=d.fill(least=max(min(sizing.value, room), 1)))
        if sizing.least > room:
            return replace(element, width=replace(sizing, least=max(room, 1)))
        return element

    def _wrapped(self, row: d.Element, room: float) -> d.Element:
        """What would be squeezed too far goes on to another line."""
        children = []
        for child in row.children:
            old = self._before[child.id].width
            if child.width.mode == d.FILL and not (child.anchor or child.width.least):
                low, high = self._measures.content_widths(child)
                wanted = _SQUEEZED * old if _is_picture(child) or child.type in FIELDS else high
                comfort = (
                    min(wanted, max(_NARROWEST_WORDS, 0.4 * old), _SQUEEZED * old) * self._is_much
                )
                child = replace(
                    child, width=replace(child.width, least=math.ceil(min(max(low, comfort), room)))
                )
            children.append(child)
        stacked = [child for child in children if not child.anchor]
        needs = sum(
            child.width.least + child.margin.across
            if child.width.mode == d.FILL
            else self._measures.outer_widths(child)[not child.text]
            for child in stacked
        )
        is_tight = needs + row.stack.gap * (len(stacked) - 1) > room and len(stacked) > 1
        if not is_tight:
            return row
        flat = (c if c.anchor else replace(c, margin=d.Edges()) for c in children)
        gap = max(row.stack.gap, 8)
        return replace(
            row,
            stack=replace(row.stack, wrap=True, gap=gap, line_gap=max(row.stack.line_gap, gap)),
            children=tuple(flat),
        )
