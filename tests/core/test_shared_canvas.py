import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wirelift
from helpers import part
from wirelift import Document
from wirelift.core.canvas import on_canvas
from wirelift.core.shared_canvas import with_shared_canvases


def page_of(*sizes):
    frames = [
        part("screen", 900 * k, 0, w, h, part("button", 900 * k + 20, h / 2, 90, 40), key=f"s{k}")
        for k, (w, h) in enumerate(sizes)
    ]
    return Document(9000, 2000, "sketch", with_shared_canvases(frames))


def exported_sizes(document, tidy=False):
    screens = json.loads(wirelift.export(document, "layers", tidy=tidy))["screens"]
    return [(screen["box"]["width"], screen["box"]["height"]) for screen in screens]


@given(st.lists(st.tuples(st.floats(290, 320), st.floats(520, 570)), min_size=2, max_size=6))
def test_frames_drawn_alike_get_one_canvas(sizes):
    ((width, height),) = set(exported_sizes(page_of(*sizes)))
    assert width == 390
    assert height / width == pytest.approx(1.8, abs=0.2)


@pytest.mark.parametrize("tidy", [False, True])
def test_a_long_screen_is_as_wide_and_a_desktop_is_a_desktop(tidy):
    page = page_of((300, 540), (310, 530), (290, 560), (300, 1100), (800, 500))
    assert exported_sizes(page, tidy) == [(390, 702)] * 3 + [(390, 1430), (1280, 800)]


def test_a_dialog_drawn_beside_phones_is_no_desktop():
    assert exported_sizes(page_of((300, 540), (300, 540), (280, 200)))[2][0] == 390


def test_parts_keep_their_share_of_the_frame():
    for screen in map(on_canvas, page_of((300, 500), (300, 600)).screens):
        assert screen.children[0].box.y == pytest.approx(screen.box.height / 2, 0.01)
