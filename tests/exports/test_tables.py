"""Rows whose contents are in columns stay in line, and are a real table in the browser."""

import random
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import wirelift
from helpers import boxes_of, part
from wirelift import Style
from wirelift.core import design as d
from wirelift.images.typeface import ink_extent, text_width

LINES = [
    ("NAME", "ROLE", "TOTAL"),
    ("Ada", "Head of engineering", "1,200"),
    ("Bartholomew", "Intern", "8"),
    ("Cy", "", "93"),
]


def words(text, key, x, middle, is_heading, ends_there=False):
    size = 12 if is_heading else 15
    width, height = (text_width(text) - 0.1) * size, sum(ink_extent(text)) * size
    box = (x - width * ends_there, middle - ink_extent(text)[0] * size + size / 3, width, height)
    return part("text", *box, key=key, text=text, style=Style(color="#202124", font_size=size))


def row(k):
    y, rule = 100 + 48 * k, Style(stroke="#dddddd", stroke_width=1, sides=("bottom",))
    cells = [
        words(text, f"{k}.{n}", x, y + 24, not k, ends_there=n == 2)
        for n, (text, x) in enumerate(zip(LINES[k], (40, 260, 680), strict=True))
        if text
    ]
    if k:
        cells.append(part("image", 720, y + 12, 24, 24, key=f"{k}.3", style=Style("#8899aa")))
    return part("table_row", 24, y, 752, 48, *cells, key=f"row{k}", style=rule)


SCREEN = part(
    "screen", 0, 0, 800, 600,
    part("table", 24, 100, 752, 192, *map(row, range(4)), style=Style("#f8f8f8")),
    style=Style("#ffffff"), density=1,
)  # fmt: skip


def arranged(width):
    return boxes_of(wirelift.arrange(wirelift.structure(SCREEN), (width, 600)).layouts[0])


def test_it_arranges_back_to_where_it_was():
    after = arranged(800)
    for key, box in boxes_of(SCREEN).items():
        assert after[key].centre == pytest.approx(box.centre, abs=2.5)


@pytest.mark.parametrize("width", [340, 560, 1400])
def test_columns_stay_in_line_at_any_width(width):
    boxes = arranged(width)
    for edges in (
        [boxes[f"{k}.1"].x for k in range(3)],
        [boxes[f"{k}.2"].right for k in range(4)],
        [boxes[f"{k}.3"].x for k in range(1, 4)],
    ):
        assert max(edges) - min(edges) <= 1


def test_the_browser_has_a_table_with_the_same_boxes(page):
    page.set_viewport_size({"width": 800, "height": 600})
    page.set_content(wirelift.export(SCREEN, "html").decode())
    page.evaluate("document.fonts.ready")
    expect(page.get_by_role("row")).to_have_count(4)
    expect(page.get_by_role("columnheader")).to_have_text([*LINES[0], ""])
    boxes = arranged(800)
    for name, key in (("Intern", "2.1"), ("93", "3.2")):
        shown = page.get_by_role("cell", name=name).bounding_box()
        ink = boxes[key]
        (cell,) = (b for k, b in boxes.items() if "table_cell" in k and holds(b, ink.centre))
        assert (shown["x"], shown["width"]) == pytest.approx((cell.x, cell.width), abs=1)
        assert shown["y"] + shown["height"] / 2 == pytest.approx(cell.centre[1], abs=1)


def holds(box, point):
    return box.x < point[0] < box.right and box.y < point[1] < box.bottom


def test_resized_to_a_phone_its_rows_wrap():
    centred = replace(SCREEN, box=wirelift.Box(-200, 0, 1200, 600))
    (layout,) = wirelift.generate(centred, mode="resize", canvas=(200, 600)).layouts
    assert not any(component.floating for component in layout.walk())


def test_stripes_and_rules_make_tables_too():
    def striped(k):
        stripe = replace(row(k), type="list_item", style=Style("#eeeeee"))
        return [stripe] if k % 2 else stripe.children

    def ruled(k):
        rule, words = Style(stroke="#dddddd", stroke_width=1, sides=("right",)), row(k).children
        cell = part("container", 24, 100 + 48 * k, 220, 48, words[0], key=f"cell{k}", style=rule)
        return [replace(row(k), type="list_item", children=(cell, words[1]))]

    for made in (striped, ruled):
        screen = replace(SCREEN, children=tuple(one for k in range(4) for one in made(k)))
        assert wirelift.export(screen, "html").count(b"<tr") == 4


@pytest.mark.parametrize("seed", range(40))
def test_any_rows_keep_all_their_words(seed):
    dice, parts, y = random.Random(seed), [], 40
    for k in range(dice.randrange(2, 8)):
        height = dice.choice([8, 40, 40, 40])
        cells = [
            words("Word " * dice.randint(1, 3), f"{k}.{n}", x, y + height / 2, False)
            for n, x in enumerate((dice.choice([0, 40, 40]), 260, 500, 790))
            if dice.random() < 0.85
        ]
        kind, fill = dice.choice(["table_row", "list_item"]), dice.choice(["", "#eeeeee"])
        holder = part(kind, 24, y, 752, height, *cells, key=f"row{k}", style=Style(fill))
        parts += cells if dice.random() < 0.2 else [holder]
        y += height + dice.choice([0, 0, 0, -6, 10])
    parts.append(words("Over it", "over", dice.randrange(700), dice.randrange(300), False))
    screen = replace(SCREEN, children=tuple(parts))
    page = wirelift.export(screen, "html").partition(b"<body>")[2]
    assert page.count(b"Word") == sum(c.text.count("Word") for c in screen.walk())


def test_cells_that_state_no_share_are_equally_wide():
    design = wirelift.structure(SCREEN)
    screen = design.screens[0].changed(
        lambda e: replace(e, width=d.fill(0), stack=d.Stack()) if e.type == d.TABLE_CELL else e
    )
    assert b"width: 25%" in wirelift.export(replace(design, screens=(screen,)), "html")


def test_a_table_that_an_edit_has_broken_is_stacks():
    design = wirelift.structure(SCREEN)
    screen = design.screens[0].changed(
        lambda e: replace(e, children=e.children[1:]) if e.id == "row2" else e
    )
    assert any(element.type == d.TABLE_CELL for element in screen.walk())
    assert b"<table" not in wirelift.export(replace(design, screens=(screen,)), "html")
