import io
import math

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import wirelift
from helpers import SKETCH, part, saved
from wirelift.core.canvas import on_canvas
from wirelift.images.typeface import font
from wirelift.reading.pixels import rgb_of
from wirelift.reading.screenshot.details import screenshot_details
from wirelift.reading.screenshot.surfaces import find_surfaces, steps_in
from wirelift.reading.sketch.type_corrections import retyped
from wirelift.reading.text.reader import Reader

WRITTEN = {"Recipes", "Lemon pasta", "by Noor", "Your email", "Save"}


def texts(document):
    return {component.text: component for component in document.walk() if component.text}


def is_near(color, wanted):
    return np.abs(rgb_of(color).astype(int) - rgb_of(wanted)).max() < 12


def test_a_sketch_has_its_words_and_icons_and_no_pixels(sketch):
    assert set(texts(sketch)) == WRITTEN
    assert {"search", "heart", "home", "plus", "user"} <= {c.icon for c in sketch.walk()}
    assert all(len(c.alternatives) == 5 for c in sketch.walk() if c.type == "icon")
    assert not any(c.picture or c.style for c in sketch.walk())


def test_without_text_there_are_only_boxes():
    document = wirelift.parse(SKETCH, text=False)
    assert not any(c.text or c.icon or c.corners or c.picture for c in document.walk())


@pytest.mark.parametrize("degrees", [-6, 7])
def test_a_tilted_photo_is_straightened(sketch, degrees):
    def tilt(screen):
        (x0, y0), (x1, y1) = screen.corners[:2]
        return math.degrees(math.atan2(y1 - y0, x1 - x0))

    turned = Image.open(SKETCH).rotate(-degrees, Image.BICUBIC, expand=True, fillcolor="#8a6240")
    document = wirelift.parse(saved(turned))
    assert tilt(document.screens[0]) - tilt(sketch.screens[0]) == pytest.approx(degrees, abs=1)
    ours, upright = (on_canvas(d.screens[0]) for d in (document, sketch))
    assert ours.box.xyxy == pytest.approx(upright.box.xyxy, rel=0.03)
    assert len(WRITTEN & set(texts(document))) >= 4


def test_chalk_reads_as_ink_does():
    chalk = ImageOps.invert(Image.open(SKETCH).convert("L"))
    assert len(WRITTEN & set(texts(wirelift.parse(saved(chalk), kind="sketch")))) >= 4


def test_two_frames_give_two_screens_each_with_its_words():
    photo = np.asarray(Image.open(SKETCH))[:, 80:-60]
    document = wirelift.parse(saved(Image.fromarray(np.hstack([photo, photo]))))
    assert ["Save" in texts(screen) for screen in document.screens] == [True, True]
    assert wirelift.export(document, "drawio").count(b"<diagram") == 2


def test_a_screenshot_has_its_colours_sizes_and_pictures(screenshot):
    found = texts(screenshot)
    title, body = (
        found["Lakeside retreat"].style,
        found["Two rooms, a stove and a rowing boat"].style,
    )
    assert (title.bold, body.bold) == (True, False)
    assert 1.4 < title.font_size / body.font_size < 2
    button = next(c for c in screenshot.walk() if found["Reserve"] in c.children)
    assert is_near(button.style.fill, "#0f766e")
    assert is_near(found["Reserve"].style.color, "#ffffff")
    assert button.style.radius > 10
    photo = max((c for c in screenshot.walk() if c.type == "image"), key=lambda c: c.box.area)
    assert Image.open(io.BytesIO(photo.picture)).width == pytest.approx(photo.box.width, abs=1)
    assert next(c for c in screenshot.walk() if c.type == "switch").checked


def test_a_pale_bar_on_a_white_page_ends_where_its_fill_does():
    page = np.full((300, 360, 3), 255, np.uint8)
    page[240:] = (245, 247, 250)
    screen = part("screen", 0, 0, 360, 300, part("bottom_navigation", 0, 232, 360, 68))
    (bar,) = screenshot_details(screen, page, 1, Reader()).children
    assert bar.box.xyxy == (0, 240, 360, 300)


def test_a_radio_buttons_dot_is_no_part_of_its_caption():
    page = Image.new("RGB", (300, 100), "white")
    ImageDraw.Draw(page).ellipse((20, 43, 30, 53), "teal")
    ImageDraw.Draw(page).text((33, 49), "Home options", "black", font(15), anchor="lm")
    choice = part("radio_button", 20, 40, 120, 18, part("text", 31, 40, 109, 18))
    screen = part("screen", 0, 0, 300, 100, choice)
    detailed = screenshot_details(screen, np.asarray(page), 1, Reader())
    (caption,) = (child for child in detailed.walk() if child.text)
    assert (caption.text, caption.box.x > 30) == ("Home options", True)


def test_an_image_with_no_text_is_a_normal_case():
    image = Image.new("RGB", (390, 800), "white")
    ImageDraw.Draw(image).rounded_rectangle((30, 100, 360, 300), 16, "#3366cc")
    assert texts(wirelift.parse(saved(image))) == {}


def test_a_panel_has_its_box_outline_and_corners():
    image = Image.new("RGB", (1200, 800), "#f0f0f0")
    ImageDraw.Draw(image).rounded_rectangle((200, 200, 999, 599), 48, "white", "#333333", 8)
    colors = np.asarray(image.reduce(4))
    panel = find_surfaces(colors, steps_in(colors), unit=1)[-1]
    assert panel.box.xyxy == pytest.approx((50, 50, 250, 150), abs=1)
    assert (panel.style.fill, panel.style.stroke, panel.style.stroke_width) == (
        "#ffffff",
        "#333333",
        2,
    )
    assert panel.style.radius == pytest.approx(12, abs=3)


@pytest.mark.parametrize(("height", "meant"), [(40, "status_bar"), (95, "toolbar")])
def test_a_status_bar_is_thin(height, meant):
    screen = part("screen", 0, 0, 400, 800, part("status_bar", 0, 0, 400, height))
    assert retyped(screen).children[0].type == meant


def test_the_odd_one_out_of_a_list_joins_its_peers():
    rows = [
        part(name, 9, 70 * k, 300, 60, part("image", 12, 70 * k + 9, 40, 40))
        for k, name in enumerate(["card", "button", "card", "card"])
    ]
    screen = retyped(part("screen", 0, 0, 400, 800, *rows, part("button", 9, 400, 300, 60)))
    assert [child.type for child in screen.children] == ["card"] * 4 + ["button"]
