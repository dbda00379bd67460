import io

import cv2
import numpy as np
import pytest
import resvg_py
from PIL import Image

from wirelift.core.artwork import artwork_svg
from wirelift.reading.tracing import trace


def doodle(width, height, seed):
    random = np.random.default_rng(seed)
    page = np.zeros((height, width), np.uint8)
    points = (random.uniform(0.1, 0.9, (5, 2)) * (width, height)).astype(np.int32)
    cv2.polylines(page, [points], False, 255, 2, cv2.LINE_AA)
    cv2.circle(page, (width // 2, height // 2), min(width, height) // 3, 255, 2, cv2.LINE_AA)
    return page / 255


def redrawn(artwork, shape):
    height, width = shape
    side = max(shape)
    png = resvg_py.svg_to_bytes(svg_string=artwork_svg(artwork, "#000000"), width=side)
    square = np.asarray(Image.open(io.BytesIO(bytes(png))).getchannel("A")) / 255
    top, left = (side - height) // 2, (side - width) // 2
    return square[top : top + height, left : left + width]


@pytest.mark.parametrize("size", [(40, 40), (300, 36), (30, 120), (400, 300)])
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("strength", [1, 0.35])
def test_the_trace_lies_on_the_ink(size, seed, strength):
    ink = doodle(*size, seed)
    artwork = trace(ink * strength)
    drawn = redrawn(artwork, ink.shape)
    assert np.minimum(drawn, ink).sum() / np.maximum(drawn, ink).sum() > 0.6
    assert [shape.fill for shape in artwork] == ["currentColor"]
    assert len(artwork[0].path) < 6000


def test_a_hairline_is_kept():
    ink = np.zeros((200, 200))
    ink[100, 20:180] = 1
    assert redrawn(trace(ink), ink.shape)[99:102, 25:175].sum(axis=0).min() > 0.3


@pytest.mark.parametrize("ink", [np.zeros((0, 5)), np.zeros((9, 9)), np.full((30, 30), 0.05)])
def test_no_ink_gives_nothing(ink):
    assert trace(ink) == ()


def test_noise_gives_a_path_of_bounded_length():
    (shape,) = trace(np.random.default_rng(0).random((500, 500)) ** 2)
    assert len(shape.path) < 100_000
