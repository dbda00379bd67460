"""What is inferred from boxes, and that it arranges back to them."""

import json
import math
import random
from dataclasses import replace

import pytest

import wirelift
from helpers import ROOT, assert_sound, boxes_of, part
from wirelift import Document, InputError, Style
from wirelift.core import design as d
from wirelift.core.design_checks import check_design
from wirelift.core.vocabulary import GRAPH_TYPES, TYPES
from wirelift.design import scale
from wirelift.design.flexbox import lay_out
from wirelift.design.themes import THEMES, contrast, palette
from wirelift.images.typeface import ink_extent, text_width


def inked(text, x, y, size=15, color="#202124", key=None):
    box = (x, y, (text_width(text) - 0.1) * size, sum(ink_extent(text)) * size)
    return part("text", *box, key=key or text, text=text, style=Style(color=color, font_size=size))


def flat(name, *box, key, children=()):
    return part(name, *box, *children, key=key, style=Style("#e0e4ea", radius=8))


def shot(*children, size=(390, 844)):
    return part("screen", 0, 0, *size, *children, style=Style("#ffffff"), density=1)


def row_of_settings(k):
    y, gray = 80 + 72 * k, f"#{0x70 + 3 * k:02x}7478"
    return (
        flat("image", 16, y, 48, 48, key=f"picture{k}"),
        inked(f"Name {k}", 80, y + 7, 16 + k / 10, f"#20{0x21 + 2 * k:02x}24"),
        inked(f"Detail {k}", 80, y + 30, 13 + k / 10, gray),
        flat("icon", 350, y + 12, 24, 24, key=f"chevron{k}"),
    )


