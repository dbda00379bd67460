"""An icon's drawing. It is paths and colours alone, so it can't carry a script or a reference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from wirelift.core.errors import InputError
from wirelift.core.spelling import quote

SIDE = 24
# Tabler's icons leave a margin, so their square is this much larger than a screenshot's box.
ICON_OVERHANG = 1.1
CURRENT_COLOR = "currentColor"

_PATH = re.compile(r"[Mm][-+.,\d eEMmLlHhVvCcSsQqTtAaZz]*", re.ASCII)
_COLOR = re.compile(r"#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?")


def check_color(color: str) -> None:
    if color and not _COLOR.fullmatch(color):
        raise InputError(f"a colour is written #rrggbb or #rrggbbaa, not {quote(color)}")


@dataclass(frozen=True)
class Shape:
    """The fields are those of `wirelift.v1.Shape`, where each is described."""

    path: str
    fill: str = ""
    stroke: str = ""
    stroke_width: float = 0
    even_odd: bool = False
    sharp: bool = False
    transparency: float = 0

    def __post_init__(self) -> None:
        if not _PATH.fullmatch(self.path):
            raise InputError(f"{quote(self.path)} is not an SVG path")
        if not 0 <= self.stroke_width <= SIDE * 4:
            raise InputError(f"a stroke can't be {self.stroke_width} wide")
        if not 0 <= self.transparency <= 1:
            raise InputError("a shape's transparency must be from 0 to 1")
        for paint in (self.fill, self.stroke):
            check_color("" if paint == CURRENT_COLOR else paint)

    def attributes(self, color: str = CURRENT_COLOR) -> dict[str, str]:
        """For an SVG `path` element."""
        attributes = {"d": self.path, "fill": self.fill.replace(CURRENT_COLOR, color) or "none"}
        if self.transparency:
            attributes["opacity"] = f"{1 - self.transparency:g}"
        if self.even_odd:
            attributes["fill-rule"] = "evenodd"
        if self.stroke:
            attributes["stroke"] = self.stroke.replace(CURRENT_COLOR, color)
            attributes["stroke-width"] = f"{self.stroke_width:g}"
        if self.stroke and not self.sharp:
            attributes |= {"stroke-linecap": "round", "stroke-linejoin": "round"}
        return attributes


Artwork = tuple[Shape, ...]


def artwork_svg(
    artwork: Artwork, color: str = CURRENT_COLOR, view_xywh: Sequence[float] = (0, 0, SIDE, SIDE)
) -> str:
    """Nothing needs escaping: a shape and a colour hold only what their checks let in."""
    check_color("" if color == CURRENT_COLOR else color)
    paths = "".join(
        "<path " + " ".join(f'{k}="{v}"' for k, v in shape.attributes(color).items()) + "/>"
        for shape in artwork
    )
    x, y, width, height = (f"{number:g}" for number in view_xywh)
    size = f'width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{paths}</svg>'
