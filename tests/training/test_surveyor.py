import numpy as np
import pytest
import torch
from PIL import Image

from helpers import DESKTOP, SCREENSHOT, SKETCH
from wirelift.detection.surveyor import Surveyor, glimpse
from wirelift.models.runtime import Session
from wirelift.models.store import read_model, shipped
from wirelift_training.data.coco import read_coco
from wirelift_training.data.examples import Record
from wirelift_training.data.mixture import Mixture
from wirelift_training.data.sources import FileSet, Stated
from wirelift_training.surveyor.training import export, train


def test_it_learns_and_onnx_agrees(tmp_path):
    surveys = {
        SKETCH: Stated("sketch"),
        SCREENSHOT: Stated("screenshot"),
        DESKTOP: Stated("screenshot", 1280),
    }
    sources = [FileSet([Record(path, 1, 1, [])], survey) for path, survey in surveys.items()]
    net = train(
        Mixture([], sources, [1, 1, 1]), shipped("detector") / "detector.safetensors", steps=14
    )
    export(net, tmp_path)
    glimpses = np.stack([glimpse(Image.open(path), 0) for path in surveys])
    (exported,) = Session(read_model("surveyor", tmp_path).graphs["surveyor.onnx"]).run(
        glimpses=glimpses
    )
    assert exported == pytest.approx(net(torch.from_numpy(glimpses)).detach().numpy(), abs=0.05)
    assert exported[:, 0].argmax() == 0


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
    assert width is None or np.median([survey.working_width for survey in surveys]) == width
