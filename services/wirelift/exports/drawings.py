"""What an element with no words and no picture shows: its icon, its ink, or a sign of its type."""

import io
from dataclasses import astuple, dataclass, replace
from functools import lru_cache

import resvg_py
from PIL import Image

from wirelift.core.artwork import CURRENT_COLOR, SIDE, Artwork, Shape, artwork_svg
from wirelift.core.design import CENTER, END, START, Design, Element
from wirelift.core.tree import Box
from wirelift.core.vocabulary import TEXTS
from wirelift.exports.spelling import short

SQUARE = Box(0, 0, SIDE, SIDE)
# A picture's sign takes this share of its shorter side, up to this many points.
SIGN_SHARE, LARGEST_SIGN = 0.6, 44
TABLE_ROW = 40  # points
NOTE_WIDTH, NOTE_PADDING, TALLEST_NOTE_INK = 280, 14, 120
NOTE_PAPER, DESK, DESK_TEXT, CONNECTOR = "#fef3c7", "#dfe4ec", "#0f172a", "#ea580c"

_FRAME = "M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z"
_PICTURE_SIGNS = {
    "image": _FRAME + "M3 17l6-6 6 6m-2-2 3-3 5 5M16 8h.01",
    "video": _FRAME + "M10 9v6l5-3z",
    "map": "M12 21 6.5 13.5a7 7 0 1 1 11 0zM12 9h.01",
    "avatar": "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 21v-1a5 5 0 0 1 5-5h4a5 5 0 0 1 5 5v1",
    "chart": "M3 3v18h18M7 15l4-5 4 3 5-7",
    "web_view": _FRAME + "M3 9h18",
    "advertisement": "M4 10v4h4l9 5V5l-9 5zM20 10v4",
}
_UNKNOWN_ICON = (
    "M4 8V7a3 3 0 0 1 3-3h1m8 0h1a3 3 0 0 1 3 3v1m0 8v1a3 3 0 0 1-3 3h-1m-8 0H7"
    "a3 3 0 0 1-3-3v-1M12 4h.01M20 12h.01M12 20h.01M4 12h.01"
)
_STAR = "l2.8 6 6.5.8-4.8 4.5 1.3 6.5-5.8-3.3-5.8 3.3 1.3-6.5-4.8-4.5 6.5-.8z"  # from its tip
_DOT = "a4 4 0 1 0 8 0a4 4 0 1 0-8 0z"
_FADED = 0.75
_PIXELS_A_UNIT = 16


@dataclass(frozen=True)
class Drawing:
    """It keeps its shape, and is as large as fits in its element."""

    name: str
    artwork: Artwork
    color: str  # a name from the design's colours
    view: Box = SQUARE  # the part of the artwork's plane that shows
    is_sign: bool = False  # it stands, small, in the middle of a missing picture
    align: str = CENTER  # across, where its element is wider than it

    @property
    def svg_attributes(self) -> dict[str, str]:
        view = {"viewBox": " ".join(map(short, astuple(self.view)))}
        fit = {START: "xMinYMid", END: "xMaxYMid"}.get(self.align)
        return view | ({"preserveAspectRatio": fit} if fit else {})

    def fitted(self, box: Box) -> Box:
        view = self.view
        scale = min(box.width / view.width, box.height / view.height)
        if self.is_sign:
            scale = min(scale * SIGN_SHARE, LARGEST_SIGN / view.width)
        place = Box.around(box.centre, view.width * scale, view.height * scale)
        x = {START: box.x, CENTER: place.x, END: box.right - place.width}[self.align]
        return replace(place, x=x)


def outlined(path: str, width: float = 1.6) -> Artwork:
    return (Shape(path, stroke=CURRENT_COLOR, stroke_width=width),)


_STARS = tuple(
    Shape(f"M{12 + SIDE * k} 3{_STAR}", CURRENT_COLOR, transparency=_FADED * (k == 4))
    for k in range(5)
)
_DOTS = tuple(
    Shape(f"M{4 + 16 * k} 8{_DOT}", CURRENT_COLOR, transparency=_FADED * (k > 0)) for k in range(3)
)
_BY_TYPE = {
    "icon": Drawing("unknown", outlined(_UNKNOWN_ICON), "faint"),
    "rating": Drawing("rating", _STARS, "accent", Box(0, 0, 5 * SIDE, SIDE)),
    "pager_indicator": Drawing("pager", _DOTS, "accent", Box(0, 0, 48, 16)),
} | {
    name: Drawing(f"no-{name}", outlined(path), "faint", is_sign=True)
    for name, path in _PICTURE_SIGNS.items()
}


def drawing_of(element: Element, design: Design) -> Drawing | None:
    if element.text or element.picture or element.children:
        return None
    if artwork := design.icons.get(element.icon):
        return Drawing(element.icon, artwork, element.color or "text")
    if element.ink:
        align = element.text_align if element.type in TEXTS else CENTER
        return replace(ink_drawing(element.ink, element.color or "text"), align=align)
    return _BY_TYPE.get(element.type)


def ink_drawing(ink: Artwork, color: str) -> Drawing:
    return Drawing("ink", ink, color, ink_view(ink))


@lru_cache(maxsize=1024)
def ink_view(ink: Artwork) -> Box:
    """The least box that holds the strokes and is centred on their square."""
    side = SIDE * _PIXELS_A_UNIT
    png = resvg_py.svg_to_bytes(artwork_svg(ink), width=side, height=side, skip_system_fonts=True)
    x0, y0, x1, y1 = Image.open(io.BytesIO(png)).getbbox() or (0, 0, side, side)
    width, height = side - 2 * min(x0, side - x1), side - 2 * min(y0, side - y1)
    return Box.around(SQUARE.centre, width / _PIXELS_A_UNIT, height / _PIXELS_A_UNIT)
