import random
from pathlib import Path
from unicodedata import normalize

import numpy as np
import pytest
from PIL import Image, ImageDraw

from helpers import part
from wirelift import Box
from wirelift.core.checks import check_tree
from wirelift.core.geometry import share_inside, shared_areas
from wirelift.core.looks import Run
from wirelift.core.nesting import reading_order
from wirelift.images.typeface import font
from wirelift.reading.screenshot.words.cutting import Cut, clear_of, cut_calm
from wirelift.reading.screenshot.words.grouping import group_lines
from wirelift.reading.screenshot.words.lettering import SetLine
from wirelift.reading.screenshot.words.marks import edges_of, find_marks
from wirelift.reading.screenshot.words.paragraphs import paragraphs
from wirelift.reading.screenshot.words.reading import with_words
from wirelift.reading.screenshot.words.repeats import read_with_repeats
from wirelift.reading.text.recogniser import PrintRecogniser
from wirelift.reading.text.strips import Strip
from wirelift.reading.text.transcripts import Alphabet, View

NO_BOXES = np.zeros((0, 4))


class Page:
    """Drawn in points, at twice the density."""

    def __init__(self, color="white", size=(390, 200)):
        self.image = Image.new("RGB", (2 * size[0], 2 * size[1]), color)
        self.draw = ImageDraw.Draw(self.image)

    def write(self, x, baseline, text, color="#202020", size=16, bold=False):
        """Returns where the text ends."""
        self.draw.text((2 * x, 2 * baseline), text, color, font(2 * size, bold), anchor="ls")
        return x + font(2 * size, bold).getlength(text) / 2

    def rule(self, start, end, y):
        self.draw.rectangle((2 * start, 2 * y, 2 * end, 2 * y + 1), "#202020")


@pytest.fixture(scope="module")
def read():
    recogniser = PrintRecogniser()

    def parts(image, *detected, unit=2):
        screen = part("screen", 0, 0, *image.size, *(found.scaled(unit) for found in detected))
        return reading_order(with_words(screen, np.asarray(image.convert("RGB")), unit, recogniser))

    return parts


def texts(parts):
    return [found.text for found in parts if found.text]


def screenshot(name):
    return Image.open(Path(__file__).with_name("screenshots") / f"{name}.png")


@pytest.mark.parametrize(
    "text",
    [
        "Größe ändern, 12,50 €",
        "Zmień hasło użytkownika",
        "Срок 12 мая",
        "Ρυθμίσεις λογαριασμού",
        "Cài đặt tài khoản",
        "Total ₴150",
    ],
)
def test_each_alphabet_is_read(read, text):
    (page := Page()).write(20, 50, text)
    assert texts(read(page.image)) == [text]


def test_chinese_keeps_its_brackets_and_its_latin(read):
    page = normalize("NFKC", "".join(texts(read(screenshot("chinese"), unit=3)))).replace(" ", "")
    assert "已用空间(36GB)下载图片(共12张)连接Wi-Fi网络" in page


@pytest.mark.parametrize("text", ["Đổi mật khẩu", "Tổng số tiền", "Biểu đồ chuyển đổi"])
def test_stacked_accents_are_read(read, text):
    (page := Page()).write(20, 50, text)
    assert texts(read(page.image, part("text", 18, 34, 150, 22))) == [text]


def test_a_korean_line_is_wholly_unread_with_its_figures(read):
    parts = read(screenshot("korean"))
    assert texts(parts) == []
    assert len(parts) >= 6


def test_an_emoji_is_neither_read_nor_covered(read):
    parts = read(screenshot("emoji"), part("text", 14, 135, 180, 20))
    assert {"Lunch today?", "Great work", "everyone", "Sounds good", "I", "On my way"} <= set(
        texts(parts)
    )
    (emoji,) = (found.box for found in parts if found.type == "icon")
    boxes = np.array([found.box.xyxy for found in parts if found.text])
    assert not shared_areas(np.array([emoji.xyxy]), boxes).any()


