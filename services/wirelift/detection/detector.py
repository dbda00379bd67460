"""Run the exported detector on one region of an image."""

from pathlib import Path
from typing import Protocol

import numpy as np
from PIL import Image

from wirelift.core.vocabulary import KINDS
from wirelift.detection.captions import with_captions
from wirelift.detection.detections import Detections
from wirelift.detection.sizing import Pixels, Region, View
from wirelift.detection.suppression import pick_detections
from wirelift.models.runtime import Session
from wirelift.models.store import read_model


class Network(Protocol):
    @property
    def device(self) -> str:
        """Begins with "cuda" while it runs on a GPU."""

    def score(self, pixels: Pixels, kind: int) -> tuple[np.ndarray, np.ndarray]:
        """(R, 4) regions, and their (R, C + 1) probabilities with the background's last."""

    def is_ready(self) -> bool: ...


class EmbeddedNetwork:
    def __init__(self, onnx: bytes, threads: int | None) -> None:
        self._session = Session(onnx, threads)

    @property
    def device(self) -> str:
        return self._session.device

    def score(self, pixels: Pixels, kind: int) -> tuple[np.ndarray, np.ndarray]:
        xyxy, probabilities = self._session.run(image=pixels, kind=np.array(kind, np.int64))
        return xyxy, probabilities

    def is_ready(self) -> bool:
        return True


class Detector:
    def __init__(
        self, folder: Path | None = None, threads: int | None = None, torchserve: str | None = None
    ) -> None:
        model = read_model("detector", folder)
        self.types: list[str] = model.manifest["labels"]
        self.min_scores: dict[str, float] = model.manifest["min_score"]
        self._leaves_out_captions: bool = model.manifest.get("captions_left_out", False)
        self.network: Network
        if torchserve:
            from wirelift.detection.torchserve import TorchServeNetwork

            self.network = TorchServeNetwork(torchserve, model.manifest["version"])
        else:
            self.network = EmbeddedNetwork(model.graphs["detector.onnx"], threads)

    def look(self, image: Image.Image, region: Region, scale: float, kind: str) -> Detections:
        """Detect in `region`, seen at `scale`. The boxes are in the image's pixels."""
        view = View.of(image, region, scale)
        xyxy, probabilities = self.network.score(view.pixels, KINDS.index(kind))
        xyxy, is_shown = view.shown(xyxy)
        return pick_detections(xyxy, probabilities[is_shown, :-1], self.types)

    def believed(self, found: Detections, kind: str, min_score: float | None) -> Detections:
        found = found[found.scores >= (self.min_scores[kind] if min_score is None else min_score)]
        return with_captions(found) if self._leaves_out_captions else found
