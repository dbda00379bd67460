"""Screens on a backdrop, and pages that only look like that."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import wirelift
from helpers import DESKTOP, SCREENSHOT, saved
from wirelift.detection.screenshots.boards import find_board
from wirelift.images.typeface import font

PHONE = Image.open(SCREENSHOT).convert("RGB").reduce(3)  # 390 × 780
PAGE = Image.open(DESKTOP).convert("RGB")


def write(image, at, words, size=14, ink="#555"):
    ImageDraw.Draw(image).text(at, words, ink, font(size))


def lay(backdrop, screen, x, y, radius=0, bezel=0, colour="#111", shadow=0):
    """Returns the screen's box."""
    box = (x, y, x + screen.width, y + screen.height)
    body = (x - bezel, y - bezel, box[2] + bezel - 1, box[3] + bezel - 1)
    if shadow:
        shade = Image.new("L", backdrop.size)
        ImageDraw.Draw(shade).rectangle(np.add(body, (0, shadow / 2) * 2).tolist(), 110)
        backdrop.paste("black", mask=shade.filter(ImageFilter.GaussianBlur(shadow)))
    if bezel:
        ImageDraw.Draw(backdrop).rounded_rectangle(body, radius + bezel, colour, "#111", 2)
        ImageDraw.Draw(backdrop).rounded_rectangle(
            np.add(box, (-2, -2, 1, 1)).tolist(), radius, "#111"
        )
    mask = Image.new("L", screen.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *screen.size), radius, 255)
    backdrop.paste(screen, (x, y), mask)
    return box


def artboards(colour="#e5e5e5", ink="#555"):
    image = Image.new("RGB", (1400, 930), colour)
    for x, name in ((50, "Welcome"), (505, "Sign in"), (960, "Checkout")):
        write(image, (x, 56), name, ink=ink)
    return image, [lay(image, PHONE, x, 80) for x in (50, 505, 960)]


def dark_board():
    return artboards("#1e1e1e", "#aaa")


def linked_artboards():
    image, boxes = artboards()
    ImageDraw.Draw(image).line((440, 500, 470, 500, 470, 300, 504, 300), "#09f", 3)
    return image, boxes


def desktop_artboards():
    page, image = PAGE.resize((1280, 800)), Image.new("RGB", (2900, 1000), "#ccc")
    return image, [lay(image, page, x, 100) for x in (100, 1500)]


def device():
    image = Image.linear_gradient("L").resize((1300, 950)).point(lambda v: 150 + v // 3)
    image = image.convert("RGB")
    return image, [lay(image, PHONE, 450, 80, radius=44, bezel=14, shadow=16)]


def device_alone():
    image = Image.new("RGB", (422, 812), "white")
    return image, [lay(image, PHONE, 16, 16, radius=44, bezel=16)]


def outlined_device():
    image = Image.new("RGB", (600, 950), "white")
    return image, [lay(image, PHONE, 100, 80, radius=8, bezel=24, colour="white")]


def store_picture():
    image = Image.new("RGB", (540, 960), "#fc3")
    write(image, (120, 30), "Plan your week", 40)
    return image, [(*lay(image, PHONE, 75, 220, radius=40, bezel=12)[:3], 960)]


def window():
    image = Image.new("RGB", (PAGE.width + 112, PAGE.height + 112), "white")
    return image, [lay(image, PAGE, 56, 38, radius=10, shadow=16)]


def window_on_a_desktop():
    image, page = Image.new("RGB", (1920, 1080), "#357"), PAGE.copy()
    for x, colour in ((14, "#ff5f57"), (34, "#febc2e"), (54, "#28c840")):
        ImageDraw.Draw(page).ellipse((x, 10, x + 12, 22), colour)
    return image, [lay(image, page, 100, 60, radius=10, shadow=16)]


@pytest.mark.parametrize(
    "scene",
    [
        artboards,
        dark_board,
        linked_artboards,
        desktop_artboards,
        device,
        device_alone,
        outlined_device,
        store_picture,
        window,
        window_on_a_desktop,
    ],
)
@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
def test_screens_are_found(scene, file_format):
    image, boxes = scene()
    image = Image.open(io.BytesIO(saved(image, file_format, quality=90, compress_level=1)))
    found = sorted(frame.box.xyxy for frame in find_board(image, 1).frames)
    np.testing.assert_allclose(found, boxes, atol=3 if file_format == "PNG" else 6)


def cards(size, card, count, heading=False):
    image, face = Image.new("RGB", size, "#e8ecf2"), Image.new("RGB", card, "white")
    for y in range(30, card[1] - 30, 60):
        write(face, (24, y), "Ten projects and daily backups")
    left = (size[0] - count * (card[0] + 24) + 24) // 2
    for k in range(count):
        lay(image, face, left + k * (card[0] + 24), (size[1] - card[1]) // 2, radius=12, shadow=4)
    for x in range(100, 900, 200) if heading else ():
        write(image, (x, 12), "Pricing")
    return image


@pytest.mark.parametrize(
    "page",
    [
        ((1440, 900), (400, 520), 1),
        ((1440, 900), (1110, 640), 1),
        ((1440, 900), (350, 560), 3),
        ((1440, 900), (380, 780), 3, True),
        ((1440, 900), (400, 300), 3),
        ((390, 844), (358, 750), 1),
    ],
)
def test_a_page_of_cards_is_one_screen(page):
    assert find_board(cards(*page), 1) is None


def test_artboards_are_named_screens_of_their_own_size():
    image, boxes = artboards()
    document = wirelift.parse(saved(image))
    assert [(s.name, s.density) for s in document.screens] == [
        ("Welcome", 1),
        ("Sign in", 1),
        ("Checkout", 1),
    ]
    ids = [part.id for part in document.walk()]
    assert len(set(ids)) == len(ids)
    for screen, (left, _, right, _) in zip(document.screens, boxes, strict=True):
        assert "button" in {part.type for part in screen.walk()}
        assert all(left - 2 <= part.box.x < part.box.right <= right + 2 for part in screen.walk())


def test_words_beside_a_device_are_a_note():
    document = wirelift.parse(saved(store_picture()[0]))
    assert (len(document.screens), [n.text for n in document.notes]) == (1, ["Plan your week"])
