"""What columns, rows and grids share: each kind of part's size and padding."""

from collections.abc import Callable, Mapping

from wirelift.core import design as d
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BARS, BUTTONS, FIELDS, PICTURES, SCREEN, TOGGLES
from wirelift.design import scale
from wirelift.design.flexbox import Measures
from wirelift.design.inference.designed.intent import (
    SPREAD,
    WHOLE,
    Frame,
    are_apart,
    are_items_centred,
    place_down,
    shared_sizes,
)
from wirelift.design.inference.floats import anchored, with_floats
from wirelift.design.inference.parts import Part, bounds
from wirelift.design.inference.repeats import harmonised

NAVIGATION = frozenset({"bottom_navigation", "tab_bar"})
# In points. In each table, the first is what was drawn, and the second what it becomes.
_ICON_SIDES = ((100, 64), (60, 40), (0, scale.ICON_SIDE))
_PADDINGS = ((190, scale.PADDING), (112, 12), (0, 8))
_LARGEST_THUMBNAIL, _TALLEST_TEXT_AREA, _ACTION_BUTTON = 112, 240, 56
_ALIKE_WITHIN, _WIDEST_BUTTON = 24, 240
_LEAST_HEIGHTS = dict.fromkeys(BARS | {"list_item"}, scale.BAR_HEIGHT) | {
    "status_bar": scale.STATUS_HEIGHT,
    "bottom_navigation": scale.NAVIGATION_HEIGHT,
}
_ORNAMENT_SIZES = {"rating": (120, 24), "pager_indicator": (56, 16), "slider": (0, 24)}
_LONGEST_LABEL = 32  # letters
_PANE = 0.3  # the share of a page's height, from which a panel keeps its own
_AIRY = 0.4  # the share of a panel's height that is empty, from which it keeps that height

Stacked = tuple[d.Stack, list[d.Element]]
Stacking = Callable[["Sizing", Part, Frame, float, str], Stacked]


