"""Correct the detector's buttons and fields by their measured look."""

from dataclasses import replace

import numpy as np

from wirelift.core.looks import BOTTOM
from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import BUTTONS, FIELDS, TEXTS
from wirelift.reading.pixels import rgb_of

# In points.
_LOWEST, _TALLEST, _TALLEST_AREA = 23.5, 64, 400
_LONGEST_INSET, _AREA_INSET, _LEAST_BUTTON_PADDING, _LEAST_ROOM_TO_TYPE = 26, 20, 6, 12
_GRIP, _FARTHEST_UNDERLINE, _FLUSH = 12, 20, 3
# In levels.
_TINTED, _GREY = 28, 45  # spreads of a colour's channels
_WHITE = 235
_HINT_CONTRAST = 155  # a placeholder is fainter than words that are meant to be read
_LONGEST_CAPTION, _LONGEST_HINT = 32, 48  # letters
_SURE_WITHOUT_A_BOX = 0.7  # the detector's score
_LEAST_CAPTION_SHARE = 0.2  # of the width of a button that has no box
_PRESSED = BUTTONS | FIELDS
_UNSURE = frozenset({"container", "card", "list_item", "button", "text_input"})


def with_controls(screen: Component, unit: float) -> Component:
    """`unit` is the number of pixels in a point."""
    return _Controls(screen.box, unit).within(screen, "")


