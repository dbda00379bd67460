"""Read and write the layout model's weights."""

from dataclasses import asdict
from pathlib import Path

from safetensors.torch import load_file

from wirelift_training.layout.model import Guilget
from wirelift_training.layout.settings import Settings
from wirelift_training.safetensors_files import read_settings, save_weights

_FILE = "layout.safetensors"


def save(model: Guilget, folder: Path) -> None:
    save_weights(model, asdict(model.settings), folder / _FILE)


def load(folder: Path) -> Guilget:
    model = Guilget(Settings(**read_settings(folder / _FILE) or {}))
    model.load_state_dict(load_file(folder / _FILE))
    return model.eval()