TABS = [
    made
    for k, name in enumerate(["Home", "Search", "Profile"])
    for made in (
        flat("icon", 53 + 130 * k, 790, 24, 24, key=f"{name} icon"),
        inked(name, 65 + 130 * k - (text_width(name) - 0.1) * 6, 822, 12),
    )
]
SETTINGS = shot(
    flat("toolbar", 0, 0, 390, 56, key="bar", children=[inked("Settings", 16, 20, 20)]),
    *(made for k in range(4) for made in row_of_settings(k)),
    inked("Email", 16, 400, 13),
    flat("text_input", 16, 420, 358, 48, key="email"),
    flat("bottom_navigation", 0, 780, 390, 64, key="tabs", children=TABS),
)
GALLERY = shot(
    *(
        flat("image", 40 + 350 * (k % 4), 40 + 240 * (k // 4), 310, 200, key=f"p{k}")
        for k in range(7)
    ),
    size=(1440, 900),
)


def drawn(name, x, y, width, height, text, key):
    return part(
        name,
        x,
        y,
        width,
        height,
        part("text", x + 20, y + 8, width / 2, 30, key=f"{key} words", text=text),
        key=key,
    )


LOGIN = Document(
    390, 700, "sketch",
    (
        part(
            "screen", 0, 0, 390, 700,
            part("heading", 112, 60, 180, 50, text="Welcome"),
            drawn("text_input", 31, 160, 322, 57, "Email", "email"),
            drawn("text_input", 38, 241, 330, 66, "Password", "password"),
            drawn("button", 105, 350, 170, 71, "Cancel", "cancel"),
            drawn("button", 118, 440, 161, 55, "Log in", "login"),
            density=1, name="Login",
        ),
    ),
)  # fmt: skip


def elements(design):
    return {element.id: element for element in design.walk()}


def parent_of(design, key):
    return next(e for e in design.walk() if key in (child.id for child in e.children))


@pytest.mark.parametrize("screen", [SETTINGS, GALLERY])
def test_a_screenshot_arranges_back_to_where_it_was(screen):
    before, design = boxes_of(screen), wirelift.structure(screen)
    after = boxes_of(wirelift.arrange(design).layouts[0])
    for key, box in before.items():
        assert (after[key].x, after[key].centre[1]) == pytest.approx((box.x, box.centre[1]), abs=2)
    assert not any(element.anchor for element in design.walk())


def test_like_rows_are_one_component_with_few_styles():
    design = wirelift.structure(SETTINGS)
    rows = [e for e in design.walk() if e.repeat == "item"]
    assert [
        {c.id for c in row.walk()} >= {f"picture{k}", f"Name {k}", f"chevron{k}"}
        for k, row in enumerate(rows)
    ] == [True] * 4
    words = [elements(design)[f"{line} {k}"] for line in ("Name", "Detail") for k in range(4)]
    assert len({(e.text_style, e.color) for e in words}) == 2


def test_labels_stay_with_their_icons_and_fields_and_bars_dock():
    design = wirelift.structure(SETTINGS)
    found = elements(design)
    assert (found["Email"].labels, found["bar"].dock, found["tabs"].dock) == (
        "email",
        "top",
        "bottom",
    )
    for width in (320, 700):
        boxes = boxes_of(wirelift.arrange(design, (width, 1000)).layouts[0])
        assert boxes["tabs"].bottom == 1000
        assert boxes["chevron0"].right == pytest.approx(width - 16, abs=2)
        for name in ("Home", "Search", "Profile"):
            assert boxes[name].centre[0] == pytest.approx(boxes[f"{name} icon"].centre[0], abs=2)


@pytest.mark.parametrize(("width", "columns"), [(1440, 4), (1000, 3), (390, 1)])
def test_a_grid_has_as_many_columns_as_fit(width, columns):
    boxes = boxes_of(wirelift.arrange(wirelift.structure(GALLERY), (width, 900)).layouts[0])
    assert len({boxes[f"p{k}"].x for k in range(7)}) == columns


def test_longer_words_push_down_what_follows():
    design = wirelift.structure(SETTINGS)
    longer = design.screens[0].changed(
        lambda e: replace(e, text="Many more words " * 6) if e.id == "Name 0" else e
    )
    (screen,) = wirelift.arrange(replace(design, screens=(longer,))).layouts
    boxes = boxes_of(screen)
    assert boxes["Name 0"].right < boxes["chevron0"].x
    assert boxes["Name 0"].bottom < boxes["Detail 0"].y < boxes["picture1"].y


def test_a_badge_floats_on_its_picture():
    design = wirelift.structure(
        shot(
            flat("image", 130, 400, 80, 80, key="photo"),
            flat("container", 195, 395, 20, 20, key="badge"),
        )
    )
    assert elements(design)["badge"].anchor == d.Anchor(d.END)
    assert parent_of(design, "badge") is parent_of(design, "photo")


def test_a_sketch_comes_out_on_the_scale():
    design = wirelift.structure(LOGIN)
    found, boxes = elements(design), boxes_of(wirelift.arrange(design).layouts[0])
    assert {boxes[key].height for key in ("email", "password", "cancel", "login")} == {48}
    assert {(boxes[key].x, boxes[key].right) for key in ("email", "password")} == {(16, 374)}
    assert boxes["cancel"].xyxy[::2] == boxes["login"].xyxy[::2]
    assert [boxes[key].centre[0] for key in ("heading", "login")] == pytest.approx(
        [195] * 2, abs=0.5
    )
    assert {e.stack.gap for e in design.walk()} <= {0, *scale.SPACES}
    assert (found["login"].emphasis, found["cancel"].emphasis) == ("primary", "secondary")


def test_several_results_share_one_design_and_keep_their_links():
    (screen,) = LOGIN.screens
    linked = screen.changed(lambda c: replace(c, link="screen") if c.id == "login" else c)
    note = part("note", 0, 0, 9, 9, text="Later", link="screen")
    one = replace(LOGIN, screens=(linked,), notes=(note,))
    design = wirelift.structure(one, one)
    check_design(design)
    for screen, note in zip(design.screens, design.notes, strict=True):
        assert {e.link for e in screen.walk()} == {"", screen.id} == {"", note.screen}
        assert screen.name == "Login"


@pytest.mark.parametrize("name", THEMES)
@pytest.mark.parametrize("accent", ["", "#ffe600", "003", "#777777"])
def test_every_theme_is_readable_with_any_accent(name, accent):
    colors = palette(d.Theme(name, accent))
    pairs = [
        (ink, paper) for ink in ("text", "muted") for paper in ("background", "surface", "wash")
    ]
    for ink, paper in [*pairs, ("on-accent", "accent"), ("link", "tint")]:
        assert contrast(colors[ink], colors[paper]) >= 4.5


@pytest.mark.parametrize(
    ("options", "words"),
    [({"theme": "drak"}, "did you mean 'dark'"), ({"accent": "red;}"}, "#rrggbb")],
)
def test_a_wrong_theme_is_refused(options, words):
    with pytest.raises(InputError, match=words):
        wirelift.structure(LOGIN, **options)


def test_a_saved_design_opens_as_it_was(tmp_path):
    design = wirelift.structure(
        LOGIN, SETTINGS, wirelift.load(ROOT / "tests/stored/0.2/sketch.json"), theme="dark"
    )
    (file := tmp_path / "a.design.json").write_bytes(wirelift.export(design, "design"))
    assert wirelift.load(file) == design


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda f: f.update(format=2, later=1), "has format 2"),
        (lambda f: f["colors"].append({"name": "a:red;}", "value": "#000000"}), "lower-case"),
        (lambda f: f["colors"][0].update(value="url(x)"), "#rrggbb"),
        (lambda f: f["screens"][0].update(color="puce"), "unknown colour 'puce'"),
        (lambda f: f["screens"][0]["stack"].update(gap="NaN"), "sizes must be"),
        (lambda f: f["screens"][0].pop("width"), "fixed width"),
        (lambda f: f["screens"].append(f["screens"][0]), "have the id"),
    ],
)
def test_a_broken_design_is_refused_with_its_cause(tmp_path, change, words):
    change(fields := json.loads(wirelift.export(LOGIN, "design")))
    (file := tmp_path / "a.design.json").write_text(json.dumps(fields))
    with pytest.raises(InputError, match=words):
        wirelift.load(file)


