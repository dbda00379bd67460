"""Add the details to a document's screens."""

from dataclasses import replace

import numpy as np
from PIL import Image

from wirelift.components.nesting import number
from wirelift.components.tree import Component, Document
from wirelift.components.vocabulary import SKETCH
from wirelift.detection.details.reader import Reader
from wirelift.detection.details.screenshot import ScreenshotDetails
from wirelift.detection.details.sketch import SketchDetails, ink_of_page

# A working pixel is about a point, but a phone of 360 points is seen 400 wide.
_POINTS_A_WORKING_PIXEL = 0.95
_MOST_SKETCH_PIXELS = 3_000_000


def add_details(
    document: Document, pixels: Image.Image, working_width: int, reader: Reader
) -> Document:
    if document.kind == SKETCH:
        pixels = pixels.reduce(
            round((pixels.width * pixels.height / _MOST_SKETCH_PIXELS) ** 0.5) or 1
        )
    colors, scale = np.asarray(pixels), pixels.width / document.width
    screens = [screen.scaled(scale) for screen in document.screens]
    if document.kind == SKETCH:
        ink = ink_of_page(colors)
        screens = [SketchDetails(ink, screen, reader).detailed() for screen in screens]
    else:
        unit = pixels.width / (working_width * _POINTS_A_WORKING_PIXEL)
        screens = [ScreenshotDetails(colors, unit, screen, reader).detailed() for screen in screens]

    def restored(screen: Component, original: Component) -> Component:
        return replace(screen.scaled(1 / scale), box=original.box)

    return replace(document, screens=number(list(map(restored, screens, document.screens))))
