"""Run the sketch detector's networks, each on one region of a photo."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import Image

from wirelift.detection.sizing import Region, View
from wirelift.detection.sketches.crops import Crop
from wirelift.detection.sketches.guesses import Guesses, guesses_in
from wirelift.models.runtime import Session
from wirelift.models.store import read_model

TASK = "sketch_detector"
PAGES, PARTS, CROPS = "pages", "parts", "crops"  # its networks
CUES_FILE = "field_cues.json"
ARROW_CELL = 4  # pixels
_LONGEST_SIDE = 2_048  # pixels; only a very long strip reaches it


@dataclass(frozen=True)
class Regions:
    xyxy: np.ndarray  # R, 4, in the photo's pixels
    probabilities: np.ndarray  # R, CLASSES and background
    _guesses: dict[str, Guesses] = field(default_factory=dict, init=False)

    def guesses(self, group: str) -> Guesses:
        if group not in self._guesses:
            self._guesses[group] = guesses_in(self.xyxy, self.probabilities, group)
        return self._guesses[group]


@dataclass(frozen=True)
class Look(Regions):
    """At a page, with maps of H × W cells."""

    ends: np.ndarray  # 2, H, W: that an arrow's tail, or its head, is here
    shafts: np.ndarray  # 4, H, W: that an arrow passes here, along each of paths.STEPS
    corner: np.ndarray  # of the maps, in the photo
    cell_wh: np.ndarray  # in the photo's pixels


class SketchDetector:
    def __init__(self, folder: Path | None = None, threads: int | None = None) -> None:
        model = read_model(TASK, folder)
        self._pages, self._parts = (
            Session(model.graphs[f"{network}.onnx"], threads) for network in (PAGES, PARTS)
        )
        # Users' own models may have been exported without it.
        crops = model.graphs.get(f"{CROPS}.onnx")
        self._crops = Session(crops, threads) if crops else None
        self.cues: dict[str, float] = json.loads(model.graphs[CUES_FILE])

    def look(self, image: Image.Image, region: Region, scale: float) -> Look:
        view = _view(image, region, scale)
        xyxy, probabilities, arrows = self._pages.run(image=view.pixels)
        xyxy, is_shown = view.shown(xyxy)
        cell_wh = ARROW_CELL * view.pixel_wh
        return Look(xyxy, probabilities[is_shown], arrows[:2], arrows[2:], view.corner, cell_wh)

    def look_for_parts(self, image: Image.Image, region: Region, scale: float) -> Regions:
        view = _view(image, region, scale)
        xyxy, probabilities = self._parts.run(image=view.pixels)
        xyxy, is_shown = view.shown(xyxy)
        return Regions(xyxy, probabilities[is_shown])

    def look_at_crops(self, crops: Sequence[Crop]) -> np.ndarray | None:
        """(N, CLASSES) probabilities, or None if the model has no network for crops."""
        if self._crops is None:
            return None
        inputs = ({name: x[None] for name, x in crop._asdict().items()} for crop in crops)
        return np.concatenate([self._crops.run(**one)[0] for one in inputs])


def _view(image: Image.Image, region: Region, scale: float) -> View:
    longest = max(region[2] - region[0], region[3] - region[1])
    return View.of(image, region, min(scale, _LONGEST_SIDE / longest))
