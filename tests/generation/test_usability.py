"""What a designer expects of a generated layout, beyond its obeying the graph."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wirelift
from helpers import EXAMPLES, assert_sound, boxes_of
from wirelift.core.vocabulary import BUTTONS, FIELDS

_SPACED = BUTTONS | FIELDS | {"card"}


def layouts(source):
    source = EXAMPLES / f"graphs/{source}.yaml" if isinstance(source, str) else source
    return wirelift.generate(source, seed=0).layouts


def margin(inner, outer):
    return min(
        inner.x - outer.x, inner.y - outer.y, outer.right - inner.right, outer.bottom - inner.bottom
    )


def assert_spaced(screen):
    for part in screen.walk():
        if part.type in _SPACED:
            assert margin(part.box, screen.box) >= 8, part.id
        if part.type == "card":
            assert all(margin(child.box, part.box) >= 8 for child in part.children), part.id
        spaced = [child.box for child in part.children if child.type in _SPACED]
        for a, b in itertools.combinations(spaced, 2):
            assert max(b.x - a.right, a.x - b.right, b.y - a.bottom, a.y - b.bottom) >= 8, part.id


def page(seed):
    """A few everyday parts, some in cards, with some neighbours stated to be side by side."""
    dice, ids, relations = random.Random(seed), itertools.count(), []
    types = ["button", "secondary_button", "chip", "text_input", "dropdown", "text", "avatar"]

    def family(depth):
        parts = []
        for _ in range(dice.randint(1, 2 if depth else 4)):
            row = [
                {"id": f"n{next(ids)}", "type": dice.choice(types), "text": "Words"}
                for _ in range(dice.randint(1, 2))
            ]
            if not depth and dice.random() < 0.3:
                row = [{"id": f"n{next(ids)}", "type": "card", "children": family(1)}]
            relations.extend((a["id"], "left", b["id"]) for a, b in itertools.pairwise(row))
            parts += row
        return parts

    width, height = dice.choice([(360, 640), (390, 844), (768, 1024), (1440, 900)])
    canvas = {"width": width, "height": height}
    return {"canvas": canvas, "components": family(0), "relations": list(map(list, relations))}


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_neighbours_share_a_row_and_nothing_touches(seed):
    graph = page(seed)
    for screen in layouts(graph):
        assert_sound(screen)
        assert_spaced(screen)
        boxes = boxes_of(screen)
        for a, _, b in graph["relations"]:
            assert boxes[a].right <= boxes[b].x
            assert boxes[a].centre[1] == pytest.approx(boxes[b].centre[1], abs=1)


def test_the_models_own_boxes_are_spaced_too():
    components = [{"id": f"b{k}", "type": "button"} for k in range(5)]
    relations = [f"b{k} below b{k + 1}" for k in range(4)]
    for screen in layouts({"components": components, "relations": relations}):
        assert_spaced(screen)


@pytest.mark.parametrize("name", ["chat", "checkout", "dashboard", "onboarding", "profile"])
def test_the_examples_are_spaced(name):
    for screen in layouts(name):
        assert_spaced(screen)


def test_six_photos_make_an_even_grid():
    for screen in layouts("profile"):
        photos = [part.box for part in screen.walk() if part.type == "image"]
        assert len({(box.width, box.height) for box in photos}) == 1
        assert sorted(len({getattr(box, axis) for box in photos}) for axis in "xy") == [2, 3]


def test_a_composer_docks_and_messages_keep_to_their_sides():
    for screen in layouts("chat"):
        boxes = boxes_of(screen)
        assert 8 <= screen.box.bottom - boxes["composer"].bottom <= 24
        assert boxes["card1"].x <= 24
        assert boxes["card2"].right >= screen.box.right - 24 > boxes["card1"].right + 48


@pytest.mark.parametrize("name", ["drawer", "container", "list"])
def test_a_sidebar_is_full_height(name):
    links = {"type": "link", "text": ["Home", "Reports"]}
    graph = {
        "canvas": {"width": 1280, "height": 800},
        "components": [
            {"id": "side", "type": name, "children": [links]},
            {"id": "title", "type": "heading", "text": "Sales"},
            {"id": "chart", "type": "chart"},
        ],
        "relations": ["side left title"],
    }
    for screen in layouts(graph):
        boxes = boxes_of(screen)
        assert (boxes["side"].x, boxes["side"].y, boxes["side"].height) == (0, 0, 800)
        assert boxes["chart"].x >= boxes["side"].right + 8


def test_the_lines_under_a_title_stay_beside_its_picture():
    graph = {
        "components": [
            {"id": "photo", "type": "image"},
            {"id": "name", "type": "text", "text": "Linen shirt"},
            {"id": "size", "type": "text", "text": "Size M"},
        ],
        "relations": ["photo left name", "size below name"],
    }
    for boxes in map(boxes_of, layouts(graph)):
        assert boxes["size"].x == boxes["name"].x > boxes["photo"].right


def test_a_graph_of_types_alone_gets_composed_layouts_in_any_order():
    graph = {
        "components": [{"id": name, "type": name} for name in ("button", "image", "toolbar")],
        "relations": ["toolbar above image", "image above button"],
    }
    _, *others = map(boxes_of, layouts(graph))
    assert others
    for boxes in others:
        assert boxes["button"].height == 48
        assert boxes["button"].x == boxes["image"].x >= 16
