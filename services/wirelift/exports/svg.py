"""SVG, with a named group for each component, and real text."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from wirelift.components.artwork import SIDE
from wirelift.components.tree import CENTER, LEFT, RIGHT, Box
from wirelift.exports.layers import Glyph, Layer, Mark, Rect, Words, short
from wirelift.exports.sheet import places
from wirelift.images.typeface import FAMILY

FONTS = f"{FAMILY}, Helvetica, Arial, sans-serif"
_ANCHORS = {LEFT: "start", CENTER: "middle", RIGHT: "end"}
_BEHIND_SCREENS = "#dfe4ec"


def write_svg(screens: Sequence[Layer]) -> bytes:
    corners, (width, height) = places(screens)
    root = Element(
        "svg",
        {"xmlns": "http://www.w3.org/2000/svg", "xmlns:xlink": "http://www.w3.org/1999/xlink"},
        width=short(width),
        height=short(height),
        viewBox=f"0 0 {short(width)} {short(height)}",
    )
    if len(screens) > 1:
        _add_mark(root, Rect(Box(0, 0, width, height), _BEHIND_SCREENS))
    taken: Counter[str] = Counter()
    for screen, (x, y) in zip(screens, corners, strict=True):
        group = _add_layer(root, screen, taken)
        if x or y:
            group.set("transform", f"translate({short(x)} {short(y)})")
    indent(root)
    for text in root.iter("text"):  # there, indentation would be shown as spaces
        text.text = None
        for span in text:
            span.tail = None
    return tostring(root, "utf-8", xml_declaration=False) + b"\n"


def _add_layer(parent: Element, layer: Layer, taken: Counter[str]) -> Element:
    # Figma and Penpot name a layer after its id, and Illustrator after its data-name.
    name = "-".join(re.findall(r"[^\W_]+", layer.name)) or "Layer"
    taken[name] += 1
    unique = name if taken[name] == 1 else f"{name}_{taken[name]}"
    group = SubElement(parent, "g", {"id": unique, "data-name": layer.name})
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
        inset = mark.stroke_width  # SVG centres an outline on the edge
        box = Box.around(box.centre, box.width - inset, box.height - inset)
        rect = SubElement(group, "rect", _place(box), fill=mark.fill or "none")
        if mark.radius:
            rect.set("rx", short(max(mark.radius - inset / 2, 0)))
        if mark.stroke:
            rect.attrib |= {"stroke": mark.stroke, "stroke-width": short(inset)}
    elif isinstance(mark, Words):
        font = {"font-family": FONTS, "font-size": short(mark.size), "fill": mark.color}
        font |= {"font-weight": "600"} if mark.bold else {}
        text = SubElement(group, "text", font | {"text-anchor": _ANCHORS[mark.align]})
        for number, line in enumerate(mark.lines):
            SubElement(
                text, "tspan", x=short(mark.anchor), y=short(mark.baseline(number))
            ).text = line
    elif isinstance(mark, Glyph):
        placed = f"translate({short(box.x)} {short(box.y)}) scale({box.width / SIDE:.4f})"
        for shape in mark.artwork:
            SubElement(group, "path", shape.attributes(mark.color), transform=placed)
    else:
        image = SubElement(group, "image", _place(box), preserveAspectRatio="none")
        image.set("xlink:href", mark.url)
