"""Names, links, notes and ink, in each format."""

import io
import json
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import wirelift
from flows import FLOW, WORD
from helpers import part, saved
from wirelift import Arrow, Box, Document, InputError, Page, Reading
from wirelift.core.artwork import Shape
from wirelift.exports.absolute.design_layers import draw
from wirelift.exports.absolute.sheet import Sheet
from wirelift.exports.formats import FORMATS
from wirelift.parsing.placing_notes import with_placed_notes
from wirelift.server import wiring

SVG, HREF = "{http://www.w3.org/2000/svg}", "{http://www.w3.org/1999/xlink}href"


def alone(*parts, **fields):
    return part("screen", 0, 0, 390, 700, *parts, canvas=True, density=1, **fields)


def dark_box(screen):
    """In points, around all that is dark in its PNG."""
    picture = Image.open(io.BytesIO(wirelift.export(screen, "png"))).convert("L")
    return tuple(np.divide(picture.point(lambda level: level < 100).getbbox(), 2))


@pytest.mark.parametrize(
    ("box", "shown"),
    [
        ((40, 100, 120, 30), (40, 100, 160, 130)),
        ((20, 100, 200, 30), (20, 100, 140, 130)),  # widened, as a resize may
        ((40, 100, 60, 30), (40, 107.5, 100, 122.5)),
    ],
)
def test_ink_lies_in_its_box_and_keeps_its_shape(box, shown):
    assert dark_box(alone(part("text", *box, ink=WORD))) == pytest.approx(shown, abs=1)


def test_ink_is_scaled_with_its_screen():
    screen = part("screen", 100, 50, 780, 1400, part("text", 180, 250, 240, 60, ink=WORD))
    (tidied,) = wirelift.generate(replace(screen, size=(390, 700)), mode="tidy").layouts
    assert dark_box(tidied) == pytest.approx(tidied.children[0].box.xyxy, abs=1)
    left, top, right, bottom = dark_box(tidied)
    assert (right - left, bottom - top) == pytest.approx((96, 24), abs=4)  # a line of type


@pytest.mark.parametrize("name", ["svg", "html", "excalidraw", "drawio", "layers"])
@pytest.mark.parametrize("tidy", [False, True])
def test_every_format_has_names_notes_and_ink_and_no_placeholder(name, tidy):
    file = wirelift.export(FLOW, name, tidy=tidy).decode()
    assert all(words in file for words in ("Welcome", "Details", "Screen 4", "Sort by price"))
    assert "Lorem" not in file
    assert WORD[0].path in file or "image/svg+xml" in file


def test_words_and_a_name_come_before_ink():
    parts = part("text", 9, 9, 99, 24, text="Hi", ink=WORD), part("icon", 9, 50, 24, 24, ink=WORD)
    assert WORD[0].path.encode() in wirelift.export(alone(*parts), "svg")
    named = alone(parts[0], replace(parts[1], icon="heart"))
    assert WORD[0].path.encode() not in wirelift.export(named, "svg")


def test_svg_links_lead_to_their_screens_groups():
    root = ElementTree.fromstring(wirelift.export(FLOW, "svg"))
    targets = [link.get(HREF) for link in root.iter(f"{SVG}a")]
    assert targets == ["#Home", "#Details", "#Welcome", "#Home"]
    assert {f"#{group.get('id')}" for group in root} >= set(targets)


def test_drawio_cells_link_to_their_screens_pages():
    pages = ElementTree.fromstring(wirelift.export(FLOW, "drawio"))
    pages.remove(pages.find("diagram[@name='Flow']"))
    names = {f"data:page/id,{page.get('id')}": page.get("name") for page in pages}
    links = [(c.get("name"), names[c.get("link")]) for c in pages.findall(".//object[@link]")]
    assert links[0] == ("Button: Log in", "Home")
    assert len(links) == 4


def test_drawio_arrows_are_bound_at_both_ends():
    flow = ElementTree.fromstring(wirelift.export(FLOW, "drawio"))[0]
    names = {cell.get("id"): cell.get("name") for cell in flow.iter("object")}
    arrows = [(names[e.get("source")], names[e.get("target")]) for e in flow.findall(".//*[@edge]")]
    assert arrows == [
        ("Button: Log in", "Home"),
        ("Card: Cactus", "Details"),
        ("Icon: logout", "Welcome"),
        ("Details", "Home"),
    ]


def test_excalidraw_arrows_are_bound_at_both_ends():
    elements = {e["id"]: e for e in json.loads(wirelift.export(FLOW, "excalidraw"))["elements"]}
    arrow = next(element for element in elements.values() if element["type"] == "arrow")
    start, end = (elements[arrow[key]["elementId"]] for key in ("startBinding", "endBinding"))
    assert (start["customData"]["name"], end["name"]) == ("Button: Log in", "Home")
    assert all({"id": arrow["id"], "type": "arrow"} in e["boundElements"] for e in (start, end))


def crosses(a, b):
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


