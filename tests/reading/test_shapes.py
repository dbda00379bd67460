"""What a browser draws from CSS is read back as that CSS, and a photo stays a photo."""

import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import wirelift
from helpers import part, saved
from wirelift import Document, Style
from wirelift.core.artwork import CURRENT_COLOR, Shape, artwork_svg
from wirelift.core.checks import check_result
from wirelift.core.looks import FONTS
from wirelift.exports.spelling import data_url
from wirelift.images.typeface import font_file
from wirelift.parsing.icon_likeness import square_for
from wirelift.reading.pixels import rgb_of
from wirelift.reading.screenshot.details import screenshot_details
from wirelift.reading.text.reader import Reader

READER = Reader()
TRIANGLE = (Shape("M20 3v18L4 12z", CURRENT_COLOR),)
PHOTO = Image.fromarray(np.random.default_rng(0).integers(0, 200, (12, 12, 3), np.uint8))


def box(x, y, width, height, css="", inside=""):
    place = f"position:absolute;left:{x}px;top:{y}px;width:{width}px;height:{height}px"
    return f'<div style="{place};box-sizing:border-box;{css}">{inside}</div>'


def words(x, y, text, css=""):
    """The markup, and about what a detector would find."""
    width = 9 * len(text)
    markup = box(x, y, 300, 20, f"line-height:20px;white-space:nowrap;{css}", text)
    return markup, part("text", x, y, width, 20, score=0.9)


@pytest.fixture(scope="module")
def read(browser):
    with browser.new_context(viewport={"width": 360, "height": 300}, device_scale_factor=2) as tabs:
        tab = tabs.new_page()

        def read(markup, *found, page="background:#fff", family="", quality=None, **options):
            """In points."""
            url = data_url(font_file(family).read_bytes(), "font/ttf")
            face = f"<style>@font-face {{ font-family: own; src: url({url}) }}</style>"
            tab.set_content(
                f'{face}<body style="margin:0;height:300px;font:16px own;{page}">{markup}'
            )
            tab.evaluate("document.fonts.ready")
            shot = tab.screenshot(**{"type": "jpeg", "quality": quality} if quality else {})
            colors = np.asarray(Image.open(io.BytesIO(shot)).convert("RGB"))
            screen = part("screen", 0, 0, 360, 300, *found).scaled(2)
            return screenshot_details(screen, colors, 2, READER, **options).scaled(0.5)

        yield read


def is_near(color, wanted, levels=10):
    return np.abs(rgb_of(color).astype(int) - rgb_of(wanted)).max() <= levels


def pictures(screen):
    return [c for c in screen.walk() if c.picture and not c.ink]


@pytest.mark.parametrize("quality", [None, 80])
@pytest.mark.parametrize("angle", [90, 135, 180])
def test_a_gradient_has_its_angle_and_its_ends(read, angle, quality):
    css = f"border-radius:12px;background:linear-gradient({angle}deg, #7928ca, #ff0080)"
    (card,) = read(box(40, 40, 280, 160, css), quality=quality).children
    assert card.box.xyxy == pytest.approx((40, 40, 320, 200), abs=1)
    gradient = card.style.gradient
    assert (gradient.angle, card.style.radius) == (angle, pytest.approx(12, abs=3))
    assert is_near(gradient.colors[0], "#7928ca")
    assert is_near(gradient.colors[-1], "#ff0080")


def test_a_page_with_a_gradient_is_no_picture(read):
    page = "background:linear-gradient(#4e73df, #224abe)"
    backdrop = part("background_image", 0, 0, 360, 300, score=0.8)
    screen = read(box(40, 40, 280, 160, "background:#fff"), backdrop, page=page)
    assert (screen.style.gradient.angle, [c.style.fill for c in screen.children]) == (
        180,
        ["#ffffff"],
    )


def test_a_shadow_is_measured_and_leaves_no_scrap(read):
    css = "background:#fff;border-radius:8px;box-shadow:0 4px 16px #0004"
    (card,) = read(box(60, 60, 240, 160, css), page="background:#f4f5f7").children
    shadow = card.style.shadow
    assert (shadow.y, shadow.blur) == (pytest.approx(4, abs=2), pytest.approx(16, abs=4))
    assert int(shadow.color[7:], 16) == pytest.approx(0x44, abs=20)


def test_a_border_on_one_side_is_on_that_side(read):
    css = "background:#fff;border-left:4px solid #e74a3b"
    (card,) = read(box(40, 40, 280, 80, css), page="background:#eee").children
    assert (card.box.x, card.style.sides, card.style.stroke_width) == (40, ("left",), 4)
    assert is_near(card.style.stroke, "#e74a3b")


