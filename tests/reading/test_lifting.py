"""What is lifted off a picture is gone from it."""

import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageFilter

import wirelift
from helpers import part, saved
from wirelift import Style
from wirelift.images.typeface import font
from wirelift.reading.pixels import window
from wirelift.reading.screenshot.details import screenshot_details
from wirelift.reading.screenshot.erasing import erase
from wirelift.reading.screenshot.pictures import with_pictures
from wirelift.reading.text.reader import Reader

WHITE, YELLOW, PINK = (255, 255, 255), (255, 255, 0), (255, 0, 120)


# The names here mix two scripts, so that they are never read.
def page_with_a_photo():
    """The photo has no red in it, so any red there came from something on it."""
    page = Image.new("RGB", (390, 600), "white")
    noise = np.random.default_rng(0).integers(70, 150, (6, 8, 3), np.uint8) * np.uint8([0, 1, 1])
    page.paste(Image.fromarray(noise).resize((390, 300), Image.BICUBIC), (0, 60))
    return page


def add_button(page, x, y):
    shadow = Image.new("L", page.size)
    ImageDraw.Draw(shadow).circle((x, y + 5), 28, 120)
    page.paste("black", mask=shadow.filter(ImageFilter.GaussianBlur(5)))
    ImageDraw.Draw(page).circle((x, y), 28, PINK)
    return part("button", x - 28, y - 28, 57, 57)


def pixels(component):
    return np.asarray(Image.open(io.BytesIO(component.picture)))


def detailed(page, *children):
    screen = part("screen", 0, 0, *page.size, *children)
    return screenshot_details(screen, np.asarray(page), 1, Reader())


def the(name, screen):
    (found,) = (c for c in screen.walk() if c.type == name)
    return found


def test_a_name_that_was_not_read_is_only_in_its_own_picture():
    page = page_with_a_photo()
    ImageDraw.Draw(page).text((20, 290), "Люδмиλа Жуξωва", WHITE, font(28, True))
    document = wirelift.parse(saved(page), kind="screenshot")
    name, photo = sorted((c for c in document.walk() if c.picture), key=lambda c: c.box.area)
    assert (pixels(name)[..., 0].max(), name.text) == (pytest.approx(255, abs=5), "")
    assert pixels(photo)[5:-5, :, 0].max() < 40


def test_close_lines_keep_none_of_each_others_letters():
    page = page_with_a_photo()
    ImageDraw.Draw(page).text((20, 270), "Люδмиλа Жиλкωна", WHITE, font(26, True))
    ImageDraw.Draw(page).text((20, 302), "Диζайнεр из Щёλкωво", YELLOW, font(16))
    lines = part("heading", 20, 274, 260, 26), part("text", 20, 304, 180, 18)
    screen = detailed(page, part("image", 0, 60, 390, 300), *lines)
    heading, text = (pixels(the(name, screen)).astype(int) for name in ("heading", "text"))
    assert (heading[..., 0] - heading[..., 2]).max() < 60
    assert np.minimum(text[..., 0], text[..., 2]).max() < 130


def test_a_floating_button_leaves_neither_itself_nor_its_shadow():
    page = page_with_a_photo()
    clean, buttons = np.asarray(page), [add_button(page, 320, y) for y in (200, 520)]
    screen = detailed(page, part("image", 0, 60, 390, 300), *buttons)
    photo = the("image", screen)  # and so no scrap of a shadow on the page
    assert np.abs(pixels(photo) - clean[window(photo.box)].astype(int)).max() < 40


def test_words_that_the_detector_missed_on_a_button_are_not_taken_for_its_shadow():
    page = Image.new("RGB", (390, 200), "white")
    ImageDraw.Draw(page).rectangle((40, 60, 340, 110), PINK)
    ImageDraw.Draw(page).text((150, 74), "Continue", WHITE, font(18))
    assert the("text", detailed(page, part("button", 40, 60, 301, 51))).text == "Continue"


@pytest.mark.parametrize(
    "cover",
    [
        part("icon", 100, 100, 30, 30),
        part("image", 100, 330, 60, 60, key="an avatar across the edge"),
        part("switch", 100, 100, 50, 30),
        part("modal", 20, 200, 370, 400, style=Style("#ff0078")),
    ],
    ids=lambda cover: cover.id,
)
def test_nothing_that_lies_on_a_photo_stays_in_it(cover):
    page = np.array(page_with_a_photo())
    page[window(cover.box)] = PINK
    photo = part("image", 0, 60, 390, 300)
    screen = part("screen", 0, 0, 390, 600, photo, cover, style=Style("#ffffff"))
    photo, cover = with_pictures(screen, page, 1, True).children
    assert pixels(photo)[..., 0].max() < 40
    assert cover.style.fill or cover.ink or (pixels(cover) == PINK).all(axis=2).mean() > 0.8


def test_a_picture_that_is_drawn_over_a_larger_panel_lets_its_words_show():
    words = part("text", 40, 100, 80, 20, text="Inbox", style=Style())
    panel = part("list", 30, 60, 360, 400, words, style=Style("#ffffff"))
    screen = part("screen", 0, 0, 390, 600, part("image", 0, 60, 60, 300), panel)
    strip, _ = with_pictures(screen, np.asarray(page_with_a_photo()), 1, True).children
    opacity = pixels(strip)[..., 3]
    assert (opacity[40:60, 40:].max(), opacity[:, :40].min()) == (0, 255)


@given(st.lists(st.tuples(*[st.integers(0, 59)] * 4), max_size=4), st.sampled_from([1, 2.5]))
def test_what_was_in_a_hole_has_no_effect_on_what_fills_it(rectangles, unit):
    holes = np.zeros((60, 60), bool)
    for x, y, width, height in rectangles:
        holes[y : y + height, x : x + width] = True
    first = np.random.default_rng(0).integers(0, 256, (60, 60, 3), np.uint8)
    original, second = first.copy(), np.where(holes[..., None], ~first, first)
    erase(first, holes, unit)
    erase(second, holes, unit)
    assert (first == second).all()
    assert (first == original)[~holes].all()
