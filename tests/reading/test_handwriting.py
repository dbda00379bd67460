from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from helpers import part
from wirelift.core.tree import Box, Document
from wirelift.core.vocabulary import TYPES
from wirelift.images.typeface import font
from wirelift.reading.handwriting.crops import Area, cut
from wirelift.reading.pipeline import add_details
from wirelift.reading.text.reader import Reader


@pytest.fixture(scope="module")
def reader():
    return Reader()


def paper(width=400, height=300):
    return Image.new("L", (width, height), 225)


def write(page, text, x=30, y=40, size=28):
    pen = ImageDraw.Draw(page)
    pen.text((x, y), text, 50, font(size))
    left, top, right, bottom = pen.textbbox((x, y), text, font(size))
    return part("text", left, top, right - left, bottom - top)


def detailed(reader, page, *parts, notes=()):
    screen = part("screen", 0, 0, *page.size, *parts)
    document = Document(*page.size, "sketch", (screen,), notes=notes)
    return add_details(document, page.convert("RGB"), 1, reader, TYPES)


def read(reader, page, *parts):
    return detailed(reader, page, *parts).screens[0].children


def test_a_clear_text_is_believed_and_needs_no_ink(reader):
    (text,) = read(reader, page := paper(), write(page, "Order history"))
    assert (text.text, text.doubtful, text.ink) == ("Order history", False, ())
    assert text.readings[0].text == text.text


def ruled(page, x0, x1, y, waver=0):
    """A line, as the detector would give it."""
    ImageDraw.Draw(page).line([(x, y + waver * np.sin(x / 5)) for x in range(x0, x1)], 50, 2)
    return part("text", x0, y - 5 - waver, x1 - x0, 10 + 2 * waver)


@pytest.mark.parametrize(
    ("y", "waver", "is_a_field"), [(67, 0, True), (67, 5, False), (52, 0, False)]
)
def test_a_straight_line_at_the_foot_of_a_label_is_its_field(reader, y, waver, is_a_field):
    label = write(page := paper(), "Name:")
    found = read(reader, page, label, ruled(page, 130, 330, y, waver))
    assert [one.type for one in found] == ["text", "text_input" if is_a_field else "text"]


def test_a_line_that_words_rest_on_is_their_field(reader):
    value = write(page := paper(), "Lisbon", x=60)
    (field,) = read(reader, page, value, ruled(page, 40, 240, 74))
    assert (field.type, [child.text for child in field.children]) == ("text_input", ["Lisbon"])


def test_a_row_of_stars_is_not_read_as_chinese(reader):
    page, turns = paper(), np.arange(11) * np.pi / 5
    star = np.c_[np.sin(turns), -np.cos(turns)] * np.resize([17, 7], (11, 1))
    for x in range(50, 250, 40):
        ImageDraw.Draw(page).line((star + np.array((x, 60))).ravel().tolist(), 30, 3)
    (found,) = read(reader, page, part("text", 31, 41, 198, 36))
    assert found.text.isascii()


def test_an_underline_is_no_field(reader):
    title = write(page := paper(), "Sign up", x=60)
    line = ruled(page, 55, round(title.box.right) + 8, 78)
    assert "text_input" not in [one.type for one in read(reader, page, title, line)]


def test_numbers_that_were_taken_for_icons_are_read_and_a_lone_figure_is_not(reader):
    page = paper()
    marks = [write(page, "12"), write(page, "4", x=140), write(page, "9", y=180)]
    found = read(reader, page, *(replace(mark, type="icon") for mark in marks))
    assert [(one.type, one.text) for one in found] == [("text", "12"), ("text", "4"), ("icon", "")]


@pytest.mark.parametrize("degrees", [0, -9, 12])
@pytest.mark.parametrize("words", ["Create your account", "Find a recipe\nfor today\nand save it"])
def test_lines_are_found_at_a_tilt(reader, words, degrees):
    write(page := paper(), words, 50, 90)
    page = page.rotate(degrees, Image.BICUBIC, fillcolor=225)
    left, top, right, bottom = page.point(lambda level: level < 150).getbbox()
    (text,) = read(reader, page, part("paragraph", left, top, right - left, bottom - top))
    assert text.text == words


