"""PNG: a picture of the SVG."""

import resvg_py

from wirelift.core.errors import InputError
from wirelift.core.sharing import expect_memory
from wirelift.exports.absolute.layers import Photo, Prototype
from wirelift.exports.absolute.sheet import Sheet
from wirelift.exports.absolute.svg import write_svg
from wirelift.images.encoding import describe_picture
from wirelift.images.typeface import DEFAULT_FAMILY, FOLDER

_DENSITY = 2
_MOST_PIXELS = 40_000_000
_MOST_PICTURE_PIXELS = 400_000_000
_BYTES_A_PIXEL = 8  # RGBA, and a copy of it


def write_png(prototype: Prototype, zoom: float = _DENSITY) -> bytes:
    screens = prototype.screens
    marks = (mark for screen in screens for layer in screen.walk() for mark in layer.marks)
    picture_pixels = sum(describe_picture(m.data)[1] for m in marks if isinstance(m, Photo))
    if picture_pixels > _MOST_PICTURE_PIXELS:
        raise InputError(f"its pictures are over {_MOST_PICTURE_PIXELS // 10**6} megapixels in all")
    width, height = Sheet(prototype).size
    zoom = min(zoom, (_MOST_PIXELS / (width * height)) ** 0.5)
    expect_memory(round(_BYTES_A_PIXEL * (picture_pixels + width * height * zoom**2)))
    return resvg_py.svg_to_bytes(
        write_svg(prototype).decode(),
        width=max(round(width * zoom), 1),
        height=max(round(height * zoom), 1),
        font_files=[str(file) for file in sorted(FOLDER.glob("*.?tf"))],
        sans_serif_family=DEFAULT_FAMILY,
    )
