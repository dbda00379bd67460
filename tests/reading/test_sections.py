from dataclasses import replace

from PIL import Image

import wirelift
from helpers import SCREENSHOT, agreement, part, saved
from wirelift import Style
from wirelift.reading.screenshot import sections


def test_cuts_miss_the_parts_and_a_section_keeps_its_own_backdrop(monkeypatch):
    monkeypatch.setattr(sections, "MOST_PIXELS_AT_ONCE", 100 * 300)
    cards = [part("card", 10, y, 80, 70, key=str(y)) for y in range(10, 1000, 90)]
    image, heights = Image.new("RGB", (100, 1000), "white"), []
    image.paste("black", (0, 700, 100, 1000))

    def read(section, colors):
        heights.append(len(colors))
        return replace(section, style=Style("#ffffff" if colors.min() else "#000000"))

    screen = sections.in_sections(part("screen", 0, 0, 100, 1000, *cards), image, read)
    assert (sum(heights), max(heights) <= 300) == (1000, True)
    assert [found for found in screen.walk() if found.type == "card"] == cards
    assert (screen.style.fill, screen.children[0].type) == ("#ffffff", "card")
    assert (screen.children[-1].type, screen.children[-1].style.fill) == ("container", "#000000")


def test_a_screenshot_reads_alike_whole_and_in_sections(monkeypatch):
    phone = Image.open(SCREENSHOT).convert("RGB").reduce(3)
    tall = Image.new("RGB", (phone.width, 2 * phone.height))
    for top in (0, phone.height):
        tall.paste(phone, (0, top))
    whole = wirelift.parse(saved(tall))
    monkeypatch.setattr(sections, "MOST_PIXELS_AT_ONCE", phone.width * phone.height * 5 // 4)
    parted = wirelift.parse(saved(tall))
    assert agreement(whole, parted) > 0.9
    assert sorted(c.text for c in whole.walk() if c.text) == sorted(
        c.text for c in parted.walk() if c.text
    )