@given(
    st.lists(st.tuples(st.sampled_from([390, 1280]), st.integers(0, 11)), min_size=2, max_size=12)
)
def test_notes_and_connectors_keep_clear_of_other_screens(frames):
    screens = tuple(
        part("screen", 0, 0, width, 700, key=str(k), link=str(to % len(frames)), density=1)
        for k, (width, to) in enumerate(frames)
    )
    notes = tuple(part("note", 0, 0, 9, 9, text="Why?", link=link) for link in ("0", "0", ""))
    sheet = Sheet(draw(wirelift.structure(Document(9, 9, "sketch", screens, notes=notes))))
    boxes = [*sheet.screens, *(box for _, box in sheet.notes)]
    assert sum(crosses(a, b) for a in boxes for b in boxes) == len(boxes)
    for connector in sheet.connectors():
        target = sheet.screens[connector.target]
        assert connector.points[-1][0] in (target.x, target.right)
        for ends in pairwise(connector.points):
            line = Box.from_xyxy(*np.min(ends, axis=0), *np.max(ends, axis=0))
            assert not any(crosses(line, box) for box in boxes)
            assert min(line.x, line.y, sheet.size[0] - line.right, sheet.size[1] - line.bottom) > 0


def test_a_name_or_a_note_stays_text():
    text = "<script a='&\">\0]]>"
    screens = tuple(replace(screen, name=text) for screen in FLOW.screens)
    flow = replace(FLOW, screens=screens, notes=(replace(FLOW.notes[0], text=text),))
    for name in ("svg", "drawio", "html"):
        assert b"<script" not in wirelift.export(flow, name).replace(b'="<script', b"")
    root = ElementTree.fromstring(wirelift.export(flow, "svg"))
    assert [span.text for span in root.iter(f"{SVG}tspan")].count(text.replace("\0", "")) == 5


@pytest.mark.parametrize("name", FORMATS)
def test_a_screen_alone_or_notes_alone_are_files_too(name):
    for result in (FLOW.screens[0], *(replace(FLOW, screens=FLOW.screens[:n]) for n in (0, 1))):
        assert wirelift.export(result, name, tidy=True)


@pytest.mark.parametrize(
    "options", [{"mode": "tidy"}, {"n": 1, "seed": 0}, {"mode": "resize", "canvas": (820, 1180)}]
)
def test_rearranging_keeps_the_fields(options):
    def fields(screen):
        return {c.id: (c.name, c.link, c.readings, c.ink, c.doubtful) for c in screen.walk()}

    (layout,) = wirelift.generate(FLOW.screens[0], **options).layouts
    assert fields(layout) == fields(FLOW.screens[0])


def test_a_saved_file_keeps_the_fields(tmp_path):
    flow = replace(FLOW, pages=(Page(Box(0, 0, 1900, 900), 90),))
    (tmp_path / "a.json").write_text(wirelift.to_json(flow))
    assert wirelift.load(tmp_path / "a.json") == flow


def with_first(**fields):
    return {"screens": (replace(FLOW.screens[0], **fields), *FLOW.screens[1:])}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (with_first(link="enter"), "links to 'enter', which is no screen"),
        (with_first(name="x" * 10_001), "name of 'welcome' is over"),
        (with_first(readings=(Reading("a", 0.1),) * 101), "readings of"),
        (with_first(readings=(Reading("a", float("nan")),)), "score from 0 to 1"),
        (with_first(ink=(Shape("M" + "0 " * 100_001),)), "ink of"),
        (with_first(size=(0, 9)), "size of"),
        ({"turn": 45}, "turn must be"),
        ({"pages": (Page(Box(0, 0, 0, 0)),)}, "page needs a box"),
        ({"arrows": (Arrow((float("inf"), 0), (0, 0)),)}, "arrow's ends"),
        ({"notes": (part("note", 0, 0, 0, 0),)}, "needs a box"),
    ],
)
def test_faulty_fields_are_refused(fields, message):
    with pytest.raises(InputError, match=message):
        wirelift.export(replace(FLOW, **fields), "html")


def test_a_note_belongs_to_the_nearest_screen():
    assert [note.link for note in with_placed_notes(FLOW).notes] == ["home", "help"]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_boxes_lie_on_an_image_that_was_turned(turn):
    upright = Image.new("RGB", (800, 1000), "white")
    upright.paste("black", (100, 200, 400, 300))
    file = upright.rotate(turn, expand=True)
    screen = part("screen", 0, 0, 800, 1000, part("button", 100, 200, 300, 100))
    document = Document(800, 1000, "sketch", (screen,), turn=turn)

    coco = json.loads(wirelift.export(document, "coco"))
    assert (coco["images"][0]["width"], coco["images"][0]["height"]) == file.size
    assert Box(*coco["annotations"][1]["bbox"]).xyxy == file.point(lambda v: 255 - v).getbbox()
    drawn = Image.open(io.BytesIO(wiring.parsing().export(document, "png", image=saved(file))))
    assert (drawn.size, drawn.getpixel((250, 250))) == ((800, 1000), (0, 0, 0))
