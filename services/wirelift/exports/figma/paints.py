"""An element's surface as Figma's fills, strokes and effects."""

import math
from typing import Any

from wirelift.core.looks import SIDES
from wirelift.design.flexbox import Placed


def paints(placed: Placed) -> dict[str, Any]:
    """A colour is a name from the design's, or "#rrggbb"."""
    element, surface = placed.element, placed.element.surface
    fill: dict[str, Any] = {"color": surface.fill, "picture": element.picture}
    if gradient := surface.gradient:
        transform = gradient_transform(gradient.angle, placed.width, placed.height)
        fill["gradient"] = {"colors": gradient.colors, "transform": transform}
    fields: dict[str, Any] = {}
    if fill := {key: value for key, value in fill.items() if value}:
        fields["fill"] = fill
    if surface.stroke and surface.stroke_width:
        sides = surface.sides or SIDES
        weights = [surface.stroke_width * (side in sides) for side in SIDES]
        fields["stroke"] = {"color": surface.stroke, "weights": weights}
    if surface.radius:
        fields["radius"] = surface.radius
    if fill and (shadow := surface.shadow):  # with no fill, its children would cast it
        # Figma takes a spread only on a frame that clips, which would cut what floats.
        spread = shadow.spread * (element.stacked == element.children)
        fields["shadow"] = vars(shadow) | {"spread": spread}
    return fields


def gradient_transform(angle: float, width: float, height: float) -> list[list[float]]:
    """From a layer's unit square to one that the gradient crosses from left to right.

    The angle is CSS's: clockwise from upwards, with the end colours in two corners.
    """
    sin, cos = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    rows = []
    for across, down in ((width * sin, -height * cos), (width * cos, height * sin)):
        length = abs(across) + abs(down) or 1
        row = (across / length, down / length, (1 - (across + down) / length) / 2)
        rows.append([round(number, 4) + 0.0 for number in row])
    return rows
