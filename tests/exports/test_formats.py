import json

from google.protobuf.json_format import Parse
from PIL import Image
from wirelift.exports.boxes_png import draw_boxes
from wirelift.exports.typeface import can_show
from wirelift.exports.wireframe_png import draw_sheet

from helpers import part
from wirelift import Document, to_json
from wirelift.components.vocabulary import TYPES
from wirelift.exports.palette import colour_of
from wirelift.rpc.messages import read_document
from wirelift.v1 import component_pb2

BUTTON = part("button", 400, 800, 600, 200, score=0.97, text='<b>"Sign" in</b>\n✓')
DOCUMENT = Document(1600, 2000, "sketch", (part("screen", 0, 0, 1600, 2000, BUTTON),))


def test_json_is_the_messages_standard_json():
    assert read_document(Parse(to_json(DOCUMENT), component_pb2.Document())) == DOCUMENT


def test_a_box_prints_its_zeros_and_a_blank_page_its_empty_list():
    assert json.loads(to_json(DOCUMENT))["screens"][0]["box"] == {
        "x": 0,
        "y": 0,
        "width": 1600,
        "height": 2000,
    }
    assert json.loads(to_json(Document(9, 9, "sketch")))["screens"] == []


def test_boxes_land_in_place_on_a_picture_that_was_shrunk():
    drawn = draw_boxes(DOCUMENT, Image.new("RGB", (800, 1000), "white"))
    assert drawn.getpixel((200, 450)) == drawn.getpixel((350, 500)) == colour_of("button")
    assert drawn.getpixel((350, 450)) == (255, 255, 255)


def test_every_type_is_drawn_at_any_size():
    empty = draw_sheet([part("screen", 0, 0, 360, 640)])
    for name in (*TYPES, "a type of one's own"):
        for size in ((8, 8), (8, 300), (300, 8), (300, 200)):
            sheet = draw_sheet([part("screen", 0, 0, 360, 640, part(name, 20, 20, *size))])
            assert sheet.tobytes() != empty.tobytes(), (name, size)


def test_layouts_stand_side_by_side():
    one, three = (draw_sheet([part("screen", 0, 0, 360, 640)] * count) for count in (1, 3))
    assert three.height == one.height
    assert three.width > 2.5 * one.width


def test_text_is_drawn_only_in_scripts_that_the_font_has():
    assert can_show("Café – Größe €5 Привет")
    sheets = [
        draw_sheet([part("screen", 0, 0, 360, 640, part("text", 9, 9, 200, 20, text=text))])
        for text in ("", "設定")
    ]
    assert sheets[0] == sheets[1]
