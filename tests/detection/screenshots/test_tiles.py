from itertools import pairwise

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

import wirelift
from helpers import DESKTOP, detections, saved
from wirelift.detection.screenshots.tiles import join_tiles, tile_spans
from wirelift.detection.suppression import drop_duplicates


@given(st.floats(1, 70_000))
def test_tiles_cover_the_page_and_overlap(height):
    spans = tile_spans(height, 1100, 800)
    assert (spans[0][0], spans[-1][1]) == pytest.approx((0, height))
    assert all(above[1] - below[0] >= 200 for above, below in pairwise(spans))
    assert all(bottom - top <= 1100 for top, bottom in spans)


@given(st.integers(1200, 6000), st.floats(0, 0.99), st.integers(10, 3000))
@example(2481, 0.34375, 1157)  # it ends in the middle of an overlap
def test_a_component_comes_out_once_and_whole_wherever_the_seams_fall(height, position, tall):
    top = int(position * height)
    bottom, spans = min(top + tall, height), tile_spans(height, 1100, 800)
    views = [(max(top, a), min(bottom, b)) for a, b in spans]
    tiles = [detections(*[("image", 0.9, 10, a, 390, b)] * (b - a > 2)) for a, b in views]
    found = drop_duplicates(join_tiles(tiles, spans, edge=6))
    assert found.xyxy.tolist() == [pytest.approx([10, top, 390, bottom], abs=6)]


def test_a_very_wide_page_loses_and_repeats_nothing():
    def controls(image):
        found = wirelift.parse(saved(image, "BMP"), text=False, kind="screenshot").walk()
        return sorted(part.type for part in found if part.type in ("button", "text_input"))

    page = Image.open(DESKTOP).convert("RGB")
    assert controls(Image.fromarray(np.hstack([page] * 2))) == sorted(controls(page) * 2) != []
