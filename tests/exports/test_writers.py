"""Each format, read back by a parser of its own kind."""

import base64
import io
import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import wirelift
from helpers import LOGIN, ROOT, SCREENSHOT, SKETCH, part, run, saved
from wirelift import Document, InputError, Style
from wirelift.core.vocabulary import TYPES
from wirelift.exports.formats import FORMATS
from wirelift_training.data.coco import read_coco

SVG = "{http://www.w3.org/2000/svg}"


def screen_of(*parts):
    return part("screen", 0, 0, 360, 640, *parts)


def layers_of(result):
    def walk(layer):
        return [layer, *(inner for child in layer["children"] for inner in walk(child))]

    screens = json.loads(wirelift.export(result, "layers"))["screens"]
    return [layer for screen in screens for layer in walk(screen) if layer["type"] != "group"]


def picture(result):
    return Image.open(io.BytesIO(wirelift.export(result, "png"))).convert("RGB")


def test_svg_has_a_named_group_for_each_component_nested_as_they_are(sketch):
    root = ElementTree.fromstring(wirelift.export(sketch, "svg", tidy=True))
    groups = list(root.iter(f"{SVG}g"))
    assert len(groups) == len({g.get("id") for g in groups})
    parts = [e for e in wirelift.structure(sketch).walk() if e.type != "group"]
    stacks = ("Row", "Column", "Grid", "Tab", "Item", "Field")
    assert len([g for g in groups if g.get("data-name").split(":")[0] not in stacks]) == len(parts)
    button = next(g for g in groups if g.get("data-name") == "Button: Save")
    assert [span.text for span in button.findall(f"{SVG}g/{SVG}text/{SVG}tspan")] == ["Save"]
    assert next(g for g in groups if g.get("id") == "Icon-search").find(f"{SVG}path") is not None
    assert root.get("width") == "390"


def test_drawio_cells_name_their_real_parents(sketch):
    cells = ElementTree.fromstring(wirelift.export(sketch, "drawio")).findall(".//object")
    by_id = {cell.get("id"): cell for cell in cells}
    caption = next(cell for cell in cells if cell.get("label") == "Save")
    button = by_id[caption.find("mxCell").get("parent")]
    assert button.get("name") == "Button: Save"
    holder = by_id[button.find("mxCell").get("parent")]
    while holder.get("name").startswith(("Row", "Column")):
        holder = by_id[holder.find("mxCell").get("parent")]
    assert holder.get("name") == "Screen 1"
    assert 0 <= float(caption.find(".//mxGeometry").get("y")) < 60
    assert all(cell.find("mxCell").get("style").endswith("html=0;") for cell in cells)


@given(st.text(max_size=40))
def test_any_text_stays_text(text):
    text = f"<b a='&\">]]>{text}"
    screen = screen_of(part("text", 9, 9, 340, 20, text=text), part(text, 9, 99, 99, 99, key="own"))
    svg = ElementTree.fromstring(wirelift.export(screen, "svg"))
    assert {element.tag.removeprefix(SVG) for element in svg.iter()} <= {
        "svg",
        "g",
        "path",
        "rect",
        "text",
        "tspan",
    }
    assert " ".join(next(svg.iter(f"{SVG}text")).itertext()).startswith("<b a='&\">]]>")
    drawio = ElementTree.fromstring(wirelift.export(screen, "drawio"))
    assert any(cell.get("label").split()[:1] == ["<b"] for cell in drawio.iter("object"))
    assert b"<b a" not in wirelift.export(screen, "html")


@given(
    st.lists(st.text("abcdefW", min_size=1, max_size=12), min_size=1, max_size=30),
    st.integers(8, 300),
    st.integers(8, 200),
)
def test_no_word_is_cut_whatever_the_box(words, width, height):
    layer = layers_of(screen_of(part("paragraph", 0, 0, width, height, text=" ".join(words))))[1]
    assert " ".join(layer["marks"][0]["lines"]).split() == words


