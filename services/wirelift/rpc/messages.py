"""The tree as protobuf messages, and back."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from typing import Any

from wirelift.core.artwork import Artwork, Shape
from wirelift.core.looks import Gradient, Run, Shadow
from wirelift.core.options import AUTO, DetectOptions, ParseOptions
from wirelift.core.tree import (
    Arrow,
    Box,
    Component,
    Document,
    IconMatch,
    Page,
    Reading,
    Style,
)
from wirelift.v1 import component_pb2, parsing_pb2


def _set_fields(message: Any) -> dict[str, Any]:
    return {field.name: value for field, value in message.ListFields()}


def match_message(match: IconMatch, with_svg: bool = False) -> component_pb2.IconMatch:
    return component_pb2.IconMatch(
        name=match.name,
        score=match.score,
        shapes=map(asdict, match.shapes),
        svg=match.svg if with_svg else "",
    )


def _read_artwork(shapes: Iterable[component_pb2.Shape]) -> Artwork:
    return tuple(Shape(*(getattr(shape, f.name) for f in fields(Shape))) for shape in shapes)


def read_match(message: component_pb2.IconMatch) -> IconMatch:
    return IconMatch(message.name, message.score, _read_artwork(message.shapes))


def box_message(box: Box) -> component_pb2.Box:
    return component_pb2.Box(x=box.x, y=box.y, width=box.width, height=box.height)


def read_box(message: component_pb2.Box) -> Box:
    return Box(message.x, message.y, message.width, message.height)


def _point_message(point: tuple[float, float]) -> component_pb2.Point:
    return component_pb2.Point(x=point[0], y=point[1])


def _read_point(message: component_pb2.Point) -> tuple[float, float]:
    return message.x, message.y


def read_detect_options(request: Any, details: bool) -> DetectOptions:
    """From a DetectRequest or a ParseOptions."""
    min_score = request.min_score if request.HasField("min_score") else None
    turn = request.turn if request.HasField("turn") else None
    frames = tuple(map(read_box, request.frames))
    return DetectOptions(min_score, request.kind or AUTO, details, turn, frames)


def detect_fields(options: DetectOptions) -> dict[str, Any]:
    """Those that a DetectRequest and a ParseOptions share."""
    frames = list(map(box_message, options.frames))
    return {
        "min_score": options.min_score,
        "kind": options.kind,
        "turn": options.turn,
        "frames": frames,
    }


def parse_options_message(options: ParseOptions) -> parsing_pb2.ParseOptions:
    detect = options.detect
    return parsing_pb2.ParseOptions(
        no_text=not detect.details, tidy=options.tidy, **detect_fields(detect)
    )


def read_parse_options(message: parsing_pb2.ParseOptions) -> ParseOptions:
    return ParseOptions(read_detect_options(message, not message.no_text), message.tidy)


def _read_style(message: component_pb2.Style) -> Style:
    given: dict[str, Any] = _set_fields(message) | {"sides": tuple(message.sides)}
    if "gradient" in given:
        given["gradient"] = Gradient(message.gradient.angle, tuple(message.gradient.colors))
    if "shadow" in given:
        given["shadow"] = Shadow(**_set_fields(message.shadow))
    return Style(**given)


def component_message(component: Component) -> component_pb2.Component:
    size = component.size
    return component_pb2.Component(
        id=component.id,
        type=component.type,
        box=box_message(component.box),
        score=component.score,
        children=map(component_message, component.children),
        text=component.text,
        icon=component.icon,
        floating=component.floating,
        canvas=component.canvas,
        style=component_pb2.Style(**asdict(component.style)) if component.style else None,
        picture=component.picture,
        alternatives=map(match_message, component.alternatives),
        corners=map(_point_message, component.corners),
        checked=component.checked,
        pinned=component.pinned,
        density=component.density,
        name=component.name,
        link=component.link,
        readings=map(asdict, component.readings),
        ink=map(asdict, component.ink),
        doubtful=component.doubtful,
        size=component_pb2.Size(width=size[0], height=size[1]) if size else None,
        runs=map(asdict, component.runs),
    )


def read_component(message: component_pb2.Component) -> Component:
    return Component(
        id=message.id,
        type=message.type,
        box=read_box(message.box),
        score=message.score if message.HasField("score") else None,
        children=tuple(map(read_component, message.children)),
        text=message.text,
        icon=message.icon,
        floating=message.floating,
        canvas=message.canvas,
        style=_read_style(message.style) if message.HasField("style") else None,
        picture=message.picture,
        alternatives=tuple(map(read_match, message.alternatives)),
        corners=tuple(map(_read_point, message.corners)),
        checked=message.checked,
        pinned=message.pinned,
        density=message.density,
        name=message.name,
        link=message.link,
        readings=tuple(Reading(one.text, one.score) for one in message.readings),
        ink=_read_artwork(message.ink),
        doubtful=message.doubtful,
        size=(message.size.width, message.size.height) if message.HasField("size") else None,
        runs=tuple(Run(**_set_fields(run)) for run in message.runs),
    )


def document_message(document: Document) -> component_pb2.Document:
    screens = map(component_message, document.screens)
    return component_pb2.Document(
        width=document.width,
        height=document.height,
        kind=document.kind,
        screens=screens,
        image_name=document.image_name,
        turn=document.turn,
        notes=map(component_message, document.notes),
        arrows=[
            component_pb2.Arrow(tail=_point_message(arrow.tail), head=_point_message(arrow.head))
            for arrow in document.arrows
        ],
        pages=[component_pb2.Page(box=box_message(p.box), turn=p.turn) for p in document.pages],
    )


def read_document(message: component_pb2.Document) -> Document:
    return Document(
        width=message.width,
        height=message.height,
        kind=message.kind,
        screens=tuple(map(read_component, message.screens)),
        image_name=message.image_name,
        turn=message.turn,
        notes=tuple(map(read_component, message.notes)),
        arrows=tuple(Arrow(_read_point(a.tail), _read_point(a.head)) for a in message.arrows),
        pages=tuple(Page(read_box(page.box), page.turn) for page in message.pages),
    )
