"""A parsed image with its boxes labelled."""

import io
from dataclasses import replace

from PIL import Image

from wirelift.core.canvas import on_canvas
from wirelift.core.errors import InputError
from wirelift.core.tree import Document, Layouts
from wirelift.design.structure import density_of, structure
from wirelift.exports.absolute.design_layers import draw
from wirelift.exports.absolute.png import write_png
from wirelift.exports.drawings import DESK
from wirelift.exports.labelled_boxes import draw_boxes
from wirelift.exports.originals import original
from wirelift.images.encoding import png_bytes

_MOST_PIXELS = 10_000_000


def write_boxes_png(document: Document, image: bytes | None) -> bytes:
    page = original(document, image) if image else _stand_in(document)
    return png_bytes(draw_boxes(document, page))


def _stand_in(document: Document) -> Image.Image:
    """For an image that isn't at hand: each screen, drawn where it was found."""
    if min(document.width, document.height) < 1:
        raise InputError("the result needs a width and a height")
    scale = min((_MOST_PIXELS / (document.width * document.height)) ** 0.5, 1)
    size = (max(round(document.width * scale), 1), max(round(document.height * scale), 1))
    page = Image.new("RGB", size, DESK)
    for screen in document.screens:
        box = screen.box.scaled(scale)
        # As a layout, and not straightened, its design keeps each component about in its box.
        canvas = on_canvas(replace(screen, name="", corners=(), size=None))
        canvas = replace(canvas, density=density_of(canvas, False, document.kind))
        prototype = draw(structure([Layouts((canvas,))]))
        png = write_png(prototype, box.width / prototype.screens[0].box.width)
        drawn = Image.open(io.BytesIO(png))
        shown = drawn.crop((0, 0, drawn.width, min(drawn.height, round(box.height))))
        page.paste(shown, (round(box.x), round(box.y)))
    return page
