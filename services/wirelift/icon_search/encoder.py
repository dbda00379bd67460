"""Ink to unit vectors. A drawing's vector lies near that of the icon it depicts."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from wirelift.icon_search.ink import Ink
from wirelift.models.runtime import Session
from wirelift.models.store import read_model

ENCODER_FILE = "encoder.onnx"
_BATCH = 64


class Encoder:
    def __init__(self, folder: Path | None = None, threads: int | None = None) -> None:
        model = read_model("icons", folder)
        self.manifest = model.manifest
        self.version: str = model.manifest["version"]
        self.session = Session(model.graphs[ENCODER_FILE], threads)

    def encode(self, inks: Sequence[Ink]) -> np.ndarray:
        batches = (np.stack(inks[k : k + _BATCH]) for k in range(0, len(inks), _BATCH))
        return np.concatenate([self.session.run(inks=batch)[0] for batch in batches])
