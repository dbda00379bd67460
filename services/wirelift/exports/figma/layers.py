"""Each element as one Figma layer. `services/figma-plugin/plan.ts` gives the fields' types."""

from typing import Any

from wirelift.core import design as d
from wirelift.core.looks import SIDES, runs_in
from wirelift.core.tree import Box
from wirelift.core.vocabulary import BUTTONS, FIELDS, TOGGLES
from wirelift.core.words import writable
from wirelift.design.flexbox import Placed
from wirelift.exports.absolute.design_layers import element_name
from wirelift.exports.drawings import drawing_of
from wirelift.exports.figma.artwork import control_parts, drawing_layer
from wirelift.exports.figma.auto_layout import PLACES, auto_layout, placement
from wirelift.exports.figma.paints import paints
from wirelift.exports.figma.reshaping import reshaped
from wirelift.exports.figma.resizing import Resizer, Resizing
from wirelift.exports.spelling import one_line, type_title

Layer = dict[str, Any]

_TEXT_ALIGNS = {d.START: "LEFT", d.CENTER: "CENTER", d.END: "RIGHT"}
_BEHIND, _STACKED, _FLOATING, _FIXED = range(4)  # the order of a frame's children
_DOUBT = " (check)"  # after a layer's name, for Figma's search to find


class Layers:
    def __init__(self, design: d.Design) -> None:
        self._design, self._resizer = design, Resizer(design.text_styles)

    def of(self, screen: d.Element) -> Layer:
        placed = reshaped(screen, self._design.text_styles)
        layer = self._layer(placed, (screen.width, screen.height), "")
        bars = sum(_depth(child) == _FIXED for child in placed.children)
        return layer | {"fixedChildren": bars}

    def _layer(self, placed: Placed, own: Resizing, toggle_type: str) -> Layer:
        """`toggle_type` is that of the toggle around it, which says what a mark looks like."""
        element = placed.element
        toggle_type = element.type if element.type in TOGGLES else toggle_type
        layer = (
            placement(placed, own)
            | paints(placed)
            | {
                "id": element.id,
                "name": element_name(element) + _DOUBT * element.doubtful,
                "type": writable(element.type),
                "children": [],
            }
        )
        if element.link:
            layer["link"] = element.link
        if element.text:
            return layer | {"words": _words(placed, own), "color": element.color or "text"}
        if element.children:
            return layer | self._inside(placed, own, toggle_type) | _family(element)
        if element.picture:
            return layer
        return self._drawn(layer, placed) or layer | control_parts(
            element, Box(0, 0, placed.width, placed.height), toggle_type
        )

    def _inside(self, placed: Placed, own: Resizing, toggle_type: str) -> Layer:
        inside = self._resizer.children(placed, own)
        children = [
            self._layer(child, inside[child.element.id], toggle_type)
            for child in sorted(placed.children, key=_depth)
        ]
        return {"children": children} | (auto_layout(placed, own, inside) if placed.rows else {})

    def _drawn(self, layer: Layer, placed: Placed) -> Layer | None:
        element, padding = placed.element, placed.element.stack.padding
        if not (drawing := drawing_of(element, self._design)):
            return None
        room = Box(
            0, 0, max(placed.width - padding.across, 1), max(placed.height - padding.down, 1)
        )
        size = drawing.fitted(room)
        art = drawing_layer(f"{element.id}.drawing", drawing, size)
        is_bare = element.surface == d.Surface() and layer["sizing"] == art["sizing"]
        if is_bare and abs(size.width - placed.width) + abs(size.height - placed.height) < 0.1:
            return art | layer
        spacing = {f"padding{side.title()}": getattr(padding, side) for side in SIDES}
        spacing |= {
            "primaryAxisAlignItems": PLACES[drawing.align],
            "counterAxisAlignItems": "CENTER",
        }
        return layer | {"layout": {"mode": "HORIZONTAL"}, "spacing": spacing, "children": [art]}


def _depth(placed: Placed) -> int:
    anchor = placed.element.anchor
    if not anchor:
        return _STACKED
    return _BEHIND if anchor.behind else _FIXED if placed.element.dock else _FLOATING


def _family(element: d.Element) -> Layer:
    """The name of the component that it and its like would share."""
    if element.repeat:
        return {"family": type_title(element.repeat.rstrip("-0123456789").replace("-", " "))}
    if element.type in BUTTONS | FIELDS:
        kind = f"/{element.emphasis.title()}" if element.emphasis else ""
        return {"family": type_title(element.type) + kind}
    return {}


def _words(placed: Placed, own: Resizing) -> dict[str, Any]:
    element = placed.element
    # A design is measured as a browser sets it, with one space between words.
    characters = "\n".join(map(one_line, element.text.split("\n")))
    words: dict[str, Any] = {
        "characters": characters,
        "style": element.text_style,
        "align": _TEXT_ALIGNS[element.text_align],
    }
    if element.one_line and own[0].mode != d.HUG:
        words["maxLines"] = len(placed.lines)
    if runs := runs_in(element.runs, characters):
        words["runs"] = list(map(vars, runs))
    return words
