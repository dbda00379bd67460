"""SVG, with a named group for each component, and real text."""

import math
import re
from collections import Counter
from dataclasses import astuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wirelift.core.artwork import Shape
from wirelift.core.looks import Gradient, Run, Shadow
from wirelift.core.tree import CENTER, LEFT, RIGHT, Box
from wirelift.exports.absolute.layers import Glyph, Layer, Mark, Prototype, Rect, Words
from wirelift.exports.absolute.sheet import NAME_HEIGHT, Connector, Sheet
from wirelift.exports.drawings import CONNECTOR, DESK, DESK_TEXT
from wirelift.exports.spelling import decoration, short
from wirelift.images.typeface import css_fonts

_ANCHORS = {LEFT: "start", CENTER: "middle", RIGHT: "end"}
_NAME_SIZE = 17  # points
_ARROWHEAD = 11


def write_svg(prototype: Prototype) -> bytes:
    sheet = Sheet(prototype)
    width, height = sheet.size
    root = Element(
        "svg",
        {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"},
        width=short(width),
        height=short(height),
        viewBox=f"0 0 {short(width)} {short(height)}",
    )
    if not sheet.is_bare:
        _add_mark(root, Rect(Box(0, 0, width, height), DESK))
    taken: Counter[str] = Counter()
    groups = []
    for layer, box in (*zip(prototype.screens, sheet.screens, strict=True), *sheet.notes):
        groups.append(_add_layer(root, layer, taken))
        if box.x or box.y:
            groups[-1].set("transform", f"translate({short(box.x)} {short(box.y)})")
    if sheet.is_named:
        names = _add_group(root, "Names", taken)
        for screen, box in zip(prototype.screens, sheet.screens, strict=True):
            above = Box(box.x, box.y - NAME_HEIGHT, box.width, NAME_HEIGHT)
            _add_mark(names, Words(above, (screen.name,), _NAME_SIZE, DESK_TEXT, bold=True))
    if prototype.is_linked:
        links = _add_group(root, "Links", taken)
        for connector in sheet.connectors():
            _add_link(links, connector, groups[connector.target].attrib["id"])
    indent(root)
    for text in root.iter("text"):  # there, indentation would be shown as spaces
        for holder in filter(len, text.iter()):
            holder.text = None
            for span in holder:
                span.tail = None
    return tostring(root, "utf-8", xml_declaration=False) + b"\n"


def _add_link(parent: Element, connector: Connector, target_id: str) -> None:
    link = SubElement(parent, "a", {"xlink:href": f"#{target_id}"})
    SubElement(link, "rect", _place(connector.hotspot) | {"fill": "none", "pointer-events": "all"})
    line = "M" + " ".join(f"{short(x)} {short(y)}" for x, y in connector.points)
    back = -_ARROWHEAD if connector.points[-2][0] < connector.points[-1][0] else _ARROWHEAD
    head = f"m{back} {-_ARROWHEAD / 2}l{-back} {_ARROWHEAD / 2} {back} {_ARROWHEAD / 2}"
    SubElement(link, "path", Shape(line + head, stroke=CONNECTOR, stroke_width=2).attributes())
    x, y = connector.points[0]
    SubElement(link, "circle", cx=short(x), cy=short(y), r="4", fill=CONNECTOR)


def _add_group(parent: Element, name: str, taken: Counter[str]) -> Element:
    # Figma and Penpot name a layer after its id, and Illustrator after its data-name.
    key = "-".join(re.findall(r"[^\W_]+", name)) or "Layer"
    taken[key] += 1
    unique = key if taken[key] == 1 else f"{key}_{taken[key]}"
    return SubElement(parent, "g", {"id": unique, "data-name": name})


def _add_layer(parent: Element, layer: Layer, taken: Counter[str]) -> Element:
    group = _add_group(parent, layer.name, taken)
    for mark in layer.marks:
        _add_mark(group, mark)
    for child in layer.children:
        _add_layer(group, child, taken)
    return group


def _place(box: Box) -> dict[str, str]:
    return {key: short(max(v, 0) if len(key) > 1 else v) for key, v in vars(box).items()}


def _add_mark(group: Element, mark: Mark) -> None:
    box = mark.box
    if isinstance(mark, Rect):
        _add_rect(group, mark)
    elif isinstance(mark, Words):
        _add_words(group, mark)
    elif isinstance(mark, Glyph):
        scale = box.width / mark.view.width
        x, y = box.x - mark.view.x * scale, box.y - mark.view.y * scale
        placed = f"translate({short(x)} {short(y)}) scale({scale:.4f})"
        for shape in mark.artwork:
            SubElement(group, "path", shape.attributes(mark.color), transform=placed)
    else:
        image = SubElement(group, "image", _place(box), preserveAspectRatio="none")
        image.set("xlink:href", mark.url)
        if mark.radius:
            key = "corners_" + "_".join(map(short, (*astuple(box), mark.radius)))
            clip = SubElement(group, "clipPath", id=key)
            SubElement(clip, "rect", _place(box), rx=short(mark.radius))
            image.set("clip-path", f"url(#{key})")


def _add_rect(group: Element, mark: Rect) -> None:
    if mark.shadow:
        _add_shadow(group, mark, mark.shadow)
    fill = _add_gradient(group, mark.box, mark.gradient) if mark.gradient else mark.fill
    inset = mark.stroke_width  # SVG centres an outline on the edge
    box = Box.around(mark.box.centre, mark.box.width - inset, mark.box.height - inset)
    rect = SubElement(group, "rect", _place(box), fill=fill or "none")
    if mark.radius:
        rect.set("rx", short(max(mark.radius - inset / 2, 0)))
    if mark.stroke:
        rect.attrib |= {"stroke": mark.stroke, "stroke-width": short(inset)}


def _add_shadow(group: Element, mark: Rect, shadow: Shadow) -> None:
    (x, y), grown = mark.box.centre, 2 * shadow.spread
    box = Box.around((x + shadow.x, y + shadow.y), mark.box.width + grown, mark.box.height + grown)
    facts = _place(box) | {"rx": short(max(mark.radius + shadow.spread, 0)), "fill": shadow.color}
    if shadow.blur:
        reach = Box.around(box.centre, box.width + 3 * shadow.blur, box.height + 3 * shadow.blur)
        key = "blur_" + "_".join(map(short, (*astuple(reach), shadow.blur)))
        blur = SubElement(group, "filter", _place(reach), id=key, filterUnits="userSpaceOnUse")
        blur.set("color-interpolation-filters", "sRGB")
        SubElement(blur, "feGaussianBlur", stdDeviation=short(shadow.blur / 2))
        facts["filter"] = f"url(#{key})"
    SubElement(group, "rect", facts)


def _add_gradient(group: Element, box: Box, gradient: Gradient) -> str:
    """Returns the fill that refers to it. As in CSS, its ends are level with two corners."""
    across, down = math.sin(math.radians(gradient.angle)), -math.cos(math.radians(gradient.angle))
    half, (x, y) = (abs(box.width * across) + abs(box.height * down)) / 2, box.centre
    ends = [short(n) for way in (-half, half) for n in (x + way * across, y + way * down)]
    key = "_".join(("gradient", *ends, *gradient.colors)).replace("#", "")
    line = dict(zip(("x1", "y1", "x2", "y2"), ends, strict=True))
    stops = SubElement(group, "linearGradient", line, id=key, gradientUnits="userSpaceOnUse")
    for number, color in enumerate(gradient.colors):
        offset = short(number / (len(gradient.colors) - 1))
        SubElement(stops, "stop", {"offset": offset, "stop-color": color})
    return f"url(#{key})"


def _add_words(group: Element, mark: Words) -> None:
    font = {"font-family": css_fonts(mark.font), "font-size": short(mark.size), "fill": mark.color}
    font |= {"font-weight": "600"} if mark.bold else {}
    text = SubElement(group, "text", font | {"text-anchor": _ANCHORS[mark.align]})
    for number, line in enumerate(mark.lines):
        span = SubElement(text, "tspan", x=short(mark.anchor), y=short(mark.baseline(number)))
        span.text = None if mark.runs else line
        for run in mark.runs[number] if mark.runs else ():
            SubElement(span, "tspan", _run_look(run)).text = run.text


def _run_look(run: Run) -> dict[str, str]:
    look = {"font-weight": "600" if run.bold else "400", "fill": run.color}
    return {name: v for name, v in (look | {"text-decoration": decoration(run)}).items() if v}