def test_ruled_paper_an_outline_and_chalk_change_nothing(reader):
    pen = ImageDraw.Draw(page := paper())
    for place in range(0, 400, 19):
        pen.line([(0, place), (400, place)], 180)
        pen.line([(place, 0), (place, 300)], 180)
    text = write(page, "Sign up")
    pen.rectangle(text.box.xyxy, outline=50, width=2)
    for image in (page, ImageOps.invert(page)):
        assert [found.text for found in read(reader, image, text)] == ["Sign up"]


def test_small_writing_is_read_from_all_of_a_large_photos_pixels(reader):
    (text,) = read(reader, page := paper(4000, 3000), write(page, "Bus 38 to Kelso", 900, 700, 11))
    assert text.text == "Bus 38 to Kelso"


def read_squiggle(reader, seed):
    dice = np.random.default_rng(seed)
    x = np.arange(10, dice.integers(120, 380))
    phase = np.cumsum(dice.uniform(0.5, 1.5, len(x))) * dice.choice([0.08, 0.2, 0.4])
    points = np.c_[
        x + np.cos(phase) * dice.choice([0, 5]), 30 + np.sin(phase) * dice.uniform(4, 14)
    ]
    ImageDraw.Draw(page := paper()).line(points.ravel().tolist(), 50, 3)
    (text,) = read(reader, page, part("text", *points.min(0) - 2, *np.ptp(points, axis=0) + 4))
    return text


def test_a_squiggle_is_never_words_and_nearly_always_a_placeholder(reader):
    squiggles = [read_squiggle(reader, seed) for seed in range(12)]
    assert not any(text.text for text in squiggles)
    assert sum(bool(text.ink or text.doubtful) for text in squiggles) <= 1


def test_a_script_that_cant_be_read_keeps_its_strokes(reader):
    (text,) = read(reader, page := paper(), write(page, "Избранные люди"))
    assert (text.text, text.doubtful) == ("", True)
    assert text.ink


def test_chinese_and_japanese_are_read(reader):
    page = Image.open(Path(__file__).with_name("chinese_and_japanese.png"))
    texts = read(reader, page, part("text", 22, 16, 190, 46), part("text", 22, 82, 216, 42))
    assert [text.text for text in texts] == ["忘记密码", "お気に入り"]


def test_a_box_with_no_ink_of_its_own_is_dropped(reader):
    text = write(page := paper(), "Settings")
    assert [x.text for x in read(reader, page, text, text, part("text", 30, 200, 99, 30))] == [
        "Settings"
    ]


def test_a_caption_that_the_detector_missed_is_found(reader):
    write(page := paper(), "Save", 60, 50)
    ImageDraw.Draw(page).rectangle((30, 36, 170, 98), outline=50, width=2)
    (button,) = read(reader, page, part("button", 29, 35, 143, 65))
    assert [caption.text for caption in button.children] == ["Save"]


def test_notes_are_read_and_stay_notes(reader):
    box = write(page := paper(), "leads to the camera").box
    note = part("note", box.x, box.y, box.width, box.height)
    document = detailed(reader, page, notes=(note,))
    assert [(n.type, n.box, n.text) for n in document.notes] == [
        ("note", box, "leads to the camera")
    ]
    assert not document.screens[0].children


def test_a_page_on_its_head_is_less_legible(reader):
    page = paper()
    boxes = [
        write(page, words, 30, 60 * k).box for k, words in enumerate(["Recipes", "My cart"], 1)
    ]
    turned = [Box(400 - box.right, 300 - box.bottom, box.width, box.height) for box in boxes]
    legibility = reader.handwriting.legibility
    upright = legibility(np.asarray(page), boxes)
    assert upright > 0.7 > 0.3 > legibility(np.asarray(page.rotate(180)), turned)


def test_a_cut_is_of_its_area_and_keeps_thin_strokes():
    grey = np.random.default_rng(0).integers(0, 255, (90, 120), np.uint8)
    assert (cut(grey, Area.from_xyxy(10, 20, 50, 44), 40, 24) == grey[20:44, 10:50]).all()
    for column in range(40, 48):
        line = np.zeros((90, 120), np.uint8)
        line[:, column] = 255
        assert cut(line, Area.from_xyxy(0, 0, 120, 90), 15, 10).max() > 15
