"""The layers themselves, as JSON, for programs that draw a prototype with their own shapes."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from wirelift.components.artwork import artwork_svg
from wirelift.exports.layers import Glyph, Layer, Mark, Photo, Rect


def write_layers(screens: Sequence[Layer]) -> bytes:
    return json.dumps({"screens": [_layer(screen) for screen in screens]}).encode()


def _layer(layer: Layer) -> dict[str, Any]:
    return {
        "id": layer.component.id,
        "type": layer.component.type,
        "name": layer.name,
        "box": asdict(layer.box),
        "marks": [_mark(mark) | {"box": asdict(mark.box)} for mark in layer.marks],
        "children": [_layer(child) for child in layer.children],
    }


def _mark(mark: Mark) -> dict[str, Any]:
    if isinstance(mark, Glyph):
        return {"kind": "glyph", "svg": artwork_svg(mark.artwork, mark.color)}
    if isinstance(mark, Photo):
        return {"kind": "photo", "url": mark.url}
    if isinstance(mark, Rect):
        outline = {"stroke": mark.stroke, "strokeWidth": mark.stroke_width}
        return {"kind": "rect", "fill": mark.fill, "radius": mark.radius} | outline
    return {"kind": "words"} | asdict(mark)