def test_a_card_with_a_header_is_one_card_and_its_header_is_no_button(read):
    title, found = words(56, 50, "Quick example", "color:#fff")
    header = box(0, 0, 278, 40, "background:#007bff")
    markup = box(40, 40, 280, 200, "border:1px solid #bbb", header) + title
    (card,) = read(markup, part("button", 40, 40, 280, 40, found, score=0.6)).children
    assert (card.box.xyxy, card.style.stroke) == (
        pytest.approx((40, 40, 320, 240), abs=1),
        "#bbbbbb",
    )
    assert [(c.type, c.style.fill) for c in card.children] == [("container", "#007bff")]


def test_a_dot_and_a_progress_bar_are_shapes(read):
    bar = box(0, 0, 60, 8, "background:#1cc88a")
    markup = box(40, 40, 10, 10, "background:#d00;border-radius:50%")
    screen = read(markup + box(40, 100, 200, 8, "background:#ddd", bar))
    shapes = {c.style.fill: c for c in screen.walk()}
    assert (shapes["#dd0000"].style.radius, shapes["#1cc88a"].box.width) == (5, 60)
    assert shapes["#dddddd"].box.right == 240
    assert not pictures(screen)


def test_an_avatar_stays_a_photo_with_a_round_crop(read):
    css = f"border-radius:50%;background:url({data_url(saved(PHOTO), 'image/png')}) 0/cover"
    (avatar,) = read(box(40, 40, 64, 64, css), part("image", 44, 42, 56, 58, score=0.9)).children
    assert avatar.box.xyxy == pytest.approx((40, 40, 104, 104), abs=1)
    assert (bool(avatar.picture), avatar.ink, avatar.style.radius) == (
        True,
        (),
        pytest.approx(32, abs=1),
    )


def test_a_flat_icon_is_traced_in_its_colour_and_no_unlike_icon_replaces_it(read):
    svg = artwork_svg(TRIANGLE, "#0f766e")
    (icon,) = read(box(40, 40, 24, 24, "", svg), part("icon", 38, 38, 28, 28, score=0.9)).children
    assert icon.box.xyxy == pytest.approx((44, 43, 60, 61), abs=1)
    assert icon.ink
    assert is_near(icon.style.color, "#0f766e")
    assert square_for(TRIANGLE, icon).xyxy == pytest.approx((40, 40, 64, 64), abs=1.5)
    for name in ("volume", "volume-3", "player-skip-back"):
        assert square_for(wirelift.icons(text=name)[0].shapes, icon) is None


@pytest.mark.parametrize(
    ("css", "x", "color", "detected", "meant"),
    [
        ("border:1px solid #ccc", 52, "#999", "button", "text_input"),
        ("border:1px solid #ccc", 52, "#999", None, "text_input"),
        ("background:#07f", 146, "#fff", None, "button"),
        ("background:#07f", 52, "#fff", "button", "list_item"),
        ("background:#778", 52, "#fff", None, "container"),
    ],
)
def test_a_shape_around_a_few_words_is_told_by_its_look(read, css, x, color, detected, meant):
    caption, found = words(x, 50, "Message", f"color:{color}")
    others = [part(detected, 42, 41, 276, 38, score=0.6)] if detected else []
    (control,) = read(
        box(40, 40, 280, 40, f"border-radius:6px;{css}") + caption, found, *others
    ).children
    assert (control.type, control.box.xyxy) == (meant, (40, 40, 320, 80))
    assert [child.text for child in control.children] == ["Message"]


def test_a_prompt_that_fills_its_box_is_a_field(read):
    caption, found = words(52, 50, "Type here...", "color:#999")
    shape = box(40, 40, 116, 40, "border:1px solid #ccc;border-radius:6px")
    screen = read(shape + caption, found, part("button", 40, 40, 116, 40, score=0.9))
    assert screen.children[0].type == "text_input"


@pytest.mark.parametrize(
    ("width", "score", "is_button"), [(90, 0.9, True), (90, 0.55, False), (330, 0.9, False)]
)
def test_a_button_with_no_box_must_be_sure_and_fit_its_words(read, width, score, is_button):
    caption, found = words(30, 50, "Cancel")
    screen = read(caption, found, part("button", 12, 40, width, 40, score=score))
    assert any(found.type == "button" for found in screen.walk()) == is_button


def test_a_tick_box_that_is_half_detected_is_one_part(read):
    caption, found = words(70, 40, "I agree to it")
    mark = box(40, 40, 20, 20, "background:#e91e63;border-radius:5px")
    (choice,) = read(mark + caption, part("checkbox", 48, 40, 150, 20, found, score=0.9)).children
    assert (choice.type, choice.box.x, choice.checked) == ("checkbox", 40, True)


