"""Export one of the sketch detector's networks for parsing, beside the other."""

import json
from collections.abc import Mapping
from pathlib import Path

import torch
from detectron2.config import CfgNode
from torch import Tensor, nn

from wirelift.core.errors import InputError
from wirelift.core.vocabulary import KINDS, SKETCH
from wirelift.detection.sketches.detector import CUES_FILE, PAGES, PARTS, TASK
from wirelift.models.store import MANIFEST_FILE, read_model
from wirelift_training.detector import weights
from wirelift_training.detector.export import Deployed, noise_image
from wirelift_training.onnx_export import to_onnx, write_model
from wirelift_training.sketch_detector.network import SketchRCNN

_FREE_AXES = {
    "image": {0: "height", 1: "width"},
    "boxes": {0: "regions"},
    "probabilities": {0: "regions"},
    "arrows": {1: "rows", 2: "columns"},
}


class _ForParsing(nn.Module):
    def __init__(self, model: SketchRCNN, maps_arrows: bool) -> None:
        super().__init__()
        self.deployed, self.model, self.maps_arrows = Deployed(model), model, maps_arrows

    def forward(self, image: Tensor) -> tuple[Tensor, ...]:
        features, size_hw = self.deployed.features_of(image)
        regions = self.model.score_regions(features, size_hw, torch.tensor(KINDS.index(SKETCH)))
        return (*regions, self.model.arrows(features)[0].sigmoid()) if self.maps_arrows else regions


def export(model: nn.Module, cfg: CfgNode, cues: Mapping[str, float] | None, folder: Path) -> None:
    """The other network, and the cues if none are given, are `folder`'s own or else the shipped."""
    if not isinstance(model, SketchRCNN):
        raise InputError("these aren't a sketch detector's weights; use `detector export`")
    network = PAGES if cfg.INPUT.PAGE_SHARE else PARTS
    outputs = ["boxes", "probabilities", *["arrows"] * (network == PAGES)]
    files = read_model(TASK, folder if (folder / MANIFEST_FILE).exists() else None).graphs
    files[f"{network}.onnx"] = to_onnx(
        _ForParsing(model.to(memory_format=torch.contiguous_format), network == PAGES),
        {"image": noise_image(410, 330)},
        outputs,
        {name: _FREE_AXES[name] for name in ("image", *outputs)},
    )
    if cues:
        files[CUES_FILE] = json.dumps(cues, indent=0, ensure_ascii=False).encode()
    write_model(
        folder,
        TASK,
        files,
        input={"image": "uint8, height × width × RGB"},
        labels=list(cfg.MODEL.TYPES),
    )
    weights.save(model, cfg, folder / f"{network}.safetensors")
