"""Read an SVG file as artwork: its outlines are kept, and everything else is left behind."""

import io
import re
from dataclasses import replace
from xml.etree import ElementTree

import svgelements

from wirelift.components.artwork import CURRENT_COLOR, SIDE, Artwork, Shape
from wirelift.components.errors import InputError

MAX_SVG_BYTES = 500_000
_MOST_SHAPES = 2_000
# An icon would look wrong without these, and artwork can't hold them.
_UNSUPPORTED = {
    "text": "live text; convert it to outlines",
    "image": "a picture in it; only vector shapes can be kept",
    "mask": "a mask; flatten it",
    "pattern": "a pattern; flatten it",
}
_GRADIENT = re.compile(r"url\(.*")
# What svgelements raises on malformed numbers, paths and transforms.
_DAMAGE = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError)


def read_svg(data: bytes) -> Artwork:
    """The result fits a square of SIDE. An icon in one colour takes the colour of its place."""
    root = _checked(data)
    try:
        svg = svgelements.SVG.parse(io.BytesIO(ElementTree.tostring(root)), reify=False)
        shapes = [element for element in svg.elements() if _is_visible(element)]
        if not shapes:
            raise InputError("it draws nothing")
        to_square = _to_square(svg, shapes, is_sized=bool({"viewBox", "width"} & set(root.attrib)))
        artwork = tuple(_shape(element, to_square) for element in shapes)
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError("it is not an SVG that can be drawn") from error
    paints = {paint for shape in artwork for paint in (shape.fill, shape.stroke) if paint}
    if len(paints) > 1:
        return artwork
    return tuple(
        replace(s, fill=s.fill and CURRENT_COLOR, stroke=s.stroke and CURRENT_COLOR)
        for s in artwork
    )


def _checked(data: bytes) -> ElementTree.Element:
    if len(data) > MAX_SVG_BYTES:
        raise InputError(f"it is over the limit of {MAX_SVG_BYTES // 1000} kB")
    try:
        root = ElementTree.fromstring(data.lstrip(b" \t\r\n"))
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise InputError(f"it is not well-formed XML: {error}") from error
    if _name(root) != "svg":
        raise InputError("it is not an SVG")
    if "viewBox" in root.attrib:  # it alone gives the shape, and "1em" has no size here
        root.attrib = {k: v for k, v in root.attrib.items() if k not in ("width", "height")}
    _drop_whole_masks(root)
    for element in root.iter():
        if _name(element) in _UNSUPPORTED:
            raise InputError(f"it has {_UNSUPPORTED[_name(element)]}")
    _check_size(root)
    return root


def _drop_whole_masks(root: ElementTree.Element) -> None:
    """Figma wraps many icons in a mask that is one rectangle, and hides nothing."""
    for parent in list(root.iter()):
        for mask in [child for child in parent if _name(child) == "mask"]:
            if [_name(child) for child in mask] == ["rect"]:
                parent.remove(mask)


def _check_size(root: ElementTree.Element) -> None:
    """Count elements as `use` multiplies them, and stop early, since one can use itself."""
    by_id = {f"#{element.get('id')}": element for element in root.iter()}
    waiting, count = [root], 0
    while waiting:
        element, count = waiting.pop(), count + 1
        if count > _MOST_SHAPES:
            raise InputError(f"it has over {_MOST_SHAPES} elements")
        waiting += element
        if _name(element) == "use":
            waiting += [by_id[value] for value in element.attrib.values() if value in by_id]


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _is_visible(element: svgelements.SVGElement) -> bool:
    return (
        isinstance(element, svgelements.Shape)
        and element.values.get("visibility") != "hidden"
        and bool(_paint(element, "fill") or _paint(element, "stroke"))
        and element.bbox() is not None
    )


def _paint(element: svgelements.Shape, part: str) -> str:
    if _GRADIENT.match(str(element.values.get(part))):
        return CURRENT_COLOR
    color = getattr(element, part)
    if color is None or color.value is None:
        return ""
    alpha = round(color.alpha * min(float(element.values.get("opacity", 1)), 1))
    return f"{color.hexrgb}{alpha:02x}".removesuffix("ff") if alpha > 0 else ""


def _to_square(
    svg: svgelements.SVG, shapes: list[svgelements.Shape], is_sized: bool
) -> svgelements.Matrix:
    x, y, right, bottom = (
        (0, 0, svg.width, svg.height) if is_sized else svgelements.Group.union_bbox(shapes)
    )
    scale = SIDE / max(right - x, bottom - y)
    shift = ((SIDE - (x + right) * scale) / 2, (SIDE - (y + bottom) * scale) / 2)
    return svgelements.Matrix(scale, 0, 0, scale, *shift)


def _shape(element: svgelements.Shape, to_square: svgelements.Matrix) -> Shape:
    path = svgelements.Path(element)
    path *= to_square
    stroke, width = _paint(element, "stroke"), path.implicit_stroke_width or 0
    numbers = re.sub(
        r"-?[\d.]+(E[-+]?\d+)?", lambda n: f"{round(float(n[0]), 3):g}", path.d(relative=False)
    )
    return Shape(
        numbers,
        _paint(element, "fill"),
        stroke,
        round(width, 3) if stroke else 0,
        even_odd=element.values.get("fill-rule") == "evenodd",
        sharp=bool(stroke) and element.values.get("stroke-linecap") != "round",
    )