def test_an_empty_square_before_words_is_a_tick_box(read):
    caption, found = words(66, 38, "Remember me")
    squares = (box(40, y, 14, 14, "border:1px solid #666;border-radius:2px") for y in (41, 200))
    screen = read("".join(squares) + caption, found)
    assert [(c.type, c.checked) for c in screen.children if not c.text] == [
        ("checkbox", False),
        ("icon", False),
    ]


@pytest.mark.parametrize(("radius", "meant"), [("2px", "checkbox"), ("50%", "radio_button")])
@pytest.mark.parametrize("fill", ["none", "#444"])
def test_a_mark_after_its_caption_stays_there_with_its_shape_and_state(read, radius, meant, fill):
    caption, found = words(20, 40, "Calendar")
    mark = box(300, 41, 18, 18, f"border:2px solid #444;border-radius:{radius};background:{fill}")
    _, toggle = read(caption + mark, part("checkbox", 20, 38, 300, 24, found, score=0.9)).children
    assert (toggle.type, toggle.box.x, toggle.checked) == (meant, 300, fill != "none")


def test_the_line_under_a_chosen_tab_keeps_its_own_colour(read):
    screen = read(box(20, 60, 320, 1, "background:#ddd") + box(20, 59, 100, 2, "background:#06c"))
    lines = {(c.box.width, c.box.height, c.style.fill) for c in screen.children}
    assert lines == {(100, 2, "#0066cc"), (220, 1, "#dddddd")}


def test_a_ruled_table_is_rows_and_cells(read):
    cells = [words(30 + 110 * k, 50 + 40 * n, f"Item {n}{k}") for n in range(4) for k in range(3)]
    rules = "".join(box(20, 80 + 40 * n, 320, 1, "background:#ddd") for n in range(3))
    screen = read(rules + "".join(markup for markup, _ in cells), *(found for _, found in cells))
    assert [(row.type, len(row.children)) for row in screen.children] == [("list_item", 3)] * 4
    page = wirelift.export(Document(360, 300, "screenshot", (replace(screen, density=1),)), "html")
    assert page.count(b"<tr") == 4


@pytest.mark.parametrize("family", FONTS)
def test_each_bundled_family_is_recognised_at_its_size(read, family):
    lines = words(20, 40, "Weekly garden tasks"), words(20, 140, "Water the beans first")
    screen = read("".join(markup for markup, _ in lines), *(f for _, f in lines), family=family)
    for text in screen.children:
        assert (text.style.font, text.style.font_size) == (family, pytest.approx(16, abs=0.7))


def test_what_a_users_detector_has_no_type_for_stays_in_its_picture(read):
    photo = f"background:url({data_url(saved(PHOTO.resize((2, 2))), 'image/png')}) 0/cover"
    label = box(20, 20, 140, 40, "background:#fff;line-height:40px;text-align:center", "Half price")
    found = part("image", 40, 40, 280, 200, score=0.9), words(92, 70, "Half price")[1]
    (image,) = read(box(40, 40, 280, 200, photo, label), *found, types=("image", "text")).children
    assert [child.text for child in image.children] == ["Half price"]
    assert min(Image.open(io.BytesIO(image.picture)).getpixel((60, 60))) > 245


def test_what_is_on_a_card_over_a_photo_is_kept(read):
    photo = f"background:url({data_url(saved(PHOTO), 'image/png')}) 0/cover"
    inside = box(20, 60, 200, 1, "background:#ccc") + box(20, 80, 24, 24, "", artwork_svg(TRIANGLE))
    title, found = words(80, 80, "Your booking")
    markup = box(0, 0, 360, 300, photo) + box(60, 60, 240, 180, "background:#fff", inside) + title
    screen = read(markup, part("background_image", 0, 0, 360, 300, score=0.9), found)
    card = next(c for c in screen.walk() if c.type == "container")
    assert [child.type for child in card.children] == ["text", "divider", "icon"]
    assert [c.type for c in pictures(screen)] == ["background_image"]


@settings(max_examples=25)
@given(
    st.lists(st.tuples(*[st.integers(0, 99)] * 4, st.integers(0, 255)), max_size=8),
    st.sampled_from([0.5, 1, 2.6]),
    st.sampled_from(["image", "icon", "checkbox", "button", "slider", "status_bar"]),
)
def test_any_rectangles_give_a_sound_tree(rectangles, unit, kind):
    colors = np.full((100, 100, 3), 255, np.uint8)
    for x, y, width, height, level in rectangles:
        colors[y : y + height, x : x + width] = level, 255 - level, level // 2
    found = [
        part(kind, x, y, min(w + 1, 100 - x), min(h + 1, 100 - y), score=0.9)
        for x, y, w, h, _ in rectangles[::2]
    ]
    screen = screenshot_details(part("screen", 0, 0, 100, 100, *found), colors, unit, READER)
    check_result(Document(100, 100, "screenshot", (screen,)))
    assert all(isinstance(c.style, Style) for c in screen.walk())
