"""Tidy, vary and resize on a design, as the studio and the Figma plug-in ask for them."""

from dataclasses import replace

import pytest

import wirelift
from helpers import part
from wirelift import InputError, Layouts
from wirelift.core import design as d
from wirelift.design.flexbox import lay_out
from wirelift.generation.pipeline import LocalLayout
from wirelift.generation.servicer import LayoutServicer
from wirelift.rpc.design_messages import design_message, read_design
from wirelift.v1 import layout_pb2

SERVICER = LayoutServicer(LocalLayout())
FEED = part(
    "screen", 0, 0, 360, 800,
    *(
        part(
            "card", 20, 20 + 230 * k, 320, 216,
            part("image", 30, 30 + 230 * k, 300, 110, key=f"photo{k}"),
            part("text", 30, 155 + 230 * k, 150, 24, key=f"title{k}", text="A walk"),
            part("text", 30, 195 + 230 * k, 150, 24, key=f"when{k}", text="Today"),
            key=f"card{k}",
        )
        for k in range(3)
    ),
)  # fmt: skip


def answers(design, **options):
    """The request has no pictures, and each answer is checked with the design's own."""
    request = layout_pb2.GenerateRequest(design=design_message(design), **options)
    request.design.ClearField("pictures")
    designs = []
    for screen in SERVICER.Generate(request, None).screens:
        message = design_message(design)
        message.screens[0].CopyFrom(screen)
        designs.append(read_design(message))
    return designs


def edited(design, key, **changes):
    screen = design.screens[0].changed(lambda e: replace(e, **changes) if e.id == key else e)
    return replace(design, screens=(screen,))


def contents(design):
    return {
        e.id: (e.type, e.text, e.color, e.icon, e.picture, e.link)
        for e in design.walk()
        if not e.is_plain_group
    }


@pytest.mark.parametrize("name", ["sketch", "screenshot"])
@pytest.mark.parametrize(
    "options",
    [
        {"mode": "tidy"},
        {"seed": 0},
        {"mode": "resize", "canvas": {"width": 1440, "height": 900}},
        {"mode": "resize", "canvas": {"width": 240, "height": 400}},
    ],
)
def test_ids_content_and_links_are_kept(name, options, request):
    design = wirelift.structure(request.getfixturevalue(name))
    for group in [e for e in design.walk() if e.type == d.GROUP][::2]:
        design = edited(design, group.id, link=design.screens[0].id)
    found = answers(design, **options)
    assert found
    assert all(contents(one) == contents(design) for one in found)


def test_variations_of_variations_differ_and_have_unique_ids():
    design = wirelift.structure(Layouts((FEED,)))
    for first in answers(design, count=3, seed=0):
        assert first != design
        assert all(second != first for second in answers(first, count=3, seed=1))


def test_tidy_puts_edited_numbers_back_on_the_scale():
    design = wirelift.structure(Layouts((FEED,)))
    (card,) = (e for e in design.walk() if e.id == "card1")
    uneven = replace(card.stack, padding=d.Edges(13, 19, 17, 15))
    (after,) = answers(edited(design, "card1", stack=uneven, margin=d.Edges(top=1)), mode="tidy")
    places = lay_out(after.screens[0], after.text_styles).by_id()
    assert len({places[f"photo{k}"].x for k in range(3)}) == 1
    assert len({places[f"card{k + 1}"].y - places[f"card{k}"].y for k in range(2)}) == 1


def test_tidy_leaves_a_screenshots_design_alone(screenshot):
    design = wirelift.structure(screenshot)
    assert answers(design, mode="tidy") == [design]


def test_one_screen_at_a_time():
    with pytest.raises(InputError, match="2 screens"):
        answers(wirelift.structure(Layouts((FEED, FEED))))


def test_a_grid_that_an_edit_has_emptied_can_be_widened():
    design = edited(
        wirelift.structure(FEED), "card1", stack=d.Stack(d.GRID, columns=2), children=()
    )
    (wide,) = answers(design, mode="resize", canvas={"width": 1440, "height": 900})
    assert wide.screens[0].width == d.fixed(1440)
    assert {"title0", "card1", "title2"} <= {element.id for element in wide.walk()}