class _Controls:
    def __init__(self, screen: Box, unit: float) -> None:
        self._screen, self._unit = screen, unit

    def within(self, holder: Component, fill: str) -> Component:
        """`fill` is that of what lies behind it."""
        fill = (holder.style and holder.style.fill) or fill
        inside = self._underlined([self.within(child, fill) for child in holder.children])
        holder = replace(holder, children=inside)
        return replace(holder, children=tuple(self._retyped(c, holder, fill) for c in inside))

    def _underlined(self, siblings: list[Component]) -> tuple[Component, ...]:
        """A field that has no box may have a line under it, which then says where it is."""
        parts = {id(part): part for part in siblings}
        for field in (
            p for p in siblings if p.type in FIELDS and p.style == Style() and p.children
        ):
            lines = (part for part in parts.values() if part.type == "divider")
            if (
                line := next((x for x in lines if self._underlines(x.box, field)), None)
            ) and line.style:
                box, words = line.box, field.children[0].box
                place = Box.from_xyxy(
                    box.x, words.y - (box.y - words.bottom), box.right, box.bottom
                )
                style = Style("", line.style.fill, box.height, sides=(BOTTOM,))
                parts[id(field)] = replace(field, box=place, style=style)
                del parts[id(line)]
        return tuple(parts.values())

    def _underlines(self, line: Box, field: Component) -> bool:
        words = field.children[0].box
        is_under = line.x <= words.x + _FLUSH * self._unit < line.right
        is_near = 0 < line.y - words.bottom < _FARTHEST_UNDERLINE * self._unit
        return is_under and is_near and line.height < line.width < 1.5 * field.box.width

    def _retyped(self, part: Component, holder: Component, behind: str) -> Component:
        style, box, unit = part.style, part.box, self._unit
        if not (style and part.type in _UNSURE | FIELDS):
            return part
        is_a_cell = self._is_a_cell(part, holder)
        if not (style.fill or style.stroke or is_a_cell):
            return part if _needs_no_box(part) else _plain(part)
        if self._is_a_band(part, holder) or box.height < _LOWEST * unit:
            return _plain(part)
        content = [leaf for c in part.children if not self._is_a_grip(c, box) for leaf in c.walk()]
        if not all(leaf.type in TEXTS | FIELDS | {"icon"} for leaf in content):
            return part
        words = [leaf for leaf in content if leaf.type in TEXTS]
        is_cut_off = box.bottom >= self._screen.bottom - unit
        is_framed = bool(style.stroke) and (not style.sides or is_cut_off)
        is_hinted = len(words) == 1 and _is_a_hint(words[0], style.fill or behind)
        has_grip = not is_cut_off and any(self._is_a_grip(child, box) for child in part.children)
        if has_grip or box.height > _TALLEST * unit:
            is_area = has_grip or (is_hinted and self._starts(words[0].box, box))
            if is_area and is_framed and box.height < _TALLEST_AREA * unit:
                shown = tuple(leaf for leaf in content if leaf.type not in FIELDS)
                return replace(part, type="text_area", children=shown)
            is_banner = words and all(text.box.right < box.centre[0] for text in words)
            return _plain(part) if is_banner and part.type in BUTTONS else part
        is_inset = box.x > self._screen.x + unit and box.right < self._screen.right - unit
        is_simple = len(words) == 1 and not any(leaf.type in FIELDS for leaf in content)
        if not (is_inset and is_simple and part.type in _UNSURE):
            return part
        if is_framed and part.type not in _PRESSED and self._is_like_a_field(part, holder):
            return replace(part, type="text_input")
        if part.type in FIELDS and holder.type == "list" and not (is_framed or is_hinted):
            return replace(part, type="list_item")  # the chosen one
        return self._around(words[0], part, style, is_framed or is_a_cell, is_hinted)

    def _around(
        self, words: Component, part: Component, style: Style, is_boxed: bool, is_hinted: bool
    ) -> Component:
        """A shape that is one line high, around one text."""
        box, unit = part.box, self._unit
        if abs(words.box.centre[1] - box.centre[1]) > 0.15 * box.height:
            return part
        before = min(child.box.x for child in part.children) - box.x
        after = box.right - max(child.box.right for child in part.children)
        is_centred = abs(before - after) < 4 * unit + 0.03 * box.width
        is_tinted = bool(style.fill) and np.ptp(rgb_of(style.fill)) > _TINTED
        room = (box.right - words.box.right) - (words.box.x - box.x)
        is_prompt = is_hinted and words.text.endswith(("...", "…"))  # which may fill its field
        if (is_prompt or room > _LEAST_ROOM_TO_TYPE * unit) and before < _LONGEST_INSET * unit:
            if len(words.text) > _LONGEST_HINT and not is_hinted:  # a notice
                return _plain(part)
            if is_hinted and not is_tinted and (is_boxed or style.radius):
                return replace(part, type="text_input")
            if part.type in BUTTONS and not is_centred:  # a field, or the chosen item of a menu
                return replace(
                    part, type="text_input" if is_boxed and not is_tinted else "list_item"
                )
            return part
        is_shaped = is_boxed or style.radius > unit or is_tinted
        is_short = 0 < len(words.text) <= _LONGEST_CAPTION and box.width > 1.3 * box.height
        is_padded = min(before, after) > _LEAST_BUTTON_PADDING * unit
        is_button = is_centred and is_shaped and is_short and is_padded
        return replace(part, type="button") if is_button else part

    def _is_a_band(self, part: Component, holder: Component) -> bool:
        """A card's header or a list's row can look like a control, but is flush with its panel."""
        box, panel, flush = part.box, holder.box, _FLUSH * self._unit
        if panel.width - box.width > 2 * flush or panel.height < 2.5 * box.height:
            return False
        is_one_of_a_form = sum(child.type in FIELDS for child in holder.children) > 1
        return part.type not in _PRESSED or (box.y - panel.y < flush and not is_one_of_a_form)

    def _is_a_cell(self, part: Component, holder: Component) -> bool:
        """Of one strip, as a field with its button is, or a row of joined buttons."""
        look = holder.style or Style()
        is_strip = (look.stroke and not look.sides) or (look.fill and look.radius)
        return bool(is_strip and holder.box.height - part.box.height < 2 * _FLUSH * self._unit)

    def _is_like_a_field(self, part: Component, holder: Component) -> bool:
        """In the same row, as a date's day is like its month."""
        return any(
            other.type in FIELDS
            and other.style == part.style
            and abs(other.box.y - part.box.y) + abs(other.box.bottom - part.box.bottom) < self._unit
            for other in holder.children
        )

    def _starts(self, words: Box, field: Box) -> bool:
        return max(words.x - field.x, words.y - field.y) < _AREA_INSET * self._unit

    def _is_a_grip(self, part: Component, field: Box) -> bool:
        """What a browser puts in a text area's corner, to resize it by."""
        is_cornered = max(field.right - part.box.x, field.bottom - part.box.y) < _GRIP * self._unit
        return is_cornered and part.style is None


def _needs_no_box(part: Component) -> bool:
    """A bare button or field is believed only if the detector is sure, and its content fits."""
    content = part.children
    if (part.score or 0) < _SURE_WITHOUT_A_BOX:
        return False
    if part.type in FIELDS:
        is_title = any(child.style and child.style.bold for child in content)
        return not is_title and sum(child.type in BUTTONS for child in content) < 2
    return sum(child.box.width for child in content) > _LEAST_CAPTION_SHARE * part.box.width


def _plain(part: Component) -> Component:
    return replace(part, type="container") if part.type in _PRESSED else part


def _is_a_hint(words: Component, fill: str) -> bool:
    if not (words.style and words.style.color and fill) or words.style.bold or "\n" in words.text:
        return False
    color = rgb_of(words.style.color).astype(int)
    is_grey = np.ptp(color) < _GREY and color.min() < _WHITE
    return bool(is_grey and np.abs(color - rgb_of(fill)).mean() < _HINT_CONTRAST)
