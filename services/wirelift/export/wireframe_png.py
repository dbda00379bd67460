"""Screens drawn as plain wireframes, side by side."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from wirelift.components.tree import Component
from wirelift.components.vocabulary import BARS, FLOATING, TEXTS
from wirelift.export.typeface import can_show, font

_INK, _MUTED, _LINE, _WASH, _ACCENT = "#1e293b", "#94a3b8", "#cbd5e1", "#eef2f7", "#4f46e5"
_PICTURES = frozenset({"image", "background_image", "video", "map", "advertisement", "web_view"})
_FIELDS = frozenset({"text_input", "text_area", "dropdown", "date_picker", "stepper"})
_PHONE_WIDTH, _DESKTOP_WIDTH, _TALLEST = 360, 900, 4000  # of a screen on the sheet, in points
_MARGIN, _SHEET_WIDTH = 24, 2400
_DENSITY = 2

Corners = tuple[float, float, float, float]


def draw_sheet(screens: Sequence[Component]) -> Image.Image:
    drawn = [_Painter(screen).image for screen in screens]
    margin = _MARGIN * _DENSITY
    step = [max((image.size[axis] for image in drawn), default=0) + margin for axis in (0, 1)]
    columns = max(min(len(drawn), _SHEET_WIDTH * _DENSITY // step[0]), 1)
    sheet = Image.new(
        "RGB", (columns * step[0] + margin, -(-len(drawn) // columns) * step[1] + margin), "#dfe4ec"
    )
    for index, image in enumerate(drawn):
        sheet.paste(
            image, (margin + index % columns * step[0], margin + index // columns * step[1])
        )
    return sheet


class _Painter:
    def __init__(self, screen: Component) -> None:
        box = screen.box
        points = _PHONE_WIDTH if box.width < 600 or box.height > 1.6 * box.width else _DESKTOP_WIDTH
        self._scale = _DENSITY * min(points / box.width, _TALLEST / box.height)
        self.image = Image.new(
            "RGB",
            (round(box.width * self._scale) or 1, round(box.height * self._scale) or 1),
            "white",
        )
        self._draw = ImageDraw.Draw(self.image)
        self._paint_children(screen)

    def _paint_children(self, parent: Component) -> None:
        for child in sorted(parent.children, key=lambda c: c.floating and c.type not in FLOATING):
            x0, y0, x1, y1 = (value * self._scale for value in child.box.xyxy)
            self._paint(child, (x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)), parent)
            self._paint_children(child)

    def _paint(self, component: Component, box: Corners, parent: Component) -> None:
        name, (x0, y0, x1, y1) = component.type, box
        words = component.text if can_show(component.text) else ""
        caption = "" if component.children else words or name.replace("_", " ")
        middle, side = (y0 + y1) / 2, min(x1 - x0, y1 - y0, 24 * _DENSITY)
        if name in TEXTS:
            before, after = component.box.x - parent.box.x, parent.box.right - component.box.right
            self._text(component, box, abs(before - after) <= 2 and before > parent.box.width / 8)
        elif name in _PICTURES:
            self._rounded(box, 4, _WASH)
            self._draw.line([(x0, y0), (x1, y1)], _LINE, _DENSITY)
            self._draw.line([(x0, y1), (x1, y0)], _LINE, _DENSITY)
            self._caption("" if name == "image" else caption, box, _MUTED, centred=True)
        elif name == "icon":
            centre = (x0 + x1) / 2
            self._rounded(
                (centre - side / 2, middle - side / 2, centre + side / 2, middle + side / 2),
                7,
                None,
                _INK,
            )
        elif name == "button":
            in_bar = parent.type in BARS
            is_solid = not (component.children or in_bar)
            self._rounded(
                box, 8, _ACCENT if is_solid else None, _ACCENT if is_solid or not in_bar else _LINE
            )
            self._caption(caption, box, "white" if is_solid else _ACCENT, centred=True)
        elif name in _FIELDS:
            self._rounded(box, 6, "white", _MUTED)
            self._caption(caption, (x0 + 10 * _DENSITY, y0, x1, y1), _MUTED)
        elif name in ("checkbox", "radio_button"):
            side = min(side, 18 * _DENSITY)
            self._rounded(
                (x0, middle - side / 2, x0 + side, middle + side / 2),
                3 if name == "checkbox" else 9,
                None,
                _ACCENT,
            )
            self._caption(words, (x0 + side * 1.4, y0, x1, y1), _INK)
        elif name in ("switch", "slider"):
            track = side / 2 if name == "switch" else 2 * _DENSITY
            self._rounded((x0, middle - track, x1, middle + track), 12, _LINE)
            self._rounded((x1 - side, middle - side / 2, x1, middle + side / 2), 12, _ACCENT)
        elif name in ("rating", "pager_indicator"):
            for k in range(5):
                self._draw.circle(
                    (x0 + (k + 0.5) * (x1 - x0) / 5, middle),
                    min(side, (x1 - x0) / 5) * 0.35,
                    _MUTED,
                )
        elif name == "divider":
            self._draw.line([(x0, middle), (x1, middle)], _LINE, _DENSITY)
        else:
            self._rounded(
                box,
                0 if name in BARS or name.startswith("list") else 8,
                _WASH if name in BARS else "white",
                _LINE,
            )
            self._caption(caption, box, _MUTED, centred=True)

    def _rounded(
        self, box: Corners, radius: float, fill: str | None, outline: str | None = None
    ) -> None:
        self._draw.rounded_rectangle(
            [round(v) for v in box], radius * _DENSITY, fill, outline, _DENSITY
        )

    def _text(self, component: Component, box: Corners, centred: bool) -> None:
        x0, y0, x1, y1 = box
        size = (21 if component.type == "heading" else 14) * _DENSITY
        count = max(int((y1 - y0) / (size * 1.2)), 1)
        words, colour = component.text.split(), _ACCENT if component.type == "link" else _INK
        for line in range(count):
            top, bottom = (y0 + (y1 - y0) * k / count for k in (line, line + 1))
            if not (component.text and can_show(component.text)):
                middle, half = (top + bottom) / 2, min(size * 0.3, (bottom - top) / 2)
                self._rounded(
                    (x0, middle - half, x1, middle + half),
                    4,
                    _MUTED if component.type == "heading" else _LINE,
                )
                continue
            taken = len(words) if line == count - 1 else 1
            while (
                taken < len(words) and font(size).getlength(" ".join(words[: taken + 1])) <= x1 - x0
            ):
                taken += 1
            self._caption(" ".join(words[:taken]), (x0, top, x1, bottom), colour, centred, size)
            words = words[taken:]

    def _caption(
        self,
        text: str,
        box: Corners,
        colour: str,
        centred: bool = False,
        size: float = 14 * _DENSITY,
    ) -> None:
        """One line, shrunk to fit, or left out if it would be too small to read."""
        x0, y0, x1, y1 = box
        text = " ".join(text[:200].split())
        length = font(int(size)).getlength(text)
        size = min(size, y1 - y0, size * (x1 - x0) / max(length, 1))
        if text and size >= 5 * _DENSITY:
            position, anchor = (
                (((x0 + x1) / 2, (y0 + y1) / 2), "mm") if centred else ((x0, (y0 + y1) / 2), "lm")
            )
            self._draw.text(position, text, colour, font(int(size)), anchor)
