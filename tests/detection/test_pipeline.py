"""The shipped models, on our own examples."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from PIL import Image

import wirelift
from helpers import DESKTOP, FLOW, SCREENSHOT, SKETCH, agreement, saved
from wirelift.core.geometry import iou
from wirelift.core.options import DetectOptions
from wirelift.detection.pipeline import LocalDetection

parsed = cache(wirelift.parse)


def types_in(component):
    return [child.type for child in component.children]


def count(document):
    return Counter(component.type for component in document.walk())


def test_the_sketch():
    document = parsed(SKETCH)
    (screen,) = document.screens
    assert (document.kind, document.width, document.height) == ("sketch", 900, 1200)
    assert iou(np.array([screen.box.xyxy]), np.array([[145, 60, 765, 1112]])) > 0.9
    toolbar, picture, *_, field, button, tabs = screen.children
    assert (toolbar.type, types_in(toolbar)) == ("toolbar", ["icon", "heading", "icon"])
    assert (picture.type, field.type) == ("image", "text_input")
    assert (button.type, types_in(button)) == ("button", ["text"])
    assert (tabs.type, types_in(tabs)) == ("bottom_navigation", ["icon"] * 3)


def test_the_screenshot():
    document = parsed(SCREENSHOT)
    assert document.kind == "screenshot"
    assert document.screens[0].box == wirelift.Box(0, 0, 1170, 2340)
    assert count(document) >= Counter(toolbar=1, image=1, text_input=2, switch=1, button=1, text=7)
    field = next(c for c in document.walk() if c.type == "text_input")
    assert iou(np.array([field.box.xyxy]), np.array([[60, 1098, 1110, 1242]])) > 0.8


def test_the_desktop_page():
    document = parsed(DESKTOP)
    assert document.kind == "screenshot"
    assert count(document) >= Counter(image=3, text_input=1, button=2, text=10)


@pytest.mark.parametrize(
    ("path", "factor"),
    [(SCREENSHOT, 1 / 3), (SCREENSHOT, 2 / 3), (DESKTOP, 2), (SKETCH, 0.6), (SKETCH, 6.7)],
)
def test_density_changes_only_the_scale(path, factor):
    image = Image.open(path)
    resized = image.resize((round(image.width * factor), round(image.height * factor)))
    document = wirelift.parse(saved(resized, "JPEG", quality=92))
    assert (document.width, document.height, document.kind) == (*resized.size, parsed(path).kind)
    assert agreement(document, parsed(path)) > 0.88


def test_ink_on_nothing_is_a_sketch():
    ink = Image.new("RGBA", (900, 1200))
    strokes = Image.open(SKETCH).convert("L").point(lambda level: 255 * (level < 130))
    ink.paste("black", (120, 0), strokes.crop((120, 0, 800, 1140)))
    document = wirelift.parse(saved(ink))
    assert document.kind == "sketch"
    assert agreement(document, parsed(SKETCH)) > 0.85


def test_a_scrolling_screenshot_loses_and_repeats_nothing():
    body = np.asarray(Image.open(SCREENSHOT).resize((585, 1170)))[130:900]
    document = wirelift.parse(saved(Image.fromarray(np.vstack([body] * 14))))
    found = count(document)
    assert (found["screen"], found["image"], found["text_input"], found["switch"]) == (
        1,
        14,
        28,
        14,
    )


def test_each_drawn_frame_is_a_screen():
    page = np.asarray(Image.open(SKETCH))[:1140, 100:820]
    left, right = wirelift.parse(saved(Image.fromarray(np.hstack([page, page])))).screens
    assert left.box.right < 720 < right.box.x
    assert types_in(left)[:2] == types_in(right)[:2] == ["toolbar", "image"]


def test_small_screens_that_are_spread_over_a_page_are_all_found():
    screen = Image.open(SKETCH).crop((100, 0, 820, 1140)).resize((120, 190))
    page = Image.new("RGB", (1800, 1350), screen.getpixel((4, 95)))
    for x, y in product(range(60, 1700, 390), (80, 580, 1080)):
        page.paste(screen, (x, y))
    assert len(wirelift.parse(saved(page), kind="sketch", text=False).screens) == 15


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_photo_is_turned_upright(turn):
    document = wirelift.parse(saved(Image.open(SKETCH).rotate(turn, expand=True)))
    assert (document.turn, document.width, document.height) == (turn, 900, 1200)
    assert agreement(document, parsed(SKETCH)) > 0.95


def test_a_flow_has_named_screens_that_link_to_each_other():
    document = parsed(FLOW)
    names = {screen.id: screen.name for screen in document.screens}
    links = [(s.name, c.type, names[c.link]) for s in document.screens for c in s.walk() if c.link]
    assert links == [
        ("Welcome", "button", "Home"),
        ("Home", "card", "Details"),
        ("Details", "button", "Done"),
        ("Done", "button", "Home"),
    ]
    assert len({screen.size for screen in document.screens}) == 1
    assert [note.text for note in document.notes] == ["Ask for the address\nonly at checkout"]


def test_a_piece_of_the_next_page_is_left_out():
    page = np.asarray(Image.open(SKETCH))[:1140, 100:820]
    (screen,) = wirelift.parse(saved(Image.fromarray(np.hstack([page, page[:, :220]])))).screens
    assert max(c.box.right for c in screen.walk()) < 720


def test_a_sketch_with_no_frame_is_one_screen():
    document = wirelift.parse(saved(Image.open(SKETCH).crop((185, 190, 735, 950))))
    assert count(document) >= Counter(screen=1, image=1, button=1, text=3)


def blank_paper():
    noise = np.random.default_rng(0).normal(0, 3, (900, 700, 1))
    return Image.fromarray(
        (np.linspace((215, 210, 200), (160, 155, 150), 900)[:, None] + noise).astype(np.uint8)
    )


@pytest.mark.parametrize(
    "image",
    [
        Image.new("RGB", (390, 844), "white"),
        Image.new("RGB", (1280, 800), "black"),
        Image.new("RGBA", (500, 500)),
        Image.new("RGB", (1, 1)),
        Image.new("RGB", (4000, 2)),
        blank_paper(),
    ],
)
def test_a_blank_page_is_an_empty_result(image):
    assert wirelift.parse(saved(image)).screens == ()


def test_the_kind_can_be_stated():
    assert wirelift.parse(SKETCH, kind="screenshot").screens[0].box == wirelift.Box(0, 0, 900, 1200)


@pytest.mark.parametrize("least", [0.6, 0.9, 0.97])
def test_no_part_of_a_sketch_scores_under_the_threshold(least):
    (screen,) = wirelift.parse(SKETCH, min_score=least).screens
    assert min(c.score for c in screen.walk() if c.score and c.type != "screen") >= least


def test_a_frames_own_outline_is_no_dialog():
    assert {"icon", "button"} <= set(types_in(parsed(FLOW).screens[-1]))


def test_a_frame_that_is_given_stays_though_it_cuts_a_button():
    frame = wirelift.Box(139, 60, 640, 790)
    options = DetectOptions(frames=(frame,))
    (screen,) = LocalDetection().detect(SKETCH.read_bytes(), options).screens
    assert screen.box == frame


def test_a_lower_threshold_only_adds_and_never_repeats():
    usual, generous = parsed(SCREENSHOT), wirelift.parse(SCREENSHOT, min_score=0.05)
    assert {(c.type, c.box) for c in usual.walk()} < {(c.type, c.box) for c in generous.walk()}
    # A status bar's signs are a picture, on a band of the same size.
    xyxy = np.array([c.box.xyxy for c in generous.walk() if c.type != "status_bar"][1:])
    assert np.triu(iou(xyxy, xyxy), 1).max() < 0.86


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_score": 50}, "from 0 to 1"),
        ({"min_score": float("nan")}, "from 0 to 1"),
        ({"kind": "photo"}, "not 'photo'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(wirelift.InputError, match=message):
        wirelift.parse(SKETCH, **options)