def test_a_letter_that_an_emoji_parts_from_its_line_is_read(read):
    page = Page()
    start = 2 * page.write(20, 50, "I ")
    page.draw.ellipse((start, 74, start + 32, 106), "#e53935")
    page.write(start / 2 + 21, 50, "this idea")
    parts = read(page.image, part("icon", 19, 36, 27, 18), part("text", 48, 36, 70, 18))
    assert texts(parts) == ["I", "this idea"]


def test_a_clock_is_no_part_of_the_time(read):
    page = Page()
    page.draw.ellipse((40, 74, 70, 104), outline="#202020", width=3)
    page.draw.line([(55, 80), (55, 90), (62, 94)], "#202020", 3)
    page.write(40, 50, "09:00")
    assert texts(read(page.image, part("text", 19, 36, 70, 18))) == ["09:00"]


def test_a_second_look_takes_no_half_of_a_line_that_was_read():
    ink = np.ones((22, 202))
    kept = clear_of(Cut(0, 0, ink, ink, is_on_smooth=False), np.array([(160, 1, 240, 21)]))
    assert kept.box.right < 160


@pytest.mark.parametrize(("gap", "spelled"), [(1, "abcdef"), (8, "abcde f")])
def test_a_wide_gap_settles_a_doubtful_space(gap, spelled):
    alphabet, ink = Alphabet(" abcdef"), np.zeros((20, 90))
    frames = np.tile(np.eye(8)[0], (24, 1))
    for number in range(6):
        start = 1 + 13 * number + (gap - 1) * (number == 5)
        ink[1:-1, start : start + 12] = 1
        frames[(start + 10) // 4] = np.eye(8)[2 + number]
    frames[17, :2] = 0.85, 0.15
    view = View(Strip(ink, 1), frames, alphabet)
    assert view.with_gaps_as_spaces(ink).plain_reading().text == spelled


@pytest.mark.parametrize("seed", range(3))
def test_figures_that_are_known_by_their_pixels_read_as_the_network_would(seed):
    dice, page, recogniser = random.Random(seed), Page(size=(900, 500)), PrintRecogniser()
    forms = ["{}{}{}", "{}{}{}{}", "{}.{}{}", "{}{} {}{}", "${}{}", "Edit"]
    written = [dice.choice(forms).format(*dice.choices("0123456789", k=4)) for _ in range(200)]
    cuts = []
    for number, text in enumerate(written):
        x, y = 10 + 88 * (number % 10), 20 + 24 * (number // 10)
        page.write(x, y, text, size=13)
    colors = np.asarray(page.image)
    for number in range(len(written)):
        cuts += cut_calm(colors, Box(12 + 176 * (number % 10), 10 + 48 * (number // 10), 160, 42))
    seen, read_all = [], recogniser.read
    recogniser.read = lambda inks: seen.extend(inks) or read_all(inks)
    assert [read.text for read in read_with_repeats(cuts, recogniser)] == written
    assert len(seen) < 0.75 * len(written)


def test_each_half_of_a_name_has_its_own_weight(read):
    page = Page()
    page.write(page.write(20, 60, "Fresh", size=28, bold=True), 60, "Market", size=28)
    (text,) = read(page.image)
    assert [(run.text, run.bold) for run in text.runs] == [("Fresh", True), ("Market", False)]


def test_a_detected_box_that_is_short_or_split_cuts_no_word(read):
    (page := Page()).write(20, 50, "Organization settings")
    parts = read(page.image, part("heading", 30, 36, 45, 18), part("text", 78, 36, 70, 18))
    assert [found.text for found in parts] == ["Organization settings"]


def test_figures_that_were_taken_for_icons_are_read(read):
    page = Page()
    page.write(20, 60, "43", size=32, bold=True)
    page.draw.rounded_rectangle((200, 70, 244, 114), 12, "#dc3545")
    page.write(106, 51, "3", "white", 14, bold=True)
    parts = read(page.image, part("icon", 18, 33, 46, 30), part("icon", 99, 34, 24, 24))
    assert sorted((found.type, found.text) for found in parts) == [
        ("container", ""),
        ("text", "3"),
        ("text", "43"),
    ]


def test_a_text_that_cant_be_read_is_kept_whole(read):
    page, dice = Page(), random.Random(0)
    for x in range(40, 300, 22):
        page.draw.line([(x + dice.randrange(18), dice.randrange(76, 102)) for _ in range(7)], 0, 2)
    (kept,) = read(page.image, part("text", 25, 36, 120, 17))
    assert (kept.type, kept.text, kept.box.x < 46) == ("text", "", True)


def test_words_on_a_photo_are_read_where_they_were_detected(read):
    page = Page()
    page.image.paste(Image.fromarray(np.random.default_rng(0).integers(0, 90, (400, 780, 3), "u1")))
    page.write(20, 60, "Welcome back", "white", 28, bold=True)
    assert texts(read(page.image, part("heading", 18, 34, 200, 32))) == ["Welcome back"]


def test_strikes_and_underlines_go_with_their_words(read):
    page = Page()
    page.rule(20, end := page.write(20, 50, "$80.00"), 44)
    page.write(end + 5, 50, "$49.00")
    page.rule(20, page.write(20, 120, "See all offers"), 122)
    page.write(20, 180, "Fee — effective 2022")
    prices, link, plain = read(page.image)
    assert [(run.text.strip(), run.strike) for run in prices.runs] == [
        ("$80.00", True),
        ("$49.00", False),
    ]
    assert [(run.text, run.underline) for run in link.runs] == [("See all offers", True)]
    assert link.style.font_size == pytest.approx(32, rel=0.06)
    assert plain.runs == ()


def test_bold_and_coloured_words_are_runs(read):
    page = Page()
    end = page.write(page.write(20, 50, "Agree to the "), 50, "terms ", bold=True)
    page.write(page.write(end, 50, "and the "), 50, "policy", "#8ab4f8")
    (text,) = read(page.image)
    assert [(run.text, run.bold, bool(run.color)) for run in text.runs] == [
        ("Agree to the ", False, False),
        ("terms ", True, False),
        ("and the ", False, False),
        ("policy", False, True),
    ]


@pytest.mark.parametrize(("ground", "color"), [("white", "#202020"), ("#121212", "white")])
def test_weight_is_the_same_on_dark_as_on_light(read, ground, color):
    page = Page(ground)
    page.write(20, 50, "Recent orders", color, bold=True)
    page.write(20, 120, "Recent orders", color)
    assert [found.style.bold for found in read(page.image)] == [True, False]


@pytest.mark.parametrize("seed", range(4))
def test_each_cell_of_a_table_is_one_line(seed):
    dice, page = random.Random(seed), Page(size=(600, 200))
    words = ["Typography", "use", "1,204.50", "(net)", "Jiří", "a - b", "I'm in", "7"]
    for x in range(4, 500, 120):
        for y in range(4, 170, 24):
            page.draw.rectangle((2 * x, 2 * y, 2 * x + 240, 2 * y + 48), outline="#c8c8c8")
            page.write(x + 6, y + 17, dice.choice(words), size=dice.randint(11, 15))
    lines = group_lines(find_marks(edges_of(np.asarray(page.image)), 2), NO_BOXES, NO_BOXES, 2)
    wholes = (share_inside(lines, lines) > 0.9).sum(axis=1) == 1  # a counter lies in its letter
    assert wholes.sum() == 5 * 7


@pytest.mark.parametrize("colors", [["#202020"], ["#202020", "#cc0000"] * 6])
def test_a_long_listing_keeps_every_line_within_the_limits_of_a_result(colors):
    runs = tuple(Run("word " * (1 if len(colors) > 1 else 24), color=color) for color in colors)
    lines = [SetLine(Box(0, 16 * k, 900, 12), 12, 0, runs) for k in range(100)]
    found = paragraphs(lines, None, NO_BOXES)
    check_tree(part("screen", 0, 0, 900, 1600, *found), len(lines))
    assert "\n".join(texts(found)).split("\n") == [line.text for line in lines]


def test_a_blank_screen_has_no_words(read):
    assert read(Page().image) == ()
