import cv2
import numpy as np
import pytest

from helpers import part
from wirelift import Box
from wirelift.reading.sketch.blanks import is_bare_line, with_blanks
from wirelift.reading.sketch.hardware import without_hardware
from wirelift.reading.sketch.loose_ink import loose_marks
from wirelift.reading.sketch.text_boxes import texts_to_read
from wirelift.reading.sketch.type_corrections import retyped

SCREEN = part("screen", 10, 10, 380, 620, part("text", 40, 40, 120, 26))


def page():
    """A frame with a heading that was found, a word and a doodle that weren't, and stray lines."""
    ink = np.zeros((640, 400), np.uint8)
    cv2.rectangle(ink, (10, 10), (390, 630), 255, 2)
    cv2.putText(ink, "Garden", (42, 62), cv2.FONT_HERSHEY_SIMPLEX, 1, 255, 2)
    cv2.putText(ink, "Roses", (42, 222), cv2.FONT_HERSHEY_SIMPLEX, 1, 255, 2)
    cv2.circle(ink, (300, 400), 16, 255, 2)
    cv2.drawMarker(ink, (300, 400), 255, cv2.MARKER_CROSS, 18, 2)
    cv2.line(ink, (10, 300), (390, 303), 255, 2)
    cv2.line(ink, (100, 500), (180, 580), 255, 2)
    return ink.astype(np.float32) / 255


def test_a_word_and_a_doodle_that_nothing_covers_are_kept():
    word, doodle = loose_marks(SCREEN, [], page())
    assert (word.type, doodle.type) == ("text", "icon")
    assert word.box.centre == pytest.approx((86, 212), abs=8)
    assert doodle.box.centre == pytest.approx((300, 400), abs=2)


def test_a_note_and_a_faint_stain_are_left_alone():
    ink = page()
    ink[370:430] *= 0.45
    assert loose_marks(SCREEN, [Box(40, 196, 100, 30)], ink) == []


@pytest.mark.parametrize(
    ("words", "height", "expected"),
    [
        ("Photo", 120, "image"),
        ("profile pic", 120, "image"),
        ("MAP", 120, "map"),
        ("Logo", 36, "image"),
        ("Photo", 36, "button"),
        ("Take a photo", 120, "button"),
        ("View map", 120, "button"),
        ("Upload logo", 36, "button"),
        ("Image 2", 120, "image"),
        ("Submit", 120, "button"),
    ],
)
def test_a_roomy_box_is_what_it_says(words, height, expected):
    box = part("button", 20, 20, 160, height, part("text", 60, 26, 80, 22, text=words))
    (found,) = retyped(part("screen", 0, 0, 360, 640, box)).children
    assert found.type == expected
    assert words in [found.name, *(child.text for child in found.children)]


@pytest.mark.parametrize(
    ("holder", "words", "expected"),
    [
        ("card", "Group image", "image"),
        ("card", "Image of a dog", "image"),
        ("container", "Campus map", "map"),
        ("card", "Image size", "card"),
        ("card", "Tap here to change your photo", "card"),
        ("list_item", "Picture", "image"),
        ("list_item", "Map", "list_item"),
        ("list_item", "Profile picture", "list_item"),
        ("tab_bar", "Image", "tab_bar"),
    ],
)
def test_an_area_may_describe_its_picture_and_a_menus_item_stays(holder, words, expected):
    box = part(holder, 20, 20, 160, 120, part("text", 60, 26, 80, 22, text=words))
    (found,) = retyped(part("screen", 0, 0, 360, 640, box)).children
    assert (found.type, found.doubtful) == (expected, expected != holder)


@pytest.mark.parametrize(
    ("parent", "words", "expected"),
    [
        ("screen", "img", "image"),
        ("card", "IMAGE 2", "image"),
        ("screen", "Image:", "text"),
        ("screen", "Video", "text"),
        ("tab_bar", "Image", "text"),
        ("button", "Picture", "text"),
    ],
)
def test_a_placeholders_word_needs_no_box(parent, words, expected):
    texts = part("text", 20, 20, 80, 22, text=words), part("text", 20, 60, 80, 22, text="Price")
    found = retyped(part(parent, 0, 0, 360, 640, *texts)).children[0]
    assert (found.type, found.text or found.name) == (expected, words)


