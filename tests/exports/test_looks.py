"""Gradients, shadows, partial outlines, fonts and runs, from a tree to each format."""

import io
import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import wirelift
from helpers import part, saved
from wirelift import InputError, Style
from wirelift.core.design import TextStyle
from wirelift.core.looks import FONTS, Gradient, Run, Shadow, runs_over
from wirelift.core.tree import Layouts
from wirelift.design.line_breaks import longest_line
from wirelift.images.typeface import font, ink_extent
from wirelift.rpc.typed_files import read_saved

PRICE = (Run("Was "), Run("<$40>", strike=True), Run(" now "), Run("$25", True, "#cc0000"))


def words(runs, y, family="Roboto"):
    text = "".join(run.text for run in runs)
    width = longest_line(text, TextStyle(20, 20, font=family), runs)
    style = Style(color="#000000", font_size=20, font=family)
    height = 20 * sum(ink_extent(text, family))
    return part("text", 20, y, width, height, key=f"at-{y}", text=text, runs=runs, style=style)


CARD = Style(
    "#800080",
    "#00ff00",
    4,
    gradient=Gradient(90, ("#ff0000", "#0000ff")),
    shadow=Shadow(0, 8, 8, 0, "#00000080"),
    sides=("left", "top"),
)
AVATAR = {"picture": saved(Image.new("RGB", (9, 9), "black")), "style": Style(radius=30)}
SHOP = Layouts(
    (
        part(
            *("screen", 0, 0, 360, 400),
            part("card", 20, 20, 320, 80, style=CARD),
            part("image", 20, 140, 60, 60, **AVATAR),
            words(PRICE, 240),
            words((Run("total = 25", underline=True),), 300, "Roboto Mono"),
            style=Style("#ffffff"),
            canvas=True,
            density=1,
        ),
    )
)


def pixels(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB").resize((360, 400)), int)


def test_a_browser_and_the_png_show_the_same_looks(page):
    page.set_viewport_size({"width": 360, "height": 400})
    page.set_content(wirelift.export(SHOP, "html").decode())
    page.evaluate("document.fonts.ready")
    shots = pixels(page.screenshot()), pixels(wirelift.export(SHOP, "png"))
    for shot in shots:
        assert np.abs(shot[60, [22, 30, 180, 337]] - [
            (0, 255, 0), (247, 0, 8), (127, 0, 128), (2, 0, 253)
        ]).max() < 8  # fmt: skip
        assert 120 < shot[102, 180, 0] < 160 < shot[110, 180, 0] < 250  # the shadow fades
        assert (shot[143, 23, 0], shot[170, 50, 0]) == (255, 0)  # the picture is round
    assert (np.abs(shots[0] - shots[1]).max(axis=2) > 128).mean() < 0.005
    price = page.get_by_text("Was").locator("..")
    assert price.inner_text() == "Was <$40> now $25"
    assert price.locator("s").inner_text() == "<$40>"
    ends = page.get_by_text("$25").bounding_box()
    assert ends["x"] + ends["width"] == pytest.approx(20 + words(PRICE, 0).box.width, abs=1)


def test_looks_are_saved_in_a_result_and_in_a_design():
    assert read_saved(wirelift.export(SHOP, "json")) == SHOP
    assert read_saved(wirelift.export(SHOP, "design")) == wirelift.structure(SHOP)


def test_a_struck_price_is_struck_in_every_format():
    cells = ElementTree.fromstring(wirelift.export(SHOP, "drawio")).iter("object")
    assert any('line-through">&lt;$40&gt;<' in cell.get("label") for cell in cells)
    scene = json.loads(wirelift.export(SHOP, "excalidraw"))["elements"]
    text, rule = (e for e in scene if "Was" in e.get("customData", {}).get("name", ""))
    assert text["x"] + 30 < rule["x"]
    assert text["y"] < rule["y"] < text["y"] + text["height"] - 8
    assert b'"strike": true' in wirelift.export(SHOP, "layers")
    project = zipfile.ZipFile(io.BytesIO(wirelift.export(SHOP, "react")))
    assert (
        '<s className="line-through">{"<$40>"}</s>'
        in project.read("src/screens/Screen1.tsx").decode()
    )
    assert {"src/fonts/Roboto-Regular.ttf", "src/fonts/RobotoMono-Regular.ttf"} < set(
        project.namelist()
    )


def test_runs_are_dropped_once_the_words_are_changed():
    edited = SHOP.layouts[0].changed(lambda c: replace(c, text=c.text.replace("$40", "$30")))
    assert b"line-through" not in wirelift.export(edited, "html")


@given(st.lists(st.builds(Run, st.text("ab \n", max_size=5), st.booleans(), strike=st.booleans())))
def test_each_letter_keeps_its_look_however_the_text_is_broken(runs):
    def letters(some):
        return [(letter, r.bold, r.strike) for r in some for letter in "".join(r.text.split())]

    lines = "".join(run.text for run in runs).split()
    broken = runs_over(tuple(runs), lines)
    assert ["".join(run.text for run in line) for line in broken] == lines
    assert letters(run for line in broken for run in line) == letters(runs)


@pytest.mark.parametrize("family", FONTS)
def test_each_family_has_cyrillic_greek_and_vietnamese(family):
    face = font(30, family=family)
    missing = bytes(face.getmask("\u0e01"))
    assert all(bytes(face.getmask(letter)) != missing for letter in "ЖїάΩĐổẩư€")


@pytest.mark.parametrize(
    "look",
    [
        lambda: {"font": "x; color: red"},
        lambda: {"sides": ("top", "top")},
        lambda: {"gradient": Gradient(0, ("#000000", "url(x)"))},
        lambda: {"gradient": Gradient(0, ("#000000",))},
        lambda: {"shadow": Shadow(color="red")},
        lambda: {"shadow": Shadow(float("nan"), color="#000000")},
    ],
)
def test_a_look_that_no_writer_could_take_is_refused(look):
    with pytest.raises(InputError):
        Style(**look())


def test_an_avatar_across_a_cards_edge_is_in_front_of_it():
    card = part("container", 0, 220, 360, 180, words(PRICE, 300), style=Style("#eeeeee"))
    avatar = part("image", 150, 190, 60, 60, **AVATAR)
    shot = pixels(wirelift.export(replace(SHOP.layouts[0], children=(avatar, card)), "png"))
    assert shot[240, 180].max() == 0
