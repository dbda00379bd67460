"""Add the details to a document's screens."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from PIL import Image

from wirelift.components.canvas import on_canvas
from wirelift.components.nesting import number
from wirelift.components.scale import sketched_pixels_per_point
from wirelift.components.tree import Component, Document
from wirelift.components.vocabulary import SKETCH
from wirelift.detection.details.reader import Reader
from wirelift.detection.details.screenshot import ScreenshotDetails
from wirelift.detection.details.sketch import SketchDetails, ink_of_page
from wirelift.detection.sizing import PHONE_WIDTH

_PHONE_DENSITIES = (3, 2, 1, 2.625, 3.5, 1.5, 4)  # the commonest first
_PHONE_POINTS = (350, 440)
_MOST_SKETCH_PIXELS = 3_000_000


def add_details(
    document: Document,
    pixels: Image.Image,
    working_width: int,
    reader: Reader,
    types: Collection[str],
) -> Document:
    """`types` are the detector's. A model with classes of its own gets no others added."""
    if document.kind == SKETCH:
        pixels = pixels.reduce(
            round((pixels.width * pixels.height / _MOST_SKETCH_PIXELS) ** 0.5) or 1
        )
    colors, scale = np.asarray(pixels), pixels.width / document.width
    density = 0.0
    screens = [screen.scaled(scale) for screen in document.screens]
    if document.kind == SKETCH:
        ink = ink_of_page(colors)
        screens = [SketchDetails(ink, screen, reader).detailed() for screen in screens]
    else:
        density = _density(document.width, working_width)
        unit = density * scale
        screens = [ScreenshotDetails(colors, unit, screen, reader).detailed() for screen in screens]

    def only_known(part: Component) -> Component:
        return part.keeping(lambda child: child.type in types)

    def restored(screen: Component, original: Component) -> Component:
        screen = replace(
            screen.changed(only_known).scaled(1 / scale), box=original.box, density=density
        )
        if document.kind != SKETCH:
            return screen
        frame = on_canvas(screen).box
        return replace(
            screen, density=round(sketched_pixels_per_point((frame.width, frame.height)), 5)
        )

    return replace(document, screens=number(list(map(restored, screens, document.screens))))


def _density(width: int, working_width: int) -> float:
    """A working pixel is about a point, and real devices have only a few densities."""
    if working_width > PHONE_WIDTH:
        return float(max(round(width / working_width), 1))
    fitting = (d for d in _PHONE_DENSITIES if _PHONE_POINTS[0] <= width / d <= _PHONE_POINTS[1])
    return float(next(fitting, max(round(width / 390, 3), 0.25)))
