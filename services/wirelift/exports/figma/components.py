"""Layers of one family become instances of a component, if overrides can tell them apart.

An instance may have its own words, paints, spacing and icons. It can't have other layers, nor
another size or place for one inside it.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from wirelift.exports.figma.layers import Layer
from wirelift.exports.spelling import Names


def share_components(screens: Iterable[Layer]) -> list[Layer]:
    """Gives each instance its `component`. A component comes after all that it uses."""
    shapes: dict[str, int] = {}
    uses: dict[tuple[str, int], list[Layer]] = defaultdict(list)

    def shape_of(layer: Layer) -> int:
        inside = [(_fixed_fields(child), shape_of(child)) for child in layer["children"]]
        own = [layer.get(key) for key in ("family", "layout", "svg")]
        if layer.get("swaps"):
            own.append((round(layer["width"], 1), round(layer["height"], 1)))
        shape = shapes.setdefault(json.dumps([own, "words" in layer, inside]), len(shapes))
        if "family" in layer:
            uses[layer.pop("family"), shape].append(layer)
        # To the layer around it, one that can be swapped is only a place.
        return -1 if layer.get("swaps") else shape

    for screen in screens:
        shape_of(screen)
    names, components = Names(joint=" "), {}
    ordered = sorted(uses.items(), key=lambda item: not item[1][0].get("swaps"))
    for (family, _), layers in ordered:
        if layers[0].get("swaps") or len(layers) > 1:
            components[name := names.fresh(family)] = layers[0]
            for layer in layers:
                layer.pop("swaps", None)
                layer["component"] = name
    return [_main(layer, name) for name, layer in components.items()]


def _fixed_fields(layer: Layer) -> list[Any]:
    """Those of a child that an instance can't override."""
    pins = layer.get("pins", [{}, {}])
    sizes = [
        round(layer[side], 1) if mode == "FIXED" and pin.get("constraint") != "STRETCH" else None
        for side, mode, pin in zip(("width", "height"), layer["sizing"], pins, strict=True)
    ]
    return [sizes, pins, layer["limits"], layer.get("keepsRatio")]


def _main(layer: Layer, name: str) -> Layer:
    """It stands alone, so it neither fills nor floats."""
    own = {key: value for key, value in layer.items() if key not in ("component", "pins", "link")}
    sizing = [mode.replace("FILL", "FIXED") for mode in layer["sizing"]]
    return own | {"name": name, "sizing": sizing, "limits": {}, "keepsRatio": False}
