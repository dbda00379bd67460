"""Tell buttons, fields and tick boxes by their measured look, where the detector didn't."""

from dataclasses import replace

import numpy as np

from wirelift.core.looks import BOTTOM
from wirelift.core.tree import Box, Component, Style
from wirelift.core.vocabulary import BUTTONS, FIELDS, TEXTS
from wirelift.reading.pixels import rgb_of

# In points.
_LOWEST, _TALLEST, _TALLEST_AREA = 23.5, 64, 400
_LONGEST_INSET, _LEAST_BUTTON_PADDING, _LEAST_ROOM_TO_TYPE = 26, 6, 16
_GRIP, _FARTHEST_UNDERLINE, _FLUSH = 12, 20, 3
# In levels.
_TINTED, _GREY = 28, 45  # spreads of a colour's channels
_HINT_CONTRAST = 155  # a placeholder is fainter than words that are meant to be read
_LONGEST_CAPTION, _LONGEST_HINT = 32, 48  # letters
_UNSURE = frozenset({"container", "card", "list_item", "button", "text_input"})


def with_controls(screen: Component, unit: float) -> Component:
    """`unit` is the number of pixels in a point."""
    return _Controls(screen, unit).within(screen, screen.style or Style())


class _Controls:
    def __init__(self, screen: Component, unit: float) -> None:
        self._screen, self._unit = screen.box, unit

    def within(self, holder: Component, behind: Style) -> Component:
        behind = holder.style if holder.style and holder.style.fill else behind
        inside = [self.within(child, behind) for child in holder.children]
        holder = replace(holder, children=self._underlined(inside))
        return replace(
            holder, children=tuple(self._retyped(c, holder, behind) for c in holder.children)
        )

    def _underlined(self, siblings: list[Component]) -> tuple[Component, ...]:
        """A field that has no box may have a line under it, which then says where it is."""
        lines = [part for part in siblings if part.type == "divider" and part.style]
        parts = {id(part): part for part in siblings}
        for field in siblings:
            if field.type not in FIELDS or field.style != Style() or not field.children:
                continue
            top = min(child.box.y for child in field.children)
            bottom = max(child.box.bottom for child in field.children)
            for line in (line for line in lines if id(line) in parts):
                box, drop = line.box, line.box.y - bottom
                is_under = box.x <= field.children[0].box.x + _FLUSH * self._unit < box.right
                if (
                    is_under
                    and 0 < drop < _FARTHEST_UNDERLINE * self._unit
                    and box.width < 1.5 * field.box.width
                ):
                    assert line.style
                    style = Style("", line.style.fill, box.height, sides=(BOTTOM,))
                    place = Box.from_xyxy(box.x, top - drop, box.right, box.bottom)
                    parts[id(field)] = replace(field, box=place, style=style)
                    del parts[id(line)]
                    break
        return tuple(parts.values())

    def _retyped(self, part: Component, holder: Component, behind: Style) -> Component:
        style, box, unit = part.style, part.box, self._unit
        if not (style and part.type in _UNSURE | FIELDS):
            return part
        if not (style.fill or style.stroke or self._is_a_cell(part, holder)):
            is_title = any(child.style and child.style.bold for child in part.children)
            return replace(part, type="container") if part.type in FIELDS and is_title else part
        if self._is_band(part, holder) or box.height < _LOWEST * unit:
            return replace(part, type="container") if part.type in BUTTONS | FIELDS else part
        content = [child for child in part.children if not self._is_grip(child, box)]
        leaves = [leaf for child in content for leaf in child.walk()]
        words = [leaf for leaf in leaves if leaf.type in TEXTS]
        if not all(leaf.type in TEXTS | FIELDS | {"icon"} for leaf in leaves):
            return part
        is_framed = bool(style.stroke) and (
            not style.sides or box.bottom >= self._screen.bottom - unit
        )
        is_hinted = len(words) == 1 and _is_hint(words[0], style.fill or behind.fill)
        has_grip = len(content) < len(part.children)
        if has_grip or box.height > _TALLEST * unit:
            is_area = has_grip or (is_hinted and self._starts(words[0], box))
            is_area = is_area and is_framed and box.height < _TALLEST_AREA * unit
            if is_area:
                return replace(part, type="text_area", children=tuple(words))
            is_banner = part.type in BUTTONS and words and words[0].box.right < box.centre[0]
            return replace(part, type="container") if is_banner else part
        is_inset = box.x > self._screen.x + unit and box.right < self._screen.right - unit
        is_simple = len(words) == 1 and not any(leaf.type in FIELDS for leaf in leaves)
        if not (is_inset and is_simple and part.type in _UNSURE):
            return part
        is_boxed = is_framed or self._is_a_cell(part, holder)
        return replace(part, type=self._type_of(part, style, words[0], is_boxed, is_hinted))

    def _type_of(
        self, part: Component, style: Style, words: Component, is_boxed: bool, is_hinted: bool
    ) -> str:
        """For a shape around one text."""
        box, unit = part.box, self._unit
        if abs(words.box.centre[1] - box.centre[1]) > 0.15 * box.height:
            return part.type
        before = min(child.box.x for child in part.children) - box.x
        after = box.right - max(child.box.right for child in part.children)
        is_centred = abs(before - after) < 4 * unit + 0.03 * box.width
        is_tinted = bool(style.fill) and np.ptp(rgb_of(style.fill)) > _TINTED
        room = (box.right - words.box.right) - (words.box.x - box.x)
        if room > _LEAST_ROOM_TO_TYPE * unit and before < _LONGEST_INSET * unit:
            if len(words.text) > _LONGEST_HINT and not is_hinted:  # a notice
                return "container" if part.type in BUTTONS | FIELDS else part.type
            if is_hinted and not is_tinted and (is_boxed or style.radius):
                return "text_input"
            if part.type in BUTTONS and not is_centred:  # or else the chosen item of a menu
                return "text_input" if is_boxed and not is_tinted else "list_item"
            return part.type
        is_shaped = is_boxed or style.radius > unit or is_tinted
        is_short = 0 < len(words.text) <= _LONGEST_CAPTION and box.width > 1.3 * box.height
        is_padded = min(before, after) > _LEAST_BUTTON_PADDING * unit
        return "button" if is_centred and is_shaped and is_short and is_padded else part.type

    def _is_band(self, part: Component, holder: Component) -> bool:
        """A card's header or a list's row can look like a control, but is flush with its panel."""
        box, panel = part.box, holder.box
        is_flush = (
            panel.width - box.width < 2 * _FLUSH * self._unit and panel.height > 2.5 * box.height
        )
        is_first = box.y - panel.y < _FLUSH * self._unit
        is_one_of_a_form = sum(child.type in FIELDS for child in holder.children) > 1
        return is_flush and (
            part.type not in BUTTONS | FIELDS or (is_first and not is_one_of_a_form)
        )

    def _is_a_cell(self, part: Component, holder: Component) -> bool:
        """Of one outlined strip, as a field with its button is, or a row of joined buttons."""
        is_framed = holder.style and holder.style.stroke and not holder.style.sides
        return bool(is_framed and holder.box.height - part.box.height < 2 * _FLUSH * self._unit)

    def _starts(self, words: Component, field: Box) -> bool:
        return (
            max(words.box.x - field.x, words.box.y - field.y) < 0.75 * _LONGEST_INSET * self._unit
        )

    def _is_grip(self, part: Component, field: Box) -> bool:
        """What a browser puts in a text area's corner, to resize it by."""
        is_cornered = max(field.right - part.box.x, field.bottom - part.box.y) < _GRIP * self._unit
        return is_cornered and part.style is None


def _is_hint(words: Component, fill: str) -> bool:
    if not (words.style and words.style.color and fill) or words.style.bold or "\n" in words.text:
        return False
    color = rgb_of(words.style.color).astype(int)
    return bool(np.abs(color - rgb_of(fill)).mean() < _HINT_CONTRAST and np.ptp(color) < _GREY)
