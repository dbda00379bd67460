"""What an element with no words, picture or children shows: a drawing, or a control's shapes."""

from collections.abc import Iterator, Mapping
from dataclasses import astuple
from typing import Any

from wirelift.core import design as d
from wirelift.core.artwork import artwork_svg
from wirelift.core.tree import Box
from wirelift.core.vocabulary import TOGGLES
from wirelift.exports.absolute.controls import slider, table_rules, toggle
from wirelift.exports.absolute.layers import Glyph, Mark, Rect
from wirelift.exports.drawings import Drawing
from wirelift.exports.spelling import short, type_title

# In an SVG this stands for the layer's own colour. The plug-in finds it again among the vectors.
OWN_COLOR = "#010203"
_NAMES: Mapping[str, str] = {name: name for name in d.ROLES}


def drawing_layer(key: str, drawing: Drawing, size: Box) -> dict[str, Any]:
    """An icon is a component for each size, since resizing an instance leaves its strokes alone."""
    is_ink = drawing.name == "ink"
    svg = artwork_svg(drawing.artwork, OWN_COLOR, astuple(drawing.view))
    layer = _shape(key, "icon", size) | {"svg": svg, "color": drawing.color}
    family = (
        {} if is_ink else {"family": f"Icon/{drawing.name}/{short(size.height)}", "swaps": True}
    )
    return layer | family | {"name": "Ink" if is_ink else f"Icon: {drawing.name}"}


def control_parts(element: d.Element, size: Box, toggle_type: str) -> dict[str, Any]:
    """The fields that draw a toggle, a slider or an empty table. Any other element has none."""
    if element.type == d.MARK or element.type in TOGGLES:
        colors = {**_NAMES, "accent": element.color or "accent"}
        marks = toggle(toggle_type, size, element.checked, colors)
        family = f"{type_title(toggle_type or 'checkbox')}/{'On' if element.checked else 'Off'}"
        return {"children": list(_pinned(element.id, marks, size)), "family": family, "swaps": True}
    if draw := {"slider": slider, "table": table_rules}.get(element.type):
        return {"children": list(_pinned(element.id, draw(size, _NAMES), size))}
    return {}


def _shape(key: str, type_name: str, size: Box) -> dict[str, Any]:
    return {
        "id": key,
        "name": type_title(type_name),
        "type": type_name,
        "width": size.width,
        "height": size.height,
        "sizing": ["FIXED", "FIXED"],
        "limits": {},
        "children": [],
    }


def _pinned(key: str, marks: Iterator[Mark], size: Box) -> Iterator[dict[str, Any]]:
    for index, mark in enumerate(marks):
        box = mark.box
        layer = _shape(f"{key}.{index}", "shape", box)
        if isinstance(mark, Glyph):
            layer |= {"svg": artwork_svg(mark.artwork, OWN_COLOR), "color": mark.color}
        elif isinstance(mark, Rect):
            layer |= {"fill": {"color": mark.fill}, "radius": mark.radius}
            if mark.stroke:
                layer["stroke"] = {"color": mark.stroke, "weights": [mark.stroke_width] * 4}
        across = "CENTER" if box.width == box.height else "SCALE"
        down = "MIN" if box.height <= 1 else "CENTER"  # a table's rules stay where they are
        yield layer | {
            "pins": [
                {"constraint": across, "before": box.x, "after": size.width - box.right},
                {"constraint": down, "before": box.y, "after": size.height - box.bottom},
            ]
        }
