"""The tree as protobuf messages, and back."""

from dataclasses import asdict, fields
from typing import Any

from wirelift.components.artwork import Shape
from wirelift.components.options import AUTO, DetectOptions, ParseOptions
from wirelift.components.tree import Box, Component, Document, IconMatch, Style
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


def read_match(message: component_pb2.IconMatch) -> IconMatch:
    shapes = tuple(
        Shape(*(getattr(shape, f.name) for f in fields(Shape))) for shape in message.shapes
    )
    return IconMatch(message.name, message.score, shapes)


def read_detect_options(request: Any, details: bool) -> DetectOptions:
    """From any message that has `min_score` and `kind`."""
    min_score = request.min_score if request.HasField("min_score") else None
    return DetectOptions(min_score, request.kind or AUTO, details)


def parse_options_message(options: ParseOptions) -> parsing_pb2.ParseOptions:
    detect = options.detect
    return parsing_pb2.ParseOptions(
        min_score=detect.min_score, kind=detect.kind, no_text=not detect.details, tidy=options.tidy
    )


def read_parse_options(message: parsing_pb2.ParseOptions) -> ParseOptions:
    return ParseOptions(read_detect_options(message, not message.no_text), message.tidy)


def component_message(component: Component) -> component_pb2.Component:
    box = component.box
    return component_pb2.Component(
        id=component.id,
        type=component.type,
        box=component_pb2.Box(x=box.x, y=box.y, width=box.width, height=box.height),
        score=component.score,
        children=map(component_message, component.children),
        text=component.text,
        icon=component.icon,
        floating=component.floating,
        canvas=component.canvas,
        style=component_pb2.Style(**asdict(component.style)) if component.style else None,
        picture=component.picture,
        alternatives=map(match_message, component.alternatives),
        corners=[component_pb2.Point(x=x, y=y) for x, y in component.corners],
        checked=component.checked,
        pinned=component.pinned,
        density=component.density,
    )


def read_component(message: component_pb2.Component) -> Component:
    box = message.box
    return Component(
        id=message.id,
        type=message.type,
        box=Box(box.x, box.y, box.width, box.height),
        score=message.score if message.HasField("score") else None,
        children=tuple(map(read_component, message.children)),
        text=message.text,
        icon=message.icon,
        floating=message.floating,
        canvas=message.canvas,
        style=Style(**_set_fields(message.style)) if message.HasField("style") else None,
        picture=message.picture,
        alternatives=tuple(map(read_match, message.alternatives)),
        corners=tuple((point.x, point.y) for point in message.corners),
        checked=message.checked,
        pinned=message.pinned,
        density=message.density,
    )


def document_message(document: Document) -> component_pb2.Document:
    screens = map(component_message, document.screens)
    return component_pb2.Document(
        width=document.width,
        height=document.height,
        kind=document.kind,
        screens=screens,
        image_name=document.image_name,
    )


def read_document(message: component_pb2.Document) -> Document:
    screens = tuple(map(read_component, message.screens))
    return Document(message.width, message.height, message.kind, screens, message.image_name)
