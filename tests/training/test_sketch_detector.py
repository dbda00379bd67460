import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw

import wirelift
from helpers import SKETCH, run, train_here
from wirelift.core.geometry import iou
from wirelift.detection.sketches.arrows import find_arrows
from wirelift.detection.sketches.detector import ARROW_CELL, Look
from wirelift.models.store import read_model, shipped
from wirelift_training.data.examples import Label, Page
from wirelift_training.data.wireframes import read_wireframes
from wirelift_training.dice import Dice
from wirelift_training.sketch_detector.photometry import varied
from wirelift_training.sketch_detector.shafts import with_shafts
from wirelift_training.sketch_detector.targets import arrow_maps, example_of
from wirelift_training.sketch_detector.views import Sheet, page_view, screen_view

BLANK = Image.new("RGB", (384, 480), "white")
FRAMES = np.array(
    [(20, 20, 120, 220), (260, 20, 360, 220), (20, 280, 120, 460), (260, 280, 360, 460)]
)


@given(
    st.lists(st.tuples(*[st.floats(-300, 500)] * 2, *[st.floats(1, 400)] * 2), max_size=8),
    st.booleans(),
)
def test_a_view_teaches_only_boxes_that_it_shows(boxes, is_page):
    labels = [Label((x, y, x + w, y + h), ("button",)) for x, y, w, h in boxes]
    for label in example_of(Sheet.of(Page(BLANK, labels)), is_page).labels:
        x0, y0, x1, y1 = label.xyxy
        assert 0 <= x0 < x1 <= BLANK.width
        assert 0 <= y0 < y1 <= BLANK.height


def test_a_note_that_says_a_screens_name_is_a_name():
    written = [("screen", "Home"), ("note", "home"), ("note", "bigger"), ("skip", "")]
    labels = [Label((0, 0, 50, 50), (kind,), words=words) for kind, words in written]
    assert Sheet.of(Page(BLANK, labels)).types.tolist() == ["screen", "name", "note"]


def test_crossing_arrows_keep_their_own_ends_and_a_pointer_within_a_screen_is_none():
    crossing = [
        [(130, 120), (190, 120), (190, 380), (250, 380)],
        [(70, 270), (70, 250), (310, 250), (310, 230)],
    ]
    arrows = [np.array(arrow, float) for arrow in (*crossing, [(40, 60), (100, 60)])]
    maps = arrow_maps(Sheet.of(Page(BLANK, [], arrows)))
    # Unequal, as a network's are, so that each end has one peak.
    ends = maps[:2] * np.linspace(0.8, 0.9, maps[:2].size).reshape(maps[:2].shape)
    look = Look(np.empty((0, 4)), np.empty(0), ends, maps[2:], np.zeros(2), np.full(2, ARROW_CELL))
    found = find_arrows(look, FRAMES)
    found = found[np.argsort(found[:, 0, 1])]
    assert found == pytest.approx(np.array(crossing)[:, [0, -1]], abs=8)


def test_a_real_arrow_is_followed_along_its_ink():
    image = Image.new("RGB", (800, 600), "white")
    ImageDraw.Draw(image).line([(100, 100), (600, 100), (600, 500)], "black", 4)
    (shaft,) = with_shafts(Page(image, [], [np.array([(100.0, 100), (600, 500)])])).arrows
    assert np.abs(shaft - (600, 100)).min(axis=1).max() < 6


@pytest.mark.parametrize("seed", range(12))
def test_a_view_moves_labels_with_their_ink(seed):
    image = Image.new("RGB", (600, 800), "white")
    ImageDraw.Draw(image).rectangle((240, 280, 360, 340), "red")
    view = page_view(Sheet.of(Page(image, [Label((240, 280, 360, 340), ("button",))])), Dice(seed))
    down, across = np.nonzero(view.pixels[..., 0] - 128.0 > view.pixels[..., 1])
    assert iou(np.array([[across.min(), down.min(), across.max(), down.max()]]), view.xyxy) > 0.88


