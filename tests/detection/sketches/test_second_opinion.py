import json
import shutil

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wirelift
from helpers import SKETCH
from wirelift.detection.sketches.crops import crop_of
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.guesses import CLASSES, GROUPS, Guesses, columns_of
from wirelift.detection.sketches.second_opinion import blended, in_doubt, reconsidered
from wirelift.models.store import shipped

FRAME = np.array([0.0, 0, 400, 640])
CROSSED_BOX, BARE_PAPER = (60, 80, 340, 260), (60, 400, 340, 580)


def guesses(group, name, *rows):
    """Each row is a score and a box."""
    classes = np.where(np.array(GROUPS[group]) == name, 1, 1e-3)
    scores, boxes = zip(*rows, strict=True)
    shares = np.tile(classes / classes.sum(), (len(rows), 1))
    return Guesses(np.array(boxes, float), np.array(scores), shares)


def paper(ink=40, ground=225):
    grey = np.full((640, 400), ground, np.uint8)
    x0, y0, x1, y1 = CROSSED_BOX
    outline = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0), (x1, y1), (x1, y0), (x0, y1)]
    return cv2.polylines(grey, [np.array(outline)], False, ink, 2, cv2.LINE_AA)


@pytest.mark.parametrize("colours", [(40, 225), (150, 190), (230, 30)])
def test_it_bears_out_a_picture_and_not_bare_paper_in_any_ink(colours):
    first = {
        "things": guesses("things", "image", (0.45, CROSSED_BOX), (0.55, BARE_PAPER)),
        "icons": guesses("icons", "icon", (0.5, CROSSED_BOX)),
    }
    second = reconsidered(first, SketchDetector(), paper(*colours), FRAME)
    picture, nothing = second["things"].scores
    assert picture > 0.7
    assert max(nothing, *second["icons"].scores) < 0.45


def test_only_the_unsure_and_those_with_a_rival_are_looked_at():
    rows = [(0.05, BARE_PAPER), (0.5, BARE_PAPER), (0.95, BARE_PAPER), (0.95, CROSSED_BOX)]
    found = {
        "texts": guesses("texts", "text", *rows),
        "things": guesses("things", "rating", (0.3, CROSSED_BOX), (0.05, BARE_PAPER)),
    }
    assert in_doubt(found, "texts").tolist() == [False, True, False, True]


@given(st.integers(0, 10_000), st.sampled_from(sorted(GROUPS)))
def test_a_blend_lies_between_its_opinions(seed, group):
    random = np.random.default_rng(seed)
    classes = random.dirichlet(np.ones(len(GROUPS[group])), 3)
    first = Guesses(np.zeros((3, 4)), random.uniform(0.01, 0.99, 3), classes)
    second = random.dirichlet(np.ones(len(CLASSES) + 1), 3)[:, :-1]
    mixed = blended(first, second, group)
    both = np.array([first.scores, second[:, columns_of(group)].sum(axis=1)])
    assert (both.min(axis=0) <= mixed.scores).all()
    assert (mixed.scores <= both.max(axis=0)).all()
    assert mixed.classes.sum(axis=1) == pytest.approx(1)


def test_it_has_no_say_between_a_button_and_a_field():
    first = guesses("things", "button", (0.6, CROSSED_BOX))
    second = np.where(np.array(CLASSES) == "text_input", 0.9, 1e-5)[None]
    mixed = blended(first, second, "things")
    button, field = (mixed.classes[0, GROUPS["things"].index(x)] for x in ("button", "text_input"))
    assert button / field == pytest.approx(1000)
    assert mixed.scores[0] > 0.6


@given(st.integers(-50, 420), st.integers(-50, 660), st.floats(0.5, 500), st.floats(0.5, 700))
def test_any_box_gives_a_crop_that_holds_it(x, y, width, height):
    crop = crop_of(paper(), np.array([x, y, x + width, y + height]), FRAME)
    assert all(np.isfinite(values).all() for values in crop)
    assert ((crop.share_wh > 0) & (crop.share_wh < 1)).all()


def test_a_model_that_has_no_network_for_crops_still_parses(tmp_path):
    folder = shutil.copytree(shipped("sketch_detector"), tmp_path / "model")
    manifest = json.loads((folder / "manifest.json").read_bytes())
    del manifest["sha256"]["crops.onnx"]
    (folder / "manifest.json").write_text(json.dumps(manifest))
    (folder / "crops.onnx").unlink()
    (screen,) = wirelift.parse(SKETCH, model=folder, text=False).screens
    assert {"button", "text"} <= {part.type for part in screen.walk()}