@pytest.mark.parametrize("size", [(1, 1), (8, 300), (300, 8), (300, 200)])
def test_every_type_is_written_at_any_size(size):
    parts = [part(name, 20, 20, *size) for name in (*TYPES[1:], "a type of one's own")]
    for name in FORMATS:
        assert wirelift.export(screen_of(*parts), name)
    shown = {x["type"] for x in layers_of(screen_of(*parts)) if x["marks"] or x["children"]}
    assert {component.type for component in parts} - shown <= {"list", "status_bar"}


@pytest.mark.parametrize("name", FORMATS)
def test_a_blank_page_is_a_file_too(name):
    assert wirelift.export(Document(90, 90, "sketch"), name)


def test_unread_text_is_a_placeholder_and_an_unsure_icon_is_no_icon():
    _, text, icon = layers_of(screen_of(part("text", 9, 9, 200, 20), part("icon", 9, 50, 24, 24)))
    assert text["marks"][0]["lines"][0].startswith("Lorem")
    assert icon["name"] == "Icon"


def test_an_icon_renamed_by_hand_gets_its_own_drawing(sketch):
    icon = next(c for c in sketch.walk() if c.icon == "search")
    drawn = layers_of(screen_of(replace(icon, icon="heart", box=wirelift.Box(9, 9, 24, 24))))[1]
    assert wirelift.icons(text="heart")[0].shapes[0].path in drawn["marks"][0]["svg"]


def test_several_screens_stand_side_by_side():
    one, three = (picture(wirelift.Layouts((screen_of(),) * count)) for count in (1, 3))
    assert three.width > 3 * one.width
    assert three.height < 1.2 * one.height


@pytest.mark.parametrize("name", ["layers", "excalidraw"])
def test_a_picture_is_cropped_to_its_box_and_not_stretched(name):
    photo = Image.new("RGB", (300, 100), "red")
    photo.paste("blue", (100, 0, 200, 100))
    screen = screen_of(part("image", 20, 20, 100, 100, picture=saved(photo), style=Style()))
    file = wirelift.export(replace(screen, style=Style("#ffffff"), density=1), name)
    shown = Image.open(io.BytesIO(base64.b64decode(re.search(rb'base64,([^"]+)', file)[1])))
    assert shown.getcolors() == [(100 * 100, (0, 0, 255))]


def test_a_screenshot_comes_back_looking_like_itself(screenshot):
    canvas = replace(screenshot.screens[0], canvas=True)
    small = [
        i.convert("RGB").resize((90, 180), Image.BOX)
        for i in (picture(canvas), Image.open(SCREENSHOT))
    ]
    assert np.abs(np.subtract(*map(np.asarray, small), dtype=float)).mean() < 2.5


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"style": {"fill": 'red" onload="x'}}, "#rrggbb"),
        ({"style": {"align": "left;x"}}, "align"),
        ({"picture": "PHN2Zy8+"}, "PNG or JPEG"),
        ({"alternatives": [{"shapes": [{"path": 'M0 0"/><script/>'}]}]}, "not an SVG path"),
        ({"alternatives": [{"shapes": [{"path": "M0 0", "fill": "url(x)"}]}]}, "#rrggbb"),
        ({"corners": [{"x": 1, "y": 1}] * 4}, "four corners"),
        ({"box": {"x": 0, "y": 0, "width": 0, "height": 5}}, "needs a box"),
    ],
)
def test_a_saved_result_can_smuggle_nothing_in(tmp_path, fields, message):
    screen = {"id": "a", "type": "screen", "box": {"x": 0, "y": 0, "width": 99, "height": 99}}
    (tmp_path / "a.json").write_text(json.dumps({"screens": [screen | fields]}))
    with pytest.raises(InputError, match=message):
        wirelift.export(wirelift.load(tmp_path / "a.json"), "svg")


def test_a_style_refuses_what_is_no_colour():
    with pytest.raises(InputError):
        Style(color="#12345;")