@pytest.mark.parametrize("seed", range(12))
def test_a_view_moves_an_arrow_with_its_ink_even_when_mirrored(seed):
    image, arrow = Image.new("RGB", (600, 800), "white"), np.array([(150.0, 300), (400, 500)])
    for end, colour in zip(arrow, ("red", "blue"), strict=True):
        ImageDraw.Draw(image).circle(tuple(end), 12, colour)
    view = page_view(Sheet.of(Page(image, [], [arrow])), Dice(seed))
    ((tail, head),) = view.arrows
    assert view.pixels[int(tail[1]), int(tail[0])].tolist() == [255, 0, 0]
    assert view.pixels[int(head[1]), int(head[0])].tolist() == [0, 0, 255]


@pytest.mark.parametrize("seed", range(24))
def test_a_close_up_moves_labels_with_their_ink_however_it_is_bent_or_mirrored(seed):
    image, box = Image.new("RGB", (600, 800), "white"), (220, 340, 320, 420)
    ImageDraw.Draw(image).rectangle(box, "red")
    sheet = Sheet.of(Page(image, [Label(box, ("button",))]))
    view = screen_view(sheet, np.array((120.0, 100, 480, 700)), Dice(seed))
    down, across = np.nonzero(view.pixels[..., 0] - 128.0 > view.pixels[..., 1])
    assert iou(np.array([[across.min(), down.min(), across.max(), down.max()]]), view.xyxy) > 0.88


@pytest.mark.parametrize("seed", range(40))
def test_a_firm_stroke_shows_in_any_light(seed):
    pixels = np.full((96, 64, 3), 190, np.uint8)
    pixels[46:50] = 30
    seen = varied(pixels, Dice(seed))
    assert (seen.shape, seen.dtype) == (pixels.shape, np.uint8)
    assert abs(seen[47:49].mean() - seen[30:40].mean()) > 12


def test_a_bad_label_is_named(tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.png")
    (tmp_path / "a.txt").write_text("button 1 2 3\n")
    with pytest.raises(wirelift.InputError, match=r"a\.txt.*button 1 2 3"):
        read_wireframes(tmp_path)


@pytest.mark.parametrize(
    ("network", "other"), [("parts", "crops"), ("pages", "parts"), ("crops", "pages")]
)
def test_a_model_tuned_on_ones_own_photos_parses(tmp_path, network, other):
    photos, model = tmp_path / "photos", tmp_path / "model"
    photos.mkdir()
    (photos / "a.jpg").write_bytes(SKETCH.read_bytes())
    (photos / "a.txt").write_text("screen 145 60 765 1112\nbutton 300 810 615 908\n")
    for command in (
        (
            "train",
            "--photos",
            photos,
            f"--network={network}",
            "--steps",
            1,
            *["--set", "SOLVER.IMS_PER_BATCH=1"] * (network != "crops"),
            "--workers",
            0,
            "--out",
            tmp_path / "run",
        ),
        ("export", tmp_path / "run", "--out", model),
    ):
        done = train_here("sketch-detector", *command)
        assert done.returncode == 0, done.stderr
    tuned, usual = (read_model("sketch_detector", folder).graphs for folder in (model, None))
    assert tuned[f"{network}.onnx"] != usual[f"{network}.onnx"]
    assert tuned[f"{other}.onnx"] == usual[f"{other}.onnx"]
    (screen,) = wirelift.parse(SKETCH, model=model, text=False).screens
    assert "button" in [part.type for part in screen.walk()]


def test_its_weights_can_be_blended_and_other_commands_name_the_right_one(tmp_path):
    """In new processes, since this one knows the network from other tests."""
    pages = shipped("sketch_detector") / "pages.safetensors"
    blend = run(
        "detector", "blend", pages, "--start", pages, "--out", tmp_path, program="wirelift-train"
    )
    assert blend.returncode == 0, blend.stderr
    export = run("detector", "export", tmp_path, "--out", tmp_path / "m", program="wirelift-train")
    assert "use `sketch-detector`" in export.stderr
