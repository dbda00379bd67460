"""Wirelift's own look, for components that have none: those of sketches, and of graphs."""

from collections.abc import Sequence

from wirelift.core import design as d
from wirelift.core.artwork import CURRENT_COLOR, Artwork, Shape
from wirelift.core.copying import replace
from wirelift.core.vocabulary import BARS, BUTTONS, FIELDS, PICTURES, SCREEN, TOGGLES
from wirelift.design import scale
from wirelift.design.inference.parts import is_writing

_PANEL = d.Surface("surface", "line", 1, scale.CARD_RADIUS)
_UNPAINTED = TOGGLES | {"list", "status_bar", "slider", "rating", "pager_indicator", d.GROUP}
_SURFACES = (
    dict.fromkeys(_UNPAINTED, d.Surface())
    | dict.fromkeys(PICTURES, d.Surface("wash", radius=scale.CONTROL_RADIUS))
    | dict.fromkeys(FIELDS, d.Surface("surface", "faint", 1, scale.CONTROL_RADIUS))
    | dict.fromkeys(BUTTONS, d.Surface("tint", radius=scale.CONTROL_RADIUS))
    | {
        SCREEN: d.Surface("background"),
        "background_image": d.Surface("wash"),
        "avatar": d.Surface("tint", radius=scale.ROUND),
        "chip": d.Surface("wash", radius=scale.ROUND),
        "divider": d.Surface("line"),
        "list_item": d.Surface("", "line", 1, sides=(d.BOTTOM,)),
        "modal": d.Surface("surface", "faint", 1, scale.CARD_RADIUS),
        "drawer": d.Surface("surface", "line", 1, sides=(d.RIGHT,)),
    }
)
_CHEVRON = ("chevron-down", "M6 9l6 6 6-6")
_FIELD_ICONS = {
    "dropdown": _CHEVRON,
    "stepper": ("selector", "M8 9l4-4 4 4M8 15l4 4 4-4"),
    "date_picker": (
        "calendar",
        "M6 5h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z"
        "M4 11h16M8 3v4M16 3v4",
    ),
}
FIELD_ICONS: dict[str, Artwork] = {
    name: (Shape(path, stroke=CURRENT_COLOR, stroke_width=2),)
    for name, path in _FIELD_ICONS.values()
}
_FILLER = "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor. "
_LETTER_WIDTH = 0.5  # ems
LEAST_FIELD_TEXT = 24  # points


def surface_of(type_name: str, is_low: bool) -> d.Surface:
    """`is_low` says that it is in the lower half of its screen."""
    if type_name in BARS - {"status_bar"}:
        return d.Surface("surface", "line", 1, sides=(d.TOP if is_low else d.BOTTOM,))
    return _SURFACES.get(type_name, _PANEL)


def filler(width: float, lines: int, style: d.TextStyle) -> str:
    """About as many placeholder words as fill the lines."""
    letters = int(width / (style.size * _LETTER_WIDTH) * (lines - 0.25 * (lines > 1)))
    words = (_FILLER * (letters // len(_FILLER) + 1))[: max(min(letters, 1500), 5) + 1]
    return words.rpartition(" ")[0].rstrip(",. ")


def words(key: str, text: str, style: str = "body", color: str = "text") -> d.Element:
    return d.Element(key, "text", text=text, text_style=style, color=color)


def square(element: d.Element, side: float) -> d.Element:
    return replace(element, width=d.fixed(side), height=d.fixed(side))


def with_emphasis(button: d.Element, emphasis: str) -> d.Element:
    fill, color = ("accent", "on-accent") if emphasis == d.PRIMARY else ("tint", "link")
    return replace(
        button,
        emphasis=emphasis,
        surface=replace(button.surface, fill=fill),
        children=tuple(replace(child, color=color) for child in button.children),
    )


def control(holder: d.Element, content: Sequence[d.Element], is_in_bar: bool) -> d.Element:
    """A button, a field or a toggle, with its words and icons set neatly in it, in their order."""
    if holder.type in TOGGLES:
        return _toggle(holder, content)
    if holder.type in FIELDS:
        return _field(holder, content)
    return _button(holder, content, is_in_bar)


def _set(content: Sequence[d.Element], style: str, color: str) -> list[d.Element]:
    return [
        replace(part, text=" ".join(part.text.split()), text_style=style, color=color)
        if part.text
        else replace(square(part, scale.MARK_SIDE), color=color)
        if part.type == "icon"
        else replace(part, color=color)
        for part in content
    ]


def _button(holder: d.Element, content: Sequence[d.Element], is_in_bar: bool) -> d.Element:
    is_chip, has_words = holder.type == "chip", any(map(is_writing, content))
    side = (12 if is_chip else scale.PADDING) if has_words else 0
    height = scale.SMALL_CONTROL_HEIGHT if is_in_bar else scale.CONTROL_HEIGHT
    children = _set(content, "small" if is_chip else "label", "text")
    button = replace(
        holder,
        height=d.hug(scale.CHIP_HEIGHT if is_chip else height),
        stack=d.Stack(d.ROW, 8, 0, d.Edges(4, side, 4, side), d.CENTER, d.CENTER),
        children=tuple(replace(c, text_align=d.CENTER) if c.text else c for c in children),
    )
    return button if is_chip else with_emphasis(button, d.SECONDARY)


def _field(holder: d.Element, content: Sequence[d.Element]) -> d.Element:
    is_area = holder.type == "text_area"
    children = [
        replace(c, width=d.fill(least=LEAST_FIELD_TEXT), one_line=not is_area) if c.text else c
        for c in _set(content, "body", "muted")
    ]
    if holder.type in _FIELD_ICONS and not any(c.type == "icon" for c in children[-1:]):
        icon = d.Element("", "icon", icon=_FIELD_ICONS[holder.type][0], color="muted")
        children.append(square(icon, scale.MARK_SIDE))
    justify = d.START if any(c.text for c in children) else holder.stack.justify
    if holder.type in _FIELD_ICONS and len(children) == 1:
        justify = d.END
    padding = d.Edges(12 if is_area else 4, 12, 12 if is_area else 4, 12)
    return replace(
        holder,
        height=d.hug(2 * scale.CONTROL_HEIGHT if is_area else scale.CONTROL_HEIGHT),
        stack=d.Stack(d.ROW, 8, 0, padding, justify, d.START if is_area else d.CENTER),
        children=tuple(children),
    )


def _toggle(holder: d.Element, content: Sequence[d.Element]) -> d.Element:
    width, height = scale.SWITCH_SIZE if holder.type == "switch" else (scale.MARK_SIDE,) * 2
    mark = d.Element("", d.MARK, d.fixed(width), d.fixed(height), checked=holder.checked)
    children = _set(content, "body", "text")
    is_last = holder.stack.justify == d.END and bool(children)
    return replace(
        holder,
        stack=d.Stack(d.ROW, 12, justify=d.BETWEEN if is_last else d.START, align=d.CENTER),
        children=(*children, mark) if is_last else (mark, *children),
    )
