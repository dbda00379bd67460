"""draw.io: a page for each screen, and a cell for each component, inside its parent's.

An arrow can't leave its page, so linked screens also stand together on a first page.
"""

from collections.abc import Sequence
from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wirelift.core.looks import Run
from wirelift.core.tree import Box
from wirelift.exports.absolute.layers import Layer, Mark, Photo, Prototype, Rect, Words
from wirelift.exports.absolute.sheet import NAME_HEIGHT, Connector, Sheet
from wirelift.exports.drawings import CONNECTOR, DESK_TEXT
from wirelift.exports.spelling import data_url, decoration, short
from wirelift.images.typeface import css_fonts

_CONTAINER = "container=1;collapsible=0;recursiveResize=0;"
_COMPASS = ("north", "east", "south", "west")
_GAP = 24
_PAGE = Box(0, 0, 0, 0)


def write_drawio(prototype: Prototype) -> bytes:
    file = Element("mxfile", host="wirelift")
    if prototype.is_linked:
        _add_flow(_add_page(file, "flow", "Flow"), prototype)
    for index, screen in enumerate(prototype.screens):
        cells = _add_page(file, _page_id(index), screen.name)
        _add_layer(cells, screen, "1", screen.box, {})
        loose = [] if index else prototype.notes_beside(None)
        _add_notes(cells, prototype.notes_beside(index) + loose, screen.box.right + _GAP)
    if not prototype.screens:
        _add_notes(_add_page(file, _page_id(0), "Page 1"), prototype.notes, 0)
    indent(file)
    return tostring(file, "utf-8", xml_declaration=False) + b"\n"


def _add_flow(cells: Element, prototype: Prototype) -> None:
    sheet = Sheet(prototype)
    keys: dict[int, str] = {}
    for screen, box in zip(prototype.screens, sheet.screens, strict=True):
        _add_layer(cells, screen, "1", Box(-box.x, -box.y, 0, 0), keys)
        above = Box(box.x, box.y - NAME_HEIGHT, box.width, NAME_HEIGHT)
        _add_cell(cells, "Name", Words(above, (screen.name,), 17, DESK_TEXT, True), "1", _PAGE)
    for note, box in sheet.notes:
        _add_layer(cells, replace(note, link=None), "1", Box(-box.x, -box.y, 0, 0), {})
    for connector in sheet.connectors():
        target = prototype.screens[connector.target]
        _add_arrow(cells, connector, keys[id(connector.source)], keys[id(target)])


def _add_arrow(cells: Element, connector: Connector, source: str, target: str) -> None:
    """It is bound at both ends, so it follows when either is moved."""
    style = f"edgeStyle=orthogonalEdgeStyle;rounded=1;strokeWidth=2;strokeColor={CONNECTOR};"
    facts = {"id": str(len(cells)), "edge": "1", "parent": "1", "source": source, "target": target}
    edge = SubElement(cells, "mxCell", facts, style=style)
    geometry = SubElement(edge, "mxGeometry", {"relative": "1", "as": "geometry"})
    bends = SubElement(geometry, "Array", {"as": "points"})
    for x, y in connector.points[1:-1]:
        SubElement(bends, "mxPoint", x=short(x), y=short(y))


def _add_notes(cells: Element, notes: Sequence[Layer], left: float) -> None:
    top = 0.0
    for note in notes:
        _add_layer(cells, replace(note, link=None), "1", Box(-left, -top, 0, 0), {})
        top += note.box.height + _GAP


def _page_id(index: int) -> str:
    return f"page-{index + 1}"


def _add_page(file: Element, key: str, name: str) -> Element:
    page = SubElement(file, "diagram", id=key, name=name)
    cells = SubElement(SubElement(page, "mxGraphModel", page="0"), "root")
    SubElement(cells, "mxCell", id="0")
    SubElement(cells, "mxCell", {"id": "1", "parent": "0"})
    return cells


