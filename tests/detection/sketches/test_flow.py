from dataclasses import replace

import pytest

from helpers import part
from wirelift.core.tree import Arrow, Document
from wirelift.detection.sketches.flow import with_links, with_names

CAPTION = part("text", 70, 310, 60, 20, key="caption")
HOME = part(
    "screen", 0, 50, 200, 400,
    part("icon", 10, 60, 20, 20),
    part("card", 10, 280, 180, 80, part("button", 50, 300, 100, 40, CAPTION)),
    key="home",
)  # fmt: skip
RIGHT, BELOW = (
    part("screen", 300, 50, 200, 400, key="right"),
    part("screen", 0, 520, 200, 400, key="below"),
)
PAGE = Document(600, 1000, "sketch", (HOME, RIGHT, BELOW))


def links(*arrows):
    linked = with_links(replace(PAGE, arrows=tuple(Arrow(*ends) for ends in arrows)))
    return {c.id: c.link + "?" * c.doubtful for c in linked.walk() if c.link}


@pytest.mark.parametrize(
    ("arrows", "expected"),
    [
        ([((100, 320), (295, 200))], {"button": "right"}),  # from its caption
        ([((154, 320), (295, 200))], {"button": "right"}),  # from just beside it
        ([((20, 290), (295, 200))], {"card": "right"}),
        ([((210, 200), (290, 200))], {"home": "right"}),
        ([((290, 200), (210, 200))], {"right": "home"}),
        ([((100, 320), (100, 100))], {}),
        ([((210, 200), (290, 200)), ((210, 220), (290, 220))], {"home": "right"}),
        (
            [((210, 200), (290, 200)), ((100, 455), (100, 510))],
            {"home": "right", "button": "below?"},
        ),
    ],
)
def test_an_arrow_links_what_it_starts_at(arrows, expected):
    assert links(*arrows) == expected


def test_a_name_heads_the_frame_below_it_and_a_remark_stays_a_note():
    notes = (
        part("note", 50, 10, 100, 30, key="a", text="Home:"),
        part("note", 50, 470, 100, 30, key="b", text="My\norders"),
        part("note", 510, 200, 80, 60, key="c", text="make this blue"),
        part("note", 350, 10, 100, 30, key="d"),  # not read
    )
    named = with_names(replace(PAGE, notes=notes), {"a": 0.9, "b": 0.9, "c": 0.05, "d": 0.9})
    assert [screen.name for screen in named.screens] == ["Home", "", "My orders"]
    assert [note.id for note in named.notes] == ["c", "d"]


@pytest.mark.parametrize(
    ("x", "y", "score", "name"),
    [
        (350, 10, 0.06, "Cart"),  # just above
        (350, 460, 0.2, "Cart"),  # just below
        (510, 200, 0.04, ""),  # beside
        (350, 600, 0.9, ""),  # far below
    ],
)
def test_the_nearer_words_are_to_a_frames_head_the_less_like_a_name_they_need_look(
    x, y, score, name
):
    note = part("note", x, y, 100, 30, key="a", text="Cart")
    page = replace(PAGE, screens=(RIGHT,), notes=(note,))
    assert with_names(page, {"a": score}).screens[0].name == name
