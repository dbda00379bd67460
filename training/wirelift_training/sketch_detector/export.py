"""Export one of the sketch detector's networks for parsing, beside the others."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from wirelift.core.errors import InputError
from wirelift.core.vocabulary import KINDS, SKETCH
from wirelift.detection.sketches.crops import crop_of
from wirelift.detection.sketches.detector import CROPS, CUES_FILE, PAGES, PARTS, TASK
from wirelift.detection.sketches.guesses import CLASSES
from wirelift.models.store import MANIFEST_FILE, read_model
from wirelift_training.detector import weights
from wirelift_training.detector.export import Deployed, noise_image
from wirelift_training.onnx_export import to_onnx, write_model
from wirelift_training.safetensors_files import save_weights
from wirelift_training.sketch_detector.crops import network as crops
from wirelift_training.sketch_detector.network import SketchRCNN

_FREE_AXES = {
    "image": {0: "height", 1: "width"},
    "boxes": {0: "regions"},
    "probabilities": {0: "regions"},
    "arrows": {1: "rows", 2: "columns"},
}


class _Exported(NamedTuple):
    network: str
    graph: bytes
    model: nn.Module
    settings: dict[str, Any]


class _ForParsing(nn.Module):
    def __init__(self, model: SketchRCNN, maps_arrows: bool) -> None:
        super().__init__()
        self.deployed, self.model, self.maps_arrows = Deployed(model), model, maps_arrows

    def forward(self, image: Tensor) -> tuple[Tensor, ...]:
        features, size_hw = self.deployed.features_of(image)
        regions = self.model.score_regions(features, size_hw, torch.tensor(KINDS.index(SKETCH)))
        return (*regions, self.model.arrows(features)[0].sigmoid()) if self.maps_arrows else regions


def export(run: Path, cues: Mapping[str, float] | None, folder: Path) -> None:
    """The other networks, and the cues if none are given, are `folder`'s or else the shipped."""
    file = run / crops.WEIGHTS_FILE if run.is_dir() else run
    is_for_crops = file.name == crops.WEIGHTS_FILE and file.is_file()
    network, graph, model, settings = _of_crops(file) if is_for_crops else _of_detector(run)
    files = read_model(TASK, folder if (folder / MANIFEST_FILE).exists() else None).graphs
    files[f"{network}.onnx"] = graph
    if cues:
        files[CUES_FILE] = json.dumps(cues, indent=0, ensure_ascii=False).encode()
    write_model(
        folder, TASK, files, input={"image": "uint8, height × width × RGB"}, labels=list(CLASSES)
    )
    save_weights(model, settings, folder / f"{network}.safetensors")


def _of_detector(run: Path) -> _Exported:
    model, cfg = weights.load(run)
    if not isinstance(model, SketchRCNN):
        raise InputError("these aren't a sketch detector's weights; use `detector export`")
    network = PAGES if cfg.INPUT.PAGE_SHARE else PARTS
    outputs = ["boxes", "probabilities", *["arrows"] * (network == PAGES)]
    graph = to_onnx(
        _ForParsing(model.to(memory_format=torch.contiguous_format), network == PAGES),
        {"image": noise_image(410, 330)},
        outputs,
        {name: _FREE_AXES[name] for name in ("image", *outputs)},
    )
    return _Exported(network, graph, model, cfg)


def _of_crops(file: Path) -> _Exported:
    model, box = crops.load_network(file), np.array([0.0, 0, 50, 50])
    crop = crop_of(np.zeros((50, 50), np.uint8), box, box)
    inputs = {name: torch.from_numpy(x)[None] for name, x in crop._asdict().items()}
    graph = to_onnx(model, inputs, ["probabilities"], {"ink": {1: "height", 2: "width"}})
    return _Exported(CROPS, graph, model, {})