def test_an_empty_card_is_a_picture():
    (found,) = retyped(part("screen", 0, 0, 360, 640, part("card", 20, 20, 90, 90))).children
    assert (found.type, found.doubtful) == ("image", True)


@pytest.mark.parametrize(
    ("count", "width", "expected"), [(3, 50, "image"), (1, 50, "button"), (3, 100, "button")]
)
def test_a_row_of_empty_squares_is_of_pictures(count, width, expected):
    boxes = [part("button", 10 + 110 * k, 20, width, 45) for k in range(count)]
    found = retyped(part("screen", 0, 0, 360, 640, *boxes)).children
    assert {box.type for box in found} == {expected}


def test_a_box_keeps_its_words_if_the_detector_has_no_pictures():
    box = part("button", 20, 20, 160, 120, part("text", 60, 26, 80, 22, text="Photo"))
    assert retyped(part("screen", 0, 0, 360, 640, box), {"button", "text"}).children == (box,)


@pytest.mark.parametrize(
    ("bar", "height", "expected"),
    [
        ("bottom_navigation", 58, "text"),
        ("tab_bar", 58, "text"),
        ("bottom_navigation", 36, "button"),
        ("button_bar", 58, "button"),
    ],
)
def test_a_ruled_cell_of_a_navigation_bar_is_no_button(bar, height, expected):
    cell = part("button", 0, 581, 120, height, part("text", 20, 590, 80, 22, text="Feed"))
    (found,) = retyped(part(bar, 0, 580, 360, 60, cell)).children
    assert found.type == expected
    assert [x.text for x in found.walk() if x.text] == ["Feed"]


@pytest.mark.parametrize(("icon_x", "height", "start"), [(42, 26, 66), (10, 26, 40), (42, 60, 40)])
def test_a_lines_box_leaves_out_the_icon_that_leads_it(icon_x, height, start):
    parts = part("icon", icon_x, 40, 24, 24), part("text", 40, 40, 120, height)
    (text,), _ = texts_to_read(part("screen", 10, 10, 380, 620, *parts), page())
    assert (text.box.x, text.box.right) == (start, 160)


@pytest.mark.parametrize(
    ("found", "is_kept"),
    [
        (part("text_input", 100, 2, 160, 30), False),
        (part("text", 120, 620, 120, 10), False),
        (part("text_input", 100, 30, 160, 30), True),
        (part("text_input", 10, 2, 160, 30), True),
        (part("button", 100, 2, 160, 30, part("text", 140, 6, 80, 20, text="Back")), True),
        (part("text", 120, 620, 120, 10, text="Terms"), True),
    ],
)
def test_a_phones_notch_and_home_bar_are_left_out(found, is_kept):
    assert bool(without_hardware(part("screen", 0, 0, 360, 640, found)).children) == is_kept


def test_a_desktop_page_has_no_notch():
    screen = part("screen", 0, 0, 900, 640, part("text_input", 300, 2, 300, 30))
    assert without_hardware(screen) == screen


def test_a_broken_line_on_grainy_paper_is_bare_and_a_word_is_not():
    ink = page()
    ink[285:320, 150:156] = 0
    ink[np.random.default_rng(0).random(ink.shape) < 0.02] = 0.6
    assert is_bare_line(Box(40, 285, 280, 34), ink)
    assert not is_bare_line(Box(40, 196, 100, 30), ink)


@pytest.mark.parametrize(
    ("fields", "added"), [([], ["text_input"]), ([Box(115, 275, 210, 32)], [])]
)
def test_a_line_after_a_label_is_one_field(fields, added):
    texts = [part("text", 30, 276, 80, 26, text="Name"), part("text", 120, 296, 200, 10)]
    assert [x.type for x in with_blanks(texts, fields, page())] == ["text", *added]
