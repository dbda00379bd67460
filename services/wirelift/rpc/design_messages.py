"""A design as a protobuf message, and back."""

from collections.abc import Sequence
from dataclasses import asdict, fields, is_dataclass, replace
from typing import Any

from wirelift.core import design as d
from wirelift.core.artwork import Shape
from wirelift.core.design_checks import check_design
from wirelift.core.errors import InputError
from wirelift.core.looks import Gradient, Run, Shadow
from wirelift.v1 import design_pb2

_KINDS: dict[str, Any] = {
    kind.__name__: kind
    for kind in (
        *(d.Anchor, d.Edges, d.Element, d.Note, d.Sizing, d.Stack, d.Surface),
        *(Gradient, Run, Shadow, Shape),
    )
}


def _fields(value: Any) -> Any:
    """Parts that are all defaults are left out, so that files are short. An anchor is kept."""
    if isinstance(value, tuple):
        return [_fields(item) for item in value]
    if not is_dataclass(value):
        return value
    given = ((field.name, _fields(getattr(value, field.name))) for field in fields(value))
    return {name: item for name, item in given if item or (name == "anchor" and item is not None)}


def _read(message: Any) -> Any:
    """Each message has a dataclass of its name, with its fields."""
    kind = _KINDS[message.DESCRIPTOR.name]
    given = {name: "" for name in ("id", "type", "path") if hasattr(message, name)}
    for field, value in message.ListFields():
        if field.message_type:
            value = tuple(map(_read, value)) if field.is_repeated else _read(value)
        elif field.is_repeated:
            value = tuple(value)
        given[field.name] = value
    return kind(**given)


def read_element(message: design_pb2.Element) -> d.Element:
    return _read(message)


def design_message(design: d.Design) -> design_pb2.Design:
    return design_pb2.Design(
        format=d.FORMAT,
        name=design.name,
        screens=_fields(design.screens),
        colors=[{"name": name, "value": value} for name, value in design.colors.items()],
        text_styles=[{"name": name, **asdict(s)} for name, s in design.text_styles.items()],
        icons=[{"name": name, "shapes": _fields(s)} for name, s in design.icons.items()],
        pictures=[{"hash": key, "content": data} for key, data in design.pictures.items()],
        notes=_fields(design.notes),
    )


def check_design_format(number: object) -> None:
    if str(number) != str(d.FORMAT):
        raise InputError(
            f"the design has format {str(number)[:20]}, and this Wirelift reads format {d.FORMAT}"
        )


def element_messages(elements: Sequence[d.Element]) -> list[design_pb2.Element]:
    return [design_pb2.Element(**_fields(element)) for element in elements]


def read_design(message: design_pb2.Design, needs_pictures: bool = True) -> d.Design:
    check_design_format(message.format)
    design = d.Design(
        screens=tuple(map(_read, message.screens)),
        colors={color.name: color.value for color in message.colors},
        text_styles={
            s.name: d.TextStyle(s.size, s.line_height, s.bold, s.font) for s in message.text_styles
        },
        icons={icon.name: tuple(map(_read, icon.shapes)) for icon in message.icons},
        pictures={picture.hash: picture.content for picture in message.pictures},
        notes=tuple(map(_read, message.notes)),
        name=message.name,
    )
    if not needs_pictures:
        design = replace(design, pictures={element.picture: b"" for element in design.walk()})
    check_design(design)
    return design


def read_theme(message: design_pb2.Theme) -> d.Theme:
    return d.Theme(message.name, message.accent)
