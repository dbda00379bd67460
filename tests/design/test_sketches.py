"""What a designer expects of a drawing, whatever the size of the hand that drew it."""

import pytest

import wirelift
from helpers import boxes_of, part
from wirelift import Document
from wirelift.core.artwork import CURRENT_COLOR, Shape

INK = (Shape("M2 10h20v4H2z", CURRENT_COLOR),)


def designed(*screens):
    return wirelift.structure(Document(1280, 960, "sketch", screens))


def frame(width, height, *children):
    return part("screen", 0, 0, width, height, *children, density=1)


def page(hand):
    """A bar, a pane of pictures and a pane with a form, in writing `hand` points high."""
    fields = (
        part(
            "text_input", 720, 150 + 125 * k, 520, 1.2 * hand,
            part("text", 740, 155 + 125 * k, 4 * hand, hand, key=f"hint{k}", text="Name"),
            key=f"field{k}",
        )
        for k in range(5)
    )  # fmt: skip
    return frame(
        1280, 960,
        part("toolbar", 30, 0, 1100, 140, part("heading", 40, 20, 4 * hand, hand, text="Shop")),
        part("link", 1100, 20, 2 * hand, hand, text="Out"),
        *(part("text", 40, y, 6 * hand, hand, key=f"name{y}", text="Shoes") for y in (150, 480)),
        *(
            part("image", 40 + 190 * k, y + 5 * k, 150, 120, key=f"photo{y}{k}")
            for y in (270, 610)
            for k in range(3)
        ),
        *fields,
    )  # fmt: skip


@pytest.mark.parametrize(("hand", "size"), [(36, 16), (85, 20)])
def test_a_page_has_its_bar_and_its_panes_in_any_hand(hand, size):
    design = designed(page(hand))
    found, boxes = {e.id: e for e in design.walk()}, boxes_of(wirelift.arrange(design).layouts[0])
    assert found["toolbar"].dock == "top"
    assert "link" in {element.id for element in found["toolbar"].walk()}
    assert len({boxes[f"field{k}"].xyxy[::2] for k in range(5)}) == 1
    assert len({(round(b.width), b.height) for key, b in boxes.items() if "photo" in key}) == 1
    assert design.text_styles[found["name150"].text_style].size == size
    assert boxes["screen"].xyxy == (0, 0, 1280, 960)


def test_unread_writing_is_set_as_words_are():
    screen = frame(
        390, 700,
        part("image", 20, 40, 110, 110),
        part("text", 160, 45, 170, 45, key="name", text="Paella"),
        part("text", 170, 105, 150, 60, key="unread", ink=INK),
        part("button", 30, 300, 330, 70, part("text", 90, 310, 200, 50, key="caption", ink=INK)),
    )  # fmt: skip
    boxes = boxes_of(wirelift.arrange(designed(screen)).layouts[0])
    assert boxes["unread"].x == boxes["name"].x > boxes["image"].right
    assert boxes["unread"].height == boxes["caption"].height == 24
    assert boxes["button"].xyxy[::2] == (16, 374)


@pytest.mark.parametrize("writing", [{"text": "Hi"}, {"ink": INK}])
def test_writing_that_is_thinner_than_a_point_is_kept(writing):
    thin = part("text", 30, 30, 200, 0.1, key="thin", **writing)
    design = designed(part("screen", 0, 0, 1200, 900, thin, density=3))
    (kept,) = (element for element in design.walk() if element.id == "thin")
    assert kept.text or kept.ink
