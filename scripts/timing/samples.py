"""What is timed."""

import io
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from wirelift import Box, Component, Style
from wirelift.images.typeface import font

EXAMPLES = Path(__file__).resolve().parent.parent.parent / "examples"
PHONE, TALL, SHORT = "phone screenshot, 1170×2340 PNG", "ten screens tall", "one screen, JPEG"
SKETCH, SIX_SCREENS = "sketch, 900×1200", "six sketched screens, 12 megapixels"
TABLE = "table of 500 cells, 1600×900"


def jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90)
    return file.getvalue()


def table() -> bytes:
    """A spreadsheet of 36 rows and 14 columns."""
    image, file = Image.new("RGB", (1600, 900), "white"), io.BytesIO()
    draw = ImageDraw.Draw(image)
    for (row, column), number in np.ndenumerate(
        np.random.default_rng(0).integers(10_000, size=(36, 14))
    ):
        x, y = 8 + 113 * column, 8 + 24 * row
        draw.rectangle((x, y, x + 113, y + 24), outline="#cccccc")
        draw.text((x + 8, y + 17), str(number), "#222222", font(13, bold=not row), anchor="ls")
    image.save(file, "PNG")
    return file.getvalue()


def images() -> dict[str, bytes]:
    phone, sketch = Image.open(EXAMPLES / "screenshot.png"), Image.open(EXAMPLES / "sketch.jpg")
    return {
        PHONE: (EXAMPLES / "screenshot.png").read_bytes(),
        SHORT: jpeg(phone),
        "desktop page, 1280×800": (EXAMPLES / "desktop.png").read_bytes(),
        TABLE: table(),
        TALL: jpeg(Image.fromarray(np.vstack([np.asarray(phone)] * 10))),
        SKETCH: (EXAMPLES / "sketch.jpg").read_bytes(),
        "sketch, 48 megapixels": jpeg(sketch.resize((6000, 8000))),
        SIX_SCREENS: jpeg(
            Image.fromarray(np.tile(np.asarray(sketch), (2, 3, 1))).resize((3672, 3264))
        ),
    }


def list_graph(components: int) -> dict[str, Any]:
    """Rows of an icon, a text and a switch, on a canvas that is tall enough for them."""
    rows, parts = range(components // 4), ("icon", "text", "switch")
    return {
        "canvas": {"width": 360, "height": max(640, 60 * len(rows))},
        "components": [
            {"id": f"{name}{k}", "type": name} for k in rows for name in ("list_item", *parts)
        ],
        "relations": [f"{name}{k} inside list_item{k}" for k in rows for name in parts]
        + [f"icon{k} left text{k}" for k in rows]
        + [f"list_item{k} below list_item{k - 1}" for k in rows[1:]],
    }


def list_screen(count: int) -> Component:
    """A screenshot's tree of about `count` components, with no rows given."""
    ink = Style(color="#202020", font_size=15)
    parts = []
    for row in range(count // 4):
        y = 16 + 64 * row
        parts += [
            Component("", "image", Box(16, y, 48, 48), style=Style("#d0d4da")),
            Component("", "text", Box(76, y + 6, 58, 12), text=f"Item {row:03}", style=ink),
            Component("", "text", Box(76, y + 28, 102, 15), text="Opened today", style=ink),
            Component("", "icon", Box(350, y + 12, 24, 24), style=ink),
        ]
    box = Box(0, 0, 390, 16 * count + 16)
    return Component("", "screen", box, children=tuple(parts), style=Style("#ffffff"), density=1)