class Sizing:
    """`room` is about the width that a part will have, and `holder` the type that it is in."""

    def __init__(
        self,
        screen: Part,
        measures: Measures,
        stackings: Mapping[str, Stacking],
        gap_share: float,
        hand: float,
    ) -> None:
        """`stackings` has one for each direction, and `gap_share` scales the gaps as drawn.

        `hand` is how many times larger the parts' writing is than usual.
        """
        self.measures, self.gap_share, self._stackings = measures, gap_share, stackings
        self.margin, self.hand, self._screen = scale.screen_margin(screen.width), hand, screen
        self.are_items_centred = are_items_centred(screen)
        self._sizes = shared_sizes(screen)

    def size(self, part: Part) -> tuple[int, int]:
        return self._sizes.get(part) or (scale.size(part.width), scale.size(part.height))

    def stretches(self, part: Part, frame: Frame) -> bool:
        if part.is_text:
            return part.type == "paragraph" or len(part.element.text) > _LONGEST_LABEL
        if part.direction == d.GRID or part.type in FIELDS | {"slider"}:
            return True
        if part.is_loose:
            return _is_spread(part, frame) or any(
                self.stretches(child, frame) for child in part.children
            )
        if part.type == "divider":
            return part.width > part.height
        if part.type in TOGGLES:  # marks that follow their words line up at the end
            return part.element.stack.justify == d.BETWEEN and not frame.is_wide
        if part.type in {"icon", *_ORNAMENT_SIZES} or part.element.ink:
            return False
        if part.type in BUTTONS:
            return part.has_words and part.width >= WHOLE * frame.span
        return self.size(part)[0] > _LARGEST_THUMBNAIL or part.has_words

    def element(self, part: Part, frame: Frame, room: float, holder: str) -> d.Element:
        """It fills if it can stretch."""
        element, room, fills = part.element, max(room, 1), self.stretches(part, frame)
        width = min(self.size(part)[0], room)
        if part.children or part.floats:
            inner = frame if part.is_loose and fills else Frame.of(part)
            element = self.holder(part, inner, room if fills else width, holder)
            # Words are narrower in type, and so is a group of them. Buttons keep their width.
            is_of_buttons = part.direction == d.COLUMN and any(
                c.type in BUTTONS for c in part.children
            )
            shrinks = (part.is_loose or part.type == d.GROUP) and not is_of_buttons
            shrinks &= not any(map(_needs_a_width, element.children))
            element = replace(element, width=d.hug(0 if shrinks else width))
        elif part.type == "text_area":
            height = min(max(self.size(part)[1], element.height.least), _TALLEST_TEXT_AREA)
            element = replace(element, height=d.hug(height))
        elif part.type in BUTTONS:
            # On a page, a button is drawn as large as its writing needs.
            if Frame.of(self._screen).is_wide:
                width = min(scale.size(width / self.hand), width, _WIDEST_BUTTON)
            element = replace(
                element, width=d.hug(width if part.has_words else element.height.least)
            )
        elif part.type == "divider":
            return replace(
                element,
                width=d.fill() if fills else d.fixed(1),
                height=d.fixed(1) if fills else d.fill(),
            )
        elif not (part.is_text or part.type in TOGGLES | FIELDS):
            width, height = self._leaf_size(part, room, holder)
            element = replace(element, width=d.fixed(width), height=d.fixed(height))
            fills = fills and not (holder in BARS and part.type in PICTURES)
        return replace(element, width=d.fill()) if fills else element

    def _leaf_size(self, part: Part, room: float, holder: str) -> tuple[float, float]:
        width, height = self.size(part)
        if part.type == "icon":
            side = _looked_up(_ICON_SIDES, 0 if holder in BARS else height / self.hand)
            return side, side
        if part.is_writing:
            ink = part.element.width.value, part.element.height.value
            shrink = min(room / ink[0], 1)
            return max(round(ink[0] * shrink), 1), max(round(ink[1] * shrink), 1)
        if part.type in _ORNAMENT_SIZES or part.type in BARS:
            return _ORNAMENT_SIZES.get(part.type) or (width, _LEAST_HEIGHTS[part.type])
        if holder in BARS and part.type in PICTURES:  # an avatar, or a logo
            side = scale.SMALL_CONTROL_HEIGHT
            return side if width < 1.5 * height else min(width, 3 * side), side
        if width <= _LARGEST_THUMBNAIL and 3 / 4 < width / height < 4 / 3:
            width = height = scale.size((width + height) / 2)
        return width, height

    def holder(self, part: Part, frame: Frame, room: float, holder: str) -> d.Element:
        """With its children and its height, and without a width."""
        padding, element = self._padding(part), part.element
        holder = holder if part.type == d.GROUP else part.type
        if part.children:
            is_line = len(part.children) == 1 and part.type in BARS | BUTTONS | {"list_item"}
            is_line = is_line and part.children[0].direction != d.GRID
            stacking = self._stackings[d.ROW if is_line else part.direction]
            stack, children = stacking(self, part, frame, max(room - padding.across, 1), holder)
            element = replace(
                element, stack=replace(stack, padding=padding), children=tuple(children)
            )
        element = self._with_height(part, element)
        return replace(
            element, children=with_floats(list(element.children), self.floats(part, frame, holder))
        )

    def _padding(self, part: Part) -> d.Edges:
        if part.grows or (part.type == SCREEN and not any(c.element.dock for c in part.children)):
            return d.Edges(24, self.margin, 24, self.margin)
        if part.type in BARS or (part.element.dock and part.direction == d.ROW):
            side = 4 if part.type in NAVIGATION and part.width < scale.WIDE_FROM else self.margin
            down = 0 if part.type == "status_bar" else 8
            return d.Edges(down, side, down, side)
        if part.is_loose or part.type in (d.GROUP, SCREEN):
            return d.Edges()
        if part.type == "list_item":
            return d.Edges(12, 0, 12, 0)
        inset = 24 if part.type == "modal" else _looked_up(_PADDINGS, part.width)
        return d.Edges(inset, inset, inset, inset)

    def _with_height(self, part: Part, element: d.Element) -> d.Element:
        if part.type in _LEAST_HEIGHTS:
            return replace(element, height=d.hug(_LEAST_HEIGHTS[part.type]))
        _, top, _, bottom = bounds(part.children or [part])
        is_airy = part.height - (bottom - top) > max(_AIRY * part.height, scale.NAVIGATION_HEIGHT)
        is_a_pane = Frame.of(self._screen).is_wide and part.height > _PANE * self._screen.height
        if part.grows or part.type == SCREEN:
            height = d.fill()
        elif part.is_loose or part.type == d.GROUP:
            return element
        elif is_airy or is_a_pane or part.type in PICTURES or not part.children:
            height = d.hug(self.size(part)[1])
        else:
            return element
        stack, place = element.stack, place_down(part, top, bottom)
        if stack.direction == d.ROW:
            stack = replace(stack, align=place)
        elif stack.direction == d.COLUMN and stack.justify != d.BETWEEN:
            stack = replace(stack, justify=place)
        return replace(element, height=height, stack=stack)

    def floats(self, parent: Part, frame: Frame, holder: str) -> list[d.Element]:
        floats, within = [], (frame.left, parent.y0, frame.right, parent.y1)
        for part in parent.floats:
            element = self.element(part, Frame.of(part), part.width, holder)
            element = anchored(element, part, within, parent.width / 8)
            if part.type in BUTTONS and not part.has_words:
                side, disc = d.hug(_ACTION_BUTTON), replace(element.surface, radius=scale.ROUND)
                element = replace(element, width=side, height=side, surface=disc)
            margin = d.Edges(*map(_on_the_scale, vars(element.margin).values()))
            floats.append(replace(element, margin=margin))
        return floats


def filling(element: d.Element, share: float = 1) -> d.Element:
    """Ink can't wrap, so it keeps at least its own width."""
    is_ink = bool(element.ink) and element.width.mode == d.FIXED
    return replace(element, width=d.fill(share, least=element.width.value * is_ink))


def alike(siblings: list[d.Element]) -> list[d.Element]:
    """What was drawn alike is made the same."""
    votes = dict.fromkeys(("text_align", "text_style"), lambda *_: True)
    return harmonised(siblings, _ALIKE_WITHIN, votes)


def _needs_a_width(element: d.Element) -> bool:
    """It fills, and has nothing in it to keep it open."""
    return element.width.mode == d.FILL and not (element.children or element.text or element.ink)


def _is_spread(group: Part, frame: Frame) -> bool:
    parts = group.children
    if group.direction != d.ROW:
        has_an_end = any(part.x0 > group.x0 + SPREAD * group.width for part in parts)
        return has_an_end and group.width > WHOLE * frame.span
    is_a_set = len(parts) > 2 or all(part.type in BUTTONS for part in parts)
    return (is_a_set and group.width > SPREAD * frame.span) or any(are_apart(parts, frame))


def _looked_up(table: tuple[tuple[int, int], ...], drawn: float) -> int:
    return next(made for least, made in table if drawn >= least)


def _on_the_scale(points: float) -> float:
    if points <= 0:
        return points
    return scale.space(points) if points < scale.SPACES[-2] else scale.size(points)
