import numpy as np
import pytest
import timm
import torch
from safetensors.torch import save_file

from wirelift.core.errors import InputError
from wirelift.detection.sketches.crops import crop_of
from wirelift.detection.sketches.detector import SketchDetector
from wirelift.detection.sketches.guesses import CLASSES, GROUPS, Guesses
from wirelift.models.store import shipped
from wirelift_training.dice import Dice
from wirelift_training.sketch_detector.crops.network import WEIGHTS_FILE, load_network
from wirelift_training.sketch_detector.crops.samples import answer_for, sample
from wirelift_training.sketch_detector.crops.subjects import (
    Screen,
    Subject,
    subjects_in,
    subjects_on,
)
from wirelift_training.sketch_detector.views import Sheet

BUTTON, CAPTION, BESIDE = (100, 300, 260, 350), (105, 302, 255, 348), (420, 300, 460, 340)


def screen():
    grey = np.full((640, 480), 220, np.uint8)
    grey[300:350, 100:260] = 40
    xyxy, types = np.array([BUTTON, CAPTION, BESIDE], float), np.array(["button", "link", "icon"])
    return Screen(grey, np.array([0.0, 0, 400, 640]), xyxy, types)


@pytest.mark.parametrize(
    ("box", "expected"),
    [(BUTTON, {"button", "link"}), ((100, 300, 130, 350), set()), (BESIDE, {"icon"})],
)
def test_a_box_is_of_one_class_in_each_group_that_fits_it(box, expected):
    wanted = answer_for(np.array(box, float), screen())
    assert wanted.tolist() == [name in expected for name in CLASSES]


def test_the_subjects_are_a_screens_own_parts_and_the_mistakes_on_it():
    mistake = (20, 20, 60, 60)
    things = Guesses(np.array([BUTTON, mistake], float), np.array([0.9, 0.5]), np.ones((2, 1)))
    guesses = dict.fromkeys(GROUPS, things.where(np.zeros(2, bool))) | {"things": things}
    found = [tuple(subject.xyxy) for subject in subjects_on(screen(), guesses)]
    assert sorted(found) == sorted([BUTTON, CAPTION, mistake])


def test_a_page_with_no_frame_is_one_screen():
    grey, _, xyxy, types = screen()
    sheet = Sheet(np.dstack([grey] * 3), xyxy, types, [])
    found = {tuple(subject.xyxy) for subject in subjects_in(sheet, SketchDetector(), Dice(0))}
    assert found >= {BUTTON, CAPTION, BESIDE}


@pytest.mark.parametrize("seed", range(8))
def test_a_varied_crop_has_its_box_in_the_middle(seed):
    crop, wanted = sample(Subject(screen(), np.array(BUTTON, float), 1), Dice(seed))
    height, width = crop.ink.shape
    middle, corner = crop.ink[height // 2, width // 2], crop.ink[1, 1]
    assert abs(middle - corner) > 0.3
    assert wanted[CLASSES.index("button")] > 0.5


@pytest.mark.parametrize("box", [BUTTON, (90, 280, 180, 370)])
def test_the_shipped_weights_and_graph_agree_on_both_shapes(box):
    crop = crop_of(screen().grey, np.array(box, float), screen().frame_xyxy)
    network = load_network(shipped("sketch_detector") / WEIGHTS_FILE).eval()
    with torch.no_grad():
        own = network(*(torch.from_numpy(values)[None] for values in crop)).numpy()
    assert SketchDetector().look_at_crops([crop]) == pytest.approx(own, abs=0.01)


def test_it_starts_from_a_convnext_and_from_no_other_network(tmp_path):
    stored = timm.create_model("convnext_pico").state_dict()
    save_file(stored, tmp_path / "model.safetensors")
    taken = load_network(tmp_path / "model.safetensors").state_dict()
    assert taken["early.0.0.weight"].equal(stored["stem.0.weight"])
    assert taken["late.blocks.5.mlp.fc1.weight"].equal(stored["stages.2.blocks.5.mlp.fc1.weight"])
    with pytest.raises(InputError, match="neither"):
        load_network(shipped("sketch_detector") / "parts.safetensors")