def any_screen(dice):
    """Boxes of any type, anywhere, overlapping or not."""
    is_styled = dice.random() < 0.5

    def made(key, x, y, width, height, depth):
        w, h = (
            max(side * dice.choice([0.02, 0.1, 0.2, 0.5, 0.9, 1]), 0.5) for side in (width, height)
        )
        box = (x + dice.uniform(-5, width - w), y + dice.uniform(-5, height - h), w, h)
        inside = [
            made(f"{key}.{k}", *box, depth - 1)
            for k in range(dice.choice([0, 0, 1, 4]) * bool(depth))
        ]
        name = dice.choice([*TYPES[1:], *GRAPH_TYPES, *["text"] * 15, "own type"])
        style = Style(
            dice.choice(["", "#aabbcc"]), color="#000000", font_size=dice.choice([0, 9, 30])
        )
        text = dice.choice(["", "Save", "Two\nlines", "Several words in a line", " "])
        return part(
            name,
            *box,
            *inside,
            key=key,
            text=text,
            floating=dice.random() < 0.05,
            style=style if is_styled else None,
        )

    size = dice.choice([(390, 844), (1440, 900), (40, 40)])
    children = [made(f"c{k}", 0, 0, *size, 2) for k in range(dice.randrange(14))]
    return part(
        "screen",
        0,
        0,
        *size,
        *children,
        style=Style("#ffffff") if is_styled else None,
        density=1,
        canvas=dice.random() < 0.3,
    )


@pytest.mark.parametrize("seed", range(60))
def test_any_screen_gives_a_valid_design_and_sound_trees(seed):
    screen = any_screen(random.Random(seed))
    design = wirelift.structure(screen)
    check_design(design)
    placed = list(lay_out(design.screens[0], design.text_styles).walk())
    assert all(math.isfinite(n) for one in placed for n in one.box.xyxy)
    worded = {c.id for c in screen.walk() if c.type == "text" and c.text.strip()}
    assert worded <= {one.element.id for one in placed}
    for options in ({"mode": "tidy"}, {"mode": "resize", "canvas": (700, 500)}):
        (layout,) = wirelift.generate(screen, **options).layouts
        assert boxes_of(layout).keys() == boxes_of(screen).keys()
        assert_sound(layout, least=0)


def test_panels_with_words_flow_though_their_boxes_overlap():
    sidebar = flat("drawer", 0, 0, 240, 900, key="side", children=[inked("Inbox", 24, 100)])
    bar = flat("toolbar", 0, 0, 1440, 56, key="bar", children=[inked("Search", 300, 20)])
    page = flat("container", 240, 56, 1200, 844, key="page", children=[inked("Plans", 300, 90)])
    card = flat("modal", 300, 200, 300, 400, key="card", children=[inked("Free", 324, 230)])
    design = wirelift.structure(shot(sidebar, bar, page, card, size=(1440, 900)))
    assert not any(element.anchor for element in design.walk())
    boxes = boxes_of(wirelift.arrange(design, (1000, 900)).layouts[0])
    assert boxes["side"].width == 240 <= boxes["card"].x


def test_a_drawn_sidebar_covers_none_of_a_panel_that_runs_into_it():
    drawn = part(
        "screen", 0, 0, 1280, 800,
        part("drawer", 0, 20, 345, 780, part("text", 20, 180, 290, 55, text="Orders"), key="side"),
        part("card", 200, 45, 1060, 720, part("text", 370, 190, 800, 60, key="due", text="Due")),
        density=1,
    )  # fmt: skip
    design = wirelift.structure(wirelift.Document(1280, 800, "sketch", (drawn,)))
    boxes = boxes_of(wirelift.arrange(design).layouts[0])
    assert boxes["side"].right <= boxes["card"].x < boxes["due"].x


def test_a_wide_column_drawn_in_the_middle_stays_in_the_middle():
    drawn = part(
        "screen", 0, 0, 390, 757,
        part("image", 145, 130, 100, 95),
        part("heading", 95, 290, 205, 55, text="Thank you!"),
        part("text", 50, 380, 290, 30, text="Your order is on its way"),
        part("button", 55, 610, 280, 70, part("text", 100, 630, 190, 30, key="go", text="Go on")),
        density=1,
    )  # fmt: skip
    design = wirelift.structure(wirelift.Document(390, 757, "sketch", (drawn,)))
    (picture,) = (c for c in wirelift.arrange(design).layouts[0].walk() if c.type == "image")
    assert picture.box.centre[0] == pytest.approx(195, abs=1)


def test_words_flow_however_many_panels_are_around_them():
    inside = [inked("Left", 40, 40), inked("Right", 200, 40)]
    for k in range(8):
        box = (20 - 2 * k, 20 - 2 * k, 340 + 4 * k, 60 + 4 * k)
        inside = [part("card", *box, *inside, key=f"card{k}", style=Style(f"#{k}0aabb"))]
    assert not any(element.anchor for element in wirelift.structure(shot(*inside)).walk())
