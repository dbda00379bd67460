import numpy as np
import pytest
import torch
from PIL import Image, ImageDraw, ImageOps

from helpers import DESKTOP, SCREENSHOT, SKETCH
from wirelift.detection.surveyor import Surveyor, close_up
from wirelift.models.runtime import Session
from wirelift.models.store import read_model, shipped
from wirelift_training.data.coco import read_coco
from wirelift_training.data.examples import Record
from wirelift_training.data.mixture import Mixture
from wirelift_training.data.sources import FileSet, Stated
from wirelift_training.data.wireframes import read_wireframes
from wirelift_training.dice import Dice
from wirelift_training.surveyor.backdrops import on_backdrop
from wirelift_training.surveyor.plain_pages import draw_plain_page
from wirelift_training.surveyor.scenes import draw_scene
from wirelift_training.surveyor.sources import Unlabelled
from wirelift_training.surveyor.training import export, train


def test_it_learns_and_onnx_agrees(tmp_path):
    sources = [
        FileSet([Record(SKETCH, 1, 1, [])], Stated("sketch")),
        FileSet([Record(SCREENSHOT, 1, 1, [])], Stated("screenshot")),
        FileSet([Record(DESKTOP, 1, 1, [])], Stated("screenshot", 1280)),
        Unlabelled("screenshot", draw_plain_page),
    ]
    scenes = [draw_scene(Mixture([], [source], [1]), Dice(0)) for source in sources]
    net = train(scenes, shipped("detector") / "detector.safetensors", steps=60)
    export(net, tmp_path)
    views = {
        "glimpses": np.stack([scene.glimpse for scene in scenes]),
        "close_ups": scenes[0].close_up[None],
    }
    (exported,) = Session(read_model("surveyor", tmp_path).graphs["surveyor.onnx"]).run(**views)
    expected = net(*map(torch.from_numpy, views.values())).detach().numpy()
    assert exported == pytest.approx(expected, abs=0.05)
    assert exported[:, 0].argmax() == 0


def test_a_close_up_shows_the_busiest_place_of_any_image():
    page = Image.new("RGB", (640, 640), "white")
    ImageDraw.Draw(page).line((520, 330, 560, 370), "red", 3)
    seen = close_up(page)
    assert np.array_equal(seen[:64, :64], np.asarray(page)[320:384, 512:576])
    for size in ((1, 1), (3000, 2), (16, 900)):
        assert close_up(page.resize(size)).shape == seen.shape


def test_bare_pages_and_screens_on_a_backdrop_are_screenshots():
    dice, phone, surveyor = Dice("unseen"), Image.open(SCREENSHOT).convert("RGB"), Surveyor()
    images = [draw_plain_page(dice) for _ in range(6)]
    images += [on_backdrop([phone.reduce(2)] * count, dice) for count in (1, 1, 3)]
    assert {surveyor.survey(image).kind for image in images} == {"screenshot"}


def test_a_sketch_is_one_any_way_up_and_on_pure_white():
    photo, surveyor = Image.open(SKETCH).convert("RGB"), Surveyor()
    scanned = ImageOps.autocontrast(photo.convert("L"), cutoff=(1, 80)).convert("RGB")
    images = [x.rotate(turn, expand=True) for x in (photo, scanned) for turn in (0, 90, 180)]
    assert {surveyor.survey(image).kind for image in images} == {"sketch"}


def test_every_real_wireframe_is_a_sketch(shared_data):
    surveyor, wireframes = Surveyor(), read_wireframes(shared_data / "sketches/wild/val")
    assert {surveyor.survey(Image.open(x.path).convert("RGB")).kind for x in wireframes} == {
        "sketch"
    }


@pytest.mark.parametrize(
    ("name", "kind", "width"),
    [
        ("screens/vins", "screenshot", 400),
        ("screens/web", "screenshot", 1024),
        ("sketches/phone-photos", "sketch", None),
    ],
)
def test_the_shipped_one_on_real_images(shared_data, name, kind, width):
    surveyor = Surveyor()
    surveys = [
        surveyor.survey(record.picture().pixels)
        for record in read_coco(shared_data / name / "val.json")[:50]
    ]
    assert np.mean([survey.kind == kind for survey in surveys]) >= 0.98
    if width:
        assert np.median([survey.points for survey in surveys]) == pytest.approx(width, rel=0.1)