@pytest.mark.parametrize("image", [SKETCH, SCREENSHOT])
def test_saved_json_exports_as_the_image_did(image, tmp_path):
    document = wirelift.parse(image)
    (tmp_path / "a.json").write_text(wirelift.to_json(document), encoding="utf-16")
    assert wirelift.load(tmp_path / "a.json") == document
    assert run("export", tmp_path / "a.json", "--out", tmp_path / "a.html").returncode == 0
    assert (tmp_path / "a.html").read_bytes() == wirelift.export(document, "html")
    assert picture(document).size == Image.open(image).size


def test_corrected_results_make_one_set_that_training_reads(tmp_path, sketch, screenshot):
    for image, document in ((SKETCH, sketch), (SCREENSHOT, screenshot)):
        (tmp_path / image.name).write_bytes(image.read_bytes())
        (tmp_path / f"{image.stem}.json").write_text(wirelift.to_json(document))
    assert run("export", tmp_path, "--out", tmp_path / "train.coco.json").returncode == 0
    records = {record.path.name: record for record in read_coco(tmp_path / "train.coco.json")}
    assert [label.xyxy for label in records["sketch.jpg"].labels] == [
        c.box.xyxy for c in sketch.walk()
    ]
    assert len(records["screenshot.png"].labels) == len(list(screenshot.walk())) - 1


def test_images_of_one_name_keep_their_own_labels(tmp_path):
    for folder in "ab":
        (tmp_path / "in" / folder).mkdir(parents=True)
        (tmp_path / "in" / folder / "home.jpg").write_bytes(SKETCH.read_bytes())
    run("parse", "in", "--no-text", "--out", "results", cwd=tmp_path)
    run("export", "results", "--out", "in/all.coco.json", cwd=tmp_path)
    assert {r.path.parent.name for r in read_coco(tmp_path / "in/all.coco.json")} == {"a", "b"}
    twice = run("export", *["results/home.json"] * 2, "--out", "x.coco.json", cwd=tmp_path)
    assert "several results are of an image named 'a/home.jpg'" in twice.stderr


def test_text_on_a_control_corrects_its_caption():
    button = part("button", 9, 9, 200, 44, part("text", 60, 20, 90, 20, text="Old"), text="New")
    assert layers_of(screen_of(button))[2]["marks"][0]["lines"] == ["New"]


@given(st.integers(24, 340), st.integers(24, 340))
def test_an_icon_stays_inside_a_box_of_any_shape(width, height):
    heart = part("icon", 10, 10, width, height, icon="heart")
    box = layers_of(screen_of(heart))[1]["marks"][0]["box"]
    assert box["width"] == box["height"] <= min(width, height)


def test_an_accent_stored_apart_from_its_letter_changes_nothing():
    joined, apart = (
        wirelift.export(screen_of(part("text", 9, 9, 200, 20, text=text)), "svg")
        for text in ("Caf\u00e9s", "Cafe\u0301s")
    )
    assert apart == joined


def test_generate_writes_the_same_formats(tmp_path):
    assert run("generate", LOGIN, "-n", 2, "--out", tmp_path / "a.svg").returncode == 0
    assert (tmp_path / "a.svg").read_text().count(">Sign in<") == 2


@pytest.mark.parametrize(
    "file",
    sorted(x for x in (ROOT / "tests/stored").glob("*/*.json") if x.stem != "browser-work"),
    ids=lambda file: f"{file.parent.name}/{file.name}",
)
def test_what_each_release_saved_opens_whole(file):
    assert json.loads(wirelift.to_json(wirelift.load(file))) == json.loads(file.read_bytes())
    assert wirelift.export(wirelift.load(file), "svg", tidy=True).startswith(b"<svg")


def test_a_graph_that_a_release_took_is_laid_out_whole():
    (screen,) = wirelift.generate(ROOT / "tests/stored/0.3/graph.yaml", 1, seed=0).layouts
    assert {part.text for part in screen.walk()} >= {"Checkout", "Canvas tote", "Total", "Pay $75"}
