"""From a folder of one's own to a served model, by the documented commands alone."""

import json
import shutil

import pytest
from PIL import Image

import wirelift
from helpers import SCREENSHOT, run, running_server, train_here
from wirelift.models.store import shipped


def train_command(*args):
    result = train_here("detector", *args)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def coco(tmp_path):
    boxes = {
        "Hero": [[60, 312, 1050, 510]],
        "Text Input": [[60, 1098, 1050, 144], [60, 1284, 1050, 144]],
    }
    annotations = [
        {"image_id": 1, "category_id": name, "bbox": box} for name in boxes for box in boxes[name]
    ]
    images = [{"id": 1, "file_name": "screenshot.png", "width": 1170, "height": 2340}]
    folder = tmp_path / "data"
    folder.mkdir()
    shutil.copy(SCREENSHOT, folder)
    for split in ("train", "val"):
        categories = [{"id": name, "name": name} for name in boxes]
        (folder / f"{split}.json").write_text(
            json.dumps({"images": images, "annotations": annotations, "categories": categories})
        )
    return folder


def test_fine_tune_resume_evaluate_export_and_serve(coco, tmp_path):
    train = [
        "train",
        "--coco",
        coco,
        "--out",
        tmp_path / "run",
        "--set",
        "SOLVER.IMS_PER_BATCH=1",
        "--set",
        "SOLVER.WARMUP_ITERS=1",
    ]
    assert "step 2/2" in run("detector", *train, "--steps", 2, program="wirelift-train").stdout
    train += ["--workers", 0]
    assert "step 30/30" in train_command(*train, "--steps", 30)
    assert "finished already" in train_command(*train, "--steps", 30)
    changed = train_here("detector", *train, "--set", "MODEL.PRIOR.BANDS=5")
    assert "holds a run with other settings" in changed.stderr

    assert "F1.5 is best at" in train_command(
        "export", tmp_path / "run", "--coco", coco, "--out", tmp_path / "model"
    )
    exported = (tmp_path / "model/manifest.json").read_bytes()
    failed = train_here(
        "detector",
        "export",
        shipped("detector"),
        "--coco",
        tmp_path,
        "--out",
        tmp_path / "model",
    )
    assert "has no val.json" in failed.stderr
    assert (tmp_path / "model/manifest.json").read_bytes() == exported
    for model in ("run", "model"):
        assert (
            json.loads(
                train_command("evaluate", tmp_path / model, "--coco", coco).splitlines()[-1]
            )["AP50"]
            > 90
        )
    with running_server("detection", "--model", tmp_path / "model") as (address, _):
        document = wirelift.parse(SCREENSHOT, server=address)
    assert {component.type for component in document.walk()} == {"screen", "Hero", "Text Input"}


def test_fine_tune_on_ricos_files(tmp_path):
    Image.open(SCREENSHOT).resize((540, 960)).save(tmp_path / "12.jpg")
    toolbar = {"componentLabel": "Toolbar", "bounds": [0, 85, 1440, 275]}
    (tmp_path / "12.json").write_text(
        json.dumps({"bounds": [0, 0, 1440, 2560], "children": [toolbar]})
    )
    small = ("--steps", 1, "--workers", 0, "--set", "SOLVER.IMS_PER_BATCH=1")
    assert "step 1/1" in train_command("train", "--rico", tmp_path, *small, "--out", tmp_path / "r")
