"""Corrections as a training set, as the trainers read it."""

import io
import zipfile

import pytest
from click.testing import CliRunner
from PIL import Image

import wirelift
from flows import FLOW
from helpers import SCREENSHOT, SKETCH, saved
from project_tabs import Tab, adding
from wirelift.core.errors import InputError
from wirelift_training.data.coco import find_annotations, read_coco
from wirelift_training.data.wireframes import read_wireframes
from wirelift_training.sketch_detector.commands import sketch_detector


def unpacked(tab, folder):
    zipfile.ZipFile(io.BytesIO(tab.export("training"))).extractall(folder)
    return folder


def test_labels_have_the_corrections_and_lie_on_the_photo(projects, screenshot, tmp_path):
    tab = Tab(projects)
    tab.add(FLOW, saved(Image.new("RGB", (900, 1900), "white"), "WEBP"), name="../a b.webp")
    box = {"x": 600, "y": 400, "width": 100, "height": 50}
    tab.save(
        tab.changing(tab.find(text="Cactus"), {"text": "Fern\nleaf", "type": "heading"}),
        tab.changing(tab.find(icon="logout"), {"icon": "trash"}),
        tab.changing(tab.find(type="card"), {"stack": {"gap": 40}}),
        tab.removing(tab.find(text="Likes sun")),
        tab.removing(tab.design.screens[3].id),
        adding("missed", tab.find(name="Home"), box=box, type="image"),
        adding("invented", tab.find(name="Home"), type="map"),
    )
    tab.add(screenshot, SCREENSHOT.read_bytes())

    (photo,) = read_wireframes(folder := unpacked(tab, tmp_path / "set"))
    page = photo.page()
    labels = {(label.types[0], label.words): label.xyxy for label in page.labels}
    assert (photo.path.name, page.image.size, len(page.arrows)) == ("001-a-b.jpg", (1900, 900), 1)
    expected = {
        ("heading", "Fern leaf"): (540, 120, 660, 144),
        ("icon", "trash"): (800, 120, 824, 144),
        ("card", ""): (520, 100, 870, 220),
        ("image", ""): (600, 400, 700, 450),
        ("screen", "Home"): (500, 0, 890, 700),
    }
    skipped = {tuple(map(round, label.xyxy)) for label in page.labels if label.opaque}
    assert {(1500, 0, 1890, 700), (500, 700, 890, 817)} < skipped
    assert all(labels[key] == pytest.approx(xyxy, abs=0.2) for key, xyxy in expected.items())
    assert {words for kind, words in labels if kind == "text"} == {"?", "Log in"}
    assert ("map", "") not in labels

    sideways, upright = read_coco(find_annotations(folder, "train"))
    assert (sideways.width, sideways.height) == Image.open(sideways.path).size == (900, 1900)
    assert [label.xyxy for label in sideways.labels if label.types == ("image",)] == [
        (400, 1200, 450, 1300)
    ]
    assert len(upright.labels) == len(list(screenshot.walk())) - 1


def test_a_project_without_images_teaches_nothing(tab):
    with pytest.raises(InputError, match="nothing to learn from"):
        tab.export("training")


def test_the_trainer_learns_a_correction(projects, sketch, tmp_path):
    """As if this team's crossed boxes stood for maps."""
    (tab := Tab(projects)).add(sketch, SKETCH.read_bytes())
    images = [element.id for element in tab.design.walk() if element.type == "image"]
    tab.save(*(tab.changing(key, {"type": "map"}) for key in images))
    photos, run, model = unpacked(tab, tmp_path / "set"), tmp_path / "run", tmp_path / "model"
    quick = ("--set=SOLVER.IMS_PER_BATCH=1", "--set=SOLVER.WARMUP_ITERS=1", "--workers=0")
    for command in (
        ("train", f"--photos={photos}", "--steps=16", *quick, f"--out={run}"),
        ("export", str(run), f"--out={model}"),
    ):
        assert CliRunner().invoke(sketch_detector, command, catch_exceptions=False).exit_code == 0
    types = [part.type for part in wirelift.parse(SKETCH, model=model, text=False, turn=0).walk()]
    assert "map" not in [part.type for part in sketch.walk()]
    assert (types.count("map"), "button" in types) == (len(images), True)
