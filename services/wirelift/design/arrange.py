"""A design to trees of components with boxes."""

from collections.abc import Iterator
from dataclasses import replace

from wirelift.core.design import CENTER, END, GROUP, Design, Surface, TextStyle
from wirelift.core.limits import MAX_CANVAS_SIDE
from wirelift.core.tree import Box, Component, IconMatch, Layouts, Style
from wirelift.design.flexbox import Placed, lay_out
from wirelift.design.line_breaks import longest_line
from wirelift.images.typeface import CAP_HEIGHT, ink_extent

_ALIGNMENTS = {CENTER: "center", END: "right"}
_LEAST_SIDE = 0.1  # points


def arrange(design: Design, window: tuple[float, float] | None = None) -> Layouts:
    """Each screen in its own canvas, in points. A group gives its place to its children."""
    screens = (lay_out(screen, design.text_styles, window) for screen in design.screens)
    return Layouts(tuple(next(_components(screen, design, True)) for screen in screens))


def ink_box(placed: Placed, style: TextStyle) -> Box:
    """Around its letters, as a screenshot's text is boxed."""
    padding = placed.element.stack.padding
    room = placed.width - padding.across
    width = min(longest_line("\n".join(placed.lines), style, placed.element.runs), room)
    before = (room - width) * {CENTER: 0.5, END: 1}.get(placed.element.text_align, 0)
    first = placed.y + padding.top + (style.line_height + CAP_HEIGHT * style.size) / 2
    last = first + style.line_height * (len(placed.lines) - 1)
    top = first - ink_extent(placed.lines[0], style.font)[0] * style.size
    bottom = last + ink_extent(placed.lines[-1], style.font)[1] * style.size
    return Box(placed.x + padding.left + before, top, width, bottom - top)


def surface_style(surface: Surface, design: Design) -> Style:
    """With colours in place of their names."""
    color = design.colors.__getitem__
    return Style(
        surface.fill and color(surface.fill),
        surface.stroke and color(surface.stroke),
        min(surface.stroke_width, MAX_CANVAS_SIDE),
        min(surface.radius, MAX_CANVAS_SIDE),
        gradient=surface.gradient and surface.gradient.recolored(color),
        shadow=surface.shadow and surface.shadow.recolored(color),
        sides=surface.sides,
    )


def _components(placed: Placed, design: Design, is_screen: bool = False) -> Iterator[Component]:
    element, surface = placed.element, placed.element.surface
    children = tuple(c for child in placed.children for c in _components(child, design))
    if element.type == GROUP and not (is_screen or surface.fill or surface.stroke):
        yield from children
        return
    text_style = design.text_styles[element.text_style] if element.text else None
    box = ink_box(placed, text_style) if text_style else placed.box
    artwork = design.icons.get(element.icon)
    yield Component(
        element.id,
        element.type,
        Box.from_xyxy(
            box.x, box.y, max(box.right, box.x + _LEAST_SIDE), max(box.bottom, box.y + _LEAST_SIDE)
        ),
        children=children,
        text="\n".join(placed.lines),
        icon=element.icon,
        floating=element.anchor is not None,
        canvas=is_screen,
        style=replace(
            surface_style(surface, design),
            color=design.colors.get(element.color, ""),
            font_size=text_style.size if text_style else 0,
            bold=bool(text_style and text_style.bold),
            align=_ALIGNMENTS.get(element.text_align, "left") if text_style else "",
            font=text_style.font if text_style else "",
        ),
        picture=design.pictures.get(element.picture, b""),
        alternatives=(IconMatch(element.icon, 1, artwork),) if artwork else (),
        checked=element.checked,
        density=1 if is_screen else 0,
        name=element.name,
        link=element.link,
        ink=element.ink,
        doubtful=element.doubtful,
        runs=tuple(run.recolored(design.colors.__getitem__) for run in element.runs),
    )
