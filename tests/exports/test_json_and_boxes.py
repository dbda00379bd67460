import json

from google.protobuf.json_format import Parse
from PIL import Image

from helpers import part
from wirelift import Document, to_json
from wirelift.exports.labelled_boxes import draw_boxes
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
