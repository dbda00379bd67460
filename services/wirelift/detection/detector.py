"""Run the exported detector on one region of an image."""

from pathlib import Path

import numpy as np
from PIL import Image

from wirelift.components.vocabulary import KINDS
from wirelift.detection.detections import Detections
from wirelift.detection.sizing import Region, resample
from wirelift.detection.suppression import pick_detections
from wirelift.models.runtime import Session
from wirelift.models.store import read_model


class Detector:
    def __init__(self, folder: Path | None = None, threads: int | None = None) -> None:
        model = read_model("detector", folder)
        self.types: list[str] = model.manifest["labels"]
        self.min_scores: dict[str, float] = model.manifest["min_score"]
        self.session = Session(model.graphs["detector.onnx"], threads)

    def look(self, image: Image.Image, region: Region, scale: float, kind: str) -> Detections:
        """Detect in `region`, seen at `scale`. The boxes are in the image's pixels."""
        corner, extent = np.array(region[:2]), np.subtract(region[2:], region[:2])
        size = np.maximum((extent * scale).round(), 1).astype(int)
        pixels = resample(image, (size[0], size[1]), region)
        xyxy, probabilities = self.session.run(
            image=pixels, kind=np.array(KINDS.index(kind), np.int64)
        )
        corners = xyxy.reshape(-1, 2, 2).clip(0, size)
        visible = (corners[:, 1] - corners[:, 0]).min(axis=1) >= 2
        xyxy = (corners[visible] * extent / size + corner).reshape(-1, 4)
        return pick_detections(xyxy, probabilities[visible, :-1], self.types)