def _add_layer(
    cells: Element, layer: Layer, parent: str, within: Box, keys: dict[int, str]
) -> None:
    """It notes each cell's id in `keys`, by the id() of its layer."""
    is_simple = len(layer.marks) == 1 and not layer.children
    first = layer.marks[0] if is_simple else layer.backdrop or Rect(layer.box)
    own = _add_cell(cells, layer.name, first, parent, within, "" if is_simple else _CONTAINER)
    keys[id(layer)] = own
    if layer.link is not None:
        cells[-1].set("link", f"data:page/id,{_page_id(layer.link)}")
    if is_simple:
        return
    for mark in layer.foreground:
        _add_cell(cells, layer.name, mark, own, layer.box)
    for child in layer.children:
        _add_layer(cells, child, own, layer.box, keys)


def _add_cell(
    cells: Element, name: str, mark: Mark, parent: str, within: Box, extra_style: str = ""
) -> str:
    key, box = str(len(cells)), mark.box
    label, is_html = _label(mark) if isinstance(mark, Words) else ("", False)
    holder = SubElement(cells, "object", id=key, label=label, name=name)
    # With html=0, a label is plain text, whatever it holds.
    style = f"{_style(mark)}{extra_style}html={int(is_html)};"
    cell = SubElement(holder, "mxCell", {"style": style, "vertex": "1", "parent": parent})
    place = {"x": box.x - within.x, "y": box.y - within.y, "width": box.width, "height": box.height}
    SubElement(cell, "mxGeometry", {k: short(v) for k, v in place.items()} | {"as": "geometry"})
    return key


def _label(words: Words) -> tuple[str, bool]:
    """And whether it is HTML, which only runs need."""
    if not words.runs:
        return "\n".join(words.lines), False
    return "<br>".join("".join(map(_span, line)) for line in words.runs), True


def _span(run: Run) -> str:
    look = f"font-weight:{'bold' if run.bold else 'normal'};color:{run.color or 'inherit'}"
    rules = f"text-decoration:{decoration(run) or 'none'}"
    return f'<span style="{look};{rules}">{escape(run.text)}</span>'


def _paint(rect: Rect) -> str:
    """draw.io's gradients have two colours, and run to a side."""
    style = f"fillColor={rect.fill or 'none'};"
    if gradient := rect.gradient:
        side = _COMPASS[round(gradient.angle / 90) % 4]
        first, last = gradient.colors[0], gradient.colors[-1]
        style = f"fillColor={first};gradientColor={last};gradientDirection={side};"
    if shadow := rect.shadow:
        opacity = round(int(shadow.color[7:] or "ff", 16) / 2.55)
        style += (
            f"shadow=1;shadowColor={shadow.color[:7]};shadowOpacity={opacity};"
            f"shadowOffsetX={short(shadow.x)};shadowOffsetY={short(shadow.y)};"
            f"shadowBlur={short(shadow.blur / 2)};"
        )
    return style


def _style(mark: Mark) -> str:
    if isinstance(mark, Rect):
        return (
            f"rounded={int(mark.radius > 0)};absoluteArcSize=1;arcSize={short(2 * mark.radius)};"
            f"{_paint(mark)}strokeColor={mark.stroke or 'none'};"
            f"strokeWidth={short(mark.stroke_width or 1)};"
        )
    if isinstance(mark, Words):
        return (
            f"text;spacing=0;verticalAlign=middle;align={mark.align};"
            f"fontFamily={css_fonts(mark.font)};"
            f"fontSize={short(mark.size)};fontColor={mark.color};fontStyle={int(mark.bold)};"
        )
    url = data_url(mark.data, mark.media_type)
    corners = ""
    if isinstance(mark, Photo) and mark.radius:
        share = min(100 * mark.radius / min(mark.box.width, mark.box.height), 49)
        corners = f"clipPath=inset(0% 0% 0% 0% round {short(share)}%);"
    # A semicolon would end the property, so draw.io takes base64 for granted.
    return f"shape=image;imageAspect=0;{corners}image={url.replace(';base64', '')};"
