"""The layers themselves, as JSON, for programs that draw a prototype with their own shapes."""

import json
from dataclasses import asdict
from typing import Any

from wirelift.exports.absolute.layers import Glyph, Layer, Mark, Photo, Prototype, Rect
from wirelift.exports.figma.pictures import within_figmas_limit
from wirelift.exports.spelling import data_url
from wirelift.images.encoding import describe_picture


def write_layers(prototype: Prototype) -> bytes:
    ids = [screen.id for screen in prototype.screens]
    screens, notes = (
        [_layer(layer, ids) for layer in layers] for layers in (prototype.screens, prototype.notes)
    )
    return json.dumps({"screens": screens, "notes": notes}).encode()


def _layer(layer: Layer, screen_ids: list[str]) -> dict[str, Any]:
    link = {} if layer.link is None else {"link": screen_ids[layer.link]}
    doubt = {"doubtful": True} if layer.doubtful else {}
    return (
        link
        | doubt
        | {
            "id": layer.id,
            "type": layer.type,
            "name": layer.name,
            "box": asdict(layer.box),
            "marks": [_mark(mark) | {"box": asdict(mark.box)} for mark in layer.marks],
            "children": [_layer(child, screen_ids) for child in layer.children],
        }
    )


def _mark(mark: Mark) -> dict[str, Any]:
    if isinstance(mark, Glyph):
        return {"kind": "glyph", "svg": mark.data.decode()}
    if isinstance(mark, Photo):
        data = within_figmas_limit(mark.data)
        url = data_url(data, describe_picture(data)[0])
        return {"kind": "photo", "url": url, "radius": mark.radius}
    if isinstance(mark, Rect):
        outline = {"stroke": mark.stroke, "strokeWidth": mark.stroke_width}
        looks = {"gradient": mark.gradient, "shadow": mark.shadow}
        given = {name: asdict(look) for name, look in looks.items() if look}
        return {"kind": "rect", "fill": mark.fill, "radius": mark.radius} | outline | given
    return {"kind": "words"} | {k: v for k, v in asdict(mark).items() if v or k != "runs"}
